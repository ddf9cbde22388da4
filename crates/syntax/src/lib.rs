//! Java and C source text to a syntax tree, with spans and diagnostics. One parser reads both dialects.
//!
//! ```
//! use faultline_syntax::{Dialect, ast::Item, parse};
//!
//! let source = "int twice(int x) { return 2 * x; }";
//! let (unit, diagnostics) = parse(source, Dialect::C);
//! assert!(diagnostics.is_empty());
//! let Item::Function(function) = &unit.items[0] else { panic!("the only item is a function") };
//! assert_eq!(function.name.span.text(source), "twice");
//!
//! // A mistake is a diagnostic, with the place where it was made.
//! let (_, diagnostics) = parse("int twice(int x) { return 2 * ; }", Dialect::C);
//! assert!(diagnostics[0].is_error());
//! ```

pub mod ast;
mod clause_words;
mod diagnostic;
mod dialect;
mod lexer;
mod parser;
mod preprocess;
mod span;
mod supporting;
mod token;
mod unit_tests;
mod words;

pub use diagnostic::{Diagnostic, Edit, Fix, Severity};
pub use dialect::Dialect;
pub use preprocess::standard_constant;
pub use span::{LineIndex, Position, Span};
pub use supporting::SupportingFile;
pub use unit_tests::{TEST_ENTRY, TEST_RUNNER};

/// The longest source, in bytes.
pub const MAX_SOURCE_BYTES: usize = 1 << 20;
/// How deeply statements, brackets and operators may nest.
pub const MAX_NESTING: usize = 256;
/// The depth of the deepest tree. It exceeds [`MAX_NESTING`] since a flat `a + b + c` is a deep tree.
pub const MAX_DEPTH: usize = 600;

/// How many classes may extend or hold one another in a row.
pub const MAX_HIERARCHY: usize = 64;
/// How many errors, and how many warnings, are reported.
const MAX_DIAGNOSTICS: usize = 20;

/// Reads a file. After an error the tree holds what could be read, and should not be run.
///
/// Errors come first, then warnings, each in source order.
pub fn parse(source: &str, dialect: Dialect) -> (ast::Unit, Vec<Diagnostic>) {
    parse_with(source, dialect, &[])
}

/// Reads a file together with those that support it.
///
/// Spans count on through the supporting files, as if they followed the source. [`ast::Unit::supporting`] says where
/// each one lies.
pub fn parse_with(source: &str, dialect: Dialect, files: &[SupportingFile]) -> (ast::Unit, Vec<Diagnostic>) {
    let mut unit = ast::Unit::default();
    let joined = supporting::join(source, files, &mut unit.supporting);
    if let Some(refusal) =
        too_long(&joined).or_else(|| supporting::too_many(files)).or_else(|| lexer::unreadable(source))
    {
        return (unit, vec![refusal]);
    }
    let lexer::Lexed { mut tokens, comments, mut diagnostics, is_cut_short } = lexer::lex(source, dialect);
    unit.comments = comments;
    let others = supporting::lex(files, &unit.supporting, dialect, &mut diagnostics).filter(|_| !is_cut_short);
    let tokens = others.and_then(|others| match dialect {
        Dialect::Java => {
            tokens.extend(others.into_iter().flat_map(|file| file.tokens));
            Some(tokens)
        }
        Dialect::C => preprocess::preprocess(&tokens, others, &mut unit, &mut diagnostics),
    });
    if let Some(tokens) = tokens {
        match lexer::first_invalid(&tokens) {
            Some(error) => diagnostics.push(error),
            None => unit = parser::file(&joined, tokens, dialect, unit, &mut diagnostics),
        }
    }
    if let Some(runner) = unit_tests::runner(&mut unit, &joined, &mut diagnostics) {
        let tokens = unit_tests::tokens(&runner, source.len() as u32);
        unit = parser::file(&joined, tokens, dialect, unit, &mut diagnostics);
    }
    diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
    // Differences are counted apart, so that other warnings cannot crowd them out of a verdict.
    let mut counts = [0; 3];
    diagnostics.retain(|diagnostic| {
        let count = &mut counts[if diagnostic.is_error() { 0 } else { 1 + usize::from(diagnostic.is_difference) }];
        *count += 1;
        *count <= MAX_DIAGNOSTICS
    });
    diagnostics.sort_by_key(|diagnostic| !diagnostic.is_error());
    (unit, diagnostics)
}

/// Reads the body of one Java method, which lies at `span`. The unit holds what the body adds to its file's tables.
///
/// It is `None` if the text there is not one block without errors.
#[doc(hidden)]
pub fn parse_method_body(source: &str, span: Span) -> Option<(ast::Block, ast::Unit)> {
    let lexer::Lexed { mut tokens, diagnostics, .. } = lexer::lex(source.get(span.range())?, Dialect::Java);
    if diagnostics.iter().any(Diagnostic::is_error) || lexer::first_invalid(&tokens).is_some() {
        return None;
    }
    for token in &mut tokens {
        token.span = token.span.shifted(span.start);
    }
    parser::method_body(source, tokens, span.end)
}

/// Reads a lone contract expression, in which `orig(x)` means `\old(x)` and `return` means `\result`.
pub fn parse_claim(text: &str, dialect: Dialect) -> Result<ast::Expr, Diagnostic> {
    if let Some(refusal) = too_long(text) {
        return Err(refusal);
    }
    let lexed = lexer::lex(text, dialect);
    match lexed.diagnostics.into_iter().find(Diagnostic::is_error).or_else(|| lexer::first_invalid(&lexed.tokens)) {
        Some(error) => Err(error),
        None => parser::claim(text, lexed.tokens, dialect),
    }
}

fn too_long(source: &str) -> Option<Diagnostic> {
    (source.len() > MAX_SOURCE_BYTES).then(|| {
        Diagnostic::error(Span::default(), format!("The source has {} bytes, over the limit of 1 MiB.", source.len()))
            .with_help("Keep only the function at fault and those that it calls.")
    })
}
