//! The paper's table of results: a row for each set of deviations that was tried, with its conditions and its MCSs.

use super::paths::{AnalysisProps, choose};
use super::selection::{Selection, deviated, members};
use super::{report, search};
use crate::engine::use_query;
use crate::state::{Pointed, Status, use_app};
use crate::ui::{Spot, Term, use_shown, words};
use faultline_api::paper::{FIRST_REJECTED, PaperRow};
use faultline_api::{Answer, Occurrence, Query};
use yew::prelude::*;

const MCD: &str = "A minimal correction deviation: conditions that, sent the other way, make this run pass. \
    None of them can be left out.";
const MCS: &str = "A minimal correction set: assignments that, given other values, make the path come right \
    (or its conditions go the other way). None of them can be left out.";

#[component]
pub(super) fn PaperTable(AnalysisProps { analysis }: &AnalysisProps) -> Html {
    let (app, report) = (use_app(), report(analysis));
    let rows = report.map(|report| report.paper_rows(FIRST_REJECTED)).unwrap_or_default();
    let (shown, more) = use_shown(rows.len(), 12);
    let wanted = report.filter(|_| app.status != Status::Working).map(|report| report.formulas_wanted(&rows[..shown]));
    let asked = use_query(&analysis.request, wanted.map(Query::Formulas));
    let formulas = if let Some(Answer::Formulas(formulas)) = asked.answer() { &formulas[..] } else { &[] };
    let Some(report) = report else { return Html::default() };
    let selection = Selection::of(report, &app.request.view);
    let row = |(index, row): (usize, &PaperRow)| {
        let entry = |all: &[Occurrence]| {
            html! {
                <>
                    <span class="paper-set">{ if all.is_empty() { "none".to_owned() } else { words::set(all) } }</span>
                    for at in all { <code>{ words::formula(row.formula(at, formulas.get(index))) }</code> }
                </>
            }
        };
        let at = deviated(row.deviations);
        let chosen = selection.as_ref().zip(row.path).is_some_and(|(selection, path)| selection.is_on(path));
        let onclick = row.path.map(|path| choose(&app, analysis, Some(&path.deviations)));
        html! {
            <tr class={classes!(row.rejected.map(|_| "rejected"))}>
                <td><Spot at={Pointed::Occurrences(at.clone())} {chosen} {onclick}>{ entry(&at) }</Spot></td>
                <td>
                    for set in row.sets().iter().map(members) {
                        <Spot at={Pointed::Occurrences(set.clone())}>{ entry(&set) }</Spot>
                    }
                    if row.unlisted_sets() > 0 {
                        <span class="hint">{ format!("and {} more", words::number(row.unlisted_sets())) }</span>
                    }
                    if let Some(attempt) = row.rejected {
                        <span title={attempt.reason.clone()}>{ "rejected: " }{ search::outcome(attempt.outcome) }</span>
                    } else if row.sets().is_empty() {
                        { "none" }
                    }
                </td>
            </tr>
        }
    };
    let mut places = rows.iter().flat_map(|row| row.entries()).map(|(at, _)| at);
    let unlisted = report.unlisted_attempts(&rows) as usize;
    html! {
        <>
            <table class="data paper-table">
                <thead>
                    <tr>
                        <th><Term word="MCD" meaning={MCD} /><span class="hint">{ "conditions to flip" }</span></th>
                        <th><Term word="MCSs" meaning={MCS} /><span class="hint">{ "assignments to change" }</span></th>
                    </tr>
                </thead>
                <tbody>{ for rows[..shown].iter().enumerate().map(row) }</tbody>
            </table>
            { more }
            if unlisted > 0 {
                <p class="hint">{ format!("It leaves out {} of deviations.", words::count(unlisted, "more rejected set")) }</p>
            }
            if let Some(at) = places.find(|at| !at.iteration.is_empty()) {
                <p class="hint">
                    { format!("{at} is {}. Loops were unrolled {} times.", words::place(at), report.unwind) }
                </p>
            }
        </>
    }
}
