//! Branch and prune: split the freed variables' ranges, nearest the old values first, and drop each box in which
//! interval arithmetic shows a requirement to be false.

use super::corrector::Verdict;
use super::graph::{Id, Operation, Vertex};
use super::residual::Residual;
use crate::range::Range;
use crate::{Budget, Exhausted, Sort};
use rustc_hash::FxHashSet;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const MAX_BOXES: usize = 400;

struct Pruner<'a> {
    residual: &'a Residual,
    /// For each vertex, whether a requirement keeps it from overflowing.
    guarded: Vec<bool>,
    /// For each vertex, whether a requirement forbids it to be false, and to be true.
    forbidden: Vec<[bool; 2]>,
    ranges: Vec<Range>,
}

impl<'a> Pruner<'a> {
    fn new(residual: &'a Residual) -> Self {
        let mut forbidden = vec![[false; 2]; residual.vertices.len()];
        residual.requirements.iter().for_each(|&(id, holds)| forbidden[id as usize][usize::from(!holds)] = true);
        let guards = residual.requirements.iter().filter_map(|&(id, holds)| match residual.vertex(id).operation {
            Operation::Binary(operator, a, b) if !holds => Some(Operation::Binary(operator.tested()?, a, b)),
            _ => None,
        });
        let guards: FxHashSet<_> = guards.collect();
        let guarded = residual.vertices.iter().map(|vertex| guards.contains(&vertex.operation)).collect();
        Self { residual, guarded, forbidden, ranges: Vec::with_capacity(residual.vertices.len()) }
    }

    /// The range of the next vertex.
    fn compute(&self, vertex: &Vertex) -> Range {
        let (range, sort) = (|id: Id| self.ranges[id as usize], |id| self.residual.vertex(id).sort);
        match vertex.operation {
            Operation::Constant | Operation::Defined(..) => Range::of_bits(vertex.sort, vertex.value),
            Operation::Unary(operator, a) => Range::unary(operator, sort(a), vertex.sort, range(a)),
            Operation::Binary(operator, a, b) if self.guarded[self.ranges.len()] && sort(a) != Sort::BOOL => {
                Range::without_overflow(operator, sort(a), range(a), range(b), a == b)
            }
            Operation::Binary(operator, a, b) => Range::binary(operator, sort(a), range(a), range(b), a == b),
            Operation::Ite(condition, a, b) => match range(condition) {
                Range::TRUE => range(a),
                Range::FALSE => range(b),
                _ => range(a).hull(range(b)),
            },
        }
    }

    /// Stops at the first requirement that is false throughout the box.
    fn is_hopeless(&mut self, freed: &[Range]) -> bool {
        self.ranges.clear();
        self.residual.vertices.iter().enumerate().any(|(id, vertex)| {
            let range = freed.get(id).copied().unwrap_or_else(|| self.compute(vertex));
            self.ranges.push(range);
            range.is_point() && self.forbidden[id][usize::from(range.0 != 0)]
        })
    }
}

pub(super) fn decide(residual: &Residual, budget: &Budget) -> Result<Verdict, Exhausted> {
    let (mut pruner, freed) = (Pruner::new(residual), residual.freed());
    let (old, whole): (Vec<_>, Vec<_>) =
        freed.iter().map(|each| (Range::of_bits(each.sort, each.value).0, Range::all(each.sort))).unzip();
    let gap = |(range, &old): (&Range, &i64)| u128::from(old.clamp(range.0, range.1).abs_diff(old));
    // A box's nearest point is also that of one of its parts, and need not be tried again.
    let mut boxes = BinaryHeap::from([Reverse((0, whole, false))]);
    for _ in 0..MAX_BOXES {
        let Some(Reverse((distance, ranges, is_tried))) = boxes.pop() else { return Ok(Verdict::Fails) };
        let is_hopeless = pruner.is_hopeless(&ranges);
        budget.spend(pruner.ranges.len() as u64)?;
        if is_hopeless {
            continue;
        }
        if !is_tried {
            let nearest = freed.iter().zip(&ranges).zip(&old);
            let nearest = nearest.map(|((each, range), &old)| old.clamp(range.0, range.1) as u64 & each.sort.mask());
            let values: Vec<_> = nearest.collect();
            if residual.is_met_by(&values) {
                return Ok(Verdict::Corrects(values));
            }
        }
        let Some(widest) = (0..ranges.len()).max_by_key(|&at| ranges[at].1.abs_diff(ranges[at].0)) else { break };
        for part in split(ranges[widest], old[widest]) {
            let mut smaller = ranges.clone();
            smaller[widest] = part;
            let own = smaller.iter().zip(&old).map(gap).sum();
            boxes.push(Reverse((own, smaller, own == distance)));
        }
    }
    Ok(Verdict::Unknown)
}

/// Parts that grow with their distance from the old value, so that near values are reached in few splits.
fn split(range: Range, old: i64) -> impl Iterator<Item = Range> {
    let [low, high, old] = [range.0, range.1, old].map(i128::from);
    let step = |distance: i128| (distance * 8).min((high - low - 1) / 2);
    // Where the second part begins, and the third.
    let (second, third) = match old {
        _ if old < low => (low + step(low - old) + 1, high + 1),
        _ if old > high => (high - step(old - high), high + 1),
        _ => (old, old + 1),
    };
    let parts = [(low, second - 1), (second, third - 1), (third, high)].into_iter();
    parts.filter(move |part| low < high && part.0 <= part.1).map(|part| Range(part.0 as i64, part.1 as i64))
}
