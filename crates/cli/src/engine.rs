//! Hosts the engine: gives it a clock and a large stack, and shows its progress.

use crate::print::harmless;
use faultline_analysis::Host;
use faultline_api::{Answer, Event, Field, Graph, PictureQuery, Problem, Progress, Query, Report, Request};
use indicatif::{ProgressBar, ProgressFinish};
use std::sync::LazyLock;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

/// The main thread's stack is as small as 1 MiB on some systems. Only what is used takes memory.
pub(crate) const STACK_BYTES: usize = 256 << 20;

/// Work that ends sooner than this shows no progress.
const QUIET_START: Duration = Duration::from_millis(300);
const TICK: Duration = Duration::from_millis(100);
/// The engine stops itself at the timeout, but it cannot while Varisat is deep in a huge formula. So much later, it is
/// left behind, and its latest findings are the answer.
const GRACE: Duration = Duration::from_millis(600);

/// A request and its answer.
pub(crate) struct Analysis<'a> {
    pub(crate) request: &'a Request,
    pub(crate) report: Report,
}

impl<'a> Analysis<'a> {
    pub(crate) fn of(request: &'a Request) -> Result<Self, Vec<Problem>> {
        match hosted(request.clone(), Query::Report)? {
            Answer::Report(report) => Ok(Self { request, report: *report }),
            _ => Err(our_fault("the engine gave no report")),
        }
    }

    pub(crate) fn ask(&self, query: &Query) -> Result<Answer, Vec<Problem>> {
        hosted(self.report.pinned(self.request).unwrap_or_else(|| self.request.clone()), query.clone())
    }

    pub(crate) fn picture(&self, query: PictureQuery) -> Result<Graph, Vec<Problem>> {
        match self.ask(&Query::Picture(query))? {
            Answer::Graph(graph) => Ok(graph),
            _ => Err(our_fault("the engine drew no graph")),
        }
    }
}

pub(crate) fn our_fault(what: &str) -> Vec<Problem> {
    let help = "this is a fault in Faultline, not in the program; `faultline link` gives a link that shows it";
    Problem::error(Field::Options, what).with_help(help).into()
}

pub(crate) fn clock() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

fn hosted(request: Request, query: Query) -> Result<Answer, Vec<Problem>> {
    let (timeout, (sender, receiver)) = (request.timeout, mpsc::channel());
    let run = move || {
        faultline_analysis::answer(&request, &query, &Host { clock, events: &|event| drop(sender.send(event)) })
    };
    let engine = thread::Builder::new().stack_size(STACK_BYTES).spawn(run);
    let engine = engine.map_err(|error| our_fault(&format!("the engine could not start: {error}")))?;
    match watch(&receiver, Duration::try_from_secs_f64(timeout).unwrap_or(Duration::MAX)) {
        Some(mut report) => {
            report.cut = Some(format!("Ran out of time ({timeout} s). Raise the timeout, or lower the bounds."));
            Ok(Answer::Report(report))
        }
        None => engine.join().unwrap_or_else(|_| Err(our_fault("the engine crashed"))),
    }
}

/// Shows progress until the engine hangs up, if standard error is a terminal. If the engine overstays the timeout, this
/// gives its latest findings.
fn watch(news: &Receiver<Event>, timeout: Duration) -> Option<Box<Report>> {
    let (start, spinner) = (Instant::now(), ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear));
    let (mut doing, mut latest) = ("Working".to_owned(), None);
    while latest.is_none() || start.elapsed() < timeout.saturating_add(GRACE) {
        match news.recv_timeout(TICK) {
            Ok(Event::Progress(Progress { doing: what, done, total: Some(total) })) => {
                doing = format!("{what} ({done} of {total})")
            }
            Ok(Event::Progress(progress)) => doing = progress.doing,
            Ok(Event::Partial(report)) => latest = Some(report),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return None,
        }
        if start.elapsed() > QUIET_START {
            spinner.set_message(format!("{}, {} s", harmless(&doing), start.elapsed().as_secs()));
            spinner.tick();
        }
    }
    latest
}

#[test]
fn an_engine_that_overstays_is_left_with_its_latest_findings() {
    let request = Request { source: "int f(int n) { return n; }".to_owned(), ..Request::default() };
    let report = Box::new(Analysis::of(&request).unwrap().report);
    let (still_working, news) = mpsc::channel();
    still_working.send(Event::Partial(report.clone())).unwrap();
    assert_eq!(watch(&news, Duration::ZERO), Some(report));
}
