//! C's heap. `malloc` never fails, and a new block holds zeros.

use super::data::INDEX;
use super::expr::WIDE;
use super::instructions::Location;
use super::memory::Object;
use super::state::Value;
use super::{Encoder, End};
use crate::ops;
use faultline_exec::MAX_BLOCK_BYTES;
use faultline_ir::{CompareOp, ExprId, Gap, Scalar, Type};
use faultline_solver::{Sort, Term};
use std::rc::Rc;

/// A pointer that a technique frees chooses among this many nodes, the newest first.
const MAX_CHOICES: usize = 16;
const SEVERAL_TYPES: &str = "a block that has different types on different runs";

impl Encoder<'_> {
    pub(super) fn allocate_block(&mut self, element: &Type, bytes: ExprId, old: Option<ExprId>) -> Value {
        let (old, bytes) = (old.map(|old| self.value(old)), self.passed(bytes, None).bits);
        let (most, zero) = (self.terms.constant(WIDE, MAX_BLOCK_BYTES), self.terms.constant(WIDE, 0));
        let is_possible = self.terms.ult(bytes, most);
        let sources = old.map(|old| self.targets(old)).unwrap_or_default();
        let kept = sources.iter().find_map(|source| self.heap.types.get(&source.0)).cloned();

        let (length, cells) = (self.index(0), Some(Vec::new()));
        let id = self.allocate(length, cells, true);
        self.heap.freeable.insert(id);
        let bytes_made = self.terms.ite(is_possible, bytes, zero);
        let awaits_type = self.inherit_type(&sources, kept.as_ref(), element);
        self.state
            .memory
            .entry(id)
            .and_modify(|block| (block.untyped, block.awaits_type) = (Some(bytes_made), awaits_type));
        self.shape(id, kept.as_ref().unwrap_or(element));
        let mut is_made = is_possible;
        if let Some(old) = old {
            self.copy_start(&sources, id);
            let (is_empty, is_given) = (self.terms.eq(bytes, zero), self.is_not_null(old));
            let only_frees = self.terms.and(is_empty, is_given);
            is_made = self.terms.ite(only_frees, Term::FALSE, is_made);
            self.check_freeable(old);
            self.only_if(is_possible, |this| this.free_block(old));
        }
        let block = self.pointer_to(id);
        self.choose(is_made, block, Value::ZERO)
    }

    /// Gives up the runs on which a new block would have another type than the one that it has `kept` from `realloc`'s
    /// sources. Returns those on which it has none yet.
    fn inherit_type(&mut self, sources: &[(u32, Term, Object)], kept: Option<&Type>, element: &Type) -> Term {
        let mut inherits = Term::FALSE;
        for (id, is_it, source) in sources {
            let has_type = self.terms.not(source.awaits_type);
            let is_inherited = self.terms.and(*is_it, has_type);
            inherits = self.terms.or(inherits, is_inherited);
            if self.heap.types.get(id) != kept {
                self.end(End::Unsupported(SEVERAL_TYPES), is_inherited);
            }
        }
        let is_new = self.terms.not(inherits);
        if element.cells().is_none() {
            return is_new;
        }
        if kept.is_some_and(|kept| kept != element) {
            self.end(End::Unsupported(SEVERAL_TYPES), is_new);
        }
        Term::FALSE
    }

    /// Gives a block that has no type yet its cells, unless `element` is `Void`.
    fn shape(&mut self, id: u32, element: &Type) {
        let Some((bytes, stride)) = self.state.memory.get(&id).and_then(|it| it.untyped).zip(element.cells()) else {
            return;
        };
        let length = ops::cells_within(self.terms, element, bytes);
        let room = self.room_for(length, stride);
        let (length, opaque) =
            (self.terms.resize(length, INDEX, true), room.is_none().then(|| self.heap.new_version(Vec::new())));
        let cells = Rc::new(vec![Value::ZERO; room.unwrap_or(0) as usize]);
        self.copied_cells += cells.len();
        self.heap.longest = self.heap.longest.max(cells.len() as u32);
        self.heap.types.insert(id, element.clone());
        if let Some(block) = self.state.memory.get_mut(&id) {
            (block.length, block.cells, block.opaque, block.untyped) = (length, cells, opaque.flatten(), None);
        }
    }

    /// Starts a new block as a copy of the one that `realloc` is given.
    fn copy_start(&mut self, sources: &[(u32, Term, Object)], id: u32) {
        if sources.iter().any(|source| source.2.opaque.is_some()) {
            self.end(End::Cut, Term::TRUE);
        }
        let mut cells = self.state.memory.get(&id).map(|block| block.cells.to_vec()).unwrap_or_default();
        for (_, is_it, source) in sources {
            for ((index, cell), &old) in (0..).zip(&mut cells).zip(source.cells.iter()) {
                let index = self.index(index);
                let is_inside = self.terms.ult(index, source.length);
                let is_copied = self.terms.and(*is_it, is_inside);
                *cell = self.choose(is_copied, old, *cell);
            }
            self.spend(source.cells.len());
        }
        self.fill(id, &cells);
    }

    pub(super) fn is_not_null(&mut self, pointer: Value) -> Term {
        self.pointer_order(CompareOp::NotEqual, pointer, Value::ZERO)
    }

    /// The run crashes unless the pointer is null, or the start of a live block.
    fn check_freeable(&mut self, pointer: Value) {
        self.cut_if_unknown(pointer);
        let (targets, start) = (self.targets(pointer), self.index(0));
        let is_block = self.terms.any(targets.iter().filter(|it| self.heap.freeable.contains(&it.0)).map(|it| it.1));
        let (is_start, is_given) = (self.terms.eq(pointer.bits, start), self.is_not_null(pointer));
        let is_right = self.terms.and(is_block, is_start);
        self.only_if(is_given, |this| this.require(End::Crash, is_right));
    }

    pub(super) fn free_block(&mut self, pointer: Value) {
        self.check_freeable(pointer);
        for (id, is_it, object) in self.targets(pointer) {
            let dies = self.terms.and(is_it, self.scope.within);
            let live = self.terms.ite(dies, Term::FALSE, object.live);
            self.state.memory.entry(id).and_modify(|block| block.live = live);
        }
    }

    /// Forgets which blocks have been freed. A dead one may live, since the state stands for earlier iterations too.
    pub(super) fn forget_frees(&mut self) {
        for (_, object) in self.state.memory.iter_mut().filter(|(id, _)| self.heap.freeable.contains(id)) {
            object.live = self.terms.variable("live", Sort::BOOL);
        }
    }

    pub(super) fn view(&mut self, pointer: Value, element: &Type) {
        for (id, is_it, _) in self.targets(pointer) {
            self.give_type(id, is_it, element);
            let Some(ty) = self.type_of(id) else { continue };
            // Where the offset is not known, it is taken to be that of a whole element or of some field.
            let offsets = self
                .terms
                .as_constant(pointer.bits)
                .map_or(0..ty.cells().unwrap_or(1), |at| at as u32..(at as u32).saturating_add(1));
            if !offsets.into_iter().any(|offset| ty.can_be_read_as(offset, element)) {
                self.end(End::Unsupported(Gap::Bytes.name()), is_it);
            }
        }
    }

    /// Gives a block its type on the runs that are `meant`, unless they have done so before.
    ///
    /// All runs share one layout of the block, which is that of the first type given in any branch.
    fn give_type(&mut self, id: u32, meant: Term, element: &Type) {
        let awaits_type = self.state.memory[&id].awaits_type;
        if awaits_type == Term::FALSE || element.cells().is_none() {
            return;
        }
        let first_type = self.heap.types.get(&id).unwrap_or(element).clone();
        self.shape(id, &first_type);
        let (block, gives) = (self.state.memory[&id].clone(), self.terms.and(meant, awaits_type));
        if first_type != *element {
            self.end(End::Unsupported(SEVERAL_TYPES), gives);
        }
        // The branch that made the cells has cut only its own runs, where the block is too long for them.
        if block.opaque.is_none() {
            let room = self.index(block.cells.len() as u32);
            let is_too_long = self.terms.ult(room, block.length);
            self.only_if(gives, |this| this.end(End::Cut, is_too_long));
        }
        let is_given = self.terms.and(meant, self.scope.within);
        let still_awaits = self.terms.ite(is_given, Term::FALSE, awaits_type);
        self.state.memory.entry(id).and_modify(|block| block.awaits_type = still_awaits);
    }

    pub(super) fn type_of(&self, id: u32) -> Option<&Type> {
        let global = self.global_of(id);
        global.map(|global| &global.ty).or(self.heap.types.get(&id))
    }

    /// The declared type of a place, as far as it is known.
    pub(super) fn type_at(&mut self, location: Location) -> Option<Type> {
        let cell = match location {
            Location::Local(local) => return Some(self.frame.function.locals[local].ty.clone()),
            Location::Cell(cell) => cell,
        };
        let object = self.object_of(cell);
        let ty = self.choices(object).iter().find_map(|&id| self.type_of(id))?;
        Some(ty.cell(self.terms.as_constant(cell.bits)? as u32).clone())
    }

    /// The value that an assignment of a pointer gives. If it is one to a node, a hook may free it.
    pub(super) fn assigned_pointer(&mut self, id: ExprId, target: &Type) -> Value {
        let (node, at) = (target.resolved(), self.occurrence());
        let hooks = self.hooks.as_deref_mut().filter(|_| !self.dead && node.is_node());
        let is_freed = hooks.map_or(Term::FALSE, |hooks| hooks.frees_reference(self.terms, at));
        let is_kept = self.terms.not(is_freed);
        let written = self.only_if(is_kept, |this| this.value(id));
        if is_freed == Term::FALSE {
            return written;
        }
        let is_node = |id: &u32| {
            self.type_of(*id) == Some(&node)
                || (self.type_of(*id).is_some_and(|it| it.is_object()) && self.is_as_declared(*id, &node))
        };
        let nodes: Vec<_> = self.state.memory.keys().rev().copied().filter(is_node).take(MAX_CHOICES).collect();
        let mut any = self.typed(Value::ZERO, Scalar::Pointer);
        for id in nodes {
            let (is_chosen, pointer) = (self.terms.variable("node", Sort::BOOL), self.pointer_to(id));
            let is_chosen = self.terms.and(is_chosen, self.state.memory[&id].live);
            any = self.choose(is_chosen, pointer, any);
        }
        self.choose(is_freed, any, written)
    }
}
