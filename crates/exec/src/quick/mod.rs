//! Shortcuts for runs that nobody watches step by step. They end in the very state that single steps lead to.
//!
//! There are two. `decode` translates a function to flat `code`, from which `run` takes ordinary steps without the
//! usual bookkeeping. And `skip` leaves out those rounds of a loop that are all alike. Whatever either cannot do, or
//! finds unusual, is left to [`Machine::step`].

mod code;
mod decode;
mod run;
mod skip;

pub(crate) use code::Code;

use crate::machine::Flow;
use crate::{Machine, Next, Observer, Occurrence, Outcome};
use faultline_ir::Terminator;

/// Functions are decoded only after this many steps, over all of an interpreter's runs. Fewer would not repay the cost.
const FIRST_STEPS: u32 = 200;
/// The least number of steps between two tries at skipping.
const PAUSE: u64 = 4_000;
const CHECKPOINT_ITERATIONS: u32 = 32;

#[derive(Clone, Copy)]
enum Stop {
    Nowhere,
    /// Stop before each condition that could be deviated.
    Conditions,
    Checkpoints,
}

impl Machine<'_> {
    /// Reaches the same end as [`Self::run`], but sooner.
    ///
    /// The observer may miss most events. It is sure to hear of overflows and of reads of what was never written, but
    /// does not hear them again for iterations that are skipped. A run that has a bound skips no iterations.
    pub fn run_quickly(&mut self, observer: &mut dyn Observer) -> Outcome {
        loop {
            if let Some(outcome) = self.run_quickly_until(observer, |_| false) {
                return outcome;
            }
        }
    }

    /// Runs quickly, and now and then asks `is_enough` whether to stop. That function may take steps of its own.
    /// Returns `None` if it stopped the run.
    pub(crate) fn run_quickly_until(
        &mut self,
        observer: &mut dyn Observer,
        mut is_enough: impl FnMut(&mut Self) -> bool,
    ) -> Option<Outcome> {
        let mut pause = PAUSE;
        loop {
            let next_try = self.steps + pause;
            while self.steps < next_try {
                if let Err(outcome) = self.hurry(next_try, Stop::Nowhere) {
                    return Some(outcome);
                }
                if let Some(outcome) = self.step_inside(observer) {
                    return Some(outcome);
                }
            }
            if self.is_in_library()
                && let Some(outcome) = self.step(observer)
            {
                return Some(outcome);
            }
            if is_enough(self) {
                return None;
            }
            pause = if self.skip_rounds(observer).is_some() { PAUSE } else { 2 * pause };
        }
    }

    /// Runs to the next place where a search may want to look at the state. Those are the first test of a loop, one of
    /// its later tests now and then, and every condition once the output has strayed from the expected one.
    pub fn run_to_checkpoint(&mut self) -> Result<Occurrence, Outcome> {
        self.run_to(Stop::Checkpoints)
    }

    /// Does what [`Self::run_to_condition`] does with no observer, but sooner.
    pub fn hurry_to_condition(&mut self) -> Result<Occurrence, Outcome> {
        self.run_to(Stop::Conditions)
    }

    fn run_to(&mut self, stop: Stop) -> Result<Occurrence, Outcome> {
        loop {
            let stop = if self.output_strayed { Stop::Conditions } else { stop };
            self.hurry(u64::MAX, stop)?;
            if let Next::Terminator(&Terminator::Branch { site, .. }) = self.frame().next()
                && self.stops_at(self.program.sites[site].kind, stop)
            {
                return Ok(self.occurrence(site));
            }
            self.step_inside(&mut ());
        }
    }

    /// Takes as many ordinary steps as it can, which may be none. The machine's count of steps never goes past `steps`.
    #[inline]
    fn hurry(&mut self, steps: u64, stop: Stop) -> Flow {
        let taken = &self.interpreter.slow_steps;
        if taken.get() < FIRST_STEPS {
            taken.set(taken.get() + 1);
        } else if self.outcome.is_none() && !self.has_threads() {
            self.run_code(steps.min(self.limits.steps), stop);
        }
        self.outcome.map_or(Ok(()), Err)
    }
}
