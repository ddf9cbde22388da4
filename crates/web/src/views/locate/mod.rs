//! Locate: the conditions and assignments that LocFaults finds could be to blame.

mod findings;
mod lecture;
mod likeliest;
mod marks;
mod options;
mod paths;
mod script;
mod search;
mod selection;
mod sets;
mod table;

pub(crate) use lecture::caption as lecture_caption;

use super::{Figure, TechniqueView};
use crate::graph::Graph;
use crate::pipeline::Pipeline;
use crate::state::{Analysis, App};
use faultline_api::{Findings, LocateOptions, LocateReport, Occurrence, Technique};
use selection::Selection;
use yew::prelude::*;

pub(crate) const VIEW: TechniqueView = TechniqueView {
    name: "Locate",
    purpose: "Which lines could be to blame for a failure?",
    example: "AbsMinus.java",
    lesson: "absminus.md",
    top_level: true,
    start: || Technique::Locate(LocateOptions::automatic()),
    options: options::main,
    more_options: options::more,
    figures: &[
        Figure { name: "Graph", show: graph },
        Figure { name: "Table", show: paper_table },
        Figure { name: "Pipeline", show: pipeline },
    ],
    findings: findings::show,
    marks: marks::draw,
    on_line: Some(options::toggle_trust),
    follow_edit: options::follow_edit,
    ..TechniqueView::EXPLAINING
};

fn report(analysis: &Analysis) -> Option<&LocateReport> {
    let Findings::Locate(report) = &analysis.report.findings else { return None };
    Some(report)
}

fn graph(app: &App, analysis: &Analysis) -> Html {
    let Some(report) = report(analysis) else { return Html::default() };
    let selection = Selection::of(report, &app.request.view);
    let replay = selection.as_ref().and_then(|selection| report.replay(selection.deviations));
    let corrections: Vec<_> =
        selection.iter().flat_map(Selection::members).map(|member| (member.at.clone(), member.value.clone())).collect();
    let on_steer = replay
        .clone()
        .map(|replay| app.on(move |request, at: Occurrence| options::steer(request, &replay.deviations, at)));
    html! { <Graph request={&analysis.request} {replay} {corrections} {on_steer} /> }
}

fn paper_table(app: &App, analysis: &Analysis) -> Html {
    match report(analysis).filter(|report| !report.paths.is_empty()) {
        None => {
            html! { <p class="empty">{ "Once there is a failing run, its deviations and correction sets appear here." }</p> }
        }
        Some(_) if app.request.view.reveal.is_some() => {
            html! { <p class="empty">{ "The table comes when all the findings are shown." }</p> }
        }
        Some(_) => html! { <div class="table-figure"><table::PaperTable analysis={analysis.clone()} /></div> },
    }
}

fn pipeline(app: &App, analysis: &Analysis) -> Html {
    let report = report(analysis).filter(|report| !report.paths.is_empty());
    let selection = report.and_then(|report| Selection::of(report, &app.request.view));
    let Some((replay, selection)) = selection.and_then(|it| Some((report?.replay(it.deviations)?, it))) else {
        let when = if report.is_some() { "Once the failing run is revealed" } else { "Once there is a failing run" };
        return html! { <p class="empty">{ when }{ ", its constraints and the solver's work appear here." }</p> };
    };
    let is_all_told = selection.path.is_some_and(|path| path.mcs.len() == selection.sets.len());
    let hides_calls = app.request.view.reveal.is_some() && !is_all_told;
    html! { <Pipeline request={&analysis.request} {replay} stages={analysis.report.stages.clone()} {hides_calls} /> }
}
