//! The variables of a file, and C's rule that their first values are constants (C11 6.7.9).

use super::Lowerer;
use crate::{ExprKind, Instr, Place};
use faultline_syntax::ast::{self, Item};

impl<'a> Lowerer<'a> {
    /// C has no order for initial values, since they must be constants. It needs the finished initialiser.
    pub(super) fn warn_if_not_constant(&mut self) {
        let program = &self.program;
        let is_variable = |expr| match program.exprs[expr].kind {
            ExprKind::Read(Place::Cell(pointer)) => !program
                .subexpressions(pointer)
                .any(|part| matches!(program.exprs[part].kind, ExprKind::Global(it) if program.globals[it].read_only)),
            _ => false,
        };
        let computed = program.functions[program.initialiser].instrs().find(|instr| match **instr {
            Instr::Assign { value, .. } | Instr::Hold { value, .. } => program.subexpressions(value).any(is_variable),
            _ => true,
        });
        if let Some(instr) = computed.filter(|_| !self.is_java()) {
            let message = "C needs a constant here, and gcc refuses this. Faultline computes it before `main` runs.";
            self.warn_of_difference(program.sites[instr.site()].span, message);
        }
    }

    /// Every global of C, or every field of Java.
    pub(super) fn file_variables(&self) -> impl Iterator<Item = &'a ast::Variable> + use<'a> {
        self.unit.items.iter().flat_map(|item| if let Item::Variables(all) = item { &all[..] } else { &[] })
    }
}
