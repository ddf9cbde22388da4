//! The values of integer constant expressions, for lengths, `case`s and `enum`s.

use super::{Lowered, Lowerer, Mode, refuse};
use crate::{BinaryOp, ExprId, ExprKind, Scalar, UnaryOp};
use faultline_syntax::ast;

impl Lowerer<'_> {
    pub(super) fn integer_constant(&mut self, expr: &ast::Expr) -> Lowered<i128> {
        let current = self.body.current;
        let lowered = self.in_mode(Mode::Constant, |this| this.index(expr));
        // The caller may try again another way, after a refusal that left a block open.
        self.body.current = current;
        self.constant_number(lowered?).map_or_else(|| refuse(expr.span, "A constant is needed here."), Ok)
    }

    /// The bits of an integer expression, if they are the same on every run.
    pub(super) fn constant(&self, expr: ExprId) -> Option<u64> {
        Some(self.program.exprs[expr].ty.truncate(self.constant_number(expr)? as u64))
    }

    pub(super) fn constant_number(&self, expr: ExprId) -> Option<i128> {
        let ty = Some(self.program.exprs[expr].ty).filter(|ty| !ty.is_floating())?;
        let number = match self.program.exprs[expr].kind {
            ExprKind::Constant(bits) => ty.integer(bits),
            ExprKind::Convert(operand) if ty == Scalar::Bool => (self.constant_number(operand)? != 0).into(),
            ExprKind::Convert(operand) => self.constant_number(operand)?,
            ExprKind::Unary(UnaryOp::Negate, operand) => -self.constant_number(operand)?,
            ExprKind::Unary(UnaryOp::Not, operand) => !self.constant_number(operand)?,
            ExprKind::Binary(op, left, right) => {
                binary(op, self.constant_number(left)?, self.constant_number(right)?, ty)?
            }
            ExprKind::Compare(op, left, right) => {
                op.holds(self.constant_number(left)?, self.constant_number(right)?).into()
            }
            ExprKind::Logic { op, left, right, effects: false } => match self.constant_number(left)? != 0 {
                left if left == op.continues_on() => self.constant_number(right)?,
                _ => op.shortcut().into(),
            },
            ExprKind::Choose { condition, then, otherwise } => {
                self.constant_number(if self.constant_number(condition)? != 0 { then } else { otherwise })?
            }
            _ => ty.integer(*self.known.get(&expr)?),
        };
        Some(ty.integer(ty.truncate(number as u64))).filter(|&wrapped| ty != Scalar::Integer || wrapped == number)
    }
}

fn binary(op: BinaryOp, a: i128, b: i128, ty: Scalar) -> Option<i128> {
    let count = b as u32 % ty.bits();
    if ty == Scalar::Integer && matches!(op, BinaryOp::ShiftLeft | BinaryOp::ShiftRight) && b != count.into() {
        return None;
    }
    Some(match op {
        BinaryOp::Add => a + b,
        BinaryOp::Subtract => a - b,
        BinaryOp::Multiply => a.wrapping_mul(b),
        BinaryOp::TrappingDivide | BinaryOp::TrappingRemainder if (a, b) == (ty.range().0, -1) => return None,
        BinaryOp::Divide | BinaryOp::TrappingDivide => a.checked_div(b)?,
        BinaryOp::Remainder | BinaryOp::TrappingRemainder => a.checked_rem(b)?,
        BinaryOp::And => a & b,
        BinaryOp::Or => a | b,
        BinaryOp::Xor => a ^ b,
        BinaryOp::ShiftLeft => a << count,
        BinaryOp::ShiftRight => a >> count,
        BinaryOp::ShiftRightZeros => (ty.truncate(a as u64) >> count).into(),
        BinaryOp::Min | BinaryOp::Max | BinaryOp::Math(_) => return None,
    })
}
