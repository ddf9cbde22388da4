//! Tokens: what the lexer makes, the preprocessor rewrites and the parser reads.

use std::borrow::Cow;

use crate::Span;
use crate::words::are_same;

/// The text of the one token that JML's `(* a description *)` makes.
pub(crate) const INFORMAL: &str = "(*";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A name or a keyword.
    Word,
    /// A word of contracts, such as `\result`.
    Backslashed,
    Number,
    Char,
    String,
    Punctuation,
    /// The tokens between these two were read from a comment.
    ContractStart,
    ContractEnd,
    /// A quote that nothing closes, with the rest of its line. Like `Stray`, it is no error under `#if 0`.
    Unclosed,
    /// A character that belongs to neither language.
    Stray,
    End,
}

#[derive(Clone, Debug)]
pub(crate) struct Token<'s> {
    pub(crate) kind: Kind,
    /// The spelling, which is not the text under `span` if a macro made the token.
    pub(crate) text: Cow<'s, str>,
    pub(crate) span: Span,
    pub(crate) starts_line: bool,
    pub(crate) follows_space: bool,
    /// The name of a macro met inside its own expansion, which is never expanded again.
    pub(crate) is_spent: bool,
}

impl<'s> Token<'s> {
    pub(crate) fn new(kind: Kind, text: impl Into<Cow<'s, str>>, span: Span) -> Self {
        Token { kind, text: text.into(), span, starts_line: false, follows_space: false, is_spent: false }
    }

    #[inline]
    pub(crate) fn is(&self, text: &str) -> bool {
        are_same(&self.text, text)
    }

    pub(crate) fn is_any(&self, texts: &[&str]) -> bool {
        texts.iter().any(|text| self.is(text))
    }

    /// How a message refers to this token.
    pub(crate) fn describe(&self) -> String {
        match self.kind {
            Kind::End => "the end of the text".into(),
            Kind::ContractStart => "a contract".into(),
            Kind::ContractEnd => "the end of the contract".into(),
            Kind::String => "a string".into(),
            _ => format!("`{}`", self.text.chars().take(40).collect::<String>()),
        }
    }
}
