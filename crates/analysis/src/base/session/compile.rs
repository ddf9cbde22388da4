//! From a request's text to a program with an entry.

use super::constructors::first_constructor;
use super::places::range;
use super::{Places, Session, entry, foreign};
use crate::Refusable;
use faultline_api::{Edit, Field, Fix, Language, Problem, Request, Severity, Technique};
use faultline_ir::{Dialect, EntryError, FuncId, Function, Program, Type};
use faultline_syntax::{Diagnostic, LineIndex};
use std::cell::LazyCell;

pub(crate) struct Compilation {
    pub(crate) source: String,
    pub(crate) program: Program,
    pub(crate) entry: FuncId,
    pub(crate) warnings: Vec<Problem>,
}

impl Compilation {
    pub(crate) fn of(request: &Request, source: &str) -> Refusable<Self> {
        let (mut program, warnings) = compile(source, dialect(request), Field::Source).map_err(|problems| {
            foreign::refusal(source, &request.file_name, Field::Source).map_or(problems, Vec::from)
        })?;
        let entry = match request.technique {
            Technique::States(_) => first_constructor(&mut program)?,
            _ => entry::choose(request, source, &program)?,
        };
        Ok(Self { source: source.to_owned(), program, entry, warnings })
    }

    /// Compiles an edited text of a session's program. It gets the same entry, although lines may have moved.
    pub(crate) fn of_variant(session: &Session, source: &str) -> Refusable<Self> {
        let (program, warnings) = compile(source, session.program.dialect, Field::Source)?;
        let entry =
            namesake(&program, session.function()).map_err(|error| Problem::error(Field::Entry, error.to_string()))?;
        Ok(Self { source: source.to_owned(), program, entry, warnings })
    }

    /// Compiles the reference program, which may be in either language. Its entry is the function with the same name as
    /// the subject's entry, if it has one.
    pub(super) fn of_reference(request: &Request, subject: &Self) -> Refusable<Option<Self>> {
        let source = &request.reference;
        if source.trim().is_empty() {
            return Ok(None);
        }
        let own = subject.program.dialect;
        let (program, _) = compile(source, own, Field::Reference).or_else(|problems| {
            compile(source, Dialect::detect(None, source), Field::Reference)
                .map_err(|_| foreign::refusal(source, "", Field::Reference).map_or(problems, Vec::from))
        })?;
        let entry = namesake(&program, &subject.program.functions[subject.entry])
            .or_else(|_| faultline_ir::choose_entry(&program, None))
            .map_err(|error| Problem::error(Field::Reference, error.to_string()))?;
        let reference = Self { source: source.clone(), program, entry, warnings: Vec::new() };
        if reference.signature() != subject.signature() {
            let name = &reference.program.functions[entry].name;
            let message = format!(
                "The reference's `{name}` must have the same types of parameters and result as the program's entry."
            );
            return Err(Problem::error(Field::Reference, message).into());
        }
        Ok(Some(reference))
    }

    /// The types of the entry's parameters and result. The result of `main` is left out, since it is an exit status,
    /// which nothing judges.
    fn signature(&self) -> (Vec<&Type>, Option<&Type>) {
        let function = &self.program.functions[self.entry];
        let parameters = function.parameters.iter().map(|&parameter| &function.locals[parameter].ty);
        (parameters.collect(), (function.name != "main").then_some(&function.result))
    }
}

/// Every function of a request's program that could be the entry, as a request names it.
pub(crate) fn functions(request: &Request) -> Refusable<Vec<String>> {
    let (program, _) = compile(&request.source, dialect(request), Field::Source)?;
    Ok(entry::exact_names(&program, &Places::new(&request.source, &program)))
}

fn namesake(program: &Program, function: &Function) -> Result<FuncId, EntryError> {
    entry::counterpart(program, function).map_or_else(|| faultline_ir::choose_entry(program, Some(&function.name)), Ok)
}

fn dialect(request: &Request) -> Dialect {
    match request.language {
        Some(Language::Java) => Dialect::Java,
        Some(Language::C) => Dialect::C,
        None => Dialect::detect(Some(&request.file_name), &request.source),
    }
}

pub(super) fn language(dialect: Dialect) -> Language {
    match dialect {
        Dialect::Java => Language::Java,
        Dialect::C => Language::C,
    }
}

fn compile(source: &str, dialect: Dialect, field: Field) -> Refusable<(Program, Vec<Problem>)> {
    let compiled = faultline_ir::compile(source, dialect);
    let lines = LazyCell::new(|| LineIndex::new(source));
    let problems = compiled.diagnostics.into_iter().map(|diagnostic| problem(diagnostic, field, &lines)).collect();
    match compiled.program {
        Some(program) => Ok((program, problems)),
        None => Err(problems),
    }
}

fn problem(diagnostic: Diagnostic, field: Field, lines: &LineIndex) -> Problem {
    let edit = |edit: faultline_syntax::Edit| Edit { range: range(lines, edit.span), text: edit.text };
    Problem {
        severity: if diagnostic.is_error() { Severity::Error } else { Severity::Warning },
        field,
        message: diagnostic.message,
        range: Some(range(lines, diagnostic.span)),
        help: diagnostic.help,
        fix: diagnostic.fix.map(|fix| Fix { label: fix.label, edits: fix.edits.into_iter().map(edit).collect() }),
    }
}
