//! Gives each name of an input to the parameter, global or uninitialised variable that it means.

use super::unbind::variable_name;
use super::values;
use crate::session::Session;
use faultline_api::{Input, Value};
use faultline_exec::{Case, Datum, Declaration};
use faultline_ir::{Dialect, Instr, Local, Scalar, Type};

pub(super) const STDIN: &str = "stdin";
pub(super) const NONDET: &str = "nondet";

pub(super) fn bind(session: &Session, input: &Input) -> Result<Case, String> {
    let function = session.function();
    let parameters: Vec<_> = function.parameters.iter().map(|&parameter| &function.locals[parameter]).collect();
    let dialect = Some(session.program.dialect);
    let mut arguments = vec![None; parameters.len()];
    let mut case = Case::default();
    for (name, value) in &input.0 {
        let unfit = |reason| format!("`{name}` {reason}.");
        let exact = parameters.iter().position(|parameter| parameter.name == *name);
        if exact.is_none() && bind_other(session, name, value, &mut case).map_err(unfit)? {
            continue;
        }
        let index = exact.or_else(|| parameters.iter().position(|parameter| parameter.name.eq_ignore_ascii_case(name)));
        let index = index.ok_or_else(|| format!("`{name}` is not an input: {}", takes(session, &parameters)))?;
        if arguments[index].replace(values::datum(value, &parameters[index].ty, dialect).map_err(unfit)?).is_some() {
            return Err(format!("`{}` is given twice.", parameters[index].name));
        }
    }
    for (index, argument) in arguments.into_iter().enumerate() {
        let implied =
            || implied_length(&parameters[index].ty, case.arguments.last()?).filter(|_| dialect == Some(Dialect::C));
        let missing = || format!("`{}` has no value: {}", parameters[index].name, takes(session, &parameters));
        case.arguments.push(argument.or_else(implied).ok_or_else(missing)?);
    }
    Ok(case)
}

fn takes(session: &Session, parameters: &[&Local]) -> String {
    let names: Vec<_> = parameters.iter().map(|parameter| parameter.name.as_str()).collect();
    let names = if names.is_empty() { "no parameters".to_owned() } else { crate::explain::listed(&names, "and") };
    let reads = session.program.instrs().any(|instr| matches!(instr, faultline_ir::Instr::Scan { .. }));
    let advice = if reads { " What the program reads goes in its standard input." } else { "" };
    format!("{} takes {names}.{advice}", session.function().name)
}

/// In C, the integer after an array is its length unless it is given.
fn implied_length(ty: &Type, previous: &Datum) -> Option<Datum> {
    match (ty, previous) {
        (Type::Number(Scalar::Int { .. }), Datum::List(items)) => Some(Datum::Scalar(items.len() as u64)),
        _ => None,
    }
}

/// False if the name means nothing here.
fn bind_other(session: &Session, name: &str, value: &Value, case: &mut Case) -> Result<bool, String> {
    let program = session.program;
    if let Some((id, global)) =
        program.globals.iter().find(|(_, global)| global.name == name && global.literal.is_none())
    {
        case.globals.push((id, values::datum(value, &global.ty, Some(program.dialect))?));
    } else if let Some(declaration) = declaration(session, name) {
        let ty = &program.functions[declaration.function].locals[declaration.local].ty;
        let cells =
            listed(value).iter().zip(0..).map(|(cell, index)| match values::datum(cell, ty.cell(index), None)? {
                Datum::Scalar(bits) => Ok(bits),
                Datum::List(_) => Err("is a pointer, which an input cannot set".to_owned()),
            });
        case.uninitialised.insert(declaration, cells.collect::<Result<_, String>>()?);
    } else if name == STDIN {
        case.stdin = value.as_str().map_or_else(|| value.to_string(), str::to_owned).into_bytes();
    } else if name == NONDET {
        case.nondet = nondet(listed(value))?;
    } else {
        return Ok(false);
    }
    Ok(true)
}

fn listed(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

/// `n`, or `n#2` for the second time that it is declared.
fn declaration(session: &Session, name: &str) -> Option<Declaration> {
    let (name, nth) = match name.split_once('#') {
        Some((name, count)) => (name, count.parse::<u32>().ok()?.checked_sub(1)?),
        None => (name, 0),
    };
    session.program.functions.iter().find_map(|(function, body)| {
        body.instrs().find_map(|instr| match *instr {
            Instr::Declare { local, zeroed: false, .. }
                if name.contains(&body.locals[local].name) && variable_name(session, function, local) == name =>
            {
                Some(Declaration { function, local, nth })
            }
            _ => None,
        })
    })
}

/// Which call takes a value is only known on the run, so each is kept as a `long`, or as a `double` if it is written so.
fn nondet(items: &[Value]) -> Result<Vec<(Scalar, u64)>, String> {
    const UNSIGNED_LONG: Scalar = Scalar::Int { bits: 64, signed: false };
    let read = |value: &Value| {
        let types = if value.is_f64() { &[Scalar::Double][..] } else { &[Scalar::LONG, UNSIGNED_LONG, Scalar::Double] };
        types.iter().find_map(|&ty| match values::datum(value, &Type::Number(ty), None) {
            Ok(Datum::Scalar(bits)) => Some((ty, bits)),
            _ => None,
        })
    };
    items.iter().map(|value| read(value).ok_or_else(|| "must be a list of numbers".to_owned())).collect()
}
