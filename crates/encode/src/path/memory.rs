//! Pointers and cells as terms. Unless it is a reference, a pointer stays in the object that it was in on the run.

use super::evaluate::{Crash, Evaluated, Evaluator};
use super::references::Case;
use super::shadow::{Cells, Value};
use crate::ops;
use faultline_exec::{Memory, Pointer};
use faultline_ir::{CompareOp, ExprId, ExprKind, Scalar};
use faultline_solver::Term;
use std::rc::Rc;

/// The cell that an access names.
pub(super) struct Address {
    pub(super) pointer: Pointer,
    /// The offset, if it may differ from the run's.
    pub(super) free: Option<Term>,
    /// The cells that it may be, if it is reached through a reference.
    pub(super) cases: Option<Rc<[Case]>>,
}

impl<'a> Evaluator<'a> {
    /// The terms of the cells, now or inside `\old` on entry.
    pub(super) fn cells(&self) -> &'a Cells {
        self.frame
            .and_then(|frame| frame.entry_cells.as_deref())
            .filter(|_| self.on_entry)
            .unwrap_or(&self.shadow.cells)
    }

    pub(super) fn memory(&self) -> &'a Memory<'a> {
        self.machine.frame().entry_memory().filter(|_| self.on_entry).unwrap_or(self.machine.memory())
    }

    pub(super) fn hopeless(&mut self) -> Crash {
        Crash(self.terms.boolean(false))
    }

    /// Expressions that make or measure pointers.
    pub(super) fn addressing(&mut self, id: ExprId) -> Evaluated {
        let expr = &self.machine.program.exprs[id];
        match expr.kind {
            ExprKind::Global(global) => Ok(self.constant(Scalar::Pointer, Pointer::to(global.into()).bits())),
            ExprKind::Offset { base, index, stride, length } => self.offset(base, index, stride, length),
            ExprKind::Field { base, offset, .. } => {
                let (base, cells) = (self.value(base)?, self.constant(Scalar::LONG, offset.into()));
                Ok(self.moved(base, cells.term, offset.into()))
            }
            ExprKind::Distance(to, from) => {
                let (to, from) = (self.value(to)?, self.value(from)?);
                let (to, from) = (self.pinned(to), self.pinned(from));
                let offset = |value: Value| i64::from(Pointer::from_bits(value.bits).offset);
                Ok(Value { term: self.terms.sub(to.term, from.term), bits: (offset(to) - offset(from)) as u64 })
            }
            ExprKind::Length(array) => {
                let array = Pointer::from_bits(self.fixed(array)?);
                let length = self.memory().target(array).map_err(|_| self.hopeless())?.cells.len();
                Ok(self.constant(expr.ty, length as u64))
            }
            ExprKind::StringLength(text) => {
                let start = Pointer::from_bits(self.fixed(text)?);
                let Ok(text) = self.memory().string(start) else {
                    return Err(Crash(self.unfollowed("strlen", Term::FALSE, self.characters(start))));
                };
                let length = self.constant(expr.ty, text.len() as u64);
                Ok(Value { term: self.unfollowed("strlen", length.term, self.characters(start)), ..length })
            }
            _ => self.value(id),
        }
    }

    /// An integer of any type, as a `long`.
    pub(super) fn widened(&mut self, id: ExprId) -> Evaluated<(Term, i128)> {
        let (ty, value) = (self.machine.program.exprs[id].ty, self.value(id)?);
        Ok((
            ops::convert_by(
                self.terms,
                self.machine.program.semantics().float_to_integer,
                ty,
                Scalar::LONG,
                value.term,
            ),
            ty.integer(value.bits),
        ))
    }

    fn offset(&mut self, base: ExprId, index: ExprId, stride: ExprId, length: Option<ExprId>) -> Evaluated {
        let (base, (index, position)) = (self.value(base)?, self.widened(index)?);
        let stride = self.machine.program.exprs[stride].ty.integer(self.fixed(stride)?);
        if let Some(length) = length {
            let (length, count) = self.widened(length)?;
            let in_bounds = self.is_below(index, length);
            if !(0..count).contains(&position) {
                return Err(Crash(in_bounds));
            }
            self.demand(in_bounds);
        }
        let scale = self.constant(Scalar::LONG, stride as u64);
        let cells = self.terms.mul(index, scale.term);
        Ok(self.moved(base, cells, position.saturating_mul(stride)))
    }

    fn moved(&mut self, base: Value, cells: Term, count: i128) -> Value {
        let base = match self.cases(base) {
            Some(cases) if self.terms.as_constant(cells).is_some() => {
                return self.moved_cases(&cases, base.bits, count);
            }
            _ => self.pinned(base),
        };
        Value { term: self.terms.add(base.term, cells), bits: Pointer::from_bits(base.bits).moved(count).bits() }
    }

    /// `0 <= index < length`.
    fn is_below(&mut self, index: Term, length: Term) -> Term {
        let zero = self.constant(Scalar::LONG, 0).term;
        let low = ops::compare(self.terms, CompareOp::LessOrEqual, Scalar::LONG, zero, index);
        let high = ops::compare(self.terms, CompareOp::Less, Scalar::LONG, index, length);
        self.terms.and(low, high)
    }

    /// In a bounds check that fails, the index depends on the variables whatever the options say.
    pub(super) fn address(&mut self, pointer: ExprId, ty: Scalar) -> Evaluated<Address> {
        let mark = self.demands.len();
        let value = self.value(pointer)?;
        let pointer = Pointer::from_bits(value.bits);
        // A step outside the right object is the fault of an index or a size, and not of the reference.
        let is_outside = self.memory().object(pointer.object).is_some() && self.memory().locate(pointer).is_err();
        if let Some(cases) = self.cases(value).filter(|_| !is_outside) {
            return Ok(Address { pointer, free: None, cases: Some(self.followed(&cases, pointer)?) });
        }
        let value = self.pinned(value);
        let object = self.memory().object(pointer.object).ok_or_else(|| self.hopeless())?;
        let length = self.constant(Scalar::LONG, object.cells.len() as u64).term;
        if self.memory().locate(pointer).is_err() {
            let length = match self.shadow.lengths.get(&pointer.object) {
                Some(&bytes) if object.is_block() => ops::cells_within(self.terms, object.ty, bytes),
                given => given.copied().unwrap_or(length),
            };
            return Err(Crash(self.is_below(value.term, length)));
        }
        if !self.options.free_indices || self.terms.as_constant(value.term).is_some() {
            self.fix(value, Scalar::Pointer, mark);
            return Ok(Address { pointer, free: None, cases: None });
        }
        // Which object a row is cannot be a term, so the index of a row is held to its value.
        let free = Some(value.term).filter(|_| ty != Scalar::Pointer);
        let allowed = match free {
            Some(offset) => self.is_below(offset, length),
            None => self.is_at(value.term, pointer),
        };
        self.demand(allowed);
        Ok(Address { pointer, free, cases: None })
    }

    pub(super) fn is_at(&mut self, offset: Term, cell: Pointer) -> Term {
        let wanted = self.constant(Scalar::Pointer, cell.bits());
        self.terms.eq(offset, wanted.term)
    }

    /// The cells of an object that an access of this type could name.
    pub(super) fn cells_like(&self, pointer: Pointer, ty: Scalar) -> Vec<Pointer> {
        let Ok(object) = self.memory().target(pointer) else { return Vec::new() };
        let offsets = (0..object.cells.len() as u32).filter(|&offset| object.ty.cell(offset).scalar() == Some(ty));
        offsets.map(|offset| Pointer { offset: offset as i32, ..pointer }).collect()
    }

    pub(super) fn load(&mut self, pointer: ExprId, ty: Scalar) -> Evaluated {
        let address = self.address(pointer, ty)?;
        let mut value = self.cell(address.pointer, ty);
        if let Some(cases) = address.cases {
            let contents: Vec<_> =
                cases.iter().map(|case| (case.0, self.cell(Pointer::from_bits(case.1), ty))).collect();
            return Ok(self.one_of(&contents, ty, value.bits));
        }
        let Some(offset) = address.free else { return Ok(value) };
        for other in self.cells_like(address.pointer, ty) {
            let (chosen, content) = (self.is_at(offset, other), self.cell(other, ty));
            value.term = self.terms.ite(chosen, content.term, value.term);
        }
        Ok(value)
    }

    /// A cell that is read as another type than it was written as counts as a constant.
    pub(super) fn cell(&mut self, pointer: Pointer, ty: Scalar) -> Value {
        let bits = ty.truncate(self.memory().read(pointer).unwrap_or(0));
        match self.cells().get(&pointer) {
            Some(&term) if self.terms.sort(term) == ops::sort(ty) => Value { term, bits },
            _ => self.constant(ty, bits),
        }
    }
}
