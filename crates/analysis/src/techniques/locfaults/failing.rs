//! The failing run that is being explained, with the bounds and options of the explanation.

use super::output;
use super::walk::Walk;
use crate::base::session::Session;
use crate::services::bound;
use faultline_api::{FailureKind, Indices, LocateOptions, Problem};
use faultline_encode::path::{self, Dependences, Encoding, Goal};
use faultline_exec::{Case, Fault, Machine, Occurrence, Outcome};
use faultline_ir::SiteId;
use faultline_solver::{Budget, Exhausted};
use std::cell::Cell;
use std::rc::Rc;

/// Describing a path takes a run of the program. So once the time is up, paths are added to the report only until it
/// has this many.
pub(super) const PATHS_AFTER_TIME: usize = 20;
/// The size of all the findings that one report can hold. An occurrence counts 1, plus 1 for each call and loop around
/// it, because the report spells those out.
const REPORT_ROOM: usize = 600_000;

pub(super) struct Failing<'a> {
    pub(super) session: &'a Session<'a>,
    pub(super) options: &'a LocateOptions,
    pub(super) case: &'a Case,
    pub(super) unwind: u32,
    /// The failing run itself, with no deviation.
    pub(super) walk: Rc<Walk<'a>>,
    /// How much of `REPORT_ROOM` is left.
    room: Cell<usize>,
}

/// The constraint system of one path.
pub(super) struct Encoded {
    pub(super) encoding: Encoding,
    /// A print statement whose literal text is wrong, so that no new values can mend the output.
    pub(super) misprint: Option<SiteId>,
}

impl<'a> Failing<'a> {
    /// Chooses the bound on loops and recursion. `needed` is the least bound that lets the failing run finish. If the
    /// user gave a smaller one, the request is refused.
    pub(super) fn new(
        session: &'a Session<'a>,
        options: &'a LocateOptions,
        case: &'a Case,
        failure: Option<FailureKind>,
        needed: u32,
    ) -> Result<Self, Problem> {
        let is_endless = failure.is_some_and(FailureKind::is_limit);
        let unwind = bound::for_failing_run(session.request.unwind, (!is_endless).then_some(needed))?;
        Ok(Self::within(session, options, case, unwind))
    }

    /// The failing run under a bound that is already chosen.
    pub(super) fn within(session: &'a Session<'a>, options: &'a LocateOptions, case: &'a Case, unwind: u32) -> Self {
        Self {
            session,
            options,
            case,
            unwind,
            walk: Rc::new(Walk::new(session, case, unwind, &[])),
            room: Cell::new(REPORT_ROOM),
        }
    }

    /// Runs the program with these conditions deviated.
    pub(super) fn walk(&self, deviated: &[Occurrence]) -> Rc<Walk<'a>> {
        match deviated {
            [] => self.walk.clone(),
            _ => Rc::new(Walk::new(self.session, self.case, self.unwind, deviated)),
        }
    }

    /// Whether a limit or the bound stopped the failing run. Such a run fails no check that an assignment could mend,
    /// so only its deviated paths have correction sets.
    pub(super) fn is_endless(&self) -> bool {
        self.walk.machine.outcome().and_then(Outcome::failure).is_none_or(|failure| failure.fault.is_endless())
    }

    /// Whether the site is not the user's, or is on a line marked as right. Such a site is never deviated, and never blamed.
    pub(super) fn is_trusted(&self, site: SiteId) -> bool {
        let program = self.session.program;
        !program.is_own_site(site)
            || (!self.options.trust.is_empty() && self.options.trust.contains(&self.session.places.line(site)))
    }

    pub(super) fn crash_line(&self) -> Option<u32> {
        let failure = self.walk.machine.outcome()?.failure()?;
        self.own_line(failure.at.site).filter(|_| matches!(failure.fault, Fault::Crash(..)))
    }

    /// The line of a site, unless it stands in for a supporting file's `main`.
    pub(super) fn own_line(&self, site: SiteId) -> Option<u32> {
        let program = self.session.program;
        program.is_own_site(site).then(|| self.session.places.line(site))
    }

    /// What the path's hard constraints demand, as in the paper. On the failing path, the check that failed must hold.
    /// On a deviated path, each deviated condition must take its new value. An endless failing path has no goal.
    pub(super) fn goal(&self, walk: &Walk) -> Option<Goal> {
        if walk.deviations.is_empty() { (!self.is_endless()).then_some(Goal::Check) } else { Some(Goal::Deviations) }
    }

    pub(super) fn encode(&self, walk: &Walk, goal: Goal, budget: &Budget) -> Result<Encoded, Exhausted> {
        let mut encoding = self.along(walk, goal, |machine, options| path::encode(machine, options, budget))?;
        let misprint = output::add_goal(&mut encoding, &walk.machine, goal);
        Ok(Encoded { encoding, misprint })
    }

    pub(super) fn trace(&self, walk: &Walk, goal: Goal, budget: &Budget) -> Result<Dependences, Exhausted> {
        self.along(walk, goal, |machine, options| Dependences::trace(machine, options, budget))
    }

    /// Hands an encoder a machine that will take the walk's path, and the options of this explanation.
    fn along<T>(&self, walk: &Walk, goal: Goal, encode: impl FnOnce(Machine, path::Options) -> T) -> T {
        let Self { session, options, .. } = *self;
        let mut machine = session.start(self.case, Some(self.unwind));
        for deviation in &walk.deviations {
            machine.deviate(deviation.at);
        }
        let options = path::Options {
            goal,
            free_indices: options.indices == Indices::Free,
            wrap_around: session.request.wrap_around,
            is_trusted: &|site| self.is_trusted(site),
        };
        session.journal.stage("Constraints", || encode(machine, options))
    }

    /// Reserves room in the report for a finding. If too little is left, it marks the report as incomplete and returns
    /// false.
    pub(super) fn has_room_for(&self, finding: &[Occurrence]) -> bool {
        let size: usize = finding.iter().map(|at| 1 + self.session.interpreter.contexts.path(at.context).len()).sum();
        let left = self.room.get().checked_sub(size);
        self.room.set(left.unwrap_or(0));
        if left.is_none() {
            self.session
                .journal
                .cut("There are more findings than a report can hold. Lower the bounds, or try a smaller input.");
        }
        left.is_some()
    }
}
