//! The fast search for minimal correction deviations (MCDs).
//!
//! Read `plain_deviations` first: it defines the terms, and it tries every set of deviations. This search goes through
//! the same sets in the same order, but it resumes each run from a copy of the machine, and it skips some sets. The
//! paper's pruning (Bekkouche, Collavizza and Rueher, SAC 2015) loses some MCDs. The pruning here loses none, and
//! `pruning` says why.

use super::failing::Failing;
use super::pruning::{Grounds, Landmark, Pruning};
use super::search::{Deviation, Log, Search, is_inside, value_of_condition};
use faultline_exec::{Fault, Machine, Occurrence, Outcome};
use faultline_solver::{Budget, Exhausted};
use rustc_hash::FxHashMap;

/// Reading the clock is slow, so the budget is checked only once in this many steps.
const STEPS_BETWEEN_CHECKS: u64 = 20_000;
/// Copying this many frames or cells of a machine takes about as long as one step.
const COPIED_IN_A_STEP: u64 = 16;

pub(super) struct FastSearch<'a> {
    failing: &'a Failing<'a>,
    /// A machine that has taken no step yet.
    start: Machine<'a>,
    log: Log,
    /// What the search of the present size may spend.
    budget: Budget,
    /// The deviations that the current run has made so far.
    chosen: Vec<Deviation>,
    /// For each condition, the MCDs whose last member it is, as indices into the log's list.
    ending_at: FxHashMap<Occurrence, Vec<usize>>,
    pub(super) pruning: Pruning,
    /// The work of all the runs so far.
    work: u64,
    /// The steps that have been taken since the budget was last checked.
    unchecked_steps: u64,
}

impl Search for FastSearch<'_> {
    fn search(&mut self, size: u32, budget: &Budget) -> Result<(), Exhausted> {
        self.budget = budget.clone();
        self.log.can_grow = false;
        self.explore(self.start.clone(), size)?;
        Ok(())
    }

    fn log(&self) -> &Log {
        &self.log
    }
}

impl<'a> FastSearch<'a> {
    pub(super) fn new(failing: &'a Failing<'a>) -> Self {
        Self {
            failing,
            start: failing.session.start(failing.case, Some(failing.unwind)),
            log: Log::default(),
            budget: Budget::unlimited(),
            chosen: Vec::new(),
            ending_at: FxHashMap::default(),
            pruning: Pruning::new(failing),
            work: 0,
            unchecked_steps: 0,
        }
    }

    /// Tries every way to deviate exactly `left` more conditions from the state of `machine` on.
    ///
    /// It returns the grounds on which there is nothing more to find from there. Each level of the recursion makes one
    /// deviation, so it is at most `MAX_DEVIATIONS` deep.
    fn explore(&mut self, mut machine: Machine<'a>, left: u32) -> Result<Grounds, Exhausted> {
        // The landmarks that this run has passed, each with the grounds from between the one before and itself.
        let mut passed: Vec<(Grounds, Landmark)> = Vec::new();
        let (mut grounds, mut charged_steps) = (Grounds::NONE, machine.steps());
        let last_grounds = loop {
            // With no deviation left to make, two runs that reach the same state stay together from there on.
            // It is then enough to look at the state now and then, at checkpoints, and not at every condition.
            let next = if left == 0 { machine.run_to_checkpoint() } else { machine.hurry_to_condition() };
            self.charge(machine.steps() - charged_steps)?;
            charged_steps = machine.steps();
            grounds = grounds.and(Grounds::back_to(machine.take_least_depth()));
            let at = match next {
                Ok(at) => at,
                Err(outcome) => break self.end_run(&machine, outcome, left),
            };
            let landmark = self.pruning.landmark(&machine, at, left);
            let ruled_out = self.rules_out(&machine, landmark.as_ref(), left);
            if let Some(ruled_out) = ruled_out {
                self.give_up_run(left);
                break ruled_out;
            }
            passed.extend(landmark.map(|landmark| (std::mem::replace(&mut grounds, Grounds::NONE), landmark)));
            if left > 0
                && let Some(value) = value_of_condition(&machine)
            {
                grounds = grounds.and(self.try_deviating(&machine, Deviation { at, from: value }, left)?);
                machine.take_branch(value);
            } else {
                machine.step(&mut ());
            }
        };
        Ok(passed.iter().rfold(grounds.and(last_grounds), |later, (earlier, landmark)| {
            self.pruning.landmarks.record(landmark, &self.chosen, later);
            later.and(*earlier)
        }))
    }

    /// The grounds on which the current run can be given up here, if there are any.
    fn rules_out(&mut self, machine: &Machine, landmark: Option<&Landmark>, left: u32) -> Option<Grounds> {
        // The attempts that the report lists are run to their end, so that it can say how each one ended.
        if self.log.is_describing() {
            return None;
        }
        if machine.output_strayed() {
            return Some(Grounds::NONE);
        }
        self.pruning.rules_out(self.failing, (machine, landmark?), (&self.chosen, left), self.work)
    }

    /// Explores a copy of `machine` that makes this deviation.
    fn try_deviating(&mut self, machine: &Machine<'a>, deviation: Deviation, left: u32) -> Result<Grounds, Exhausted> {
        let Deviation { at, from } = deviation;
        if self.failing.is_trusted(at.site) {
            return Ok(Grounds::NONE);
        }
        self.chosen.push(deviation);
        let grounds = match self.chosen_mcd_ending_at(at).filter(|_| !self.log.is_describing()) {
            Some(known) => Ok(self.containing(known)),
            None => {
                let mut deviated = machine.clone();
                self.unchecked_steps += (machine.depth() as u64 + machine.memory().size()) / COPIED_IN_A_STEP;
                deviated.take_branch(!from);
                self.explore(deviated, left - 1)
            }
        };
        self.chosen.pop();
        grounds
    }

    /// The grounds that the chosen set contains the MCD with this index.
    fn containing(&self, mcd: usize) -> Grounds {
        let first = self.log.mcds[mcd][0].at;
        Grounds::deviations_from(self.chosen.iter().position(|member| member.at == first).unwrap_or(0))
    }

    /// Takes note of a run that has ended with `left` deviations still to make.
    fn end_run(&mut self, machine: &Machine, outcome: Outcome, left: u32) -> Grounds {
        let mcd = if left == 0 { self.conclude(machine, outcome) } else { None };
        match (outcome, mcd) {
            _ if outcome.has_used_up_a_limit() => {
                self.pruning.landmarks.note_limit();
                Grounds::LIMIT
            }
            (Outcome::Passed, Some(mcd)) => self.containing(mcd),
            // A call of `exit` is judged by the entry's arguments, which the present call may not see.
            (Outcome::Passed, None) => Grounds::WHOLE_STATE,
            (Outcome::Failed(failure), _) if matches!(failure.fault, Fault::WrongResult | Fault::WrongOutput) => {
                Grounds::WHOLE_STATE
            }
            _ => Grounds::NONE,
        }
    }

    /// Notes that the current run is left unfinished, because it cannot pass with `left` more deviations.
    fn give_up_run(&mut self, left: u32) {
        if left == 0 {
            self.log.attempt_count += 1;
        }
        // A dead end says nothing about making more deviations, so the next size must still be searched.
        self.log.can_grow = true;
    }

    /// The index of a known MCD that lies inside the chosen set, and whose last member is `last`.
    fn chosen_mcd_ending_at(&self, last: Occurrence) -> Option<usize> {
        self.ending_at.get(&last)?.iter().copied().find(|&index| is_inside(&self.log.mcds[index], &self.chosen))
    }

    /// Records how the run of the chosen set ended, and keeps the set if it is an MCD. Returns the index of an MCD that
    /// is the set or lies inside it, if there is one.
    fn conclude(&mut self, machine: &Machine, outcome: Outcome) -> Option<usize> {
        let smaller = self.chosen.iter().find_map(|member| self.chosen_mcd_ending_at(member.at));
        self.log.add_attempt(self.failing.session, &self.chosen, machine, outcome, smaller);
        if outcome == Outcome::Passed
            && smaller.is_none()
            && let Some(last) = self.chosen.last()
        {
            self.ending_at.entry(last.at).or_default().push(self.log.mcds.len());
            self.log.mcds.push(self.chosen.clone());
            return Some(self.log.mcds.len() - 1);
        }
        smaller
    }

    fn charge(&mut self, steps: u64) -> Result<(), Exhausted> {
        self.work += steps + 1;
        self.unchecked_steps += steps + 1;
        if self.unchecked_steps < STEPS_BETWEEN_CHECKS {
            return Ok(());
        }
        let session = self.failing.session;
        session.charge(self.unchecked_steps);
        self.unchecked_steps = 0;
        self.log.show_progress(session);
        session.check_budget().and(self.budget.check())
    }
}
