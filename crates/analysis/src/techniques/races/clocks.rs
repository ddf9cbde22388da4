//! Happens-before by vector clocks: which conflicting accesses nothing ordered in a run.
//!
//! Creation orders a parent before its child, a join orders a thread before its joiner, and an unlock comes before each
//! later lock of that mutex.

use super::trace::{Conflicts, Kind, Trace};
use rustc_hash::FxHashMap;

/// For each thread, the time up to which its operations are known to have happened.
type Clock = Vec<u32>;

fn merge(clock: &mut Clock, other: &Clock) {
    for (own, &other) in clock.iter_mut().zip(other) {
        *own = other.max(*own);
    }
}

/// Finds the conflicting accesses that nothing ordered.
///
/// A thread's time is the index of its latest operation, plus 1. So an access happened before another if the other's
/// clock, at the first one's thread, is greater than the first one's index.
pub(super) fn unordered(trace: &Trace) -> Conflicts {
    let threads = trace.threads.len();
    let mut clocks = vec![vec![0; threads]; threads];
    let mut released: FxHashMap<u32, Clock> = FxHashMap::default();
    // Among a thread's accesses that are alike, only the latest is kept. If it is ordered, so are those before it.
    let mut latest: Vec<Vec<u32>> = vec![Vec::new(); trace.cells.len()];
    let mut found = Conflicts::default();
    for (index, op) in trace.events() {
        let (thread, target) = (op.thread as usize, op.target as usize);
        let clock = &mut clocks[thread];
        clock[thread] = index + 1;
        match op.kind {
            Kind::Create => clocks[target] = clock.clone(),
            Kind::Join => {
                let joined = clocks[target].clone();
                merge(&mut clocks[thread], &joined);
            }
            Kind::Unlock => released.entry(op.target).or_default().clone_from(clock),
            Kind::Lock => {
                if let Some(other) = released.get(&op.target) {
                    merge(clock, other);
                }
            }
            Kind::Read | Kind::Write => {
                latest[target].retain(|&earlier| !trace.op(earlier).is_like(op));
                for &earlier in latest[target].iter().rev() {
                    let other = trace.op(earlier);
                    if other.conflicts_with(op) && clock[other.thread as usize] <= earlier {
                        found.entry(op.conflict(other)).or_insert_with(|| [earlier, index].map(|op| trace.seen(op)));
                    }
                }
                latest[target].push(index);
            }
        }
    }
    found
}
