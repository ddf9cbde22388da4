//! The user's claims, what failing runs break, and the invariants of each point.

use super::{report, row};
use crate::state::{Analysis, App, Pointed};
use crate::ui::{Mark, Spot, Term};
use crate::views::verdict;
use faultline_api::{BrokenInvariant, Invariant};
use yew::prelude::*;

pub(super) fn show(app: &App, analysis: &Analysis) -> Html {
    let Some(report) = report(analysis) else { return Html::default() };
    let group = |title: String, invariants: &[Invariant]| {
        titled(&title, invariants.iter().map(|invariant| row::invariant(app, analysis, invariant)).collect())
    };
    let points = report.invariants.chunk_by(|a, b| a.point == b.point);
    html! {
        <>
            <div class="verdict">
                { verdict::qualified(&report.summary, &report.caveats) }
                <p class="hint">
                    { "A " }
                    <Term
                        word="likely invariant"
                        meaning="Something that was true whenever a run passed one point of the program, and too often for chance."
                    />
                    { " is only a guess, until it is proved for every input or one input refutes it." }
                </p>
            </div>
            if !report.claims.is_empty() { { group("Your claims".into(), &report.claims) } }
            if !report.suspects.is_empty() {
                { titled("Only failing runs break these", report.suspects.iter().map(|it| suspect(app, analysis, it)).collect()) }
            }
            { for points.map(|invariants| group(place(&invariants[0].point), invariants)) }
        </>
    }
}

fn titled(title: &str, rows: Html) -> Html {
    html! {
        <div class="invariant-group" role="group" aria-label={title.to_owned()}>
            <h3 class="eyebrow">{ title }</h3>
            <ul>{ rows }</ul>
        </div>
    }
}

/// A point's name as a heading.
fn place(point: &str) -> String {
    match point.split(' ').collect::<Vec<_>>()[..] {
        [function, "entry"] => format!("When {function} starts"),
        [function, "exit"] => format!("When {function} returns"),
        [function, "exit", line] => format!("When {function} returns on line {line}"),
        [_, "loop", line] => format!("At the head of the loop on line {line}"),
        _ => point.to_owned(),
    }
}

fn suspect(app: &App, analysis: &Analysis, broken: &BrokenInvariant) -> Html {
    let iteration = broken.at.iteration.last().map(|count| format!(", in iteration {count}")).unwrap_or_default();
    html! {
        <li class={classes!("invariant", Mark::Path.class())} data-verdict="suspect">
            { Mark::Path.html() }
            <div class="invariant-words">
                <Spot at={Pointed::Line(broken.at.line)}><code class="invariant-text">{ &broken.text }</code></Spot>
                <p class="invariant-grounds">
                    { format!("first breaks on line {}{iteration}, for ", broken.at.line) }
                    <code>{ broken.input.to_string() }</code>
                </p>
            </div>
            <div class="invariant-actions">{ row::run_buttons(app, analysis, &broken.input) }</div>
        </li>
    }
}
