//! The experiment of Bekkouche (Locating Loop Errors in Programs, TACC 2023), on any failing program.
//!
//! `growth` makes ever larger cases of the failure. Each is then analysed from its text, by LocFaults and by BugAssist,
//! against the host's clock. So this is the one technique whose answer differs from run to run.

mod growth;

use crate::base::session::Session;
use crate::base::words::counted;
use crate::services::bench::Subject;
use crate::services::check;
use crate::techniques::{bugassist, locfaults};
use crate::{Host, Refusable};
use faultline_api::{
    BugAssistOptions, Event, ExperimentOptions, ExperimentReport, Field, Findings, LocateOptions, Problem, Report,
    Request, Timing, Timings,
};
use growth::Growth;
use std::time::Duration;

const USUAL_UNWIND: u32 = 30;
const POINTS: u32 = 10;
const MAX_DEVIATIONS: u32 = 4;
/// A browser's clock is coarse, so a quick analysis is repeated for this long.
const LEAST_TIMED: Duration = Duration::from_millis(15);
const MAX_REPEATS: u32 = 200;

#[derive(Clone, Copy)]
enum Method {
    LocFaults { deviations: u32 },
    BugAssist,
}

pub(crate) fn measure(session: &Session, host: &Host, options: &ExperimentOptions) -> Refusable<ExperimentReport> {
    validate(options)?;
    let checked = check::failure_to_explain(session)?;
    let mut report = ExperimentReport {
        check: checked.report,
        unwind: session.request.unwind.unwrap_or(USUAL_UNWIND),
        summary: String::new(),
        growable: Vec::new(),
        series: Vec::new(),
    };
    let Some(failing) = checked.failing else { return Ok(report) };
    let growth = Growth::choose(session, &failing, options.grow.trim())?;
    let methods = (0..=options.deviations).map(|deviations| Method::LocFaults { deviations });
    let methods: Vec<_> = methods.chain([Method::BugAssist]).collect();
    report.series = methods.iter().map(|method| method.no_timings()).collect();
    (report.summary, report.growable) = (growth.summary(), growth.names.clone());

    for request in growth.requests(bounds(report.unwind)) {
        let unwind = request.unwind.unwrap_or_default();
        let request = Request { timeout: options.seconds_each.into(), ..request };
        for (index, method) in methods.iter().enumerate() {
            let series = &mut report.series[index];
            if series.stopped_at.is_some() {
                continue;
            }
            if let Err(exhausted) = session.check_budget() {
                session.journal.ran_out(exhausted, &format!("timing {unwind} unfoldings"));
                return Ok(report);
            }
            let doing = || format!("Timing {}, at {unwind}", series.method);
            session.journal.progress(doing, 0, None);
            match method.time(&request, host, options.mcs_size) {
                Some(timing) => series.points.push(timing),
                None => series.stopped_at = Some(unwind),
            }
            let so_far = session.report(Findings::Experiment(Box::new(report.clone())));
            (host.events)(Event::Partial(Box::new(Report { complete: false, ..so_far })));
        }
        if report.series.iter().all(|series| series.stopped_at.is_some()) {
            break;
        }
    }
    if report.bounds().is_empty() {
        let message = format!("No failing run was found that fits in a bound of {}.", report.unwind);
        return Err(Problem::error(Field::Unwind, message).with_help("Raise the bound.").into());
    }
    Ok(report)
}

fn validate(options: &ExperimentOptions) -> Result<(), Problem> {
    let message = if options.deviations > MAX_DEVIATIONS {
        format!("The experiment times at most {MAX_DEVIATIONS} deviations.")
    } else if options.seconds_each == 0 {
        "Each analysis needs at least a second.".to_owned()
    } else {
        return Ok(());
    };
    Err(Problem::error(Field::Options, message))
}

/// The bounds at which the techniques are timed. They are evenly spaced, and the last is `up_to`.
fn bounds(up_to: u32) -> impl Iterator<Item = u32> {
    (1..=POINTS).map(move |point| (up_to * point).div_ceil(POINTS))
}

impl Method {
    fn no_timings(self) -> Timings {
        let method = match self {
            Self::LocFaults { deviations } => format!("LocFaults, {}", counted(deviations as usize, "deviation")),
            Self::BugAssist => "BugAssist".to_owned(),
        };
        Timings { method, points: Vec::new(), stopped_at: None }
    }

    /// Times the whole analysis, from the source text on. Returns `None` if the analysis does not finish.
    fn time(self, request: &Request, host: &Host, mcs_size: u32) -> Option<Timing> {
        let quiet = Host { events: &|_| {}, ..*host };
        let analyse = || Session::open(request, &quiet, |session| self.count_sets(session, mcs_size)).ok().flatten();
        let since = |start| (host.clock)().saturating_sub(start);
        let start = (host.clock)();
        let sets = analyse()? as u32;
        let mut each = since(start);
        if each < LEAST_TIMED {
            // The first run has warmed the caches, and does not count.
            let (start, mut repeats) = ((host.clock)(), 0);
            while repeats == 0 || (repeats < MAX_REPEATS && since(start) < LEAST_TIMED) {
                analyse()?;
                repeats += 1;
            }
            each = since(start) / repeats;
        }
        Some(Timing { unwind: request.unwind?, milliseconds: each.as_secs_f64() * 1000.0, sets })
    }

    fn count_sets(self, session: &Session, mcs_size: u32) -> Refusable<Option<usize>> {
        let sets = match self {
            Self::LocFaults { deviations } => {
                let report = locfaults::locate(session, &LocateOptions { deviations, mcs_size, ..Default::default() })?;
                Some(report.paths.iter().map(|path| path.mcs.len()).sum())
            }
            Self::BugAssist => {
                let options = BugAssistOptions { mcs_size, ..Default::default() };
                let diagnosed = bugassist::diagnose(&Subject::new(session)?.bench, &options, false, session.budget());
                diagnosed.cut.is_none().then_some(diagnosed.diagnoses.len())
            }
        };
        Ok(sets.filter(|_| session.journal.record().cut.is_none()))
    }
}
