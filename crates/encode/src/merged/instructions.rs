//! What each instruction does to a state.

use super::data::INDEX;
use super::expr::WIDE;
use super::state::{Cursor, Value};
use super::{Encoder, End};
use crate::ops::sort;
use faultline_exec::Declaration;
use faultline_ir::{Check, ExprId, Gap, Instr, LocalId, Place, Role, Scalar, Type};
use faultline_solver::Term;

/// A place whose pointer has been evaluated.
#[derive(Clone, Copy)]
pub(super) enum Location {
    Local(LocalId),
    Cell(Value),
}

impl Encoder<'_> {
    pub(super) fn execute(&mut self, instr: &Instr) {
        match *instr {
            Instr::Declare { local, cells, zeroed, .. } => self.declare(local, cells, zeroed),
            Instr::Assign { place, value, .. } => {
                let location = self.location(place);
                let declared =
                    (self.program.exprs[value].ty == Scalar::Pointer).then(|| self.type_at(location)).flatten();
                let value = self.assigned_to(value, declared.as_ref());
                self.put(location, value);
            }
            Instr::Hold { place, value, .. } => {
                let (location, value) = (self.location(place), self.value(value));
                self.put(location, value);
            }
            Instr::NewArray { target, ref element, ref lengths, .. } => {
                let array = self.new_array(element, lengths);
                self.set_local(target, array);
            }
            Instr::New { target, class, .. } => {
                let object = self.new_object(class);
                self.set_local(target, object);
            }
            Instr::CopyRange { target, array, from, to, .. } => {
                let copy = self.copy_range(target, array, from, to);
                self.set_local(target, copy);
            }
            Instr::Fill { array, from, to, value, .. } => self.fill_range(array, from, to, value),
            Instr::Nondet { target, .. } => self.nondet(target),
            Instr::Allocate { target, ref element, bytes, old, .. } => {
                let block = self.allocate_block(element, bytes, old);
                self.set_local(target, block);
            }
            Instr::Free { pointer, .. } => {
                let pointer = self.value(pointer);
                self.free_block(pointer);
            }
            Instr::View { pointer, ref element, .. } => {
                let pointer = self.value(pointer);
                self.view(pointer, element);
            }
            Instr::PrintTo { to, room, ref pieces, target, .. } => self.print_to(to, room, pieces, target),
            Instr::Check { check: Check::Modelled(gap), condition, .. } => {
                let holds = self.number(condition);
                self.require(if gap == Gap::ElementSize { End::Crash } else { End::Unsupported(gap.name()) }, holds);
            }
            Instr::Check { .. } if self.nested_in_contracts > 0 => {}
            Instr::Check { check, condition, .. } => {
                let holds = self.number(condition);
                self.require(if check == Check::Assume { End::Excluded } else { End::Assertion }, holds);
            }
            Instr::Print { ref pieces, target, .. } => self.print(pieces, target),
            Instr::Scan { ref directives, target, .. } if let Some(text) = instr.scanned_string() => {
                self.scan_string(text, &directives[1..], target);
            }
            Instr::Scan { ref directives, target, .. } => self.scan(directives, target),
            Instr::Thread { .. } => self.end(End::Unsupported(End::THREADS), Term::TRUE),
            Instr::Call { .. } | Instr::Library { .. } => unreachable!("a call is a step of the flow"),
        }
    }

    pub(super) fn location(&mut self, place: Place) -> Location {
        match place {
            Place::Local(local) => Location::Local(local),
            Place::Cell(pointer) => Location::Cell(self.value(pointer)),
        }
    }

    pub(super) fn put(&mut self, location: Location, value: Value) {
        match location {
            Location::Local(local) => {
                let value = self.choose(self.scope.within, value, self.local(local));
                self.set_local(local, value);
            }
            Location::Cell(pointer) => self.store(pointer, value),
        }
    }

    fn declare(&mut self, local: LocalId, size: Option<ExprId>, zeroed: bool) {
        let Some(size) = size else {
            let value = self.first_values(local, 1, zeroed)[0];
            return self.set_local(local, value);
        };
        let stride = match &self.frame.function.locals[local].ty {
            Type::Array(element, _) => element.cells().unwrap_or(self.unfolding.unwind.max(1)),
            _ => 1,
        };
        let length = self.wide(size);
        // The array of a library function is at most as long as what it was given.
        let stride = if self.frame.errand.is_some() {
            stride * self.library_bound().div_ceil(self.unfolding.unwind.max(1))
        } else {
            stride
        };
        let cells = self.room_for(length, stride).map(|room| self.first_values(local, room, zeroed));
        self.free(self.local(local));
        let length = self.terms.resize(length, INDEX, true);
        let object = self.allocate(length, cells, true);
        self.frame.objects.push(object);
        self.heap.types.insert(object, self.frame.function.locals[local].ty.clone());
        let pointer = self.pointer_to(object);
        self.set_local(local, pointer);
    }

    /// A local's pointer is the only way to tell which of its objects is the live one.
    fn free(&mut self, pointer: Value) {
        for (id, ..) in self.targets(pointer) {
            self.state.memory.remove(&id);
        }
    }

    /// The cells of a variable that has just been declared.
    fn first_values(&mut self, local: LocalId, count: u32, zeroed: bool) -> Vec<Value> {
        let (function, declared) = (self.frame.id, &self.frame.function.locals[local]);
        let mut cells = vec![Value::ZERO; count as usize];
        if zeroed || self.frame.function.role == Role::Library {
            return cells;
        }
        if self.inputs.uninitialised.is_some() {
            self.give_values(local, &mut cells);
        } else if self.program.semantics().unset_variables_hold_anything && self.spend(2 * cells.len()) {
            for (index, cell) in (0..).zip(&mut cells) {
                if let Some(ty) = declared.ty.cell(index).scalar().filter(|&ty| ty != Scalar::Pointer) {
                    *cell = self.terms.variable(&declared.name, sort(ty)).into();
                    self.out.variables.push((cell.bits, ty));
                }
            }
            let reached = self.reached();
            self.out.declared.push((reached, function, local, cells.iter().map(|cell| cell.bits).collect()));
        }
        cells
    }

    fn give_values(&mut self, local: LocalId, cells: &mut [Value]) {
        let (function, ty) = (self.frame.id, &self.frame.function.locals[local].ty);
        let nth = |nth| Declaration { function, local, nth };
        if self.inputs.uninitialised.iter().all(|given| given.range(nth(0)..nth(u32::MAX)).next().is_none()) {
            return;
        }
        for (count, is_it) in self.advance(Cursor::Declared(function, local), Term::TRUE) {
            let given = self.inputs.uninitialised.as_ref().and_then(|given| given.get(&nth(count)).cloned());
            for ((index, cell), bits) in (0..).zip(&mut *cells).zip(given.unwrap_or_default()) {
                let value = self.constant_cell(ty.cell(index), bits);
                *cell = self.choose(is_it, value, *cell);
            }
        }
    }

    fn new_array(&mut self, element: &Type, lengths: &[ExprId]) -> Value {
        let mut dimensions = Vec::new();
        for &length in lengths {
            let bits = if dimensions.is_empty() { self.passed(length, None) } else { self.value(length) }.bits;
            let length = self.widened(bits, self.program.exprs[length].ty);
            dimensions.push((self.terms.resize(length, INDEX, true), self.room_for(length, 1)));
        }
        self.allocate_rows(element, &dimensions)
    }

    /// Recurses once for each dimension of the type.
    fn allocate_rows(&mut self, element: &Type, dimensions: &[(Term, Option<u32>)]) -> Value {
        let Some((&(length, room), inner)) = dimensions.split_first().filter(|_| self.spend(1)) else {
            return Value::ZERO;
        };
        let rows = room.map(|room| (0..room).map(|_| self.allocate_rows(element.part(0), inner)).collect());
        let object = self.allocate(length, rows, false);
        self.heap.types.insert(object, element.clone());
        self.pointer_to(object)
    }

    /// As in Java, the copy may reach past the end, and is padded with zeros.
    fn copy_range(&mut self, target: LocalId, array: ExprId, from: ExprId, to: ExprId) -> Value {
        let (array, from, to) = (self.value(array), self.wide(from), self.wide(to));
        let (ordered, count) = (self.terms.sle(from, to), self.terms.sub(to, from));
        self.require(End::Crash, ordered);
        let length = self.check_ends(array, [from, from]);
        let element = self.frame.function.locals[target].ty.part(0).scalar();
        let (sources, from) = (self.targets(array), self.terms.resize(from, INDEX, true));
        let cell = |this: &mut Self, index| {
            let index = this.index(index);
            let offset = this.terms.add(from, index);
            let inside = this.terms.ult(offset, length);
            let value = this.read_raw(&sources, offset, element.unwrap_or(Scalar::LONG));
            this.choose(inside, value, Value::ZERO)
        };
        let cells = self.room_for(count, 1).map(|room| (0..room).map(|index| cell(self, index)).collect());
        let count = self.terms.resize(count, INDEX, true);
        let object = self.allocate(count, cells, false);
        let held = sources.first().and_then(|source| self.type_of(source.0)).cloned();
        if held
            .as_ref()
            .is_some_and(|held| held.is_object() && sources.iter().any(|it| self.type_of(it.0) != Some(held)))
        {
            self.end(End::Unsupported("a copy of an object whose class depends on the input"), Term::TRUE);
        }
        self.heap.types.extend(held.map(|held| (object, held)));
        self.pointer_to(object)
    }

    fn fill_range(&mut self, array: ExprId, from: ExprId, to: ExprId, value: ExprId) {
        let (array, from, to, value) = (self.value(array), self.wide(from), self.wide(to), self.assigned(value));
        let start = self.terms.resize(array.bits, WIDE, true);
        let [from, to] = [from, to].map(|end| self.terms.add(start, end));
        // Java checks the array even if no cell is filled, and C does not.
        let is_checked =
            if self.program.semantics().pointers_are_addresses { self.terms.ne(from, to) } else { Term::TRUE };
        self.only_if(is_checked, |this| this.check_ends(array, [from, to]));
        let ordered = self.terms.sle(from, to);
        self.require(End::Crash, ordered);
        let [from, to] = [from, to].map(|end| self.terms.resize(end, INDEX, true));
        for (id, is_it, _) in self.targets(array) {
            if self.is_read_only(id) {
                let is_written = self.terms.and(is_it, is_checked);
                self.end(End::Crash, is_written);
            }
            self.overwrite(id, 0..u32::MAX, value, |this, position| {
                let inside = [is_it, this.terms.sle(from, position), this.terms.slt(position, to)];
                this.terms.all(inside)
            });
        }
    }

    /// Each end of a range must be a cell of the array, or just past the last. Returns the array's length.
    fn check_ends(&mut self, array: Value, ends: [Term; 2]) -> Term {
        let length = self.length(array);
        let wide = self.terms.resize(length, WIDE, true);
        for end in ends {
            let inside = self.terms.ule(end, wide);
            self.require(End::Crash, inside);
        }
        length
    }
}
