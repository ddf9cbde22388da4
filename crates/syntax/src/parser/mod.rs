//! Tokens to a syntax tree, by recursive descent.
//!
//! A function that fails has already reported why. The enclosing block or file then skips to the
//! next statement or declaration, and goes on.

mod advice;
mod attributes;
mod braces;
mod c_declarations;
mod c_types;
mod contract;
mod control;
mod cursor;
mod java;
mod java_classes;
mod java_statements;
mod java_types;
mod limits;
mod literal;
mod operand;
mod operators;
mod scopes;
mod statement;

use std::cell::OnceCell;

use crate::ast::{Annotation, Block, Enumerator, Expr, Unit};
use crate::token::{Kind, Token};
use crate::{Diagnostic, Dialect, LineIndex, Span};

/// An error was reported.
struct Failed;

type Parsed<T> = Result<T, Failed>;

/// What kind of text is being read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Code,
    Contract,
    /// Code inside a contract: ghost statements, or the body of a model method.
    Ghost,
    /// A contract that stands alone, outside any comment.
    Claim,
}

struct Parser<'t> {
    source: &'t str,
    lines: OnceCell<LineIndex>,
    dialect: Dialect,
    mode: Mode,
    /// The last is of kind `End`.
    tokens: &'t [Token<'t>],
    at: usize,
    unit: Unit,
    diagnostics: Vec<Diagnostic>,
    errors: usize,
    has_given_up: bool,
    gauge: limits::Gauge,
    scopes: scopes::Scopes,
    /// Constants met inside a type, which are declared before the statement or item that holds it.
    enumerators: Vec<Enumerator>,
    /// How many `enum` types there have been.
    enumerations: usize,
    /// For each struct, how deeply its fields nest.
    struct_depths: Vec<usize>,
    /// The name of the C function being read, for `__func__`.
    function: String,
    /// The Java class being read, and what its modifiers say of its methods.
    class: Option<usize>,
    class_defaults: contract::ClassDefaults,
    /// Java's annotations that wait for the declaration after them.
    annotations: Vec<Annotation>,
    /// The position of a token such as `>>`, and how many of its brackets have been read.
    closed_angles: (usize, usize),
    /// There an arrow ends the label, and starts no lambda.
    is_in_case_label: bool,
    /// The labels of the logic function being read.
    own_labels: Vec<String>,
}

/// Reads a whole file into `unit`.
pub(crate) fn file(source: &str, tokens: Vec<Token>, dialect: Dialect, unit: Unit, out: &mut Vec<Diagnostic>) -> Unit {
    let tokens = if dialect == Dialect::C { attributes::remove(tokens, out) } else { tokens };
    let tokens = braces::balance(source, tokens, out);
    let tokens = ended(tokens, source.trim_end().len() as u32);
    let mut parser = Parser { unit, ..Parser::new(source, &tokens, dialect) };
    match dialect {
        Dialect::Java => parser.java_file(),
        Dialect::C => parser.c_file(),
    }
    out.append(&mut parser.diagnostics);
    parser.unit
}

pub(crate) fn method_body(source: &str, tokens: Vec<Token>, end: u32) -> Option<(Block, Unit)> {
    let tokens = ended(tokens, end);
    let mut parser = Parser::new(source, &tokens, Dialect::Java);
    let block = parser.block().ok()?;
    (parser.at_end() && !parser.diagnostics.iter().any(Diagnostic::is_error)).then_some((block, parser.unit))
}

pub(crate) fn claim(text: &str, mut tokens: Vec<Token>, dialect: Dialect) -> Result<Expr, Diagnostic> {
    tokens.pop_if(|last| last.is(";"));
    let tokens = ended(tokens, text.len() as u32);
    Parser { mode: Mode::Claim, ..Parser::new(text, &tokens, dialect) }.lone_expression()
}

/// Reads the condition of the `#if` at `span`.
pub(crate) fn condition(tokens: Vec<Token>, span: Span) -> Result<Expr, Diagnostic> {
    Parser::new("", &ended(tokens, span.end), Dialect::C).lone_expression()
}

fn ended(mut tokens: Vec<Token>, end: u32) -> Vec<Token> {
    tokens.push(Token { starts_line: true, ..Token::new(Kind::End, "", Span::at(end)) });
    tokens
}

impl<'t> Parser<'t> {
    fn new(source: &'t str, tokens: &'t [Token<'t>], dialect: Dialect) -> Self {
        Parser {
            source,
            lines: OnceCell::new(),
            dialect,
            mode: Mode::Code,
            tokens,
            at: 0,
            unit: Unit::default(),
            diagnostics: Vec::new(),
            errors: 0,
            has_given_up: false,
            gauge: limits::Gauge::default(),
            scopes: scopes::Scopes::default(),
            enumerators: Vec::new(),
            enumerations: 0,
            struct_depths: Vec::new(),
            function: String::new(),
            class: None,
            class_defaults: contract::ClassDefaults::default(),
            annotations: Vec::new(),
            closed_angles: (0, 0),
            is_in_case_label: false,
            own_labels: Vec::new(),
        }
    }

    fn lone_expression(mut self) -> Result<Expr, Diagnostic> {
        let expr =
            self.expression().and_then(|expr| if self.at_end() { Ok(expr) } else { self.expected("an operator") });
        match (self.diagnostics.into_iter().find(Diagnostic::is_error), expr) {
            (None, Ok(expr)) => Ok(expr),
            (error, _) => Err(error.unwrap_or_else(|| Diagnostic::error(Span::default(), "This cannot be read."))),
        }
    }

    fn is_java(&self) -> bool {
        self.dialect == Dialect::Java
    }

    fn is_c(&self) -> bool {
        self.dialect == Dialect::C
    }

    fn in_contract(&self) -> bool {
        self.mode != Mode::Code
    }

    fn in_mode<T>(&mut self, mode: Mode, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.mode, mode);
        let outcome = read(self);
        self.mode = outer;
        outcome
    }

    fn line_of(&self, span: Span) -> u32 {
        self.lines.get_or_init(|| LineIndex::new(self.source)).line(span.start)
    }
}
