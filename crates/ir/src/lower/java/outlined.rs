//! Calls in a contract that give an object, as `marks.get(k)` does.
//!
//! A contract's call is tried out and then forgotten, with whatever it has made, so it cannot give an object. Instead
//! the call and what uses its object become a function of their own, which gives a number.

use super::bodies::Job;
use crate::lower::contract::unread;
use crate::lower::types::Ty;
use crate::lower::{Lowered, Lowerer, Value};
use crate::{ExprId, ExprKind, Place, Scalar, Span};
use std::sync::Arc;

impl Lowerer<'_> {
    /// Lowers a condition in which calls may give objects.
    pub(in crate::lower) fn condition_with_objects(
        &mut self,
        written: &faultline_syntax::ast::Expr,
    ) -> Lowered<ExprId> {
        let before = std::mem::replace(&mut self.body.calls_may_give_objects, true);
        let condition = self.condition(written);
        self.body.calls_may_give_objects = before;
        let mut pending = vec![condition?];
        let root = pending[0];
        while let Some(expr) = pending.pop() {
            if self.parts_of(expr).into_iter().any(|part| self.is_from_a_call(part)) {
                self.outline(expr)?;
            }
            pending.extend(self.parts_of(expr));
        }
        Ok(root)
    }

    fn parts_of(&self, expr: ExprId) -> Vec<ExprId> {
        match &self.program.exprs[expr].kind {
            ExprKind::Apply { arguments, .. } => arguments.to_vec(),
            other => other.operands().collect(),
        }
    }

    /// Whether an expression is a reference that a call gives, or one that is reached from such a reference.
    pub(in crate::lower) fn is_from_a_call(&self, expr: ExprId) -> bool {
        let node = &self.program.exprs[expr];
        node.ty == Scalar::Pointer
            && (matches!(node.kind, ExprKind::Apply { .. }) || node.kind.operands().any(|it| self.is_from_a_call(it)))
    }

    /// Turns an expression into the call of a function that computes it.
    fn outline(&mut self, expr: ExprId) -> Lowered<()> {
        let original = self.program.exprs[expr].clone();
        let mut arguments = Vec::new();
        self.gather_arguments(expr, &mut arguments)?;
        let pattern = self.program.exprs.push(original.clone());
        let callee = self.add_job(Job::Outlined(pattern, arguments.clone().into()), None, Ty::Number(original.ty))?;
        self.program.exprs[expr].kind = ExprKind::Apply { callee, arguments: arguments.into() };
        Ok(())
    }

    /// The parts that the contract still computes itself.
    fn gather_arguments(&self, expr: ExprId, arguments: &mut Vec<ExprId>) -> Lowered<()> {
        use ExprKind::{Apply, Class, Compare, Field, Length, Offset, Read};
        let kind = &self.program.exprs[expr].kind;
        if !matches!(
            kind,
            Apply { .. } | Class(..) | Compare(..) | Field { .. } | Length(_) | Offset { .. } | Read(Place::Cell(_))
        ) {
            return unread(self.span(expr), "an object that a call gives, in `\\old` or `?:`,");
        }
        for part in self.parts_of(expr) {
            if self.is_from_a_call(part) {
                self.gather_arguments(part, arguments)?;
            } else {
                arguments.push(part);
            }
        }
        Ok(())
    }

    pub(super) fn outlined_head(&self, pattern: ExprId, arguments: &[ExprId]) -> (String, Arc<[Ty]>) {
        let type_of = |&argument: &ExprId| match self.program.exprs[argument].ty {
            Scalar::Pointer => Ty::object(),
            number => Ty::Number(number),
        };
        let callee = self.program.subexpressions(pattern).find_map(|part| match self.program.exprs[part].kind {
            ExprKind::Apply { callee, .. } => Some(self.method_name(callee)),
            _ => None,
        });
        (callee.unwrap_or_default(), arguments.iter().map(type_of).collect())
    }

    pub(super) fn outlined_body(&mut self, pattern: ExprId, values: Vec<Value>, span: Span) -> Lowered<()> {
        let expr = self.computed_from(pattern, &mut values.into_iter().map(|it| it.expr), span)?;
        self.give(Value { expr, ty: self.body.result.clone() })
    }

    /// Copies an expression, with its calls made as code makes them, and with these in the place of its arguments.
    fn computed_from(
        &mut self,
        pattern: ExprId,
        values: &mut dyn Iterator<Item = ExprId>,
        span: Span,
    ) -> Lowered<ExprId> {
        let mut parts = Vec::new();
        for part in self.parts_of(pattern) {
            parts.push(match self.is_from_a_call(part) {
                true => self.computed_from(part, values, span)?,
                false => values.next().unwrap_or(part),
            });
        }
        let crate::Expr { mut kind, ty, .. } = self.program.exprs[pattern].clone();
        if let ExprKind::Apply { callee, .. } = kind {
            let result = if ty == Scalar::Pointer { Ty::object() } else { Ty::Number(ty) };
            return Ok(self.call_function(callee, parts, result, span)?.expr);
        }
        kind.operands_mut().into_iter().zip(parts).for_each(|(operand, part)| *operand = part);
        Ok(self.node(kind, ty, span))
    }
}
