//! Evaluation of expressions, which reads a machine and never changes it.

mod contract;
mod ranges;

pub use contract::{Applied, MAX_NESTED_CALLS};
pub(crate) use ranges::RangeEvaluator;

use crate::{Crash, Event, Fault, Frame, Location, Machine, Memory, Observer, Pointer, ops};
use faultline_ir::{ExprId, ExprKind, LocalId, Place, Scalar};

pub(crate) struct Evaluator<'a, 'p> {
    machine: &'a Machine<'p>,
    frame: &'a Frame<'p>,
    observer: &'a mut dyn Observer,
    result: Option<u64>,
    /// Whether evaluation is inside `\old`, and so reads the state that the function was entered with.
    on_entry: bool,
    bound: Vec<(LocalId, u64)>,
    /// The steps that contracts have cost: one for each instance of a quantifier, and all those of the functions that
    /// they call.
    pub(crate) steps: u64,
}

impl<'p> Machine<'p> {
    /// Evaluates an expression of the current function, with `result` as the value of `\result`.
    pub fn evaluate(&self, expr: ExprId, result: Option<u64>, observer: &mut dyn Observer) -> Result<u64, Fault> {
        self.evaluator(result, observer).value(expr)
    }

    /// Evaluates part of a quantifier's body, with these values for the bound variables. `\result` is the value that is
    /// being returned.
    pub fn evaluate_instance(&self, expr: ExprId, bound: &[(LocalId, u64)]) -> Result<u64, Fault> {
        Evaluator { bound: bound.to_vec(), ..self.evaluator(self.returning, &mut ()) }.value(expr)
    }

    /// Like [`Self::evaluate_instance`], for an integer that may need more than 64 bits.
    pub fn evaluate_exactly(&self, expr: ExprId, bound: &[(LocalId, u64)]) -> Result<i128, Fault> {
        Evaluator { bound: bound.to_vec(), ..self.evaluator(self.returning, &mut ()) }.exact(expr)
    }

    pub(crate) fn evaluator<'a>(&'a self, result: Option<u64>, observer: &'a mut dyn Observer) -> Evaluator<'a, 'p> {
        Evaluator { machine: self, frame: self.frame(), observer, result, on_entry: false, bound: Vec::new(), steps: 0 }
    }
}

impl<'a, 'p> Evaluator<'a, 'p> {
    /// Most expressions are constants and variables. Those are handled inline here, which saves a call of `compute`.
    #[inline(always)]
    pub(crate) fn value(&mut self, id: ExprId) -> Result<u64, Fault> {
        match self.machine.program.exprs[id].kind {
            ExprKind::Constant(bits) => Ok(bits),
            ExprKind::Read(Place::Local(local)) if !self.on_entry => {
                self.frame.local(local).map_or_else(|| self.compute(id), Ok)
            }
            _ => self.compute(id),
        }
    }

    /// This is the function that recurses, so its stack frame must be small. That is why each larger case has a
    /// function of its own.
    fn compute(&mut self, id: ExprId) -> Result<u64, Fault> {
        let exprs = &self.machine.program.exprs;
        let (ty, crash) = (exprs[id].ty, |crash| Fault::Crash(crash, Some(id)));
        Ok(match exprs[id].kind {
            ExprKind::Constant(bits) => bits,
            ExprKind::Read(Place::Local(local)) => self.local(id, local),
            ExprKind::Read(Place::Cell(pointer)) => ty.truncate(self.load(id, pointer)?),
            ExprKind::Global(global) => Pointer::to(global.into()).bits(),
            ExprKind::Offset { base, index, stride, length } => self.offset(id, base, index, stride, length)?,
            ExprKind::Field { base, offset, .. } => self.pointer(base)?.moved(offset.into()).bits(),
            ExprKind::Distance(to, from) => {
                (i64::from(self.pointer(to)?.offset) - i64::from(self.pointer(from)?.offset)) as u64
            }
            ExprKind::Length(array) => self.memory().target(self.pointer(array)?).map_err(crash)?.cells.len() as u64,
            ExprKind::Class(query, object) => {
                let bits = self.value(object)?;
                self.machine.answer(query, bits, self.memory()).map_err(crash)?
            }
            ExprKind::WouldCatch(class) => self.machine.would_catch(class).into(),
            ExprKind::StringLength(text) => self.string_length(text)?,
            ExprKind::Unary(..) | ExprKind::Binary(..) | ExprKind::Convert(_) if ty == Scalar::Integer => {
                self.contract_term(id)?
            }
            ExprKind::Compare(_, operand, _) | ExprKind::Convert(operand) if exprs[operand].ty == Scalar::Integer => {
                self.contract_term(id)?
            }
            ExprKind::Unary(op, operand) => {
                let computed = ops::unary(op, ty, self.value(operand)?);
                self.note_overflow(id, computed)
            }
            ExprKind::Binary(op, left, right) => {
                let (left, right) = (self.value(left)?, self.value(right)?);
                let trap = || crash(if right == 0 { Crash::DivisionByZero } else { Crash::QuotientTooLarge });
                self.note_overflow(id, ops::binary(op, ty, left, right).ok_or_else(trap)?)
            }
            ExprKind::Compare(op, left, right) => {
                ops::compare(op, exprs[left].ty, self.value(left)?, self.value(right)?).into()
            }
            ExprKind::Logic { op, left, right, .. } => {
                if self.operand(left)? == op.continues_on() { self.operand(right)? } else { op.shortcut() }.into()
            }
            ExprKind::Choose { condition, then, otherwise } => {
                let chosen = if self.value(condition)? != 0 { then } else { otherwise };
                self.value(chosen)?
            }
            ExprKind::Convert(operand) => ops::convert_by(
                self.machine.program.semantics().float_to_integer,
                exprs[operand].ty,
                ty,
                self.value(operand)?,
            ),
            ExprKind::Result => self.result.unwrap_or(0),
            ExprKind::Bound(variable) => {
                ty.truncate(self.bound.iter().rfind(|it| it.0 == variable).map_or(0, |it| it.1))
            }
            ExprKind::Old(_)
            | ExprKind::Quantifier(_)
            | ExprKind::Fold(_)
            | ExprKind::Let { .. }
            | ExprKind::Narrow(_)
            | ExprKind::Apply { .. }
            | ExprKind::Room { .. }
            | ExprKind::Assignable(_) => self.contract_term(id)?,
        })
    }

    fn memory(&self) -> &'a Memory<'p> {
        self.frame.entry_memory.as_deref().filter(|_| self.on_entry).unwrap_or(&self.machine.memory)
    }

    #[inline(always)]
    fn pointer(&mut self, id: ExprId) -> Result<Pointer, Fault> {
        self.value(id).map(Pointer::from_bits)
    }

    #[inline(always)]
    fn integer(&mut self, id: ExprId) -> Result<i128, Fault> {
        Ok(self.machine.program.exprs[id].ty.integer(self.value(id)?))
    }

    fn string_length(&mut self, text: ExprId) -> Result<u64, Fault> {
        let start = self.pointer(text)?;
        let length = self.memory().string(start).map_err(|crash| Fault::Crash(crash, Some(text)))?.len();
        if let Some(end) = self.memory().unwritten_end(start, length) {
            self.observer.observe(Event::Uninitialised { expr: text, location: Location::Cell(end) }, self.machine);
        }
        Ok(length as u64)
    }

    fn local(&mut self, expr: ExprId, local: LocalId) -> u64 {
        let on_entry = if self.on_entry { self.frame.argument(local) } else { None };
        on_entry.or(self.frame.local(local)).unwrap_or_else(|| {
            self.observer.observe(Event::Uninitialised { expr, location: Location::Local(local) }, self.machine);
            0
        })
    }

    fn load(&mut self, expr: ExprId, pointer_expr: ExprId) -> Result<u64, Fault> {
        let pointer = self.pointer(pointer_expr)?;
        let (object, index) = self.memory().locate(pointer).map_err(|crash| Fault::Crash(crash, Some(pointer_expr)))?;
        self.observer.observe(Event::Load(pointer), self.machine);
        if !object.is_set(index) {
            self.observer.observe(Event::Uninitialised { expr, location: Location::Cell(pointer) }, self.machine);
        }
        Ok(object.cells[index])
    }

    fn offset(
        &mut self,
        id: ExprId,
        base: ExprId,
        index: ExprId,
        stride: ExprId,
        length: Option<ExprId>,
    ) -> Result<u64, Fault> {
        let (base, index, stride) = (self.pointer(base)?, self.integer(index)?, self.integer(stride)?);
        if let Some(length) = length {
            let length = self.integer(length)?;
            if !(0..length).contains(&index) {
                return Err(Fault::Crash(Crash::BadIndex { index: index as i64, length: length as u32 }, Some(id)));
            }
        }
        Ok(base.moved(if stride == 1 { index } else { index.saturating_mul(stride) }).bits())
    }

    fn operand(&mut self, expr: ExprId) -> Result<bool, Fault> {
        let value = self.value(expr)? != 0;
        self.observer.observe(Event::Operand { expr, value }, self.machine);
        Ok(value)
    }

    fn note_overflow(&mut self, expr: ExprId, computed: ops::Computed) -> u64 {
        if computed.overflowed && !self.machine.program.wraps_on_purpose(self.machine.frame().function) {
            self.observer.observe(Event::Overflow(expr), self.machine);
        }
        computed.bits
    }
}
