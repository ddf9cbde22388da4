//! Builds a circuit only for the bits that a term's range leaves open.
//!
//! In an unfolded loop, most indices and counters are choices among a few small constants. Their sums and quotients
//! need four or five bits, and their tests for overflow are settled.

use super::words::{Word, constant, resize, top};
use super::{Blaster, bit};
use crate::range::Range;
use crate::term::{Binary, Node};
use crate::{Sort, Term, Terms};
use varisat::Lit;

impl Blaster {
    pub(super) fn blast_narrowly(&mut self, terms: &Terms, term: Term) -> Word {
        let (range, width) = (self.ranges[&term], terms.sort(term).width() as usize);
        if range.is_point() {
            return constant(range.0 as u64, width);
        }
        let own = bits_with_sign(range).min(width);
        let computed = match terms.node(term) {
            Node::Binary(operator, a, b) if let Some(enough) = self.operand_bits(operator, [a, b], own) => {
                let [a, b] = [a, b].map(|operand| &self.words[&operand][..enough.min(width)]);
                self.circuit.binary(operator, a, b)
            }
            _ => self.compare_with_position(terms, term).unwrap_or_else(|| self.blast(terms, term)),
        };
        widened(&computed[..own], range, width)
    }

    /// A word that can be any number in a term's range, and maybe a few beside it.
    pub(super) fn fresh_word(&mut self, terms: &Terms, term: Term) -> Word {
        let (range, width) = (self.ranges[&term], terms.sort(term).width() as usize);
        let own: Word = (0..bits_with_sign(range).min(width)).map(|_| self.circuit.fresh()).collect();
        widened(&own, range, width)
    }

    /// How many low bits of the operands decide the low `result` bits of an operation, if that is known.
    fn operand_bits(&self, operator: Binary, operands: [Term; 2], result: usize) -> Option<usize> {
        let [a, b] = operands.map(|operand| self.ranges[&operand]);
        match operator {
            Binary::Add | Binary::Sub | Binary::Mul => Some(result),
            // The spare bit is for the least number, whose magnitude needs one more.
            Binary::SignedDiv | Binary::SignedRem => Some((bits_with_sign(a.hull(b)) + 1).max(result)),
            _ => None,
        }
    }

    pub(super) fn range(&self, terms: &Terms, term: Term) -> Range {
        let (sort, of) = (terms.sort(term), |operand| self.ranges[&operand]);
        match terms.node(term) {
            Node::Constant(bits) => Range::of_bits(sort, bits),
            Node::Variable(_) => Range::all(self.widths.get(&term).map_or(sort, |&width| Sort::bits(width))),
            Node::Unary(operator, a) => Range::unary(operator, terms.sort(a), sort, of(a)),
            Node::Binary(operator, a, b) => Range::binary(operator, terms.sort(a), of(a), of(b), a == b),
            Node::Ite(condition, a, b) => match of(condition) {
                Range::TRUE => of(a),
                Range::FALSE => of(b),
                _ => of(a).hull(of(b)),
            },
        }
    }
}

/// The whole word of a number in this range, from the bits that the range leaves open.
fn widened(own: &[Lit], range: Range, width: usize) -> Word {
    if range.0 >= 0 && width > 1 {
        resize(&own[..own.len() - 1], width, bit(false))
    } else {
        resize(own, width, top(own))
    }
}

fn bits_with_sign(Range(least, greatest): Range) -> usize {
    let varying = |number: i64| if number < 0 { !number } else { number };
    (i64::BITS + 1 - (varying(least) | varying(greatest)).leading_zeros()) as usize
}
