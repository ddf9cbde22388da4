//! Memory as objects of cells. A pointer's object is a term that is one of a few known numbers.

use super::arrays::{Histories, Reads, Write};
use super::data::INDEX;
use super::expr::WIDE;
use super::state::Value;
use super::{Encoder, End};
use crate::ops;
use faultline_ir::{BinaryOp, Global, GlobalId, Scalar, Type};
use faultline_solver::Term;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;
use std::rc::Rc;

/// Stands for any object, in a pointer of which induction knows nothing.
pub(super) const ANY_OBJECT: u32 = u32::MAX;

/// The live objects by number. As in the interpreter, 0 is null's and the globals come next.
pub(super) type Memory = BTreeMap<u32, Object>;

#[derive(Clone)]
pub(super) struct Object {
    pub(super) live: Term,
    pub(super) length: Term,
    /// At least as many as the length, unless the object is opaque.
    pub(super) cells: Rc<Vec<Value>>,
    /// Under induction an object of any length has no cells, only this index into [`Heap::known`].
    pub(super) opaque: Option<usize>,
    /// It is a local's or a block, so it can die.
    pub(super) mortal: bool,
    /// The bytes of a block that has no type yet, and so no cells.
    pub(super) untyped: Option<Term>,
    /// True of the runs that have not given a block its type. It gets its cells as soon as any run has.
    pub(super) awaits_type: Term,
}

/// What all states share.
#[derive(Default)]
pub(super) struct Heap {
    pub(super) count: u32,
    /// The most cells in any object.
    pub(super) longest: u32,
    /// The numbers that an object's term, or a cursor, may be.
    pub(super) choices: FxHashMap<Term, Rc<[u32]>>,
    /// What each object holds, as far as C needs to know. Globals say so themselves.
    pub(super) types: FxHashMap<u32, Type>,
    /// The objects that may be freed: blocks, and what came with the input.
    pub(super) freeable: FxHashSet<u32>,
    /// While a value is written out as data: the nodes on the way to the present one, and how many more may follow.
    pub(super) nodes_open: Vec<Option<(u32, Term)>>,
    pub(super) nodes_left: u32,
    pub(super) histories: Histories,
    pub(super) reads: Reads,
    /// For each version of an opaque object, the offsets that have been used, with their values.
    known: Vec<Vec<(Term, Value)>>,
}

impl Heap {
    /// One whose new objects come after those of a run.
    pub(super) fn after(count: u32, longest: u32) -> Self {
        Self { count, longest, ..Self::default() }
    }

    pub(super) fn new_version(&mut self, known: Vec<(Term, Value)>) -> Option<usize> {
        self.known.push(known);
        Some(self.known.len() - 1)
    }
}

impl Encoder<'_> {
    pub(super) fn index(&mut self, number: u32) -> Term {
        self.terms.constant(INDEX, number.into())
    }

    pub(super) fn pointer_to(&mut self, object: u32) -> Value {
        Value { bits: self.index(0), object: Some(self.index(object)) }
    }

    pub(super) fn object_of(&mut self, pointer: Value) -> Term {
        pointer.object.unwrap_or_else(|| self.index(0))
    }

    /// An `ite` whose possible values are remembered.
    pub(super) fn choose_index(&mut self, condition: Term, a: Term, b: Term) -> Term {
        let chosen = self.terms.ite(condition, a, b);
        if self.terms.as_constant(chosen).is_none() && !self.heap.choices.contains_key(&chosen) {
            let mut both = [self.choices(a), self.choices(b)].concat();
            both.sort_unstable();
            both.dedup();
            self.copied_cells += both.len();
            self.heap.choices.insert(chosen, both.into());
        }
        chosen
    }

    pub(super) fn choices(&self, index: Term) -> Rc<[u32]> {
        match self.terms.as_constant(index) {
            Some(number) => [number as u32].into(),
            None => self.heap.choices.get(&index).cloned().unwrap_or_else(|| [ANY_OBJECT].into()),
        }
    }

    /// Each number that an index may be, with the condition that it is.
    pub(super) fn cases(&mut self, index: Term) -> Vec<(u32, Term)> {
        let choices = self.choices(index);
        self.spend(choices.len());
        let case = |&number| {
            let constant = self.index(number);
            (number, self.terms.eq(index, constant))
        };
        choices.iter().map(case).collect()
    }

    /// The objects that a pointer may point into, each with the condition that it does and that the object lives.
    pub(super) fn targets(&mut self, pointer: Value) -> Vec<(u32, Term, Object)> {
        let object = self.object_of(pointer);
        let mut targets = Vec::new();
        for (id, is_it) in self.cases(object) {
            let memory = if self.scope.on_entry { &self.frame.entry.memory } else { &self.state.memory };
            if let Some(object) = memory.get(&id) {
                targets.push((id, self.terms.and(is_it, object.live), object.clone()));
            }
        }
        targets
    }

    /// Cuts the run if the pointer may lead to any object at all, which is too many to follow.
    pub(super) fn cut_if_unknown(&mut self, pointer: Value) {
        let object = self.object_of(pointer);
        if self.choices(object).contains(&ANY_OBJECT) {
            self.end(End::Cut, Term::TRUE);
        }
    }

    pub(super) fn cut_if_opaque(&mut self, targets: &[(u32, Term, Object)]) {
        if targets.iter().any(|target| target.2.opaque.is_some()) {
            self.end(End::Cut, Term::TRUE);
        }
    }

    pub(super) fn global_of(&self, object: u32) -> Option<&Global> {
        self.program.globals.get(GlobalId::from_u32(object.checked_sub(1)?))
    }

    /// As [`Self::targets`], and the run crashes if there is none.
    pub(super) fn follow(&mut self, pointer: Value) -> Vec<(u32, Term, Object)> {
        self.cut_if_unknown(pointer);
        let targets = self.targets(pointer);
        let valid = self.terms.any(targets.iter().map(|target| target.1));
        self.require(End::Crash, valid);
        targets
    }

    pub(super) fn length(&mut self, pointer: Value) -> Term {
        let targets = self.follow(pointer);
        self.length_among(&targets)
    }

    pub(super) fn length_among(&mut self, targets: &[(u32, Term, Object)]) -> Term {
        let first = targets.first().map_or_else(|| self.index(0), |target| target.2.length);
        targets.iter().fold(first, |others, (_, is_it, object)| self.terms.ite(*is_it, object.length, others))
    }

    /// As [`Self::follow`], and the run crashes if the offset is outside the object.
    fn locate(&mut self, pointer: Value) -> Vec<(u32, Term, Object)> {
        let targets = self.follow(pointer);
        let length = self.length_among(&targets);
        let inside = self.terms.ult(pointer.bits, length);
        self.require(End::Crash, inside);
        targets
    }

    /// The object and the offset of a pointer, if on every run it leads to the same cell of a live object.
    fn certain_cell(&self, pointer: Value) -> Option<(u32, usize)> {
        let (id, offset) = (self.terms.as_constant(pointer.object?)? as u32, self.terms.as_constant(pointer.bits)?);
        let object = self.state.memory.get(&id).filter(|it| it.live == Term::TRUE && !self.scope.on_entry)?;
        let is_inside = offset < self.terms.as_constant(object.length)? && offset < object.cells.len() as u64;
        is_inside.then_some((id, offset as usize))
    }

    pub(super) fn load(&mut self, pointer: Value, ty: Scalar) -> Value {
        if let Some((id, offset)) = self.certain_cell(pointer) {
            self.spend(1);
            return self.typed(self.state.memory[&id].cells[offset], ty);
        }
        let targets = self.locate(pointer);
        self.read_among(&targets, pointer.bits, ty)
    }

    /// Outside the objects, the value is arbitrary.
    pub(super) fn read_among(&mut self, targets: &[(u32, Term, Object)], offset: Term, ty: Scalar) -> Value {
        let read = self.read_raw(targets, offset, ty);
        self.typed(read, ty)
    }

    /// A cell with all the bits that it has. The type is only for what is unknown.
    pub(super) fn read_raw(&mut self, targets: &[(u32, Term, Object)], offset: Term, ty: Scalar) -> Value {
        let mut read = None;
        for (_, is_it, object) in targets {
            let value = match object.opaque {
                Some(version) => self.read_opaque(version, offset, ty),
                None => match self.terms.as_constant(offset) {
                    Some(offset) => object.cells.get(offset as usize).copied().unwrap_or(Value::ZERO),
                    None => self.read_at_unknown_offset(&object.cells, offset),
                },
            };
            read = Some(read.map_or(value, |others| self.choose(*is_it, value, others)));
        }
        read.unwrap_or(Value::ZERO)
    }

    /// Equal offsets give equal values, and nothing else is known (Ackermann's reduction).
    fn read_opaque(&mut self, version: usize, offset: Term, ty: Scalar) -> Value {
        let mut read = self.arbitrary("element", ty);
        self.spend(self.heap.known[version].len());
        for (other, value) in self.heap.known[version].clone().into_iter().rev() {
            let same = self.terms.eq(offset, other);
            read = self.choose(same, value, read);
        }
        if self.heap.known[version].iter().all(|known| known.0 != offset) {
            self.heap.known[version].push((offset, read));
        }
        read
    }

    pub(super) fn store(&mut self, pointer: Value, value: Value) {
        let targets = match self.certain_cell(pointer) {
            Some((id, _)) => vec![(id, Term::TRUE)],
            None => self.locate(pointer).into_iter().map(|(id, is_it, _)| (id, is_it)).collect(),
        };
        let is_certain = targets.len() == 1;
        for (id, is_it) in targets {
            if self.is_read_only(id) {
                let is_another = self.terms.not(is_it);
                self.require(End::Crash, is_another);
                continue;
            }
            let is_it = if is_certain { self.scope.within } else { self.terms.and(is_it, self.scope.within) };
            let (range, history) = match self.terms.as_constant(pointer.bits) {
                Some(at) => (at as u32..(at as u32).saturating_add(1), None),
                None => {
                    let write = Write { when: is_it, offset: pointer.bits, value };
                    (0..u32::MAX, self.heap.histories.after_write(&self.state.memory[&id].cells, write))
                }
            };
            self.overwrite(id, range, value, |this, position| {
                let is_there = this.terms.eq(pointer.bits, position);
                this.terms.and(is_it, is_there)
            });
            self.heap.histories.keep(&self.state.memory[&id].cells, history);
            if let Some(version) = self.state.memory[&id].opaque.filter(|_| is_it == Term::TRUE) {
                self.heap.known[version].push((pointer.bits, value));
            }
        }
    }

    pub(super) fn is_read_only(&self, object: u32) -> bool {
        let global = self.global_of(object);
        global.is_some_and(|global| global.read_only) && self.frame.id != self.program.initialiser
    }

    /// Puts the value in each cell of the range for whose position the condition holds.
    pub(super) fn overwrite(
        &mut self,
        id: u32,
        range: std::ops::Range<u32>,
        value: Value,
        mut condition: impl FnMut(&mut Self, Term) -> Term,
    ) {
        let Some(mut object) = self.state.memory.remove(&id) else { return };
        object.opaque = object.opaque.and_then(|_| self.heap.new_version(Vec::new()));
        let cells = self.own(&mut object.cells);
        for position in range.start..range.end.min(cells.len() as u32) {
            if !self.spend(3) {
                break;
            }
            let term = self.index(position);
            let condition = condition(self, term);
            cells[position as usize] = self.choose(condition, value, cells[position as usize]);
        }
        self.state.memory.insert(id, object);
    }

    pub(super) fn own<'c>(&mut self, cells: &'c mut Rc<Vec<Value>>) -> &'c mut Vec<Value> {
        self.copied_cells += if Rc::strong_count(cells) > 1 { cells.len() } else { 0 };
        Rc::make_mut(cells)
    }

    /// The length of a C string as an `int`, and its characters with whatever may follow them.
    pub(super) fn string(&mut self, start: Value) -> (Term, Vec<Term>) {
        self.string_start(start, u32::MAX)
    }

    /// The same for at most so many characters, which need no final 0 after them.
    pub(super) fn string_start(&mut self, start: Value, most: u32) -> (Term, Vec<Term>) {
        if most == 0 {
            return (self.index(0), Vec::new());
        }
        let targets = self.locate(start);
        self.cut_if_opaque(&targets);
        let (size, byte) = (self.length_among(&targets), Scalar::Int { bits: 8, signed: true });
        let (mut going, mut length, mut characters) = (Term::TRUE, self.index(0), Vec::new());
        for count in 0..=targets.iter().map(|target| target.2.cells.len() as u32).max().unwrap_or(0) {
            let (is_enough, count) = (count == most, self.index(count));
            length = self.terms.ite(going, count, length);
            if is_enough {
                break;
            }
            let offset = self.terms.add(start.bits, count);
            let inside = self.terms.ult(offset, size);
            self.only_if(going, |this| this.require(End::Crash, inside));
            let character = self.read_among(&targets, offset, byte).bits;
            let goes_on = ops::convert_integer(self.terms, byte, Scalar::Bool, character);
            going = self.terms.and(going, goes_on);
            if going == Term::FALSE || !self.spend(8) {
                break;
            }
            characters.push(character);
        }
        (length, characters)
    }

    /// The offset saturates, as in the interpreter.
    pub(super) fn moved(&mut self, pointer: Value, cells: Term) -> Value {
        if let Some((from, by)) = self.terms.as_constant(pointer.bits).zip(self.terms.as_constant(cells))
            && let Ok(offset) = i32::try_from(i64::from(from as i32).wrapping_add(by as i64))
        {
            return Value { bits: self.index(offset as u32), ..pointer };
        }
        let offset = self.terms.resize(pointer.bits, WIDE, true);
        let offset = self.terms.add(offset, cells);
        let offset = self.clamped(offset, 1 << 31);
        Value { bits: self.terms.resize(offset, INDEX, true), ..pointer }
    }

    pub(super) fn moved_by(&mut self, pointer: Value, cells: u32) -> Value {
        let distance = self.terms.constant(WIDE, cells.into());
        if cells == 0 { pointer } else { self.moved(pointer, distance) }
    }

    /// A `long`, brought into `-size..size`.
    pub(super) fn clamped(&mut self, number: Term, size: i64) -> Term {
        [(BinaryOp::Max, -size), (BinaryOp::Min, size - 1)].into_iter().fold(number, |number, (op, end)| {
            let end = self.terms.constant(WIDE, end as u64);
            ops::binary(self.terms, op, Scalar::LONG, number, end).term
        })
    }

    /// Without cells, the object is opaque. Returns its number.
    pub(super) fn allocate(&mut self, length: Term, cells: Option<Vec<Value>>, mortal: bool) -> u32 {
        let opaque = if cells.is_none() { self.heap.new_version(Vec::new()) } else { None };
        let cells = Rc::new(cells.unwrap_or_default());
        self.copied_cells += cells.len() + 16;
        self.heap.longest = self.heap.longest.max(cells.len() as u32);
        self.heap.count += 1;
        let object =
            Object { live: Term::TRUE, length, cells, opaque, mortal, untyped: None, awaits_type: Term::FALSE };
        self.state.memory.insert(self.heap.count, object);
        self.heap.count
    }

    fn zeroed_like(&mut self, block: &Object) -> Object {
        self.copied_cells += block.cells.len();
        let opaque = block.opaque.and_then(|_| self.heap.new_version(Vec::new()));
        Object { cells: Rc::new(vec![Value::ZERO; block.cells.len()]), opaque, ..block.clone() }
    }

    /// An object that only one side has was never made on the other, or has died there.
    pub(super) fn merge_memory(&mut self, is_mine: Term, mine: &mut Memory, theirs: &Memory) {
        for (_, object) in mine.iter_mut().filter(|(id, object)| object.mortal && !theirs.contains_key(id)) {
            object.live = self.terms.and(is_mine, object.live);
        }
        for (&id, other) in theirs {
            let absent = || Object { live: if other.mortal { Term::FALSE } else { Term::TRUE }, ..other.clone() };
            let object = mine.entry(id).or_insert_with(absent);
            object.live = self.terms.ite(is_mine, object.live, other.live);
            object.awaits_type = self.terms.ite(is_mine, object.awaits_type, other.awaits_type);
            // A block that got its type on only one side still holds zeros on the other.
            let zeroed;
            let other = match (object.untyped, other.untyped) {
                (Some(_), None) => {
                    *object = Object { live: object.live, awaits_type: object.awaits_type, ..self.zeroed_like(other) };
                    other
                }
                (None, Some(_)) => {
                    zeroed = self.zeroed_like(object);
                    &zeroed
                }
                _ => other,
            };
            if object.opaque != other.opaque {
                object.opaque = self.heap.new_version(Vec::new());
            }
            if !Rc::ptr_eq(&object.cells, &other.cells) && self.spend(other.cells.len() / 8) {
                let history = self.merged_history(is_mine, &object.cells, &other.cells);
                for (cell, &theirs) in self.own(&mut object.cells).iter_mut().zip(other.cells.iter()) {
                    *cell = self.choose(is_mine, *cell, theirs);
                }
                self.heap.histories.keep(&object.cells, history);
            }
        }
    }
}
