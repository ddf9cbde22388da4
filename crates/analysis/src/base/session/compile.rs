//! From a request's text to a program with an entry.

use super::constructors::first_constructor;
use super::unit_tests::TESTS_FILE;
use super::{Places, Session, entry, foreign};
use crate::Refusable;
use crate::base::words::{cut_short, range};
use faultline_api::{Edit, Field, Fix, Language, Problem, Request, Severity, Technique};
use faultline_ir::{Compiled, Dialect, EntryError, FuncId, Function, Program, Span, SupportingFile, Type};
use faultline_syntax::ast::{Item, Unit};
use faultline_syntax::{Diagnostic, LineIndex};
use std::cell::LazyCell;
use std::collections::BTreeSet;

pub(crate) struct Compilation {
    pub(crate) source: String,
    pub(crate) program: Program,
    pub(crate) entry: FuncId,
    pub(crate) warnings: Vec<Problem>,
}

impl Compilation {
    pub(crate) fn of(request: &Request, source: &str) -> Refusable<Self> {
        let (mut program, warnings) =
            compile(request, source, dialect(request), Field::Source).map_err(|problems| {
                foreign::refusal(source, &request.file_name, Field::Source).map_or(problems, Vec::from)
            })?;
        let entry = match request.technique {
            Technique::States(_) => first_constructor(&mut program, source, request.entry.trim())?,
            _ => entry::choose(request, source, &program)?,
        };
        Ok(Self { source: source.to_owned(), program, entry, warnings })
    }

    /// Compiles an edited text of a session's program. It gets the same entry, although lines may have moved.
    pub(crate) fn of_variant(session: &Session, source: &str) -> Refusable<Self> {
        let (program, warnings) = compile(session.request, source, session.program.dialect, Field::Source)?;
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
        let (program, _) = compile(request, source, own, Field::Reference).or_else(|problems| {
            compile(request, source, Dialect::detect(None, source), Field::Reference)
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
        let parameters = function.parameter_locals().map(|local| &local.ty);
        (parameters.collect(), (function.name != "main").then_some(&function.result))
    }
}

/// Every function of a request's program that could be the entry, as a request names it.
pub(crate) fn functions(request: &Request) -> Refusable<Vec<String>> {
    let (program, _) = compile(request, &request.source, dialect(request), Field::Source)?;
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

/// The supporting files of a request, if they are in this language. A reference program may be in the other.
pub(super) fn supporting(request: &Request, of: Dialect) -> Vec<SupportingFile<'_>> {
    let files = request.supporting.iter().filter(|_| of == dialect(request));
    files.map(|file| SupportingFile { name: &file.name, source: &file.source }).collect()
}

impl Session<'_> {
    /// Compiles another text of the program, with the same supporting files, and with the methods of strings and
    /// collections that these claims call.
    pub(crate) fn compile_for<'c>(&self, source: &str, claims: impl IntoIterator<Item = &'c str>) -> Compiled {
        let calls = claims.into_iter().flat_map(|claim| claim.split('.').skip(1)).filter_map(|it| it.split_once('('));
        let methods = Vec::from_iter(BTreeSet::from_iter(calls.map(|(name, _)| name.trim().to_owned())));
        let dialect = self.program.dialect;
        faultline_ir::compile_for_claims(source, dialect, &supporting(self.request, dialect), &methods)
    }

    /// Says where a span of a supporting file lies, as in "line 4 of list.c: `p->next = q`".
    pub(crate) fn supporting_place(&self, span: Span) -> Option<String> {
        if self.program.test_code.iter().any(|test| test.contains(span)) {
            return Some(format!(
                "line {}: `{}`",
                self.places.range(span).line,
                cut_short(self.places.quote(span).chars(), 80)
            ));
        }
        // Each file starts on a new line after the one before it.
        let mut start = self.program.own_end as usize + 1;
        supporting(self.request, self.program.dialect).into_iter().find_map(|file| {
            let offset = (span.start as usize).checked_sub(start);
            start += file.source.len() + 1;
            let (before, rest) = file.source.split_at_checked(offset?)?;
            let code = rest.get(..span.range().len())?.lines().next()?;
            Some(format!("line {} of {}: `{}`", before.split('\n').count(), file.name, cut_short(code.chars(), 80)))
        })
    }

    /// Parses a text of the program. The tree holds nothing of the supporting files but their types.
    pub(crate) fn parse(&self, source: &str) -> Unit {
        let dialect = self.program.dialect;
        let (mut unit, _) = faultline_syntax::parse_with(source, dialect, &supporting(self.request, dialect));
        let tests = unit.test_code.clone();
        let is_own = |span: Span| (span.start as usize) < source.len() && !tests.iter().any(|test| test.contains(span));
        unit.items.retain(|item| match item {
            Item::Function(function) => is_own(function.name.span),
            Item::Variables(variables) => variables.iter().all(|variable| is_own(variable.name.span)),
            Item::Initialiser { block, .. } => is_own(block.span),
            Item::Enum(_) | Item::Invariant(_) => true,
        });
        unit
    }
}

fn compile(request: &Request, source: &str, dialect: Dialect, field: Field) -> Refusable<(Program, Vec<Problem>)> {
    let files = supporting(request, dialect);
    let Compiled { program, diagnostics, unit, .. } = faultline_ir::compile_with(source, dialect, &files);
    let lines = LazyCell::new(|| LineIndex::new(source));
    let placed =
        |diagnostic: Diagnostic| match unit.supporting.iter().rposition(|file| file.start <= diagnostic.span.start) {
            None => problem(diagnostic, field, &lines, 0),
            Some(index) => {
                let lines = LineIndex::new(files[index].source);
                let field = if files[index].name == TESTS_FILE { Field::Tests } else { Field::supporting(index) };
                problem(diagnostic, field, &lines, unit.supporting[index].start)
            }
        };
    let problems = diagnostics.into_iter().map(placed).collect();
    match program {
        Some(program) => Ok((program, problems)),
        None => Err(problems),
    }
}

/// `lines` are those of a text whose spans begin at `start`.
fn problem(diagnostic: Diagnostic, field: Field, lines: &LineIndex, start: u32) -> Problem {
    let range = |span: Span| range(lines, Span::new(span.start.saturating_sub(start), span.end.saturating_sub(start)));
    let edit = |edit: faultline_syntax::Edit| Edit { range: range(edit.span), text: edit.text };
    Problem {
        severity: if diagnostic.is_error() { Severity::Error } else { Severity::Warning },
        field,
        message: diagnostic.message,
        range: Some(range(diagnostic.span)),
        help: diagnostic.help,
        fix: diagnostic.fix.map(|fix| Fix { label: fix.label, edits: fix.edits.into_iter().map(edit).collect() }),
    }
}
