//! Puts a check before each store that can run under a frame.

use super::{LoopFrame, PendingFrame};
use crate::lower::Lowerer;
use crate::{BlockId, Check, ExprId, ExprKind, FuncId, Function, Instr, LocalId, Place, Quantifier, Scalar};
use crate::{Site, SiteKind, Span, Storage};
use std::collections::BTreeMap;

/// How the names of the methods begin with which Java's library changes a collection.
const CHANGING: [&str; 19] = [
    "add", "append", "clear", "compute", "delete", "insert", "merge", "offer", "poll", "pop", "push", "put", "remove",
    "retain", "reverse", "set", "shuffle", "sort", "swap",
];

/// An instruction, by function, block and index.
type Position = (FuncId, BlockId, usize);

/// The checks that an instruction needs.
#[derive(Default)]
struct Needs {
    cells: bool,
    /// The loop frame that does not list the register which it assigns.
    forbidden_by: Option<Span>,
}

impl Lowerer<'_> {
    /// Once every function is known. A frame under which nothing is stored costs a run nothing.
    pub(in crate::lower) fn guard_stores(&mut self) {
        let (mut needs, mut prologues) = (BTreeMap::<Position, Needs>::new(), Vec::new());
        for PendingFrame { function: id, mut frame, prologue, looped } in std::mem::take(&mut self.frames) {
            let function = &self.program.functions[id];
            frame.looped = function
                .loops
                .iter()
                .find(|it| looped.as_ref().is_some_and(|own| own.span == it.1.span))
                .map(|it| it.0);
            let extent = frame.looped.map(|it| &function.loops[it]);
            if looped.is_some() && extent.is_none() {
                continue;
            }
            let is_inside = |block| extent.is_none_or(|it| it.contains(block));
            let own = instructions(id, function).filter(|((_, block, _), _)| is_inside(*block));
            let mut stores = Vec::new();
            let (mut callees, mut is_partly_unchecked) = (Vec::new(), false);
            for (position, instr) in own {
                if self.is_written_by_user(instr)
                    && looped.as_ref().is_some_and(|looped| assigns_unlisted(function, instr, looped))
                {
                    needs.entry(position).or_default().forbidden_by = Some(frame.span);
                }
                callees.extend(instr.callee());
                is_partly_unchecked |= self.changes_a_collection(function, instr);
                stores.extend(self.stores_in_old_object(function, instr, looped.is_some()).then_some(position));
            }
            for callee in self.program.called_from(callees) {
                let function = &self.program.functions[callee];
                let storing =
                    instructions(callee, function).filter(|it| self.stores_in_old_object(function, it.1, false));
                stores.extend(storing.map(|it| it.0));
                is_partly_unchecked |= function.instrs().any(|instr| self.changes_a_collection(function, instr));
            }
            if is_partly_unchecked {
                self.leave_unchecked(
                    frame.span,
                    "What the library changes in a collection is not checked against this frame.".into(),
                );
            }
            if !stores.is_empty() {
                // A `pure` method has a contract to check only if it stores something.
                self.program.functions[id].specified |= looped.is_none();
                stores.into_iter().for_each(|position| needs.entry(position).or_default().cells = true);
                prologues.push((id, frame, prologue));
            }
        }
        needs.into_iter().rev().for_each(|(position, needs)| self.insert_checks(position, &needs));
        for (id, frame, prologue) in prologues {
            start_frame(&mut self.program.functions[id], frame, &prologue);
        }
    }

    /// Whether the user's code has the library change something that it has not just made itself.
    fn changes_a_collection(&self, function: &Function, instr: &Instr) -> bool {
        let Instr::Library { routine, arguments, .. } = instr else { return false };
        let (routine, program) = (&self.program.functions[*routine], &self.program);
        let changed = if routine.form == crate::CallForm::Method { arguments.last() } else { arguments.first() };
        let makes_objects = || function.instrs().any(|it| matches!(it, Instr::New { .. }));
        let may_be_old = |part| match program.exprs[part].kind {
            ExprKind::Read(Place::Local(local)) => function.parameters.contains(&local) || !makes_objects(),
            ExprKind::Read(Place::Cell(_)) => true,
            _ => false,
        };
        self.is_java()
            && !function.is_standard()
            && CHANGING.iter().any(|verb| routine.name.starts_with(verb))
            && changed.is_some_and(|&it| {
                program.exprs[it].ty == Scalar::Pointer && program.subexpressions(it).any(may_be_old)
            })
    }

    /// A function's own locals, and the place for its result, are new to every frame but those of its loops.
    fn stores_in_old_object(&self, function: &Function, instr: &Instr, is_in_own_loop: bool) -> bool {
        let is_new = |pointer| match self.program.exprs[self.program.root(pointer)].kind {
            ExprKind::Read(Place::Local(local)) => {
                let local = &function.locals[local];
                local.name == "\\result" || (local.storage == Storage::Memory && !is_in_own_loop)
            }
            _ => false,
        };
        self.is_written_by_user(instr) && !instr.written_cells().all(is_new)
    }

    /// Ghost variables must be listed like any other, but what lowering holds for itself need not be.
    fn is_written_by_user(&self, instr: &Instr) -> bool {
        !matches!(instr, Instr::Hold { site, .. } if self.program.sites[*site].kind != SiteKind::Ghost)
    }

    fn insert_checks(&mut self, (id, block, index): Position, needs: &Needs) {
        let instr = self.program.functions[id].blocks[block].instrs[index].clone();
        let store = self.program.sites[instr.site()].clone();
        // A condition that is plainly false has the span of the clause, for a message to name.
        let mut conditions = Vec::from_iter(needs.forbidden_by.map(|clause| self.truth_value(false, clause)));
        for place in instr.written_places().filter(|_| needs.cells) {
            conditions.extend(match (place, &instr) {
                (Place::Cell(array), &Instr::Fill { from, to, .. }) => Some(self.may_fill(id, array, [from, to])),
                (Place::Cell(pointer), _) => Some(self.assignable(pointer)),
                (Place::Local(_), _) => None,
            });
        }
        let site = self.program.sites.push(Site { kind: SiteKind::Frame, ..store });
        let checks = conditions.into_iter().map(|condition| Instr::Check { site, check: Check::Assert, condition });
        self.program.functions[id].blocks[block].instrs.splice(index..index, checks);
    }

    fn assignable(&mut self, pointer: ExprId) -> ExprId {
        self.node(ExprKind::Assignable(pointer), Scalar::Bool, self.span(pointer))
    }

    fn may_fill(&mut self, function: FuncId, base: ExprId, [from, to]: [ExprId; 2]) -> ExprId {
        let span = self.span(base);
        let ty = crate::Type::Number(Scalar::INT);
        let local = crate::Local { name: "k".into(), ty, storage: Storage::Bound, span, scope: Span::at(span.start) };
        let variable = self.program.functions[function].locals.push(local);
        let (index, stride) = (self.node(ExprKind::Bound(variable), Scalar::INT, span), self.int(1, span).expr);
        let cell = self.node(ExprKind::Offset { base, index, stride, length: None }, Scalar::Pointer, span);
        let (low, high, body) = (self.shifted(from, 0), self.shifted(to, -1), self.assignable(cell));
        self.node(ExprKind::Quantifier(Quantifier { for_all: true, variable, low, high, body }), Scalar::Bool, span)
    }
}

fn instructions(id: FuncId, function: &Function) -> impl Iterator<Item = (Position, &Instr)> {
    let blocks = function.blocks.iter();
    blocks.flat_map(move |(block, it)| {
        it.instrs.iter().enumerate().map(move |(index, instr)| ((id, block, index), instr))
    })
}

fn assigns_unlisted(function: &Function, instr: &Instr, looped: &LoopFrame) -> bool {
    let is_unlisted = |id: LocalId| {
        let local = &function.locals[id];
        local.storage == Storage::Register && local.span.start < looped.own_locals && !looped.registers.contains(&id)
    };
    instr.written_places().any(|place| matches!(place, Place::Local(local) if is_unlisted(local)))
}

/// Puts a frame's prologue at the start of its function, or on every way into its loop.
fn start_frame(function: &mut Function, frame: crate::Frame, prologue: &[Instr]) {
    let looped = frame.looped.map(|id| &function.loops[id]);
    for (id, block) in function.blocks.iter_mut() {
        match looped {
            None if id.as_u32() == 0 => drop(block.instrs.splice(..0, prologue.iter().cloned())),
            Some(looped) if !looped.contains(id) && block.terminator.successors().any(|next| next == looped.header) => {
                block.instrs.extend_from_slice(prologue);
            }
            _ => {}
        }
    }
    function.frames.push(frame);
}
