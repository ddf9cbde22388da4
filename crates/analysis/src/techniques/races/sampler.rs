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
    /// Thread by thread, each with whether it was sampled, or only recovered.
    pub(super) examined: Vec<(Seen, bool)>,
    pub(super) taken: u32,
    /// Those taken with the wrong lockset.
    pub(super) skidded: u32,
}

/// The adaptive rate: the shortest period whose samples are expected to cost at most this percentage of the run.
pub(super) fn period_for(trace: &Trace, overhead: u32) -> u32 {
    let allowed = u64::from(trace.instructions().max(1)) * u64::from(overhead);
    (u64::from(trace.accesses()) * SAMPLE_COST * 100).div_ceil(allowed).max(1) as u32
}

impl Sampler {
    pub(super) fn sample(self, trace: &Trace, seed: u64) -> Samples {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        // Stream 0 is the scheduler's.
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

    /// Padding is as long as the skid, so a sample arrives before the lock operation that follows it.
    fn locks_on_delivery(self, trace: &Trace, thread: &Thread, access: Access) -> u32 {
        if self.skid && !self.padding { thread.locks_at(access.instruction + SKID) } else { trace.op(access.op).locks }
    }
}

/// Extension looks this many accesses each way, which bounds its work in a huge block.
const REACH: usize = 31;

/// Keeps a thread's access from being examined twice: for each of the last few, its index and its place in the samples.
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

    /// No lock operation lies within a basic block, so the neighbours get the sample's lockset.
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
    /// As a percentage of the run.
    pub(super) fn overhead(&self, trace: &Trace) -> f64 {
        (u64::from(self.taken) * SAMPLE_COST * 100) as f64 / f64::from(trace.instructions().max(1))
    }

    /// Two examined accesses to a location, from different threads, one a write, with no lock in common.
    pub(super) fn warnings(&self, trace: &Trace) -> Conflicts {
        self.warnings_until(trace, |_| false)
    }

    /// Whether some warning is about one of these.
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

/// Whether the two accesses of a warning did have a lock in common, which skid hid.
pub(super) fn is_skid_alarm(trace: &Trace, [first, second]: [Seen; 2]) -> bool {
    trace.share_a_lock(trace.op(first.op).locks, trace.op(second.op).locks)
}
