//! Faultline's techniques, each in a folder of its own, and the function that answers a request.
//!
//! Nothing here does I/O or reads a clock of its own, so the page and the command line give the same answers.
//!
//! # Example
//!
//! This function should double its argument, but line 3 adds 2 to it. LocFaults blames that
//! line. Line 4 is trusted, because another returned value could mend any wrong result.
//!
//! ```
//! use faultline_analysis::{Host, analyse};
//! use faultline_api::{Findings, LocateOptions, Request, Technique};
//! use std::time::Duration;
//!
//! let source = r"//@ ensures \result == 2 * n;
//! int twice(int n) {
//!     int doubled = n + 2;
//!     return doubled;
//! }";
//! let request = Request {
//!     source: source.into(),
//!     file_name: "twice.c".into(),
//!     input: "n = 5".into(),
//!     technique: Technique::Locate(LocateOptions { trust: vec![4], ..LocateOptions::default() }),
//!     ..Request::default()
//! };
//! // This clock stands still, so the analysis never runs out of time. Events, such as progress, are ignored.
//! let host = Host { clock: || Duration::ZERO, events: &|_| {} };
//!
//! let report = analyse(&request, &host).expect("the program and the input are well formed");
//! let Findings::Locate(located) = report.findings else { panic!("LocFaults was asked for") };
//! assert_eq!(located.ranking[0].line, 3);
//! assert_eq!(located.paths[0].mcs[0].summary, "Had line 3 set doubled to 10 and not 7, the run would have passed.");
//! ```

mod base;
mod course;
mod services;
mod techniques;

use base::session::Session;
use course::{diagnosis, exercise, experiment, plant};
use faultline_api::{Answer, Event, Findings, Problem, Query, Report, Request, Technique};
use services::{check, interface, picture, run, steps};
use std::borrow::Cow;
use std::time::Duration;
use techniques::{
    bugassist, delta, guided, invariants, locfaults, mutation, oracles, races, repair, slicing, spectrum, states,
};

/// What the engine needs from whoever runs it.
#[derive(Clone, Copy)]
pub struct Host<'a> {
    /// Gives the time since some fixed moment. Any moment will do, as the engine uses only differences.
    pub clock: fn() -> Duration,
    /// Receives progress and partial reports while an analysis runs.
    pub events: &'a dyn Fn(Event),
}

/// A result, or why the request was refused.
type Refusable<T> = Result<T, Vec<Problem>>;

/// Runs the request's technique.
pub fn analyse(request: &Request, host: &Host) -> Result<Report, Vec<Problem>> {
    let request = &*on_detour(request);
    check::open_weakest(request, host, |session| {
        let findings = match &request.technique {
            Technique::BugAssist(options) => {
                Findings::BugAssist(Box::new(bugassist::bugassist(session, options, diagnosis::beside_locfaults)?))
            }
            Technique::Check => Findings::Check(Box::new(check::check(session)?)),
            Technique::Compare(options) => Findings::Compare(Box::new(diagnosis::compare(session, options)?)),
            Technique::Cover(options) => Findings::Cover(Box::new(guided::cover(session, options)?)),
            Technique::Debug(options) => Findings::Debug(Box::new(guided::debug(session, options)?)),
            Technique::Diagnose => Findings::Diagnose(Box::new(diagnosis::diagnose(session)?)),
            Technique::Exercise(exercise) => Findings::Exercise(exercise::mark(session, exercise)?),
            Technique::Experiment(options) => {
                Findings::Experiment(Box::new(experiment::measure(session, host, options)?))
            }
            Technique::Invariants(options) => {
                Findings::Invariants(Box::new(invariants::invariants(session, options, locfaults::locate)?))
            }
            Technique::Locate(options) => Findings::Locate(Box::new(diagnosis::locate(session, options)?)),
            Technique::Mutation(options) => {
                Findings::Mutation(Box::new(mutation::rank(session, options, repair::suspect_edits)?))
            }
            Technique::Oracles(options) => Findings::Oracles(Box::new(oracles::oracles(session, options)?)),
            Technique::Plant(options) => Findings::Plant(plant::plant(session, options)?),
            Technique::Races(options) => Findings::Races(Box::new(races::races(session, options)?)),
            Technique::Rank(options) => Findings::Rank(Box::new(spectrum::rank(session, options)?)),
            Technique::Repair => Findings::Repair(Box::new(repair::repair(session)?)),
            Technique::Run => Findings::Run(run::run(session)?),
            Technique::Shrink(options) => Findings::Shrink(Box::new(delta::shrink(session, options)?)),
            Technique::Slice(options) => Findings::Slice(Box::new(slicing::slice(session, options)?)),
            Technique::States(options) => Findings::States(Box::new(states::states(session, options)?)),
        };
        Ok(session.report(findings))
    })
}

/// Gives a request's report, or answers a question about one.
pub fn answer(request: &Request, query: &Query, host: &Host) -> Result<Answer, Vec<Problem>> {
    let open = |answer: &dyn Fn(&Session) -> Refusable<Answer>| Session::open(&on_detour(request), host, answer);
    match query {
        Query::Report => Ok(Answer::Report(Box::new(analyse(request, host)?))),
        Query::Picture(query) => open(&|session| picture::graph(session, query).map(Answer::Graph)),
        Query::Steps(query) => open(&|session| steps::steps(session, query).map(Answer::Steps)),
        Query::Memory(query) => open(&|session| steps::memory(session, query).map(Answer::Boxes)),
        Query::Origin(query) => open(&|session| slicing::origin(session, query).map(Answer::Origin)),
        Query::Pipeline(replay) => open(&|session| locfaults::pipeline(session, replay).map(Answer::Pipeline)),
        Query::Conflicts(replay) => open(&|session| locfaults::conflicts(session, replay).map(Answer::Conflicts)),
        Query::Export(replay, format) => open(&|session| match &request.technique {
            Technique::BugAssist(options) => bugassist::export(session, options, *format).map(Answer::Export),
            _ => locfaults::export(session, replay, *format).map(Answer::Export),
        }),
        Query::Tests => interface::tests(request, host).map(Answer::Tests),
        Query::Rows(columns) => interface::rows(request, host, columns).map(Answer::Tests),
        Query::Interface => interface::interface(request, host).map(Answer::Interface),
        Query::Layout(graph) | Query::LayoutIn(graph, _) => Ok(Answer::Graph(graph.clone())),
        Query::Runs(wanted) => open(&|session| steps::runs(session, wanted).map(Answer::Runs)),
        Query::Parting(runs) => open(&|session| steps::parting(session, runs).map(Answer::Parting)),
        Query::Formulas(runs) => open(&|session| picture::formulas(session, runs).map(Answer::Formulas)),
    }
}

/// The request with its detour, if it has one, in the place of its own entry, input and tests.
fn on_detour(request: &Request) -> Cow<'_, Request> {
    let request = base::session::with_tests_as_code(request);
    let Some(detour) = request.detour.clone() else { return request };
    let mut request = Request { entry: detour.entry, tests: detour.tests, detour: None, ..request.into_owned() };
    (request.input, request.stdin, request.test) = Default::default();
    if detour.without_reference {
        request.reference.clear();
    }
    Cow::Owned(request)
}

/// Works like [`answer`], but returns `None` for an export, and for the report of any technique other than running,
/// checking and LocFaults.
#[deprecated(note = "use `answer`, which answers every query")]
pub fn answer_main_job(request: &Request, query: &Query, host: &Host) -> Option<Result<Answer, Vec<Problem>>> {
    let is_main_job = match query {
        Query::Report => matches!(request.technique, Technique::Run | Technique::Check | Technique::Locate(_)),
        Query::Export(..) => false,
        _ => true,
    };
    is_main_job.then(|| answer(request, query, host))
}
