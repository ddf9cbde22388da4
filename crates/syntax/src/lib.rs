//! Java and C source text to a syntax tree, with spans and diagnostics. One parser reads both dialects.

pub mod ast;
mod diagnostic;
mod dialect;
mod span;

pub use diagnostic::{Diagnostic, Edit, Fix, Severity};
pub use dialect::Dialect;
pub use span::{LineIndex, Position, Span};

/// The longest source, in bytes.
pub const MAX_SOURCE_BYTES: usize = 1 << 20;
/// How deeply statements, brackets and operators may nest.
pub const MAX_NESTING: usize = 256;
/// The depth of the deepest tree. It exceeds [`MAX_NESTING`] since a flat `a + b + c` is a deep tree.
pub const MAX_DEPTH: usize = 600;

/// Reads a file. After an error the tree holds what could be read, and should not be run.
pub fn parse(_source: &str, _dialect: Dialect) -> (ast::Unit, Vec<Diagnostic>) {
    (ast::Unit::default(), vec![Diagnostic::error(Span::default(), "The parser is not written yet.")])
}

/// Reads a lone contract expression, in which `orig(x)` means `\old(x)` and `return` means `\result`.
pub fn parse_claim(_text: &str, _dialect: Dialect) -> Result<ast::Expr, Diagnostic> {
    Err(Diagnostic::error(Span::default(), "The parser is not written yet."))
}
