//! Between data, which lies outside any memory, and cells.

use super::memory::Object;
use super::state::Value;
use super::{Data, Encoder, End, Redirection};
use crate::ops::sort;
use faultline_ir::{GlobalId, LocalId, Scalar, Storage, Type};
use faultline_solver::Term;

/// How many linked nodes of one value are written out.
const MAX_NODES: u32 = 40;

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

    /// Appends the cells of some data, making an object for whatever it points to. `nodes` are those of this value that
    /// have been made so far.
    pub(super) fn flatten(&mut self, data: &Data, ty: &Type, cells: &mut Vec<Value>, nodes: &mut Vec<Value>) {
        let Some((count, items)) = data.items(self.terms) else {
            return cells.push(match *data {
                Data::Number(term) => term.into(),
                Data::Same(node) => nodes.get(node as usize).copied().unwrap_or(Value::ZERO),
                _ => Value::ZERO,
            });
        };
        let Type::Pointer(element) = ty else {
            return items.iter().enumerate().for_each(|(index, item)| self.flatten(item, ty.part(index), cells, nodes));
        };
        let (element, mut inner) = (&*element.resolved(), Vec::new());
        // A node is made before those that it points to, as they may point back to it.
        let node = element.cells().filter(|_| element.is_node() && matches!(data, Data::List(_))).map(|stride| {
            let size = stride * items.len() as u32;
            let length = self.index(size);
            self.allocate(length, Some(vec![Value::ZERO; size as usize]), false)
        });
        nodes.extend(node.map(|id| self.pointer_to(id)));
        items.iter().for_each(|item| self.flatten(item, element, &mut inner, nodes));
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
        let object = match node {
            Some(id) => {
                self.fill(id, &inner);
                id
            }
            None => self.allocate(length, (!is_opaque).then_some(inner), false),
        };
        self.heap.types.insert(object, element.clone());
        self.heap.freeable.insert(object);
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
        self.heap.nodes_left = MAX_NODES;
        let pointer = self.pointer_to(id.as_u32() + 1);
        let targets = self.targets(pointer);
        self.data_at(&targets, pointer.bits, &self.program.globals[id].ty)
    }

    pub(super) fn local_data(&mut self, id: LocalId) -> Data {
        let (local, value) = (&self.frame.function.locals[id], self.local(id));
        if local.storage != Storage::Memory {
            return self.data(value, &local.ty);
        }
        self.heap.nodes_left = MAX_NODES;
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
        let (is_link, element) = (matches!(**element, Type::Link(_)), &*element.resolved());
        if targets.is_empty() || element.cells().is_none() {
            return Data::Null;
        }
        if !self.program.classes.is_empty() && targets.iter().any(|target| !self.is_as_declared(target.0, element)) {
            return Data::Deeper;
        }
        if is_link {
            return self.linked_node(&targets, value.bits, element);
        }
        self.heap.nodes_left = if self.heap.nodes_open.is_empty() { MAX_NODES } else { self.heap.nodes_left };
        let (mut count, items) = self.elements(&targets, value.bits, element);
        if self.program.semantics().strings_end_with_zero && matches!(element, Type::Char(_)) {
            count = self.before_first_zero(count, &items);
        }
        let (valid, none) = (self.terms.any(targets.iter().map(|target| target.1)), self.index(u32::MAX));
        let count = self.terms.ite(valid, count, none);
        self.list(count, items)
    }

    /// The structs that a field points to. A pointer back to one that is being written out is not followed.
    fn linked_node(&mut self, targets: &[(u32, Term, Object)], offset: Term, node: &Type) -> Data {
        let place = if let [(only, ..)] = targets { Some((*only, offset)) } else { None };
        let back = place.and_then(|_| self.heap.nodes_open.iter().position(|open| *open == place));
        let (one, none) = (self.index(1), self.index(u32::MAX));
        let (count, items) = match back {
            Some(links) => (one, vec![Data::Back(links as u32)]),
            None if self.heap.nodes_left == 0 => (one, vec![Data::Deeper]),
            None => {
                self.heap.nodes_left -= 1;
                self.heap.nodes_open.push(place);
                let found = self.linked_elements(targets, offset, node);
                self.heap.nodes_open.pop();
                found
            }
        };
        let is_there = self.terms.any(targets.iter().map(|target| target.1));
        let count = self.terms.ite(is_there, count, none);
        self.list(count, items)
    }

    /// As in [`faultline_exec::Machine::datum`], a link leads to just one node, unless it points to a block's start.
    fn linked_elements(&mut self, targets: &[(u32, Term, Object)], offset: Term, node: &Type) -> (Term, Vec<Data>) {
        let (zero, one) = (self.index(0), self.index(1));
        let blocks = targets.iter().filter(|target| self.heap.freeable.contains(&target.0));
        let (is_block, is_start) = (self.terms.any(blocks.map(|target| target.1)), self.terms.eq(offset, zero));
        let is_whole = if node.is_node() { self.terms.and(is_block, is_start) } else { Term::TRUE };
        if is_whole == Term::FALSE {
            return (one, vec![self.data_at(targets, offset, node)]);
        }
        let (count, items) = self.elements(targets, offset, node);
        (self.terms.ite(is_whole, count, one), items)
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
        if element.is_object() {
            return (self.index(1), vec![self.data_at(targets, start, element)]);
        }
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
pub const SPARE_ELEMENTS: u64 = 2;
