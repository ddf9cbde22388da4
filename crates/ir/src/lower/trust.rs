//! Takes out of library code all that could be blamed or deviated, but for what it stores for its caller.

use super::Lowerer;
use crate::{ExprId, ExprKind, FuncId, Function, Instr, Place, Program, Role, Scalar, SiteKind, Storage, Terminator};

impl Lowerer<'_> {
    pub(super) fn trust_library_code(&mut self) {
        for id in self.program.functions.keys() {
            if self.program.functions[id].role != Role::Library && id != self.program.initialiser {
                continue;
            }
            let mut blocks = std::mem::take(&mut self.program.functions[id].blocks);
            // What `fgets` stores is input, and input is never to blame.
            let stores_input =
                self.routines.contains(id) && blocks.values().flat_map(|it| &it.instrs).any(Instr::reads_stdin);
            for block in blocks.values_mut() {
                for instr in &mut block.instrs {
                    if let Instr::Assign { site, place, value } = *instr
                        && !self.program.is_own_site(site)
                        && (stores_input
                            || self.keeps_to_itself(id, place, value)
                            || is_private(&self.program, &self.program.functions[id], place))
                    {
                        *instr = Instr::Hold { site, place, value };
                        self.program.sites[site].kind = SiteKind::Bookkeeping;
                    }
                }
                if let Terminator::Branch { site, condition, then, otherwise } = block.terminator
                    && !self.program.is_own_site(site)
                {
                    block.terminator = Terminator::ShortCircuit { site, condition, then, otherwise };
                }
            }
            self.program.functions[id].blocks = blocks;
        }
    }

    /// Of what Java's library stores, only the numbers in boxes, strings and arrays are values of the user's.
    fn keeps_to_itself(&self, function: FuncId, place: Place, value: ExprId) -> bool {
        let is_of_library = self.owner_of(function).is_some_and(|class| self.program.classes[class].is_standard);
        let is_structure =
            |cell: ExprId| matches!(&self.program.exprs[cell].kind, ExprKind::Field { name, .. } if name != "value");
        is_of_library && (self.program.exprs[value].ty == Scalar::Pointer || place.pointer().is_some_and(is_structure))
    }
}

/// Whether a store is the function's own business, and no change that its caller asked for.
fn is_private(program: &Program, function: &Function, place: Place) -> bool {
    let Place::Cell(pointer) = place else { return true };
    match program.exprs[program.root(pointer)].kind {
        _ if function.role != Role::Library => true,
        ExprKind::Read(Place::Local(local)) => function.locals[local].storage == Storage::Memory,
        ExprKind::Global(global) => !program.globals[global].is_variable,
        _ => false,
    }
}
