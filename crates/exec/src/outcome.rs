//! How a run ends.

use crate::Occurrence;
use faultline_ir::{ExprId, FuncId, Gap, SiteId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Passed,
    Failed(Failure),
    /// The input breaks the entry's precondition, or an assumption.
    Excluded(Occurrence),
    /// A loop or a recursion would pass the bound.
    Cut,
    /// The run needs more resources than it may have. That says nothing about whether the program is right.
    TooLarge(Limit),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    ArrayCells,
    Memory,
    Threads,
    /// Evaluating contracts took too many steps.
    ContractSteps,
    /// A contract computed a number that does not fit in 128 bits, or in the type that must hold it.
    ContractNumber,
    /// The run does something that the interpreter has no model of.
    Unmodelled(Gap),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Failure {
    pub fault: Fault,
    /// Where the run failed. For a contract, this is the first clause that is false.
    pub at: Occurrence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Postcondition,
    /// The program called a function without meeting its precondition.
    Precondition,
    Assertion,
    ErrorCall,
    WrongResult,
    WrongOutput,
    /// The expression, if there is one, is the division that trapped or the pointer that cannot be followed.
    Crash(Crash, Option<ExprId>),
    /// A contract could not be evaluated. No run fails with this: it ends as [`Outcome::TooLarge`].
    Undecided(Limit),
    Deadlock,
    StepLimit,
    DepthLimit,
    OutputLimit,
    /// Too many blocks of the heap were made and not freed.
    BlockLimit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crash {
    BadIndex {
        index: i64,
        length: u32,
    },
    DivisionByZero,
    /// C divides the least integer by -1.
    QuotientTooLarge,
    Null,
    Dangling,
    /// A step outside a block of the heap. The index and the length count its elements, and `is_cut` says that the
    /// block ends within one.
    OutsideBlock {
        index: i32,
        length: u32,
        is_cut: bool,
        made: SiteId,
    },
    UseAfterFree(Freed),
    SecondFree(Freed),
    /// What is freed is not the start of a block. If it is within one, this is where that was made.
    WrongFree(Option<SiteId>),
    /// `qsort` or `bsearch` is given a size that cuts an element.
    WrongSize,
    /// Their comparator takes an element for one of another type.
    WrongType,
    /// A write to a string literal, or to a `const` object of static storage.
    ReadOnly,
    NegativeSize(i64),
    /// A `Scanner` found nothing, or a token of another type.
    BadToken,
    ClosedScanner,
    /// An exception that nothing catches.
    Thrown(crate::ObjectId),
    BadCast {
        class: faultline_ir::ClassId,
        wanted: faultline_ir::ClassId,
    },
    /// Java's `%c` is given a number that is no character.
    BadCodePoint,
    /// The text that `printf(text)` takes for its format has a directive.
    StrayDirective,
    /// A contract called this function outside its precondition, or so that it crashed.
    Undefined(FuncId),
}

/// Where a block was made and freed. One that came with the input was made nowhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Freed {
    pub made: Option<SiteId>,
    pub freed: SiteId,
}

impl Outcome {
    pub fn failure(self) -> Option<Failure> {
        match self {
            Self::Failed(failure) => Some(failure),
            _ => None,
        }
    }

    /// Whether the run was stopped by a limit on something that it uses up as it goes, and that its state does not show.
    #[doc(hidden)]
    pub fn has_used_up_a_limit(self) -> bool {
        match self {
            Self::Failed(failure) => matches!(failure.fault, Fault::StepLimit | Fault::OutputLimit | Fault::BlockLimit),
            Self::TooLarge(limit) => matches!(limit, Limit::ContractSteps | Limit::Memory),
            Self::Passed | Self::Excluded(_) | Self::Cut => false,
        }
    }
}

impl Fault {
    /// Whether the run was stopped by a limit that an endless run would meet. The run may still have been merely long.
    pub fn is_endless(self) -> bool {
        matches!(self, Self::StepLimit | Self::DepthLimit | Self::OutputLimit | Self::BlockLimit)
    }
}
