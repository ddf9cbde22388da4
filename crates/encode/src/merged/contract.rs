//! The expressions that only contracts have.

use super::data::INDEX;
use super::state::Value;
use super::{Encoder, End};
use crate::exact::{Arithmetic, Exact};
use faultline_ir::{CompareOp, ExprId, ExprKind, LocalId, Scalar};
use faultline_solver::Term;

impl Encoder<'_> {
    #[inline(never)]
    pub(super) fn contract_term(&mut self, id: ExprId) -> Value {
        let ty = self.program.exprs[id].ty;
        match self.program.exprs[id].kind {
            ExprKind::Compare(op, left, right) => {
                let (left, right) = (self.exact(left), self.exact(right));
                self.arithmetic(|it| it.compare(op, left, right)).into()
            }
            ExprKind::Convert(operand) if ty != Scalar::Integer => {
                let operand = self.exact(operand);
                self.arithmetic(|it| it.cast(operand, ty)).into()
            }
            ExprKind::Narrow(operand) => self.narrow(operand, ty).into(),
            ExprKind::Old(inner) => self.on_entry(|this| this.value(inner)),
            ExprKind::Quantifier(quantifier) => self.quantify(quantifier).into(),
            ExprKind::Fold(fold) if ty != Scalar::Integer => self.fold(fold, ty).into(),
            ExprKind::Let { variable, value, body } => {
                let value = self.value(value);
                self.with_bound(variable, value, |this| this.value(body))
            }
            ExprKind::Apply { callee, ref arguments } => {
                let values: Vec<_> = arguments.iter().map(|&argument| self.value(argument)).collect();
                self.apply(callee, &values)
            }
            ExprKind::Room { pointer, for_writing } => {
                let pointer = self.value(pointer);
                self.room(pointer, for_writing).into()
            }
            ExprKind::Assignable(pointer) => {
                let pointer = self.value(pointer);
                self.assignable(pointer).into()
            }
            _ => self.narrow(id, ty).into(),
        }
    }

    fn narrow(&mut self, id: ExprId, ty: Scalar) -> Term {
        let number = self.exact(id);
        self.arithmetic(|it| it.narrow(number, ty))
    }

    /// Ends the runs in which the arithmetic divides by zero, or needs more bits than there are.
    pub(super) fn arithmetic<T>(&mut self, compute: impl FnOnce(&mut Arithmetic) -> T) -> T {
        let mut arithmetic = Arithmetic::new(self.terms);
        let result = compute(&mut arithmetic);
        let Arithmetic { fits, defined, .. } = arithmetic;
        self.require(End::Inexact, fits);
        self.require(End::Crash, defined);
        result
    }

    pub(super) fn exact(&mut self, id: ExprId) -> Exact {
        let ty = self.program.exprs[id].ty;
        match self.program.exprs[id].kind {
            ExprKind::Convert(operand) if ty == Scalar::Integer => self.exact(operand),
            ExprKind::Unary(op, operand) if ty == Scalar::Integer => {
                let operand = self.exact(operand);
                self.arithmetic(|it| it.unary(op, operand))
            }
            ExprKind::Binary(op, left, right) if ty == Scalar::Integer => {
                let (left, right) = (self.exact(left), self.exact(right));
                self.arithmetic(|it| it.binary(op, left, right))
            }
            ExprKind::Choose { condition, then, otherwise } => {
                let condition = self.number(condition);
                let opposite = self.terms.not(condition);
                let then = self.only_if(condition, |this| this.exact(then));
                let otherwise = self.only_if(opposite, |this| this.exact(otherwise));
                self.arithmetic(|it| it.choose(condition, then, otherwise))
            }
            ExprKind::Old(inner) => self.on_entry(|this| this.exact(inner)),
            ExprKind::Let { variable, value, body } => {
                let value = self.value(value);
                self.with_bound(variable, value, |this| this.exact(body))
            }
            ExprKind::Fold(fold) if ty == Scalar::Integer => self.exact_fold(fold),
            _ => {
                let term = self.number(id);
                Exact::new(self.terms, term, ty)
            }
        }
    }

    fn on_entry<T>(&mut self, evaluate: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope.on_entry, true);
        let value = evaluate(self);
        self.scope.on_entry = outer;
        value
    }

    pub(super) fn with_bound<T>(
        &mut self,
        variable: LocalId,
        value: Value,
        evaluate: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.scope.bound.push((variable, value));
        let result = evaluate(self);
        self.scope.bound.pop();
        result
    }

    fn room(&mut self, pointer: Value, for_writing: bool) -> Term {
        self.cut_if_unknown(pointer);
        let mut room = self.terms.constant(INDEX, u64::MAX);
        for (id, is_it, object) in self.targets(pointer) {
            if !(for_writing && self.is_read_only(id)) {
                let (inside, left) =
                    (self.terms.ule(pointer.bits, object.length), self.terms.sub(object.length, pointer.bits));
                let is_there = self.terms.and(is_it, inside);
                room = self.terms.ite(is_there, left, room);
            }
        }
        room
    }

    fn assignable(&mut self, cell: Value) -> Term {
        let waiting = self.callers.iter().map(|call| (call.function, call.block, &call.saved));
        let calls = waiting.chain([(self.frame.function, self.frame.block, &self.state.locals)]);
        let mut frames = Vec::new();
        for (function, block, locals) in calls {
            let held = |local: LocalId| locals.get(local.as_u32() as usize).copied().unwrap_or(Value::ZERO);
            let ranges =
                |frame: &faultline_ir::Frame| frame.ranges.iter().map(|ends| ends.map(held)).collect::<Vec<_>>();
            frames.extend(function.frames_at(block).map(|frame| (held(frame.since), ranges(frame))));
        }
        let mut allowed = Term::TRUE;
        for (since, ranges) in frames {
            let mut ways = vec![self.pointer_order(CompareOp::LessOrEqual, since, cell)];
            for [first, past] in ranges {
                let inside = [
                    self.pointer_order(CompareOp::LessOrEqual, first, cell),
                    self.pointer_order(CompareOp::Less, cell, past),
                ];
                ways.push(self.terms.all(inside));
            }
            let any = self.terms.any(ways);
            allowed = self.terms.and(allowed, any);
        }
        let (room, zero) = (self.room(cell, false), self.index(0));
        let is_missing = self.terms.sle(room, zero);
        self.terms.or(allowed, is_missing)
    }
}
