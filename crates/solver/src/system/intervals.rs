//! Branch and prune: split the freed variables' ranges, nearest the old values first, and drop each box in which
//! interval arithmetic shows a requirement to be false.

use super::corrector::Verdict;
use super::graph::{Id, Operation, Vertex};
use super::residual::Residual;
use crate::term::{Binary, Unary};
use crate::{Budget, Exhausted, Sort};
use rustc_hash::FxHashSet;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const MAX_BOXES: usize = 400;

/// Signed values, except that a boolean is 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Interval(i128, i128);

const EITHER: Interval = Interval(0, 1);

impl Interval {
    fn all(sort: Sort) -> Self {
        if sort == Sort::BOOL { EITHER } else { Self(sort.least(), sort.greatest()) }
    }

    fn point(sort: Sort, bits: u64) -> Self {
        let number = if sort == Sort::BOOL { bits.into() } else { sort.signed(bits).into() };
        Self(number, number)
    }

    fn truth(always: bool, never: bool) -> Self {
        Self(always.into(), (!never).into())
    }

    fn is_within(self, other: Self) -> bool {
        other.0 <= self.0 && self.1 <= other.1
    }

    fn misses(self, other: Self) -> bool {
        self.1 < other.0 || other.1 < self.0
    }

    fn nearest(self, number: i128) -> i128 {
        number.clamp(self.0, self.1)
    }

    /// For an operation whose extremes are at the corners.
    fn corners(self, other: Self, operate: fn(i128, i128) -> i128) -> Self {
        let values =
            [(self.0, other.0), (self.0, other.1), (self.1, other.0), (self.1, other.1)].map(|(a, b)| operate(a, b));
        values.into_iter().fold(Self(values[0], values[0]), |hull, value| Self(hull.0.min(value), hull.1.max(value)))
    }
}

/// The operator that an overflow test is about.
fn tested(operator: Binary) -> Option<Binary> {
    match operator {
        Binary::AddOverflows => Some(Binary::Add),
        Binary::SubOverflows => Some(Binary::Sub),
        Binary::MulOverflows => Some(Binary::Mul),
        _ => None,
    }
}

/// The results over the integers, without wrapping.
fn unbounded(operator: Binary, a: Interval, b: Interval) -> Option<Interval> {
    let has_zero = !b.misses(Interval(0, 0));
    Some(match operator {
        Binary::Add => Interval(a.0 + b.0, a.1 + b.1),
        Binary::Sub => Interval(a.0 - b.1, a.1 - b.0),
        Binary::Mul => a.corners(b, |a, b| a * b),
        Binary::SignedDiv if !has_zero => a.corners(b, |a, b| a / b),
        Binary::SignedRem if !has_zero => {
            let most = b.0.abs().max(b.1.abs()) - 1;
            Interval(a.0.clamp(-most, 0), a.1.clamp(0, most))
        }
        Binary::And if b.0 >= 0 => Interval(0, b.1),
        _ => return None,
    })
}

fn binary(operator: Binary, sort: Sort, a: Interval, b: Interval, cannot_overflow: bool) -> Option<Interval> {
    let all = Interval::all(sort);
    match operator {
        Binary::Equal => Some(Interval::truth(false, a.misses(b))),
        Binary::And if sort == Sort::BOOL => Some(Interval(a.0 & b.0, a.1 & b.1)),
        Binary::Or if sort == Sort::BOOL => Some(Interval(a.0 | b.0, a.1 | b.1)),
        _ if sort == Sort::BOOL => None,
        Binary::UnsignedLess if a.0 < 0 || b.0 < 0 => None,
        Binary::SignedLess | Binary::UnsignedLess => Some(Interval::truth(a.1 < b.0, a.0 >= b.1)),
        _ => {
            let results = unbounded(tested(operator).unwrap_or(operator), a, b)?;
            match tested(operator) {
                Some(_) => Some(Interval::truth(results.misses(all), results.is_within(all))),
                None if cannot_overflow => Some(Interval(all.nearest(results.0), all.nearest(results.1))),
                None => results.is_within(all).then_some(results),
            }
        }
    }
}

struct Pruner<'a> {
    residual: &'a Residual,
    /// For each vertex, whether a requirement keeps it from overflowing.
    guarded: Vec<bool>,
    /// For each vertex, whether a requirement forbids it to be false, and to be true.
    forbidden: Vec<[bool; 2]>,
    ranges: Vec<Interval>,
}

impl<'a> Pruner<'a> {
    fn new(residual: &'a Residual) -> Self {
        let mut forbidden = vec![[false; 2]; residual.vertices.len()];
        residual.requirements.iter().for_each(|&(id, holds)| forbidden[id as usize][usize::from(!holds)] = true);
        let guards = residual.requirements.iter().filter_map(|&(id, holds)| match residual.vertex(id).operation {
            Operation::Binary(operator, a, b) if !holds => Some(Operation::Binary(tested(operator)?, a, b)),
            _ => None,
        });
        let guards: FxHashSet<_> = guards.collect();
        let guarded = residual.vertices.iter().map(|vertex| guards.contains(&vertex.operation)).collect();
        Self { residual, guarded, forbidden, ranges: Vec::with_capacity(residual.vertices.len()) }
    }

    /// The range of the next vertex.
    fn compute(&self, vertex: &Vertex) -> Option<Interval> {
        let (range, sort) = (|id: Id| self.ranges[id as usize], |id| self.residual.vertex(id).sort);
        if vertex.operation.operands().all(|operand| range(operand).0 == range(operand).1) {
            let bits = vertex.compute(&self.residual.vertices, |id| range(id).0 as u64 & sort(id).mask());
            return Some(Interval::point(vertex.sort, bits));
        }
        match vertex.operation {
            Operation::Unary(operator, a) => match (operator, range(a)) {
                (Unary::SignExtend, range) if sort(a) != Sort::BOOL => Some(range),
                (Unary::ZeroExtend, range) if range.0 >= 0 => Some(range),
                (Unary::Truncate, range) if range.is_within(Interval::all(vertex.sort)) => Some(range),
                _ => None,
            },
            Operation::Binary(operator, a, b) => {
                binary(operator, sort(a), range(a), range(b), self.guarded[self.ranges.len()])
            }
            Operation::Ite(condition, a, b) => Some(match (range(condition), range(a), range(b)) {
                (Interval(1, _), a, _) => a,
                (Interval(_, 0), _, b) => b,
                (_, a, b) => Interval(a.0.min(b.0), a.1.max(b.1)),
            }),
            Operation::Constant | Operation::Defined(..) => None,
        }
    }

    /// Stops at the first requirement that is false throughout the box.
    fn is_hopeless(&mut self, freed: &[Interval]) -> bool {
        self.ranges.clear();
        self.residual.vertices.iter().enumerate().any(|(id, vertex)| {
            let range = freed.get(id).copied().or_else(|| self.compute(vertex)).unwrap_or(Interval::all(vertex.sort));
            self.ranges.push(range);
            range.0 == range.1 && self.forbidden[id][usize::from(range.0 != 0)]
        })
    }
}

pub(super) fn decide(residual: &Residual, budget: &Budget) -> Result<Verdict, Exhausted> {
    let (mut pruner, freed) = (Pruner::new(residual), residual.freed());
    let (old, whole): (Vec<_>, Vec<_>) =
        freed.iter().map(|each| (Interval::point(each.sort, each.value).0, Interval::all(each.sort))).unzip();
    let distance = |ranges: &[Interval]| {
        ranges.iter().zip(&old).map(|(range, &old)| (range.nearest(old) - old).abs()).sum::<i128>()
    };
    let mut boxes = BinaryHeap::from([Reverse((0, whole))]);
    for _ in 0..MAX_BOXES {
        let Some(Reverse((_, ranges))) = boxes.pop() else { return Ok(Verdict::Fails) };
        let is_hopeless = pruner.is_hopeless(&ranges);
        budget.spend(pruner.ranges.len() as u64)?;
        if is_hopeless {
            continue;
        }
        let nearest = freed
            .iter()
            .zip(&ranges)
            .zip(&old)
            .map(|((each, range), &old)| range.nearest(old) as u64 & each.sort.mask());
        let values: Vec<_> = nearest.collect();
        if residual.broken(&values).next().is_none() {
            return Ok(Verdict::Corrects(values));
        }
        let Some(widest) = (0..ranges.len()).max_by_key(|&index| ranges[index].1 - ranges[index].0) else { break };
        for part in split(ranges[widest], old[widest]) {
            let mut smaller = ranges.clone();
            smaller[widest] = part;
            boxes.push(Reverse((distance(&smaller), smaller)));
        }
    }
    Ok(Verdict::Unknown)
}

/// Parts that grow with their distance from the old value, so that near values are reached in few splits.
fn split(range: Interval, old: i128) -> Vec<Interval> {
    let Interval(low, high) = range;
    let step = |distance: i128| (distance * 8).min((high - low - 1) / 2);
    let parts = match old {
        _ if low == high => vec![],
        _ if old < low => vec![Interval(low, low + step(low - old)), Interval(low + step(low - old) + 1, high)],
        _ if old > high => vec![Interval(low, high - step(old - high) - 1), Interval(high - step(old - high), high)],
        _ => vec![Interval(low, old - 1), Interval(old, old), Interval(old + 1, high)],
    };
    parts.into_iter().filter(|part| part.0 <= part.1).collect()
}
