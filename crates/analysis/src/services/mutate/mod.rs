//! Small edits of the source text: the slips that programmers make, and so also their cures.
//!
//! The operators are those of mutation testing (DeMillo, Lipton and Sayward, 1978). Contracts and assertions are
//! never edited. A mutant need not compile, nor behave differently: whoever uses it finds that out.

mod allocations;
mod expressions;
mod harness;
mod objects;
mod outline;
mod slips;
mod statements;
#[cfg(test)]
mod tests;
mod types;

pub(crate) use harness::Harness;
pub(crate) use outline::{Class, Declared, Outline, Parsed, Role, Spot};
pub(crate) use slips::{Slip, freed_by, slips};
pub(crate) use types::{are_alike, class_name, is_link, is_pointer, pointee};

use crate::base::order::Order;
use faultline_api::CodeChange;
use faultline_syntax::Span;

/// The most names that are tried in place of one name. The nearest ones are taken.
const MAX_NAMES: usize = 24;
const MAX_QUOTE: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Kind {
    Relational,
    /// An arithmetic operator changes. Bitwise operators, compound assignments and `++` count as arithmetic.
    Arithmetic,
    Logical,
    Constant,
    InitialValue,
    Index,
    Variable,
    Negation,
    /// The two arms of an `if` or a `?:` change places.
    Branch,
    /// Two operands, arguments or statements change places.
    Order,
    /// An operand is dropped or added.
    Term,
    /// A whole statement is dropped or added.
    Statement,
    /// The type that a variable is declared with.
    Type,
    /// Literal text or a format.
    Text,
}

impl Kind {
    fn name(self) -> &'static str {
        match self {
            Self::Relational => "wrong comparison",
            Self::Arithmetic => "wrong arithmetic operator",
            Self::Logical => "wrong logical operator",
            Self::Constant => "wrong constant",
            Self::InitialValue => "wrong initial value",
            Self::Index => "wrong index",
            Self::Variable => "wrong variable",
            Self::Negation => "negated condition",
            Self::Branch => "wrong branch",
            Self::Order => "wrong order",
            Self::Term => "missing or stray term",
            Self::Statement => "missing or stray statement",
            Self::Type => "wrong type",
            Self::Text => "wrong text or format",
        }
    }
}

/// One edit of the source, which puts `text` in place of what `span` covers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Mutation {
    pub(crate) kind: Kind,
    /// What it is more exactly, if it has to do with pointers, strings or the library.
    pub(crate) slip: Option<Slip>,
    /// The line on which `span` starts.
    pub(crate) line: u32,
    pub(crate) span: Span,
    pub(crate) text: String,
    /// The code around `span` that a description quotes.
    pub(crate) context: Span,
}

impl Mutation {
    /// The fault that the edit plants, or mends.
    pub(crate) fn name(&self) -> &'static str {
        self.slip.map_or(self.kind.name(), Slip::name)
    }

    /// Returns the mutant, which is `source` with this edit made.
    pub(crate) fn apply(&self, source: &str) -> String {
        let mut mutant = source.to_owned();
        mutant.replace_range(self.span.range(), &self.text);
        mutant
    }

    /// Describes the edit, as in "change `k + 2` to `k + 1`" or "remove `i++;`".
    pub(crate) fn description(&self, source: &str) -> String {
        match self.quoted(source) {
            Quoted::Removal(code) => format!("remove `{code}`"),
            Quoted::Addition(code) => format!("add `{code}`"),
            Quoted::Change(CodeChange { before, after, .. }) => format!("change `{before}` to `{after}`"),
        }
    }

    /// The code before and after the edit, unless the edit only adds or only removes some.
    pub(crate) fn change(&self, source: &str) -> Option<CodeChange> {
        match self.quoted(source) {
            Quoted::Change(change) => Some(change),
            Quoted::Removal(_) | Quoted::Addition(_) => None,
        }
    }

    fn quoted(&self, source: &str) -> Quoted {
        let around = |start, end| Span::new(start, end).text(source);
        let (head, tail) = (around(self.context.start, self.span.start), around(self.span.end, self.context.end));
        let (before, after) = (one_line(self.context.text(source)), one_line(&format!("{head}{}{tail}", self.text)));
        let shared = before.chars().zip(after.chars()).take_while(|(a, b)| a == b).count();
        let is_long = before.chars().count().max(after.chars().count()) > MAX_QUOTE;
        let skipped = if is_long { shared.saturating_sub(MAX_QUOTE / 3) } else { 0 };
        let (before, after) = (excerpt(&before, skipped), excerpt(&after, skipped));
        match after.as_str() {
            "" | "{}" => Quoted::Removal(before),
            _ if before.is_empty() => Quoted::Addition(after),
            _ => Quoted::Change(CodeChange::new(before, after)),
        }
    }
}

/// An edit as a reader is shown it.
enum Quoted {
    Removal(String),
    Addition(String),
    Change(CodeChange),
}

/// Every mutation of the program, in source order and without repeats.
pub(crate) fn mutations(outline: &Outline) -> Vec<Mutation> {
    let mut all: Vec<_> = outline.spots.iter().flat_map(|spot| expressions::mutations(outline, spot)).collect();
    all.extend(statements::mutations(outline));
    all.retain(|mutation| mutation.span.text(outline.source) != mutation.text);
    all.order_by(|a, b| (a.span, &a.text).cmp(&(b.span, &b.text)));
    all.dedup_by(|a, b| a.span == b.span && a.text == b.text);
    all
}

fn one_line(code: &str) -> String {
    code.trim().lines().map(str::trim).collect::<Vec<_>>().join(" ")
}

/// Drops the first `skipped` characters of `code`, and cuts the rest short enough for a sentence.
fn excerpt(code: &str, skipped: usize) -> String {
    let mut rest = code.chars().skip(skipped);
    let kept: String = rest.by_ref().take(MAX_QUOTE).collect();
    format!("{}{kept}{}", if skipped > 0 { "…" } else { "" }, if rest.next().is_some() { "…" } else { "" })
}
