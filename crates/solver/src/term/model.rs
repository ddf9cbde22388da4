//! Values for variables, and evaluation under them.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{Node, Term, Terms};

/// The bits of each variable, zero-extended. A variable that was never set is 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Model(BTreeMap<Term, u64>);

impl Model {
    pub fn get(&self, variable: Term) -> u64 {
        self.0.get(&variable).copied().unwrap_or(0)
    }

    pub fn set(&mut self, variable: Term, bits: u64) {
        self.0.insert(variable, bits);
    }
}

impl FromIterator<(Term, u64)> for Model {
    fn from_iter<I: IntoIterator<Item = (Term, u64)>>(values: I) -> Self {
        Self(values.into_iter().collect())
    }
}

impl Terms {
    /// The bits of `term`, zero-extended. For many terms, `evaluate_all` shares the work.
    pub fn evaluate(&self, term: Term, model: &Model) -> u64 {
        self.evaluate_all(&[term], model)[0]
    }

    pub fn evaluate_all(&self, roots: &[Term], model: &Model) -> Vec<u64> {
        let values = self.evaluate_cone(roots, model);
        roots.iter().map(|root| values[root]).collect()
    }

    /// The values of `roots`, and of all the terms under them.
    pub(crate) fn evaluate_cone(&self, roots: &[Term], model: &Model) -> FxHashMap<Term, u64> {
        let mut values = FxHashMap::default();
        for term in self.cone(roots, |_| false) {
            let value = self.apply(term, |operand| values[&operand]);
            values.insert(term, value.unwrap_or_else(|| model.get(term) & self.sort(term).mask()));
        }
        values
    }

    /// The value of `term` given those of its operands; `None` for a variable.
    pub(crate) fn apply(&self, term: Term, value: impl Fn(Term) -> u64) -> Option<u64> {
        Some(match self.node(term) {
            Node::Variable(_) => return None,
            Node::Constant(bits) => bits,
            Node::Unary(operator, a) => operator.apply(self.sort(a), self.sort(term), value(a)),
            Node::Binary(operator, a, b) => operator.apply(self.sort(a), value(a), value(b)),
            Node::Ite(condition, a, b) => value(if value(condition) != 0 { a } else { b }),
        })
    }
}
