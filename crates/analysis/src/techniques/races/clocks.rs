//! Happens-before by vector clocks: which conflicting accesses nothing ordered in a run.
//!
//! Creation orders a parent before its child, a join orders a thread before its joiner, and an unlock comes before each
//! later lock of that mutex.

use super::trace::{Conflicts, Kind, Trace};
use rustc_hash::FxHashMap;

/// For each thread, how much of it is known to have happened.
type Clock = Vec<u32>;

fn merge(clock: &mut Clock, other: &Clock) {
    clock.iter_mut().zip(other).for_each(|(own, &other)| *own = other.max(*own));
}

/// A thread's time is the index of its operation, plus 1. So an access happened before all whose clock exceeds its index.
pub(super) fn unordered(trace: &Trace) -> Conflicts {
    let threads = trace.threads.len();
    let mut clocks = vec![vec![0; threads]; threads];
    let mut released: FxHashMap<u32, Clock> = FxHashMap::default();
    // Of a thread's like accesses only the latest matters: if that is ordered, so are those before it.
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
            Kind::Lock => released.get(&op.target).into_iter().for_each(|other| merge(clock, other)),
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
