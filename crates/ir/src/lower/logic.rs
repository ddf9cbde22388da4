//! Operators that may skip an operand: `&&`, `||`, `==>` and `?:`.

use super::convert::{common, widens};
use super::types::Ty;
use super::{Lowered, Lowerer, Mode, Value, refuse};
use crate::{ExprKind, LogicOp, Scalar, SiteKind, Span, Terminator};
use faultline_syntax::ast::{BinaryOp, Expr};

impl Lowerer<'_> {
    pub(super) fn logic(&mut self, op: BinaryOp, left: &Expr, right: &Expr, span: Span) -> Lowered<Value> {
        let op = match op {
            BinaryOp::And => LogicOp::And,
            BinaryOp::Or => LogicOp::Or,
            _ => LogicOp::Implies,
        };
        let mut left = self.condition(left)?;
        let (mark, before) = (self.body.mark(), self.body.current);
        let guarded = self.body.start_apart();
        let right = self.condition(right)?;
        let end = std::mem::replace(&mut self.body.current, before);
        let effects = end != guarded || !self.body.drafts[guarded].instrs.is_empty();
        if effects {
            left = self.keep(left, mark);
            let (site, after) = (self.current_site(), self.body.block());
            let (then, otherwise) = if op.continues_on() { (guarded, after) } else { (after, guarded) };
            self.body.end(Terminator::ShortCircuit { site, condition: left, then, otherwise });
            self.body.current = end;
            self.body.start(after);
        }
        Ok(Value { expr: self.node(ExprKind::Logic { op, left, right, effects }, Scalar::Bool, span), ty: Ty::BOOL })
    }

    pub(super) fn conditional(&mut self, condition: &Expr, arms: [&Expr; 2], span: Span) -> Lowered<Value> {
        if self.mode == Mode::Ghost {
            return self.in_mode(Mode::Midway, |this| this.choose(condition, arms, span));
        }
        if self.mode != Mode::Code {
            return self.choose(condition, arms, span);
        }
        let expected = self.expected_at(span);
        self.either(condition, arms, span, |this, arm| {
            this.expected = expected.clone().map(|ty| (arm.span, ty));
            Ok(this.operand(arm)?.decayed())
        })
    }

    /// Branches as `?:` does, and gives the value that `lower` makes of the arm that was taken.
    pub(super) fn either(
        &mut self,
        condition: &Expr,
        arms: [&Expr; 2],
        span: Span,
        lower: impl Fn(&mut Self, &Expr) -> Lowered<Value>,
    ) -> Lowered<Value> {
        // The temporary belongs to the statement, and not to the test.
        self.current_site();
        let otherwise = self.body.block();
        self.branch(SiteKind::Ternary, condition, otherwise);
        let first = (lower(self, arms[0])?, self.body.current);
        self.body.order.push(otherwise);
        self.body.current = otherwise;
        let second = (lower(self, arms[1])?, self.body.current);
        self.join_arms(vec![first, second], span)
    }

    /// Each arm's block is still open, since the type to convert to depends on both.
    pub(super) fn join_arms(&mut self, arms: Vec<(Value, crate::BlockId)>, span: Span) -> Lowered<Value> {
        let mut shared = arms[0].0.clone();
        for (value, _) in &arms[1..] {
            shared.ty = self.arms_type(&shared, value, span)?;
        }
        let ty = shared.ty;
        let result = (ty != Ty::Void).then(|| self.temporary(ty.clone(), span));
        let after = self.body.block();
        for (value, end) in arms {
            self.body.current = end;
            if let Some((local, _)) = result {
                let span = self.span(value.expr);
                let value = self.force(value, &ty, span)?;
                self.set(local, value);
            }
            self.body.jump(after);
        }
        self.body.start(after);
        Ok(result.map_or_else(|| self.nothing(Ty::Void, span), |(_, value)| value))
    }

    fn choose(&mut self, condition: &Expr, arms: [&Expr; 2], span: Span) -> Lowered<Value> {
        let condition = self.condition(condition)?;
        let (then, otherwise) = (self.value(arms[0])?, self.value(arms[1])?);
        let ty = self.arms_type(&then, &otherwise, span)?;
        let (then, otherwise) = (self.force(then, &ty, arms[0].span)?, self.force(otherwise, &ty, arms[1].span)?);
        Ok(Value { expr: self.node(ExprKind::Choose { condition, then, otherwise }, ty.scalar(), span), ty })
    }

    fn arms_type(&mut self, a: &Value, b: &Value, span: Span) -> Lowered<Ty> {
        let java = self.is_java();
        if java && (a.ty.is_reference() || b.ty.is_reference()) && a.ty != Ty::Void && b.ty != Ty::Void {
            let (held, other) = (self.unboxed(a.clone()), self.unboxed(b.clone()));
            return self.reference_arms(&a.ty, &b.ty).map_or_else(|| self.arms_type(&held, &other, span), Ok);
        }
        let is_narrow = |it: &Value| it.ty.scalar().bits() < 32;
        let absorbs = |it: &Value, other: &Value| match (&it.ty, &other.ty) {
            _ if java => {
                is_narrow(it) && (widens(&other.ty, &it.ty) || (other.ty == Ty::INT && self.fits(other, &it.ty)))
            }
            (Ty::Void, _) => true,
            (Ty::Pointer(target), Ty::Pointer(_)) => **target != Ty::Void,
            (Ty::Pointer(_), Ty::Number(_)) => true,
            _ => false,
        };
        match (self.arithmetic(&a.ty), self.arithmetic(&b.ty)) {
            (Some(x), Some(y)) if !java && (x, y) != (Scalar::Bool, Scalar::Bool) => {
                Ok(Ty::Number(self.shared_type(a.expr, b.expr)))
            }
            _ if a.ty == b.ty || absorbs(a, b) => Ok(a.ty.clone()),
            _ if absorbs(b, a) => Ok(b.ty.clone()),
            (Some(x), Some(y)) => Ok(Ty::Number(common(x, y))),
            _ => {
                let (a, b) = (self.describe(&a.ty), self.describe(&b.ty));
                refuse(span, format!("The two results of `?:` must be alike, but they are `{a}` and `{b}`."))
            }
        }
    }
}
