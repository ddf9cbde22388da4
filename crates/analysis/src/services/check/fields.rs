//! The caveat that a search starts globals and fields at their initial values, although earlier calls could change
//! them.

use super::reach::named_globals;
use crate::base::session::Session;
use crate::base::words::listed;
use faultline_ir::{
    ExprId, ExprKind, FuncId, FunctionKind, Global, GlobalId, GlobalWrites, Place, Program, Role, Spelt, Type,
};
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
    let public =
        read.filter(|global| program.public_fields.contains(global) || holds_changeable_object(program, *global));
    let assigned: BTreeSet<_> =
        assigned.chain(public).filter(|&global| entry.free_fields.iter().all(|it| it.global != global)).collect();
    let named = named_globals(program, session.entry);
    // A pointer in one global may lead to what another holds.
    let may_see_all = named.iter().any(|&it| program.globals[it].ty.has_cell(&|cell| matches!(cell, Type::Pointer(_))));
    let seen = assigned.iter().filter(|global| may_see_all || named.contains(global));
    let changing = seen.filter(|&&global| !is_enum_constant(program, global));
    let mut names: Vec<_> = changing.map(|&global| format!("`{}`", program.globals[global].name)).collect();
    // Without a contract, the object of a method is one that its constructor has just made.
    names.extend(entry.makes_own_object().then(|| "the fields of `this`".to_owned()));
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

/// The code that changes an object of Java need not name the field that holds it.
fn holds_changeable_object(program: &Program, global: GlobalId) -> bool {
    let Global { ty: Type::Pointer(target), is_variable: true, .. } = &program.globals[global] else { return false };
    let is_changeable = match &*target.resolved() {
        Type::Void => true,
        Type::Struct(layout) => layout.spelt == Spelt::ByFields,
        _ => program.adapters.iter().any(|it| it.0 == global),
    };
    is_changeable && !program.semantics().pointers_are_addresses
}

fn is_enum_constant(program: &Program, global: GlobalId) -> bool {
    let Global { name, ty: Type::Pointer(target), .. } = &program.globals[global] else { return false };
    matches!(&*target.resolved(), Type::Struct(layout) if matches!(&layout.spelt, Spelt::AsOneOf(names) if names.contains(name)))
}

fn global_under(program: &Program, pointer: ExprId) -> Option<GlobalId> {
    match program.exprs[program.root(pointer)].kind {
        ExprKind::Global(global) => Some(global),
        _ => None,
    }
}
