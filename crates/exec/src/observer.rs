//! The one hook through which everything watches a run.

use crate::{Machine, Occurrence, Pointer, ThreadId};
use faultline_ir::{ExprId, FuncId, LocalId, LoopId};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Location {
    /// Of the current frame.
    Local(LocalId),
    Cell(Pointer),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// An instruction or a terminator is about to run. One statement may have several.
    Step(Occurrence),
    /// A condition was `value`, and the run goes the `taken` way.
    Branch {
        at: Occurrence,
        value: bool,
        taken: bool,
    },
    /// An operand of `&&`, `||` or `==>` was evaluated.
    Operand {
        expr: ExprId,
        value: bool,
    },
    Load(Pointer),
    /// Comes after the store.
    Store {
        location: Location,
        value: u64,
    },
    Overflow(ExprId),
    /// The expression read what was never written.
    Uninitialised {
        expr: ExprId,
        location: Location,
    },
    /// The function's frame is the current one, and its precondition holds.
    Enter(FuncId),
    /// The function's frame is still the current one, and its postcondition is yet to be checked.
    Leave {
        function: FuncId,
        result: Option<u64>,
    },
    /// An iteration is about to start, with its test if it has one.
    LoopHead(LoopId),
    /// One piece of a print wrote these bytes of the output.
    Output {
        piece: usize,
        bytes: Range<usize>,
    },
    Spawn(ThreadId),
    Join(ThreadId),
    Lock(Pointer),
    Unlock(Pointer),
}

pub trait Observer {
    fn observe(&mut self, event: Event, machine: &Machine);
}

/// Watches nothing.
impl Observer for () {
    fn observe(&mut self, _: Event, _: &Machine) {}
}

impl<F: FnMut(Event, &Machine)> Observer for F {
    fn observe(&mut self, event: Event, machine: &Machine) {
        self(event, machine);
    }
}
