//! Tells Varisat that two equations say the same, when they are one sum arranged in two ways.
//!
//! An induction must get from `sum == 3 * i` to `sum + 3 == 3 * (i + 1)`, which is hopeless bit by bit. So each equation
//! is brought to a normal form, as if no operation could wrap. Two with one form agree on every run where none does. So
//! do two whose forms differ only in their terms, such as `sum == 3 * n`, where those terms are equal.

use super::words::{invert, top};
use super::{Blaster, bit};
use crate::few::sort_few;
use crate::term::{Binary, Node, Unary};
use crate::{Sort, Term, Terms};
use std::collections::BTreeMap;
use varisat::Lit;

/// A deeper part of a sum is taken as a whole. This also keeps the recursions here short.
const MAX_DEPTH: u32 = 6;
/// How many of the latest equations a new one is compared with, and to how many of those it may be linked.
const MAX_COMPARED: usize = 64;
const MAX_LINKS: usize = 4;

/// The factor of each term in a sum. The constant is the factor of [`Term::TRUE`].
pub(super) type Sum = BTreeMap<Term, i128>;

/// How a term's signed value follows from others, unless it wraps.
enum Step {
    Whole,
    Constant(i64),
    Extends(Term),
    ExtendsWithZeros(Term),
    Adds(Term, Term),
    Subtracts(Term, Term),
    Multiplies(Term, Term, i16),
    /// A contract's product is the code's wherever that does not overflow, and a wider one otherwise.
    Chooses {
        overflows: Term,
        wide: Term,
        narrow: Term,
    },
}

fn step(terms: &Terms, term: Term, depth: u32) -> Step {
    let sort = terms.sort(term);
    match terms.node(term) {
        Node::Constant(bits) => Step::Constant(sort.signed(bits)),
        _ if depth > MAX_DEPTH => Step::Whole,
        Node::Unary(_, a) if terms.sort(a) == Sort::BOOL => Step::Whole,
        Node::Unary(Unary::SignExtend, a) => Step::Extends(a),
        Node::Unary(Unary::ZeroExtend, a) => Step::ExtendsWithZeros(a),
        Node::Binary(Binary::Add, a, b) => Step::Adds(a, b),
        Node::Binary(Binary::Sub, a, b) => Step::Subtracts(a, b),
        Node::Binary(Binary::Mul, a, b) => match terms.as_constant(b).map(|bits| i16::try_from(sort.signed(bits))) {
            Some(Ok(factor)) => Step::Multiplies(a, b, factor),
            _ => Step::Whole,
        },
        Node::Ite(overflows, wide, narrow)
            if let Node::Binary(Binary::MulOverflows, ..) = terms.node(overflows)
                && difference(terms, wide, narrow, depth + 1).is_some_and(|sum| sum.is_empty()) =>
        {
            Step::Chooses { overflows, wide, narrow }
        }
        _ => Step::Whole,
    }
}

/// `a - b` as a sum. It is `None` if a factor grows too large.
fn difference(terms: &Terms, a: Term, b: Term, depth: u32) -> Option<Sum> {
    let (mut sum, mut pending) = (Sum::new(), vec![(a, 1i128, depth), (b, -1, depth)]);
    while let Some((term, factor, depth)) = pending.pop() {
        let mut add = |part, times: i64| {
            let total = sum.entry(part).or_default();
            *total = total.checked_add(factor.checked_mul(times.into())?)?;
            Some(())
        };
        match step(terms, term, depth) {
            Step::Whole => add(term, 1)?,
            Step::Constant(value) => add(Term::TRUE, value)?,
            Step::Extends(a) | Step::ExtendsWithZeros(a) | Step::Chooses { wide: a, .. } => {
                pending.push((a, factor, depth + 1))
            }
            Step::Adds(a, b) => pending.extend([(a, factor, depth + 1), (b, factor, depth + 1)]),
            Step::Subtracts(a, b) => pending.extend([(a, factor, depth + 1), (b, -factor, depth + 1)]),
            Step::Multiplies(a, _, times) => pending.push((a, factor.checked_mul(times.into())?, depth + 1)),
        }
    }
    sum.retain(|_, factor| *factor != 0);
    Some(sum)
}

/// The pairs of terms that must be equal for `one` to be `sign` times `other`, if that is enough.
fn counterparts(terms: &Terms, one: &Sum, other: &Sum, sign: i128) -> Option<Vec<[Term; 2]>> {
    let unshared = |own: &Sum, rest: &Sum, turn: i128| {
        let parts = own.iter().filter(|&(part, &factor)| rest.get(part) != Some(&(factor * sign)));
        let mut parts: Vec<_> = parts.map(|(&part, &factor)| (factor * turn, terms.sort(part), part)).collect();
        sort_few(&mut parts, |&part| part);
        parts
    };
    let (left, right) = (unshared(one, other, 1), unshared(other, one, sign));
    (left.len() == right.len()).then_some(())?;
    left.into_iter().zip(right).map(|(a, b)| ((a.0, a.1) == (b.0, b.1)).then_some([a.2, b.2])).collect()
}

impl Blaster {
    /// Links an equation that has just been blasted to the earlier ones that are most like it.
    pub(super) fn link_equation(&mut self, terms: &Terms, equation: Term) {
        let Node::Binary(Binary::Equal, a, b) = terms.node(equation) else { return };
        // Formulas are full of equations with a constant, or between two terms, and those are easy.
        let may_be_hard = terms.sort(a) != Sort::BOOL && terms.as_constant(b).is_none();
        let Some(sum) = may_be_hard.then(|| difference(terms, a, b, 0)).flatten() else { return };
        let sizes = sum.iter().filter(|(part, _)| **part != Term::TRUE).map(|(_, factor)| factor.unsigned_abs().min(2));
        if sizes.sum::<u128>() <= 2 {
            return;
        }
        let earlier = self.equations.iter().rev().take(MAX_COMPARED);
        let alike = |(other, its_sum): &(Term, Sum)| {
            [1, -1].into_iter().find_map(|sign| Some((counterparts(terms, &sum, its_sum, sign)?, *other)))
        };
        let mut links: Vec<_> = earlier.filter_map(alike).collect();
        sort_few(&mut links, |(pairs, _)| pairs.len());
        for (pairs, other) in links.into_iter().take(MAX_LINKS) {
            let sides = [equation, other].into_iter().flat_map(|it| terms.node(it).operands());
            let mut excuses: Vec<_> = sides.map(|side| self.wraps(terms, side, 0)).collect();
            excuses.extend(pairs.iter().map(|[a, b]| !self.circuit.equal(&self.words[a], &self.words[b])));
            let (is_excused, [one, other]) =
                (self.circuit.any(&excuses), [equation, other].map(|it| self.words[&it][0]));
            self.circuit.clause(&[is_excused, !one, other]);
            self.circuit.clause(&[is_excused, one, !other]);
        }
        self.equations.push((equation, sum));
    }

    /// A literal that is true whenever a term's signed value differs from that of its sum.
    fn wraps(&mut self, terms: &Terms, term: Term, depth: u32) -> Lit {
        let (circuit, words) = (&mut self.circuit, &self.words);
        let (here, operands) = match step(terms, term, depth) {
            Step::Whole | Step::Constant(_) => return bit(false),
            Step::Extends(a) => (bit(false), vec![a]),
            Step::ExtendsWithZeros(a) => (top(&words[&a]), vec![a]),
            Step::Adds(a, b) => (circuit.sum_overflows(&words[&a], &words[&b], bit(false)), vec![a, b]),
            Step::Subtracts(a, b) => (circuit.sum_overflows(&words[&a], &invert(&words[&b]), bit(true)), vec![a, b]),
            Step::Multiplies(a, b, _) => (circuit.product_overflows(&words[&a], &words[&b]), vec![a]),
            Step::Chooses { overflows, wide, narrow } => {
                let [wide, narrow] = [wide, narrow].map(|branch| self.wraps(terms, branch, depth + 1));
                return self.circuit.mux(self.words[&overflows][0], wide, narrow);
            }
        };
        operands.into_iter().fold(here, |so_far, operand| {
            let below = self.wraps(terms, operand, depth + 1);
            self.circuit.or(so_far, below)
        })
    }
}
