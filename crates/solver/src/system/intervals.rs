//! Branch and prune: split the freed variables' ranges, nearest the old values first, and drop each box in which
//! interval arithmetic shows a requirement to be false.

use super::Corrector;
use super::corrector::Verdict;
use super::graph::{Id, Operation, Vertex};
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
    corrector: &'a Corrector,
    /// Operations that a requirement keeps from overflowing.
    guarded: FxHashSet<(Binary, Id, Id)>,
    ranges: Vec<Interval>,
}

impl Pruner<'_> {
    fn range(&self, id: Id) -> Interval {
        let vertex = self.corrector.graph.vertex(id);
        self.corrector.place(id).map_or_else(|| Interval::point(vertex.sort, vertex.value), |place| self.ranges[place])
    }

    fn compute(&self, vertex: Vertex) -> Option<Interval> {
        let graph = &self.corrector.graph;
        if vertex.operation.operands().map(|operand| self.range(operand)).all(|range| range.0 == range.1) {
            let bits =
                graph.compute(vertex, |operand| self.range(operand).0 as u64 & graph.vertex(operand).sort.mask());
            return Some(Interval::point(vertex.sort, bits));
        }
        match vertex.operation {
            Operation::Defined(_, a) => Some(self.range(a)),
            Operation::Unary(operator, a) => match (operator, self.range(a)) {
                (Unary::SignExtend, range) if graph.vertex(a).sort != Sort::BOOL => Some(range),
                (Unary::ZeroExtend, range) if range.0 >= 0 => Some(range),
                (Unary::Truncate, range) if range.is_within(Interval::all(vertex.sort)) => Some(range),
                _ => None,
            },
            Operation::Binary(operator, a, b) => {
                let is_guarded = self.guarded.contains(&(operator, a, b));
                binary(operator, graph.vertex(a).sort, self.range(a), self.range(b), is_guarded)
            }
            Operation::Ite(condition, a, b) => Some(match (self.range(condition), self.range(a), self.range(b)) {
                (Interval(1, _), a, _) => a,
                (Interval(_, 0), _, b) => b,
                (_, a, b) => Interval(a.0.min(b.0), a.1.max(b.1)),
            }),
            Operation::Constant => None,
        }
    }

    fn is_hopeless(&mut self, freed: &[Interval]) -> bool {
        let corrector = self.corrector;
        self.ranges.clear();
        for &id in &corrector.reached {
            let vertex = corrector.graph.vertex(id);
            let range = corrector.member(id).map(|member| freed[member]).or_else(|| self.compute(vertex));
            self.ranges.push(range.unwrap_or(Interval::all(vertex.sort)));
        }
        corrector.active.iter().any(|each| self.range(each.vertex) == Interval::truth(!each.holds, each.holds))
    }
}

pub(super) fn decide(corrector: &Corrector, budget: &Budget) -> Result<Verdict, Exhausted> {
    let guards = corrector.active.iter().filter_map(|each| match corrector.graph.vertex(each.vertex).operation {
        Operation::Binary(operator, a, b) if !each.holds => Some((tested(operator)?, a, b)),
        _ => None,
    });
    let mut pruner = Pruner { corrector, guarded: guards.collect(), ranges: Vec::new() };
    let (old, whole): (Vec<_>, Vec<_>) =
        corrector.freed().map(|each| (Interval::point(each.sort, each.value).0, Interval::all(each.sort))).unzip();
    let distance = |ranges: &[Interval]| {
        ranges.iter().zip(&old).map(|(range, &old)| (range.nearest(old) - old).abs()).sum::<i128>()
    };
    let mut boxes = BinaryHeap::from([Reverse((0, whole))]);
    for _ in 0..MAX_BOXES {
        let Some(Reverse((_, ranges))) = boxes.pop() else { return Ok(Verdict::Fails) };
        budget.spend(corrector.reached.len() as u64)?;
        if pruner.is_hopeless(&ranges) {
            continue;
        }
        let nearest = corrector
            .freed()
            .zip(&ranges)
            .zip(&old)
            .map(|((each, range), &old)| range.nearest(old) as u64 & each.sort.mask());
        let values: Vec<_> = nearest.collect();
        if corrector.broken(&values).next().is_none() {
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
