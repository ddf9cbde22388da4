//! The coverage criteria, scored under each oracle.

use super::{bar, report};
use crate::state::{Analysis, App};
use crate::ui::words;
use yew::prelude::*;

pub(super) fn show(_: &App, analysis: &Analysis) -> Html {
    let Some(report) = report(analysis).filter(|report| !report.criteria.is_empty()) else { return Html::default() };
    let size = |it: &faultline_api::CriterionScores| {
        let tenths = (it.tests * 10.0).round() as u32;
        format!(
            "{} suites have {}.{} tests and meet {} of {} goals",
            it.name,
            tenths / 10,
            tenths % 10,
            it.covered,
            it.goals
        )
    };
    html! {
        <section class="oracle-scroller criteria" tabindex="0" aria-label="Coverage criteria">
            <p class="prose">{ words::with_code(&report.criteria_summary) }</p>
            for (index, oracle) in report.oracles.iter().enumerate() {
                <div class="criteria-group" role="group" aria-label={oracle.text.clone()}>
                    <code>{ &oracle.text }</code>
                    for criterion in &report.criteria {
                        <span>{ &criterion.name }</span>
                        { bar(criterion.scores[index]) }
                    }
                </div>
            }
            <p class="hint">
                { "Each bar is the share of mutants killed, as a mean over many minimal suites. On average, " }
                { report.criteria.iter().map(size).collect::<Vec<_>>().join("; ") }{ "." }
            </p>
        </section>
    }
}
