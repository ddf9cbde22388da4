//! The deviations that were tried.

use super::paths::AnalysisProps;
use super::report;
use super::selection::deviated;
use crate::state::Pointed;
use crate::ui::{Mark, Spot, use_shown, words};
use faultline_api::{Attempt, AttemptOutcome};
use yew::prelude::*;

#[component]
pub(super) fn Attempts(AnalysisProps { analysis }: &AnalysisProps) -> Html {
    let (shown, more) = use_shown(report(analysis).map_or(0, |report| report.attempts.len()), 12);
    let Some(report) = report(analysis) else { return Html::default() };
    html! {
        <>
            <ol class="attempts">
                for tried in &report.attempts[..shown] { <li>{ attempt(tried) }</li> }
            </ol>
            { more }
            if report.attempt_count > report.attempts.len() as u64 {
                <p class="hint">{ format!("Only the first {} are kept.", words::number(report.attempts.len())) }</p>
            }
        </>
    }
}

pub(super) fn attempt(attempt: &Attempt) -> Html {
    let at = deviated(&attempt.deviations);
    let reason = words::capitalised(attempt.reason.trim_end_matches('.'));
    html! {
        <Spot class="attempt" at={Pointed::Occurrences(at.clone())}>
            <span class="set-head">
                { Mark::Deviation.html() }
                <b>{ format!("Deviate {}", words::places(&at)) }</b>
                { outcome(attempt.outcome) }
            </span>
            { words::when(&at) }
            <span class="prose">{ words::with_code(&reason) }{ "." }</span>
        </Spot>
    }
}

pub(super) fn outcome(outcome: AttemptOutcome) -> Html {
    let mark = match outcome {
        AttemptOutcome::Corrects => Some(Mark::Pass),
        AttemptOutcome::StillFails => Some(Mark::Fail),
        _ => None,
    };
    html! { <span class="badge">{ mark.map(Mark::html) }{ outcome.name() }</span> }
}
