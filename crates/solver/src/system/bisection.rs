//! Looks for a value of one freed variable by trying values on the residual, which is far cheaper than bit-blasting a
//! product, a remainder or a float.
//!
//! A broken requirement comes down to comparisons. The search moves away from the old value in steps that double. Where
//! the two sides of one of those comparisons have changed places, a value that makes them meet may lie in between, and
//! bisection looks for it. Finding nothing proves nothing.

use super::graph::{Id, Operation};
use super::residual::Residual;
use crate::term::Binary;
use crate::{Budget, Exhausted, Sort};
use std::cmp::Ordering;

/// Each comparison may cost a bisection in each direction, so only the first few are watched.
const MOST_COMPARISONS: usize = 8;

/// The order in which the values of the variable are laid out. A residual does not say which of the two it is.
#[derive(Clone, Copy)]
enum Scale {
    Integers,
    Floats,
}

/// What trying one value shows.
enum Tried {
    Solves(u64),
    /// How the two sides of each watched comparison stand.
    Fails(Vec<Ordering>),
}

struct Search<'a> {
    residual: &'a Residual,
    comparisons: &'a [(Binary, Id, Id)],
    scale: Scale,
    sort: Sort,
    budget: &'a Budget,
}

/// A value of the residual's only freed variable that meets every requirement, if the search finds one.
pub(super) fn solve(residual: &Residual, budget: &Budget) -> Result<Option<u64>, Exhausted> {
    use Binary::{FloatAdd, FloatDiv, FloatMul, Mul, SignedDiv, SignedRem, UnsignedDiv, UnsignedRem};
    let [variable] = residual.freed() else { return Ok(None) };
    let uses = |operators: &[Binary]| {
        let mut operations = residual.computed().iter().map(|vertex| vertex.operation);
        operations.any(|it| matches!(it, Operation::Binary(operator, ..) if operators.contains(&operator)))
    };
    let has_floats = uses(&[FloatAdd, FloatMul, FloatDiv]);
    if !has_floats && !uses(&[Mul, SignedDiv, SignedRem, UnsignedDiv, UnsignedRem]) {
        return Ok(None);
    }
    let comparisons = &broken_comparisons(residual);
    for scale in [Scale::Floats, Scale::Integers].into_iter().skip(usize::from(!has_floats)) {
        let search = Search { residual, comparisons, scale, sort: variable.sort, budget };
        if let Some(value) = search.outwards_from(variable.value)? {
            return Ok(Some(value));
        }
    }
    Ok(None)
}

/// The comparisons that the broken requirements are made of.
fn broken_comparisons(residual: &Residual) -> Vec<(Binary, Id, Id)> {
    let mut pending: Vec<Id> = residual.broken_on_the_run().map(|(id, _)| id).collect();
    let (mut seen, mut comparisons) = (vec![false; residual.vertices.len()], Vec::new());
    while let Some(id) = pending.pop().filter(|_| comparisons.len() < MOST_COMPARISONS) {
        let vertex = residual.vertex(id);
        if vertex.sort != Sort::BOOL || seen[id as usize] {
            continue;
        }
        seen[id as usize] = true;
        match vertex.operation {
            Operation::Binary(operator @ (Binary::Equal | Binary::SignedLess | Binary::UnsignedLess), a, b) => {
                comparisons.push((operator, a, b));
            }
            operation => pending.extend(operation.operands()),
        }
    }
    comparisons
}

impl Search<'_> {
    fn outwards_from(&self, old: u64) -> Result<Option<u64>, Exhausted> {
        let start = self.position(old);
        let Tried::Fails(at_start) = self.try_at(start)? else { return Ok(Some(old)) };
        // For each direction: the last position that was tried, and the comparisons that have not changed so far.
        let mut sides = [1, -1].map(|direction| (direction, start, Vec::from_iter(0..at_start.len())));
        for power in 0..=self.sort.width() {
            for (direction, last, unchanged) in &mut sides {
                let next = (start + *direction * (1 << power)).clamp(-self.farthest(), self.farthest());
                let orders = match self.try_at(next)? {
                    Tried::Solves(value) => return Ok(Some(value)),
                    Tried::Fails(orders) => orders,
                };
                for changed in unchanged.extract_if(.., |index| orders[*index] != at_start[*index]) {
                    if let Some(value) = self.between(*last, next, changed, at_start[changed])? {
                        return Ok(Some(value));
                    }
                }
                *last = next;
            }
        }
        Ok(None)
    }

    /// Closes in on the place where one comparison stops having the `order` that it has at `near`.
    fn between(&self, mut near: i128, mut far: i128, index: usize, order: Ordering) -> Result<Option<u64>, Exhausted> {
        while near.abs_diff(far) > 1 {
            let middle = near.midpoint(far);
            match self.try_at(middle)? {
                Tried::Solves(value) => return Ok(Some(value)),
                Tried::Fails(orders) if orders[index] == order => near = middle,
                Tried::Fails(_) => far = middle,
            }
        }
        Ok(None)
    }

    fn try_at(&self, position: i128) -> Result<Tried, Exhausted> {
        let Self { residual, .. } = self;
        self.budget.spend(1 + residual.vertices.len() as u64 / 4)?;
        let value = self.value(position);
        let known = residual.evaluate(&[value]);
        if residual.requirements.iter().all(|&(id, holds)| (known[id as usize] != 0) == holds) {
            return Ok(Tried::Solves(value));
        }
        let order = |&(operator, a, b): &(Binary, Id, Id)| {
            let (sort, a, b) = (residual.vertex(a).sort, known[a as usize], known[b as usize]);
            if operator == Binary::UnsignedLess { a.cmp(&b) } else { sort.signed(a).cmp(&sort.signed(b)) }
        };
        Ok(Tried::Fails(self.comparisons.iter().map(order).collect()))
    }

    /// The greatest position. Infinity and NaN lie beyond it.
    fn farthest(&self) -> i128 {
        match self.scale {
            Scale::Floats if self.sort.width() >= Sort::FLOAT.width() => i128::from(self.sort.infinity()) - 1,
            _ => self.sort.greatest(),
        }
    }

    /// Floats are in the order of their bits, once the sign is taken apart.
    fn position(&self, bits: u64) -> i128 {
        let magnitude = i128::from(bits & !self.sort.sign_bit());
        match self.scale {
            Scale::Floats if bits & self.sort.sign_bit() != 0 => -magnitude,
            _ => self.sort.signed(bits).into(),
        }
    }

    fn value(&self, position: i128) -> u64 {
        match self.scale {
            Scale::Floats if position < 0 => -position as u64 | self.sort.sign_bit(),
            _ => position as u64 & self.sort.mask(),
        }
    }
}
