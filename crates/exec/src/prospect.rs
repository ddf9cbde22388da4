//! Whether a long run ends. A run that comes back to a state that it has been in never does.

use crate::quick::Purpose;
use crate::{Frame, Machine, Outcome};

/// The longest cycle that is looked for, in steps.
const CYCLE_STEPS: u32 = 2_000;
/// How many cells one search for a cycle may compare.
const COMPARED_CELLS: u64 = 16_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prospect {
    /// The run ends, after this many steps in all.
    Ends(u64),
    Repeats,
    /// The run met a limit before it ended or repeated.
    Unknown,
}

impl Machine<'_> {
    /// Runs on within the limits, and stops as soon as it is known whether the run ends.
    pub fn prospect(&mut self) -> Prospect {
        // The search for a cycle runs on a copy. If the machine itself took those steps, it could enter a cycle during
        // them. It would then skip to its limit, and the cycle would never be seen.
        match self.run_quickly_until(&mut (), Purpose::Outcome, &mut |machine| machine.clone().comes_back()) {
            None => Prospect::Repeats,
            Some(Outcome::Failed(failure)) if failure.fault.is_endless() => Prospect::Unknown,
            Some(Outcome::Cut | Outcome::TooLarge(_)) => Prospect::Unknown,
            Some(_) => Prospect::Ends(self.steps),
        }
    }

    /// Takes some steps, and says whether they lead back to the present state.
    fn comes_back(&mut self) -> bool {
        // Orders, a bound, threads and given values for unset variables all make the future depend on more than the
        // state that is compared here.
        if !self.is_left_alone() || self.has_threads() || !self.case.uninitialised.is_empty() {
            return false;
        }
        let (earlier, mut compared) = (self.clone(), 0);
        for _ in 0..CYCLE_STEPS {
            if self.step(&mut ()).is_some() || self.has_threads() || compared > COMPARED_CELLS {
                return false;
            }
            if self.depth() == earlier.depth() && is_alike(self.frame(), earlier.frame()) {
                let has_same_stack = self.frames().zip(earlier.frames()).all(|(now, then)| is_alike(now, then));
                if has_same_stack
                    && self.input_position() == earlier.input_position()
                    && self.memory.equals(&earlier.memory)
                {
                    return true;
                }
                compared += self.memory.size() + self.depth() as u64;
            }
        }
        false
    }

    /// How much input has been consumed. Past its end the list of `nondet` values gives only zeros, so all positions
    /// there count as the same.
    fn input_position(&self) -> (usize, [bool; 2], usize) {
        (self.stdin_position, [self.stdin_closed, self.stdin_met_end], self.nondet_position.min(self.case.nondet.len()))
    }
}

fn is_alike(a: &Frame, b: &Frame) -> bool {
    let same_entry = a.entry_memory().map(std::ptr::from_ref) == b.entry_memory().map(std::ptr::from_ref);
    (a.id, a.block, a.index) == (b.id, b.block, b.index)
        && a.locals == b.locals
        && a.arguments == b.arguments
        && same_entry
}
