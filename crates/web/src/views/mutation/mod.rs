//! Mutate: the lines whose mutants change what the failing tests do.

mod matrix;

use super::options::Options;
use super::rank::{mark_scores, scored};
use super::{Figure, TechniqueView, verdict};
use crate::state::{Analysis, App, use_app};
use crate::ui::{Choice, use_shown, words};
use faultline_api::{Findings, MutationMethod, MutationOptions, MutationReport, Technique};
use yew::prelude::*;

pub(super) const VIEW: TechniqueView = TechniqueView {
    name: "Mutate",
    purpose: "Which line's mutants change the failing tests?",
    fits: super::fails,
    example: "Mid.c",
    lesson: "mutation.md",
    start: || Technique::Mutation(MutationOptions::default()),
    options,
    figures: &[Figure { name: "Kill matrix", show: matrix::show }],
    findings: |_, analysis| html! { <Suspects analysis={analysis.clone()} /> },
    marks: |analysis, _, marks| report(analysis).iter().for_each(|report| mark_scores(&report.ranking, marks)),
    ..TechniqueView::EXPLAINING
};

fn report(analysis: &Analysis) -> Option<&MutationReport> {
    let Findings::Mutation(report) = &analysis.report.findings else { return None };
    Some(report)
}

/// The place in the ranking of the line that the user has chosen, or else the first.
fn explained(app: &App, report: &MutationReport) -> usize {
    report.ranking.iter().position(|ranked| Some(ranked.line) == app.request.view.line).unwrap_or(0)
}

fn options(app: &App) -> Html {
    let Some(options) = MutationOptions::of(&app.request) else { return Html::default() };
    html! {
        <Choice
            label="Method"
            hint="Metallaxis counts any change in a test's run, and MUSE only a change of its verdict"
            options={Vec::from(MutationMethod::ALL.map(|method| method.title().to_owned()))}
            chosen={options.method as usize}
            on_change={MutationOptions::chooser(app, |options, index: usize| options.method = MutationMethod::ALL[index])}
        />
    }
}

#[derive(PartialEq, Properties)]
struct SuspectsProps {
    analysis: Analysis,
}

#[component]
fn Suspects(SuspectsProps { analysis }: &SuspectsProps) -> Html {
    let app = use_app();
    let (shown, more) = use_shown(report(analysis).map_or(0, |report| report.ranking.len()), 6);
    let Some(report) = report(analysis) else { return Html::default() };
    let place = explained(&app, report);
    html! {
        <>
            if report.failing == 0 { { verdict::lead(&app, &report.check) } } else { <p class="lead">{ &report.summary }</p> }
            if let (Some(ranked), Some(working)) = (report.ranking.get(place), report.workings.get(place)) {
                { scored::lines(&app, analysis, &report.ranking, shown, ranked.line) }
                { more }
                if report.failing == report.tests.len() {
                    <p class="hint">{ "No test passes. Add some that do, and fewer lines will tie." }</p>
                }
                <div class="rank-why">
                    <h3 class="eyebrow">{ format!("Why line {} scores {}", ranked.line, ranked.score.rounded(2)) }</h3>
                    <p>{ words::with_code(&working.counts) }</p>
                    { scored::formula(report.method.title(), &working.formula, ranked.score) }
                </div>
            }
        </>
    }
}
