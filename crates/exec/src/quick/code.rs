//! A function as a flat list of operations on registers. The first registers hold its locals, and the rest its
//! constants and temporaries.

use faultline_ir::{BinaryOp, BlockId, CompareOp, FuncId, Scalar, SiteId, SiteKind, UnaryOp};
use std::cell::RefCell;

/// A byte can name every register, so reading one needs no bounds check.
pub(super) type Register = u8;
pub(super) type Registers = [Option<u64>; 256];

pub(crate) struct Code {
    pub(super) ops: Vec<Op>,
    /// For each operation, the block and the index of the step that it belongs to.
    pub(super) steps: Vec<(BlockId, u32)>,
    /// For each block, where each of its steps begins among the operations.
    pub(super) starts: Vec<Vec<u32>>,
    pub(super) edges: Vec<Edge>,
    pub(super) calls: Vec<LibraryCall>,
    /// The constants stay here between runs. A frame's locals are copied in before the code runs, and out after it.
    pub(super) registers: RefCell<Box<Registers>>,
}

/// One operation. If it has a result, that goes to the first register named.
///
/// Only the last operation of a step changes a variable, so a step can be given up halfway and left to the interpreter.
#[derive(Clone, Copy)]
#[repr(u8)]
pub(super) enum Op {
    Copy(Register, Register),
    AddInts(Register, Register, Register),
    SubtractInts(Register, Register, Register),
    MultiplyInts(Register, Register, Register),
    RemainderInts(Register, Register, Register),
    Test(Register, Test),
    Unary(Register, UnaryOp, Scalar, Register),
    Binary(Register, BinaryOp, Scalar, Register, Register),
    Compare(Register, CompareOp, Scalar, Register, Register),
    Convert(Register, Scalar, Scalar, Register),
    Address(Register, Cell),
    /// The address of a row of a table, or of a struct in an array: `base`, `index`, `stride` and `length`.
    Row(Register, [Register; 4]),
    /// The last operand is how many of the cell's 64 bits the type drops, which is slow to ask it at each read.
    Load(Register, Cell, u8),
    Length(Register, Register),
    Class(Register, faultline_ir::ClassQuery, Register),
    Store(Cell, Register),
    NewObject(Register),
    /// An array of one dimension, whose length is in the second register.
    NewArray(Register, Register),
    /// The call with this index.
    Library(u32),
    /// Only a library function has this.
    Return(Option<Register>),
    /// A variable is declared without a value.
    Clear(Register),
    Check(Register),
    /// A short circuit within an expression. If the test holds, this many of the following operations are skipped.
    Skip(Test, u32),
    /// Leaves the block by the edge with this index.
    Jump(u32),
    /// Leaves the block by `edge` if the test holds. If not, the last part of a condition leaves by the next edge in the
    /// list, and an earlier part goes on. `kind` is that of the condition's site, and is `None` for a short circuit.
    Branch {
        test: Test,
        edge: u32,
        is_last: bool,
        kind: Option<SiteKind>,
    },
    /// The step is left to the interpreter.
    Leave,
}

pub(super) struct LibraryCall {
    pub(super) site: SiteId,
    pub(super) routine: FuncId,
    /// For each argument, the caller's register and the routine's.
    pub(super) arguments: Vec<(Register, Register)>,
    pub(super) target: Option<(Register, Option<Scalar>)>,
}

/// A comparison of the integers or pointers in two registers.
#[derive(Clone, Copy)]
pub(super) struct Test {
    operands: [Register; 2],
    /// One bit each for less, equal and greater, which is set if the comparison is then true.
    orders: u8,
    /// Shifting by this much puts a number's sign in the top bit.
    shift: u8,
}

impl Test {
    /// Whether values of this type can be compared as signed 64-bit numbers.
    pub(super) fn suits(op: CompareOp, ty: Scalar) -> bool {
        let is_equation = matches!(op, CompareOp::Equal | CompareOp::NotEqual);
        !ty.is_floating() && ty != Scalar::Integer && (is_equation || ty.is_signed() || ty.bits() < u64::BITS)
    }

    pub(super) fn new(op: CompareOp, ty: Scalar, operands: [Register; 2]) -> Self {
        let bit = |order: u64| u8::from(crate::ops::compare(op, Scalar::INT, order, 1)) << order;
        let shift = if ty.is_signed() { u64::BITS - ty.bits() } else { 0 };
        Self { operands, orders: bit(0) | bit(1) | bit(2), shift: shift as u8 }
    }

    /// The test of whether this one comes out as `value`.
    pub(super) fn is(self, value: bool) -> Self {
        if value { self } else { Self { orders: !self.orders, ..self } }
    }

    #[inline(always)]
    pub(super) fn holds(self, registers: &Registers) -> Option<bool> {
        let number = |side: usize| Some((registers[usize::from(self.operands[side])]? << self.shift) as i64);
        Some(self.orders >> (number(0)?.cmp(&number(1)?) as i8 + 1) & 1 == 1)
    }
}

/// The cell at `base[index]`. The index must be below `length`.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub(super) base: Register,
    pub(super) index: Register,
    pub(super) length: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) from: BlockId,
    pub(super) to: BlockId,
    /// The steps of the block that the edge leaves. Its end counts too, unless that is a jump which nobody wrote.
    pub(super) behind: u32,
    /// The instructions of the block that it enters.
    pub(super) ahead: u32,
    /// The first operation of the block that it enters.
    pub(super) start: u32,
    pub(super) turn: Turn,
}

/// What an edge means to the loops around it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Turn {
    None,
    /// The edge goes back to the test of the same loop.
    NextIteration,
    /// The edge goes from a loop's test into its body.
    Body,
    /// The edge leaves the innermost loop.
    Out,
    Other,
}
