//! The search for a failing input: a few runs, then bounded model checking, exhaustion and induction.

mod bounded;
mod exhaustion;
mod runs;

use super::premises::Premises;
use crate::base::session::Session;
use crate::base::trial::Trial;
use crate::services::deepening::{Deepening, Depth, SHALLOW_BOUND};
use crate::services::generate::Shapes;
use crate::services::induction;
use crate::services::specification::can_skip_postcondition;
use faultline_api::Technique;
use faultline_exec::Case;
use faultline_ir::SiteId;
use faultline_solver::Budget;
use std::collections::BTreeSet;

/// The work allowed for a question whose answer only adds to the summary.
const SIDE_WORK: u64 = 5_000_000;

#[expect(clippy::large_enum_variant, reason = "a search makes only one")]
pub(crate) enum Found {
    /// A failing input, which the interpreter has replayed.
    Failure(Box<Trial>),
    Nothing(NoFailure),
}

#[derive(Default)]
pub(crate) struct NoFailure {
    pub(crate) proof: Option<Proof>,
    pub(crate) depth: Depth,
    /// The work that went into a proof by induction that did not succeed.
    pub(crate) spent_on_failed_induction: u64,
    /// Set if the solver's finding no failure proves nothing. It completes the sentence "The solver cannot follow ...".
    pub(crate) doubt: Option<&'static str>,
    /// An input that passes, but reads a cell of a block that nothing has written.
    pub(super) reads_unwritten: Option<Case>,
    /// Only well-formed standard input was considered.
    pub(crate) reads_stdin: bool,
    /// Some run was seen to meet the precondition and the assumptions.
    pub(super) is_possible: bool,
    /// The solver gave up on deciding whether any run meets them.
    pub(super) may_be_possible: bool,
    /// Some run that counts may end within the bound.
    pub(super) reaches_the_end: bool,
    /// The program can exit before the entry's postcondition, and no run has been seen to get that far.
    pub(super) may_never_return: bool,
    /// The postconditions whose premise no run within the bound meets.
    pub(super) untested: Vec<SiteId>,
    /// Runs that overflow may exist, and were left out.
    pub(super) leaves_out_overflow: bool,
    /// The clauses whose arithmetic needs more than 64 bits on some run, which was left out.
    pub(super) inexact: BTreeSet<SiteId>,
    pub(super) overflow_input: Option<Case>,
    /// An input whose run needs more memory than it may have. If there is one, nothing can be said about all runs.
    pub(super) too_large: Option<Case>,
}

/// Why no run at all can fail.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Proof {
    OnlyRun,
    /// There are only this many inputs, and each was run.
    Exhaustion {
        runs: usize,
    },
    /// No run exceeds the bound.
    Unfolding,
    Induction,
}

/// The parts of a search that a caller may cut down.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    /// The most that the bounds above `SHALLOW_BOUND` may spend together, unless the user chose a bound.
    pub(crate) deep_work: u64,
    /// The most that a proof by induction may spend. With 0 it is not tried.
    pub(crate) induction_work: u64,
}

impl Effort {
    pub(crate) const FULL: Self = Self { deep_work: u64::MAX, induction_work: induction::PROOF_WORK };
    /// For a technique that only waits for a failure to explain. The larger bounds then take a second or two.
    pub(super) const WAITING: Self = Self { deep_work: 40_000_000, ..Self::FULL };
}

/// Searches for a failing input. It writes no note and no cut to the journal, so it can also be used on variants of the
/// user's program.
pub(crate) fn search(session: &Session, budget: &Budget) -> Found {
    search_with(session, budget, Effort::FULL)
}

/// Searches for the failure that the request is about. `waiting` is the effort for a technique that only needs a failure
/// to explain.
pub(super) fn search_for_request(session: &Session, budget: &Budget, waiting: Effort) -> Found {
    let is_thorough = matches!(session.request.technique, Technique::Check | Technique::Exercise(_));
    search_with(session, budget, if is_thorough { Effort::FULL } else { waiting })
}

/// Like [`search`], with less effort.
pub(crate) fn search_with(session: &Session, budget: &Budget, effort: Effort) -> Found {
    let shapes = Shapes::of(session);
    let mut search = Search::new(session, &shapes);
    search.run(budget, effort);
    // A failure that needs no two arguments to be the same object is the easier one to understand.
    if search.failure.as_ref().is_some_and(|case| !case.aliases.is_empty()) {
        let shapes = shapes.distinct();
        let mut apart = Search::new(session, &shapes);
        let mut deepening = Deepening::new(session, &shapes, &budget.share(1, 2).limit_work(SIDE_WORK));
        while deepening.step(u32::MAX, |bound, extra, budget| apart.bounded(bound, extra, budget)) {}
        search.failure = apart.failure.or(search.failure);
    }
    search.nothing.untested = search.premises.unmet.iter().map(|premise| premise.clause).collect();
    match search.failure {
        Some(case) => Found::Failure(Box::new(session.trial_of(String::new(), case))),
        None => Found::Nothing(search.nothing),
    }
}

struct Search<'a> {
    session: &'a Session<'a>,
    shapes: &'a Shapes,
    premises: Premises,
    failure: Option<Case>,
    nothing: NoFailure,
}

impl<'a> Search<'a> {
    fn new(session: &'a Session<'a>, shapes: &'a Shapes) -> Self {
        let nothing = NoFailure { may_never_return: can_skip_postcondition(session), ..NoFailure::default() };
        Self { session, shapes, premises: Premises::of(session), failure: None, nothing }
    }

    fn run(&mut self, budget: &Budget, effort: Effort) {
        let (session, journal) = (self.session, self.session.journal);
        let long_runs = journal.stage("Try inputs", || self.try_inputs(budget));
        let mut deepening = Deepening::new(session, self.shapes, budget);
        deepening.deep_work = effort.deep_work;
        let mut deepen = |search: &mut Self, most| {
            while journal.stage("Model check", || {
                deepening.step(most, |bound, extra, budget| search.bounded(bound, extra, budget))
            }) {}
            search.nothing.depth = deepening.depth;
            if deepening.depth.is_exhaustive() && search.nothing.doubt.is_none() {
                search.nothing.proof = Some(Proof::Unfolding);
            }
        };
        // The first bound settles most programs without a loop, but the second may already take all of the budget.
        if self.is_open() {
            deepen(self, 1);
        }
        if self.is_open() {
            journal.stage("Try inputs", || self.try_every_input(budget));
        }
        if self.is_open() {
            deepen(self, SHALLOW_BOUND);
        }
        for case in long_runs {
            if self.is_open() && budget.check().is_ok() {
                journal.stage("Try inputs", || self.try_to_the_end(case));
            }
        }
        // Induction unfolds at least as much as the first bound does.
        let is_too_costly = self.nothing.depth.gave_up && self.nothing.depth.bound.is_none();
        let may_prove = self.is_open() && self.nothing.doubt.is_none() && session.reference.is_none();
        if effort.induction_work > 0 && may_prove && !is_too_costly {
            let work_before = budget.spent();
            let allowed = budget.share(1, 4).limit_work(effort.induction_work);
            if journal.stage("Induction", || induction::is_safe(session, self.shapes, &allowed)) {
                self.nothing.proof = Some(Proof::Induction);
                journal.stage("Try inputs", || self.try_larger_inputs(budget));
            } else {
                self.nothing.spent_on_failed_induction = budget.spent() - work_before;
            }
        }
        if self.is_open() {
            deepen(self, u32::MAX);
        }
    }

    fn is_open(&self) -> bool {
        self.failure.is_none() && self.nothing.proof.is_none()
    }
}
