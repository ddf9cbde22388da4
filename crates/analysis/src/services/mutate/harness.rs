//! The test data and the checks of a `main` that only exercises the rest of the program.
//!
//! Changing those can always make a run pass, and never mends the program. So no repair edits them, and a ranking puts
//! them last.

use super::outline::is_only_a_check;
use super::{Outline, Role};
use crate::base::session::Session;
use faultline_ir::Instr;
use faultline_syntax::Span;
use faultline_syntax::ast::{Expr, ExprKind, Stmt, StmtKind, UnaryOp};

#[derive(Default)]
pub(crate) struct Harness {
    /// The statements that only set up data, or only check.
    pub(crate) statements: Vec<Span>,
    /// Whether `main` judges the run itself. If it only prints, what looks like data may be a constant of the program.
    pub(crate) has_checks: bool,
    /// The literal arguments of the calls that `main` makes to the program's own functions.
    arguments: Vec<Span>,
}

impl Harness {
    /// It is empty unless the entry is a `main` that reads nothing, calls another function, and computes nothing itself.
    pub(crate) fn of(session: &Session, outline: &Outline) -> Self {
        let main =
            outline.functions().filter(|function| function.name.text == "main").find_map(|main| main.body.as_ref());
        let Some(body) = main.filter(|_| session.function().name == "main") else { return Self::default() };
        let is_own =
            |call: &Expr| matches!(&call.kind, ExprKind::Call { name, .. } if outline.function(&name.text).is_some());
        let spots = || outline.spots.iter().filter(|spot| body.span.contains(spot.expr.span));
        let calls_another = session.function().instrs().any(|instr| matches!(instr, Instr::Call { .. }));
        if !calls_another || session.signature().reads_stdin || body.statements.iter().any(|it| computes(it, false)) {
            return Self::default();
        }
        let statements = body.statements.iter().filter(|it| is_only_a_check(it) || sets_up_data(it));
        let arguments =
            spots().filter(|it| it.role == Role::Value && it.parent.is_some_and(is_own) && is_data(it.expr));
        Self {
            statements: statements.map(|statement| statement.span).collect(),
            has_checks: body.statements.iter().any(is_only_a_check),
            arguments: arguments.map(|spot| spot.expr.span).collect(),
        }
    }

    pub(crate) fn holds(&self, code: Span) -> bool {
        self.statements.iter().chain(&self.arguments).any(|span| span.contains(code))
    }
}

/// Whether a statement gives a variable a value that is worked out there, or that changes from one iteration to the
/// next. The counter in the head of a `for` does not count. It recurses as deep as the statements nest.
fn computes(statement: &Stmt, is_in_loop: bool) -> bool {
    let is_taken_as_it_is = |value: &Expr| {
        is_data(value) || matches!(value.kind, ExprKind::Call { .. } | ExprKind::New { .. }) || is_size(value)
    };
    match &statement.kind {
        StmtKind::Variables(variables) => !variables.iter().filter_map(|it| it.value.as_ref()).all(is_taken_as_it_is),
        StmtKind::Expr(expr) => match &expr.kind {
            ExprKind::Assign { op: None, value, .. } => is_in_loop || !is_taken_as_it_is(value),
            ExprKind::Assign { .. } | ExprKind::Step { .. } | ExprKind::Comma(_) => true,
            _ => false,
        },
        StmtKind::Block(block) | StmtKind::Switch { body: block, .. } => {
            block.statements.iter().any(|inner| computes(inner, is_in_loop))
        }
        StmtKind::If { branches, otherwise } => branches
            .iter()
            .map(|branch| &branch.body)
            .chain(otherwise.as_deref())
            .any(|body| computes(body, is_in_loop)),
        StmtKind::Loop(repeated) => computes(&repeated.body, true),
        StmtKind::Labeled { body, .. } => computes(body, is_in_loop),
        _ => false,
    }
}

/// Whether an expression is an array's length, as either language writes it.
fn is_size(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Binary { left, .. } => matches!(left.kind, ExprKind::SizeOf(_)),
        kind => matches!(kind, ExprKind::Member { .. }),
    }
}

fn sets_up_data(statement: &Stmt) -> bool {
    match &statement.kind {
        StmtKind::Variables(variables) => variables.iter().all(|it| it.value.as_ref().is_some_and(is_data)),
        StmtKind::Expr(Expr { kind: ExprKind::Assign { op: None, value, .. }, .. }) => is_data(value),
        _ => false,
    }
}

/// Whether an expression is made of literals alone.
fn is_data(expr: &Expr) -> bool {
    use ExprKind::{Bool, Char, Double, Float, Int, List, NewArray, String, Unary};
    match &expr.kind {
        Int { .. } | Float(_) | Double(_) | Bool(_) | Char(_) | String(_) => true,
        Unary { op: UnaryOp::Neg, operand, .. } => is_data(operand),
        List(elements) => elements.iter().all(|element| is_data(&element.value)),
        NewArray { lengths, values, .. } => lengths.iter().chain(values.as_deref()).all(is_data),
        _ => false,
    }
}
