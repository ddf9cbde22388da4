//! Which globals some functions, and all that they call, may change.

use faultline_ir::{Effect, ExprId, ExprKind, FuncId, GlobalId, Instr, Place, Program, Scalar, Terminator, WriteKind};
use std::collections::BTreeSet;

#[derive(Default)]
pub(super) struct Writes {
    /// The globals that are assigned to, or whose address is handed to code that may assign to them.
    touched: BTreeSet<GlobalId>,
    /// The globals that are assigned to as a whole, and not just in one element.
    replaced: BTreeSet<GlobalId>,
}

impl Writes {
    pub(super) fn of(program: &Program, functions: impl IntoIterator<Item = FuncId>) -> Self {
        let (mut writes, mut seen) = (Self::default(), BTreeSet::new());
        let mut pending: Vec<_> = functions.into_iter().collect();
        while let Some(function) = pending.pop() {
            if !seen.insert(function) {
                continue;
            }
            for block in program.functions[function].blocks.values() {
                for instr in &block.instrs {
                    writes.note(program, instr);
                    pending.extend(instr.callee());
                }
                if let Terminator::Return { value: Some(value), .. } = block.terminator {
                    writes.escapes(program, value);
                }
            }
        }
        writes
    }

    pub(super) fn touches(&self, global: GlobalId) -> bool {
        self.touched.contains(&global)
    }

    pub(super) fn replaces(&self, global: GlobalId) -> bool {
        self.replaced.contains(&global)
    }

    fn note(&mut self, program: &Program, instr: &Instr) {
        for write in instr.writes() {
            match write.kind {
                WriteKind::Assigned(value) | WriteKind::Held(value) => {
                    self.assigns(program, write.place);
                    self.escapes(program, value);
                }
                WriteKind::Filled(_) | WriteKind::Scanned | WriteKind::Formatted => self.assigns(program, write.place),
                // The first two only write locals, and a state machine has no threads.
                WriteKind::Declared | WriteKind::Yielded | WriteKind::FromThread => {}
            }
        }
        if instr.callee().is_some() || instr.effects().contains(&Effect::FreesBlock) {
            for argument in instr.operands() {
                self.escapes(program, argument);
            }
        }
    }

    fn assigns(&mut self, program: &Program, place: Place) {
        let Place::Cell(pointer) = place else { return };
        self.escapes(program, pointer);
        if let ExprKind::Global(global) = program.exprs[pointer].kind {
            self.replaced.insert(global);
        }
    }

    /// A pointer may be written through, which changes the global that it came from.
    fn escapes(&mut self, program: &Program, mut value: ExprId) {
        while program.exprs[value].ty == Scalar::Pointer {
            value = match program.exprs[value].kind {
                ExprKind::Offset { base, .. } | ExprKind::Field { base, .. } => base,
                ExprKind::Read(Place::Cell(inner)) | ExprKind::Convert(inner) => inner,
                ExprKind::Global(global) => {
                    self.touched.insert(global);
                    return;
                }
                // A choice between pointers may give any of them.
                _ => {
                    let kinds = program.subexpressions(value).map(|id| &program.exprs[id].kind);
                    let named = kinds.filter_map(|kind| if let &ExprKind::Global(id) = kind { Some(id) } else { None });
                    return self.touched.extend(named);
                }
            };
        }
    }
}
