//! The lines of a slice, with an arrow from each to those that depend on it.

use super::{report, toggle_start};
use crate::state::{Analysis, Pointed, use_app, use_focus};
use crate::ui::Spot;
use faultline_api::{Arrow, Dependence};
use yew::prelude::*;

/// A row's height and the margin's width, in the proportions that the style sheet gives them.
const ROW: f64 = 40.0;
const MARGIN: f64 = 128.0;
/// More arrows than this are a tangle. Then only those of the line in focus are drawn.
const MOST_ARROWS: usize = 60;

#[derive(PartialEq, Properties)]
pub(super) struct ArrowsProps {
    pub(super) analysis: Analysis,
}

#[component]
pub(super) fn Arrows(ArrowsProps { analysis }: &ArrowsProps) -> Html {
    let (app, pointed) = (use_app(), use_focus().pointed.lines());
    let Some(report) = report(analysis).filter(|report| !report.lines.is_empty()) else {
        return html! { <p class="empty">{ "Once a run fails, or a line is chosen, its slice appears here." }</p> };
    };
    let (lines, is_tangle) = (&report.lines, report.arrows.len() > MOST_ARROWS);
    let in_focus = if pointed.is_empty() && is_tangle { &report.criterion } else { &pointed };
    let arrow = |arrow: &Arrow| {
        let is_in_focus = in_focus.contains(&arrow.from) || in_focus.contains(&arrow.to);
        let rows = lines.binary_search(&arrow.from).ok().zip(lines.binary_search(&arrow.to).ok());
        let (from, to) = rows.filter(|_| is_in_focus || !is_tangle)?;
        let class = classes!(class(arrow.kind), (!is_in_focus && !in_focus.is_empty()).then_some("aside"));
        Some(html! { <g {class}>{ arc(from, to, arrow.kind) }</g> })
    };
    let source: Vec<_> = faultline_api::source_lines(&analysis.request.source).collect();
    let row = |&line: &u32| {
        html! {
            <li>
                <Spot at={Pointed::Line(line)} chosen={report.criterion.contains(&line)} onclick={app.on(move |request, ()| toggle_start(request, line))}>
                    <span class="spectrum-number">{ line }</span>
                    <code>{ source.get((line as usize).wrapping_sub(1)).map_or("", |text| text.trim()) }</code>
                </Spot>
            </li>
        }
    };
    let drawn = Dependence::ALL.into_iter().filter(|&kind| report.arrows.iter().any(|arrow| arrow.kind == kind));
    html! {
        <section class="spectrum">
            <div class="spectrum-scroller" tabindex="0" role="group" aria-label="Dependences">
                <div class="slice">
                    <svg viewBox={format!("0 0 {MARGIN} {}", ROW * lines.len() as f64)} aria-hidden="true">
                        { for report.arrows.iter().filter_map(arrow) }
                    </svg>
                    <ol>{ for lines.iter().map(row) }</ol>
                </div>
            </div>
            <footer>
                { for drawn.map(key) }
                <span class="hint">{ if is_tangle { "Point at a line to see its arrows." } else { "Click a line to slice from it." } }</span>
            </footer>
        </section>
    }
}

fn class(kind: Dependence) -> &'static str {
    ["slice-data", "slice-control", "slice-potential"][kind as usize]
}

fn key(kind: Dependence) -> Html {
    html! {
        <span class="badge">
            <svg class={classes!("slice-key", class(kind))} viewBox="0 0 28 8" aria-hidden="true"><path d="M0 4H28" /></svg>
            { ["data", "control", "could have written"][kind as usize] }
        </span>
    }
}

/// A longer arc bulges further, and each kind a little differently, so that none hides another.
fn arc(from: usize, to: usize, kind: Dependence) -> Html {
    let middle = |row: usize| (row as f64 + 0.5) * ROW;
    let (start, end) = (middle(from) + 9.0, middle(to) - 9.0 + 5.0 * kind as u8 as f64);
    let bulge = 6.0 + 10.0 * kind as u8 as f64 + 135.0 * (1.0 - 0.75_f64.powi(from.abs_diff(to) as i32));
    let (edge, turn) = (MARGIN - 2.0, MARGIN - bulge);
    html! {
        <>
            <path d={format!("M{edge} {start}C{turn:.0} {start} {turn:.0} {end} {} {end}", edge - 6.0)} />
            <path class="slice-head" d={format!("M{edge} {end}l-7 -3.5v7Z")} />
        </>
    }
}
