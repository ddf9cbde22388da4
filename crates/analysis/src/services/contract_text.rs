//! Contracts as they stand in the source, and the functions and macros that they name.

use crate::base::session::Session;
use crate::base::words::words;
use faultline_syntax::Span;
use faultline_syntax::ast::{Function, Unit};
use std::collections::BTreeSet;

/// A program's text with its tree.
pub(crate) struct Text<'a> {
    pub(crate) source: &'a str,
    pub(crate) unit: Unit,
}

/// Each clause and keyword of a function's contract.
pub(crate) fn clauses(function: &Function) -> impl Iterator<Item = Span> {
    function.contract.parts.iter().copied()
}

/// The functions and macros that the contracts name. A fix may not change them, so no fault is planted there.
pub(crate) fn relied_on(session: &Session) -> Vec<Span> {
    let text = Text::new(session, session.places.source);
    let names = text.contract_words(&session.function().name);
    text.definitions().filter(|(name, _)| names.contains(name)).map(|(_, span)| span).collect()
}

impl<'a> Text<'a> {
    pub(crate) fn new(session: &Session, source: &'a str) -> Self {
        Self { source, unit: session.parse(source) }
    }

    pub(crate) fn functions(&self) -> impl Iterator<Item = &Function> {
        self.unit.functions()
    }

    pub(crate) fn definitions(&self) -> impl Iterator<Item = (&str, Span)> {
        let functions = self.functions().map(|function| (&*function.name.text, function.span));
        // The macros of supporting files lie past the end of the source.
        let defines = self.unit.defines.iter().filter(|define| define.span.end as usize <= self.source.len());
        functions.chain(defines.map(|define| (&*define.name.text, define.span)))
    }

    /// The names that contracts use, and those that their definitions use in turn.
    pub(crate) fn contract_words(&self, entry: &str) -> BTreeSet<&str> {
        let mut waiting: Vec<_> = self.functions().flat_map(clauses).collect();
        let mut names = BTreeSet::new();
        while let Some(span) = waiting.pop() {
            for word in words(span.text(self.source)).filter(|word| *word != entry) {
                if names.insert(word) {
                    waiting.extend(self.definitions().filter(|(name, _)| *name == word).map(|(_, span)| span));
                }
            }
        }
        names
    }
}
