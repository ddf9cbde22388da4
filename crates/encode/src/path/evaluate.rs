//! An expression as a term, whole: with the operands that the run skipped.

use super::shadow::{FrameShadow, Shadow, Value};
use super::{Goal, Options};
use crate::ops;
use faultline_exec::{self as exec, Machine};
use faultline_ir::{BinaryOp, ExprId, ExprKind, LocalId, LogicOp, Place, Scalar, UnaryOp};
use faultline_solver::{Term, Terms};
use rustc_hash::FxHashMap;

/// Evaluation cannot go on. The term says when it could have.
pub(super) struct Crash(pub(super) Term);

pub(super) type Evaluated<T = Value> = Result<T, Crash>;

pub(super) struct Evaluator<'a> {
    pub(super) terms: &'a mut Terms,
    pub(super) machine: &'a Machine<'a>,
    pub(super) shadow: &'a Shadow,
    pub(super) frame: Option<&'a FrameShadow>,
    pub(super) options: Options<'a>,
    pub(super) result: Option<Value>,
    /// What new values must respect, for the expressions evaluated so far.
    pub(super) demands: Vec<Term>,
    /// Inside `\old`.
    pub(super) on_entry: bool,
    /// Inside an operand that the run skipped.
    pub(super) skipped: bool,
    pub(super) bound: Vec<(LocalId, Value)>,
    pub(super) instances: u64,
    /// Whether the node at a pointer is a part of the expected value. Many references lead to each node, and all ask.
    pub(super) matched: FxHashMap<(exec::Pointer, *const exec::Datum), Term>,
    /// A quantifier or a call was too large to write out, so the terms are not to be used.
    pub(super) is_contract_too_large: bool,
}

impl<'a> Evaluator<'a> {
    pub(super) fn new(
        terms: &'a mut Terms,
        machine: &'a Machine<'a>,
        shadow: &'a Shadow,
        options: Options<'a>,
    ) -> Self {
        Self {
            terms,
            machine,
            shadow,
            frame: shadow.frame(machine),
            options,
            result: None,
            demands: Vec::new(),
            on_entry: false,
            skipped: false,
            bound: Vec::new(),
            instances: 0,
            matched: FxHashMap::default(),
            is_contract_too_large: false,
        }
    }

    pub(super) fn value(&mut self, id: ExprId) -> Evaluated {
        let expr = &self.machine.program.exprs[id];
        match expr.kind {
            ExprKind::Constant(bits) => Ok(self.constant(expr.ty, bits)),
            ExprKind::Read(Place::Local(local)) => Ok(self.local(local, expr.ty)),
            ExprKind::Read(Place::Cell(pointer)) => self.load(pointer, expr.ty),
            ExprKind::Class(query, object) => self.answer(query, object, expr.ty),
            ExprKind::WouldCatch(class) => Ok(self.constant(Scalar::Bool, self.machine.would_catch(class).into())),
            ExprKind::Global(_)
            | ExprKind::Offset { .. }
            | ExprKind::Field { .. }
            | ExprKind::Distance(..)
            | ExprKind::Length(_)
            | ExprKind::StringLength(_) => self.addressing(id),
            ExprKind::Unary(..) | ExprKind::Binary(..) | ExprKind::Convert(_) if expr.ty == Scalar::Integer => {
                self.contract_term(id)
            }
            ExprKind::Compare(_, operand, _) | ExprKind::Convert(operand)
                if self.machine.program.exprs[operand].ty == Scalar::Integer =>
            {
                self.contract_term(id)
            }
            ExprKind::Unary(..) | ExprKind::Binary(..) | ExprKind::Compare(..) | ExprKind::Convert(_) => {
                self.operation(id)
            }
            ExprKind::Logic { op, left, right, effects } => self.logic(op, left, right, effects),
            ExprKind::Choose { condition, then, otherwise } => self.choose(condition, then, otherwise),
            ExprKind::Result => Ok(self.result.unwrap_or_else(|| self.constant(expr.ty, 0))),
            ExprKind::Old(_)
            | ExprKind::Quantifier(_)
            | ExprKind::Fold(_)
            | ExprKind::Let { .. }
            | ExprKind::Narrow(_)
            | ExprKind::Apply { .. }
            | ExprKind::Room { .. }
            | ExprKind::Assignable(_) => self.contract_term(id),
            ExprKind::Bound(variable) => Ok(self.bound_value(variable, expr.ty)),
        }
    }

    /// A quantifier binds a number of 64 bits, whatever the type of its variable.
    fn bound_value(&mut self, variable: LocalId, ty: Scalar) -> Value {
        match self.bound.iter().rfind(|it| it.0 == variable) {
            Some(&(_, value)) if ty == Scalar::Pointer => value,
            Some(&(_, value)) => {
                Value { term: self.terms.resize(value.term, ops::sort(ty), true), bits: ty.truncate(value.bits) }
            }
            None => self.constant(ty, 0),
        }
    }

    pub(super) fn constant(&mut self, ty: Scalar, bits: u64) -> Value {
        let word = if ty == Scalar::Pointer {
            i64::from(exec::Pointer::from_bits(bits).offset) as u64
        } else {
            ty.truncate(bits)
        };
        Value { term: ops::constant(self.terms, ty, word), bits }
    }

    pub(super) fn demand(&mut self, demand: Term) {
        if self.terms.as_constant(demand) != Some(1) {
            self.demands.push(demand);
        }
    }

    /// The conjunction of the demands made since `mark`, which are taken off the list.
    pub(super) fn take_demands(&mut self, mark: usize) -> Term {
        self.terms.all(self.demands.drain(mark..))
    }

    /// Evaluates what keeps the value that it had on the run: an index, or the end of a range.
    pub(super) fn fixed(&mut self, id: ExprId) -> Evaluated<u64> {
        let mark = self.demands.len();
        let value = self.value(id)?;
        self.fix(value, self.machine.program.exprs[id].ty, mark);
        Ok(value.bits)
    }

    /// `mark` is where the value's own demands start.
    pub(super) fn fix(&mut self, value: Value, ty: Scalar, mark: usize) {
        let value = self.pinned(value);
        if self.options.goal == Goal::WholeRun {
            let fixed = self.constant(ty, value.bits);
            let stays = self.terms.eq(value.term, fixed.term);
            self.demand(stays);
        } else {
            self.demands.truncate(mark);
        }
    }

    fn local(&mut self, local: LocalId, ty: Scalar) -> Value {
        let frame = self.machine.frame();
        if let Some(bits) = frame.argument(local).filter(|_| self.on_entry) {
            let passed = self.frame.and_then(|frame| frame.arguments.iter().find(|(name, _)| *name == local));
            return passed.map_or_else(|| self.constant(ty, bits), |&(_, term)| Value { term, bits });
        }
        let bits = frame.local(local).unwrap_or(0);
        let Some(held) = self.frame.and_then(|frame| frame.locals.get(&local)) else { return self.constant(ty, bits) };
        self.demands.extend(held.demand);
        Value { term: held.term, bits }
    }

    fn operation(&mut self, id: ExprId) -> Evaluated {
        let (program, exprs) = (self.machine.program, &self.machine.program.exprs);
        let ty = exprs[id].ty;
        match exprs[id].kind {
            ExprKind::Unary(op @ UnaryOp::Math(function), operand) => {
                let operand = self.value(operand)?;
                Ok(self.math(function.name(), exec::ops::unary(op, ty, operand.bits).bits, vec![operand.term]))
            }
            ExprKind::Binary(op @ BinaryOp::Math(function), left, right) => {
                let (left, right) = (self.value(left)?, self.value(right)?);
                let bits = exec::ops::binary(op, ty, left.bits, right.bits).map_or(0, |computed| computed.bits);
                Ok(self.math(function.name(), bits, vec![left.term, right.term]))
            }
            ExprKind::Unary(op, operand) => {
                let operand = self.value(operand)?;
                let encoded = ops::unary(self.terms, op, ty, operand.term);
                Ok(self.without_new_overflow(encoded, exec::ops::unary(op, ty, operand.bits)))
            }
            ExprKind::Binary(op, left, right) => {
                let operands = (self.value(left)?, self.value(right)?);
                self.binary(op, ty, operands)
            }
            ExprKind::Compare(op, left, right) => {
                let (ty, left, right) = (exprs[left].ty, self.value(left)?, self.value(right)?);
                let bits = exec::ops::compare(op, ty, left.bits, right.bits).into();
                if ty == Scalar::Pointer && self.cases(left).or(self.cases(right)).is_some() {
                    return Ok(Value { term: self.compare_cases(op, left, right), bits });
                }
                // Offsets say nothing about pointers into different objects.
                if ty == Scalar::Pointer && left.bits >> 32 != right.bits >> 32 {
                    return Ok(self.constant(Scalar::Bool, bits));
                }
                let ty = if ty == Scalar::Pointer { Scalar::LONG } else { ty };
                Ok(Value { term: ops::compare(self.terms, op, ty, left.term, right.term), bits })
            }
            ExprKind::Convert(operand) => {
                let (from, operand) = (exprs[operand].ty, self.value(operand)?);
                let bits = exec::ops::convert_by(program.semantics().float_to_integer, from, ty, operand.bits);
                if from != ty && (from == Scalar::Pointer || ty == Scalar::Pointer) {
                    return Ok(self.constant(ty, bits));
                }
                Ok(Value {
                    term: ops::convert_by(self.terms, program.semantics().float_to_integer, from, ty, operand.term),
                    bits,
                })
            }
            _ => self.value(id),
        }
    }

    fn math(&mut self, name: &str, bits: u64, operands: Vec<Term>) -> Value {
        let on_run = self.constant(Scalar::Double, bits);
        Value { term: self.unfollowed(name, on_run.term, operands), bits }
    }

    pub(super) fn binary(&mut self, op: BinaryOp, ty: Scalar, (left, right): (Value, Value)) -> Evaluated {
        let encoded = ops::binary(self.terms, op, ty, left.term, right.term);
        let computed = exec::ops::binary(op, ty, left.bits, right.bits);
        if let Some(defined) = encoded.defined {
            if computed.is_none() && !self.skipped {
                return Err(Crash(defined));
            }
            self.demand(defined);
        }
        Ok(self.without_new_overflow(encoded, computed.unwrap_or(exec::ops::Computed { bits: 0, overflowed: false })))
    }

    fn without_new_overflow(&mut self, encoded: ops::Encoded, computed: exec::ops::Computed) -> Value {
        let did_overflow = computed.overflowed && !self.skipped;
        if let Some(overflows) = encoded.overflows.filter(|_| !did_overflow && !self.options.wrap_around) {
            let fits = self.terms.not(overflows);
            self.demand(fits);
        }
        Value { term: encoded.term, bits: computed.bits }
    }

    /// Evaluates an operand that is only reached if `guard` holds, as it did on the run if it `ran`.
    /// One that was skipped and cannot be evaluated must stay skipped, and has no value.
    pub(super) fn guarded<T>(
        &mut self,
        guard: Term,
        ran: bool,
        operand: Option<ExprId>,
        evaluate: fn(&mut Self, ExprId) -> Evaluated<T>,
    ) -> Evaluated<Option<T>> {
        let (mark, outer) = (self.demands.len(), self.skipped);
        self.skipped |= !ran;
        let value = operand.map(|operand| evaluate(self, operand));
        self.skipped = outer;
        let mut demand = self.take_demands(mark);
        if !ran && !matches!(value, Some(Ok(_))) {
            demand = self.terms.boolean(false);
        }
        let demand = self.terms.implies(guard, demand);
        self.demand(demand);
        match value {
            Some(Err(Crash(check))) if ran => Err(Crash(self.terms.implies(guard, check))),
            value => Ok(value.and_then(Result::ok)),
        }
    }

    fn logic(&mut self, op: LogicOp, left: ExprId, right: ExprId, effects: bool) -> Evaluated {
        let left = self.value(left)?;
        let ran = (left.bits != 0) == op.continues_on();
        let continues = if op.continues_on() { left.term } else { self.terms.not(left.term) };
        let right = self.guarded(continues, ran, Some(right).filter(|_| ran || !effects), Self::value)?;
        let shortcut = self.constant(Scalar::Bool, op.shortcut().into());
        let right = right.unwrap_or(shortcut);
        Ok(Value {
            term: ops::logic(self.terms, op, left.term, right.term),
            bits: if ran { right.bits } else { shortcut.bits },
        })
    }

    fn choose(&mut self, condition: ExprId, then: ExprId, otherwise: ExprId) -> Evaluated {
        let ty = self.machine.program.exprs[then].ty;
        let zero = self.constant(ty, 0);
        let condition = self.value(condition)?;
        let (holds, fails) = (condition.bits != 0, self.terms.not(condition.term));
        let then = self.guarded(condition.term, holds, Some(then), Self::value)?.unwrap_or(zero);
        let otherwise = self.guarded(fails, !holds, Some(otherwise), Self::value)?.unwrap_or(zero);
        let bits = if holds { then.bits } else { otherwise.bits };
        if self.cases(then).or(self.cases(otherwise)).is_some() {
            return Ok(self.one_of(&[(condition.term, then), (fails, otherwise)], ty, bits));
        }
        Ok(Value { term: self.terms.ite(condition.term, then.term, otherwise.term), bits })
    }
}
