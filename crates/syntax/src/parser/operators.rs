//! Expressions with infix operators, by precedence climbing.

use super::limits::Size;
use super::{Mode, Parsed, Parser};
use crate::ast::{BinaryOp, Builtin, Expr, ExprKind, UnaryOp};
use crate::{Diagnostic, Span};

/// A longer run of `&&` or `||` is regrouped in pairs, which keeps its meaning and makes it shallow.
const LONGEST_LEFT_LEANING_RUN: usize = 32;

// Precedences, the loosest first. Those above these are in `binary_op`.
const COMMA: u8 = 0;
const ASSIGNMENT: u8 = 1;
const CONDITIONAL: u8 = 2;
/// That of `==`, which in ACSL is that of every comparison.
const EQUALITY: u8 = 11;
const ORDER: u8 = 12;
/// The operators of contracts that read as another with its right operand negated: `a <== b` is `a || !b`.
const NEGATING: [&str; 3] = ["<==", "<=!=>", "^^"];

fn binary_op(text: &str) -> Option<(BinaryOp, u8)> {
    Some(match text {
        "<==>" | "<=!=>" => (BinaryOp::Iff, 3),
        "==>" => (BinaryOp::Implies, 4),
        "<==" => (BinaryOp::Or, 4),
        "||" => (BinaryOp::Or, 5),
        "^^" => (BinaryOp::Iff, 6),
        "&&" => (BinaryOp::And, 7),
        "|" => (BinaryOp::BitOr, 8),
        "^" => (BinaryOp::BitXor, 9),
        "&" => (BinaryOp::BitAnd, 10),
        "==" => (BinaryOp::Eq, 11),
        "!=" => (BinaryOp::Ne, 11),
        "<" => (BinaryOp::Lt, 12),
        "<=" => (BinaryOp::Le, 12),
        ">" => (BinaryOp::Gt, 12),
        ">=" => (BinaryOp::Ge, 12),
        "<<" => (BinaryOp::Shl, 13),
        ">>" => (BinaryOp::Shr, 13),
        ">>>" => (BinaryOp::UnsignedShr, 13),
        "+" => (BinaryOp::Add, 14),
        "-" => (BinaryOp::Sub, 14),
        "*" => (BinaryOp::Mul, 15),
        "/" => (BinaryOp::Div, 15),
        "%" => (BinaryOp::Rem, 15),
        _ => return None,
    })
}

#[derive(Clone, Copy, PartialEq)]
enum Infix {
    Comma,
    Assign(Option<BinaryOp>),
    Conditional,
    Binary(BinaryOp),
    Negating(BinaryOp),
    Member,
    InstanceOf,
}

/// An expression, with its span taken outside any parentheses around it.
#[derive(Clone)]
struct Operand {
    expr: Box<Expr>,
    outer: Span,
}

impl Operand {
    fn new(kind: ExprKind, span: Span) -> Self {
        Operand { expr: Box::new(Expr { kind, span }), outer: span }
    }

    fn join(self, op: BinaryOp, op_span: Span, right: Operand) -> Self {
        Operand::new(ExprKind::Binary { op, op_span, left: self.expr, right: right.expr }, self.outer.to(right.outer))
    }
}

impl Parser<'_> {
    /// An expression, in which C allows the comma operator.
    pub(super) fn expression(&mut self) -> Parsed<Expr> {
        self.whole(if self.is_c() && !self.in_contract() { COMMA } else { ASSIGNMENT })
    }

    /// Expressions with commas between them, as in the head of a `for`.
    pub(super) fn expressions(&mut self) -> Parsed<Expr> {
        self.whole(COMMA)
    }

    /// An expression that a comma ends.
    pub(super) fn value(&mut self) -> Parsed<Expr> {
        self.whole(ASSIGNMENT)
    }

    fn whole(&mut self, loosest: u8) -> Parsed<Expr> {
        self.measured(|p| p.climb(loosest)).map(|(operand, _)| *operand.expr)
    }

    fn right_operand(&mut self, loosest: u8) -> Parsed<(Operand, Size)> {
        self.measured(|p| p.child(|p| p.climb(loosest)))
    }

    fn infix(&self) -> Option<(Infix, u8)> {
        let text = &*self.peek().text;
        let is_known = |op| match op {
            BinaryOp::Implies | BinaryOp::Iff => self.in_contract(),
            BinaryOp::UnsignedShr => self.is_java(),
            _ => true,
        };
        match (text, binary_op(text)) {
            (_, Some((op, precedence))) if NEGATING.contains(&text) => {
                self.in_contract().then_some((Infix::Negating(op), precedence))
            }
            (_, Some((op, ORDER))) if self.is_acsl() => Some((Infix::Binary(op), EQUALITY)),
            (_, Some((op, precedence))) => is_known(op).then_some((Infix::Binary(op), precedence)),
            ("\\in", _) => self.in_contract().then_some((Infix::Member, EQUALITY)),
            ("instanceof", _) => self.is_java().then_some((Infix::InstanceOf, ORDER)),
            (",", _) => Some((Infix::Comma, COMMA)),
            ("?", _) => Some((Infix::Conditional, CONDITIONAL)),
            ("=", _) => Some((Infix::Assign(None), ASSIGNMENT)),
            _ => {
                let (op, _) = binary_op(text.strip_suffix('=')?)?;
                is_known(op).then_some((Infix::Assign(Some(op)), ASSIGNMENT))
            }
        }
    }

    fn climb(&mut self, loosest: u8) -> Parsed<Operand> {
        let start = self.peek().span;
        let mut left = Operand { expr: self.unary()?, outer: self.since(start) };
        while let Some((infix, precedence)) = self.infix().filter(|&(_, precedence)| precedence >= loosest) {
            self.wrap()?;
            left = match infix {
                Infix::Comma => self.comma(left),
                Infix::Assign(op) => self.assignment(left, op),
                Infix::Conditional => self.conditional(left),
                Infix::Binary(op @ (BinaryOp::And | BinaryOp::Or)) => self.run(left, op, precedence),
                Infix::Binary(op) => self.binary(left, op, precedence),
                Infix::InstanceOf => self.instance_test(left),
                Infix::Member => self.membership(left),
                Infix::Negating(op) => self.negating(left, op, precedence),
            }?;
        }
        Ok(left)
    }

    fn comma(&mut self, first: Operand) -> Parsed<Operand> {
        let mut all = vec![*first.expr];
        while self.eat(",") {
            all.push(*self.right_operand(ASSIGNMENT)?.0.expr);
        }
        Ok(Operand::new(ExprKind::Comma(all), self.since(first.outer)))
    }

    fn assignment(&mut self, target: Operand, op: Option<BinaryOp>) -> Parsed<Operand> {
        let op_span = self.bump().span;
        let value = self.right_operand(ASSIGNMENT)?.0.expr;
        if self.is_without_effects() {
            self.report_change_in_contract(op_span, op.is_none());
        }
        Ok(Operand::new(ExprKind::Assign { op, op_span, target: target.expr, value }, self.since(target.outer)))
    }

    pub(super) fn is_without_effects(&self) -> bool {
        matches!(self.mode, Mode::Contract | Mode::Claim)
    }

    fn is_acsl(&self) -> bool {
        self.is_c() && self.is_without_effects()
    }

    pub(super) fn report_change_in_contract(&mut self, span: Span, is_equals_sign: bool) {
        let error = Diagnostic::error(span, "A contract cannot change a variable.");
        self.report(if is_equals_sign { error.with_correction(span, "==") } else { error });
    }

    fn conditional(&mut self, condition: Operand) -> Parsed<Operand> {
        self.bump();
        let then = self.right_operand(if self.is_c() { COMMA } else { ASSIGNMENT })?.0.expr;
        self.expect(":")?;
        let otherwise = self.right_operand(CONDITIONAL)?.0.expr;
        let kind = ExprKind::Conditional { condition: condition.expr, then, otherwise };
        Ok(Operand::new(kind, self.since(condition.outer)))
    }

    fn binary(&mut self, left: Operand, op: BinaryOp, precedence: u8) -> Parsed<Operand> {
        let op_span = self.bump().span;
        let (right, size) = self.right_operand(if op == BinaryOp::Implies { precedence } else { precedence + 1 })?;
        if self.next_in_chain(precedence).is_some() {
            return self.chain(left, (op, op_span, precedence), (right, size));
        }
        Ok(left.join(op, op_span, right))
    }

    fn instance_test(&mut self, operand: Operand) -> Parsed<Operand> {
        self.bump();
        self.eat("final");
        let ty = Box::new(self.java_type()?);
        let name = (self.is_name(self.peek()) && !self.in_contract()).then(|| self.name()).transpose()?;
        Ok(Operand::new(ExprKind::InstanceOf { operand: operand.expr, ty, name }, self.since(operand.outer)))
    }

    fn membership(&mut self, member: Operand) -> Parsed<Operand> {
        self.bump();
        let arguments = [*member.expr].into_iter().chain(self.nested(Self::set_members)?).collect();
        Ok(Operand::new(ExprKind::Builtin { builtin: Builtin::In, arguments }, self.since(member.outer)))
    }

    fn negating(&mut self, left: Operand, op: BinaryOp, precedence: u8) -> Parsed<Operand> {
        let op_span = self.bump().span;
        let Operand { expr: operand, outer } = self.child(|p| p.right_operand(precedence + 1))?.0;
        let negated = Operand::new(ExprKind::Unary { op: UnaryOp::Not, op_span, operand }, outer);
        Ok(left.join(op, op_span, negated))
    }

    /// The comparison that comes next, if a contract chains it to one of this precedence as in `0 <= i < n`.
    fn next_in_chain(&self, precedence: u8) -> Option<BinaryOp> {
        let chains =
            if self.is_acsl() { precedence == EQUALITY } else { self.is_without_effects() && precedence == ORDER };
        match self.infix()? {
            (Infix::Binary(next), next_precedence) if chains && next_precedence == precedence => Some(next),
            _ => None,
        }
    }

    /// Refuses a chain that has `!=`, or that goes both up and down.
    fn check_chain(&mut self, ops: &[BinaryOp], last: Span) -> Parsed<()> {
        let has = |wanted: [BinaryOp; 2]| ops.iter().any(|op| wanted.contains(op));
        if ops.contains(&BinaryOp::Ne) || (has([BinaryOp::Lt, BinaryOp::Le]) && has([BinaryOp::Gt, BinaryOp::Ge])) {
            let error = Diagnostic::error(last, "A chain of comparisons goes in one direction, and has no `!=`.");
            return self.fail(error.with_help("Join the comparisons with `&&`, or put one of them in parentheses."));
        }
        Ok(())
    }

    fn chain(&mut self, left: Operand, first: (BinaryOp, Span, u8), mut middle: (Operand, Size)) -> Parsed<Operand> {
        let (op, op_span, precedence) = first;
        self.copy(middle.1)?;
        let mut all = left.join(op, op_span, middle.0.clone());
        let mut ops = vec![op];
        while let Some(op) = self.next_in_chain(precedence) {
            let op_span = self.bump().span;
            ops.push(op);
            self.check_chain(&ops, op_span)?;
            let right = self.right_operand(precedence + 1)?;
            self.copy(right.1)?;
            self.wrap()?;
            all = all.join(BinaryOp::And, Span::at(op_span.start), middle.0.join(op, op_span, right.0.clone()));
            middle = right;
        }
        Ok(all)
    }

    /// Reads all of `a && b && c`, or of `a || b || c`.
    fn run(&mut self, first: Operand, op: BinaryOp, precedence: u8) -> Parsed<Operand> {
        let mut rest = Vec::new();
        while self.infix() == Some((Infix::Binary(op), precedence)) {
            rest.push((self.bump().span, self.right_operand(precedence + 1)?.0));
        }
        while rest.len() > LONGEST_LEFT_LEANING_RUN {
            self.wrap()?;
            rest = pair_up(rest, op);
        }
        (1..rest.len()).try_for_each(|_| self.wrap())?;
        Ok(rest.into_iter().fold(first, |left, (op_span, right)| left.join(op, op_span, right)))
    }
}

/// Joins each operand to its neighbour. Each comes with the span of the operator before it.
fn pair_up(operands: Vec<(Span, Operand)>, op: BinaryOp) -> Vec<(Span, Operand)> {
    let mut operands = operands.into_iter();
    let mut pairs = Vec::new();
    while let Some((before, left)) = operands.next() {
        pairs.push(match operands.next() {
            Some((between, right)) => (before, left.join(op, between, right)),
            None => (before, left),
        });
    }
    pairs
}
