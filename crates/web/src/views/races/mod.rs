//! Races: threads under a seeded schedule, with locksets, vector clocks and a simulated sampler.

mod findings;
mod sampling;
mod timeline;

use super::{Figure, TechniqueView, verdict};
use crate::editor::Marks;
use crate::state::{Analysis, App};
use crate::ui::{Mark, NumberField};
use faultline_api::{Findings, RaceOptions, RaceReport, Request, Technique, View};
use yew::prelude::*;

const TIMELINE: &str = "Timeline";

pub(super) const VIEW: TechniqueView = TechniqueView {
    name: "Races",
    purpose: "Do its threads get in each other's way?",
    needs: "a C program that starts threads with `pthread_create`",
    example: "Counter.c",
    lesson: "races.md",
    solves: false,
    start: || Technique::Races(RaceOptions::default()),
    options: sampling::options,
    more_options,
    figures: &[
        Figure { name: TIMELINE, show: |app, analysis| show(app, analysis, timeline::figure) },
        Figure { name: "Sampling", show: |app, analysis| show(app, analysis, sampling::figure) },
    ],
    findings: |app, analysis| show(app, analysis, findings::findings),
    marks,
    ..TechniqueView::BARE
};

fn show(app: &App, analysis: &Analysis, part: fn(&App, &RaceReport) -> Html) -> Html {
    let Findings::Races(report) = &analysis.report.findings else { return Html::default() };
    part(app, report)
}

fn options_of(app: &App) -> Option<&RaceOptions> {
    let Technique::Races(options) = &app.request.technique else { return None };
    Some(options)
}

fn edit(request: &mut Request, change: impl FnOnce(&mut RaceOptions)) {
    if let Technique::Races(options) = &mut request.technique {
        change(options);
    }
}

fn typed(app: &App, change: fn(&mut RaceOptions, u32)) -> Callback<u32> {
    app.on_typing(move |request, value| edit(request, |options| change(options, value)))
}

/// Shows the timeline from an event on.
fn go_to(app: &App, event: u32) -> Callback<()> {
    app.on(move |request, ()| {
        request.view.figure = TIMELINE.into();
        edit(request, |options| options.from = Some(event.max(1)));
    })
}

fn replay(app: &App, seed: u64) -> Callback<()> {
    app.on(move |request, ()| {
        request.seed = seed;
        edit(request, |options| options.from = None);
    })
}

fn more_options(app: &App) -> Html {
    let Some(options) = options_of(app) else { return Html::default() };
    html! {
        <NumberField
            label="Schedules"
            hint="How many seeds the survey and the plots try"
            min=1
            value={options.seeds}
            on_change={typed(app, |options, seeds| options.seeds = seeds)}
        />
    }
}

fn marks(analysis: &Analysis, _: &View, marks: &mut Marks) {
    let Findings::Races(report) = &analysis.report.findings else { return };
    for wait in &report.waits {
        marks.span(wait.range, Mark::Fail, &wait.text.replace('`', ""));
    }
    if let Some(failure) = report.failure.as_ref().filter(|_| report.waits.is_empty()) {
        verdict::mark_failure(failure, marks);
    }
    for race in report.races.iter().chain(&report.missed) {
        for access in &race.accesses {
            if race.ordered {
                marks.gutter(access.range.line, Mark::Warning, &format!("An ordered warning on {}", race.variable));
            } else {
                marks.span(access.range, Mark::Fail, &format!("A race on {}", race.variable));
            }
        }
    }
}
