//! Expressions, of programs and of contracts.

use super::{Name, Parameter, Type};
use crate::Span;

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    /// Without parentheses around the whole, but with those around an operand.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    /// The type is the one that the dialect gives the literal. `value` holds its bits, so Java's `0xFFFFFFFF` and
    /// the `2147483648` of `-2147483648` are both signed and of 32 bits.
    Int {
        value: u64,
        bits: u8,
        signed: bool,
    },
    Float(f32),
    Double(f64),
    /// In C too, where `true` and `false` are not otherwise declared.
    Bool(bool),
    /// What JML's `unreachable` asserts. It is false.
    Unreachable,
    /// A UTF-16 unit in Java; in C the value as an `int`, so `'\xff'` is -1.
    Char(i32),
    /// Without escapes or a closing zero. UTF-8, unless a C escape says otherwise.
    String(Vec<u8>),
    /// Java's `null`. C's `NULL`, `INT_MAX`, `EOF` and the like are names.
    Null,
    /// `this` and `super` are names. `Outer.this` and `Type.class` are members, and `super(x)` is a call.
    Name(String),
    Unary {
        op: UnaryOp,
        op_span: Span,
        operand: Box<Expr>,
    },
    /// ACSL's `a < b < c` reads as `a < b && b < c`, where the span of `&&` is empty.
    Binary {
        op: BinaryOp,
        op_span: Span,
        left: Box<Expr>,
        right: Box<Expr>,
    },
    /// `=`, or with `op` a compound assignment.
    Assign {
        op: Option<BinaryOp>,
        op_span: Span,
        target: Box<Expr>,
        value: Box<Expr>,
    },
    /// `++` (`op` is `Add`) or `--` (`Sub`).
    Step {
        op: BinaryOp,
        op_span: Span,
        is_prefix: bool,
        target: Box<Expr>,
    },
    Conditional {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    Comma(Vec<Expr>),
    /// In C, the cast of a `List` is a compound literal.
    Cast {
        ty: Box<Type>,
        operand: Box<Expr>,
    },
    /// `f(x)`, or in Java `receiver.f(x)`: the receiver of `System.out.println` is the member `out` of `System`.
    Call {
        receiver: Option<Box<Expr>>,
        name: Name,
        arguments: Vec<Expr>,
    },
    /// A call of a C function that is not simply named: `(*f)(x)`, `table[i](x)`.
    CallThrough {
        callee: Box<Expr>,
        arguments: Vec<Expr>,
    },
    Index {
        array: Box<Expr>,
        index: Box<Expr>,
    },
    /// `a.length`, `Integer.MAX_VALUE`, `point.x`. `p->x` reads as `(*p).x`.
    Member {
        object: Box<Expr>,
        name: Name,
    },
    SizeOfType(Box<Type>),
    SizeOf(Box<Expr>),
    /// `{1, 2}`: the initial value of an array or a struct.
    List(Vec<Element>),
    /// `new int[n][m]`, `new int[n][]` or `new int[] {1, 2}`. `ty` is the whole array's, and `values` a `List`.
    NewArray {
        ty: Box<Type>,
        lengths: Vec<Expr>,
        values: Option<Box<Expr>>,
    },
    /// `outer.new Class(arguments) { body }`. The body is a position in [`Unit::classes`](super::Unit::classes).
    New {
        class: Box<Type>,
        arguments: Vec<Expr>,
        body: Option<usize>,
        outer: Option<Box<Expr>>,
    },
    /// `operand instanceof Type name`
    InstanceOf {
        operand: Box<Expr>,
        ty: Box<Type>,
        name: Option<Name>,
    },
    /// A position in [`Unit::classes`](super::Unit::classes).
    Lambda(usize),
    /// `target::name`, where the name may be `new`.
    MethodReference {
        target: Box<Expr>,
        name: Name,
    },
    /// As the statement, but `case 1 -> x;` reads as `case 1: yield x;`.
    Switch {
        value: Box<Expr>,
        body: super::Block,
    },
    /// GNU C's `({ ... })`, which is how a preprocessed `assert` looks. It has no value here.
    Statements(super::Block),
    /// `\result`
    Result,
    /// `\old(x)`
    Old(Box<Expr>),
    /// JML's `(\forall int k; range; body)`, or without a range ACSL's `\forall integer k; body`.
    Quantified {
        quantifier: Quantifier,
        variables: Vec<Parameter>,
        range: Option<Box<Expr>>,
        body: Box<Expr>,
    },
    /// `\at(x, L)`
    At {
        operand: Box<Expr>,
        label: Name,
    },
    /// ACSL's `sorted{L}(a, n)`: the arguments are those of now, and the memory is that of the label.
    CallAt {
        call: Box<Expr>,
        label: Name,
    },
    /// `\let x = value; body`
    Let {
        name: Name,
        ty: Option<Box<Type>>,
        value: Box<Expr>,
        body: Box<Expr>,
    },
    Builtin {
        builtin: Builtin,
        arguments: Vec<Expr>,
    },
    /// `low .. high`, with both ends included, as a subscript or after `+`. JML's `a[*]` has neither.
    Range {
        low: Option<Box<Expr>>,
        high: Option<Box<Expr>>,
    },
    /// The call is in one of these behaviours: what ACSL's `for` puts before a condition.
    InBehavior(Vec<Name>),
    /// A term of JML or ACSL that has no meaning here, by name. The clause that holds it is not checked.
    Unread(String),
    /// Stands where an error was reported.
    Error,
}

/// One value of a `List`.
#[derive(Clone, Debug)]
pub struct Element {
    pub designator: Option<Designator>,
    pub value: Expr,
}

/// C's `.x =` or `[2] =`.
#[derive(Clone, Debug)]
pub enum Designator {
    Field(Name),
    Index(Expr),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quantifier {
    ForAll,
    Exists,
    Sum,
    Product,
    Min,
    Max,
    /// `\num_of` or `\numof`.
    Count,
    /// The last argument of one of ACSL's folds.
    Lambda,
}

/// A word of contracts that is written like a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {
    /// ACSL's `\sum(low, high, \lambda ...)` and its kin, and `\min` and `\max` of two numbers.
    Fold(Quantifier),
    Abs,
    Valid,
    ValidRead,
    Separated,
    Fresh,
    NonNullElements,
    NotModified,
    IsFinite,
    IsNan,
    /// ACSL's `x \in {1, 2}` or `x \in (1..9)`. The first argument is `x`.
    In,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    Plus,
    Neg,
    Not,
    BitNot,
    Deref,
    AddressOf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Shl,
    Shr,
    /// `>>>`
    UnsignedShr,
    BitAnd,
    BitOr,
    BitXor,
    Lt,
    Le,
    Gt,
    Ge,
    Eq,
    Ne,
    And,
    Or,
    /// `==>`
    Implies,
    /// `<==>`
    Iff,
}
