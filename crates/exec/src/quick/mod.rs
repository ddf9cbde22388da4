//! Shortcuts for runs that nobody watches step by step. They end in the very state that single steps lead to.
//!
//! `blocks` takes ordinary steps without the bookkeeping, and `skip` leaves out the rounds of a loop that are alike.
//! Whatever either cannot do, or finds unusual, is left to [`Machine::step`].

mod blocks;
mod expr;
mod skip;

pub(crate) use blocks::Code;

use crate::machine::Flow;
use crate::{Machine, Next, Observer, Occurrence, Outcome};
use faultline_ir::{SiteId, SiteKind, Terminator};

/// A shorter run does not repay the decoding of its functions.
const FIRST_STEPS: u64 = 64;
/// The least number of steps between two tries at skipping.
const PAUSE: u64 = 4_000;
const CHECKPOINT_ITERATIONS: u32 = 32;

impl Machine<'_> {
    /// Ends as [`Self::run`] does, but sooner. The observer is sure to hear only of overflows and of reads of what was
    /// never written, and of those not again in skipped iterations. No run skips any if it has a bound.
    pub fn run_quickly(&mut self, observer: &mut dyn Observer) -> Outcome {
        let mut pause = PAUSE;
        loop {
            let next_try = self.steps + pause;
            while self.steps < next_try {
                if let Some(outcome) = self.hurry(next_try, false).err().or_else(|| self.step(observer)) {
                    return outcome;
                }
            }
            pause = if self.skip_rounds(observer).is_some() { PAUSE } else { 2 * pause };
        }
    }

    /// Runs to a place where a search may want to look at it: the first test of a loop, one of its tests now and then,
    /// or any condition once the output has strayed.
    pub fn run_to_checkpoint(&mut self) -> Result<Occurrence, Outcome> {
        while !self.output_strayed {
            self.hurry(u64::MAX, true)?;
            if let Next::Terminator(&Terminator::Branch { site, .. }) = self.frame().next()
                && self.is_checkpoint(site)
            {
                return Ok(self.occurrence(site));
            }
            self.step(&mut ()).map_or(Ok(()), Err)?;
        }
        self.run_to_condition(&mut ())
    }

    #[inline]
    fn is_checkpoint(&self, site: SiteId) -> bool {
        self.program.sites[site].kind == SiteKind::LoopTest
            && self.contexts().iteration(self.frame().context).is_some_and(|count| count % CHECKPOINT_ITERATIONS == 1)
            && self.is_within_bound()
    }

    /// Takes as many ordinary steps as it can, which may be none, without counting past `steps`.
    fn hurry(&mut self, steps: u64, stops_at_checkpoints: bool) -> Flow {
        if self.outcome.is_none() && self.steps >= FIRST_STEPS && self.parked.is_empty() && self.held_locks.is_empty() {
            self.run_blocks(steps.min(self.limits.steps), stops_at_checkpoints);
        }
        self.outcome.map_or(Ok(()), Err)
    }
}
