//! Small helpers for words and messages.

use faultline_api::Range;
use faultline_syntax::{LineIndex, Span};

/// Joins items as a sentence would: "a", "a and b", or "a, b and c".
pub(crate) fn listed(items: &[impl AsRef<str>], conjunction: &str) -> String {
    match items.iter().map(AsRef::as_ref).collect::<Vec<_>>().as_slice() {
        [] => String::new(),
        [only] => (*only).to_owned(),
        [rest @ .., last] => format!("{} {conjunction} {last}", rest.join(", ")),
    }
}

/// The first `most` characters, and an ellipsis if there are more.
pub(crate) fn cut_short(mut characters: impl Iterator<Item = char>, most: usize) -> String {
    let start: String = characters.by_ref().take(most).collect();
    if characters.next().is_some() { start + "…" } else { start }
}

/// Writes a count with its noun, in the plural where needed: "1 test", "2 tests".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The names, keywords and numbers in a piece of code.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !(c.is_alphanumeric() || c == '_')).filter(|word| !word.is_empty())
}

/// A span as the lines and columns that a message names.
pub(crate) fn range(lines: &LineIndex, span: Span) -> Range {
    let (start, end) = (lines.position(span.start), lines.position(span.end));
    Range { line: start.line, column: start.column, end_line: end.line, end_column: end.column }
}
