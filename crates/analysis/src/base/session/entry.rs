//! Which function a request is about: the one that it names, or the one that its input is for.

use super::Places;
use crate::base::suite;
use faultline_api::{Ask, Field, Problem, Request, Technique, Test};
use faultline_ir::{EntryError, FuncId, Function, Instr, Program, Type, choose_entry};
use std::collections::BTreeSet;

pub(super) fn choose(request: &Request, source: &str, program: &Program) -> Result<FuncId, Problem> {
    let (places, named) = (Places::new(source, program), request.entry.trim());
    let refusal = |error: EntryError| Problem::error(Field::Entry, error.to_string());
    if let Some((name, line)) = named.split_once(':') {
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
        // A reference program is matched with this entry, and is likeliest to share `main`.
        let main = all.iter().copied().find(|&id| program.functions[id].name == "main");
        return Ok(main.or(usual.ok()).unwrap_or(*first));
    }
    let allowed: Vec<_> = program.entries().filter(|(_, it)| named.is_empty() || it.name == named).collect();
    let fitting = match Given::of(request, allowed.len()) {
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

/// The functions that get a verdict, if the request asks for one and leaves open of which function or overload.
pub(crate) fn functions_to_check(request: &Request, program: &Program) -> Vec<FuncId> {
    use Technique::{BugAssist, Check, Compare, Diagnose, Experiment, Locate, Repair};
    let wants_verdict =
        matches!(request.technique, Check | Locate(_) | Diagnose | Repair | BugAssist(_) | Compare(_) | Experiment(_));
    if !wants_verdict || gives_runs(request) {
        return Vec::new();
    }
    let (named, mut checked) = (request.entry.trim(), checked_functions(program));
    checked.retain(|&id| named.is_empty() || program.functions[id].name == named);
    if checked.is_empty() {
        checked.extend(program.entries().filter(|(_, it)| it.name == named).map(|(id, _)| id));
    }
    checked
}

/// Whether the request needs a function that fails, and leaves open which.
pub(crate) fn seeks_a_failure(request: &Request) -> bool {
    leaves_entry_open(request)
        && match &request.technique {
            // A claim names the variables of the usual entry, whether or not that fails.
            Technique::Exercise(exercise) => !exercise.questions.iter().any(|it| matches!(it.ask, Ask::Refute(_))),
            technique => matches!(technique, Technique::Rank(_) | Technique::Debug(_)),
        }
}

pub(crate) fn leaves_entry_open(request: &Request) -> bool {
    request.entry.trim().is_empty() && !gives_runs(request)
}

fn gives_runs(request: &Request) -> bool {
    !(request.input.trim().is_empty() && request.tests.trim().is_empty() && request.stdin.is_empty())
}

/// Those with a contract, and `main`, in source order.
pub(crate) fn checked_functions(program: &Program) -> Vec<FuncId> {
    let checked = program.entries().filter(|(_, it)| it.specified || it.name == "main");
    let mut checked: Vec<_> = checked.map(|(id, _)| id).collect();
    checked.sort_by_key(|&id| program.functions[id].name_span.start);
    checked
}

/// With its line, if the name alone would not do.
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

/// Any line of the function will do. Overloads that share a line need the name's column too.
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

/// The function of another program that has the same name and types of parameters.
pub(crate) fn counterpart(program: &Program, function: &Function) -> Option<FuncId> {
    fn types(function: &Function) -> impl Iterator<Item = &Type> {
        function.parameters.iter().map(|&parameter| &function.locals[parameter].ty)
    }
    program.entries().find(|(_, it)| it.name == function.name && types(it).eq(types(function))).map(|(id, _)| id)
}

/// What a request's input and tests speak of.
struct Given {
    names: BTreeSet<String>,
    has_stdin: bool,
    expects_result: bool,
}

impl Given {
    /// What cannot be read is refused later, with its place.
    fn of(request: &Request, choices: usize) -> Option<Self> {
        if choices < 2 || !(gives_runs(request) || request.technique == Technique::Run) {
            return None;
        }
        let mut tests =
            if request.tests.trim().is_empty() { Vec::new() } else { suite::parse_tests(&request.tests).ok()? };
        if !request.input.trim().is_empty() {
            tests.push(Test { input: suite::parse_input(&request.input).ok()?, ..Test::default() });
        }
        let mut names: BTreeSet<_> = tests.iter().flat_map(|test| test.input.0.keys().cloned()).collect();
        names.remove("nondet");
        let has_stdin = names.remove("stdin") || !request.stdin.is_empty() || tests.iter().any(|it| it.stdin.is_some());
        Some(Self { names, has_stdin, expects_result: tests.iter().any(|test| test.expect.result.is_some()) })
    }

    /// The functions that it fits best. Among equals the usual entry wins, and where no value is named, `main`.
    fn fitting(&self, program: &Program, allowed: &[(FuncId, &Function)], usual: Option<FuncId>) -> Vec<FuncId> {
        let misfits: Vec<_> = allowed.iter().filter_map(|&(id, _)| Some((id, self.misfit(program, id)?))).collect();
        let least = misfits.iter().map(|&(_, misfit)| misfit).min();
        let best: Vec<_> = misfits.iter().filter(|it| Some(it.1) == least).map(|it| it.0).collect();
        let main = best.iter().copied().find(|&id| program.functions[id].name == "main" && !self.expects_result);
        main.or(usual.filter(|usual| best.contains(usual))).map_or(best, |entry| vec![entry])
    }

    /// How many names mean nothing to a function, and how many of its parameters get no value.
    ///
    /// `None` if nothing suggests that the input is meant for it.
    fn misfit(&self, program: &Program, id: FuncId) -> Option<(usize, usize)> {
        let function = &program.functions[id];
        let parameters: Vec<_> = function.parameters.iter().map(|&it| &function.locals[it].name).collect();
        let is_parameter = |name: &String| parameters.iter().any(|parameter| parameter.eq_ignore_ascii_case(name));
        let named = self.names.iter().filter(|name| is_parameter(name)).count();
        let others = self.names.iter().filter(|name| !is_parameter(name));
        let unknown = others.filter(|name| !self.is_variable(program, id, name)).count();
        let is_meant = named > 0 || (parameters.is_empty() && unknown == 0);
        is_meant.then_some((unknown, parameters.len().saturating_sub(named)))
    }

    /// A global, or an uninitialised variable as a failing input names it: `n`, `f.n` or `n#2`.
    fn is_variable(&self, program: &Program, entry: FuncId, name: &str) -> bool {
        if program.globals.values().any(|global| global.name == name) {
            return true;
        }
        let words = || name.split(|it: char| !it.is_alphanumeric() && it != '_');
        let reachable = program.reachable_from(entry);
        let instrs = || {
            reachable.iter().map(|&id| &program.functions[id]).flat_map(|it| it.instrs().map(move |instr| (it, instr)))
        };
        // A variable that waits for `scanf` is not what the name means, when there is nothing to read.
        let waits_for_input = !self.has_stdin && instrs().any(|(_, instr)| matches!(instr, Instr::Scan { .. }));
        !waits_for_input
            && instrs().any(|(function, instr)| {
                matches!(instr, Instr::Declare { local, zeroed: false, .. } if words().any(|word| word == function.locals[*local].name))
            })
    }
}
