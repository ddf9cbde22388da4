//! What JML and ACSL say of a function or a loop, beyond plain conditions.

use super::{Clause, Expr, Name, Variable};
use crate::Span;

/// A function's contract, less the `requires` and `ensures` that hold in every case.
#[derive(Clone, Debug, Default)]
pub struct Contract {
    pub cases: Vec<Case>,
    pub coverage: Vec<Coverage>,
    /// What every recursive call must make smaller: ACSL's `decreases`, or JML's `measured_by`.
    pub measure: Option<Clause>,
    pub purity: Option<Purity>,
    /// JML's `helper`: the invariants of the class are not its concern.
    pub is_helper: bool,
    pub may_return_null: bool,
    /// Each clause and keyword as it was written, without its semicolon. These include the plain clauses.
    pub parts: Vec<Span>,
}

/// The modifier that forbids a method to write anything.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Purity {
    pub span: Span,
    /// It is the keyword `pure` or a form of it, such as `strictly_pure`. Others, such as `no_state`, only imply that.
    pub is_keyword: bool,
}

/// One of JML's specification cases, or one of ACSL's behaviours.
#[derive(Clone, Debug, Default)]
pub struct Case {
    /// Only a behaviour has one.
    pub name: Option<Name>,
    pub span: Span,
    /// It is about calls that throw.
    pub is_exceptional: bool,
    /// It is about calls that do not throw.
    pub is_normal: bool,
    /// The only exceptions that a call may throw.
    pub signals_only: Option<(Vec<super::Type>, Span)>,
    pub signals: Vec<Signals>,
    /// JML's `old` declarations.
    pub definitions: Vec<Variable>,
    /// When the case applies: JML's `requires`, or ACSL's `assumes`. A call must meet those of some JML case, but need
    /// not meet those of any behaviour.
    pub guards: Vec<Clause>,
    /// What a behaviour requires once it applies.
    pub requires: Vec<Clause>,
    pub ensures: Vec<Clause>,
    pub frames: Vec<Frame>,
    /// Those between `{|` and `|}`, which share all of the above.
    pub cases: Vec<Case>,
}

/// `assignable`, `assigns` or `loop assigns`.
#[derive(Clone, Debug)]
pub struct Frame {
    /// Empty for `\nothing`, and absent for `\everything`.
    pub locations: Option<Vec<Expr>>,
    pub span: Span,
}

/// `complete behaviors` or `disjoint behaviors`.
#[derive(Clone, Debug)]
pub struct Coverage {
    pub is_disjoint: bool,
    /// Empty means all of them.
    pub names: Vec<Name>,
    pub span: Span,
}

/// An annotation that is read, but has no part in any verdict.
#[derive(Clone, Debug)]
pub struct Unchecked {
    pub span: Span,
    /// A sentence that says so.
    pub text: String,
}

/// `signals (Type name) condition`: what holds if a call throws that.
#[derive(Clone, Debug)]
pub struct Signals {
    pub ty: super::Type,
    pub name: Option<Name>,
    pub clause: Clause,
}
