//! Repair's search: each edit that was tried, line by line, and the test that rejected it.

use super::repairs::report;
use crate::state::{Analysis, App};
use crate::ui::{Mark, Section, use_shown, words};
use faultline_api::order::Order;
use faultline_api::{RepairReport, Ruling, TriedEdit, line_text};
use std::collections::BTreeMap;
use yew::prelude::*;

const BUSIEST_TESTS: usize = 5;

pub(super) fn show(app: &App, analysis: &Analysis) -> Html {
    let Some(report) = report(analysis).filter(|report| !report.attempts.is_empty()) else {
        return html! { <p class="empty">{ "Once a test or an input fails, the edits that are tried appear here." }</p> };
    };
    if app.request.view.reveal.is_some() {
        return html! { <p class="empty">{ "The search would give the repairs away, so it is hidden while the findings are revealed in steps." }</p> };
    }
    let passing = report.attempts.iter().filter(|it| it.ruling != Ruling::Rejected).count();
    let unlisted = report.tried as usize - report.attempts.len();
    html! {
        <div class="evidence search" tabindex="0" role="group" aria-label="The search for repairs">
            <section>
                <ol class="search-funnel">
                    { stage(report.tried as usize, "edits run") }
                    { stage(passing, "passed the tests") }
                    { stage(report.repairs.len(), "offered") }
                </ol>
                if unlisted > 0 {
                    <p class="hint">{ format!("The last {} that failed a test are not shown.", words::number(unlisted)) }</p>
                }
            </section>
            { rejections(report) }
            <section>
                <h3 class="eyebrow">{ "The edits" }</h3>
                <div>{ for groups(analysis, report) }</div>
            </section>
        </div>
    }
}

fn stage(count: usize, label: &str) -> Html {
    html! { <li><b>{ words::number(count) }</b>{ " " }{ label }</li> }
}

fn rejections(report: &RepairReport) -> Html {
    let rejections = report.rejections();
    let Some(&(_, most)) = rejections.first() else { return Html::default() };
    let row = |&(test, count): &(&str, usize)| {
        html! {
            <li>
                <span>{ words::with_code(&format!("{} failed {test}", words::count(count, "edit"))) }</span>
                <progress max={most.to_string()} value={count.to_string()} aria-hidden="true" />
            </li>
        }
    };
    html! {
        <section>
            <h3 class="eyebrow">{ "What rejected most of them" }</h3>
            <ol class="search-tests">{ for rejections.iter().take(BUSIEST_TESTS).map(row) }</ol>
            <p class="hint">{ "An edit is given up at its first failure, and that test is then tried first on the next." }</p>
        </section>
    }
}

/// A section for the single edits of each line, and one for all the combinations. That of the smallest repair is open.
fn groups(analysis: &Analysis, report: &RepairReport) -> Vec<Html> {
    let mut groups = BTreeMap::<(bool, u32), Vec<TriedEdit>>::new();
    for attempt in &report.attempts {
        let is_combined = attempt.edits > 1;
        groups.entry((is_combined, if is_combined { 0 } else { attempt.line })).or_default().push(attempt.clone());
    }
    let is_smallest = |it: &TriedEdit| report.repairs.first().is_some_and(|best| best.summary.starts_with(&it.summary));
    let section = |((is_combined, line), mut attempts): ((bool, u32), Vec<TriedEdit>)| {
        attempts.order_by_key(|it| (it.ruling != Ruling::Repair, it.ruling == Ruling::Rejected));
        let repairs = attempts.iter().filter(|it| it.ruling == Ruling::Repair).count();
        let found = if repairs == 0 { String::new() } else { format!(", {}", words::count(repairs, "repair")) };
        let place = if is_combined { "Several edits at once".to_owned() } else { format!("Line {line}") };
        let title = format!("{place}: {} tried{found}", words::number(attempts.len()));
        let open = attempts.iter().any(|it| it.ruling == Ruling::Repair && is_smallest(it));
        html! {
            <Section key={title.clone()} title={title.clone()} {open}>
                if !is_combined { <p class="diff" tabindex="0">{ line_text(&analysis.request.source, line) }</p> }
                <Attempts {attempts} />
            </Section>
        }
    };
    groups.into_iter().map(section).collect()
}

#[derive(PartialEq, Properties)]
struct AttemptsProps {
    attempts: Vec<TriedEdit>,
}

#[component]
fn Attempts(AttemptsProps { attempts }: &AttemptsProps) -> Html {
    let (shown, more) = use_shown(attempts.len(), 8);
    let row = |attempt: &TriedEdit| {
        let mark = match attempt.ruling {
            Ruling::Repair => Mark::Pass,
            Ruling::Rejected | Ruling::Refuted => Mark::Fail,
            Ruling::Doubted | Ruling::Outdone | Ruling::TooBig => Mark::Warning,
        };
        html! {
            <li>
                { mark.html() }
                <span>{ words::with_code(&attempt.summary) }</span>
                <span class="hint">{ words::with_code(&attempt.outcome()) }</span>
            </li>
        }
    };
    html! { <><ol class="search-edits">{ for attempts[..shown].iter().map(row) }</ol>{ more }</> }
}
