//! Confirms a minimal correction set (MCS): looks for new values of its assignments that make the real run pass.
//!
//! The solver gives values for each MCS. But the path's constraint system leaves out the conditions that were not
//! deviated, so those values may send the real run down another path, where it may still fail. Only a replay can tell.

use super::failing::Failing;
use super::walk::Walk;
use faultline_encode::path::{Assignment, Encoding, Goal};
use faultline_exec::{ContextId, Event, Machine, Occurrence, Outcome, ops};
use faultline_solver::Corrector;
use rustc_hash::FxHashSet;
use std::rc::Rc;

/// The most work that the solver may do to confirm one MCS. The limit counts steps and not time, so that the same sets
/// are confirmed on a slow computer as on a fast one.
const SOLVER_WORK: u64 = 200_000;
/// The most steps that the replays of all the MCSs of one path may take together.
const REPLAY_STEPS: u64 = 30_000_000;
/// What is added to an assignment's old value to get the nearby values that are tried last.
const NEIGHBOURS: [i64; 4] = [1, -1, 2, -2];

/// The values that are worth a replay though nothing speaks for them: a pointer's other choices, or nearby numbers.
pub(super) fn guesses(assignment: &Assignment) -> Vec<u64> {
    let &Assignment { ty, was, ref choices, .. } = assignment;
    if !choices.is_empty() {
        return choices.iter().map(|choice| choice.pointer.bits()).filter(|&bits| bits != was).collect();
    }
    let nearby = |step: i64| {
        if ty.is_floating() {
            return Some(ops::from_f64(ty, ops::to_f64(ty, was) + step as f64));
        }
        let number = ty.integer(was) + i128::from(step);
        Some(ty.truncate(number as u64)).filter(|&bits| ty.integer(bits) == number)
    };
    NEIGHBOURS.into_iter().filter_map(nearby).collect()
}

pub(super) struct Confirmer<'a> {
    failing: &'a Failing<'a>,
    walk: Rc<Walk<'a>>,
    /// A solver for the path with all its conditions and checks, whose values therefore keep the run on the path.
    /// It is `None` until it is first needed, and `Some(None)` if the budget ran out while it was being built.
    whole_run: Option<Option<Corrector>>,
    /// The steps that the replays have taken so far.
    steps: u64,
    /// The failing run, paused where the last replay began. With it are the contexts (the loop iterations and calls)
    /// in which it has already taken steps.
    prefix: Option<(Machine<'a>, FxHashSet<ContextId>)>,
}

impl<'a> Confirmer<'a> {
    pub(super) fn new(failing: &'a Failing<'a>, walk: Rc<Walk<'a>>) -> Self {
        Self { failing, walk, whole_run: None, steps: 0, prefix: None }
    }

    /// Returns values for the MCS with which the real run passes, if it finds any.
    ///
    /// `changed` holds the assignments of the MCS, and `members` their positions among the path's assignments. It tries
    /// the `witness` first, which is the values that the solver gave with the MCS. Next it tries values that keep the
    /// whole run on the path. Last, for an MCS of one assignment, it tries [`guesses`].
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
        if let Some(values) = self.values_for_whole_run(members)
            && let values = Vec::from_iter(changed.iter().zip(values).map(|(member, value)| member.value(value)))
            && self.passes(changed, &values)
        {
            return Some(values);
        }
        let [only] = changed else { return None };
        let tried = guesses(only).into_iter().filter(|value| !only.ty.is_floating() && witness != [*value]);
        self.first_passing(only, tried).map(|value| vec![value])
    }

    /// The first of some values of one assignment with which the real run passes.
    pub(super) fn first_passing(
        &mut self,
        assignment: &Assignment,
        values: impl IntoIterator<Item = u64>,
    ) -> Option<u64> {
        values.into_iter().find(|&value| self.steps <= REPLAY_STEPS && self.passes(&[assignment], &[value]))
    }

    /// Whether the real run passes if a statement gives this string.
    pub(super) fn passes_with_string(&mut self, at: Occurrence, text: &str) -> bool {
        if self.steps > REPLAY_STEPS {
            return false;
        }
        let mut machine = self.before(&[at.context]);
        let Some(string) = machine.new_string(text) else { return false };
        machine.replace(at, string);
        self.replay(machine)
    }

    fn passes(&mut self, changed: &[&Assignment], values: &[u64]) -> bool {
        let mut machine = self.before(&Vec::from_iter(changed.iter().map(|member| member.at.context)));
        for (assignment, &value) in changed.iter().zip(values) {
            machine.replace_nth(assignment.at, assignment.nth, value);
        }
        self.replay(machine)
    }

    /// Finishes a run that has been given new values, and says whether it passes. It deviates nothing and must stay
    /// within the bound. Unless wrap-around is allowed, it may overflow only where the failing run did.
    fn replay(&mut self, mut machine: Machine) -> bool {
        let (session, mut overflows) = (self.failing.session, false);
        let outcome = machine.run_quickly(&mut |event, machine: &Machine| {
            if let Event::Overflow(expr) = event {
                overflows |= !self.failing.walk.overflows.contains(&(expr, machine.frame().context));
            }
        });
        self.steps += machine.steps();
        session.charge(machine.steps());
        outcome == Outcome::Passed && (session.request.wrap_around || !overflows)
    }

    /// A copy of the failing run, paused on reaching the first of these iterations or calls.
    ///
    /// A replay is the same as the failing run until then. The sets come in the order of the run, so the paused run
    /// can usually go on from where the last replay left it. If it has gone too far, it starts again.
    fn before(&mut self, contexts: &[ContextId]) -> Machine<'a> {
        let Failing { session, case, unwind, .. } = *self.failing;
        if let Some((_, passed)) = &self.prefix
            && contexts.iter().any(|context| passed.contains(context))
        {
            self.prefix = None;
        }
        let start = || (session.start(case, Some(unwind)), FxHashSet::default());
        let (machine, passed) = self.prefix.get_or_insert_with(start);
        while machine.outcome().is_none() && !contexts.contains(&machine.frame().context) {
            passed.insert(machine.frame().context);
            machine.step(&mut ());
        }
        machine.clone()
    }

    /// Asks the solver for values that meet every condition and check of the path, up to the end of the run.
    ///
    /// That larger system starts with the same assignments as the path's own, in the same order. So the positions in
    /// `members` mean the same in both.
    fn values_for_whole_run(&mut self, members: &[usize]) -> Option<Vec<u64>> {
        let (failing, walk, budget) = (self.failing, &self.walk, self.failing.session.budget());
        let prepare = || {
            let Encoding { terms, system, .. } = failing.encode(walk, Goal::WholeRun, budget).ok()?.encoding;
            Some(Corrector::new(&terms, &system))
        };
        let Some(corrector) = self.whole_run.get_or_insert_with(prepare) else { return None };
        corrector.solve(members, &budget.limit_work(SOLVER_WORK)).ok()?
    }
}
