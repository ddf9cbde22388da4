//! Which globals some functions, and all that they call, may change.

use faultline_ir::{ExprId, ExprKind, FuncId, GlobalId, Instr, Place, Program, Scalar, ScanDirective, Terminator};
use std::collections::BTreeSet;

#[derive(Default)]
pub(super) struct Writes {
    /// Assigned to, or handed to code that may do so.
    touched: BTreeSet<GlobalId>,
    /// Assigned to as a whole.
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
                block.instrs.iter().for_each(|instr| writes.note(program, instr, &mut pending));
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

    fn note(&mut self, program: &Program, instr: &Instr, callees: &mut Vec<FuncId>) {
        match instr {
            Instr::Assign { place, value, .. } | Instr::Hold { place, value, .. } => {
                self.assigns(program, *place);
                self.escapes(program, *value);
            }
            Instr::Fill { array, .. } => self.escapes(program, *array),
            Instr::Call { callee, arguments, .. } => {
                callees.push(*callee);
                arguments.iter().for_each(|argument| self.escapes(program, argument.value));
            }
            Instr::Scan { directives, .. } => {
                for directive in directives {
                    if let ScanDirective::Value { place: Some(place), .. } = directive {
                        self.assigns(program, *place);
                    }
                }
            }
            _ => {}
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
                _ => return,
            };
        }
    }
}
