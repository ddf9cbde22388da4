//! Races: threads under a seeded schedule, with locksets, vector clocks and a simulated sampler.

mod findings;
mod sampling;
mod timeline;

use super::{Figure, TechniqueView, verdict};
use crate::editor::Marks;
use crate::state::{Analysis, App};
use crate::ui::{Mark, NumberField};
use crate::views::options::Options;
use faultline_api::{Findings, RaceOptions, RaceReport, Technique, View};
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
    follow_edit: |request, _| RaceOptions::change(request, |options| options.from = None),
    ..TechniqueView::BARE
};

fn show(app: &App, analysis: &Analysis, part: fn(&App, &RaceReport) -> Html) -> Html {
    let Findings::Races(report) = &analysis.report.findings else { return Html::default() };
    part(app, report)
}

/// Shows the timeline from an event on.
fn go_to(app: &App, event: u32) -> Callback<()> {
    app.on(move |request, ()| {
        request.view.figure = TIMELINE.into();
        RaceOptions::change(request, |options| options.from = Some(event.max(1)));
    })
}

fn replay(app: &App, seed: u64) -> Callback<()> {
    app.on(move |request, ()| request.seed = seed)
}

fn more_options(app: &App) -> Html {
    let Some(options) = RaceOptions::of(&app.request) else { return Html::default() };
    html! {
        <NumberField
            label="Schedules"
            hint="How many seeds the survey and the plots try"
            min=1
            value={options.seeds}
            on_change={RaceOptions::setter(app, |options, seeds| options.seeds = seeds)}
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
