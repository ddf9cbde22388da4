//! Which function a request is about: the one that it names, or the one that its input is for.

use super::{Places, signature};
use crate::base::order::Order;
use crate::base::suite;
use crate::base::words::words;
use faultline_api::{Ask, Field, Problem, Request, Technique, Test};
use faultline_ir::{EntryError, FuncId, Function, Instr, Program, Type, choose_entry};
use std::collections::BTreeSet;

pub(super) fn choose(request: &Request, source: &str, program: &Program) -> Result<FuncId, Problem> {
    let (places, named) = (Places::new(source, program), request.entry.trim());
    let refusal = |error: EntryError| Problem::error(Field::Entry, error.to_string());
    if let Some(tests) = super::unit_tests::entry(request, program) {
        return Ok(tests);
    } else if let Some((name, line)) = named.split_once(':') {
        return on_line(program, &places, name.trim(), line.trim()).ok_or_else(|| {
            refusal(EntryError::Unknown { name: named.to_owned(), candidates: exact_names(program, &places) })
        });
    }
    let usual = choose_entry(program, Some(named).filter(|name| !name.is_empty()));
    if seeks_a_failure(request)
        && let [first, _, ..] = checked_functions(program)[..]
    {
        return Ok(usual.unwrap_or(first));
    }
    if let all @ [first, _, ..] = &functions_to_check(request, program)[..] {
        // Prefer `main`. A reference program must have this entry too, and `main` is the one that it most likely has.
        let main = all.iter().copied().find(|&id| program.functions[id].name == "main");
        return Ok(main.or(usual.ok()).unwrap_or(*first));
    }
    let allowed: Vec<_> = program.entries().filter(|(_, it)| named.is_empty() || it.name == named).collect();
    let fitting = match Given::of(request, program, &allowed) {
        Some(given) => given.fitting(program, &allowed, usual.as_ref().ok().copied()),
        None => Vec::new(),
    };
    let exact = |ids: &[FuncId]| ids.iter().map(|&id| exact_name(program, &places, id)).collect();
    match (program.likeliest_entry(&fitting), usual) {
        (Some(entry), _) => Ok(entry),
        (None, Ok(usual)) if fitting.is_empty() => Ok(usual),
        (None, _) if !fitting.is_empty() => Err(refusal(EntryError::Ambiguous { candidates: exact(&fitting) })),
        (None, Err(EntryError::Ambiguous { .. })) => {
            Err(refusal(EntryError::Ambiguous { candidates: exact_names(program, &places) }))
        }
        (None, usual) => usual.map_err(refusal),
    }
}

/// The functions that each get a verdict. The list is empty if the request asks for no verdict, or gives an input or
/// tests. If the request names a function, the list holds only functions of that name.
pub(crate) fn functions_to_check(request: &Request, program: &Program) -> Vec<FuncId> {
    use Technique::{BugAssist, Check, Compare, Diagnose, Experiment, Locate, Repair};
    let wants_verdict =
        matches!(request.technique, Check | Locate(_) | Diagnose | Repair | BugAssist(_) | Compare(_) | Experiment(_));
    if !wants_verdict || gives_runs(request) || super::unit_tests::entry(request, program).is_some() {
        return Vec::new();
    }
    let (named, mut checked) = (request.entry.trim(), checked_functions(program));
    checked.retain(|&id| named.is_empty() || program.functions[id].name == named);
    if checked.is_empty() {
        checked.extend(program.entries().filter(|(_, it)| it.name == named).map(|(id, _)| id));
    }
    checked
}

/// Whether the request needs a function that fails, but does not say which function.
pub(crate) fn seeks_a_failure(request: &Request) -> bool {
    leaves_entry_open(request)
        && match &request.technique {
            // A claim to refute names the variables of the usual entry, so that entry is kept even if it does not fail.
            Technique::Exercise(exercise) => !exercise.questions.iter().any(|it| matches!(it.ask, Ask::Refute(_))),
            Technique::Slice(options) => options.at.is_none(),
            technique => matches!(
                technique,
                Technique::Rank(_) | Technique::Debug(_) | Technique::Shrink(_) | Technique::Mutation(_)
            ),
        }
}

pub(crate) fn leaves_entry_open(request: &Request) -> bool {
    request.entry.trim().is_empty() && !gives_runs(request)
}

fn gives_runs(request: &Request) -> bool {
    !(request.input.trim().is_empty() && request.tests.trim().is_empty() && request.stdin.is_empty())
}

/// The functions that have a contract, together with `main`, in source order.
pub(crate) fn checked_functions(program: &Program) -> Vec<FuncId> {
    let checked = program.entries().filter(|(_, it)| it.specified || it.name == "main");
    let mut checked: Vec<_> = checked.map(|(id, _)| id).collect();
    checked.order_by_key(|&id| program.functions[id].name_span.start);
    checked
}

/// A name that picks out this function alone. An overloaded name is followed by its line, and by its column too if two
/// overloads share the line.
pub(crate) fn exact_name(program: &Program, places: &Places, id: FuncId) -> String {
    let Function { name, name_span, .. } = &program.functions[id];
    let namesakes: Vec<_> = program.entries().filter(|(_, other)| other.name == *name).collect();
    let place = places.range(*name_span);
    match namesakes.iter().filter(|(_, other)| places.range(other.name_span).line == place.line).count() {
        _ if namesakes.len() < 2 => name.clone(),
        1 => format!("{name}:{}", place.line),
        _ => format!("{name}:{}:{}", place.line, place.column),
    }
}

pub(super) fn exact_names(program: &Program, places: &Places) -> Vec<String> {
    program.entries().map(|(id, _)| exact_name(program, places, id)).collect()
}

/// Finds the function called `name` at `place`, which is `LINE` or `LINE:COLUMN`. Any line of the function will do. The
/// column of the name is needed only to tell apart overloads that share a line.
fn on_line(program: &Program, places: &Places, name: &str, place: &str) -> Option<FuncId> {
    let (line, column) = match place.split_once(':') {
        Some((line, column)) => (line.parse().ok()?, Some(column.parse::<u32>().ok()?)),
        None => (place.parse().ok()?, None),
    };
    let namesakes = || program.entries().filter(|(_, it)| it.name == name);
    let is_named_there = |(_, it): &(_, &Function)| {
        let at = places.range(it.name_span);
        at.line == line && column.is_none_or(|column| at.column == column)
    };
    let spans_it = |(_, it): &(_, &Function)| {
        let range = places.range(it.span);
        (range.line..=range.end_line).contains(&line)
    };
    namesakes().find(is_named_there).or_else(|| namesakes().find(spans_it)).map(|(id, _)| id)
}

/// Finds in `program` the function with the same name and parameter types as `function`, which is from another program.
pub(crate) fn counterpart(program: &Program, function: &Function) -> Option<FuncId> {
    fn types(function: &Function) -> impl Iterator<Item = &Type> {
        function.parameter_locals().map(|local| &local.ty)
    }
    program.entries().find(|(_, it)| it.name == function.name && types(it).eq(types(function))).map(|(id, _)| id)
}

/// The request's tests. A heading such as `name` or `input` is taken for a parameter only if the tests would otherwise
/// give the program nothing, since any helper may have a parameter of that name.
fn tests(request: &Request, program: &Program, allowed: &[(FuncId, &Function)]) -> Option<Vec<Test>> {
    let plain = signature::of_any(program, std::iter::empty());
    let gives_something = |test: &Test| !test.input.0.is_empty() || (plain.reads_stdin && test.stdin.is_some());
    let plainly = suite::parse_tests(&request.tests, &plain).ok().filter(|tests| tests.iter().any(gives_something));
    let any = || signature::of_any(program, allowed.iter().map(|&(id, _)| id));
    plainly.or_else(|| suite::parse_tests(&request.tests, &any()).ok())
}

/// What a request's input and tests mention. It is used to guess which function they are meant for.
struct Given {
    names: BTreeSet<String>,
    has_stdin: bool,
    expects_result: bool,
}

impl Given {
    /// Returns `None` if there is nothing to guess, or if the input or tests cannot be read. Unreadable text is not
    /// reported here, since it is refused later with the place of the mistake.
    fn of(request: &Request, program: &Program, allowed: &[(FuncId, &Function)]) -> Option<Self> {
        if allowed.len() < 2 || !(gives_runs(request) || request.technique == Technique::Run) {
            return None;
        }
        let mut tests = if request.tests.trim().is_empty() { Vec::new() } else { tests(request, program, allowed)? };
        if !request.input.trim().is_empty() {
            tests.push(Test { input: suite::parse_input(&request.input).ok()?, ..Test::default() });
        }
        let mut names: BTreeSet<_> = tests.iter().flat_map(|test| test.input.0.keys().cloned()).collect();
        names.remove("nondet");
        names.retain(|name| name != "args" || program.command_line.is_none());
        let names_stdin = names.remove("stdin");
        let has_stdin = names_stdin || !request.stdin.is_empty() || tests.iter().any(|it| it.stdin.is_some());
        Some(Self { names, has_stdin, expects_result: tests.iter().any(|test| test.expect.result.is_some()) })
    }

    /// The functions that the input fits best. If several fit equally well, `main` wins unless a test expects a result.
    /// Failing that, the usual entry wins.
    fn fitting(&self, program: &Program, allowed: &[(FuncId, &Function)], usual: Option<FuncId>) -> Vec<FuncId> {
        let misfits: Vec<_> = allowed.iter().filter_map(|&(id, _)| Some((id, self.misfit(program, id)?))).collect();
        let least = misfits.iter().map(|&(_, misfit)| misfit).min();
        let best: Vec<_> = misfits.iter().filter(|it| Some(it.1) == least).map(|it| it.0).collect();
        let main = best.iter().copied().find(|&id| program.functions[id].name == "main" && !self.expects_result);
        main.or(usual.filter(|usual| best.contains(usual))).map_or(best, |entry| vec![entry])
    }

    /// Measures how badly the input fits a function. The pair counts the given names that mean nothing to the function,
    /// and then its parameters that get no value.
    ///
    /// Returns `None` if nothing suggests that the input is meant for this function.
    fn misfit(&self, program: &Program, id: FuncId) -> Option<(usize, usize)> {
        let function = &program.functions[id];
        let mut parameters: Vec<_> = function.parameter_locals().map(|local| &local.name).collect();
        parameters.retain(|&name| name != "this" || self.names.contains(name));
        let is_parameter = |name: &String| parameters.iter().any(|parameter| parameter.eq_ignore_ascii_case(name));
        let named = self.names.iter().filter(|name| is_parameter(name)).count();
        let others = self.names.iter().filter(|name| !is_parameter(name));
        let unknown = others.filter(|name| !self.is_variable(program, id, name)).count();
        let is_meant = named > 0 || (parameters.is_empty() && unknown == 0);
        is_meant.then_some((unknown, parameters.len().saturating_sub(named)))
    }

    /// Whether `name` is a global or an uninitialised variable. A failing input writes the latter as `n`, `f.n` or
    /// `n#2`.
    fn is_variable(&self, program: &Program, entry: FuncId, name: &str) -> bool {
        if program.globals.values().any(|global| global.name == name)
            || super::trials::is_field(&program.functions[entry], name)
        {
            return true;
        }
        let reachable = program.reachable_from(entry);
        let instrs = || {
            reachable.iter().map(|&id| &program.functions[id]).flat_map(|it| it.instrs().map(move |instr| (it, instr)))
        };
        // If the code calls `scanf` but no standard input is given, its uninitialised variables are taken to be waiting
        // for `scanf`. The name is then not meant for one of them.
        let waits_for_input = !self.has_stdin && instrs().any(|(_, instr)| instr.reads_stdin());
        !waits_for_input
            && instrs().any(|(function, instr)| {
                matches!(instr, Instr::Declare { local, zeroed: false, .. } if words(name).any(|word| word == function.locals[*local].name))
            })
    }
}
