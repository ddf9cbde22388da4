//! The terms that stand beside a machine's values. A value that has none is a constant.

use super::dependence::Unfollowed;
use super::references::Case;
use faultline_exec::{Machine, ObjectId, Pointer, ThreadId};
use faultline_ir::LocalId;
use faultline_solver::Term;
use rustc_hash::FxHashMap;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// A value as a term, with the bits that it had on the run. A pointer's term is its offset, as a `long`,
/// unless the term is one of [`Shadow::references`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Value {
    pub(super) term: Term,
    pub(super) bits: u64,
}

/// A temporary holds part of a statement, so what its operations demand goes to the constraint that reads it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Held {
    pub(super) term: Term,
    pub(super) demand: Option<Term>,
}

pub(super) type Cells = FxHashMap<Pointer, Term>;

#[derive(Default)]
pub(super) struct FrameShadow {
    pub(super) locals: FxHashMap<LocalId, Held>,
    /// For `\old`.
    pub(super) arguments: Vec<(LocalId, Term)>,
    pub(super) entry_cells: Option<Rc<Cells>>,
}

#[derive(Default)]
pub(super) struct Shadow {
    frames: FxHashMap<(ThreadId, usize), FrameShadow>,
    pub(super) cells: Cells,
    /// The length of each Java array, and the bytes of each block.
    pub(super) lengths: FxHashMap<ObjectId, Term>,
    /// For each term that stands for one of several pointers, what those are.
    pub(super) references: RefCell<FxHashMap<Term, Rc<[Case]>>>,
    pub(super) has_unfollowed: Cell<bool>,
    /// Present while dependences are traced.
    pub(super) unfollowed: Option<RefCell<Vec<Unfollowed>>>,
}

impl Shadow {
    pub(super) fn frame(&self, machine: &Machine) -> Option<&FrameShadow> {
        self.frames.get(&(machine.thread_id(), machine.depth()))
    }

    pub(super) fn frame_mut(&mut self, thread: ThreadId, depth: usize) -> &mut FrameShadow {
        self.frames.entry((thread, depth)).or_default()
    }
}
