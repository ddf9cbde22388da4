//! The few lines that all the evidence makes likeliest, each with its repair a click away.

use super::paths::AnalysisProps;
use super::report;
use crate::state::{Status, use_app};
use crate::ui::{Button, Section, use_shown, words};
use crate::views::diagnose::{output, repairs::Repairs, suspects};
use faultline_api::{Ranked, Suspect};
use yew::prelude::*;

pub(super) const SHOWN_AT_FIRST: usize = 3;

#[component]
pub(super) fn Likeliest(AnalysisProps { analysis }: &AnalysisProps) -> Html {
    let (app, report) = (use_app(), report(analysis));
    let likeliest = report.and_then(|report| report.likeliest.as_ref());
    let (shown, more) = use_shown(likeliest.map_or(0, |likeliest| likeliest.ranking.len()), SHOWN_AT_FIRST);
    let title = html! { <h3 class="eyebrow">{ "Where to look first" }</h3> };
    let Some(likeliest) = likeliest.filter(|likeliest| !likeliest.ranking.is_empty()) else {
        return html! {
            if app.status == Status::Working {
                <div class="likeliest pending">{ title }<p class="hint">{ "Weighing all the evidence…" }</p></div>
            }
        };
    };
    let is_open = |line| app.request.view.line == Some(line);
    let row = |(ranked, suspect): (&Ranked, &Suspect)| {
        let (line, is_open) = (ranked.line, is_open(ranked.line));
        let repairs: Vec<_> = likeliest.repairs.iter().filter(|repair| repair.lines.contains(&line)).cloned().collect();
        let label = match (is_open, repairs.is_empty()) {
            (true, _) => "Show less",
            (false, true) => "Why?",
            (false, false) => "Show a repair",
        };
        let quiet = is_open || repairs.is_empty();
        let onclick = app.on(move |request, ()| request.view.line = (!is_open).then_some(line));
        html! {
            <li data-line={line.to_string()} class={classes!((ranked.score == likeliest.ranking[0].score).then_some("first"))}>
                { suspects::heading(analysis, &likeliest.ranking, ranked) }
                if is_open {
                    { suspects::reasons(&suspect.reasons) }
                    if !repairs.is_empty() { <Repairs analysis={analysis.clone()} {repairs} /> }
                }
                <div class="likeliest-foot">
                    <span class="hint">{ suspect.reasons.first().filter(|_| !is_open).map(|it| words::with_code(it)) }</span>
                    <Button {label} {quiet} {onclick} />
                </div>
            </li>
        }
    };
    let rows = likeliest.ranking.iter().zip(&likeliest.suspects).enumerate();
    let rows = rows.filter(|(place, (ranked, _))| *place < shown || is_open(ranked.line));
    let differs_in_space = report.and_then(|report| report.check.failure.as_ref()?.passes_by).is_some();
    html! {
        <div class="likeliest">
            if let Some(difference) = likeliest.output.as_ref().filter(|_| differs_in_space) { { output::show(difference) } }
            { title }
            <ol class="suspects">{ for rows.map(|(_, ranked)| row(ranked)) }</ol>
            { more }
            if let Some(cut) = &likeliest.cut { <p class="hint">{ words::with_code(cut) }</p> }
            if let Some(difference) = likeliest.output.as_ref().filter(|_| !differs_in_space) {
                <Section title="Printed and expected">{ output::show(difference) }</Section>
            }
        </div>
    }
}
