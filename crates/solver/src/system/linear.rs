//! Reasoning on sums: each freed variable is its old value plus a delta, and each sum a linear form in the deltas.
//!
//! Bit-blasting is weak on long chains of additions, but an equation between forms is solved, or refuted by
//! divisibility, at once. A form equals its vertex modulo the width, and exactly where overflow is ruled out.

use super::graph::{Id, Operation, Vertex};
use super::residual::Residual;
use crate::prune::Verdict;
use crate::term::Binary;
use rustc_hash::FxHashSet;

const MAX_DELTAS: usize = 4;
/// How far from zero to look for a delta that leaves a multiple for the others.
const MAX_TRIAL: i128 = 2000;
const MAX_GUESSES: usize = 4;

/// A constant plus a multiple of each of `N` deltas.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Form<const N: usize> {
    coefficients: [i64; N],
    constant: i64,
}

impl<const N: usize> Form<N> {
    const ZERO: Self = Self::constant(0);

    const fn constant(constant: i64) -> Self {
        Self { coefficients: [0; N], constant }
    }

    fn as_constant(self) -> Option<i64> {
        (self.coefficients == [0; N]).then_some(self.constant)
    }

    fn plus(mut self, factor: i64, other: Self) -> Option<Self> {
        let add = |sum: i64, part: i64| sum.checked_add(part.checked_mul(factor)?);
        for (sum, part) in self.coefficients.iter_mut().zip(other.coefficients) {
            *sum = add(*sum, part)?;
        }
        Some(Self { constant: add(self.constant, other.constant)?, ..self })
    }

    fn combine(operator: Binary, a: Self, b: Self) -> Option<Self> {
        match operator {
            Binary::Add | Binary::AddOverflows => a.plus(1, b),
            Binary::Sub | Binary::SubOverflows => a.plus(-1, b),
            Binary::Mul | Binary::MulOverflows => match a.as_constant() {
                Some(factor) => Self::ZERO.plus(factor, b),
                None => Self::ZERO.plus(b.as_constant()?, a),
            },
            _ => None,
        }
    }
}

struct Forms<'a, const N: usize> {
    residual: &'a Residual,
    of_vertices: Vec<Option<Form<N>>>,
}

impl<'a, const N: usize> Forms<'a, N> {
    fn new(residual: &'a Residual) -> Self {
        let mut forms = Self { residual, of_vertices: Vec::with_capacity(residual.vertices.len()) };
        for vertex in &residual.vertices {
            let mut old = Form::constant(vertex.sort.signed(vertex.value));
            let form = match vertex.operation {
                Operation::Constant => Some(old),
                Operation::Defined(member, _) => {
                    old.coefficients[member as usize] = 1;
                    Some(old)
                }
                Operation::Binary(operator @ (Binary::Add | Binary::Sub | Binary::Mul), a, b) => {
                    forms.combine(operator, a, b)
                }
                _ => None,
            };
            forms.of_vertices.push(form);
        }
        forms
    }

    fn of(&self, id: Id) -> Option<Form<N>> {
        self.of_vertices[id as usize]
    }

    fn combine(&self, operator: Binary, a: Id, b: Id) -> Option<Form<N>> {
        Form::combine(operator, self.of(a)?, self.of(b)?)
    }

    /// Whether the requirements keep both forms within their width, so that they are the vertices' signed values.
    fn are_exact(&self, sides: [Id; 2]) -> bool {
        let residual = self.residual;
        let width = |id| residual.vertex(id).sort.width();
        let mut exact = FxHashSet::with_capacity_and_hasher(residual.requirements.len(), Default::default());
        exact.extend((0..residual.freed as Id).map(|id| (self.of(id), width(id))));
        let is_exact = |exact: &FxHashSet<_>, id| {
            residual.vertex(id).operation == Operation::Constant || exact.contains(&(self.of(id), width(id)))
        };
        for &(requirement, _) in residual.requirements.iter().filter(|(_, holds)| !holds) {
            if let Operation::Binary(
                operator @ (Binary::AddOverflows | Binary::SubOverflows | Binary::MulOverflows),
                a,
                b,
            ) = residual.vertex(requirement).operation
                && let Some(form) = self.combine(operator, a, b)
                && is_exact(&exact, a)
                && is_exact(&exact, b)
            {
                exact.insert((Some(form), width(a)));
            }
        }
        sides.into_iter().all(|side| is_exact(&exact, side))
    }

    /// What follows from one requirement that the old values break.
    fn decide(&self, (requirement, holds): (Id, bool)) -> Option<Verdict> {
        let Operation::Binary(operator, a, b) = self.residual.vertex(requirement).operation else {
            return None;
        };
        let difference = self.combine(Binary::Sub, a, b)?;
        let coefficients = &difference.coefficients.map(i128::from)[..self.residual.freed];
        let constant = i128::from(difference.constant);
        let divisor = coefficients.iter().copied().fold(0, gcd);
        // The value of `a - b`, among those that deltas can give, that only just meets the requirement.
        let wanted = match (operator, holds) {
            (Binary::Equal, true) if divisor != 0 && constant % divisor == 0 => 0,
            (Binary::Equal, true) => {
                let modulus = 1 << self.residual.vertex(a).sort.width();
                return (constant % gcd(divisor, modulus) != 0 || self.are_exact([a, b]))
                    .then_some(Verdict::Impossible)
                    .filter(|_| constant != 0);
            }
            _ if divisor == 0 => return None,
            (Binary::Equal, false) => divisor,
            (Binary::SignedLess, true) => constant.rem_euclid(divisor) - divisor,
            (Binary::SignedLess, false) => constant.rem_euclid(divisor),
            _ => return None,
        };
        let deltas = small_solution(coefficients, wanted - constant)?;
        let moved = |(old, delta): (&Vertex, i128)| old.value.wrapping_add(delta as u64) & old.sort.mask();
        let values: Vec<_> = self.residual.freed().iter().zip(deltas).map(moved).collect();
        self.residual.is_met_by(&values).then_some(Verdict::Solved(values))
    }
}

pub(super) fn decide(residual: &Residual) -> Verdict {
    match residual.freed {
        // Most sets have one member, and narrower forms are quicker.
        1 => decide_with::<1>(residual),
        0..=MAX_DELTAS => decide_with::<MAX_DELTAS>(residual),
        _ => Verdict::Unknown,
    }
}

fn decide_with<const N: usize>(residual: &Residual) -> Verdict {
    let forms = Forms::<N>::new(residual);
    let mut broken = residual.broken_on_the_run().take(MAX_GUESSES);
    broken.find_map(|requirement| forms.decide(requirement)).unwrap_or(Verdict::Unknown)
}

/// The greatest common divisor, which is never negative.
pub fn gcd(mut a: i128, mut b: i128) -> i128 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a.abs()
}

/// Deltas whose weighted sum is `total`. Those with small weights stay small, and the heaviest takes what is left.
fn small_solution(weights: &[i128], mut total: i128) -> Option<Vec<i128>> {
    let mut order: Vec<_> = (0..weights.len()).filter(|&index| weights[index] != 0).collect();
    order.sort_by_key(|&index| weights[index].abs());
    let mut deltas = vec![0; weights.len()];
    for (position, &index) in order.iter().enumerate() {
        deltas[index] = match order[position + 1..].iter().map(|&later| weights[later]).fold(0, gcd) {
            0 => total / weights[index],
            step => (0..MAX_TRIAL)
                .flat_map(|size| [size, -size])
                .find(|delta| (total - delta * weights[index]) % step == 0)?,
        };
        total -= deltas[index] * weights[index];
    }
    Some(deltas)
}
