//! Minimal correction deviations (Bekkouche, Collavizza and Rueher, SAC 2015).
//!
//! The paper asks a solver whether each deviated path can meet the postcondition. As the input is fixed, a concrete
//! run answers the same question. Runs resume from a copy of the machine, and stop at a state known to lead nowhere.
//! Unlike the paper's pruning, that skips no MCD.

use crate::base::session::Session;
use crate::services::explain;
use faultline_api::AttemptOutcome;
use faultline_exec::{Case, Machine, Next, Occurrence, Outcome};
use faultline_ir::{SiteKind, Terminator};
use faultline_solver::Exhausted;
use rustc_hash::FxHashMap;

/// So many attempts are run in full and described, for people to read.
const DESCRIBED: usize = 200;
const MAX_DEAD_ENDS: usize = 3_000_000;
/// The clock is read once in so many steps.
const STEPS_UNWATCHED: u64 = 20_000;

/// A condition that is made to go the other way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Deviation {
    pub(super) at: Occurrence,
    pub(super) from: bool,
}

pub(super) struct Attempt {
    pub(super) deviations: Vec<Deviation>,
    pub(super) outcome: AttemptOutcome,
    pub(super) reason: String,
}

pub(super) struct Search<'a> {
    session: &'a Session<'a>,
    start: Machine<'a>,
    trusted: &'a [u32],
    pub(super) found: Vec<Vec<Deviation>>,
    pub(super) attempts: Vec<Attempt>,
    pub(super) attempt_count: u64,
    /// Whether the last size had sets to try that a larger one could extend.
    pub(super) can_grow: bool,
    chosen: Vec<Deviation>,
    /// The MCDs that end at each condition.
    ending_at: FxHashMap<Occurrence, Vec<usize>>,
    /// For a state, bit `n` says that no `n` further deviations make it pass.
    dead_ends: FxHashMap<u128, u32>,
    unwatched_steps: u64,
}

impl<'a> Search<'a> {
    pub(super) fn new(session: &'a Session<'a>, case: &'a Case, unwind: u32, trusted: &'a [u32]) -> Self {
        Self {
            session,
            start: session.start(case, Some(unwind)),
            trusted,
            found: Vec::new(),
            attempts: Vec::new(),
            attempt_count: 0,
            can_grow: true,
            chosen: Vec::new(),
            ending_at: FxHashMap::default(),
            dead_ends: FxHashMap::default(),
            unwatched_steps: 0,
        }
    }

    /// Adds the MCDs of exactly this size to `found`. Every smaller size must have been searched.
    pub(super) fn search(&mut self, size: u32) -> Result<(), Exhausted> {
        self.can_grow = false;
        self.explore(self.start.clone(), size).map(drop)
    }

    /// Tries every way to deviate `left` more conditions from here on. False means that none passes.
    fn explore(&mut self, mut machine: Machine<'a>, left: u32) -> Result<bool, Exhausted> {
        let (mut may_pass, mut states, mut charged) = (false, Vec::new(), machine.steps());
        loop {
            // With no deviation left to make, runs that have met stay together, so it is enough to look now and then.
            let next = if left == 0 { machine.run_to_checkpoint() } else { machine.hurry_to_condition() };
            self.charge(machine.steps() - std::mem::replace(&mut charged, machine.steps()))?;
            let at = match next {
                Ok(at) => at,
                Err(outcome) if left == 0 => {
                    may_pass = self.conclude(&machine, outcome);
                    break;
                }
                Err(_) => break,
            };
            if !self.is_describing() && self.is_dead_end(&machine, at, left, &mut states) {
                self.attempt_count += u64::from(left == 0);
                self.can_grow = true;
                break;
            }
            // A condition that crashes has no other way to go.
            let Some(value) = (left > 0).then(|| value_of_condition(&machine)).flatten() else {
                machine.step(&mut ());
                continue;
            };
            if self.try_deviating(&machine, Deviation { at, from: value }, left)? {
                may_pass = true;
                states.clear();
            }
            machine.take_branch(value);
        }
        if (left > 0 || !may_pass) && self.dead_ends.len() < MAX_DEAD_ENDS {
            states.into_iter().for_each(|state| *self.dead_ends.entry(state).or_default() |= 1 << left);
        }
        Ok(may_pass)
    }

    fn try_deviating(&mut self, machine: &Machine<'a>, deviation: Deviation, left: u32) -> Result<bool, Exhausted> {
        let Deviation { at, from } = deviation;
        if !self.trusted.is_empty() && self.trusted.contains(&self.session.places.line(at.site)) {
            return Ok(false);
        }
        self.chosen.push(deviation);
        let may_pass = if self.smaller_mcd(at).is_some() && !self.is_describing() {
            Ok(true)
        } else {
            let mut deviated = machine.clone();
            self.unwatched_steps += (machine.depth() as u64 + machine.memory().size()) / 16;
            deviated.take_branch(!from);
            self.explore(deviated, left - 1)
        };
        self.chosen.pop();
        may_pass
    }

    /// Runs meet again mostly at loops, so only there is the state remembered, in `states`.
    fn is_dead_end(&self, machine: &Machine, at: Occurrence, left: u32, states: &mut Vec<u128>) -> bool {
        if machine.output_strayed() {
            return true;
        }
        let is_loop = self.session.program.sites[at.site].kind == SiteKind::LoopTest;
        let Some(state) = is_loop.then(|| machine.fingerprint()).flatten() else { return false };
        states.push(state);
        self.dead_ends.get(&state).is_some_and(|dead| dead >> left & 1 == 1)
    }

    /// An MCD that ends at `last`, and is part of the chosen set.
    fn smaller_mcd(&self, last: Occurrence) -> Option<&[Deviation]> {
        let is_chosen = |member: &Deviation| self.chosen.iter().any(|chosen| chosen.at == member.at);
        self.ending_at.get(&last)?.iter().map(|&index| &self.found[index][..]).find(|mcd| mcd.iter().all(is_chosen))
    }

    fn is_describing(&self) -> bool {
        self.attempts.len() < DESCRIBED
    }

    /// Records how the run of the chosen set ended, and says whether it passed.
    fn conclude(&mut self, machine: &Machine, outcome: Outcome) -> bool {
        self.attempt_count += 1;
        self.can_grow = true;
        let passed = outcome == Outcome::Passed;
        let part = self.chosen.iter().find_map(|member| self.smaller_mcd(member.at)).map(<[_]>::to_vec);
        if self.is_describing() {
            let part = part
                .as_ref()
                .map(|part| part.iter().map(|member| self.session.occurrence(member.at)).collect::<Vec<_>>());
            let (outcome, reason) = describe(self.session, machine, outcome, part.as_deref());
            self.attempts.push(Attempt { deviations: self.chosen.clone(), outcome, reason });
        }
        if let (true, None, Some(last)) = (passed, part, self.chosen.last()) {
            self.ending_at.entry(last.at).or_default().push(self.found.len());
            self.found.push(self.chosen.clone());
        }
        passed
    }

    fn charge(&mut self, steps: u64) -> Result<(), Exhausted> {
        self.unwatched_steps += steps + 1;
        if self.unwatched_steps < STEPS_UNWATCHED {
            return Ok(());
        }
        self.session.charge(std::mem::take(&mut self.unwatched_steps));
        self.session.journal.progress(|| "Trying deviations".to_owned(), self.attempt_count, None);
        self.session.check_budget()
    }
}

fn value_of_condition(machine: &Machine) -> Option<bool> {
    let Next::Terminator(&Terminator::Branch { condition, .. }) = machine.frame().next() else { return None };
    machine.evaluate(condition, None, &mut ()).ok().map(|value| value != 0)
}

/// What became of a deviated run. `part` is a smaller set of its deviations that corrects too.
pub(super) fn describe(
    session: &Session,
    machine: &Machine,
    outcome: Outcome,
    part: Option<&[faultline_api::Occurrence]>,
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
        (Outcome::TooLarge(_), _) => (AttemptOutcome::Cut, "is cut: the run goes past the limit on memory".to_owned()),
    }
}
