//! Shortcuts for runs that nobody watches step by step. They end in the very state that single steps lead to.
//!
//! There are three. `decode` translates a function to flat `code`, from which `run` takes ordinary steps without the
//! usual bookkeeping, even through the library's `routines`. `skip` leaves out those rounds of a loop that are all alike,
//! and `recall` the calls that a recursion has made before. Whatever they cannot do, or find unusual, is left to
//! [`Machine::step`].

mod code;
mod coverage;
mod decode;
mod recall;
mod routines;
mod run;
mod skip;

pub(crate) use code::Code;

use crate::{Event, Machine, Next, Observer, Occurrence, Outcome};
use coverage::Coverage;
use faultline_ir::{BlockId, FuncId, Terminator};
use recall::Recall;
use std::cmp::Ordering;

/// Functions are decoded only after this many steps, over all of an interpreter's runs. Fewer would not repay the cost.
const FIRST_STEPS: u32 = 200;
/// The least number of steps between two tries at skipping.
const PAUSE: u64 = 4_000;
const CHECKPOINT_ITERATIONS: u32 = 32;
const CHECKPOINT_CALLS: usize = 4;

/// What a quick run is for, beside its outcome.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Outcome,
    /// It need not go on once it has printed something wrong.
    Verdict,
    Coverage,
}

#[derive(Clone, Copy)]
enum Stop<'a> {
    Nowhere,
    /// Stop before each block that has never been finished.
    NewBlocks(&'a Coverage),
    /// Stop before each condition that could be deviated.
    Conditions,
    Checkpoints,
}

impl Stop<'_> {
    #[inline(always)]
    fn is_before(self, function: FuncId, block: BlockId) -> bool {
        matches!(self, Stop::NewBlocks(coverage) if !coverage.has_finished(function, block))
    }
}

impl Machine<'_> {
    /// Reaches the same end as [`Self::run`], but sooner.
    ///
    /// The observer may miss most events. It is sure to hear of output, of overflows and of reads of what was never
    /// written, but does not hear them again for iterations and calls that are skipped. Under a bound it hears them
    /// all: no iteration is skipped, and no call after the first overflow or such read.
    pub fn run_quickly(&mut self, observer: &mut dyn Observer) -> Outcome {
        self.run_quickly_for(Purpose::Outcome, observer)
    }

    /// Like [`Self::run_quickly`], but the observer also hears of the first step at each site that the run gets to.
    #[doc(hidden)]
    pub fn run_covering(&mut self, observer: &mut dyn Observer) -> Outcome {
        self.run_quickly_for(Purpose::Coverage, observer)
    }

    fn run_quickly_for(&mut self, purpose: Purpose, observer: &mut dyn Observer) -> Outcome {
        loop {
            if let Some(outcome) = self.run_quickly_until(observer, purpose, &mut |_| false) {
                return outcome;
            }
        }
    }

    /// Like [`Self::run_quickly`], but it stops with `None` once the output has strayed from the expected one.
    #[doc(hidden)]
    pub fn run_quickly_until_astray(&mut self, observer: &mut dyn Observer) -> Option<Outcome> {
        self.run_quickly_until(observer, Purpose::Verdict, &mut |_| false)
    }

    /// Runs quickly, and now and then asks `is_enough` whether to stop. That function may take steps of its own.
    /// Returns `None` if it stopped the run.
    pub(crate) fn run_quickly_until(
        &mut self,
        observer: &mut dyn Observer,
        purpose: Purpose,
        is_enough: &mut dyn FnMut(&mut Self) -> bool,
    ) -> Option<Outcome> {
        let (mut pause, mut recall) = (PAUSE, Recall::default());
        let mut coverage = (purpose == Purpose::Coverage).then(|| Coverage::new(self.program));
        loop {
            let next_try = self.steps + pause;
            // The shortcuts below look at the user's own loops, so library code is finished first.
            while self.steps < next_try || self.is_in_library() {
                let most_steps = if self.is_in_library() { u64::MAX } else { next_try };
                let stop = coverage.as_ref().map_or(Some(Stop::Nowhere), |coverage| coverage.stop(self));
                if let Some(stop) = stop {
                    self.hurry(most_steps, stop);
                }
                if self.outcome.is_some() {
                    return self.outcome;
                }
                coverage.iter_mut().for_each(|coverage| coverage.note_step(self));
                let depth = self.depth();
                match self.limits.unwind {
                    None => self.take_step(observer),
                    Some(_) => self.take_step(&mut |event, machine: &Machine| {
                        recall.is_off |= matches!(event, Event::Overflow(_) | Event::Uninitialised { .. });
                        observer.observe(event, machine);
                    }),
                }
                if self.outcome.is_some() || (purpose == Purpose::Verdict && self.output_strayed) {
                    return self.outcome;
                }
                match self.depth().cmp(&depth) {
                    Ordering::Greater if self.steps > PAUSE => recall.enter(self),
                    Ordering::Less => recall.leave(self),
                    _ => {}
                }
            }
            self.take_least_depth();
            if is_enough(self) {
                return None;
            }
            pause = if self.skip_rounds(observer).is_some() { PAUSE } else { 2 * pause };
            recall.come_back_to(self.take_least_depth());
        }
    }

    /// Whether nothing but the state decides how the run goes on: it has no orders, no bound and no other thread.
    pub(crate) fn is_left_alone(&self) -> bool {
        !self.has_orders() && self.limits.unwind.is_none() && self.parked.is_empty()
    }

    /// Whether something is still to be deviated or replaced.
    #[inline(always)]
    fn has_orders(&self) -> bool {
        !self.deviations.is_empty() || !self.replacements.is_empty()
    }

    /// Runs to the next place where a search may want to look at the state. Those are the first test of a loop, one of
    /// its later tests now and then, the first condition at some depths of a recursion, and every condition once the
    /// output has strayed from the expected one.
    pub fn run_to_checkpoint(&mut self) -> Result<Occurrence, Outcome> {
        self.run_to(Stop::Checkpoints)
    }

    /// Does what [`Self::run_to_condition`] does with no observer, but sooner.
    pub fn hurry_to_condition(&mut self) -> Result<Occurrence, Outcome> {
        self.run_to(Stop::Conditions)
    }

    /// Runs quickly until the next step would end the initialiser and start the entry, or until the run ends.
    #[doc(hidden)]
    pub fn hurry_to_entry(&mut self, observer: &mut dyn Observer) {
        loop {
            self.hurry(u64::MAX, Stop::Nowhere);
            if self.outcome.is_some() || (self.is_at_return() && self.frame().id == self.program.initialiser) {
                return;
            }
            self.take_step(observer);
        }
    }

    fn run_to(&mut self, stop: Stop) -> Result<Occurrence, Outcome> {
        loop {
            let opens_call = self.depth() % CHECKPOINT_CALLS == 1 && self.opens_recursive_call();
            let stop = if self.output_strayed || opens_call { Stop::Conditions } else { stop };
            self.hurry(u64::MAX, stop);
            if let Some(outcome) = self.outcome {
                return Err(outcome);
            }
            if let Next::Terminator(&Terminator::Branch { site, .. }) = self.frame().next()
                && self.stops_at(self.program.sites[site].kind, stop, self.iteration())
            {
                return Ok(self.occurrence(site));
            }
            self.take_step(&mut ());
        }
    }

    /// Takes as many ordinary steps as it can, which may be none. The machine's count of steps never goes past `steps`.
    #[inline]
    fn hurry(&mut self, steps: u64, stop: Stop) {
        let taken = &self.interpreter.slow_steps;
        if taken.get() < FIRST_STEPS {
            taken.set(taken.get() + 1);
        } else if self.outcome.is_none() && !self.has_threads() {
            self.run_code(steps.min(self.limits.steps), stop);
        }
    }
}
