//! The C preprocessor: directives here, macro expansion and `#if` arithmetic in the modules below.
//!
//! Only a header among the supporting files is read. `standard` knows the macros of the standard ones, and the later
//! passes the rest.

mod condition;
mod expand;
pub(crate) mod linkage;
mod standard;

pub use standard::standard_constant;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ast::{Define, Expansion, Name, Unit};
use crate::lexer::lex;
use crate::supporting::LexedFile;
use crate::token::{Kind, Token};
use crate::words::closest;
use crate::{Diagnostic, Dialect, Span};

const DIRECTIVES: [&str; 11] =
    ["include", "define", "undef", "ifdef", "ifndef", "if", "elif", "else", "endif", "pragma", "error"];

const MAX_READ_AGAIN: usize = 200_000;

struct Macro<'s> {
    /// Its place in [`Unit::defines`].
    index: usize,
    /// The place of each parameter. `None` for a macro without parentheses.
    parameters: Option<FxHashMap<String, usize>>,
    is_variadic: bool,
    body: Vec<Token<'s>>,
}

/// An `#if` that is still open.
struct Conditional {
    span: Span,
    is_reading: bool,
    /// No later branch may be read.
    is_settled: bool,
}

#[derive(Default)]
struct Preprocessor<'s> {
    macros: FxHashMap<String, Rc<Macro<'s>>>,
    /// The headers that have been included, without `.h`.
    included: FxHashSet<String>,
    files: Vec<LexedFile<'s>>,
    /// The supporting files whose code has been passed on, and those that the current C file has included.
    passed_on: FxHashSet<usize>,
    included_here: FxHashSet<usize>,
    /// How many tokens of headers have been read for a second C file, or a later one.
    read_again: usize,
    /// The names that `#undef` has removed, which matters for those of the headers.
    undefined: FxHashSet<String>,
    conditionals: Vec<Conditional>,
    defines: Vec<Define>,
    expansions: Vec<Expansion>,
    /// For each of `defines`, whether it is being expanded.
    active: Vec<bool>,
    work: usize,
    warnings: Vec<Diagnostic>,
}

type Outcome<T> = Result<T, Box<Diagnostic>>;

fn error<T>(span: Span, message: impl Into<String>) -> Outcome<T> {
    Err(Diagnostic::error(span, message).into())
}

/// Obeys the directives and expands the macros, which it records in `unit`. Stops at the first error.
pub(crate) fn preprocess<'s>(
    tokens: &[Token<'s>],
    files: Vec<LexedFile<'s>>,
    unit: &mut Unit,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Vec<Token<'s>>> {
    let mut preprocessor = Preprocessor { files, ..Preprocessor::default() };
    let outcome = preprocessor.all_files(tokens);
    preprocessor.expansions.sort_by_key(|expansion| expansion.span.start);
    for expansion in &mut preprocessor.expansions {
        expansion.defines.sort_unstable();
        expansion.defines.dedup();
    }
    (unit.defines, unit.expansions) = (preprocessor.defines, preprocessor.expansions);
    diagnostics.append(&mut preprocessor.warnings);
    let mut tokens = outcome.map_err(|error| diagnostics.push(*error)).ok()?;
    if let Some(first) = unit.supporting.first() {
        linkage::adopt_main(&mut tokens, first.start - 1);
    }
    Some(tokens)
}

impl<'s> Preprocessor<'s> {
    /// The source, and after it the supporting files that nothing has included. Each of those starts afresh, as it
    /// would if it were compiled alone.
    fn all_files(&mut self, source: &[Token<'s>]) -> Outcome<Vec<Token<'s>>> {
        let mut out = self.file(source)?;
        for index in 0..self.files.len() {
            if !self.passed_on.contains(&index) {
                (self.macros, self.included, self.undefined, self.included_here) = Default::default();
                let tokens = self.supporting_file(index)?;
                let own = self.files[index].tokens.first().zip(self.files[index].tokens.last());
                let own = own.map_or(Span::default(), |(first, last)| first.span.to(last.span));
                out.append(&mut linkage::joined(tokens, own, &out));
            }
        }
        out.iter_mut().for_each(standard::spell_format_macro);
        Ok(out)
    }

    /// A C file reads each header once, as if the header had a guard.
    fn supporting_file(&mut self, index: usize) -> Outcome<Vec<Token<'s>>> {
        if !self.included_here.insert(index) {
            return Ok(Vec::new());
        }
        let (tokens, open) = (self.files[index].tokens.clone(), std::mem::take(&mut self.conditionals));
        if !self.passed_on.insert(index) {
            self.read_again += tokens.len();
            if self.read_again > MAX_READ_AGAIN {
                let message =
                    format!("The headers that several files include have over {MAX_READ_AGAIN} tokens in all.");
                return error(Span::default(), message);
            }
        }
        let out = self.file(&tokens)?;
        self.conditionals = open;
        Ok(out)
    }

    /// The supporting file that a directive includes, if it includes one.
    fn included_file(&self, line: &[Token]) -> Option<usize> {
        let [_, directive, path @ ..] = line else { return None };
        let path: String = path.iter().map(|token| &*token.text).collect();
        let name = path.trim_matches(['"', '<', '>']).rsplit(['/', '\\']).next()?;
        let index = self.files.iter().position(|file| file.name.eq_ignore_ascii_case(name));
        index.filter(|_| directive.is("include") && self.is_reading())
    }

    fn file(&mut self, tokens: &[Token<'s>]) -> Outcome<Vec<Token<'s>>> {
        let (mut out, mut text) = (Vec::new(), Vec::new());
        for line in tokens.chunk_by(|_, next| !next.starts_line) {
            if line[0].is("#") {
                out.append(&mut self.expand(std::mem::take(&mut text), 0)?);
                let len = line.iter().position(|token| token.kind == Kind::ContractStart).unwrap_or(line.len());
                match self.included_file(&line[..len]) {
                    Some(index) => out.append(&mut self.supporting_file(index)?),
                    None => self.directive(&line[..len])?,
                }
                if self.is_reading() {
                    text.extend_from_slice(&line[len..]);
                }
            } else if self.is_reading() {
                text.extend_from_slice(line);
            }
        }
        if let Some(open) = self.conditionals.last() {
            return error(open.span, "This `#if` has no `#endif`.");
        }
        out.append(&mut self.expand(text, 0)?);
        Ok(out)
    }

    fn is_reading(&self) -> bool {
        self.conditionals.last().is_none_or(|conditional| conditional.is_reading)
    }

    fn directive(&mut self, line: &[Token<'s>]) -> Outcome<()> {
        let [hash, name, rest @ ..] = line else { return Ok(()) };
        let span = hash.span.to(rest.last().unwrap_or(name).span);
        match &*name.text {
            "if" | "ifdef" | "ifndef" => {
                let is_skipped = !self.is_reading();
                let is_reading = !is_skipped && self.condition(name, rest, span)?;
                self.conditionals.push(Conditional { span, is_reading, is_settled: is_skipped || is_reading });
            }
            "elif" | "elifdef" | "elifndef" | "else" | "endif" => {
                let Some(open) = self.conditionals.pop() else {
                    return error(span, format!("This `#{}` has no `#if` before it.", name.text));
                };
                if !name.is("endif") {
                    let is_reading = !open.is_settled && (name.is("else") || self.condition(name, rest, span)?);
                    self.conditionals.push(Conditional {
                        is_reading,
                        is_settled: open.is_settled || is_reading,
                        ..open
                    });
                }
            }
            _ if !self.is_reading() => {}
            "define" => self.define(rest, span)?,
            "undef" => {
                let name = &*macro_name(rest, span)?.text;
                self.macros.remove(name);
                self.undefined.insert(name.to_owned());
            }
            "include" => self.include(rest, span)?,
            "error" => return error(span, "The preprocessor reached this `#error`."),
            "pragma" if rest.first().is_some_and(|it| it.is_any(&["pack", "push_macro", "pop_macro"])) => {
                self.warnings.push(Diagnostic::difference(span, "gcc obeys this `#pragma`, and Faultline ignores it."));
            }
            "pragma" | "line" | "warning" | "ident" => {}
            // A preprocessed file marks its lines as `# 12 "file.c"`.
            _ if name.kind == Kind::Number => {}
            unknown => {
                let error = Diagnostic::error(span, format!("{} is not a directive.", name.describe()));
                return Err(Box::new(match closest(unknown, DIRECTIVES.into_iter()) {
                    Some(meant) => error.with_correction(name.span, meant),
                    None => error.with_help("A comment begins with `//`, and not with `#`."),
                }));
            }
        }
        Ok(())
    }

    fn include(&mut self, rest: &[Token], span: Span) -> Outcome<()> {
        match rest {
            [_, header, ..] if header.is_any(&["iostream", "vector", "algorithm", "cstdio", "bits"]) => {
                error(span, "This is a C++ header, and C++ is not supported. Faultline reads C and Java.")
            }
            [open, path @ .., close] if open.is("<") && close.is(">") && !path.is_empty() => {
                self.enter_header(&path.iter().map(|token| &*token.text).collect::<String>());
                Ok(())
            }
            [header] if header.kind == Kind::String => {
                let standard = [
                    "assert", "limits", "math", "pthread", "stdbool", "stdio", "stdlib", "string", "ctype", "conio",
                    "time",
                ];
                let path = header.text.trim_matches('"');
                if !standard.contains(&path.trim_end_matches(".h")) {
                    let warning = Diagnostic::warning(
                        span,
                        "This header is not read, since it is not among the supporting files.",
                    );
                    self.warnings.push(warning.with_help("Add it as a file beside the program, or with `--with`."));
                }
                self.enter_header(path);
                Ok(())
            }
            _ => error(span, "`#include` needs a header's name and nothing after it, as in `#include <stdio.h>`."),
        }
    }

    fn enter_header(&mut self, path: &str) {
        self.included.insert(path.trim_end_matches(".h").to_owned());
        if path == "assert.h" {
            self.define_assert();
        }
    }

    /// Each inclusion of `assert.h` defines `assert` anew, as nothing if `NDEBUG` is defined by then.
    fn define_assert(&mut self) {
        self.macros.remove("assert");
        self.undefined.remove("assert");
        let Some(index) = self.macros.get("NDEBUG").map(|it| it.index) else { return };
        let parameters = Some([("__VA_ARGS__".to_owned(), 0)].into_iter().collect());
        let body = lex("((void) 0)", Dialect::C).tokens;
        self.macros.insert("assert".into(), Rc::new(Macro { index, parameters, is_variadic: true, body }));
        let warning =
            Diagnostic::warning(self.defines[index].span, "This turns `assert` off, so its conditions are not run.");
        self.warnings.push(warning.with_help("Remove it to have them checked."));
    }

    fn define(&mut self, rest: &[Token<'s>], span: Span) -> Outcome<()> {
        let name = macro_name(rest, span)?;
        let mut definition =
            Macro { index: self.defines.len(), parameters: None, is_variadic: false, body: Vec::new() };
        let mut body = &rest[1..];
        if body.first().is_some_and(|open| open.is("(") && !open.follows_space) {
            let Some(close) = body.iter().position(|token| token.is(")")) else {
                return error(span, "A `)` is missing after the parameters of this macro.");
            };
            definition.parameters = Some(parameters(&body[1..close], span)?);
            definition.is_variadic = body[close - 1].is("...");
            body = &body[close + 1..];
        }
        definition.body = body.to_vec();
        self.defines.push(Define {
            name: Name { text: name.text.to_string(), span: name.span },
            body: body.first().map_or(Span::at(span.end), |first| Span::new(first.span.start, span.end)),
            span,
        });
        self.active.push(false);
        self.macros.insert(name.text.to_string(), Rc::new(definition));
        Ok(())
    }
}

fn macro_name<'t, 's>(rest: &'t [Token<'s>], span: Span) -> Outcome<&'t Token<'s>> {
    match rest.first() {
        Some(name) if name.kind == Kind::Word => Ok(name),
        _ => error(span, "This directive needs the name of a macro."),
    }
}

fn parameters(list: &[Token], span: Span) -> Outcome<FxHashMap<String, usize>> {
    let mut places = FxHashMap::default();
    for parameter in list.split(|token| token.is(",")).filter(|_| !list.is_empty()) {
        let name = match parameter {
            [dots] if dots.is("...") => "__VA_ARGS__",
            [name] if name.kind == Kind::Word => &name.text,
            [name, dots] if name.kind == Kind::Word && dots.is("...") => &name.text,
            _ => return error(span, "The parameters of a macro are plain names, with commas between them."),
        };
        if places.insert(name.to_string(), places.len()).is_some() {
            return error(span, "Two parameters of this macro have the same name.");
        }
    }
    Ok(places)
}
