//! Between data, which lies outside any memory, and cells.

use super::data::part_type;
use super::memory::Object;
use super::state::Value;
use super::{Data, Encoder, End, Redirection};
use crate::ops::sort;
use faultline_ir::{GlobalId, LocalId, Scalar, Storage, Type};
use faultline_solver::Term;

impl Encoder<'_> {
    pub(super) fn allocate_globals(&mut self) {
        for global in self.program.globals.values() {
            let cells = match &global.literal {
                Some(cells) => cells.iter().map(|&cell| self.constant_cell(global.ty.cell(0), cell)).collect(),
                None => vec![Value::ZERO; global.ty.cells().unwrap_or(0) as usize],
            };
            let length = self.index(cells.len() as u32);
            self.allocate(length, Some(cells), false);
            if !self.spend(1) {
                return;
            }
        }
    }

    pub(super) fn constant_cell(&mut self, ty: &Type, bits: u64) -> Value {
        self.terms.constant(sort(ty.scalar().unwrap_or(Scalar::LONG)), bits).into()
    }

    /// Writes as many of the cells as fit.
    pub(super) fn fill(&mut self, id: u32, values: &[Value]) {
        if let Some(object) = self.state.memory.get_mut(&id) {
            std::rc::Rc::make_mut(&mut object.cells).iter_mut().zip(values).for_each(|(cell, value)| *cell = *value);
        }
    }

    /// Appends the cells of some data, making an object for whatever it points to.
    pub(super) fn flatten(&mut self, data: &Data, ty: &Type, cells: &mut Vec<Value>) {
        let Some((count, items)) = data.items(self.terms) else {
            return cells.push(if let Data::Number(term) = *data { term.into() } else { Value::ZERO });
        };
        let mut inner = Vec::new();
        items.iter().enumerate().for_each(|(index, item)| self.flatten(item, part_type(ty, index), &mut inner));
        let Type::Pointer(element) = ty else { return cells.extend(inner) };
        let is_prefix = matches!(data, Data::Prefix(..));
        let is_opaque = is_prefix && items.is_empty() && self.is_inductive();
        let stride = element.cells().unwrap_or(1).max(1);
        // As in what a run leaves, a length of -1 stands for null.
        let null = self.index(u32::MAX);
        let is_null = if is_opaque { Term::FALSE } else { self.terms.eq(count, null) };
        if is_prefix {
            let most = if is_opaque { faultline_ir::MAX_CELLS / stride } else { items.len() as u32 };
            let most = self.index(most);
            let too_long = self.terms.ult(most, count);
            let too_long = self.terms.xor(too_long, is_null);
            self.drop_runs(too_long);
        }
        let (stride, size) = (self.index(stride), self.index(inner.len() as u32));
        let length = if is_prefix { self.terms.mul(count, stride) } else { size };
        let object = self.allocate(length, (!is_opaque).then_some(inner), false);
        let pointer = self.pointer_to(object);
        cells.push(self.choose(is_null, Value::ZERO, pointer));
    }

    /// The entry's arguments, given the pointers to their own objects.
    pub(super) fn redirected(&mut self, own: &[Value]) -> Vec<Value> {
        let mut arguments = own.to_vec();
        for Redirection { argument, target, when } in self.inputs.redirections.clone() {
            let pointer = target.map_or(Value::ZERO, |target| own[target]);
            arguments[argument] = self.choose(when, pointer, arguments[argument]);
        }
        arguments
    }

    pub(super) fn global_data(&mut self, id: GlobalId) -> Data {
        let pointer = self.pointer_to(id.as_u32() + 1);
        let targets = self.targets(pointer);
        self.data_at(&targets, pointer.bits, &self.program.globals[id].ty)
    }

    pub(super) fn local_data(&mut self, id: LocalId) -> Data {
        let (local, value) = (&self.frame.function.locals[id], self.local(id));
        if local.storage != Storage::Memory {
            return self.data(value, &local.ty);
        }
        let pointer = self.typed(value, Scalar::Pointer);
        let targets = self.targets(pointer);
        self.data_at(&targets, pointer.bits, &local.ty)
    }

    /// The value that a scalar stands for in the present memory. For a pointer, that is everything from where it points
    /// to the end of its object, or to the end of its C string.
    ///
    /// If a pointer is null on some runs only, its list has a negative length on those runs.
    pub(super) fn data(&mut self, value: Value, ty: &Type) -> Data {
        let value = self.typed(value, ty.scalar().unwrap_or(Scalar::LONG));
        let Type::Pointer(element) = ty else { return Data::Number(value.bits) };
        let targets = self.targets(value);
        if targets.is_empty() || element.cells().is_none() {
            return Data::Null;
        }
        let (mut count, items) = self.elements(&targets, value.bits, element);
        if self.program.semantics().strings_end_with_zero && matches!(**element, Type::Char(_)) {
            count = self.before_first_zero(count, &items);
        }
        let (valid, none) = (self.terms.any(targets.iter().map(|target| target.1)), self.index(u32::MAX));
        let count = self.terms.ite(valid, count, none);
        self.list(count, items)
    }

    fn before_first_zero(&mut self, count: Term, characters: &[Data]) -> Term {
        characters.iter().enumerate().rfold(count, |later, (position, character)| {
            let &Data::Number(character) = character else { return later };
            let (position, zero) = (self.index(position as u32), self.terms.constant(self.terms.sort(character), 0));
            let (is_zero, inside) = (self.terms.eq(character, zero), self.terms.slt(position, count));
            let ends = self.terms.and(is_zero, inside);
            self.terms.ite(ends, position, later)
        })
    }

    pub(super) fn list(&self, count: Term, mut items: Vec<Data>) -> Data {
        match self.terms.as_constant(count).filter(|&count| count as usize <= items.len()) {
            Some(count) => {
                items.truncate(count as usize);
                Data::List(items)
            }
            None => Data::Prefix(count, items),
        }
    }

    /// How many values of a type lie between an offset and the end of the object, and all that may.
    fn elements(&mut self, targets: &[(u32, Term, Object)], start: Term, element: &Type) -> (Term, Vec<Data>) {
        let (stride, length) = (element.cells().unwrap_or(1).max(1), self.length_among(targets));
        let (rest, divisor) = (self.terms.sub(length, start), self.index(stride));
        let most = targets.iter().map(|target| target.2.cells.len() as u32).max().unwrap_or(0) / stride;
        (self.terms.sdiv(rest, divisor), self.parts(targets, start, (0..most).map(|index| (index * stride, element))))
    }

    fn parts<'t>(
        &mut self,
        targets: &[(u32, Term, Object)],
        start: Term,
        parts: impl Iterator<Item = (u32, &'t Type)>,
    ) -> Vec<Data> {
        let part = |(offset, ty)| {
            let offset = self.index(offset);
            let offset = self.terms.add(start, offset);
            self.spend(1).then(|| self.data_at(targets, offset, ty))
        };
        parts.map_while(part).collect()
    }

    fn data_at(&mut self, targets: &[(u32, Term, Object)], offset: Term, ty: &Type) -> Data {
        match ty {
            Type::Array(element, None) => {
                let (count, items) = self.elements(targets, offset, element);
                self.list(count, items)
            }
            Type::Array(element, Some(length)) => {
                let stride = element.cells().unwrap_or(1);
                Data::List(self.parts(targets, offset, (0..*length).map(|index| (index * stride, &**element))))
            }
            Type::Struct(layout) => {
                Data::List(self.parts(targets, offset, layout.fields.iter().map(|field| (field.offset, &field.ty))))
            }
            _ => {
                let value = self.read_among(targets, offset, ty.scalar().unwrap_or(Scalar::LONG));
                self.data(value, ty)
            }
        }
    }

    /// How many cells an object of this `long` length needs, or `None` if it is to be opaque.
    pub(super) fn room_for(&mut self, length: Term, stride: u32) -> Option<u32> {
        let zero = self.terms.constant(super::expr::WIDE, 0);
        let negative = self.terms.slt(length, zero);
        self.end(End::Crash, negative);
        let fixed = self.terms.as_constant(length);
        if fixed.is_none() && self.is_inductive() {
            let most = self.terms.constant(super::expr::WIDE, faultline_ir::MAX_CELLS.into());
            let too_long = self.terms.slt(most, length);
            self.drop_runs(too_long);
            return None;
        }
        let room = fixed.unwrap_or((u64::from(self.unfolding.unwind) + SPARE_ELEMENTS) * u64::from(stride));
        let room = if room > faultline_ir::MAX_CELLS.into() { 0 } else { room };
        let most = self.terms.constant(super::expr::WIDE, room);
        let too_long = self.terms.slt(most, length);
        self.end(End::Cut, too_long);
        Some(room as u32)
    }
}

/// A loop of n iterations often fills an array of n + 1 or n + 2 elements.
const SPARE_ELEMENTS: u64 = 2;
