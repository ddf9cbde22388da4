//! What the threads did in one run. Every detector and every sampler works from this.

use super::addresses::Sources;
use faultline_exec::{Origin, Pointer};
use faultline_ir::{FuncId, SiteId};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

/// An index into [`Trace::cells`]. A mutex is a cell too.
pub(super) type CellId = u32;
/// An index into [`Trace::locksets`], where 0 is the empty set.
pub(super) type LocksetId = u32;
pub(super) type Ordered<K, V> = IndexMap<K, V, FxBuildHasher>;

#[derive(Default)]
pub(super) struct Trace {
    pub(super) ops: Vec<Op>,
    pub(super) threads: Vec<Thread>,
    pub(super) cells: Ordered<Pointer, Cell>,
    /// Every set of locks that some thread has held. Each set is sorted.
    pub(super) locksets: IndexSet<Vec<CellId>, FxBuildHasher>,
}

#[derive(Clone, Copy)]
pub(super) struct Op {
    pub(super) thread: u32,
    pub(super) kind: Kind,
    /// The cell that is accessed or locked, or the thread that is created or joined.
    pub(super) target: u32,
    pub(super) site: SiteId,
    pub(super) line: u32,
    /// The locks that the thread holds after this operation.
    pub(super) locks: LocksetId,
    pub(super) value: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Read,
    Write,
    Lock,
    Unlock,
    Create,
    Join,
}

pub(super) struct Cell {
    pub(super) origin: Origin,
    /// For a cell on the heap, the line that made its block, and what the block holds.
    pub(super) block: Option<(u32, faultline_ir::Type)>,
    /// The first thread to access the cell.
    pub(super) first: Option<u32>,
    /// Whether any other thread has accessed it too.
    pub(super) shared: bool,
}

/// One thread, as its processor's counters would see it.
pub(super) struct Thread {
    pub(super) function: FuncId,
    /// How many instructions the thread has run. Each step counts as one, and so does each operation.
    pub(super) instructions: u32,
    pub(super) accesses: Vec<Access>,
    /// Each instruction at which the thread's lockset changed, with the new lockset.
    pub(super) lock_changes: Vec<(u32, LocksetId)>,
}

#[derive(Clone, Copy)]
pub(super) struct Access {
    pub(super) op: u32,
    pub(super) instruction: u32,
    /// Whether it is the first of its basic block.
    pub(super) opens_block: bool,
    /// What its address is computed from.
    pub(super) needs: Sources,
    /// The sources that have changed since the thread's previous access.
    pub(super) changed: Sources,
}

/// What a warning is about: a location and two lines, with the lower line first.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Conflict {
    pub(super) cell: CellId,
    pub(super) lines: [u32; 2],
}

/// An access, with the locks that a detector takes it to hold.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Seen {
    pub(super) op: u32,
    pub(super) locks: LocksetId,
}

/// Conflicts, each with a pair of accesses that shows it. The earlier access of the pair comes first.
pub(super) type Conflicts = Ordered<Conflict, [Seen; 2]>;

impl Op {
    pub(super) fn is_access(&self) -> bool {
        matches!(self.kind, Kind::Read | Kind::Write)
    }

    /// Whether two accesses conflict: they come from different threads, and one is a write. Both must be to the same
    /// location.
    pub(super) fn conflicts_with(&self, other: &Self) -> bool {
        self.thread != other.thread && (self.kind == Kind::Write || other.kind == Kind::Write)
    }

    /// Whether two accesses to one location are the same to a detector, so that only one of them need be kept.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        (self.thread, self.line, self.kind, self.locks) == (other.thread, other.line, other.kind, other.locks)
    }

    pub(super) fn conflict(&self, other: &Self) -> Conflict {
        Conflict { cell: self.target, lines: [self.line.min(other.line), self.line.max(other.line)] }
    }
}

impl Trace {
    pub(super) fn op(&self, index: u32) -> &Op {
        &self.ops[index as usize]
    }

    pub(super) fn seen(&self, op: u32) -> Seen {
        Seen { op, locks: self.op(op).locks }
    }

    pub(super) fn locks(&self, id: LocksetId) -> &[CellId] {
        &self.locksets[id as usize]
    }

    pub(super) fn share_a_lock(&self, a: LocksetId, b: LocksetId) -> bool {
        a != 0 && (a == b || self.locks(a).iter().any(|lock| self.locks(b).contains(lock)))
    }

    /// Whether an operation matters to other threads. All do, except an access to a location that only one thread
    /// touches.
    pub(super) fn is_event(&self, op: &Op) -> bool {
        !op.is_access() || self.cells[op.target as usize].shared
    }

    /// The operations that are events, with their indices.
    pub(super) fn events(&self) -> impl Iterator<Item = (u32, &Op)> {
        (0..).zip(&self.ops).filter(|(_, op)| self.is_event(op))
    }

    pub(super) fn accesses(&self) -> u32 {
        self.threads.iter().map(|thread| thread.accesses.len() as u32).sum()
    }

    pub(super) fn instructions(&self) -> u32 {
        self.threads.iter().map(|thread| thread.instructions).sum()
    }
}

impl Thread {
    pub(super) fn locks_at(&self, instruction: u32) -> LocksetId {
        let changes = self.lock_changes.partition_point(|&(at, _)| at <= instruction);
        self.lock_changes[..changes].last().map_or(0, |&(_, locks)| locks)
    }
}
