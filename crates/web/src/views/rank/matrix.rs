//! The papers' picture: lines down, runs across, and a dot where a run covers a line.

use super::{options::toggle, report, tint};
use crate::browser::download;
use crate::state::{Analysis, App, Pointed, use_app};
use crate::ui::{Button, Icon, Mark, Spot, words};
use faultline_api::order::Order;
use faultline_api::{CoveringRun, Element, Scores, Spectrum};
use yew::prelude::*;

/// Only a page of runs is in the document, so a thousand cost no more than a few.
const RUNS_A_PAGE: usize = 20;

#[derive(PartialEq, Properties)]
pub(super) struct MatrixProps {
    pub(super) analysis: Analysis,
}

#[component]
pub(super) fn Matrix(MatrixProps { analysis }: &MatrixProps) -> Html {
    let (app, page) = (use_app(), use_state(|| 0));
    let Some(report) = report(analysis) else { return Html::default() };
    let (spectrum, scoring, noun) = (&report.spectrum, &app.request.view.scoring, report.source.noun());
    let scores = spectrum.scores(scoring);
    let mut runs: Vec<_> = spectrum.runs.iter().map(|run| (run, !scoring.off.contains(&run.name))).collect();
    let pages = runs.len().div_ceil(RUNS_A_PAGE).max(1);
    if pages > 1 {
        runs.order_by_key(|(run, _)| run.passed);
    }
    let current = usize::min(*page, pages - 1);
    let first = current * RUNS_A_PAGE;
    let shown = &runs[first..runs.len().min(first + RUNS_A_PAGE)];
    let turn = |label, icon, to: Option<usize>| {
        let page = page.setter();
        let onclick = move |()| page.set(to.unwrap_or(current));
        html! { <Button {label} {icon} icon_only=true quiet=true disabled={to.is_none()} {onclick} /> }
    };
    let save = {
        let analysis = analysis.clone();
        app.callback(move |app, ()| {
            let table = super::report(&analysis).map(|report| report.spectrum.csv(&app.request.view.scoring));
            download("spectrum.csv", "text/csv", &table.unwrap_or_default());
        })
    };
    html! {
        <section class="spectrum">
            <div class="spectrum-scroller" tabindex="0" role="group" aria-label="Coverage">
                <table>
                    <thead>
                        <tr>
                            <th class="spectrum-source" scope="col">{ if report.source.is_paths() { "Edge" } else { "Line" } }</th>
                            { for shown.iter().map(|&(run, is_on)| heading(&app, run, is_on)) }
                            <th class="spectrum-score" scope="col">{ scoring.metric.title() }</th>
                        </tr>
                    </thead>
                    <tbody>{ rows(spectrum, &scores, shown, &scoring.faulty) }</tbody>
                </table>
            </div>
            <footer>
                <span class="badge">{ Mark::Pass.html() }{ "passes" }</span>
                <span class="badge">{ Mark::Fail.html() }{ "fails" }</span>
                <span class="badge">{ "● covers" }</span>
                <span class="spectrum-tools">
                    if pages > 1 {
                        { turn(format!("Earlier {noun}s"), Icon::Previous, current.checked_sub(1)) }
                        <span class="hint">
                            { format!("{}–{} of {}", words::number(first + 1), words::number(first + shown.len()), words::number(runs.len())) }
                        </span>
                        { turn(format!("Later {noun}s"), Icon::Next, Some(current + 1).filter(|&next| next < pages)) }
                    }
                    <Button label="CSV" icon={Icon::Download} quiet=true onclick={save} />
                </span>
            </footer>
        </section>
    }
}

fn heading(app: &App, run: &CoveringRun, is_on: bool) -> Html {
    let (mark, verdict) = if run.passed { (Mark::Pass, "passes") } else { (Mark::Fail, "fails") };
    let name = run.name.clone();
    let onchange = app.on(move |request, _| toggle(&mut request.view.scoring.off, name.clone()));
    html! {
        <th scope="col" class={column(run, is_on)}>
            <label title={format!("{} {verdict}: {}", run.name, run.input.as_deref().unwrap_or("no input takes it"))}>
                <span class="spectrum-name">{ &run.name }</span>
                { mark.html() }
                <input type="checkbox" checked={is_on} aria-label={format!("Count {}, which {verdict}", run.name)} {onchange} />
            </label>
        </th>
    }
}

fn column(run: &CoveringRun, is_on: bool) -> Classes {
    classes!("spectrum-run", (!run.passed).then_some("failing"), (!is_on).then_some("off"))
}

fn rows(spectrum: &Spectrum, scores: &Scores, shown: &[(&CoveringRun, bool)], faulty: &[u32]) -> Html {
    let indent = |element: &Element| element.text.len() - element.text.trim_start_matches([' ', '\t']).len();
    let margin = spectrum.elements.iter().map(indent).min().unwrap_or(0);
    let row = |(index, element): (usize, &Element)| {
        let score = scores.elements.get(index).copied();
        let padding = "\u{a0}".repeat((indent(element) - margin).min(16) / 4);
        let dot = |&(run, is_on): &(&CoveringRun, bool)| {
            html! { <td class={column(run, is_on)}>{ if run.covers.binary_search(&(index as u32)).is_ok() { "●" } else { "" } }</td> }
        };
        html! {
            <tr data-line={element.line.to_string()} data-heat={score.map(|score| tint(score, &scores.ranking))}>
                <th class="spectrum-source" scope="row" title={element.text.trim().to_owned()}>
                    <Spot at={Pointed::Line(element.line)}>
                        <span class="spectrum-number">{ element.line }</span>
                        <code>{ padding }{ element.text.trim() }</code>
                        if faulty.contains(&element.line) { <span class="badge">{ Mark::Fail.html() }{ "fault" }</span> }
                    </Spot>
                </th>
                { for shown.iter().map(dot) }
                <td class="spectrum-score">{ score.map_or("–".to_owned(), |score| score.rounded(2)) }</td>
            </tr>
        }
    };
    spectrum.elements.iter().enumerate().map(row).collect()
}
