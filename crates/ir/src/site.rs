//! Sites: the statements and conditions that every technique speaks of.

use crate::{FuncId, Span};
use cranelift_entity::entity_impl;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SiteId(u32);
entity_impl!(SiteId, "s");

/// A statement or a condition. Its line is that of the start of its span.
#[derive(Clone, Debug)]
pub struct Site {
    pub kind: SiteKind,
    pub span: Span,
    pub function: FuncId,
    /// The `#define`s that its code came from.
    pub macros: Vec<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SiteKind {
    Declaration,
    Assignment,
    Argument,
    Return,
    Call,
    /// The test of an `if`.
    If,
    LoopTest,
    Ternary,
    Case,
    Jump,
    Input,
    Output,
    Assertion,
    Assumption,
    Requires,
    Ensures,
    Invariant,
    /// That a loop's variant, or a function's measure, gets smaller.
    Variant,
    /// That a store is one which the frames allow.
    Frame,
    /// That some behaviour applies.
    Complete,
    /// That no two behaviours apply.
    Disjoint,
    /// That a call throws, in a case that is about exceptions.
    MustThrow,
    /// That an exception is one which the contract allows.
    MayThrow,
    /// That a result is not null.
    NonNull,
    /// Code in an annotation.
    Ghost,
    /// Code that keeps values for a clause to use later.
    Bookkeeping,
    /// A function's closing brace.
    End,
    /// The test of whether a `catch` takes an exception.
    Catch,
    /// The way out of a function for an exception.
    Unwinding,
    /// Any other statement.
    Statement,
}

impl SiteKind {
    /// Whether it states what should hold, or what is taken to.
    pub fn is_specification(self) -> bool {
        self.is_contract() || matches!(self, Self::Assertion | Self::Assumption)
    }

    /// Whether it can only have been written in an annotation, and states what should hold.
    pub fn is_contract(self) -> bool {
        use SiteKind::*;
        matches!(
            self,
            Requires | Ensures | Invariant | Variant | Frame | Complete | Disjoint | NonNull | MustThrow | MayThrow
        )
    }
}
