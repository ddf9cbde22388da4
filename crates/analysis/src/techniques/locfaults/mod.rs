//! LocFaults (Bekkouche, Collavizza and Rueher, SAC 2015; Bekkouche, TACC 2023).
//!
//! LocFaults explains one failing run in two steps.
//!
//! 1. It finds each *minimal correction deviation* (MCD): a set of conditions such that the run passes if they all go
//!    the other way, and of which no smaller part is enough. `plain_deviations` is the textbook search for them, and
//!    `deviations` is the fast one.
//! 2. On the failing path, and on the path of each MCD, it finds each *minimal correction set* (MCS): a set of
//!    assignments whose values could be to blame, of which no smaller part is enough. That is done in `corrections`.
//!
//! This file puts the two steps together and shares out the time. Each path gets a short first turn to find its MCSs.
//! A path that needs longer is postponed until every path has had its first turn, so one slow path hides no other.
//! If the user gave no sizes, `automatic` decides how far the two steps go.

mod automatic;
mod confirm;
mod corrections;
mod dependence;
mod deviations;
mod failing;
mod listing;
mod members;
mod objects;
mod output;
mod partial;
mod pipeline;
mod plain_deviations;
mod pruning;
mod ranking;
mod search;
mod strings;
#[cfg(test)]
mod tests;
mod walk;
mod words;

pub(crate) use pipeline::{conflicts, export, pipeline};

use crate::Refusable;
use crate::base::session::Session;
use crate::base::trial::Checked;
use crate::base::words::counted;
use crate::services::bound;
use crate::services::check;
use corrections::{Corrections, Known};
use deviations::FastSearch;
use failing::Failing;
use faultline_api::{self as api, AttemptOutcome, Field, Findings, LocateOptions, LocateReport, Problem, Steered};
use faultline_exec::{Occurrence, Outcome};
use faultline_ir::SiteId;
use faultline_solver::{Budget, Exhausted};
use plain_deviations::PlainSearch;
use search::{Search, reported};
use std::rc::Rc;
use walk::Walk;

/// The most members that an MCD may have. Both searches recurse once for each member.
const MAX_DEVIATIONS: u32 = 30;
/// A path's first turn lasts at most the time that is left, divided by this number.
const FIRST_TURN: u32 = 200;
/// A first turn also ends at the first MCS that is found after this much work, which takes some milliseconds.
const FIRST_TURN_WORK: u64 = 500_000;
/// After this many attempts, the next size of deviations will take a while, so what has been found is shown first.
const ATTEMPTS_BEFORE_A_WAIT: u64 = 400;
/// Only this many postponed paths keep their constraint systems in memory. The others are encoded again later.
const MAX_SUSPENDED: usize = 8;

pub(crate) fn locate(session: &Session, options: &LocateOptions) -> Refusable<LocateReport> {
    explain(session, options, check::failure_to_explain(session)?)
}

/// Explains the failure that a check has found, if it found one.
pub(crate) fn explain(session: &Session, options: &LocateOptions, checked: Checked) -> Refusable<LocateReport> {
    if options.deviations > MAX_DEVIATIONS {
        return Err(Problem::error(Field::Options, format!("There can be at most {MAX_DEVIATIONS} deviations.")).into());
    }
    check::warn_of_missing_lines(session, &options.trust);
    let mut report = LocateReport {
        check: checked.report,
        unwind: session.request.unwind.unwrap_or(bound::LEAST_UNWIND),
        paths: Vec::new(),
        ranking: Vec::new(),
        attempts: Vec::new(),
        attempt_count: 0,
        steered: None,
        stopped: None,
        likeliest: None,
    };
    let Some(trial) = checked.failing else { return Ok(report) };
    let kind = report.check.failure.as_ref().map(|failure| failure.kind);
    let failing = Failing::new(session, options, &trial.case, kind, checked.bound_needed)?;
    report.unwind = failing.unwind;
    if !session.request.wrap_around {
        session.journal.note("New values that would overflow are left out. Turn on wrap-around to allow them.");
    }
    if let Some(names) = files_with_code(session) {
        session
            .journal
            .note(format!("No line of {names} is blamed. If the fault may be there, make that file the program."));
    }
    let mut locator = Locator { failing: &failing, report, postponed: Vec::new(), symptom: failing.crash_line() };
    if (options.auto_deviations || options.auto_mcs_size) && !options.plain {
        automatic::search(&mut locator);
    } else {
        locator.add_path(Vec::new());
        locator.add_deviated_paths();
    }
    locator.steer();
    locator.finish_postponed();
    Ok(locator.into_report())
}

/// Shows the host a finished report at once, while other work is still to come.
pub(crate) fn show_now(session: &Session, report: &LocateReport) {
    session.journal.send_next_partial();
    session.stream(|| Findings::Locate(Box::new(partial::first_findings(report, report.ranking.clone()))));
}

/// Builds the report, one path at a time.
struct Locator<'a> {
    failing: &'a Failing<'a>,
    report: LocateReport,
    /// The paths whose first turn ended before all their MCSs were found.
    postponed: Vec<Unfinished<'a>>,
    /// The line that crashes or prints wrong text, if the run fails in one of those ways.
    symptom: Option<u32>,
}

/// A path whose search for MCSs is not over.
struct Unfinished<'a> {
    /// The position of the path in the report.
    index: usize,
    deviated: Vec<Occurrence>,
    known: Known,
    /// The paused search. It is `None` before the search starts, and when it was dropped to save memory.
    corrections: Option<Corrections<'a>>,
}

impl<'a> Locator<'a> {
    /// Searches for MCDs by increasing size, and adds the path of each to the report.
    fn add_deviated_paths(&mut self) {
        let Failing { session, options, .. } = *self.failing;
        let mut search: Box<dyn Search> = if options.plain {
            Box::new(PlainSearch::new(self.failing))
        } else {
            Box::new(FastSearch::new(self.failing))
        };
        for size in 1..=options.deviations {
            if search.log().attempt_count > ATTEMPTS_BEFORE_A_WAIT {
                session.journal.end_quiet();
                self.report_attempts(search.log());
                self.stream();
            }
            let known = search.log().mcds.len();
            let searched = session.journal.stage("Deviations", || search.search(size, session.budget()));
            for mcd in &search.log().mcds[known..] {
                self.add_path(mcd.iter().map(|deviation| deviation.at).collect());
            }
            if let Err(exhausted) = searched {
                session.journal.ran_out(exhausted, &format!("trying sets of {}", counted(size as usize, "deviation")));
            }
            if searched.is_err() || !search.log().can_grow {
                break;
            }
        }
        self.report_attempts(search.log());
    }

    fn report_attempts(&mut self, log: &search::Log) {
        self.report.attempt_count = log.attempt_count;
        self.report.attempts = log.attempts.clone();
    }

    /// Adds the path that deviates these conditions to the report, and gives it its first turn.
    fn add_path(&mut self, deviated: Vec<Occurrence>) {
        let (session, index) = (self.failing.session, self.report.paths.len());
        if !self.failing.has_room_for(&deviated) {
            return;
        }
        if index >= failing::PATHS_AFTER_TIME
            && let Err(exhausted) = session.check_budget()
        {
            return session.journal.ran_out(exhausted, "describing the paths");
        }
        let walk = self.failing.walk(&deviated);
        self.report.paths.push(self.path(&walk));
        let mut path = Unfinished { index, deviated, known: Known::default(), corrections: None };
        let budget = session.budget().share(1, FIRST_TURN);
        if self.correct(&mut path, Some(walk), &budget, budget.spent() + FIRST_TURN_WORK).is_err() {
            if self.postponed.len() >= MAX_SUSPENDED {
                path.corrections = None;
            }
            self.postponed.push(path);
        }
        self.stream();
    }

    /// Gives each postponed path an equal share of the time that is left when its turn comes.
    fn finish_postponed(&mut self) {
        let session = self.failing.session;
        let mut waiting = std::mem::take(&mut self.postponed).into_iter();
        while let Some(mut path) = waiting.next() {
            let budget = session.budget().share(1, waiting.len() as u32 + 1);
            let finished = match budget.check() {
                Ok(()) => self.correct(&mut path, None, &budget, u64::MAX),
                Err(exhausted) => Err(exhausted),
            };
            if let Err(exhausted) = finished {
                session.journal.ran_out(exhausted, "looking for correction sets");
            }
        }
    }

    /// Gives a path one turn to find more MCSs, and adds them to the report.
    ///
    /// The turn ends early, with an error, when the budget runs out or when a set is found after the work has passed
    /// `work_limit`. The plain algorithm is spared the second rule, because it starts again at every turn.
    fn correct(
        &mut self,
        path: &mut Unfinished<'a>,
        walk: Option<Rc<Walk<'a>>>,
        budget: &Budget,
        work_limit: u64,
    ) -> Result<(), Exhausted> {
        let (failing, index) = (self.failing, path.index);
        let corrections = match &mut path.corrections {
            Some(corrections) => corrections,
            none => {
                let walk = walk.unwrap_or_else(|| failing.walk(&path.deviated));
                none.insert(Corrections::new(failing, walk, failing.options.mcs_size, budget)?)
            }
        };
        corrections.resume(&mut path.known, budget, &mut |place, mcs| {
            self.report.paths[index].mcs.insert(place, mcs);
            self.stream();
            if budget.spent() > work_limit && !failing.options.plain { Err(Exhausted::Work) } else { Ok(()) }
        })?;
        if index == 0 {
            self.conclude_failing_path(corrections.misprint, failing.options.mcs_size);
        }
        Ok(())
    }

    /// Words the failing path, once every set of up to `size` members has been tried on it.
    fn conclude_failing_path(&mut self, misprint: Option<SiteId>, size: u32) {
        let misprint = misprint.and_then(|site| self.failing.own_line(site));
        self.symptom = self.symptom.or(misprint);
        self.report.paths[0].summary = words::failing_path(self.failing, &self.report.paths[0], misprint, size);
    }

    fn path(&self, walk: &Walk) -> api::Path {
        let session = self.failing.session;
        let summary = match walk.deviations.as_slice() {
            [] => words::ON_THE_FAILING_PATH.to_owned(),
            _ => words::deviations(session, &self.failing.walk, walk),
        };
        api::Path {
            deviations: reported(session, &walk.deviations),
            summary,
            mcs: Vec::new(),
            lines: walk.lines.clone(),
        }
    }

    /// Runs the deviations that the user chose, and reports that path with its MCSs, even if the run still fails.
    fn steer(&mut self) {
        let Failing { session, options, .. } = *self.failing;
        if options.steer.is_empty() {
            return;
        }
        let is_allowed = |at: &&api::Occurrence| !options.trust.contains(&at.line);
        let wanted: Vec<_> = options.steer.iter().filter(is_allowed).filter_map(|at| session.condition(at)).collect();
        let walk = self.failing.walk(&wanted);
        let met: Vec<_> = walk.deviations.iter().map(|deviation| session.occurrence(deviation.at)).collect();
        let is_part = |path: &&api::Path| {
            (1..met.len()).contains(&path.deviations.len())
                && path.deviations.iter().all(|member| met.contains(&member.at))
        };
        let part = self
            .report
            .paths
            .iter()
            .find(is_part)
            .map(|path| path.deviations.iter().map(|member| member.at.clone()).collect::<Vec<_>>());
        let (outcome, reason) = match options.steer.iter().find(|at| !met.contains(at)) {
            Some(missed) => (
                AttemptOutcome::NotMet,
                format!("cannot be taken: the run has no condition at {missed} that may be deviated"),
            ),
            None => search::describe(
                session,
                &walk.machine,
                walk.machine.outcome().unwrap_or(Outcome::Cut),
                part.as_deref(),
            ),
        };
        let mut path = api::Path { summary: format!("This path {reason}."), ..self.path(&walk) };
        let budget = session.budget().share(1, 2);
        let mut keep = |place, mcs| {
            path.mcs.insert(place, mcs);
            Ok(())
        };
        if !met.is_empty() {
            let size = self.report.stopped.as_ref().map_or(options.mcs_size, |stopped| stopped.mcs_size);
            let finished = match Corrections::new(self.failing, walk, size, &budget) {
                Ok(mut sets) => sets.resume(&mut Known::default(), &budget, &mut keep),
                Err(exhausted) => Err(exhausted),
            };
            if let Err(exhausted) = finished {
                session.journal.ran_out(exhausted, "looking for the correction sets of your own path");
            }
        }
        self.report.steered = Some(Steered { outcome, path });
    }

    /// Shows the host what has been found so far.
    fn stream(&self) {
        let ranking = || ranking::rank(&self.report.paths, self.symptom);
        self.failing.session.stream(|| Findings::Locate(Box::new(partial::first_findings(&self.report, ranking()))));
    }

    fn into_report(self) -> LocateReport {
        LocateReport { ranking: ranking::rank(&self.report.paths, self.symptom), ..self.report }
    }
}

/// The names of the supporting files that are no headers, if there are any.
fn files_with_code(session: &Session) -> Option<String> {
    let files = session.request.supporting.iter().filter(|file| !file.name.ends_with(".h"));
    let names: Vec<_> = files.map(|file| file.name.as_str()).collect();
    (!names.is_empty()).then(|| crate::base::words::listed(&names, "or"))
}
