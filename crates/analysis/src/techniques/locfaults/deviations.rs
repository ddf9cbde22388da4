//! The fast search for minimal correction deviations (MCDs).
//!
//! Read `plain_deviations` first: it defines the terms, and it tries every set of deviations. This search goes through
//! the same sets in the same order, but it resumes each run from a copy of the machine, and it skips some sets. The
//! paper's pruning (Bekkouche, Collavizza and Rueher, SAC 2015) loses some MCDs. The pruning here loses none.
//!
//! # Why the pruning loses nothing
//!
//! A set is an MCD only if its run passes and no smaller MCD lies inside it. The search skips a set for one of three
//! reasons, and each reason shows that the set is not an MCD.
//!
//! 1. **The members chosen so far contain a known MCD.** Then so does every set that extends them, and none of those
//!    sets is minimal.
//! 2. **The run has printed something that the test does not expect.** Output cannot be taken back, so the run fails
//!    whatever is deviated later.
//! 3. **The run is at a dead end.** A *state* is a place in the program, with its loop iterations and calls, and the
//!    values that the run may still read. Two runs in the same state go on alike, however they got there. Suppose that
//!    one run was in some state with `n` deviations left to make, and that every way to make them failed. We call that
//!    state a *dead end* for `n`. Another run that reaches it with `n` deviations left can only fail in the same ways.
//!
//! The third reason holds only if those failures follow from the state alone, and not from the way that led to it. So
//! the search records no dead end in these cases:
//!
//! - One of the ways passed, even if its set was not minimal, or was skipped for the first reason. Another run may
//!   come with other deviations behind it, and its set may well be minimal.
//! - One of the ways was stopped by a limit on steps, output or memory. The state does not say how much of those a run has
//!   used, so a run that took a shorter way there may still finish.
//! - The run holds a mutex. The state does not say which mutexes are locked.
//!
//! One risk is left. States are compared by a 128-bit digest, [`Machine::fingerprint`], so two different states could
//! be taken for the same. Among millions of states, the chance of that is below 10^-20.

use super::failing::Failing;
use super::search::{Deviation, Log, Search, is_inside, value_of_condition};
use faultline_exec::{Fault, Limit, Machine, Occurrence, Outcome};
use faultline_ir::SiteKind;
use faultline_solver::{Budget, Exhausted};
use rustc_hash::FxHashMap;

/// Past this many dead ends no more are recorded, which bounds the memory. That costs time, but no MCD.
const MAX_DEAD_ENDS: usize = 3_000_000;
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
    /// For the digest of a state, bit `n` is set if no choice of exactly `n` more deviations makes the run pass.
    dead_ends: FxHashMap<u128, u32>,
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
            dead_ends: FxHashMap::default(),
            unchecked_steps: 0,
        }
    }

    /// Tries every way to deviate exactly `left` more conditions from the state of `machine` on.
    ///
    /// It returns false only if no run could pass from that state in this way, whatever led the run there.
    /// Each level of the recursion makes one deviation, so it is at most `MAX_DEVIATIONS` deep.
    fn explore(&mut self, mut machine: Machine<'a>, left: u32) -> Result<bool, Exhausted> {
        let mut may_pass = false;
        // The states that this run has been in, and from which every way tried so far has failed.
        let mut hopeless = Vec::new();
        let mut charged_steps = machine.steps();
        loop {
            // With no deviation left to make, two runs that reach the same state stay together from there on.
            // It is then enough to look at the state now and then, at checkpoints, and not at every condition.
            let next = if left == 0 { machine.run_to_checkpoint() } else { machine.hurry_to_condition() };
            self.charge(machine.steps() - charged_steps)?;
            charged_steps = machine.steps();
            let at = match next {
                Ok(at) => at,
                Err(outcome) => {
                    if left == 0 {
                        self.conclude(&machine, outcome);
                    }
                    if (left == 0 && outcome == Outcome::Passed) || used_up_a_limit(outcome) {
                        may_pass = true;
                        hopeless.clear();
                    }
                    break;
                }
            };
            // The attempts that the report lists are run to their end, so that it can say how each one ended.
            if !self.log.is_describing() {
                if machine.output_strayed() {
                    self.give_up_run(left);
                    break;
                }
                if let Some(state) = self.state_to_remember(&machine, at) {
                    hopeless.push(state);
                    if self.is_dead_end(state, left) {
                        self.give_up_run(left);
                        break;
                    }
                }
            }
            if left > 0
                && let Some(value) = value_of_condition(&machine)
            {
                if self.try_deviating(&machine, Deviation { at, from: value }, left)? {
                    may_pass = true;
                    hopeless.clear();
                }
                machine.take_branch(value);
            } else {
                machine.step(&mut ());
            }
        }
        self.record_dead_ends(hopeless, left);
        Ok(may_pass)
    }

    /// Explores a copy of `machine` that makes this deviation. The result means what that of `explore` does.
    fn try_deviating(&mut self, machine: &Machine<'a>, deviation: Deviation, left: u32) -> Result<bool, Exhausted> {
        let Deviation { at, from } = deviation;
        if self.failing.is_trusted(at.site) {
            return Ok(false);
        }
        self.chosen.push(deviation);
        let may_pass = if self.chosen_mcd_ending_at(at).is_some() && !self.log.is_describing() {
            // These sets are not minimal, so they are not run. Nothing shows that they would fail.
            Ok(true)
        } else {
            let mut deviated = machine.clone();
            self.unchecked_steps += (machine.depth() as u64 + machine.memory().size()) / COPIED_IN_A_STEP;
            deviated.take_branch(!from);
            self.explore(deviated, left - 1)
        };
        self.chosen.pop();
        may_pass
    }

    /// The digest of the state at the condition `at`, if that state is worth remembering and the digest describes it.
    /// Different runs reach the same state mostly at the tests of loops, so other conditions are left out.
    fn state_to_remember(&self, machine: &Machine, at: Occurrence) -> Option<u128> {
        let is_loop_test = self.failing.session.program.sites[at.site].kind == SiteKind::LoopTest;
        if is_loop_test && machine.held_locks().is_empty() { machine.fingerprint() } else { None }
    }

    fn is_dead_end(&self, state: u128, left: u32) -> bool {
        self.dead_ends.get(&state).is_some_and(|bits| bits & (1 << left) != 0)
    }

    fn record_dead_ends(&mut self, states: Vec<u128>, left: u32) {
        if self.dead_ends.len() < MAX_DEAD_ENDS {
            for state in states {
                *self.dead_ends.entry(state).or_default() |= 1 << left;
            }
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

    /// Records how the run of the chosen set ended, and keeps the set if it is an MCD.
    fn conclude(&mut self, machine: &Machine, outcome: Outcome) {
        let smaller = self.chosen.iter().find_map(|member| self.chosen_mcd_ending_at(member.at));
        self.log.add_attempt(self.failing.session, &self.chosen, machine, outcome, smaller);
        if outcome == Outcome::Passed
            && smaller.is_none()
            && let Some(last) = self.chosen.last()
        {
            self.ending_at.entry(last.at).or_default().push(self.log.mcds.len());
            self.log.mcds.push(self.chosen.clone());
        }
    }

    fn charge(&mut self, steps: u64) -> Result<(), Exhausted> {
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

/// Whether the run was stopped by a limit on something that it uses up as it goes, and that its state does not show.
fn used_up_a_limit(outcome: Outcome) -> bool {
    match outcome {
        Outcome::Failed(failure) => matches!(failure.fault, Fault::StepLimit | Fault::OutputLimit | Fault::BlockLimit),
        Outcome::TooLarge(limit) => matches!(limit, Limit::ContractSteps | Limit::Memory),
        Outcome::Passed | Outcome::Excluded(_) | Outcome::Cut => false,
    }
}
