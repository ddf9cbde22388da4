//! Looks for values for an MCS that mend the real run, and replays them.
//!
//! An MCS's system leaves out the conditions that were not deviated, so its own values may send the run elsewhere.

use super::failing::Failing;
use super::walk::Walk;
use faultline_encode::path::{Assignment, Encoding, Goal};
use faultline_exec::{ContextId, Event, Machine, Outcome};
use faultline_solver::Corrector;
use rustc_hash::FxHashSet;
use std::rc::Rc;

/// The solver's work on one MCS. It counts steps, so that what is confirmed does not depend on the machine.
const SOLVER_WORK: u64 = 200_000;
/// The interpreter's steps for all the MCSs of one path.
const REPLAY_STEPS: u64 = 30_000_000;
const NEIGHBOURS: [i64; 4] = [1, -1, 2, -2];

pub(super) struct Confirmer<'a> {
    failing: &'a Failing<'a>,
    walk: Rc<Walk<'a>>,
    /// The path with all its conditions and checks. It is encoded when first needed.
    whole_run: Option<Option<Corrector>>,
    steps: u64,
    /// The failing run, paused where the last replay began, and the contexts in which it has taken steps.
    prefix: Option<(Machine<'a>, FxHashSet<ContextId>)>,
}

impl<'a> Confirmer<'a> {
    pub(super) fn new(failing: &'a Failing<'a>, walk: Rc<Walk<'a>>) -> Self {
        Self { failing, walk, whole_run: None, steps: 0, prefix: None }
    }

    /// `members` index the path's assignments, which are the `changed` ones.
    pub(super) fn confirm(&mut self, members: &[usize], changed: &[&Assignment], witness: &[u64]) -> Option<Vec<u64>> {
        if self.steps > REPLAY_STEPS {
            self.failing
                .session
                .journal
                .note("Some paths have so many correction sets that only the first were replayed.");
            return None;
        }
        if self.passes(changed, witness) {
            return Some(witness.to_vec());
        }
        if let Some(values) = self.values_for_whole_run(members).filter(|values| self.passes(changed, values)) {
            return Some(values);
        }
        let [only] = changed else { return None };
        let near = NEIGHBOURS
            .iter()
            .filter(|_| !only.ty.is_floating())
            .map(|&step| only.ty.integer(only.was) + i128::from(step));
        let near = near.filter(|&number| only.ty.integer(only.ty.truncate(number as u64)) == number);
        near.map(|number| vec![only.ty.truncate(number as u64)])
            .find(|values| values != witness && self.passes(changed, values))
    }

    /// With no deviation, no new overflow, and within the bound.
    fn passes(&mut self, changed: &[&Assignment], values: &[u64]) -> bool {
        let (session, mut machine) = (self.failing.session, self.before(changed));
        changed
            .iter()
            .zip(values)
            .for_each(|(assignment, &value)| machine.replace_nth(assignment.at, assignment.nth, value));
        let mut overflows = false;
        let outcome = machine.run_quickly(&mut |event, machine: &Machine| {
            if let Event::Overflow(expr) = event {
                overflows |= !self.failing.walk.overflows.contains(&(expr, machine.frame().context));
            }
        });
        self.steps += machine.steps();
        session.charge(machine.steps());
        outcome == Outcome::Passed && (session.request.wrap_around || !overflows)
    }

    /// The failing run, up to the first iteration or call that has one of these assignments. Sets come in the order
    /// of the run, so this mostly goes on from where it was.
    fn before(&mut self, changed: &[&Assignment]) -> Machine<'a> {
        let Failing { session, case, unwind, .. } = *self.failing;
        self.prefix.take_if(|(_, passed)| changed.iter().any(|member| passed.contains(&member.at.context)));
        let start = || (session.start(case, Some(unwind)), FxHashSet::default());
        let (machine, passed) = self.prefix.get_or_insert_with(start);
        while machine.outcome().is_none() && changed.iter().all(|member| member.at.context != machine.frame().context) {
            passed.insert(machine.frame().context);
            machine.step(&mut ());
        }
        machine.clone()
    }

    /// The whole run has the same assignments as the path, in the same order, and then some.
    fn values_for_whole_run(&mut self, members: &[usize]) -> Option<Vec<u64>> {
        let (failing, walk, budget) = (self.failing, &self.walk, self.failing.session.budget());
        let prepare = || {
            let Encoding { terms, system, .. } = failing.encode(walk, Goal::WholeRun, budget).ok()?.encoding;
            Some(Corrector::new(&terms, &system))
        };
        let corrector = self.whole_run.get_or_insert_with(prepare).as_mut()?;
        corrector.solve(members, &budget.limit_work(SOLVER_WORK)).ok()?
    }
}
