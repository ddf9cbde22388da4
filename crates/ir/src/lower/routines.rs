//! Operations that the IR lacks, written out as loops over temporaries. Nothing in them can be deviated or blamed.

use super::types::Ty;
use super::{Lowered, Lowerer, Value};
use crate::{BinaryOp, CompareOp, ExprId, ExprKind, LocalId, LogicOp, Loop, Scalar, Span, Terminator, UnaryOp};

impl Lowerer<'_> {
    /// Java's `%` on floats, by long division. Every step is exact.
    pub(super) fn floating_remainder(&mut self, dividend: ExprId, divisor: ExprId, span: Span) -> Lowered<Value> {
        self.require_code(span, "use `%` on `float` or `double`")?;
        let ty = self.program.exprs[dividend].ty;
        let [zero, two, infinity, nan] = [0.0, 2.0, f64::INFINITY, f64::NAN].map(|number| {
            let bits = if ty == Scalar::Float { (number as f32).to_bits().into() } else { number.to_bits() };
            self.node(ExprKind::Constant(bits), ty, span)
        });
        let dividend = self.hold(dividend);
        let [size, unit] = [dividend, divisor].map(|it| self.node(ExprKind::Unary(UnaryOp::Abs, it), ty, span));
        let unit = self.hold(unit);
        let ((rest_local, rest), (step_local, step)) = (self.counter(size), self.counter(unit));
        let is_finite = self.compare(CompareOp::Less, size, infinity, span).expr;
        let is_defined = self.and_compare(is_finite, CompareOp::Greater, unit, zero);

        let doubled = self.apply(BinaryOp::Multiply, step, two);
        let fits_twice = self.and_compare(is_defined, CompareOp::LessOrEqual, doubled, rest);
        self.repeat(fits_twice, |this| this.set(step_local, doubled));
        let is_unfinished = self.and_compare(is_defined, CompareOp::GreaterOrEqual, rest, unit);
        let fits = self.compare(CompareOp::LessOrEqual, step, rest, span).expr;
        let (reduced, halved) = (self.apply(BinaryOp::Subtract, rest, step), self.apply(BinaryOp::Divide, step, two));
        self.repeat(is_unfinished, |this| {
            this.when(fits, |this| this.set(rest_local, reduced));
            this.set(step_local, halved);
        });

        let negated = self.node(ExprKind::Unary(UnaryOp::Negate, rest), ty, span);
        for (op, signed) in [(CompareOp::Less, negated), (CompareOp::Equal, dividend)] {
            let applies = self.compare(op, dividend, zero, span).expr;
            self.when(applies, |this| this.set(rest_local, signed));
        }
        let is_undefined = self.node(ExprKind::Unary(UnaryOp::Not, is_defined), Scalar::Bool, span);
        self.when(is_undefined, |this| this.set(rest_local, nan));
        Ok(Value { expr: rest, ty: Ty::Number(ty) })
    }

    /// A temporary that starts as `first`, and the expression that reads it.
    pub(super) fn counter(&mut self, first: ExprId) -> (LocalId, ExprId) {
        let (local, value) = self.temporary(Ty::Number(self.program.exprs[first].ty), self.span(first));
        self.set(local, first);
        (local, value.expr)
    }

    pub(super) fn apply(&mut self, op: BinaryOp, left: ExprId, right: ExprId) -> ExprId {
        self.node(ExprKind::Binary(op, left, right), self.program.exprs[left].ty, self.span(left))
    }

    fn and_compare(&mut self, guard: ExprId, op: CompareOp, left: ExprId, right: ExprId) -> ExprId {
        let comparison = self.compare(op, left, right, self.span(guard)).expr;
        self.joined(LogicOp::And, guard, comparison, self.span(guard))
    }

    pub(super) fn when(&mut self, condition: ExprId, emit: impl FnOnce(&mut Self)) {
        let (site, then, otherwise) = (self.current_site(), self.body.block(), self.body.block());
        if self.program.sites[site].kind != crate::SiteKind::Catch && !self.body.is_standard {
            self.program.unwritten_tests.insert(condition);
        }
        self.body.end(Terminator::ShortCircuit { site, condition, then, otherwise });
        self.body.start(then);
        emit(self);
        self.body.start(otherwise);
    }

    pub(super) fn repeat(&mut self, condition: ExprId, emit: impl FnOnce(&mut Self)) {
        let (header, span) = (self.body.block(), self.span(condition));
        self.body.start(header);
        self.when(condition, |this| {
            let body = this.body.current;
            emit(this);
            this.body.jump(header);
            this.body.loops.push(Loop {
                parent: None,
                header,
                body,
                last: this.body.current,
                test: None,
                is_statement: false,
                span,
            });
        });
    }
}
