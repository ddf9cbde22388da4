//! Pure, typed expressions. Evaluating one changes nothing, though it may crash.

use crate::{FuncId, GlobalId, LocalId, MathOfOne, MathOfTwo, Scalar, Span};
use cranelift_entity::entity_impl;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ExprId(u32);
entity_impl!(ExprId, "e");

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Scalar,
    pub span: Span,
}

/// Where a scalar is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// For a local that lives in memory, this holds the pointer to its object.
    Local(LocalId),
    /// The cell that a pointer points to. Null, a dead object, or an offset outside the object crashes.
    Cell(ExprId),
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Constant(u64),
    Read(Place),
    /// A pointer to the first cell of a global.
    Global(GlobalId),
    /// `base` moved by `index * stride` cells. Both are integers of any type.
    ///
    /// With a `length`, as for a subscript of a C array, an index outside `0..length` crashes.
    Offset {
        base: ExprId,
        index: ExprId,
        stride: ExprId,
        length: Option<ExprId>,
    },
    /// A pointer to a struct, moved to one of its fields.
    Field {
        base: ExprId,
        offset: u32,
        name: String,
    },
    /// The cells from the second pointer up to the first, as a `long`.
    Distance(ExprId, ExprId),
    /// The cells in the object pointed to, as an `int`: Java's `a.length`.
    Length(ExprId),
    /// C's `strlen`, as an `unsigned long`.
    StringLength(ExprId),
    /// The operand has the result's type.
    Unary(UnaryOp, ExprId),
    /// Both operands have the result's type. A shift's count is taken modulo the width, unless the type is exact.
    Binary(BinaryOp, ExprId, ExprId),
    /// Both operands have one type, and the result is a `Bool`.
    Compare(CompareOp, ExprId, ExprId),
    /// A short-circuit operator on two `Bool`s.
    ///
    /// If the right operand had `effects`, they have been run already, behind a [`crate::Terminator::ShortCircuit`]
    /// on the same `left`, and `right` reads the temporaries that they left.
    Logic {
        op: LogicOp,
        left: ExprId,
        right: ExprId,
        effects: bool,
    },
    /// `?:` in a contract or a constant. Elsewhere it is a branch, so that it can be deviated.
    Choose {
        condition: ExprId,
        then: ExprId,
        otherwise: ExprId,
    },
    /// To this expression's type. To `Bool` is "not zero". A float out of an integer's range converts as the
    /// program's [`crate::Semantics`] say.
    Convert(ExprId),
    /// `\result`, in a postcondition.
    Result,
    /// The value when the function was entered. A scalar parameter in a postcondition is wrapped in this.
    Old(ExprId),
    Quantifier(Quantifier),
    /// The variable of an enclosing quantifier, fold or `Let`.
    Bound(LocalId),
    Fold(Fold),
    /// ACSL's `\let`.
    Let {
        variable: LocalId,
        value: ExprId,
        body: ExprId,
    },
    /// A [`Scalar::Integer`] as this expression's type. Of a run in which it does not fit, nothing is known.
    Narrow(ExprId),
    /// A call in a contract. The callee runs on a copy of memory, with only its preconditions checked.
    Apply {
        callee: FuncId,
        arguments: Box<[ExprId]>,
    },
    /// The cells from a pointer to the end of its object, as an `int`. It is -1 if there is no such place, and a constant
    /// has none `for_writing`.
    Room {
        pointer: ExprId,
        for_writing: bool,
    },
    /// Whether every [`crate::Frame`] in force lets this cell be written. It is true of a cell that does not exist.
    Assignable(ExprId),
    Class(crate::ClassQuery, ExprId),
    /// Whether a call in progress would catch an exception of this class, if one were thrown now.
    WouldCatch(crate::ClassId),
}

/// `body` for all, or for some, `variable` in `low..=high`. What else the range said is part of `body`.
#[derive(Clone, Copy, Debug)]
pub struct Quantifier {
    pub for_all: bool,
    /// A local of [`crate::Storage::Bound`], which only names it.
    pub variable: LocalId,
    /// A [`Scalar::Integer`], as is `high`. Both lie within the variable's type, unless the range is empty.
    pub low: ExprId,
    pub high: ExprId,
    pub body: ExprId,
}

/// `empty`, combined by `op` with `body` for each `variable` in `low..=high`. The bounds are as a [`Quantifier`]'s.
#[derive(Clone, Copy, Debug)]
pub struct Fold {
    pub op: BinaryOp,
    pub variable: LocalId,
    pub low: ExprId,
    pub high: ExprId,
    pub empty: ExprId,
    pub body: ExprId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    Negate,
    /// Logical on a `Bool`, bitwise on an integer.
    Not,
    Abs,
    Math(MathOfOne),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    /// Of integers only.
    Remainder,
    /// This and the next are C's division of signed integers, where x86 also traps on the least integer and -1.
    TrappingDivide,
    TrappingRemainder,
    /// This and the next two also take `Bool`s, without short circuit.
    And,
    Or,
    Xor,
    ShiftLeft,
    /// Copies the sign bit if the type is signed.
    ShiftRight,
    /// Java's `>>>`.
    ShiftRightZeros,
    /// As Java's `Math.min`, for floats too.
    Min,
    Max,
    Math(MathOfTwo),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CompareOp {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LogicOp {
    And,
    Or,
    Implies,
}

impl CompareOp {
    #[doc(hidden)]
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::LessOrEqual => "<=",
            Self::Greater => ">",
            Self::GreaterOrEqual => ">=",
        }
    }

    pub fn holds(self, a: i128, b: i128) -> bool {
        match self {
            Self::Equal => a == b,
            Self::NotEqual => a != b,
            Self::Less => a < b,
            Self::LessOrEqual => a <= b,
            Self::Greater => a > b,
            Self::GreaterOrEqual => a >= b,
        }
    }
}

impl LogicOp {
    /// The value of the left operand for which the right one is evaluated.
    #[inline]
    pub fn continues_on(self) -> bool {
        self != Self::Or
    }

    /// The result when the right operand is skipped.
    #[inline]
    pub fn shortcut(self) -> bool {
        self != Self::And
    }
}

impl ExprKind {
    /// The expressions directly below this one, in the order of evaluation.
    pub fn operands(&self) -> impl Iterator<Item = ExprId> + use<> {
        let operands = match *self {
            Self::Constant(_)
            | Self::Read(Place::Local(_))
            | Self::Global(_)
            | Self::Result
            | Self::Bound(_)
            | Self::WouldCatch(_)
            | Self::Apply { .. } => [None; 4],
            Self::Read(Place::Cell(a))
            | Self::Field { base: a, .. }
            | Self::Length(a)
            | Self::StringLength(a)
            | Self::Unary(_, a)
            | Self::Convert(a)
            | Self::Narrow(a)
            | Self::Room { pointer: a, .. }
            | Self::Assignable(a)
            | Self::Class(_, a)
            | Self::Old(a) => [Some(a), None, None, None],
            Self::Distance(a, b)
            | Self::Binary(_, a, b)
            | Self::Compare(_, a, b)
            | Self::Let { value: a, body: b, .. }
            | Self::Logic { left: a, right: b, .. } => [Some(a), Some(b), None, None],
            Self::Choose { condition: a, then: b, otherwise: c }
            | Self::Quantifier(Quantifier { low: a, high: b, body: c, .. }) => [Some(a), Some(b), Some(c), None],
            Self::Offset { base, index, stride, length } => [Some(base), Some(index), Some(stride), length],
            Self::Fold(Fold { low, high, empty, body, .. }) => [low, high, empty, body].map(Some),
        };
        let arguments = if let Self::Apply { arguments, .. } = self { arguments.to_vec() } else { Vec::new() };
        operands.into_iter().flatten().chain(arguments)
    }

    /// The same, to be replaced.
    pub fn operands_mut(&mut self) -> Vec<&mut ExprId> {
        match self {
            Self::Constant(_) | Self::Read(Place::Local(_)) | Self::Global(_) | Self::Result | Self::Bound(_) => vec![],
            Self::Read(Place::Cell(a)) | Self::Field { base: a, .. } | Self::Room { pointer: a, .. } => vec![a],
            Self::Length(a) | Self::StringLength(a) | Self::Assignable(a) | Self::Class(_, a) => vec![a],
            Self::WouldCatch(_) => vec![],
            Self::Unary(_, a) | Self::Convert(a) | Self::Narrow(a) | Self::Old(a) => vec![a],
            Self::Distance(a, b) | Self::Binary(_, a, b) | Self::Compare(_, a, b) => vec![a, b],
            Self::Logic { left: a, right: b, .. } | Self::Let { value: a, body: b, .. } => vec![a, b],
            Self::Choose { condition, then, otherwise } => vec![condition, then, otherwise],
            Self::Quantifier(Quantifier { low, high, body, .. }) => vec![low, high, body],
            Self::Fold(Fold { low, high, empty, body, .. }) => vec![low, high, empty, body],
            Self::Offset { base, index, stride, length } => [base, index, stride].into_iter().chain(length).collect(),
            Self::Apply { arguments, .. } => arguments.iter_mut().collect(),
        }
    }
}
