//! Locate: the conditions and assignments that LocFaults finds could be to blame.

mod findings;
mod lecture;
mod likeliest;
mod marks;
mod options;
mod paths;
mod search;
mod selection;
mod sets;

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
    figures: &[Figure { name: "Graph", show: graph }, Figure { name: "Pipeline", show: pipeline }],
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
    let mcs: Vec<_> = selection.iter().flat_map(Selection::members).map(|member| member.at.clone()).collect();
    let on_steer = replay
        .clone()
        .map(|replay| app.on(move |request, at: Occurrence| options::steer(request, &replay.deviations, at)));
    html! { <Graph request={&analysis.request} {replay} {mcs} {on_steer} /> }
}

fn pipeline(app: &App, analysis: &Analysis) -> Html {
    let replay =
        report(analysis).and_then(|report| report.replay(Selection::of(report, &app.request.view)?.deviations));
    match replay {
        Some(replay) => {
            html! { <Pipeline request={&analysis.request} {replay} stages={analysis.report.stages.clone()} /> }
        }
        None => {
            html! {
                <p class="empty">
                    { "Once there is a failing run, its constraints and the solver's work appear here." }
                </p>
            }
        }
    }
}
