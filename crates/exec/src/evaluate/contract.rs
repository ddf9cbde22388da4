//! The expressions that only contracts have.

use super::Evaluator;
use crate::threads::Thread;
use crate::{ContextId, Crash, Event, Fault, Frame, Limit, Machine, Outcome, exact, ops};
use faultline_ir::{ExprId, ExprKind, Fold, FuncId, LocalId, Quantifier, Scalar};

/// A run's contracts may take this many times as many steps as its code may. Their steps are counted apart, so that a
/// costly contract never makes a program look endless.
const STEPS_FACTOR: u64 = 4;
/// How deeply calls in contracts may nest. A function that a contract calls may have a contract with a call of its own,
/// and so on. Each level takes room on the native stack.
pub const MAX_NESTED_CALLS: u32 = 12;
/// Copying this many objects' handles, or looking at this many frames, is charged as one step.
const HANDLES_A_STEP: u64 = 16;

const TOO_COSTLY: Fault = Fault::Undecided(Limit::ContractSteps);

impl Machine<'_> {
    /// Makes a call for a contract. The callee sees the present memory or, if `on_entry`, the memory that the current
    /// function was entered with.
    pub fn apply(&self, callee: FuncId, arguments: Vec<u64>, on_entry: bool) -> Result<Applied, Fault> {
        Evaluator { on_entry, ..self.evaluator(None, &mut ()) }.run_apart(callee, arguments)
    }
}

/// What a call in a contract gave.
#[derive(Clone, Copy, Debug)]
pub struct Applied {
    pub result: u64,
    /// The least bound on loops and recursion that would not have cut the call.
    pub bound_needed: u32,
}

impl Evaluator<'_, '_> {
    /// Evaluates an integer of any type. The result has 128 bits, since a contract's own arithmetic may need more than
    /// 64.
    pub(super) fn exact(&mut self, id: ExprId) -> Result<i128, Fault> {
        let exprs = &self.machine.program.exprs;
        match exprs[id].kind {
            _ if exprs[id].ty != Scalar::Integer => self.integer(id),
            ExprKind::Convert(operand) => self.integer(operand),
            ExprKind::Unary(op, operand) => exact::unary(op, self.exact(operand)?),
            ExprKind::Binary(op, left, right) => {
                exact::binary(op, self.exact(left)?, self.exact(right)?).map_err(|fault| match fault {
                    Fault::Crash(crash, _) => Fault::Crash(crash, Some(id)),
                    other => other,
                })
            }
            ExprKind::Choose { condition, then, otherwise } => {
                let chosen = if self.value(condition)? != 0 { then } else { otherwise };
                self.exact(chosen)
            }
            ExprKind::Old(inner) => self.on_entry(|this| this.exact(inner)),
            ExprKind::Let { variable, value, body } => {
                let value = self.value(value)?;
                self.with_bound(variable, value, |this| this.exact(body))
            }
            ExprKind::Fold(fold) => {
                let mut total = self.exact(fold.empty)?;
                for instance in self.instances(fold.low, fold.high)? {
                    total = exact::binary(
                        fold.op,
                        total,
                        self.instance(fold.variable, instance, |it| it.exact(fold.body))?,
                    )?;
                }
                Ok(total)
            }
            _ => self.integer(id),
        }
    }

    #[inline(never)]
    pub(super) fn contract_term(&mut self, id: ExprId) -> Result<u64, Fault> {
        let exprs = &self.machine.program.exprs;
        let ty = exprs[id].ty;
        match exprs[id].kind {
            ExprKind::Compare(op, left, right) => Ok(op.holds(self.exact(left)?, self.exact(right)?).into()),
            ExprKind::Convert(operand) if ty != Scalar::Integer => Ok(ty.cast(self.exact(operand)?)),
            ExprKind::Narrow(operand) => exact::narrow(self.exact(operand)?, ty),
            ExprKind::Old(inner) => self.on_entry(|this| this.value(inner)),
            ExprKind::Quantifier(quantifier) => self.quantify(quantifier).map(u64::from),
            ExprKind::Fold(fold) if ty != Scalar::Integer => self.fold(fold, ty),
            ExprKind::Let { variable, value, body } => {
                let value = self.value(value)?;
                self.with_bound(variable, value, |this| this.value(body))
            }
            ExprKind::Apply { callee, ref arguments } => {
                let values = arguments.iter().map(|&argument| self.value(argument)).collect::<Result<_, _>>()?;
                Ok(self.run_apart(callee, values)?.result)
            }
            ExprKind::Room { pointer, for_writing } => {
                let pointer = self.pointer(pointer)?;
                Ok(ty.truncate(self.memory().room(pointer, for_writing).map_or(u64::MAX, u64::from)))
            }
            ExprKind::Assignable(pointer) => {
                let (cell, machine) = (self.pointer(pointer)?, self.machine);
                self.spend(machine.depth() as u64 / HANDLES_A_STEP)?;
                Ok((machine.memory.locate(cell).is_err() || machine.frame_against(cell).is_none()).into())
            }
            _ => exact::narrow(self.exact(id)?, ty),
        }
    }

    fn on_entry<T>(&mut self, evaluate: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.on_entry, true);
        let value = evaluate(self);
        self.on_entry = outer;
        value
    }

    fn with_bound<T>(&mut self, variable: LocalId, value: u64, evaluate: impl FnOnce(&mut Self) -> T) -> T {
        self.bound.push((variable, value));
        let result = evaluate(self);
        self.bound.pop();
        result
    }

    fn steps_left(&self) -> u64 {
        let allowed = self.machine.limits.steps.saturating_mul(STEPS_FACTOR);
        allowed.saturating_sub(self.machine.contract_steps + self.steps)
    }

    pub(super) fn spend(&mut self, steps: u64) -> Result<(), Fault> {
        let is_affordable = steps <= self.steps_left();
        self.steps += steps;
        if is_affordable { Ok(()) } else { Err(TOO_COSTLY) }
    }

    fn instances(&mut self, low: ExprId, high: ExprId) -> Result<std::ops::RangeInclusive<i128>, Fault> {
        Ok(self.exact(low)?..=self.exact(high)?)
    }

    fn instance<T>(
        &mut self,
        variable: LocalId,
        instance: i128,
        evaluate: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        self.spend(1)?;
        self.with_bound(variable, exact::narrow(instance, Scalar::Integer)?, evaluate)
    }

    fn quantify(&mut self, quantifier: Quantifier) -> Result<bool, Fault> {
        for instance in self.instances(quantifier.low, quantifier.high)? {
            if (self.instance(quantifier.variable, instance, |this| this.value(quantifier.body))? != 0)
                != quantifier.for_all
            {
                return Ok(!quantifier.for_all);
            }
        }
        Ok(quantifier.for_all)
    }

    /// Evaluates a fold that needs no exact arithmetic: one over floats, or the least or greatest of integers of one
    /// type.
    fn fold(&mut self, fold: Fold, ty: Scalar) -> Result<u64, Fault> {
        let mut total = self.value(fold.empty)?;
        for instance in self.instances(fold.low, fold.high)? {
            let term = self.instance(fold.variable, instance, |this| this.value(fold.body))?;
            total = ops::binary(fold.op, ty, total, term).map_or(total, |computed| computed.bits);
        }
        Ok(total)
    }

    /// Runs a function on a machine of its own, so that the run goes on as if it had not been called.
    fn run_apart(&mut self, callee: FuncId, arguments: Vec<u64>) -> Result<Applied, Fault> {
        let outer = self.machine;
        if outer.nested_in_contracts == MAX_NESTED_CALLS {
            return Err(TOO_COSTLY);
        }
        self.spend(1 + self.memory().handles() / HANDLES_A_STEP)?;
        let mut machine = Box::new(outer.interpreter.idle(callee, outer.case, outer.limits));
        (machine.memory, machine.nested_in_contracts) = (self.memory().clone(), outer.nested_in_contracts + 1);
        (machine.limits.steps, machine.limits.unwind) = (self.steps_left(), None);
        machine.thread = Thread::new(Frame::new(outer.program, callee, ContextId::ROOT, arguments), outer.program);
        let first_site =
            machine.frame().next().site().filter(|_| machine.frame().function.role == faultline_ir::Role::Library);
        machine.thread.frame.errand = first_site.map(|site| crate::library::Errand { site, callbacks: 0 });
        let observer = &mut *self.observer;
        let mut pass_on = |event: Event, _: &Machine| match event {
            Event::Overflow(_) => observer.observe(event, outer),
            Event::Uninitialised { .. } | Event::UninitialisedInContract => {
                observer.observe(Event::UninitialisedInContract, outer);
            }
            _ => {}
        };
        let outcome = match machine.enter_checked(&mut pass_on) {
            Ok(()) => machine.run_recalling(&mut pass_on),
            Err(outcome) => outcome,
        };
        self.spend(machine.steps + machine.contract_steps)?;
        match outcome {
            Outcome::Passed => Ok(Applied { result: machine.result.unwrap_or(0), bound_needed: machine.longest_loop }),
            Outcome::Failed(failure) if !failure.fault.is_endless() => {
                Err(Fault::Crash(Crash::Undefined(callee), None))
            }
            Outcome::TooLarge(limit) => Err(Fault::Undecided(limit)),
            _ => Err(TOO_COSTLY),
        }
    }
}
