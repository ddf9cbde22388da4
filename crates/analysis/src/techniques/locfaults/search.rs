//! What the two searches for minimal correction deviations (MCDs) have in common.
//!
//! The textbook search is in `plain_deviations`, and the fast one is in `deviations`. Both keep a [`Log`] of the sets
//! that they try, so the rest of LocFaults need not know which of them is at work.

use crate::base::session::Session;
use crate::services::explain;
use faultline_api::{self as api, AttemptOutcome};
use faultline_exec::{Limit, Machine, Next, Occurrence, Outcome};
use faultline_ir::Terminator;
use faultline_solver::{Budget, Exhausted};

/// The report lists this many attempts, each with a sentence for people to read. Later attempts are only counted.
const MAX_DESCRIBED: usize = 200;

/// One execution of a condition, at which the run is made to take the other branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Deviation {
    pub(super) at: Occurrence,
    /// The value that the condition really has.
    pub(super) from: bool,
}

/// A search for the MCDs of one failing run. The caller asks for size 1, then for size 2, and so on.
pub(super) trait Search {
    /// Adds the MCDs that have exactly `size` members to the log. Every smaller size must have been searched.
    ///
    /// If the budget runs out, the log keeps what was found until then.
    fn search(&mut self, size: u32, budget: &Budget) -> Result<(), Exhausted>;

    fn log(&self) -> &Log;
}

/// What a search has tried and found so far.
#[derive(Default)]
pub(super) struct Log {
    /// The MCDs, smallest first. Those of one size are in the order in which a run meets their members.
    pub(super) mcds: Vec<Vec<Deviation>>,
    /// The first attempts. An attempt is a set of deviations whose run was tried.
    pub(super) attempts: Vec<api::Attempt>,
    /// The number of all attempts, described or not.
    pub(super) attempt_count: u64,
    /// Whether the latest size had any set worth trying. A larger set extends a smaller one, so if this size had
    /// none, the search is over.
    pub(super) can_grow: bool,
}

impl Log {
    /// Whether the next attempt will be listed in the report.
    pub(super) fn is_describing(&self) -> bool {
        self.attempts.len() < MAX_DESCRIBED
    }

    /// Counts the attempt at `set`, whose run left `machine` with this `outcome`, and describes it if there is room.
    /// `smaller` is the index in `mcds` of an MCD that lies inside the set, if there is one.
    pub(super) fn add_attempt(
        &mut self,
        session: &Session,
        set: &[Deviation],
        machine: &Machine,
        outcome: Outcome,
        smaller: Option<usize>,
    ) {
        self.attempt_count += 1;
        self.can_grow = true;
        if self.is_describing() {
            let part: Option<Vec<_>> =
                smaller.map(|index| self.mcds[index].iter().map(|member| session.occurrence(member.at)).collect());
            let (outcome, reason) = describe(session, machine, outcome, part.as_deref());
            self.attempts.push(api::Attempt { deviations: reported(session, set), outcome, reason });
        }
    }

    /// Tells the host how many sets have been tried.
    pub(super) fn show_progress(&self, session: &Session) {
        session.journal.progress(|| "Trying deviations".to_owned(), self.attempt_count, None);
    }
}

/// Whether every condition that `part` deviates is also deviated by `whole`.
pub(super) fn is_inside(part: &[Deviation], whole: &[Deviation]) -> bool {
    part.iter().all(|member| whole.iter().any(|other| other.at == member.at))
}

/// The value of the condition at which `machine` is paused. It is `None` if the condition crashes. Such a condition
/// takes neither branch, so it cannot be deviated.
pub(super) fn value_of_condition(machine: &Machine) -> Option<bool> {
    let Next::Terminator(&Terminator::Branch { condition, .. }) = machine.frame().next() else { return None };
    machine.evaluate(condition, None, &mut ()).ok().map(|value| value != 0)
}

/// The deviations as a report gives them, with their lines and their source text.
pub(super) fn reported(session: &Session, deviations: &[Deviation]) -> Vec<api::Deviation> {
    let report = |&Deviation { at, from }: &Deviation| api::Deviation {
        at: session.occurrence(at),
        from,
        text: session.places.site_text(at.site),
    };
    deviations.iter().map(report).collect()
}

/// Says what became of a deviated run. `part` is a smaller set of its deviations that is known to correct the run.
pub(super) fn describe(
    session: &Session,
    machine: &Machine,
    outcome: Outcome,
    part: Option<&[api::Occurrence]>,
) -> (AttemptOutcome, String) {
    match (outcome, part) {
        (Outcome::Passed, None) => (AttemptOutcome::Corrects, "corrects the run".to_owned()),
        (Outcome::Passed, Some(part)) => {
            let places: Vec<_> = part.iter().map(ToString::to_string).collect();
            (
                AttemptOutcome::NotMinimal,
                format!("corrects the run, but is not minimal: {{{}}} is enough", places.join(", ")),
            )
        }
        (Outcome::Failed(failure), _) => {
            (AttemptOutcome::StillFails, format!("still fails: {}", explain::message(session, machine, failure)))
        }
        (Outcome::Excluded(at), _) => {
            (AttemptOutcome::Excluded, format!("breaks the assumption on line {}", session.places.line(at.site)))
        }
        (Outcome::Cut, _) => (AttemptOutcome::Cut, "is cut: the run goes past the bound".to_owned()),
        (Outcome::TooLarge(Limit::Unmodelled(gap)), _) => {
            (AttemptOutcome::Cut, format!("is cut: Faultline cannot follow {}", gap.name()))
        }
        (Outcome::TooLarge(_), _) => (AttemptOutcome::Cut, "is cut: the run goes past the limit on memory".to_owned()),
    }
}
