//! Tells Varisat that two products or quotients are equal whenever their operands are.
//!
//! A contract often repeats a division of the code, on values that it reads in another way. Without this hint, Varisat
//! would have to prove two dividers alike bit by bit, which it cannot.

use super::Blaster;
use crate::term::{Binary, Node};
use crate::{Term, Terms};

/// With how many of the latest operations of its kind a new one is compared.
const MAX_TWINS: usize = 4;

/// Whether a term multiplies or divides by a number that is not known.
pub(super) fn is_hard(terms: &Terms, term: Term) -> bool {
    use Binary::{Mul, MulOverflows, SignedDiv, SignedRem};
    matches!(terms.node(term), Node::Binary(Mul | MulOverflows | SignedDiv | SignedRem, _, b) if terms.as_constant(b).is_none())
}

impl Blaster {
    /// Links an operation that has just been blasted to the latest ones like it, if it is a hard one.
    pub(super) fn link_twins(&mut self, terms: &Terms, term: Term) {
        let Node::Binary(operator, a, b) = terms.node(term) else { return };
        if !is_hard(terms, term) {
            return;
        }
        let commutes = matches!(operator, Binary::Mul | Binary::MulOverflows);
        let (circuit, words) = (&mut self.circuit, &self.words);
        let is_alike = |&&(its_operator, [_, c, _]): &&(Binary, [Term; 3])| {
            its_operator == operator && terms.sort(c) == terms.sort(a)
        };
        for &(_, [twin, c, d]) in self.hard_operations.iter().rev().filter(is_alike).take(MAX_TWINS) {
            let mut equal = |one: Term, other: Term| circuit.equal(&words[&one], &words[&other]);
            let crossed = commutes.then(|| [!equal(a, d), !equal(b, c), equal(term, twin)]);
            let straight = [!equal(a, c), !equal(b, d), equal(term, twin)];
            crossed.iter().chain([&straight]).for_each(|clause| circuit.clause(clause));
        }
        self.hard_operations.push((operator, [term, a, b]));
    }
}
