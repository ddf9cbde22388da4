//! A lower bound on the deviations that a run needs, from a blurred run.
//!
//! The values that the failed check read stay exact, and the other cells of the arrays become ranges. A comparison
//! that the ranges leave open goes either way without a deviation. If even that run cannot pass with the deviations
//! that are left, the real one cannot. Many real states blur into one, so this is often far quicker to find out.

use super::sketch::Sketch;
use super::{STEPS_A_HALT, WORK_A_BLURRED_STEP};
use crate::base::session::Session;
use faultline_exec::{Blur, BlurredRun, Ending, Halt, Machine};
use rustc_hash::FxHashMap;

/// The bound may do one part of work for this many that the search does, until it has ruled out some run.
const SHARE_ON_TRIAL: u64 = 4;
/// From then on it may do this many times as much as the search.
const FACTOR_WHEN_USEFUL: u64 = 64;
/// It starts only with this much work in hand, so that it is not cut short again and again.
const LEAST_CREDIT: u64 = 1_000;
/// This caps its time, at about half a second, and also its memory.
const MAX_WORK: u64 = 60_000_000;

pub(super) struct LowerBound {
    blur: Blur,
    /// For the digest of a blurred state, the numbers of deviations with which it is known that it cannot pass, and may.
    known: FxHashMap<u128, Known>,
    pub(super) spent: u64,
    /// How many runs it has ruled out that still had a deviation to make.
    pub(super) cuts: u64,
}

#[derive(Clone, Copy)]
struct Known {
    fails_below: u32,
    may_pass_from: u32,
}

const UNKNOWN: Known = Known { fails_below: 0, may_pass_from: u32::MAX };

enum Task<'a> {
    Follow(Box<BlurredRun<'a>>),
    /// When this comes off the stack, every run from that state with that many deviations has failed.
    Conclude(u128, u32),
}

impl LowerBound {
    pub(super) fn new(sketch: &Sketch) -> Option<Self> {
        let blur = sketch.blur.keeping(sketch.witnesses.iter().copied());
        (!sketch.witnesses.is_empty()).then(|| Self { blur, known: FxHashMap::default(), spent: 0, cuts: 0 })
    }

    /// Whether it is sure that the run cannot pass with `left` deviations or fewer.
    pub(super) fn rules_out(&mut self, session: &Session, machine: &Machine, left: u32, searched: u64) -> bool {
        let allowed = if self.cuts == 0 { searched / SHARE_ON_TRIAL } else { searched * FACTOR_WHEN_USEFUL };
        let allowed = allowed.min(MAX_WORK);
        let has_credit = self.spent + LEAST_CREDIT <= allowed;
        // A run with no deviation left is sooner finished than bounded.
        if left == 0 || (self.cuts == 0 && !has_credit) {
            return false;
        }
        let Some(state) = self.blur.fingerprint(machine) else { return false };
        let spent = self.spent;
        let fails = self.recall(state, left).unwrap_or_else(|| has_credit && self.always_fails(machine, left, allowed));
        session.charge(self.spent - spent);
        self.cuts += u64::from(fails);
        fails
    }

    /// Whether every run from a state fails, if that is known.
    fn recall(&self, state: u128, left: u32) -> Option<bool> {
        let known = self.known.get(&state)?;
        (left < known.fails_below || left >= known.may_pass_from).then_some(left < known.fails_below)
    }

    /// A depth-first search for a blurred run that may pass. What it has concluded is kept even if the work runs out.
    fn always_fails(&mut self, machine: &Machine, left: u32, allowed: u64) -> bool {
        let mut tasks = vec![Task::Follow(Box::new(BlurredRun::new(machine.clone(), left)))];
        while let Some(task) = tasks.pop() {
            let mut run = match task {
                Task::Follow(_) if self.spent > allowed => return false,
                Task::Follow(run) => run,
                Task::Conclude(state, left) => {
                    let known = self.known.entry(state).or_insert(UNKNOWN);
                    known.fails_below = known.fails_below.max(left + 1);
                    continue;
                }
            };
            let (before, halt) = (run.machine.steps(), run.advance(&self.blur, None));
            self.spent += (run.machine.steps() - before + STEPS_A_HALT) * WORK_A_BLURRED_STEP;
            let fails = match halt {
                Halt::Ends(ending) => Some(ending == Ending::Fails),
                Halt::Forks(other) => {
                    tasks.push(Task::Follow(other));
                    None
                }
                Halt::Meets(_) => self.blur.fingerprint(&run.machine).and_then(|state| {
                    let known = self.recall(state, run.left);
                    tasks.extend(known.is_none().then_some(Task::Conclude(state, run.left)));
                    known
                }),
            };
            match fails {
                None => tasks.push(Task::Follow(run)),
                Some(true) => {}
                Some(false) => {
                    self.note_way_to_pass(&tasks);
                    return false;
                }
            }
        }
        true
    }

    /// The states that are not concluded yet are those on the way to the run that may pass.
    fn note_way_to_pass(&mut self, tasks: &[Task]) {
        for task in tasks {
            if let &Task::Conclude(state, left) = task {
                let known = self.known.entry(state).or_insert(UNKNOWN);
                known.may_pass_from = known.may_pass_from.min(left);
            }
        }
    }
}
