//! Comments, and telling those that hold a contract from those that only begin with `@`.

use super::{Lexer, line_len, word_len};
use crate::token::{Kind, Token};
use crate::words::{CLAUSES, ClauseWord, clause_word, closest};
use crate::{Diagnostic, Dialect, Span};

impl<'s> Lexer<'s> {
    pub(super) fn line_comment(&mut self, at: usize, rest: &'s str) -> usize {
        let len = line_len(rest, self.dialect == Dialect::C);
        self.comment(Span::from(at..at + len), &rest[2..len]);
        self.space(len)
    }

    pub(super) fn block_comment(&mut self, at: usize, rest: &'s str) -> usize {
        let Some(inner_len) = rest[2..].find("*/") else {
            let error = Diagnostic::error(Span::from(at..at + 2), "This comment is never closed.");
            self.out.diagnostics.push(error.with_help("End it with `*/`."));
            self.out.is_cut_short = true;
            return rest.len();
        };
        let len = inner_len + 4;
        self.comment(Span::from(at..at + len), &rest[2..2 + inner_len]);
        self.space(len)
    }

    fn comment(&mut self, span: Span, inner: &'s str) {
        if self.in_contract {
            return;
        }
        let continues = self.continues_contract(span);
        self.out.comments.push(span);
        if inner.starts_with('@') && (continues || is_contract(inner)) {
            self.contract(span, inner, continues);
        } else if let Some(words) = inner.trim_start().strip_prefix('@')
            && matches!(first_word(words), "requires" | "ensures")
        {
            let gap = Span::new(span.start + 2, span.start + 2 + (inner.len() - words.len() - 1) as u32);
            let warning = Diagnostic::warning(span, "This is read as a plain comment, and not as a contract.")
                .with_help("A contract begins with `//@` or `/*@`, with no space before the `@`.");
            self.out.diagnostics.push(warning.with_fix("Remove the space", gap, ""));
        }
    }

    /// Whether this is a `//` line that follows a contract's, so that a clause can run over several lines.
    fn continues_contract(&self, span: Span) -> bool {
        let is_line = |comment: Span| comment.text(self.source).starts_with("//");
        let (Some(last), Some(&previous)) = (self.out.tokens.last(), self.out.comments.last()) else { return false };
        last.kind == Kind::ContractEnd && is_line(span) && is_line(previous) && last.span.end == previous.end
    }

    fn contract(&mut self, span: Span, inner: &'s str, continues: bool) {
        let starts_line = self.starts_line;
        if continues {
            self.out.tokens.pop();
            self.starts_line = false;
        } else {
            self.push(Token::new(Kind::ContractStart, "", Span::new(span.start, span.start + 3)));
        }
        let start = span.start as usize + 2;
        self.in_contract = true;
        self.read(start, start + inner.len());
        self.in_contract = false;
        self.push(Token::new(Kind::ContractEnd, "", Span::at(span.end)));
        self.starts_line = starts_line;
    }
}

fn is_blank(c: char) -> bool {
    c == '@' || c.is_whitespace()
}

fn first_word(text: &str) -> &str {
    let text = text.trim_start_matches(is_blank);
    &text[..word_len(text)]
}

/// `//@Override`, `/*@null@*/` and `/*@ pure @*/` are not contracts, but a misspelt `//@ensure` is.
fn is_contract(inner: &str) -> bool {
    let says_something = inner.split(is_blank).any(|w| !w.is_empty() && clause_word(w) != Some(ClauseWord::Modifier));
    let word = first_word(inner);
    let is_spaced = inner[1..].starts_with(char::is_whitespace) && (inner.contains(';') || inner.contains('\\'));
    says_something && (is_spaced || clause_word(word).is_some() || closest(word, CLAUSES.into_iter()).is_some())
}
