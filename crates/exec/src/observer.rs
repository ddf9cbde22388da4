//! The one hook through which everything watches a run.

use crate::{Machine, Occurrence, Pointer, ThreadId};
use faultline_ir::{ExprId, FuncId, LocalId, LoopId};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Location {
    /// A local of the current frame.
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
    /// A value was stored. The observer hears of it afterwards, so it sees the new value in the machine.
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
    /// A function that a contract calls read what was never written. It runs apart, so there is no place to name.
    UninitialisedInContract,
    /// A function has been entered. Its frame is the current one, and its precondition holds.
    Enter(FuncId),
    /// A function is returning. Its frame is still the current one, and its postcondition is yet to be checked.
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
