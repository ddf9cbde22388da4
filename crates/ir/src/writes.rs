//! Which globals the program's code can change.

use crate::{ExprId, ExprKind, FunctionKind, GlobalId, Instr, Place, Program, Scalar, Storage, Terminator};
use crate::{Write, WriteKind};
use std::collections::BTreeSet;

#[derive(Default)]
pub struct GlobalWrites {
    /// The globals that are given a new value, or in C a new element or field.
    pub(crate) own_cells: BTreeSet<GlobalId>,
    /// The globals that point to an array that is written.
    pub(crate) pointed_to: BTreeSet<GlobalId>,
}

impl GlobalWrites {
    /// A global whose address gets into a variable counts as written if any code writes through a variable.
    pub fn of(program: &Program) -> Self {
        let (mut writes, mut escaped, mut writes_anywhere) = (Self::default(), Self::default(), false);
        for function in program.functions.values().filter(|function| function.kind != FunctionKind::Initialiser) {
            for pointer in function.instrs().flat_map(Instr::written_cells) {
                let is_own = |kind: &ExprKind| matches!(kind, &ExprKind::Read(Place::Local(it)) if function.locals[it].storage == Storage::Memory);
                writes_anywhere |= !writes.add(program, pointer) && !is_own(&program.exprs[program.root(pointer)].kind);
            }
            let returned = function.blocks.values().filter_map(|block| match block.terminator {
                Terminator::Return { value, .. } => value,
                _ => None,
            });
            let given = function.instrs().flat_map(given_values).chain(returned);
            for pointer in given.filter(|&value| program.exprs[value].ty == Scalar::Pointer) {
                escaped.add(program, pointer);
            }
        }
        if writes_anywhere {
            writes.own_cells.extend(escaped.own_cells.into_iter().filter(|&it| !program.globals[it].read_only));
            writes.pointed_to.append(&mut escaped.pointed_to);
        }
        writes
    }

    pub fn contains(&self, global: GlobalId) -> bool {
        self.own_cells.contains(&global) || self.pointed_to.contains(&global)
    }

    /// Notes a write through a pointer. Returns false, and notes nothing, if the pointer does not start from a global.
    fn add(&mut self, program: &Program, pointer: ExprId) -> bool {
        let ExprKind::Global(global) = program.exprs[program.outermost_root(pointer)].kind else { return false };
        let set = match program.exprs[program.root(pointer)].kind {
            ExprKind::Read(Place::Cell(_)) => &mut self.pointed_to,
            _ => &mut self.own_cells,
        };
        set.insert(global);
        true
    }
}

/// The values that an instruction stores, or passes to the function that it calls.
fn given_values(instr: &Instr) -> Vec<ExprId> {
    let mut given = if instr.callee().is_some() { instr.operands() } else { Vec::new() };
    given.extend(instr.writes().into_iter().filter_map(Write::value));
    given
}

impl Instr {
    /// The places that the instruction assigns, or reads input into. For a `fill`, the first cell stands for all.
    pub(crate) fn written_places(&self) -> impl Iterator<Item = Place> {
        self.writes().into_iter().filter_map(|write| match write.kind {
            WriteKind::Assigned(_)
            | WriteKind::Held(_)
            | WriteKind::Filled(_)
            | WriteKind::Scanned
            | WriteKind::Formatted => Some(write.place),
            WriteKind::Declared | WriteKind::Yielded | WriteKind::FromThread => None,
        })
    }

    /// The pointers through which it writes those places.
    pub(crate) fn written_cells(&self) -> impl Iterator<Item = ExprId> {
        self.written_places().filter_map(Place::pointer)
    }
}
