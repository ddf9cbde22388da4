//! The lockset algorithm of Savage, Burrows, Nelson, Sobalvarro and Anderson (Eraser, 1997).
//!
//! Eraser names the access at which a location runs out of candidate locks. Here a warning also names the other access.

use super::trace::{CellId, Conflicts, Kind, Op, Trace};

#[derive(Clone, Default)]
pub(super) enum State {
    #[default]
    New,
    Exclusive(u32),
    /// Several threads use the location. The list holds the candidate locks: those held at every access since it was
    /// shared.
    Shared(Vec<CellId>),
    SharedModified(Vec<CellId>),
}

impl State {
    pub(super) fn access(&mut self, op: &Op, held: &[CellId]) {
        let modified = op.kind == Kind::Write || matches!(self, Self::SharedModified(_));
        let shared = if modified { Self::SharedModified } else { Self::Shared };
        *self = match std::mem::take(self) {
            Self::New => Self::Exclusive(op.thread),
            Self::Exclusive(owner) if owner == op.thread => Self::Exclusive(owner),
            Self::Exclusive(_) => shared(held.to_vec()),
            Self::Shared(mut candidates) | Self::SharedModified(mut candidates) => {
                candidates.retain(|lock| held.contains(lock));
                shared(candidates)
            }
        };
    }

    pub(super) fn warns(&self) -> bool {
        matches!(self, Self::SharedModified(candidates) if candidates.is_empty())
    }
}

/// Runs Eraser over a trace. An access that gives a warning is paired with the latest earlier one that conflicts with
/// it and has no lock in common. It is also paired with every such access that is in `unordered`.
pub(super) fn warnings(trace: &Trace, unordered: &Conflicts) -> Conflicts {
    let mut cells: Vec<(State, Vec<u32>)> = vec![Default::default(); trace.cells.len()];
    let mut found = Conflicts::default();
    for (index, op) in trace.events().filter(|(_, op)| op.is_access()) {
        let (state, latest) = &mut cells[op.target as usize];
        let had_warned = state.warns();
        state.access(op, trace.locks(op.locks));
        latest.retain(|&earlier| !trace.op(earlier).is_like(op));
        if state.warns() {
            let others = || latest.iter().rev().map(|&it| (it, trace.op(it))).filter(|it| it.1.thread != op.thread);
            let conflicting = || others().filter(|(_, other)| other.conflicts_with(op));
            let unguarded = || conflicting().filter(|(_, other)| !trace.share_a_lock(other.locks, op.locks));
            // The candidates can run out even though each pair of accesses has a lock in common. The first warning must
            // still name some other access.
            let any = || conflicting().chain(others()).next().filter(|_| !had_warned);
            let racing = unguarded().filter(|(_, other)| unordered.contains_key(&op.conflict(other)));
            for (earlier, other) in unguarded().next().or_else(any).into_iter().chain(racing) {
                let conflict = op.conflict(other);
                let pair = || unordered.get(&conflict).copied().unwrap_or([earlier, index].map(|op| trace.seen(op)));
                found.entry(conflict).or_insert_with(pair);
            }
        }
        latest.push(index);
    }
    found
}
