//! Statements.

use super::{Clause, Enumerator, Expr, Frame, Name, Variable};
use crate::Span;

#[derive(Clone, Debug)]
pub struct Block {
    pub statements: Vec<Stmt>,
    /// With the braces.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    /// With the closing semicolon, except in the head of a `for`.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum StmtKind {
    /// A lone `;`, or what is left of a local `typedef`, `struct` or prototype.
    Empty,
    Block(Block),
    Variables(Vec<Variable>),
    Enum(Vec<Enumerator>),
    /// C's `assert(x);` is a call like any other.
    Expr(Expr),
    /// `if`, each `else if` after it, and the last `else`. A ladder is flat, however long.
    If {
        branches: Vec<Branch>,
        otherwise: Option<Box<Stmt>>,
    },
    /// The body holds [`StmtKind::Case`] marks. Java's `case 1 -> x;` reads as `case 1: x; break;`.
    Switch {
        value: Expr,
        body: Block,
    },
    /// `case value:`, or `default:`. Always directly in the body of a `switch`.
    Case(Option<Expr>),
    Loop(Box<Loop>),
    Break(Option<Name>),
    Continue(Option<Name>),
    Return(Option<Expr>),
    Goto(Name),
    Throw(Expr),
    Try(Box<Try>),
    Yield(Expr),
    /// The declaration of a local class, by its position in [`Unit::classes`](super::Unit::classes).
    Class(usize),
    Labeled {
        label: Name,
        body: Box<Stmt>,
    },
    /// Java's `assert`, without its message, or `//@ assert`.
    Assert {
        condition: Expr,
        in_contract: bool,
    },
    /// `//@ assume`.
    Assume(Expr),
    /// JML's `show`.
    Show(Vec<Expr>),
    /// What follows `ghost` or `set`. Its declarations last to the end of the block around it.
    Ghost(Vec<Stmt>),
}

#[derive(Clone, Debug)]
pub struct Branch {
    pub condition: Expr,
    pub body: Stmt,
}

#[derive(Clone, Debug)]
pub struct Loop {
    pub kind: LoopKind,
    pub invariants: Vec<Clause>,
    /// The numbers that every iteration must make smaller.
    pub variants: Vec<Clause>,
    pub frames: Vec<Frame>,
    pub body: Stmt,
    /// From `while` or `for` to the closing parenthesis.
    pub head: Span,
}

#[derive(Clone, Debug)]
pub enum LoopKind {
    While(Expr),
    DoWhile(Expr),
    /// Java's `i++, j--` reads as the comma operator.
    For {
        start: Option<Stmt>,
        condition: Option<Expr>,
        step: Option<Expr>,
    },
    ForEach {
        variable: Variable,
        array: Expr,
    },
}

#[derive(Clone, Debug)]
pub struct Try {
    /// Each declares a variable, or is the name of one.
    pub resources: Vec<Stmt>,
    pub body: Block,
    pub catches: Vec<Catch>,
    pub finally: Option<Block>,
}

#[derive(Clone, Debug)]
pub struct Catch {
    pub types: Vec<super::Type>,
    pub name: Name,
    /// From `catch` to the closing parenthesis.
    pub head: Span,
    pub body: Block,
}
