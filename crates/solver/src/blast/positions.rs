//! Compares an index with each position of a long array, at a few gates for each.
//!
//! A plain comparison runs from the lowest bit to the highest, so two of them share nothing once their constants have
//! differed. But beside a small constant, all that matters of the high bits is whether any is set. That is one bit, and
//! all the comparisons share its gates.

use super::Blaster;
use super::words::{Word, top};
use crate::term::{Binary, Node};
use crate::{Term, Terms};

/// A constant that needs no more bits than this is small.
const LOW_BITS: usize = 8;
/// This many comparisons of one number are left plain, since those share their gates with its subtractions.
const PLAIN_COMPARISONS: u32 = 16;

impl Blaster {
    /// The circuit of a term, if it compares a number with yet another small constant.
    pub(super) fn compare_with_position(&mut self, terms: &Terms, term: Term) -> Option<Word> {
        let Node::Binary(operator @ (Binary::Equal | Binary::SignedLess | Binary::UnsignedLess), a, b) =
            terms.node(term)
        else {
            return None;
        };
        let high = LOW_BITS..terms.sort(a).width() as usize - 1;
        let is_small = |side| terms.as_constant(side).is_some_and(|value| value >> LOW_BITS == 0);
        let (number, _) = [(a, b), (b, a)].into_iter().find(|&(_, other)| is_small(other) && !high.is_empty())?;
        let count = self.comparisons.entry(number).or_default();
        *count += 1;
        if *count <= PLAIN_COMPARISONS {
            return None;
        }
        let [a, b] = [a, b].map(|side| {
            let word = &self.words[&side];
            [&word[..LOW_BITS], &[self.circuit.any(&word[high.clone()]), top(word)]].concat()
        });
        Some(self.circuit.binary(operator, &a, &b))
    }
}
