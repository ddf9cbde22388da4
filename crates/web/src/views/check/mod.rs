//! Check: whether any input makes the program fail.

use super::{Figure, TechniqueView, locate, verdict};
use crate::graph::Graph;
use crate::state::{Analysis, App};
use crate::ui::Button;
use faultline_api::{CheckReport, Findings, Technique};
use yew::prelude::*;

pub(super) const VIEW: TechniqueView = TechniqueView {
    name: "Check",
    purpose: "Can any input make it fail?",
    needs: "a function to run. A contract or an `assert` says what must hold",
    example: "Minimum.java",
    lesson: "sat.md",
    start: || Technique::Check,
    figures: &[Figure { name: "Graph", show: graph }],
    findings,
    marks: |analysis, _, marks| {
        if let Some(failure) = report(analysis).and_then(|check| check.failure.as_ref()) {
            verdict::mark_failure(failure, marks);
        }
    },
    ..TechniqueView::BARE
};

fn report(analysis: &Analysis) -> Option<&CheckReport> {
    let Findings::Check(report) = &analysis.report.findings else { return None };
    Some(report)
}

fn graph(_: &App, analysis: &Analysis) -> Html {
    html! { <Graph request={&analysis.request} replay={report(analysis).and_then(verdict::replay)} /> }
}

fn findings(app: &App, analysis: &Analysis) -> Html {
    let Some(check) = report(analysis) else { return Html::default() };
    let locate = app.callback(|app, ()| app.turn_to(&locate::VIEW));
    html! {
        <>
            { verdict::lead(app, check) }
            { verdict::step_passing(app, analysis, check) }
            if let Some(replay) = verdict::replay(check) {
                <div class="actions">
                    <Button label="Locate the fault" primary=true onclick={locate} />
                    if check.test.is_none() { { verdict::add_test_button(app, &replay.input) } }
                    { verdict::step_button(app, analysis, vec![verdict::failing_run(replay)]) }
                </div>
            }
        </>
    }
}
