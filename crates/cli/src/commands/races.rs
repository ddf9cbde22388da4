//! `faultline races`.

use super::Command;
use crate::engine::Analysis;
use crate::options::Shared;
use crate::print::{Mark, Page, Tone, count, failure_mark};
use faultline_api::{Findings, Problem, Race, RaceOptions, RaceReport, Request, SharedLocation, Survey, Technique};

/// Run a C program's threads under a seeded schedule, and look for data races and deadlocks
#[derive(clap::Args)]
pub(super) struct Races {
    /// Simulate a sampler that keeps one access in T [default: examine every access]
    #[arg(long, value_name = "T", group = "rate")]
    period: Option<u32>,
    /// Sample, with the period that costs about this overhead
    #[arg(long, value_name = "PERCENT", group = "rate")]
    overhead: Option<u32>,
    /// Vary each gap between samples
    #[arg(long, alias = "randomize", requires = "rate")]
    randomise: bool,
    /// Recover a sample's neighbours in its basic block
    #[arg(long, requires = "rate")]
    extend: bool,
    /// Deliver each sample a few instructions late
    #[arg(long, requires = "rate")]
    skid: bool,
    /// Absorb the skid with padding before lock operations
    #[arg(long, requires = "rate")]
    padding: bool,
    /// How many schedules to try, counting up from --seed
    #[arg(long, value_name = "N", default_value_t = RaceOptions::default().seeds)]
    seeds: u32,
    /// Print the timeline, from this event on
    #[arg(long, value_name = "EVENT")]
    from: Option<u32>,
}

impl Command for Races {
    const NAME: &str = "races";
    const EXAMPLES: &[&str] = &[
        "faultline races Counter.c --seed 1",
        "faultline races Transfer.c --seed 3",
        "faultline races Server.c --period 8 --randomise --extend",
    ];

    fn request(self, shared: &Shared) -> Result<Request, Problem> {
        let Self { period, overhead, randomise, extend, skid, padding, seeds, from } = self;
        shared.request(Technique::Races(RaceOptions {
            period,
            overhead,
            randomise,
            extend,
            skid,
            padding,
            seeds,
            from,
        }))
    }

    fn print(analysis: &Analysis, page: &mut Page) {
        let Findings::Races(report) = &analysis.report.findings else { return };
        let tone = if analysis.report.complete { Tone::Success } else { Tone::Warning };
        page.headline(if report.found_failure() { Tone::Failure } else { tone }, &report.summary);
        page.each(&report.waits, "thread", |page, wait| page.item(1, Tone::Plain, &wait.text));
        page.listing(&analysis.request.source, marks(report));
        for (heading, races) in [("Warnings", &report.races), ("Races with no warning", &report.missed)] {
            if !races.is_empty() {
                page.heading(heading);
                page.each(races, "warning", print_race);
            }
        }
        let asked = matches!(&analysis.request.technique, Technique::Races(options) if options.from.is_some());
        if report.failure.is_some() || asked {
            print_timeline(report, page);
        }
        page.gap();
        if report.failure.is_none() {
            page.item(0, Tone::Plain, &report.ending);
        }
        page.item(0, Tone::Plain, &report.survey.summary);
        if let Some(sampling) = &report.sampling {
            page.item(0, Tone::Plain, &sampling.summary);
            print_detection(&report.survey, page);
        }
    }
}

fn marks(report: &RaceReport) -> Vec<Mark> {
    let failure = report.failure.iter().filter(|_| report.waits.is_empty()).map(failure_mark);
    let mut marks: Vec<_> = failure.collect();
    let waits = report.waits.iter().map(|wait| (wait.range, "waits for ever".to_owned()));
    let races = report.races.iter().chain(&report.missed).filter(|race| !race.ordered);
    let accesses =
        races.flat_map(|race| race.accesses.iter().map(|it| (it.range, format!("race on {}", race.variable))));
    for (range, label) in waits.chain(accesses) {
        if marks.iter().all(|mark| mark.range != range) {
            marks.push(Mark { range, tone: Tone::Failure, label });
        }
    }
    marks
}

fn print_race(page: &mut Page, race: &Race) {
    let (tone, label) = if race.ordered { (Tone::Warning, "ordered") } else { (Tone::Failure, "unordered") };
    page.item(0, tone, &format!("`{}`: {label}", race.variable));
    race.accesses.iter().for_each(|access| page.item(1, Tone::Plain, &access.text));
    page.item(1, Tone::Faint, &race.explanation);
}

fn print_timeline(report: &RaceReport, page: &mut Page) {
    page.heading(&format!("The schedule, which has {}", count(report.events as usize, "event")));
    let lockset =
        |location: &SharedLocation| location.lockset.as_ref().map(|locks| format!("{{{}}}", locks.join(", ")));
    let rows = report.timeline.iter().map(|event| {
        vec![
            event.number.to_string(),
            RaceReport::thread_name(event.thread),
            event.line.to_string(),
            event.text.clone(),
            event.location.as_ref().map(|location| location.state.clone()).unwrap_or_default(),
            event.location.as_ref().and_then(lockset).unwrap_or_default(),
            event.remarks.join(", "),
        ]
    });
    page.whole_table(&["event", "thread", "line", "does", "state", "lockset", ""], rows);
}

fn print_detection(survey: &Survey, page: &mut Page) {
    let Some(first) = survey.curves.first().filter(|_| survey.racy > 0) else { return };
    page.heading("Schedules in which a race is detected (and accesses examined)");
    let header: Vec<_> = ["period"].into_iter().chain(survey.curves.iter().map(|curve| curve.name.as_str())).collect();
    let rows = first.points.iter().enumerate().map(|(index, point)| {
        let cells = survey.curves.iter().map(|curve| &curve.points[index]).map(|point| {
            let detected = 100.0 * f64::from(point.detected) / f64::from(survey.seeds);
            format!("{detected:3.0}% ({:.1}%)", 100.0 * point.examined)
        });
        [point.period.to_string()].into_iter().chain(cells).collect()
    });
    page.whole_table(&header, rows);
}
