//! What lets the fast search skip sets of deviations, and why that loses no MCD.
//!
//! A set is an MCD only if its run passes and no smaller set inside it corrects. The search skips a set for one of six
//! reasons, and each shows that the set is not an MCD.
//!
//! 1. **The members chosen so far contain a known MCD.** Then so does every set that extends them.
//! 2. **The run has printed something that the test does not expect.** Output cannot be taken back.
//! 3. **The run is at a dead end.** A *state* is a place in the program, with its loop iterations and calls, and the
//!    values that can still matter. Two runs in the same state go on alike, however they got there. Suppose that one
//!    was in some state with `n` deviations left to make, and that each way to make them failed, or was not minimal
//!    whatever came before. Then that state is a *dead end* for `n`. `relevance` finds which cells of arrays can matter.
//! 4. **One of the members has changed nothing.** The run without that member came to the same state. So whatever
//!    corrects this run corrects that one too, with a smaller set.
//! 5. **The run is in a call that cannot return.** An earlier call, with the same arguments and depth, crashed or was
//!    cut however its deviations were made. `landmarks` keeps the memory for this reason and the two before it.
//! 6. **Even a rough version of the run cannot pass** with the deviations that are left: see `lower_bound`.
//!
//! A state does not say how many steps or how much output or memory a run has used up, nor which mutexes it holds. So
//! nothing is concluded from a run that such a limit stopped, or from a state with a mutex held.
//!
//! One risk is left. States are compared by a 128-bit digest, so two different ones could be taken for the same. Among
//! millions of states, the chance of that is below 10^-20.

mod landmarks;
mod lower_bound;
mod relevance;
mod sketch;
#[cfg(test)]
mod tests;

pub(super) use landmarks::{Grounds, Landmark, Landmarks};

use super::failing::Failing;
use super::search::Deviation;
use faultline_exec::{Machine, Occurrence};
use lower_bound::LowerBound;
use relevance::Relevance;
use sketch::Sketch;

/// What one step of a blurred run is charged, in steps of a real one.
const WORK_A_BLURRED_STEP: u64 = 8;
/// Copying a blurred run, or taking its fingerprint, costs about as much as this many of its steps.
const STEPS_A_HALT: u64 = 3;

pub(super) struct Pruning {
    pub(super) landmarks: Landmarks,
    relevance: Option<Relevance>,
    lower_bound: Option<LowerBound>,
}

impl Pruning {
    pub(super) fn new(failing: &Failing) -> Self {
        let sketch = Sketch::of(failing);
        Self {
            landmarks: Landmarks::default(),
            relevance: sketch.as_ref().and_then(|sketch| Relevance::of(failing, sketch)),
            lower_bound: sketch.as_ref().and_then(LowerBound::new),
        }
    }

    /// The landmark of a run that stands at the condition `at`, if that place is worth remembering.
    pub(super) fn landmark(&self, machine: &Machine, at: Occurrence, left: u32) -> Option<Landmark> {
        (machine.is_at_meeting_point() && machine.held_locks().is_empty()).then(|| {
            let trimmed = self.relevance.as_ref().and_then(|relevance| relevance.fingerprint(machine, at, left));
            Landmark::new(trimmed.or_else(|| machine.fingerprint()), machine, left)
        })
    }

    /// If no MCD begins with the `chosen` deviations and has `left` more, says on what grounds. `searched` is the work
    /// that the search has done so far.
    pub(super) fn rules_out(
        &mut self,
        failing: &Failing,
        (machine, landmark): (&Machine, &Landmark),
        (chosen, left): (&[Deviation], u32),
        searched: u64,
    ) -> Option<Grounds> {
        self.landmarks.rule_out(landmark, chosen).or_else(|| {
            let is_hopeless = self.lower_bound.as_mut()?.rules_out(failing.session, machine, left, searched);
            is_hopeless.then_some(Grounds::WHOLE_STATE)
        })
    }
}
