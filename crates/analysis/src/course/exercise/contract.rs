//! Makes sure that a fix is judged by the exercise's contracts, even if the student has changed their own copy of them.

use crate::base::order::Order;
use crate::base::words::words;
use crate::services::contract_text::{Text, clauses};
use faultline_syntax::Span;
use faultline_syntax::ast::Function;
use std::collections::{BTreeMap, BTreeSet};

/// Identifies a function by its name. If the name is overloaded, the text of the parameters is included too.
type Signature<'a> = (&'a str, Vec<String>);

pub(super) fn without_spaces(text: &str) -> String {
    text.split_whitespace().collect()
}

impl Text<'_> {
    fn overloads(&self, name: &str) -> impl Iterator<Item = &Function> {
        self.functions().filter(move |it| it.name.text == name && it.body.is_some())
    }

    fn parameters(&self, function: &Function) -> Vec<String> {
        function.parameters.iter().map(|it| without_spaces(it.span.text(self.source))).collect()
    }

    fn signature<'f>(&self, function: &'f Function) -> Signature<'f> {
        let is_overloaded = self.overloads(&function.name.text).count() > 1;
        (&function.name.text, if is_overloaded { self.parameters(function) } else { Vec::new() })
    }

    /// For each function that has a contract, the text of its clauses joined into one line.
    fn contracts(&self) -> BTreeMap<Signature<'_>, String> {
        let mut contracts = BTreeMap::<_, String>::new();
        for (function, clause) in self
            .functions()
            .filter(|it| !it.modifiers.is_model)
            .flat_map(|it| clauses(it).map(move |clause| (it, clause)))
        {
            let lines = clause.text(self.source).lines().map(|line| {
                let code = line.trim_start().trim_start_matches("//@").trim_start_matches('@');
                code.split("//").next().unwrap_or_default().trim()
            });
            *contracts.entry(self.signature(function)).or_default() += &(lines.collect::<Vec<_>>().join(" ") + "; ");
        }
        contracts
    }

    /// Counts how often any of the `wanted` words appears outside comments.
    pub(super) fn count_words(&self, wanted: &[&str]) -> usize {
        let count = |text| words(text).filter(|word| wanted.contains(word)).count();
        let commented: usize = self.unit.comments.iter().map(|span| count(span.text(self.source))).sum();
        count(self.source).saturating_sub(commented)
    }

    /// Says why the contracts of `original` would mean something else in this text, if they would. That happens when a
    /// fix changes a definition that they rely on, or the parameters of a function that the exercise names.
    pub(super) fn changed_meaning(&self, original: &Self, entry: &str) -> Option<String> {
        let names = original.contract_words(entry);
        let meaning = |text: &Self, name: &str| -> Vec<_> {
            text.definitions().filter(|it| it.0 == name).map(|it| without_spaces(it.1.text(text.source))).collect()
        };
        if let Some(name) = names.iter().find(|name| meaning(self, name) != meaning(original, name)) {
            return Some(format!("The contract relies on `{name}`, so a fix may not change or define it."));
        }
        let head =
            |text: &Self, name: &str| text.overloads(name).map(|it| text.parameters(it)).collect::<BTreeSet<_>>();
        let mut kept =
            original.contracts().into_keys().map(|signature| signature.0).chain([entry]).filter(|name| *name != "main");
        let changed = kept.find(|name| !head(self, name).is_superset(&head(original, name)))?;
        Some(format!("Keep `{changed}`, with its parameters as they were: the exercise names them."))
    }

    /// Returns this text with its contracts replaced by those of `original`, keeping every line at its number. Returns
    /// `None` if the contracts are already the same.
    pub(super) fn under_contracts_of(&self, original: &Self) -> Option<String> {
        let wanted = original.contracts();
        if self.contracts() == wanted {
            return None;
        }
        let holds_clause = |comment: &&Span| {
            let is_inside = |span: Span| comment.start < span.end && span.start < comment.end;
            self.functions().filter(|it| !it.modifiers.is_model).flat_map(clauses).any(is_inside)
        };
        let blank = |span: &Span| (*span, span.text(self.source).matches('\n').collect());
        let mut edits: Vec<(Span, String)> = self.unit.comments.iter().filter(holds_clause).map(blank).collect();
        for function in self.functions().filter(|function| function.body.is_some()) {
            let contract = wanted.get(&self.signature(function));
            edits.extend(contract.map(|contract| (Span::at(function.span.start), format!("/*@ {contract}*/ "))));
        }
        edits.order();
        let (mut text, mut done) = (String::new(), 0);
        for (span, replacement) in edits {
            text += self.source.get(done..span.start as usize).unwrap_or_default();
            text += &replacement;
            done = done.max(span.end as usize);
        }
        Some(text + &self.source[done..])
    }
}
