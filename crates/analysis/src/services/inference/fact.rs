//! The facts that can be guessed about the variables at a program point, and whether a sample makes each one true.

use super::samples::Sample;
use faultline_ir::CompareOp;

/// A template filled in with variables. Each `usize` is an index into the point's list of numbers or its list of
/// arrays.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Fact {
    Bound(usize, CompareOp, i64),
    OneOf(usize, Vec<i64>),
    /// `x % m == r`.
    Remainder(usize, i64, i64),
    Compare(usize, CompareOp, usize),
    /// A linear equation: the sum of each coefficient times its variable, plus the constant, is 0.
    Linear(Vec<(i128, usize)>, i128),
    /// `x % y == 0`.
    Multiple(usize, usize),
    /// `x == y**2`.
    Square(usize, usize),
    ElementsBound(usize, CompareOp, i64),
    /// Every element of an array compares in this way with a number variable.
    Elements(usize, CompareOp, usize),
    Sorted(usize, CompareOp),
    /// A number is in an array.
    Member(usize, usize),
    Same(usize, usize),
    Reversed(usize, usize),
    Implies(Box<Fact>, Box<Fact>),
}

pub(super) fn compares(a: i64, op: CompareOp, b: i64) -> bool {
    faultline_exec::ops::compare(op, faultline_ir::Scalar::LONG, a as u64, b as u64)
}

pub(super) fn negated(op: CompareOp) -> CompareOp {
    match op {
        CompareOp::Equal => CompareOp::NotEqual,
        CompareOp::NotEqual => CompareOp::Equal,
        CompareOp::Less => CompareOp::GreaterOrEqual,
        CompareOp::LessOrEqual => CompareOp::Greater,
        CompareOp::Greater => CompareOp::LessOrEqual,
        CompareOp::GreaterOrEqual => CompareOp::Less,
    }
}

impl Fact {
    /// Whether the fact is true of a sample. It is false if one of its variables has no value there.
    pub(super) fn holds(&self, sample: &Sample) -> bool {
        self.evaluate(sample) == Some(true)
    }

    pub(super) fn evaluate(&self, sample: &Sample) -> Option<bool> {
        let (number, array) = (|index: usize| sample.numbers[index], |index: usize| sample.arrays[index].as_deref());
        let all = |index, op, other| Some(array(index)?.iter().all(|&element| compares(element, op, other)));
        Some(match *self {
            Self::Bound(x, op, constant) => compares(number(x)?, op, constant),
            Self::OneOf(x, ref values) => values.contains(&number(x)?),
            Self::Remainder(x, modulus, remainder) => number(x)? % modulus == remainder,
            Self::Compare(x, op, y) => compares(number(x)?, op, number(y)?),
            Self::Linear(ref terms, constant) => {
                terms.iter().try_fold(constant, |sum, &(factor, x)| Some(sum + factor * i128::from(number(x)?)))? == 0
            }
            Self::Multiple(x, y) => number(x)?.checked_rem(number(y)?)? == 0,
            Self::Square(x, y) => number(x)? == number(y)?.checked_pow(2)?,
            Self::ElementsBound(a, op, constant) => all(a, op, constant)?,
            Self::Elements(a, op, x) => all(a, op, number(x)?)?,
            Self::Sorted(a, op) => array(a)?.is_sorted_by(|&first, &second| compares(first, op, second)),
            Self::Member(x, a) => array(a)?.contains(&number(x)?),
            Self::Same(a, b) => array(a)? == array(b)?,
            Self::Reversed(a, b) => array(a)?.iter().eq(array(b)?.iter().rev()),
            Self::Implies(ref premise, ref conclusion) => !premise.evaluate(sample)? || conclusion.evaluate(sample)?,
        })
    }

    /// The indices of the numbers, and of the arrays, that the fact mentions.
    pub(super) fn variables(&self) -> (Vec<usize>, Vec<usize>) {
        match *self {
            Self::Bound(x, ..) | Self::OneOf(x, _) | Self::Remainder(x, ..) => (vec![x], Vec::new()),
            Self::Compare(x, _, y) | Self::Multiple(x, y) | Self::Square(x, y) => (vec![x, y], Vec::new()),
            Self::Linear(ref terms, _) => (terms.iter().map(|term| term.1).collect(), Vec::new()),
            Self::ElementsBound(a, ..) | Self::Sorted(a, _) => (Vec::new(), vec![a]),
            Self::Elements(a, _, x) | Self::Member(x, a) => (vec![x], vec![a]),
            Self::Same(a, b) | Self::Reversed(a, b) => (Vec::new(), vec![a, b]),
            Self::Implies(ref premise, ref conclusion) => {
                let (first, second) = (premise.variables(), conclusion.variables());
                ([first.0, second.0].concat(), [first.1, second.1].concat())
            }
        }
    }

    pub(super) fn is_equation(&self) -> bool {
        matches!(self, Self::Bound(_, CompareOp::Equal, _) | Self::Compare(_, CompareOp::Equal, _) | Self::Linear(..))
    }
}
