//! Sampling after Sheng, Vachharajani, Eranian, Hundt, Chen and Zheng (RACEZ, 2011).
//!
//! RACEZ records every lock operation, and samples accesses with the processor's counters. This simulates the counters
//! on a trace: each thread has one, which starts at a random value.

use super::trace::{Access, Conflict, Conflicts, Seen, Thread, Trace};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// How many instructions late a sample is delivered.
const SKID: u32 = 3;
/// What taking a sample costs, in instructions.
const SAMPLE_COST: u64 = 20;
pub(super) const MAX_PERIOD: u32 = 1_000_000_000;

#[derive(Clone, Copy)]
pub(super) struct Sampler {
    pub(super) period: u32,
    pub(super) randomise: bool,
    pub(super) extend: bool,
    pub(super) skid: bool,
    pub(super) padding: bool,
}

#[derive(Default)]
pub(super) struct Samples {
    /// The accesses that the detector sees, thread by thread. The flag is true for one that was sampled, and false for
    /// one that was only recovered from a neighbour's sample.
    pub(super) examined: Vec<(Seen, bool)>,
    pub(super) taken: u32,
    /// How many samples got the wrong lockset because they were delivered late.
    pub(super) skidded: u32,
}

/// Chooses the period adaptively. It is the shortest one whose samples should cost at most `overhead` percent of the
/// run.
pub(super) fn period_for(trace: &Trace, overhead: u32) -> u32 {
    let allowed = u64::from(trace.instructions().max(1)) * u64::from(overhead);
    (u64::from(trace.accesses()) * SAMPLE_COST * 100).div_ceil(allowed).max(1) as u32
}

impl Sampler {
    pub(super) fn sample(self, trace: &Trace, seed: u64) -> Samples {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        // Each period draws from its own random stream. Stream 0 belongs to the scheduler.
        random.set_stream(self.period.into());
        let mut samples = Samples::default();
        for thread in &trace.threads {
            let (mut next, mut recent) = (random.random_range(0..self.period) as usize, Recent::default());
            while let Some(&access) = thread.accesses.get(next) {
                let locks = self.locks_on_delivery(trace, thread, access);
                samples.taken += 1;
                samples.skidded += u32::from(locks != trace.op(access.op).locks);
                recent.examine(next, Seen { op: access.op, locks }, true, &mut samples);
                if self.extend {
                    recent.extend(&thread.accesses, next, locks, &mut samples);
                }
                next += if self.randomise { random.random_range(1..2 * self.period) } else { self.period } as usize;
            }
        }
        samples
    }

    /// The locks that a thread holds when a sample of this access is delivered. Padding before a lock operation is as
    /// long as the skid, so with padding the sample always arrives before the locks change.
    fn locks_on_delivery(self, trace: &Trace, thread: &Thread, access: Access) -> u32 {
        if self.skid && !self.padding { thread.locks_at(access.instruction + SKID) } else { trace.op(access.op).locks }
    }
}

/// Extension looks this many accesses each way, which bounds its work in a huge block.
const REACH: usize = 31;

/// Keeps a thread's access from being examined twice. For each of the last few accesses, it holds the access's index
/// and its place in the samples.
struct Recent([(usize, usize); 2 * REACH + 2]);

impl Default for Recent {
    fn default() -> Self {
        Self([(usize::MAX, 0); 2 * REACH + 2])
    }
}

impl Recent {
    fn examine(&mut self, index: usize, seen: Seen, sampled: bool, samples: &mut Samples) {
        let (known, place) = &mut self.0[index % (2 * REACH + 2)];
        if *known != index {
            (*known, *place) = (index, samples.examined.len());
            samples.examined.push((seen, sampled));
        } else if sampled {
            samples.examined[*place] = (seen, sampled);
        }
    }

    /// Recovers the sample's neighbours in its basic block, where their addresses follow from its registers. A basic
    /// block has no lock operation inside it, so they get the sample's lockset.
    fn extend(&mut self, accesses: &[Access], sample: usize, locks: u32, samples: &mut Samples) {
        let mut recover = |index: usize, changed| {
            if accesses[index].needs & changed == 0 {
                self.examine(index, Seen { op: accesses[index].op, locks }, false, samples);
            }
        };
        let mut changed = 0;
        for index in (sample + 1..accesses.len()).take(REACH).take_while(|&index| !accesses[index].opens_block) {
            changed |= accesses[index].changed;
            recover(index, changed);
        }
        changed = 0;
        for index in (0..sample).rev().take(REACH).take_while(|&index| !accesses[index + 1].opens_block) {
            changed |= accesses[index + 1].changed;
            recover(index, changed);
        }
    }
}

impl Samples {
    /// The cost of the samples, as a percentage of the run's instructions.
    pub(super) fn overhead(&self, trace: &Trace) -> f64 {
        (u64::from(self.taken) * SAMPLE_COST * 100) as f64 / f64::from(trace.instructions().max(1))
    }

    /// Warns of each pair of examined accesses to one location that come from different threads, include a write, and
    /// have no lock in common.
    pub(super) fn warnings(&self, trace: &Trace) -> Conflicts {
        self.warnings_until(trace, |_| false)
    }

    /// Whether the samples give a warning about one of these races.
    pub(super) fn detect(&self, trace: &Trace, races: &Conflicts) -> bool {
        let is_race = |conflict: &Conflict| races.contains_key(conflict);
        !races.is_empty() && self.warnings_until(trace, is_race).keys().any(is_race)
    }

    fn warnings_until(&self, trace: &Trace, is_enough: impl Fn(&Conflict) -> bool) -> Conflicts {
        let mut known: rustc_hash::FxHashMap<u32, Vec<Seen>> = Default::default();
        let mut found = Conflicts::default();
        for &(seen, _) in &self.examined {
            let op = trace.op(seen.op);
            if !trace.is_event(op) {
                continue;
            }
            let known = known.entry(op.target).or_default();
            if known.iter().rev().any(|other| other.locks == seen.locks && trace.op(other.op).is_like(op)) {
                continue;
            }
            for &other in known.iter() {
                if trace.op(other.op).conflicts_with(op) && !trace.share_a_lock(other.locks, seen.locks) {
                    let conflict = op.conflict(trace.op(other.op));
                    found.entry(conflict).or_insert([seen.min(other), seen.max(other)]);
                    if is_enough(&conflict) {
                        return found;
                    }
                }
            }
            known.push(seen);
        }
        found
    }
}

/// Whether a warning is a false alarm caused by skid: its two accesses did have a lock in common.
pub(super) fn is_skid_alarm(trace: &Trace, [first, second]: [Seen; 2]) -> bool {
    trace.share_a_lock(trace.op(first.op).locks, trace.op(second.op).locks)
}
