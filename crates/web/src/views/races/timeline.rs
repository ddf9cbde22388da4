//! The schedule at a glance, and a stretch of its events with a lane for each thread.

use super::go_to;
use crate::state::{App, Pointed};
use crate::ui::{Button, Icon, Mark, Spot, words};
use faultline_api::{RaceReport, SharedLocation, ThreadEvent, Wait};
use yew::prelude::*;

/// More threads than this get narrow lanes, and no row of their own in the overview.
const FEW: usize = 3;
const MOST_ROWS: usize = 8;
const PAGE: u32 = 60;

pub(super) fn figure(app: &App, report: &RaceReport) -> Html {
    let (Some(first), Some(last)) = (report.timeline.first(), report.timeline.last()) else {
        return html! { <p class="empty">{ "The run has no shared access and no lock operation." }</p> };
    };
    let threads = 0..report.threads.len() as u32;
    let (at_start, at_end) = (first.number == 1, last.number == report.events);
    let waits = |id| at_end && report.waits.iter().take(MOST_ROWS).any(|wait| wait.thread == id);
    let lanes: Vec<_> = threads.filter(|&id| waits(id) || report.timeline.iter().any(|it| it.thread == id)).collect();
    let page = |label: &'static str, icon: Icon, to: u32, disabled: bool| {
        html! { <Button {label} {icon} icon_only=true quiet=true {disabled} onclick={go_to(app, to)} /> }
    };
    html! {
        <div class="race-figure">
            { overview(app, report) }
            <div class="actions race-pager">
                <b>{ format!("Events {} to {} of {}", first.number, last.number, words::number(report.events as usize)) }</b>
                { page("First events", Icon::First, 1, at_start) }
                { page("Earlier events", Icon::Previous, first.number.saturating_sub(PAGE), at_start) }
                { page("Later events", Icon::Next, last.number + 1, at_end) }
                { page("Last events", Icon::Last, report.events.saturating_sub(PAGE - 1), at_end) }
            </div>
            <div class="race-scroll" tabindex="0" role="region" aria-label="Timeline">
                <table class={classes!("race-timeline", (lanes.len() > FEW).then_some("crowded"))}>
                    <thead>
                        <tr>
                            <th scope="col">{ "Line" }</th>
                            for &id in &lanes { <th scope="col" class="lane">{ RaceReport::thread_name(id) }</th> }
                            <th scope="col">{ "State and lockset" }</th>
                        </tr>
                    </thead>
                    <tbody>
                        { for report.timeline.iter().map(|event| row(event, &lanes)) }
                        { for report.waits.iter().filter(|wait| waits(wait.thread)).map(|wait| waiting(wait, &lanes)) }
                    </tbody>
                </table>
            </div>
            <p class="hint">
                { "Time runs downwards, and a heavy rule means that a lock is held. " }
                { Mark::Fail.html() }{ " marks two accesses that race, and " }
                { Mark::Warning.html() }{ " a lockset that warns." }
            </p>
        </div>
    }
}

/// A row for each thread, filled where it runs.
fn overview(app: &App, report: &RaceReport) -> Html {
    let steps: u32 = report.schedule.iter().map(|turn| turn.1).sum();
    let strip = |thread: u32| {
        let (mut bars, mut start) = (String::new(), 0);
        for &(owner, length) in &report.schedule {
            if owner == thread {
                bars += &format!("M{start} 0h{length}v1h-{length}z");
            }
            start += length;
        }
        html! { <svg viewBox={format!("0 0 {steps} 1")} preserveAspectRatio="none" aria-hidden="true"><path d={bars} /></svg> }
    };
    let mut extent = words::count(report.turns as usize, "turn");
    if report.schedule.len() < report.turns as usize {
        extent = format!("the first {} of {extent}", report.schedule.len());
    }
    if report.threads.len() > MOST_ROWS {
        extent += &format!(", {MOST_ROWS} of {} threads", report.threads.len());
    }
    html! {
        <div class="race-schedule">
            <p><b>{ format!("The schedule of seed {}", app.request.seed) }</b><span class="hint">{ format!(" · {extent}") }</span></p>
            for (id, function) in (0..).zip(&report.threads).take(MOST_ROWS) {
                <div>
                    <span>{ RaceReport::thread_name(id) }{ " " }if id > 0 { <code>{ function }</code> }</span>
                    { strip(id) }
                </div>
            }
        </div>
    }
}

fn row(event: &ThreadEvent, lanes: &[u32]) -> Html {
    let lane = |&thread: &u32| {
        if thread != event.thread {
            return html! { <td class="lane" /> };
        }
        html! {
            <td class={classes!("lane", event.locked.then_some("locked"))}>
                <Spot at={Pointed::Line(event.line)} class={classes!(event.racing.then_some("is-fail"))}>
                    if event.racing { { Mark::Fail.html() } }
                    <code>{ &event.text }</code>
                </Spot>
                for remark in &event.remarks { <em>{ remark }</em> }
            </td>
        }
    };
    html! {
        <tr data-event={event.number.to_string()} data-thread={event.thread.to_string()}>
            <th scope="row">{ event.line }</th>
            { for lanes.iter().map(lane) }
            <td>{ event.location.as_ref().map(state).unwrap_or_default() }</td>
        </tr>
    }
}

fn waiting(wait: &Wait, lanes: &[u32]) -> Html {
    html! {
        <tr>
            <th scope="row">{ wait.range.line }</th>
            for &thread in lanes {
                <td class="lane">
                    if thread == wait.thread {
                        <Spot at={Pointed::Line(wait.range.line)} class="is-fail">{ "waits for ever" }</Spot>
                    }
                </td>
            }
            <td />
        </tr>
    }
}

pub(super) fn state(location: &SharedLocation) -> Html {
    html! {
        <span class="race-state">
            { &location.state }
            if let Some(locks) = &location.lockset { { " " }<code>{ format!("{{{}}}", locks.join(", ")) }</code> }
            if location.warns { { " " }{ Mark::Warning.html() } }
        </span>
    }
}
