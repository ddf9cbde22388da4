//! Diagnose: the combined ranking with its evidence. Repair and BugAssist each show one part of that alone.

mod bugassist;
mod methods;
pub(super) mod output;
pub(super) mod repairs;
mod search;
pub(super) mod suspects;

pub(super) use bugassist::VIEW as BUGASSIST;
pub(super) use repairs::VIEW as REPAIR;

use super::{Figure, TechniqueView, verdict};
use crate::editor::Marks;
use crate::graph::Graph;
use crate::state::{Analysis, App, Status};
use crate::ui::{Button, Mark, place};
use faultline_api::{CheckReport, DiagnoseReport, Findings, Ranked, Technique};
use yew::prelude::*;

/// How many places of a ranking are marked in the program.
const MARKED: usize = 3;

pub(super) const VIEW: TechniqueView = TechniqueView {
    name: "Diagnose",
    purpose: "Where is my bug, by all the evidence?",
    example: "Largest.c",
    lesson: "techniques.md",
    start: || Technique::Diagnose,
    figures: &[
        Figure { name: "Evidence", show: evidence },
        Figure { name: "Graph", show: |_, analysis| graph(analysis, report(analysis).map(|report| &report.check)) },
    ],
    findings,
    marks: |analysis, _, marks| report(analysis).iter().for_each(|report| mark_ranking(&report.ranking, marks)),
    ..TechniqueView::EXPLAINING
};

fn report(analysis: &Analysis) -> Option<&DiagnoseReport> {
    let Findings::Diagnose(report) = &analysis.report.findings else { return None };
    Some(report)
}

fn findings(app: &App, analysis: &Analysis) -> Html {
    let Some(report) = report(analysis) else { return Html::default() };
    let compare = app.callback(|app, ()| app.turn_to(&super::compare::VIEW));
    html! {
        <>
            { verdict::lead(app, &report.check) }
            if !report.suspects.is_empty() {
                <h3 class="eyebrow">{ "Where to look" }</h3>
                <suspects::Suspects analysis={analysis.clone()} />
            }
            if let Some(replay) = verdict::replay(&report.check) {
                <div class="actions">
                    { verdict::step_button(app, analysis, vec![verdict::failing_run(replay)]) }
                    { super::shrink::offer(app, &report.check) }
                    <Button label="Compare techniques" onclick={compare} />
                </div>
            }
        </>
    }
}

fn evidence(app: &App, analysis: &Analysis) -> Html {
    let Some(report) = report(analysis) else { return Html::default() };
    if report.suspects.is_empty() && report.check.failure.is_none() {
        return html! { <p class="empty">{ "Once a test or an input fails, its repairs and the other evidence appear here." }</p> };
    }
    html! {
        <div class="evidence" tabindex="0">
            if let Some(difference) = &report.output { { output::show(difference) } }
            <section>
                <h3 class="eyebrow">{ "Repairs" }</h3>
                if !report.repairs.is_empty() {
                    <repairs::Repairs analysis={analysis.clone()} repairs={report.repairs.clone()} />
                } else if app.status == Status::Working {
                    <p class="hint">{ "Trying edits…" }</p>
                } else {
                    <p>{ "No small edit was found that mends it. Much code may be missing, or several lines may be wrong." }</p>
                }
            </section>
            { methods::show(&report.methods) }
        </div>
    }
}

fn graph(analysis: &Analysis, check: Option<&CheckReport>) -> Html {
    html! { <Graph request={&analysis.request} replay={check.and_then(verdict::replay)} /> }
}

/// Marks the first few places, and tints each by its share of the best score.
fn mark_ranking(ranking: &[Ranked], marks: &mut Marks) {
    let Some(best) = ranking.first() else { return };
    marks.scroll_to(best.line);
    for ranked in ranking {
        let place = place(ranking, ranked);
        if place <= MARKED && ranked.score.0 * 2.0 >= best.score.0 {
            marks.gutter(ranked.line, Mark::Mcs, &format!("Suspect, in place {place}"));
            marks.shade(ranked.line, Mark::Mcs, ranked.score.0 / best.score.0);
        }
    }
}
