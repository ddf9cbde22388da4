//! Faultline in this process: the whole analysis, from the source text to the report.

use crate::workloads::Case;
use anyhow::{Context, Result, anyhow, ensure};
use faultline_analysis::Host;
use faultline_api::{Answer, Event, Findings, Job, Problem, Query, Reply, Report, Request};
use std::cell::Cell;
use std::hint::black_box;
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

const MOST_REPEATS: usize = 25;
/// No repeat starts after this long.
const PATIENCE: Duration = Duration::from_millis(500);

pub(crate) struct Native {
    /// The median of the repeats.
    pub(crate) seconds: f64,
    /// With the JSON of the job and of its reply, as in a worker.
    pub(crate) json_seconds: f64,
    /// Until some correction set could be shown.
    pub(crate) first_seconds: f64,
    /// Of the heap. It is measured for series.
    pub(crate) peak_bytes: Option<f64>,
    pub(crate) sets: usize,
    pub(crate) complete: bool,
}

pub(crate) fn clock() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

fn refusal(problems: Vec<Problem>) -> anyhow::Error {
    anyhow!("{}", problems.into_iter().map(|problem| problem.message).collect::<Vec<_>>().join(" "))
}

pub(crate) fn ask(request: &Request, query: &Query) -> Result<Answer> {
    faultline_analysis::answer(request, query, &Host { clock, events: &drop }).map_err(refusal)
}

pub(crate) fn measure(case: &Case) -> Result<(Native, Report)> {
    let (start, mut times, mut firsts) = (Instant::now(), Vec::new(), Vec::new());
    let report = loop {
        let (began, first) = (Instant::now(), Cell::new(None));
        let events = |event| {
            if first.get().is_none() && matches!(event, Event::Partial(report) if count_sets(&report) > 0) {
                first.set(Some(began.elapsed()));
            }
        };
        let report = faultline_analysis::analyse(&case.request, &Host { clock, events: &events }).map_err(refusal)?;
        let took = began.elapsed();
        times.push(took.as_secs_f64());
        firsts.push(first.get().unwrap_or(took).as_secs_f64());
        if times.len() == MOST_REPEATS || start.elapsed() > PATIENCE {
            break report;
        }
    };
    let seconds = median(times);
    let native = Native {
        seconds,
        json_seconds: seconds + time_json(&case.request, &report)?,
        first_seconds: median(firsts),
        peak_bytes: case.size.filter(|_| report.complete).map(|_| peak_bytes(&case.request)).transpose()?,
        sets: count_sets(&report),
        complete: report.complete,
    };
    Ok((native, report))
}

fn time_json(request: &Request, report: &Report) -> Result<f64> {
    let job = serde_json::to_string(&Job { id: 1, request: request.clone(), query: Query::Report })?;
    let reply = Reply::Done { id: 1, answer: Ok(Answer::Report(Box::new(report.clone()))) };
    let time = |_| {
        let began = Instant::now();
        black_box((serde_json::from_str::<Job>(&job)?, serde_json::to_string(&reply)?));
        Ok(began.elapsed().as_secs_f64())
    };
    (0..MOST_REPEATS).map(time).collect::<Result<_>>().map(median)
}

/// Of an even number, the higher of the middle two.
pub(crate) fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn count_sets(report: &Report) -> usize {
    match &report.findings {
        Findings::Locate(report) => report.paths.iter().map(|path| path.mcs.len()).sum(),
        Findings::BugAssist(report) => report.diagnoses.len(),
        _ => 0,
    }
}

fn peak_bytes(request: &Request) -> Result<f64> {
    let program = std::env::current_exe()?.with_file_name(format!("peak_memory{}", std::env::consts::EXE_SUFFIX));
    let child = Command::new(&program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut child = child.with_context(|| format!("cannot start {}", program.display()))?;
    serde_json::to_writer(child.stdin.take().context("it has no input")?, request)?;
    let output = child.wait_with_output()?;
    ensure!(output.status.success(), "{} failed", program.display());
    Ok(String::from_utf8(output.stdout)?.trim().parse()?)
}
