//! Gives each name of an input to the parameter, global or uninitialised variable that it means.

use super::unbind::variable_name;
use crate::base::parameters::{is_read, length_parameter};
use crate::base::session::{RECEIVER, Session};
use crate::base::trial::values;
use faultline_api::{Input, Value, aliased};
use faultline_exec::{Case, Datum, Declaration};
use faultline_ir::{CommandLine, Instr, Local, Scalar, Type};
use faultline_ir::{Function, Layout};
use std::collections::BTreeMap;

pub(super) const STDIN: &str = "stdin";
pub(super) const NONDET: &str = "nondet";
/// The words of the command line that follow the program's name.
pub(super) const ARGS: &str = "args";
/// This prefix may stand before the name of a field. It must, if a parameter has the same name.
pub(super) const FIELD: &str = "this.";

pub(super) fn bind(session: &Session, input: &Input) -> Result<Case, String> {
    let function = session.function();
    let parameters: Vec<_> = function.parameter_locals().collect();
    let semantics = Some(session.program.semantics());
    let mut arguments = vec![None; parameters.len()];
    let mut case = Case::default();
    for (name, value) in &gathered(session, input)?.0 {
        let unfit = |reason| format!("`{name}` {reason}.");
        let exact = parameters.iter().position(|parameter| parameter.name == *name);
        if exact.is_none() && bind_other(session, name, value, &mut case).map_err(unfit)? {
            continue;
        }
        let index = position(&parameters, name);
        let index = index.ok_or_else(|| format!("`{name}` is not an input: {}", takes(session, &parameters)))?;
        let datum = match alias_target(session, &parameters, index, value).map_err(unfit)? {
            Some(target) => {
                case.aliases.insert(index, target);
                Datum::Scalar(0)
            }
            None => values::datum(value, &parameters[index].ty, semantics).map_err(unfit)?,
        };
        if arguments[index].replace(datum).is_some() {
            return Err(format!("`{}` is given twice.", parameters[index].name));
        }
    }
    case.aliases = resolved(&case.aliases).map_err(|index| {
        format!("`{}` leads only to other names. Give one of them a value.", parameters[index].name)
    })?;
    for (index, argument) in arguments.iter().enumerate() {
        let implied = || implied_length(session, index, &arguments, &case.aliases);
        let missing = || format!("`{}` has no value: {}", parameters[index].name, takes(session, &parameters));
        case.arguments.push(argument.clone().or_else(implied).ok_or_else(missing)?);
    }
    Ok(case)
}

/// Whether a name is that of a field of the object that a method is given.
pub(crate) fn is_field(method: &Function, name: &str) -> bool {
    let object = method.parameters.last().map(|&it| &method.locals[it]).filter(|it| it.name == RECEIVER);
    let has_it = |layout: &Layout| layout.fields.iter().any(|field| field.name == name.trim_start_matches(FIELD));
    object.is_some_and(|it| matches!(it.ty.part(0), Type::Struct(layout) if has_it(layout)))
}

/// An input with the fields of a method's object gathered into `this`, and the name of a unit test as its number.
fn gathered(session: &Session, input: &Input) -> Result<Input, String> {
    let (function, mut input) = (session.function(), input.clone());
    if let Some(Value::String(name)) = input.0.get("test").filter(|_| session.runs_unit_tests()) {
        let number = session
            .program
            .tests
            .iter()
            .position(|test| test == name)
            .ok_or_else(|| format!("There is no test `{name}`."))?;
        input.0.insert("test".to_owned(), session.run_for(number).into());
    }
    let is_parameter = |name: &str| function.parameters.iter().any(|&it| function.locals[it].name == name);
    if !input.0.contains_key(RECEIVER) {
        let fields = input.0.extract_if(.., |name, _| !is_parameter(name) && is_field(function, name));
        let fields: Vec<_> = fields.map(|(name, value)| (name.trim_start_matches(FIELD).to_owned(), value)).collect();
        if !fields.is_empty() || function.makes_own_object() {
            input.0.insert(
                RECEIVER.to_owned(),
                if fields.is_empty() { Value::Null } else { fields.into_iter().collect() },
            );
        }
    }
    Ok(input)
}

fn position(parameters: &[&Local], name: &str) -> Option<usize> {
    let exact = parameters.iter().position(|parameter| parameter.name == name);
    exact.or_else(|| parameters.iter().position(|parameter| parameter.name.eq_ignore_ascii_case(name)))
}

/// The parameter that a value names, as `p` in `q = p`. The name may also be in quotes, unless the parameter takes
/// text.
fn alias_target(
    session: &Session,
    parameters: &[&Local],
    index: usize,
    value: &Value,
) -> Result<Option<usize>, String> {
    let (function, ty) = (session.function(), &parameters[index].ty);
    let is_reference = |index: usize| function.references.iter().any(|it| it.parameter == function.parameters[index]);
    let takes_text = matches!(ty, Type::Pointer(element) if matches!(**element, Type::Char(_)));
    let as_string =
        value.as_str().filter(|name| is_reference(index) && !takes_text && position(parameters, name).is_some());
    let Some(name) = aliased(value).or(as_string) else { return Ok(None) };
    match position(parameters, name) {
        _ if !is_reference(index) => {
            Err(format!("is no array or pointer, so it cannot be the same object as `{name}`"))
        }
        Some(target) if is_reference(target) && parameters[target].ty == *ty => Ok(Some(target)),
        _ => Err(format!("can be the same object only as a parameter of its own type, and `{name}` is not one")),
    }
}

/// Follows each chain of aliases, such as `r = q, q = p`, to its end. `Err` is an argument whose chain goes round in a
/// circle.
fn resolved(aliases: &BTreeMap<usize, usize>) -> Result<BTreeMap<usize, usize>, usize> {
    let end = |&alias: &usize| {
        let chain = std::iter::successors(Some(alias), |index| aliases.get(index).copied());
        chain.take(aliases.len() + 1).find(|index| !aliases.contains_key(index)).map(|end| (alias, end)).ok_or(alias)
    };
    aliases.keys().map(end).collect()
}

fn takes(session: &Session, parameters: &[&Local]) -> String {
    let names: Vec<_> = parameters.iter().map(|parameter| parameter.name.as_str()).collect();
    let names = if names.is_empty() { "no parameters".to_owned() } else { crate::base::words::listed(&names, "and") };
    let reads = session.program.instrs().any(Instr::reads_stdin);
    let advice = if reads { " What the program reads goes in its standard input." } else { "" };
    format!("{} takes {names}.{advice}", session.function().name)
}

/// The value of an integer parameter that the input leaves out. In C, a parameter that is an array's length need not be
/// given. Nor need one that follows an array and is never read.
fn implied_length(
    session: &Session,
    count: usize,
    arguments: &[Option<Datum>],
    aliases: &BTreeMap<usize, usize>,
) -> Option<Datum> {
    let (program, function) = (session.program, session.function());
    let id = function.parameters[count];
    let Type::Number(ty @ Scalar::Int { .. }) = function.locals[id].ty else { return None };
    let is_counted = |&array: &usize| {
        length_parameter(program, function, array) == Some(id)
            || (!program.semantics().arrays_know_their_length && array + 1 == count && !is_read(program, function, id))
    };
    let length = |array: usize| match &arguments[aliases.get(&array).copied().unwrap_or(array)] {
        Some(Datum::List(items)) => Some(items.len() as u64),
        _ => None,
    };
    let shortest = (0..arguments.len()).filter(is_counted).filter_map(length).min()?;
    (i128::from(shortest) <= ty.range().1).then_some(Datum::Scalar(shortest))
}

/// Binds a name that is not a parameter's: a global, an unset variable, `stdin`, `args` or `nondet`. Returns false
/// if it is none of those.
fn bind_other(session: &Session, name: &str, value: &Value, case: &mut Case) -> Result<bool, String> {
    let program = session.program;
    if let Some((id, global)) =
        program.globals.iter().find(|(_, global)| global.name == name.trim_start_matches(FIELD) && global.is_variable)
    {
        case.globals.push((id, values::datum(value, &global.ty, Some(program.semantics()))?));
    } else if let Some(declaration) = declaration(session, name) {
        let ty = &program.functions[declaration.function].locals[declaration.local].ty;
        let cells =
            listed(value).iter().zip(0..).map(|(cell, index)| match values::datum(cell, ty.cell(index), None)? {
                Datum::Scalar(bits) => Ok(bits),
                _ => Err("is a pointer, which an input cannot set".to_owned()),
            });
        case.uninitialised.insert(declaration, cells.collect::<Result<_, String>>()?);
    } else if name == STDIN {
        case.stdin = value.as_str().map_or_else(|| value.to_string(), str::to_owned).into_bytes();
    } else if let (ARGS, Some(CommandLine { count, words })) = (name, program.command_line) {
        let word = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned).into();
        // Only C has a count, and there the words lie between the program's name and null.
        let (name, end) = (count.map(|_| CommandLine::PROGRAM_NAME.into()), count.map(|_| Value::Null));
        let all = name.into_iter().chain(listed(value).iter().map(word)).chain(end).collect();
        case.globals.extend(count.map(|count| (count, Datum::Scalar(listed(value).len() as u64 + 1))));
        case.globals.push((words, values::datum(&all, &program.globals[words].ty, Some(program.semantics()))?));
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

/// The declaration that a name means. `n` is the first time that the run declares `n`, and `n#2` the second.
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

/// Reads the `nondet` values. Only the run decides which call takes a value, so its type is not known yet. Each is kept
/// as a `long`, or as a `double` if it is written as one.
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
