//! The textbook search for minimal correction deviations (MCDs), which `--plain` uses. Read this one first.
//!
//! To *deviate* a condition is to take its other branch. A set of deviations *corrects* the program if the run that
//! makes exactly those deviations passes. An MCD is a correcting set with no smaller correcting set inside it.
//!
//! ```text
//! for size = 1, 2, ..., k:
//!     for each set of that many conditions that one run can deviate:
//!         run the program from the start, deviating that set
//!         if the run passes, and no MCD found so far lies inside the set:
//!             the set is an MCD
//! ```
//!
//! It is enough to compare a set with the MCDs found so far. Any smaller correcting set has an MCD inside it, and that
//! MCD was found at an earlier size.
//!
//! The paper (Bekkouche, Collavizza and Rueher, SAC 2015) asks a solver whether each deviated path can meet the
//! postcondition. The input is fixed, so running the program answers the same question.
//!
//! This search skips nothing and remembers no run. The one in `deviations` gives the same MCDs sooner.

use super::failing::Failing;
use super::search::{Deviation, Log, Search, is_inside, value_of_condition};
use faultline_exec::{Machine, Outcome};
use faultline_solver::{Budget, Exhausted};

pub(super) struct PlainSearch<'a> {
    failing: &'a Failing<'a>,
    log: Log,
    /// What the search of the present size may spend.
    budget: Budget,
}

/// One run of the program from its start to its end, with a set of conditions deviated.
struct Run<'a> {
    /// The machine in the state that the run ended in.
    machine: Machine<'a>,
    outcome: Outcome,
    /// The conditions that the run met after its last deviation, in order. Each could be the set's next member.
    later_conditions: Vec<Deviation>,
}

impl Search for PlainSearch<'_> {
    fn search(&mut self, size: u32, budget: &Budget) -> Result<(), Exhausted> {
        self.budget = budget.clone();
        self.log.can_grow = false;
        self.try_sets_starting_with(&[], size as usize)
    }

    fn log(&self) -> &Log {
        &self.log
    }
}

impl<'a> PlainSearch<'a> {
    pub(super) fn new(failing: &'a Failing<'a>) -> Self {
        Self { failing, log: Log::default(), budget: Budget::unlimited() }
    }

    /// Tries every set of `size` deviations whose first members are `chosen`.
    ///
    /// A deviation changes which conditions come after it. So the only way to learn what the next member can be is to
    /// run the program with the members chosen so far. The recursion is at most `MAX_DEVIATIONS` deep.
    fn try_sets_starting_with(&mut self, chosen: &[Deviation], size: usize) -> Result<(), Exhausted> {
        self.check_budget()?;
        if chosen.len() == size {
            self.try_set(chosen);
            return Ok(());
        }
        let later_conditions = self.run(chosen).later_conditions;
        for next in later_conditions {
            self.try_sets_starting_with(&[chosen, &[next]].concat(), size)?;
        }
        Ok(())
    }

    /// Keeps `set` as an MCD if its run passes and no smaller MCD lies inside it.
    fn try_set(&mut self, set: &[Deviation]) {
        let run = self.run(set);
        let smaller = self.mcd_inside(set);
        if run.outcome == Outcome::Passed && smaller.is_none() {
            self.log.mcds.push(set.to_vec());
        }
        self.log.add_attempt(self.failing.session, set, &run.machine, run.outcome, smaller);
    }

    /// The index of a known MCD that lies inside `set`. If several do, the report names the one that the run
    /// completes first, so this looks at ever longer beginnings of the set.
    fn mcd_inside(&self, set: &[Deviation]) -> Option<usize> {
        (1..=set.len()).find_map(|length| self.log.mcds.iter().position(|mcd| is_inside(mcd, &set[..length])))
    }

    fn run(&self, set: &[Deviation]) -> Run<'a> {
        let Failing { session, case, unwind, .. } = *self.failing;
        let mut machine = session.start(case, Some(unwind));
        for deviation in set {
            machine.deviate(deviation.at);
        }
        let mut later_conditions = Vec::new();
        let outcome = loop {
            let at = match machine.run_to_condition(&mut ()) {
                Ok(at) => at,
                Err(outcome) => break outcome,
            };
            if machine.pending_deviations().is_empty()
                && !self.failing.is_trusted(at.site)
                && let Some(from) = value_of_condition(&machine)
            {
                later_conditions.push(Deviation { at, from });
            }
            machine.step(&mut ());
        };
        session.charge(machine.steps());
        Run { machine, outcome, later_conditions }
    }

    /// The limit on steps ends every run, so a check before each run is enough to keep the search from hanging.
    fn check_budget(&self) -> Result<(), Exhausted> {
        self.log.show_progress(self.failing.session);
        self.failing.session.check_budget().and(self.budget.check())
    }
}
