//! Finds where a brace is missing or is one too many, going by the indentation.
//!
//! Left to itself, a parser would notice only at the end of the file, far from the mistake.

use std::cmp::Ordering;

use crate::token::{Kind, Token};
use crate::{Diagnostic, LineIndex, Span};

/// With more braces astray than this, the text is likely cut off, and one message says so.
const MAX_REPAIRS: usize = 3;

/// Reports unbalanced braces, and returns the tokens as they were probably meant.
pub(super) fn balance<'s>(source: &str, mut tokens: Vec<Token<'s>>, out: &mut Vec<Diagnostic>) -> Vec<Token<'s>> {
    let count = |brace| tokens.iter().filter(|token| token.is(brace)).count();
    let (opened, closed) = (count("{"), count("}"));
    if opened == closed {
        return tokens;
    }
    let text = Text { source, lines: LineIndex::new(source) };
    for _ in 0..opened.abs_diff(closed).min(MAX_REPAIRS) {
        out.extend(if opened > closed { text.add_closer(&mut tokens) } else { text.match_closer(&mut tokens) });
    }
    tokens
}

struct Text<'s> {
    source: &'s str,
    lines: LineIndex,
}

/// A `{` that is still open.
struct Open {
    at: usize,
    /// The first token of the line on which its statement begins.
    head: usize,
    indent: usize,
    has_indented_body: bool,
}

/// Tracks the open braces from one token to the next.
#[derive(Default)]
struct Walk {
    open: Vec<Open>,
    parentheses: usize,
    head: usize,
    indent: usize,
}

impl Walk {
    fn step(&mut self, at: usize, token: &Token, indent: Option<usize>) {
        if let Some(indent) = indent.filter(|_| self.parentheses == 0) {
            (self.head, self.indent) = (at, indent);
            if let Some(open) = self.open.last_mut() {
                open.has_indented_body |= indent > open.indent;
            }
        }
        match &*token.text {
            "(" => self.parentheses += 1,
            ")" => self.parentheses = self.parentheses.saturating_sub(1),
            "{" => self.open.push(Open { at, head: self.head, indent: self.indent, has_indented_body: false }),
            "}" => _ = self.open.pop(),
            _ => {}
        }
    }
}

impl Text<'_> {
    fn margin(&self, token: &Token) -> &str {
        let line = self.lines.line_span(self.lines.line(token.span.start)).unwrap_or_default().text(self.source);
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    /// The width of the margin, for a token that begins a line.
    fn indent(&self, token: &Token) -> Option<usize> {
        token.starts_line.then(|| self.margin(token).chars().map(|c| if c == '\t' { 4 } else { 1 }).sum())
    }

    /// Closes the first block that the indentation leaves while it is still open.
    fn add_closer(&self, tokens: &mut Vec<Token>) -> Option<Diagnostic> {
        let mut walk = Walk::default();
        let left_at = tokens.iter().enumerate().position(|(at, token)| {
            let indent = self.indent(token);
            let is_label = token.is_any(&["case", "default"]) || tokens.get(at + 1).is_some_and(|next| next.is(":"));
            let has_left = indent.zip(walk.open.last()).is_some_and(|(indent, open)| match indent.cmp(&open.indent) {
                Ordering::Less => !is_label,
                Ordering::Equal => !is_label && !token.is("}") && open.has_indented_body,
                Ordering::Greater => false,
            });
            let is_between_statements = at > 0 && tokens[at - 1].is_any(&[";", "}", "{"]) && walk.parentheses == 0;
            let found = has_left && is_between_statements;
            if !found {
                walk.step(at, token, indent);
            }
            found
        });
        let (at, open) = (left_at.unwrap_or(tokens.len()), walk.open.last()?);
        let last = tokens[at - 1].span;
        let line = self.lines.line(last.start);
        // The cure goes after a comment that ends the line, and not into it.
        let rest = Span::new(last.end, self.lines.line_span(line)?.end).text(self.source).trim_end();
        let ends_line = rest.trim_start().starts_with("//");
        let place = Span::at(last.end + if ends_line { rest.len() as u32 } else { 0 });
        let error = Diagnostic::error(tokens[open.at].span, "This `{` is never closed.")
            .with_help(format!("A `}}` seems to be missing after line {line}."))
            .with_fix("Add `}`", place, format!("\n{}}}", self.margin(&tokens[open.head])));
        tokens.insert(at, Token::new(Kind::Punctuation, "}", place));
        Some(error)
    }

    /// Finds the first `}` that is indented more than the block it would close. Gives it a `{`, or removes it.
    fn match_closer(&self, tokens: &mut Vec<Token>) -> Option<Diagnostic> {
        let mut walk = Walk::default();
        let mut suspect = None;
        for (at, token) in tokens.iter().enumerate() {
            let indent = self.indent(token);
            if token.is("}") {
                let Some(open) = walk.open.last() else {
                    suspect = suspect.or(Some(at));
                    break;
                };
                suspect = suspect.or(indent.filter(|&indent| indent > open.indent).map(|_| at));
            }
            walk.step(at, token, indent);
        }
        let at = suspect?;
        let Some(head_end) = self.head_without_brace(tokens, at) else {
            let span = tokens.remove(at).span;
            return Some(Diagnostic::error(span, "This `}` closes nothing.").with_fix("Remove it", span, ""));
        };
        let (before, line) = (&tokens[head_end], self.lines.line(tokens[at].span.start));
        let place = Span::at(before.span.end);
        let error = Diagnostic::error(before.span, format!("A `{{` is missing after {}.", before.describe()))
            .with_help(format!("Without it, the `}}` on line {line} closes nothing."))
            .with_fix("Add `{`", place, " {");
        tokens.insert(head_end + 1, Token::new(Kind::Punctuation, "{", place));
        Some(error)
    }

    /// The last token of the line that the `}` at `closer` is aligned with, if a `{` could follow it.
    fn head_without_brace(&self, tokens: &[Token], closer: usize) -> Option<usize> {
        let indent = self.indent(&tokens[closer])?;
        let head =
            tokens[..closer].iter().rposition(|token| self.indent(token).is_some_and(|other| other <= indent))?;
        let end = head + tokens[head + 1..].iter().position(|token| token.starts_line)?;
        (tokens[end].is(")") || tokens[end].kind == Kind::Word).then_some(end)
    }
}
