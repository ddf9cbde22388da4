//! Bit-blasting: terms become circuits when they are first needed.

mod floats;
mod gates;
mod lazy;
mod narrow;
mod positions;
mod sums;
mod twins;
mod widths;
mod words;

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use varisat::Lit;

use crate::range::Range;
use crate::term::{Binary, Node, Unary};
use crate::{Budget, Exhausted, Model, Sort, Term, Terms};
pub(crate) use gates::{Circuit, bit};
use lazy::Laziness;
pub(crate) use widths::enough_bits;
use words::{Word, constant, invert, resize, top};

/// The work of making a clause and loading it into Varisat.
const WORK_PER_CLAUSE: u64 = 8;

pub(crate) struct Blaster {
    pub(crate) circuit: Circuit,
    words: FxHashMap<Term, Word>,
    variables: BTreeMap<Term, Word>,
    /// How many bits each variable has, or will get. Its other bits repeat the sign. One that is missing gets them all.
    pub(crate) widths: FxHashMap<Term, u32>,
    /// Whether the formula is made as easy as it can be. One that is shown or exported is left plain.
    pub(crate) is_prepared: bool,
    /// It is present if costly terms may be put off, which needs a prepared formula.
    pub(crate) laziness: Option<Laziness>,
    ranges: FxHashMap<Term, Range>,
    /// For each number, with how many small constants it has been compared.
    comparisons: FxHashMap<Term, u32>,
    /// The equations that are hard bit by bit, in the order in which they were blasted.
    equations: Vec<(Term, sums::Sum)>,
    /// Likewise the products and quotients, each with its two operands.
    hard_operations: Vec<(Binary, [Term; 3])>,
}

impl Blaster {
    pub(crate) fn new() -> Self {
        let (words, variables, widths, ranges, comparisons, equations, hard_operations) = Default::default();
        Self {
            circuit: Circuit::new(),
            words,
            variables,
            widths,
            is_prepared: false,
            laziness: None,
            ranges,
            comparisons,
            equations,
            hard_operations,
        }
    }

    /// The literal of a boolean term.
    pub(crate) fn literal(&mut self, terms: &Terms, root: Term, budget: &Budget) -> Result<Lit, Exhausted> {
        debug_assert_eq!(terms.sort(root), Sort::BOOL);
        if self.is_prepared {
            for term in terms.cone(&[root], |term| self.ranges.contains_key(&term)) {
                self.ranges.insert(term, self.range(terms, term));
                self.laziness.iter_mut().for_each(|laziness| laziness.count(terms, term));
            }
        }
        self.build(terms, root, budget)?;
        Ok(self.words[&root][0])
    }

    /// Gives a word to a term, and to those that it needs.
    fn build(&mut self, terms: &Terms, root: Term, budget: &Budget) -> Result<(), Exhausted> {
        // A hard operation needs its operands even if it is put off, to be linked to its twins.
        let needs_operands = |term| !self.puts_off(terms, term) || twins::is_hard(terms, term);
        for term in terms.partial_cone(&[root], &|term| self.words.contains_key(&term), &needs_operands) {
            let before = self.circuit.clauses();
            if self.puts_off(terms, term) {
                self.add_stand_in(terms, term);
            } else if self.is_prepared {
                let word = self.blast_narrowly(terms, term);
                self.words.insert(term, word);
                self.link_equation(terms, term);
                self.link_twins(terms, term);
            } else {
                let word = self.blast(terms, term);
                self.words.insert(term, word);
            }
            self.charge_clauses_since(before, budget)?;
        }
        Ok(())
    }

    fn charge_clauses_since(&self, before: usize, budget: &Budget) -> Result<(), Exhausted> {
        budget.spend(1 + (self.circuit.clauses() - before) as u64 * WORK_PER_CLAUSE)?;
        budget.check_clauses(self.circuit.clauses())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// Whether the circuit rests on a variable's present number of bits.
    pub(crate) fn has_blasted(&self, variable: Term) -> bool {
        self.variables.contains_key(&variable) || self.ranges.contains_key(&variable)
    }

    /// The values of the variables blasted so far, given which literals hold.
    pub(crate) fn model(&self, holds: &dyn Fn(Lit) -> bool) -> Model {
        self.variables.iter().map(|(&variable, word)| (variable, words::value(word, holds))).collect()
    }

    fn blast(&mut self, terms: &Terms, term: Term) -> Word {
        let sort = terms.sort(term);
        let (circuit, words) = (&mut self.circuit, &self.words);
        match terms.node(term) {
            Node::Constant(value) => constant(value, sort.width() as usize),
            Node::Variable(_) => {
                let own: Word =
                    (0..*self.widths.get(&term).unwrap_or(&sort.width())).map(|_| circuit.fresh()).collect();
                let word = resize(&own, sort.width() as usize, top(&own));
                self.variables.insert(term, word.clone());
                word
            }
            Node::Unary(operator, a) => circuit.unary(operator, &words[&a], sort),
            Node::Binary(operator, a, b) => circuit.binary(operator, &words[&a], &words[&b]),
            Node::Ite(condition, a, b) => circuit.select(words[&condition][0], &words[&a], &words[&b]),
        }
    }
}

impl Circuit {
    fn unary(&mut self, operator: Unary, a: &[Lit], to: Sort) -> Word {
        match operator {
            Unary::Not => invert(a),
            Unary::ZeroExtend | Unary::Truncate => resize(a, to.width() as usize, bit(false)),
            Unary::SignExtend => resize(a, to.width() as usize, top(a)),
            Unary::FloatToFloat => self.float_to_float(a, to),
            Unary::SignedToFloat => self.int_to_float(a, to, true),
            Unary::UnsignedToFloat => self.int_to_float(a, to, false),
            Unary::FloatToSigned => self.float_to_int(a, to, true),
            Unary::FloatToUnsigned => self.float_to_int(a, to, false),
        }
    }

    fn binary(&mut self, operator: Binary, a: &[Lit], b: &[Lit]) -> Word {
        match operator {
            Binary::And => self.bitwise(a, b, Self::and),
            Binary::Or => self.bitwise(a, b, Self::or),
            Binary::Xor => self.bitwise(a, b, Self::xor),
            Binary::Add => self.add(a, b),
            Binary::Sub => self.subtract(a, b),
            Binary::Mul => self.multiply(a, b),
            Binary::SignedDiv => self.quotient_signed(a, b),
            Binary::SignedRem => self.divide_signed(a, b).1,
            Binary::UnsignedDiv => self.divide(a, b).0,
            Binary::UnsignedRem => self.divide(a, b).1,
            Binary::ShiftLeft => self.shift_left(a, b),
            Binary::LogicalShiftRight => self.shift_right(a, b, bit(false), false),
            Binary::ArithmeticShiftRight => self.shift_right(a, b, top(a), false),
            Binary::Equal => vec![self.equal(a, b)],
            Binary::SignedLess => vec![self.signed_less(a, b)],
            Binary::UnsignedLess => vec![self.unsigned_less(a, b)],
            Binary::AddOverflows => vec![self.sum_overflows(a, b, bit(false))],
            Binary::SubOverflows => vec![self.sum_overflows(a, &invert(b), bit(true))],
            Binary::MulOverflows => vec![self.product_overflows(a, b)],
            Binary::FloatAdd => self.float_add(a, b),
            Binary::FloatMul => self.float_multiply(a, b),
            Binary::FloatDiv => self.float_divide(a, b),
        }
    }
}
