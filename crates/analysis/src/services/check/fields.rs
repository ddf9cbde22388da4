//! The caveat that a search starts globals and fields at their initial values, although earlier calls could change
//! them.

use crate::base::session::Session;
use crate::base::words::listed;
use faultline_ir::{ExprId, ExprKind, FuncId, FunctionKind, GlobalId, GlobalWrites, Place, Program, Role};
use std::collections::BTreeSet;

const MOST_NAMED: usize = 4;
/// The library functions whose answers depend on earlier calls.
const KEEP_STATE: [&str; 2] = ["rand", "strtok"];

/// Warns that the answer holds only for a first call, if other calls could change globals or fields before the entry
/// runs.
pub(super) fn caveat(session: &Session) -> Option<String> {
    let (program, entry) = (session.program, session.function());
    if entry.name == "main" || entry.kind == FunctionKind::Constructor {
        return None;
    }
    let writes = GlobalWrites::of(program);
    let assigned =
        program.globals.keys().filter(|&global| writes.contains(global) && program.globals[global].is_variable);
    let read = program.exprs.values().filter_map(|expr| match expr.kind {
        ExprKind::Read(Place::Cell(pointer)) => global_under(program, pointer),
        _ => None,
    });
    let public = read.filter(|global| program.public_fields.contains(global));
    let assigned: BTreeSet<_> =
        assigned.chain(public).filter(|&global| entry.free_fields.iter().all(|it| it.global != global)).collect();
    let mut names: Vec<_> = assigned.iter().map(|&global| format!("`{}`", program.globals[global].name)).collect();
    let keeps_state = |id: &FuncId| {
        KEEP_STATE.contains(&&*program.functions[*id].name) && program.functions[*id].role == Role::Library
    };
    let routines = program.reachable_from(session.entry).into_iter().filter(keeps_state);
    names.extend(routines.map(|id| format!("the state of `{}`", program.functions[id].name)));
    if names.len() > MOST_NAMED {
        names.splice(MOST_NAMED - 1.., ["others".to_owned()]);
    }
    let names: Vec<_> = names.iter().map(String::as_str).collect();
    (!names.is_empty()).then(|| {
        format!(
            "The answer is for a first call, with {} as initialised. Give other values in the input, or try States.",
            listed(&names, "and")
        )
    })
}

fn global_under(program: &Program, pointer: ExprId) -> Option<GlobalId> {
    match program.exprs[program.root(pointer)].kind {
        ExprKind::Global(global) => Some(global),
        _ => None,
    }
}
