//! Loops of any length, by k-induction.
//!
//! After Donaldson, Haller, Kroening and Rümmer, "Software Verification Using k-Induction" (SAS 2011): a loop runs k
//! times as it stands, then forgets all that it changes, runs k times with its checks assumed, and once more with them
//! checked.

use super::data::INDEX;
use super::state::Value;
use super::{Encoder, End, Point};
use crate::ops::sort;
use faultline_ir::{
    BlockId, Effect, ExprId, ExprKind, FuncId, LocalId, Place, Program, Role, Scalar, Storage, Type, WriteKind,
};
use faultline_solver::Term;
use std::collections::BTreeSet;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    /// An iteration that is encoded as it is written. Without induction there is no other kind.
    Base,
    Hypothesis,
    Step,
}

/// What a loop may change.
#[derive(Default)]
struct Effects {
    locals: BTreeSet<LocalId>,
    /// Each store to memory, as three facts: whether it is in the loop itself and not in a callee, the
    /// [`Program::root`] of its address, and whether the value is a pointer.
    stores: Vec<(bool, ExprId, bool)>,
    reads_stdin: bool,
    closes_stdin: bool,
    frees: bool,
}

impl Effects {
    fn of(program: &Program, function: FuncId, blocks: impl Iterator<Item = BlockId>) -> Self {
        let mut effects = Self::default();
        let mut pending: Vec<_> = blocks.map(|block| (function, block, true)).collect();
        let mut called = BTreeSet::new();
        while let Some((function, block, is_own)) = pending.pop() {
            for instr in &program.functions[function].blocks[block].instrs {
                // A run is not followed past an operation on threads, so what one writes never matters.
                for write in instr.writes().into_iter().filter(|write| write.kind != WriteKind::FromThread) {
                    let is_pointer = match write.kind {
                        // `memset` clears the cells of any type, pointers too, with a number.
                        WriteKind::Filled(_) if program.functions[function].role == Role::Library => true,
                        _ => write.value().is_some_and(|value| program.exprs[value].ty == Scalar::Pointer),
                    };
                    match write.place {
                        Place::Local(local) if is_own => drop(effects.locals.insert(local)),
                        Place::Local(_) => {}
                        Place::Cell(pointer) => effects.stores.push((is_own, program.root(pointer), is_pointer)),
                    }
                }
                for effect in instr.effects() {
                    match effect {
                        Effect::ReadsStdin => effects.reads_stdin = true,
                        Effect::ClosesStdin => effects.closes_stdin = true,
                        Effect::FreesBlock => effects.frees = true,
                        Effect::Calls(callee) => {
                            if called.insert(callee) {
                                let blocks = program.functions[callee].blocks.keys();
                                pending.extend(blocks.map(|block| (callee, block, false)));
                            }
                        }
                        Effect::MakesLocalObject
                        | Effect::MakesArray
                        | Effect::MakesBlock
                        | Effect::DrawsValue
                        | Effect::Prints
                        | Effect::Returns
                        | Effect::MayEndRun
                        | Effect::StartsThread(_)
                        | Effect::Synchronises => {}
                    }
                }
            }
        }
        effects
    }

    fn stores_pointers(&self) -> bool {
        self.stores.iter().any(|&(_, _, is_pointer)| is_pointer)
    }
}

impl Encoder<'_> {
    /// Shows the innermost loop's head to the hooks, and moves it from phase to phase.
    pub(super) fn start_iteration(&mut self) {
        let Some(open) = self.frame.loops.last() else { return };
        let (head, iteration) = (Point::LoopHead(open.id), open.iteration);
        let Some(k) = self.unfolding.induction.filter(|&k| iteration > k) else { return self.visit(head) };
        if iteration == 2 * k + 2 {
            self.visit(head);
            self.drop_runs(Term::TRUE);
            return;
        }
        if iteration == k + 1 {
            self.visit(head);
            self.forget_effects();
        }
        self.set_phase(Phase::Hypothesis);
        self.visit(head);
        if iteration == 2 * k + 1 {
            self.set_phase(Phase::Step);
        }
    }

    pub(super) fn set_phase(&mut self, phase: Phase) {
        if let Some(open) = self.frame.loops.last_mut() {
            self.assumed += u32::from(phase == Phase::Hypothesis);
            self.assumed -= u32::from(std::mem::replace(&mut open.phase, phase) == Phase::Hypothesis);
        }
    }

    /// Drops the runs that leave a loop during an assumed iteration, since the hypothesis is about iterations that go
    /// on to the next. A `target` of `None` means a return.
    pub(super) fn drop_if_leaving_hypothesis(&mut self, target: Option<BlockId>) {
        let stays = |id| target.is_some_and(|target| self.frame.function.loops[id].contains(target));
        if self.frame.loops.iter().any(|open| open.phase == Phase::Hypothesis && !stays(open.id)) {
            self.drop_runs(Term::TRUE);
        }
    }

    pub(super) fn arbitrary(&mut self, name: &str, ty: Scalar) -> Value {
        match ty {
            Scalar::Pointer => {
                Value { bits: self.terms.variable(name, INDEX), object: Some(self.terms.variable(name, INDEX)) }
            }
            _ => self.terms.variable(name, sort(ty)).into(),
        }
    }

    fn forget_effects(&mut self) {
        let (function, Some(open)) = (self.frame.function, self.frame.loops.last()) else { return };
        let blocks = function.blocks.keys().filter(|&block| function.loops[open.id].contains(block));
        let effects = Effects::of(self.program, self.frame.id, blocks);
        let mut objects = std::collections::BTreeMap::new();
        for &(is_own, root, is_pointer) in &effects.stores {
            let known = self.objects_throughout(&effects, is_own, root);
            for id in known.unwrap_or_else(|| self.state.memory.keys().copied().collect()) {
                *objects.entry(id).or_default() |= is_pointer;
            }
        }
        for (id, pointers_too) in objects {
            self.forget_object(id, pointers_too);
        }
        for &id in &effects.locals {
            let local = &function.locals[id];
            let ty = local.ty.scalar().filter(|_| local.storage != Storage::Memory).unwrap_or(Scalar::Pointer);
            let value = self.arbitrary(&local.name, ty);
            self.set_local(id, value);
        }
        if effects.frees {
            self.forget_frees();
        }
        if effects.reads_stdin {
            self.forget_stdin(effects.closes_stdin);
        }
    }

    /// The objects that a root may point into in any iteration of the loop, if the present state shows them.
    fn objects_throughout(&mut self, effects: &Effects, is_own: bool, root: ExprId) -> Option<BTreeSet<u32>> {
        match self.program.exprs[root].kind {
            ExprKind::Global(global) => Some([global.as_u32() + 1].into()),
            ExprKind::Read(Place::Local(local)) if is_own && !effects.locals.contains(&local) => {
                let object = self.object_of(self.local(local));
                Some(self.choices(object).iter().copied().collect())
            }
            // An array in a field, or a row of a matrix, stays where it is as long as the loop stores no pointer.
            ExprKind::Read(Place::Cell(holder)) if !effects.stores_pointers() => {
                let holders = self.objects_throughout(effects, is_own, self.program.root(holder))?;
                let mut held = BTreeSet::new();
                for holder in holders.iter().filter_map(|id| self.state.memory.get(id)) {
                    if holder.opaque.is_some() {
                        return None;
                    }
                    for object in holder.cells.iter().filter_map(|cell| cell.object) {
                        held.extend(self.choices(object).iter());
                    }
                }
                Some(held)
            }
            _ => None,
        }
    }

    /// Each cell gets as many bits as any type has, and a read keeps those that it needs.
    fn forget_object(&mut self, id: u32, pointers_too: bool) {
        let Some(mut object) = self.state.memory.remove(&id) else { return };
        // Such a block has no cells yet, and would get zeros whatever earlier iterations have written.
        if object.untyped.is_some() {
            self.end(End::Cut, Term::TRUE);
        }
        object.opaque = object.opaque.and_then(|_| self.heap.new_version(Vec::new()));
        if self.spend(2 * object.cells.len()) {
            for (offset, cell) in (0..).zip(self.own(&mut object.cells)) {
                // A number can have an object too, from a store that may have gone to a pointer beside it.
                let is_pointer = self.type_of(id).is_some_and(|ty| matches!(ty.cell(offset), Type::Pointer(_)));
                if pointers_too || !is_pointer {
                    let object = pointers_too.then(|| self.terms.variable("cell", INDEX)).or(cell.object);
                    *cell = Value { object, ..self.arbitrary("cell", Scalar::LONG) };
                }
            }
        }
        self.state.memory.insert(id, object);
    }
}
