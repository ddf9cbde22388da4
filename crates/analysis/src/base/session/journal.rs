//! The budget of one analysis, and all that it reports beside its findings.

use crate::Host;
use faultline_api::{Event, Field, Problem, Progress, Report, Severity, Stage};
use faultline_solver::{Budget, Exhausted};
use std::cell::{Cell, RefCell};
use std::time::Duration;

/// No progress is sent during this much time, so that a quick answer arrives whole. It is also the least pause between
/// two messages of progress.
const QUIET: Duration = Duration::from_millis(100);
const MAX_WARNINGS: usize = 100;

#[derive(Clone, Default)]
pub(crate) struct Record {
    pub(crate) cut: Option<String>,
    pub(crate) warnings: Vec<Problem>,
    pub(crate) notes: Vec<String>,
    pub(crate) stages: Vec<Stage>,
}

pub(crate) struct Journal<'a> {
    pub(crate) budget: Budget,
    events: &'a dyn Fn(Event),
    timeout: f64,
    record: RefCell<Record>,
    next_progress: Cell<Duration>,
    next_partial: Cell<Duration>,
}

impl<'a> Journal<'a> {
    pub(crate) fn new(host: &Host<'a>, timeout: f64) -> Result<Self, Problem> {
        let limit = Duration::try_from_secs_f64(timeout).ok().filter(|limit| !limit.is_zero());
        let limit =
            limit.ok_or_else(|| Problem::error(Field::Options, "The timeout must be a positive number of seconds."))?;
        let (clock, start) = (host.clock, (host.clock)());
        Ok(Self {
            budget: Budget::with_clock(move || clock().saturating_sub(start)).limit_time(limit),
            events: host.events,
            timeout,
            record: RefCell::default(),
            next_progress: Cell::new(QUIET),
            next_partial: Cell::new(QUIET),
        })
    }

    /// An empty journal for work on the side. It shows its progress, but never sends partial findings.
    pub(super) fn aside(&self, budget: Budget) -> Self {
        let (next_progress, next_partial) = (self.next_progress.clone(), Cell::new(Duration::MAX));
        Self { budget, record: RefCell::default(), next_progress, next_partial, ..*self }
    }

    pub(crate) fn record(&self) -> Record {
        self.record.borrow().clone()
    }

    /// Does some work, and records its time under a name. The time of stages within it is not counted twice, and stages
    /// with the same name add up.
    pub(crate) fn stage<T>(&self, name: &str, work: impl FnOnce() -> T) -> T {
        let unstaged = || {
            let staged: f64 = self.record.borrow().stages.iter().map(|stage| stage.milliseconds).sum();
            self.budget.elapsed().as_secs_f64() * 1000.0 - staged
        };
        let start = unstaged();
        let result = work();
        let milliseconds = (unstaged() - start).max(0.0);
        let stages = &mut self.record.borrow_mut().stages;
        match stages.iter_mut().find(|stage| stage.name == name) {
            Some(stage) => stage.milliseconds += milliseconds,
            None => stages.push(Stage { name: name.to_owned(), milliseconds }),
        }
        result
    }

    /// Adds warnings. One that has the place and the message of an earlier one is dropped.
    pub(crate) fn warn(&self, warnings: impl IntoIterator<Item = Problem>) {
        let known = &mut self.record.borrow_mut().warnings;
        for warning in warnings {
            let is_same = |other: &Problem| other.range == warning.range && other.message == warning.message;
            if known.len() < MAX_WARNINGS && !known.iter().any(is_same) {
                known.push(warning);
            }
        }
    }

    /// Adds a problem as a warning, since the analysis can go on in spite of it.
    pub(crate) fn warn_of(&self, problem: Problem) {
        self.warn([Problem { severity: Severity::Warning, ..problem }]);
    }

    pub(crate) fn note(&self, note: impl Into<String>) {
        let (note, notes) = (note.into(), &mut self.record.borrow_mut().notes);
        if !notes.contains(&note) {
            notes.push(note);
        }
    }

    /// Marks the report as incomplete. The first reason is kept.
    pub(crate) fn cut(&self, reason: impl Into<String>) {
        self.record.borrow_mut().cut.get_or_insert(reason.into());
    }

    /// Marks the report as cut short by a limit. `doing` completes the sentence "Ran out of time while ...".
    pub(crate) fn ran_out(&self, exhausted: Exhausted, doing: &str) {
        self.cut(self.explain(exhausted, doing));
    }

    /// Says which limit was reached, and what the user can do about it.
    pub(crate) fn explain(&self, exhausted: Exhausted, doing: &str) -> String {
        let limited = match exhausted {
            Exhausted::Time => {
                let seconds = self.timeout;
                let share = if self.budget.elapsed().as_secs_f64() < seconds { "its share of " } else { "" };
                return format!(
                    "Ran out of time ({share}{seconds} s) while {doing}. Raise the timeout, or lower the bounds."
                );
            }
            Exhausted::Work => return format!("Used up the steps allowed while {doing}."),
            Exhausted::Clauses => "the size of the solver's formula",
            Exhausted::Candidates => "the number of sets waiting to be tried",
            Exhausted::Contexts => "the number of iterations and calls that can be recorded",
            Exhausted::Terms => "the number of terms in the program's constraints",
            Exhausted::Cells => "the memory that the program's paths take to follow",
            Exhausted::Contract => "the size of a contract's quantifiers and calls",
        };
        format!("Reached the limit on {limited} while {doing}. Lower the bounds, or try a smaller input.")
    }

    pub(crate) fn progress(&self, doing: impl FnOnce() -> String, done: u64, total: Option<u64>) {
        let now = self.budget.elapsed();
        if now >= self.next_progress.get() {
            self.next_progress.set(now + QUIET);
            (self.events)(Event::Progress(Progress { doing: doing(), done, total }));
        }
    }

    /// Says that slow work is about to start, so that the first findings are sent without the usual wait.
    pub(crate) fn end_quiet(&self) {
        if self.next_partial.get() == QUIET {
            self.next_partial.set(Duration::ZERO);
        }
    }

    /// Says that the next partial report is a milestone, and is to be sent however soon after the last it comes.
    pub(crate) fn send_next_partial(&self) {
        if self.next_partial.get() != Duration::MAX {
            self.next_partial.set(Duration::ZERO);
        }
    }

    /// Sends a partial report, if one is due. Reports grow as the work goes on, so they are sent ever more rarely.
    pub(super) fn partial(&self, report: impl FnOnce() -> Report) {
        if self.budget.elapsed() >= self.next_partial.get() {
            (self.events)(Event::Partial(Box::new(report())));
            self.next_partial.set(self.budget.elapsed().mul_f32(1.5) + QUIET);
        }
    }
}
