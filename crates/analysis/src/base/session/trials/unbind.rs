//! Writes a case as an input that reads back as the same case.

use super::bind::{ARGS, FIELD, NONDET, STDIN};
use crate::base::session::Session;
use crate::base::trial::values;
use faultline_api::{Input, Value, alias, as_typed};
use faultline_exec::{Case, Datum};
use faultline_ir::{FuncId, LocalId, Type};

pub(super) fn unbind(session: &Session, case: &Case) -> Input {
    let (program, function) = (session.program, session.function());
    let mut input = Input::default();
    let mut put = |name: &str, value| input.0.insert(name.to_owned(), value);
    let parameter = |index: usize| &function.locals[function.parameters[index]];
    for (index, datum) in case.arguments.iter().enumerate().take(function.parameters.len()) {
        if let (&Datum::Scalar(number), true) = (datum, session.runs_unit_tests())
            && let Some(name) = program.tests.get(number as usize % program.tests.len())
        {
            put(&parameter(index).name, name.clone().into());
            continue;
        } else if *datum == Datum::Scalar(0)
            && function.is_this(function.parameters[index])
            && !case.aliases.contains_key(&index)
        {
            continue;
        }
        let alias = case.aliases.get(&index).map(|&target| alias(&parameter(target).name));
        put(
            &parameter(index).name,
            alias.unwrap_or_else(|| values::json(datum, &parameter(index).ty, program.semantics())),
        );
    }
    for (global, datum) in &case.globals {
        if let Some(command_line) =
            program.command_line.filter(|it| [it.count, Some(it.words)].contains(&Some(*global)))
        {
            if command_line.count.is_none() {
                put(ARGS, values::json(datum, &program.globals[*global].ty, program.semantics()));
                continue;
            }
            // The list of the command line's words starts with the program's name, and ends with null.
            if let Datum::List(words) = datum
                && let [_, given @ .., _] = &words[..]
                && *global == command_line.words
            {
                put(ARGS, given.iter().map(values::c_string).collect());
            }
            continue;
        }
        let faultline_ir::Global { name, ty, .. } = &program.globals[*global];
        let is_hidden = function.parameters.iter().any(|&parameter| function.locals[parameter].name == *name);
        put(&format!("{}{name}", if is_hidden { FIELD } else { "" }), values::json(datum, ty, program.semantics()));
    }
    for (declaration, cells) in &case.uninitialised {
        let ty = &program.functions[declaration.function].locals[declaration.local].ty;
        let cells = cells
            .iter()
            .zip(0..)
            .map(|(&bits, index)| values::json(&Datum::Scalar(bits), ty.cell(index), program.semantics()));
        let mut cells: Vec<_> = cells.collect();
        let name = variable_name(session, declaration.function, declaration.local);
        let name = if declaration.nth == 0 { name } else { format!("{name}#{}", declaration.nth + 1) };
        put(&name, if ty.scalar().is_some() && cells.len() == 1 { cells.remove(0) } else { Value::Array(cells) });
    }
    if !case.nondet.is_empty() {
        put(NONDET, case.nondet.iter().map(|&(ty, bits)| values::scalar_json(ty, bits)).collect());
    }
    if !case.stdin.is_empty() {
        put(STDIN, String::from_utf8_lossy(&case.stdin).into());
    }
    input
}

pub(super) fn spelled(session: &Session, input: &Input) -> Input {
    let (function, mut input) = (session.function(), input.clone());
    for parameter in function.parameter_locals() {
        if let (Type::Char(_), Some(value)) = (&parameter.ty, input.0.get_mut(&parameter.name))
            && let Some(character) = value.as_u64().and_then(values::character)
        {
            *value = as_typed(&character);
        }
    }
    input
}

/// The name by which an input means a local. It is `n` in the entry, and `f.n` in another function. If the function has
/// several locals of that name, the line is added, as in `f.n@12`.
pub(super) fn variable_name(session: &Session, function: FuncId, local: LocalId) -> String {
    let body = &session.program.functions[function];
    let name = &body.locals[local].name;
    let hides =
        [STDIN, NONDET].contains(&name.as_str()) || session.program.globals.values().any(|global| global.name == *name);
    if body.locals.values().filter(|other| other.name == *name).count() > 1 {
        format!("{}.{name}@{}", body.name, session.places.range(body.locals[local].span).line)
    } else if function != session.entry || hides {
        format!("{}.{name}", body.name)
    } else {
        name.clone()
    }
}
