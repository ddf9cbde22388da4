//! The expressions that only contracts have.

use super::MAX_TERMS;
use super::evaluate::{Crash, Evaluated, Evaluator};
use super::shadow::Value;
use crate::exact::{Arithmetic, Exact};
use crate::merged::{CallOnRun, Unfolding};
use crate::ops;
use faultline_exec::{Fault, Pointer, exact};
use faultline_ir::{CompareOp, ExprId, ExprKind, Fold, FuncId, LocalId, Quantifier, Scalar};
use faultline_solver::Budget;

/// The most instances of quantifiers that one constraint may have. The interpreter stops at the first false instance,
/// but the encoder must write them all out.
const MAX_INSTANCES: u64 = 1_000_000;
/// The most work that encoding one call in a contract may take.
const MAX_CALL_WORK: u64 = 4_000_000;

/// An exact integer, with the value that it had on the run.
type Number = (Exact, i128);

impl Evaluator<'_> {
    #[inline(never)]
    pub(super) fn contract_term(&mut self, id: ExprId) -> Evaluated {
        let expr = &self.machine.program.exprs[id];
        match expr.kind {
            ExprKind::Compare(op, left, right) => {
                let (left, right) = (self.exact(left)?, self.exact(right)?);
                let term = self.arithmetic(|it| it.compare(op, left.0, right.0));
                Ok(Value { term, bits: op.holds(left.1, right.1).into() })
            }
            ExprKind::Convert(operand) if expr.ty != Scalar::Integer => {
                let operand = self.exact(operand)?;
                Ok(Value { term: self.arithmetic(|it| it.cast(operand.0, expr.ty)), bits: expr.ty.cast(operand.1) })
            }
            ExprKind::Narrow(operand) => self.narrow(operand, expr.ty),
            ExprKind::Old(inner) => self.on_entry(|this| this.value(inner)),
            ExprKind::Quantifier(quantifier) => self.quantify(quantifier),
            ExprKind::Fold(fold) if expr.ty != Scalar::Integer => self.fold(fold, expr.ty),
            ExprKind::Let { variable, value, body } => {
                let value = self.value(value)?;
                self.with_bound(variable, value, |this| this.value(body))
            }
            ExprKind::Apply { callee, ref arguments } => self.apply(callee, arguments, expr.ty),
            ExprKind::Room { pointer, for_writing } => self.room(pointer, for_writing),
            ExprKind::Assignable(pointer) => self.assignable(pointer),
            _ => self.narrow(id, expr.ty),
        }
    }

    fn narrow(&mut self, id: ExprId, ty: Scalar) -> Evaluated {
        let (number, on_run) = self.exact(id)?;
        Ok(Value { term: self.arithmetic(|it| it.narrow(number, ty)), bits: ty.cast(on_run) })
    }

    fn arithmetic<T>(&mut self, compute: impl FnOnce(&mut Arithmetic) -> T) -> T {
        let mut arithmetic = Arithmetic::new(self.terms);
        let result = compute(&mut arithmetic);
        [arithmetic.fits, arithmetic.defined].into_iter().for_each(|demand| self.demand(demand));
        result
    }

    /// `computed` is what the operation gave on the run.
    fn operate(
        &mut self,
        computed: Result<i128, Fault>,
        encode: impl FnOnce(&mut Arithmetic) -> Exact,
    ) -> Evaluated<Number> {
        let mark = self.demands.len();
        let number = self.arithmetic(encode);
        if computed.is_err() && !self.skipped {
            return Err(Crash(self.take_demands(mark)));
        }
        Ok((number, computed.unwrap_or(0)))
    }

    fn exact(&mut self, id: ExprId) -> Evaluated<Number> {
        let expr = &self.machine.program.exprs[id];
        match expr.kind {
            _ if expr.ty != Scalar::Integer => self.plain_integer(id),
            ExprKind::Convert(operand) => self.plain_integer(operand),
            ExprKind::Unary(op, operand) => {
                let operand = self.exact(operand)?;
                self.operate(exact::unary(op, operand.1), |it| it.unary(op, operand.0))
            }
            ExprKind::Binary(op, left, right) => {
                let (left, right) = (self.exact(left)?, self.exact(right)?);
                self.operate(exact::binary(op, left.1, right.1), |it| it.binary(op, left.0, right.0))
            }
            ExprKind::Choose { condition, then, otherwise } => {
                let (condition, zero) = (self.value(condition)?, self.constant(Scalar::INT, 0).term);
                let (holds, fails, zero) = (
                    condition.bits != 0,
                    self.terms.not(condition.term),
                    (Exact::new(self.terms, zero, Scalar::INT), 0),
                );
                let then = self.guarded(condition.term, holds, Some(then), Self::exact)?.unwrap_or(zero);
                let otherwise = self.guarded(fails, !holds, Some(otherwise), Self::exact)?.unwrap_or(zero);
                self.operate(Ok(if holds { then.1 } else { otherwise.1 }), |it| {
                    it.choose(condition.term, then.0, otherwise.0)
                })
            }
            ExprKind::Old(inner) => self.on_entry(|this| this.exact(inner)),
            ExprKind::Let { variable, value, body } => {
                let value = self.value(value)?;
                self.with_bound(variable, value, |this| this.exact(body))
            }
            ExprKind::Fold(fold) => {
                let mut total = self.exact(fold.empty)?;
                for instance in self.instances(fold.low, fold.high)? {
                    let Some(term) = self.instance(fold.variable, instance, |this| this.exact(fold.body)) else {
                        break;
                    };
                    let term = term?;
                    total = self
                        .operate(exact::binary(fold.op, total.1, term.1), |it| it.binary(fold.op, total.0, term.0))?;
                }
                Ok(total)
            }
            _ => self.plain_integer(id),
        }
    }

    fn plain_integer(&mut self, id: ExprId) -> Evaluated<Number> {
        let (ty, value) = (self.machine.program.exprs[id].ty, self.value(id)?);
        Ok((Exact::new(self.terms, value.term, ty), ty.integer(value.bits)))
    }

    fn on_entry<T>(&mut self, evaluate: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.on_entry, true);
        let value = evaluate(self);
        self.on_entry = outer;
        value
    }

    fn with_bound<T>(&mut self, variable: LocalId, value: Value, evaluate: impl FnOnce(&mut Self) -> T) -> T {
        self.bound.push((variable, value));
        let result = evaluate(self);
        self.bound.pop();
        result
    }

    /// A range keeps the ends that it had on the run.
    fn instances(&mut self, low: ExprId, high: ExprId) -> Evaluated<std::ops::RangeInclusive<i64>> {
        Ok(self.fixed(low)? as i64..=self.fixed(high)? as i64)
    }

    /// Evaluates one instance of a quantifier. Once there have been too many, it returns `None`.
    fn instance<T>(&mut self, variable: LocalId, instance: i64, evaluate: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.instances += 1;
        self.is_contract_too_large |= self.instances > MAX_INSTANCES || self.terms.count() > MAX_TERMS;
        let value = self.constant(Scalar::Integer, instance as u64);
        (!self.is_contract_too_large).then(|| self.with_bound(variable, value, evaluate))
    }

    /// An instance that the run never reached, and that crashes, counts against the quantifier.
    fn quantify(&mut self, quantifier: Quantifier) -> Evaluated {
        let (mut decided, mut parts) = (false, Vec::new());
        for instance in self.instances(quantifier.low, quantifier.high)? {
            match self.instance(quantifier.variable, instance, |this| this.value(quantifier.body)) {
                Some(Ok(value)) => {
                    decided |= (value.bits != 0) != quantifier.for_all;
                    parts.push(value.term);
                }
                Some(Err(crash)) if !decided => return Err(crash),
                Some(Err(_)) | None => {
                    parts.push(self.terms.boolean(false));
                    break;
                }
            }
        }
        let term = if quantifier.for_all { self.terms.all(parts) } else { self.terms.any(parts) };
        Ok(Value { term, bits: (decided != quantifier.for_all).into() })
    }

    /// Of floats, or for the least or the greatest of integers of one type.
    fn fold(&mut self, fold: Fold, ty: Scalar) -> Evaluated {
        let mut total = self.value(fold.empty)?;
        for instance in self.instances(fold.low, fold.high)? {
            let Some(term) = self.instance(fold.variable, instance, |this| this.value(fold.body)) else { break };
            total = self.binary(fold.op, ty, (total, term?))?;
        }
        Ok(total)
    }

    /// The callee's paths are all encoded, since a correction must be free to change which one it takes.
    fn apply(&mut self, callee: FuncId, arguments: &[ExprId], ty: Scalar) -> Evaluated {
        let mut passed = Vec::new();
        for &argument in arguments {
            let (ty, value) = (self.machine.program.exprs[argument].ty, self.value(argument)?);
            passed.push((value.term, ty, value.bits));
        }
        let on_run = self.machine.apply(callee, passed.iter().map(|it| it.2).collect(), self.on_entry);
        let bound = on_run.map_or(0, |applied| applied.bound_needed);
        let (memory, cells) = (self.memory(), self.cells());
        let call = CallOnRun {
            unfolding: Unfolding::new(self.machine.interpreter(), callee, bound),
            memory,
            cell_term: &|pointer| cells.get(&pointer).copied(),
            arguments: passed,
        };
        let encoded = call.encode(self.terms, &Budget::unlimited().limit_work(MAX_CALL_WORK));
        self.is_contract_too_large |= encoded.is_err();
        match (on_run, encoded.ok().flatten()) {
            (Ok(applied), None) => Ok(self.constant(ty, applied.result)),
            (Ok(applied), Some([term, is_defined])) => {
                self.demand(is_defined);
                Ok(Value { term, bits: applied.result })
            }
            (Err(_), Some([_, is_defined])) => Err(Crash(is_defined)),
            (Err(_), None) => Err(self.hopeless()),
        }
    }

    fn room(&mut self, pointer: ExprId, for_writing: bool) -> Evaluated {
        let value = self.value(pointer)?;
        if let Some(cases) = self.cases(value) {
            let memory = self.memory();
            let room = |bits| {
                Scalar::INT.truncate(memory.room(Pointer::from_bits(bits), for_writing).map_or(u64::MAX, u64::from))
            };
            let rooms: Vec<_> = cases.iter().map(|case| (case.0, self.constant(Scalar::INT, room(case.1)))).collect();
            return Ok(self.one_of(&rooms, Scalar::INT, room(value.bits)));
        }
        let (at, none) = (Pointer::from_bits(value.bits), self.constant(Scalar::INT, Scalar::INT.truncate(u64::MAX)));
        let start = Pointer::to(at.object);
        let Some(length) = self.memory().room(start, for_writing) else { return Ok(none) };
        let end = self.constant(Scalar::LONG, length.into()).term;
        let (inside, left) = (self.terms.ule(value.term, end), self.terms.sub(end, value.term));
        let left = self.terms.resize(left, ops::sort(Scalar::INT), true);
        let on_run = self.memory().room(at, for_writing);
        Ok(Value { term: self.terms.ite(inside, left, none.term), bits: on_run.map_or(none.bits, u64::from) })
    }

    /// The frames keep their ranges, and only the offset of the cell may change.
    fn assignable(&mut self, pointer: ExprId) -> Evaluated {
        let value = self.value(pointer)?;
        let value = self.pinned(value);
        let (cell, machine) = (Pointer::from_bits(value.bits), self.machine);
        let mut allowed = Vec::new();
        for limits in machine.frames_in_force().filter(|limits| !limits.is_new(cell)) {
            let mut ways = Vec::new();
            for range in limits.ranges().filter(|range| range.start.object == cell.object) {
                let [first, past] = [range.start, range.end].map(|end| self.constant(Scalar::Pointer, end.bits()).term);
                let is_from = ops::compare(self.terms, CompareOp::LessOrEqual, Scalar::LONG, first, value.term);
                let is_before = ops::compare(self.terms, CompareOp::Less, Scalar::LONG, value.term, past);
                ways.push(self.terms.and(is_from, is_before));
            }
            allowed.push(self.terms.any(ways));
        }
        if machine.memory().locate(cell).is_err() {
            return Ok(self.constant(Scalar::Bool, 1));
        }
        Ok(Value { term: self.terms.all(allowed), bits: machine.frame_against(cell).is_none().into() })
    }
}
