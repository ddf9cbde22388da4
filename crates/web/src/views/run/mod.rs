//! Run: what the program does on the input, or on each test.

use super::{TechniqueView, verdict};
use crate::state::{Analysis, App, Pointed, Stepping, use_app};
use crate::ui::{Button, Icon, Mark, Spot, use_shown, words};
use faultline_api::order::Order;
use faultline_api::{Findings, RunResult, Technique, typed};
use yew::prelude::*;

pub(super) const VIEW: TechniqueView = TechniqueView {
    name: "Run",
    purpose: "What does it return and print?",
    needs: "a function to run, with an input or tests",
    example: "Middle.c",
    solves: false,
    asks_for_tests: true,
    start: || Technique::Run,
    findings: |_, analysis| html! { <Runs analysis={analysis.clone()} /> },
    marks: |analysis, _, marks| {
        for failure in runs(analysis).iter().filter_map(|run| run.failure.as_ref()) {
            verdict::mark_failure(failure, marks);
        }
    },
    ..TechniqueView::BARE
};

fn runs(analysis: &Analysis) -> &[RunResult] {
    let Findings::Run(report) = &analysis.report.findings else { return &[] };
    &report.runs
}

#[derive(PartialEq, Properties)]
struct RunsProps {
    analysis: Analysis,
}

#[component]
fn Runs(RunsProps { analysis }: &RunsProps) -> Html {
    let app = use_app();
    let mut runs: Vec<_> = runs(analysis).iter().collect();
    runs.order_by_key(|run| run.failure.is_none());
    let (shown, more) = use_shown(runs.len(), 10);
    let lead = match (runs.len(), runs.iter().filter(|run| run.failure.is_some()).count()) {
        (1, 0) => "The run ends with no failure.".to_owned(),
        (1, _) => "The run fails.".to_owned(),
        (all, 0) => format!("None of the {} fails.", words::count(all, "run")),
        (all, 1) => format!("One of {} fails.", words::count(all, "run")),
        (all, failed) => format!("{} of {} fail.", words::number(failed), words::count(all, "run")),
    };
    let caveats = if let Findings::Run(report) = &analysis.report.findings { &report.caveats[..] } else { &[] };
    html! {
        <>
            <div class="verdict"><p class="lead">{ lead }</p>{ verdict::caveats(caveats) }</div>
            { for runs[..shown].iter().map(|run| outcome(&app, analysis, run)) }
            { more }
        </>
    }
}

fn outcome(app: &App, analysis: &Analysis, run: &RunResult) -> Html {
    let stepping = Stepping::named(&analysis.request, &run.name);
    let step = app.callback(move |app, ()| app.step_through(stepping.clone()));
    let mark = match (&run.failure, &run.excluded) {
        (Some(_), _) => Mark::Fail,
        (None, Some(_)) => Mark::Warning,
        (None, None) if run.unjudged => Mark::Warning,
        (None, None) => Mark::Pass,
    };
    html! {
        <div class="run">
            <div class="run-head">
                <h3 class="eyebrow">{ mark.html() }{ if run.name == RunResult::GIVEN_INPUT { "Your input" } else { &run.name } }</h3>
                <Button label="Step through" icon={Icon::Play} quiet=true onclick={step} />
            </div>
            if let Some(failure) = &run.failure {
                <p><Spot at={Pointed::Line(failure.at.line)}>{ words::with_code(&format!("Fails: {}.", failure.message)) }</Spot></p>
            }
            if let Some(reason) = &run.excluded { <p>{ words::capitalised(reason) }</p> }
            if let Some(result) = run.returned() { <p>{ "Returns " }<code>{ result }</code></p> }
            for (name, value) in &run.arguments { <p>{ name }{ ": " }<code>{ typed(value) }</code></p> }
            if !run.stdout.is_empty() { <pre tabindex="0">{ &run.stdout }</pre> }
        </div>
    }
}
