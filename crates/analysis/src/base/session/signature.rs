//! What the entry takes and gives, which says what a table's headings mean and what the page asks a user for.

use super::Session;
use faultline_api::Signature;
use faultline_ir::{Effect, FuncId, Instr, Place, Program, Type};

impl Session<'_> {
    /// Whether the entry is specified is left for the caller to say, since that takes more than this floor knows.
    pub(crate) fn signature(&self) -> Signature {
        let (function, reachable) = (self.function(), self.program.reachable_from(self.entry));
        let code = reachable.iter().filter(|&&id| id != self.program.initialiser);
        let instrs = || code.clone().flat_map(|&id| self.program.functions[id].instrs());
        let parameters = || function.parameter_locals();
        let writes_memory = instrs().flat_map(Instr::writes).any(|write| matches!(write.place, Place::Cell(_)));
        let changed = parameters().filter(|parameter| writes_memory && matches!(parameter.ty, Type::Pointer(_)));
        let (is_main, has_result) = (function.name == "main", function.result != Type::Void);

        let mut signature = Signature::default();
        signature.name = self.exact_entry();
        signature.parameters = parameters().map(|parameter| parameter.name.clone()).collect();
        signature.globals = globals(self.program);
        signature.reads_stdin = instrs().flat_map(Instr::effects).any(|effect| effect == Effect::ReadsStdin);
        signature.prints = instrs().flat_map(Instr::effects).any(|effect| effect == Effect::Prints);
        signature.returns = has_result && !is_main;
        signature.has_exit_status = has_result && is_main;
        signature.runs_unit_tests = self.runs_unit_tests();
        signature.changes = changed.map(|parameter| parameter.name.clone()).collect();
        signature
    }

    /// Whether the program takes values as it runs, from standard input or by a nondeterministic choice.
    pub(crate) fn takes_values_as_it_runs(&self) -> bool {
        self.program.instrs().flat_map(Instr::effects).any(|it| matches!(it, Effect::ReadsStdin | Effect::DrawsValue))
    }
}

/// A signature with the parameters of all these functions, for reading tests before it is known which they are for.
pub(super) fn of_any(program: &Program, functions: impl Iterator<Item = FuncId>) -> Signature {
    let mut signature = Signature::default();
    for function in functions.map(|id| &program.functions[id]) {
        signature.parameters.extend(function.parameter_locals().map(|local| local.name.clone()));
    }
    signature.globals = globals(program);
    signature.reads_stdin = program.instrs().flat_map(Instr::effects).any(|effect| effect == Effect::ReadsStdin);
    signature
}

fn globals(program: &Program) -> Vec<String> {
    program
        .globals
        .values()
        .filter(|global| global.is_variable)
        .map(|global| global.name.clone())
        .chain(program.reads_command_line.map(|_| "args".to_owned()))
        .collect()
}
