//! Instructions, and the blocks that they form.

use crate::{ExprId, FuncId, LocalId, LoopId, Place, PrintPiece, ScanDirective, SiteId, Type};
use cranelift_entity::entity_impl;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct BlockId(u32);
entity_impl!(BlockId, "b");

#[derive(Clone, Debug)]
pub struct Block {
    pub instrs: Vec<Instr>,
    pub terminator: Terminator,
    /// The innermost loop around this block.
    pub in_loop: Option<LoopId>,
    /// The classes of exception that a `try` around this block catches, or that the contract lets out.
    pub catches: Vec<crate::ClassId>,
}

#[derive(Clone, Debug)]
pub enum Instr {
    /// A declaration. A register becomes uninitialised; a local in memory gets a new object of `cells` cells.
    ///
    /// A register that is declared with an initialiser has only its `Assign`. An object that has one is `zeroed`.
    Declare {
        site: SiteId,
        local: LocalId,
        cells: Option<ExprId>,
        zeroed: bool,
    },
    /// An assignment that the user wrote, and that may be to blame. The place's pointer is evaluated first.
    Assign {
        site: SiteId,
        place: Place,
        value: ExprId,
    },
    /// Keeps part of the statement at `site` in a temporary, or in a local's new object. It is never to blame by
    /// itself.
    Hold {
        site: SiteId,
        place: Place,
        value: ExprId,
    },
    /// Java's `new T[a][b]`, zeroed, into a temporary. `element` is what the outermost array holds.
    NewArray {
        site: SiteId,
        target: LocalId,
        element: Type,
        lengths: Vec<ExprId>,
    },
    /// A new Java object, zeroed, into a temporary. Its constructor is a call of its own.
    New {
        site: SiteId,
        target: LocalId,
        class: crate::ClassId,
    },
    /// Java's `Arrays.copyOfRange`, into a temporary.
    CopyRange {
        site: SiteId,
        target: LocalId,
        array: ExprId,
        from: ExprId,
        to: ExprId,
    },
    /// Java's `Arrays.fill`, and the core of `memset`: one assignment to the cells `from..to`, counted from `array`.
    Fill {
        site: SiteId,
        array: ExprId,
        from: ExprId,
        to: ExprId,
        value: ExprId,
    },
    /// A struct is passed as a pointer that the callee copies from, and returned through a hidden first parameter.
    Call {
        site: SiteId,
        callee: FuncId,
        arguments: Vec<Argument>,
        target: Option<LocalId>,
    },
    /// A call of a [`crate::Role::Library`] function. To whoever watches, it is one step.
    Library {
        site: SiteId,
        routine: FuncId,
        arguments: Vec<ExprId>,
        target: Option<LocalId>,
    },
    /// C's `malloc` and its kin, into a temporary. The block holds as many cells of `element` as fit in `bytes`. If that
    /// type is `Void`, the block gets its cells at the first [`Self::View`].
    ///
    /// `realloc` has an `old` block, which the new one starts as a copy of, and which is freed.
    Allocate {
        site: SiteId,
        target: LocalId,
        element: Type,
        bytes: ExprId,
        zeroed: bool,
        old: Option<ExprId>,
    },
    Free {
        site: SiteId,
        pointer: ExprId,
    },
    /// A `void *` is about to be used as a pointer to `element`. Cells cannot be split or joined, so if those that it
    /// points to are of another kind, the run ends with [`Gap::Bytes`].
    View {
        site: SiteId,
        pointer: ExprId,
        element: Type,
    },
    /// C's `sprintf`. With `room`, it stores at most that many characters, the final 0 among them.
    PrintTo {
        site: SiteId,
        to: ExprId,
        room: Option<ExprId>,
        pieces: Vec<PrintPiece>,
        target: Option<LocalId>,
    },
    /// The next `__VERIFIER_nondet_*` value, into a temporary.
    Nondet {
        site: SiteId,
        target: LocalId,
    },
    Check {
        site: SiteId,
        check: Check,
        condition: ExprId,
    },
    /// `target` is a temporary for the number of characters written.
    Print {
        site: SiteId,
        pieces: Vec<PrintPiece>,
        target: Option<LocalId>,
    },
    /// Reads standard input. `target` is a temporary for what `scanf` returns.
    Scan {
        site: SiteId,
        directives: Vec<ScanDirective>,
        target: Option<LocalId>,
    },
    Thread {
        site: SiteId,
        op: ThreadOp,
    },
}

/// Passing an argument is an assignment to its parameter, with a site of its own.
#[derive(Clone, Copy, Debug)]
pub struct Argument {
    pub site: SiteId,
    pub value: ExprId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Check {
    /// A false condition fails the run.
    Assert,
    /// An assertion that opens a loop's header.
    LoopInvariant,
    /// An assertion that was written as `unreachable`.
    Unreachable,
    /// A false condition means that the input is not one to consider.
    Assume,
    /// A false condition means that Faultline cannot follow the run any further.
    Modelled(Gap),
}

/// Something that the language allows, and that typed cells or a fixed input cannot express.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    /// Values are read as another type, or only some of their bytes are.
    Bytes,
    /// `ungetc` pushes back a character other than the one that was just read.
    OtherCharacter,
    /// A function is called through a pointer to a function of another type.
    Signature,
    /// `qsort` or `bsearch` is given a size that cuts an element. That is the program's mistake, so the run fails.
    ElementSize,
    /// Java's library is used in a way that Faultline's own does not have.
    Library,
    /// A method is called on an input of an interface that no class of the program implements.
    NoClass,
}

impl Gap {
    /// Completes "Faultline cannot follow ...".
    pub fn name(self) -> &'static str {
        match self {
            Self::Bytes => "the bytes of a value that is used as another type, or only in part",
            Self::OtherCharacter => "`ungetc` of a character other than the one just read",
            Self::ElementSize => "a size that cuts the elements of an array",
            Self::Library => "this use of the library, which is right in Java but has no model here",
            Self::NoClass => "a call of a method that no class of the program has",
            Self::Signature => "a call through a pointer to a function of another type",
        }
    }
}

/// A thread's handle is an `unsigned long`, and a mutex is one `int` cell.
#[derive(Clone, Copy, Debug)]
pub enum ThreadOp {
    Create {
        handle: ExprId,
        function: FuncId,
        argument: ExprId,
    },
    Join {
        handle: ExprId,
    },
    Lock {
        mutex: ExprId,
    },
    Unlock {
        mutex: ExprId,
    },
    /// Stores what a joined thread returned, unless `target` is null.
    Result {
        handle: ExprId,
        target: ExprId,
    },
    /// Ends the running thread, however deep in calls it is.
    Exit {
        result: ExprId,
    },
}

#[derive(Clone, Debug)]
pub enum Terminator {
    /// `site` is a `break`, `continue` or `goto` that the user wrote, or the head of a `for` without a test.
    Jump { site: Option<SiteId>, target: BlockId },
    /// The whole test of an `if`, a loop, a `?:` or a `case`: what can be deviated.
    Branch { site: SiteId, condition: ExprId, then: BlockId, otherwise: BlockId },
    /// A test that the user did not write as one, and that is never deviated: see [`crate::ExprKind::Logic`].
    ShortCircuit { site: SiteId, condition: ExprId, then: BlockId, otherwise: BlockId },
    /// Falling off the end has the closing brace as its site, and no value.
    Return { site: SiteId, value: Option<ExprId> },
    /// `exit` or `abort`.
    Exit { site: SiteId },
    /// A call of `reach_error` or its kin.
    Error { site: SiteId },
    /// An exception that nothing catches. One that is caught is a jump, or a return with [`crate::Program::thrown`] set.
    Throw { site: SiteId, exception: ExprId },
}

impl Instr {
    #[inline]
    pub fn site(&self) -> SiteId {
        match *self {
            Self::Declare { site, .. }
            | Self::Assign { site, .. }
            | Self::Hold { site, .. }
            | Self::NewArray { site, .. }
            | Self::New { site, .. }
            | Self::CopyRange { site, .. }
            | Self::Fill { site, .. }
            | Self::Call { site, .. }
            | Self::Library { site, .. }
            | Self::Allocate { site, .. }
            | Self::Free { site, .. }
            | Self::View { site, .. }
            | Self::PrintTo { site, .. }
            | Self::Nondet { site, .. }
            | Self::Check { site, .. }
            | Self::Print { site, .. }
            | Self::Scan { site, .. }
            | Self::Thread { site, .. } => site,
        }
    }
}

impl Terminator {
    #[inline]
    pub fn site(&self) -> Option<SiteId> {
        match *self {
            Self::Jump { site, .. } => site,
            Self::Branch { site, .. }
            | Self::ShortCircuit { site, .. }
            | Self::Return { site, .. }
            | Self::Exit { site }
            | Self::Throw { site, .. }
            | Self::Error { site } => Some(site),
        }
    }

    pub fn successors(&self) -> impl Iterator<Item = BlockId> + use<> {
        let successors = match *self {
            Self::Jump { target, .. } => [Some(target), None],
            Self::Branch { then, otherwise, .. } | Self::ShortCircuit { then, otherwise, .. } => {
                [Some(then), Some(otherwise)]
            }
            Self::Return { .. } | Self::Exit { .. } | Self::Error { .. } | Self::Throw { .. } => [None, None],
        };
        successors.into_iter().flatten()
    }
}
