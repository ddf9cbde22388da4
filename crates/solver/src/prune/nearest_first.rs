//! The order that takes the box nearest to the variables' old values first.
//!
//! The first solution that it finds therefore changes the old values least, which makes a correction easy to read.
//! Distance is the sum, over the variables, of how far each one moves.

use super::graph::{Domain, Graph, Value};
use super::search::{self, Order};
use crate::range::Range;
use crate::{Budget, Exhausted, Sort};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The search gives up after it has examined this many boxes.
const MAX_BOXES: usize = 400;

/// What a method that looks for values found out.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// These bits, one word for each variable, meet every requirement.
    Solved(Vec<u64>),
    /// No values meet every requirement.
    Impossible,
    /// The method could not tell.
    Unknown,
}

/// Looks for the solution of `graph` that is nearest to `old`, which has the sort and the bits of each variable.
///
/// `is_solution` says whether some bits meet every requirement. The caller supplies it because computing with single
/// values is faster than computing with ranges.
pub(crate) fn nearest_solution(
    graph: &Graph,
    old: impl Iterator<Item = (Sort, u64)>,
    is_solution: impl Fn(&[u64]) -> bool,
    budget: &Budget,
) -> Result<Verdict, Exhausted> {
    let variables: Vec<_> = old.map(|(sort, bits)| Variable { sort, old: Range::of_bits(sort, bits).0 }).collect();
    let ranges = variables.iter().map(|variable| Range::all(variable.sort)).collect();
    let waiting = BinaryHeap::from([Reverse(RankedBox { distance: 0, ranges, is_guess_tried: false })]);
    let current = RankedBox::default();
    let mut order = NearestFirst { graph, variables, is_solution, current, waiting, boxes_left: MAX_BOXES };
    Ok(match search::run(&mut order, budget)? {
        Some(true) => Verdict::Solved(order.nearest_point()),
        Some(false) => Verdict::Impossible,
        None => Verdict::Unknown,
    })
}

struct Variable {
    sort: Sort,
    old: i64,
}

impl Variable {
    fn nearest_in(&self, range: Range) -> i64 {
        self.old.clamp(range.0, range.1)
    }
}

/// Boxes compare by their distance first, and their ranges break a tie.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct RankedBox {
    /// How far the nearest point of the box is from the old values.
    distance: u128,
    ranges: Vec<Range>,
    /// Whether the nearest point is also that of the box that this one was split from, and so has been tried.
    is_guess_tried: bool,
}

struct NearestFirst<'a, F> {
    graph: &'a Graph,
    variables: Vec<Variable>,
    is_solution: F,
    current: RankedBox,
    waiting: BinaryHeap<Reverse<RankedBox>>,
    boxes_left: usize,
}

impl<F> NearestFirst<'_, F> {
    /// The bits of the point of the current box that is nearest to the old values.
    fn nearest_point(&self) -> Vec<u64> {
        let pairs = self.variables.iter().zip(&self.current.ranges);
        pairs.map(|(variable, &range)| variable.nearest_in(range) as u64 & variable.sort.mask()).collect()
    }

    fn distance_to(&self, ranges: &[Range]) -> u128 {
        let pairs = self.variables.iter().zip(ranges);
        pairs.map(|(variable, &range)| u128::from(variable.nearest_in(range).abs_diff(variable.old))).sum()
    }
}

impl<F: Fn(&[u64]) -> bool> Order for NearestFirst<'_, F> {
    const FOLLOWS_BRANCHES: bool = false;

    fn advance(&mut self) -> bool {
        let Some(Reverse(nearest)) = self.waiting.pop() else { return false };
        self.current = nearest;
        true
    }

    fn pay_for_box(&mut self) -> bool {
        let Some(left) = self.boxes_left.checked_sub(1) else { return false };
        self.boxes_left = left;
        true
    }

    fn graph(&self) -> &Graph {
        self.graph
    }

    fn domain(&self, variable: usize) -> Domain {
        Some(self.current.ranges[variable])
    }

    fn work(&self, visited: usize) -> u64 {
        visited as u64
    }

    fn guess_is_solution(&self) -> bool {
        !self.current.is_guess_tried && (self.is_solution)(&self.nearest_point())
    }

    /// Splits the widest range.
    fn split(&mut self, _: &[Value]) -> bool {
        let whole = &self.current.ranges;
        let Some(widest) = (0..whole.len()).max_by_key(|&at| whole[at].1.abs_diff(whole[at].0)) else { return false };
        for part in parts(whole[widest], self.variables[widest].old) {
            let mut ranges = whole.clone();
            ranges[widest] = part;
            let distance = self.distance_to(&ranges);
            let is_guess_tried = distance == self.current.distance;
            self.waiting.push(Reverse(RankedBox { distance, ranges, is_guess_tried }));
        }
        true
    }
}

/// Cuts `range` into parts that grow with their distance from `old`, so that near values are reached in few splits.
/// A range of one value has no parts.
fn parts(range: Range, old: i64) -> impl Iterator<Item = Range> {
    let [low, high, old] = [range.0, range.1, old].map(i128::from);
    let step = |distance: i128| (distance * 8).min((high - low - 1) / 2);
    let (second_start, third_start) = if old < low {
        (low + step(low - old) + 1, high + 1)
    } else if old > high {
        (high - step(old - high), high + 1)
    } else {
        (old, old + 1)
    };
    let parts = [(low, second_start - 1), (second_start, third_start - 1), (third_start, high)].into_iter();
    parts.filter(move |part| low < high && part.0 <= part.1).map(|part| Range(part.0 as i64, part.1 as i64))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::prune::Operation;
    use crate::term::Binary;

    /// Requires that `x * y == product` and that the multiplication does not overflow.
    fn factoring(sort: Sort, product: i64) -> Graph {
        let vertices = vec![
            (Operation::Variable(0, None), sort),
            (Operation::Variable(1, None), sort),
            (Operation::Binary(Binary::Mul, 0, 1), sort),
            (Operation::Binary(Binary::MulOverflows, 0, 1), Sort::BOOL),
            (Operation::Constant(product), sort),
            (Operation::Binary(Binary::Equal, 2, 4), Sort::BOOL),
        ];
        Graph::new(vertices, vec![(5, true), (3, false)])
    }

    fn factors_near(sort: Sort, product: i64, old: [i64; 2]) -> Verdict {
        let is_solution = |bits: &[u64]| sort.signed(bits[0]) * sort.signed(bits[1]) == product;
        let old = old.into_iter().map(|number| (sort, number as u64 & sort.mask()));
        nearest_solution(&factoring(sort, product), old, is_solution, &Budget::unlimited()).unwrap()
    }

    #[test]
    fn no_solution_is_nearer_than_the_one_found() {
        let sort = Sort::bits(4);
        let points = || (-8..8).flat_map(|x| (-8..8).map(move |y| [x, y]));
        for product in -8..8 {
            for old in points() {
                let distance = |[x, y]: [i64; 2]| x.abs_diff(old[0]) + y.abs_diff(old[1]);
                let Verdict::Solved(bits) = factors_near(sort, product, old) else { panic!("{product}, {old:?}") };
                let found = [sort.signed(bits[0]), sort.signed(bits[1])];
                assert_eq!(found[0] * found[1], product);
                assert_eq!(Some(distance(found)), points().filter(|[x, y]| x * y == product).map(distance).min());
            }
        }
    }

    #[test]
    fn the_search_gives_up_on_factoring_a_large_prime() {
        assert_eq!(factors_near(Sort::bits(32), 1_000_000_007, [30_000, 30_000]), Verdict::Unknown);
    }

    #[test]
    fn contradictory_requirements_are_impossible() {
        let graph = Graph::new(vec![(Operation::Variable(0, None), Sort::BOOL)], vec![(0, true), (0, false)]);
        let verdict = nearest_solution(&graph, [(Sort::BOOL, 0)].into_iter(), |_| false, &Budget::unlimited());
        assert_eq!(verdict, Ok(Verdict::Impossible));
    }
}
