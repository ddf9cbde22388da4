//! The paper's table of results, and the deviations that were tried on the way.

use super::paths::{AnalysisProps, choose};
use super::report;
use super::selection::{Selection, deviated, members};
use crate::state::{Pointed, use_app};
use crate::ui::{Mark, Spot, Term, use_shown, words};
use faultline_api::{Attempt, AttemptOutcome, Mcs, Occurrence, Path};
use yew::prelude::*;

const MCD: &str = "A minimal correction deviation: conditions that, sent the other way, make this run pass. \
    None of them can be left out.";
const MCS: &str = "A minimal correction set: assignments that, given other values, make the path come right \
    (or its conditions go the other way). None of them can be left out.";
const MOST_SETS_IN_A_CELL: usize = 16;

#[component]
pub(super) fn PaperTable(AnalysisProps { analysis }: &AnalysisProps) -> Html {
    let app = use_app();
    let (shown, more) = use_shown(report(analysis).map_or(0, |report| report.paths.len()), 8);
    let Some(report) = report(analysis) else { return Html::default() };
    let selection = Selection::of(report, &app.request.view);
    let row = |path: &Path| {
        let at = deviated(&path.deviations);
        let name = if at.is_empty() { "none".into() } else { words::set(&at) };
        let chosen = selection.as_ref().is_some_and(|selection| selection.is_on(path));
        let unlisted = path.mcs.len().saturating_sub(MOST_SETS_IN_A_CELL);
        html! {
            <tr>
                <td>
                    <Spot
                        at={Pointed::Occurrences(at)}
                        {chosen}
                        onclick={choose(&app, analysis, Some(&path.deviations))}
                    >
                        { name }
                    </Spot>
                </td>
                <td>
                    for (name, at) in named_sets(&path.mcs[..path.mcs.len() - unlisted]) {
                        <Spot at={Pointed::Occurrences(at)}>{ name }</Spot>{ " " }
                    }
                    if unlisted > 0 { <span class="hint">{ format!("and {} more", words::number(unlisted)) }</span> }
                    if path.mcs.is_empty() { { "none" } }
                </td>
            </tr>
        }
    };
    let example = report.paths.iter().flat_map(|path| {
        path.deviations
            .iter()
            .map(|deviation| &deviation.at)
            .chain(path.mcs.iter().flat_map(|set| &set.members).map(|member| &member.at))
    });
    html! {
        <>
            <table class="data paper-table">
                <thead>
                    <tr>
                        <th><Term word="MCD" meaning={MCD} /><span class="hint">{ "conditions to flip" }</span></th>
                        <th><Term word="MCSs" meaning={MCS} /><span class="hint">{ "assignments to change" }</span></th>
                    </tr>
                </thead>
                <tbody>{ for report.paths[..shown].iter().map(row) }</tbody>
            </table>
            { more }
            if let Some(at) = example.into_iter().find(|at| !at.iteration.is_empty()) {
                <p class="hint">
                    { format!("{at} is {}. Loops were unrolled {} times.", words::place(at), report.unwind) }
                </p>
            }
        </>
    }
}

/// Sets on one line, or in several calls, can have one name in the paper's notation. It stands once, with their number.
fn named_sets(sets: &[Mcs]) -> impl Iterator<Item = (String, Vec<Occurrence>)> {
    let mut named: Vec<(String, usize, Vec<Occurrence>)> = Vec::new();
    for set in sets.iter().map(members) {
        let name = words::set(&set);
        match named.iter_mut().find(|(other, ..)| *other == name) {
            Some((_, count, all)) => {
                *count += 1;
                all.extend(set);
            }
            None => named.push((name, 1, set)),
        }
    }
    named.into_iter().map(|(name, count, all)| (if count == 1 { name } else { format!("{name}×{count}") }, all))
}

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
    let (mark, text) = match outcome {
        AttemptOutcome::Corrects => (Some(Mark::Pass), "corrects"),
        AttemptOutcome::NotMinimal => (None, "not minimal"),
        AttemptOutcome::StillFails => (Some(Mark::Fail), "still fails"),
        AttemptOutcome::Cut => (None, "past the bound"),
        AttemptOutcome::Excluded => (None, "breaks an assumption"),
        AttemptOutcome::NotMet => (None, "not reached"),
    };
    html! { <span class="badge">{ mark.map(Mark::html) }{ text }</span> }
}
