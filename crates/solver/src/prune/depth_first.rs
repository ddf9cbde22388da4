//! The order that finishes one part of a box before it starts on the next.
//!
//! It needs little memory, and the formula gets smaller as the boxes do. It suits a caller that asks only whether a
//! solution exists.

use super::graph::{Domain, Graph, Id, Operation, Value};
use super::residue::Residue;
use super::search::{self, Order};
use crate::few::sort_few;
use crate::range::Range;
use crate::term::{Binary, Unary};
use crate::{Budget, Exhausted, Sort};
use std::rc::Rc;

/// A search that is within this many splits when its allowance ends is settling whole ranges, and may soon finish. A
/// deeper one is going through numbers one by one.
const SHALLOW_SPLITS: usize = 16;

/// The settings of a depth-first search, which can be run several times on one allowance.
pub(super) struct DepthFirst<'a> {
    pub(super) domains: Vec<Domain>,
    /// For each variable, the value to try first.
    pub(super) guesses: &'a [i64],
    /// How many more vertices may be evaluated.
    pub(super) allowance: usize,
    /// What is added once to an allowance that ends while the search is shallow.
    pub(super) extension: usize,
    pub(super) budget: &'a Budget,
}

/// One run of a [`DepthFirst`] search. The current box is in the search's `domains`.
struct Descent<'a, 'b> {
    search: &'a mut DepthFirst<'b>,
    graph: Rc<Graph>,
    /// The splits that led to the current box, outermost first.
    splits: Vec<Split>,
    has_started: bool,
}

/// A variable whose range has been split.
struct Split {
    /// The formula to evaluate over the parts.
    graph: Rc<Graph>,
    variable: usize,
    /// The variable's domain before the split.
    whole: Domain,
    /// The parts that are still waiting. The last one is tried first.
    untried: Vec<Range>,
}

impl Order for Descent<'_, '_> {
    const FOLLOWS_BRANCHES: bool = true;

    fn advance(&mut self) -> bool {
        if !self.has_started {
            self.has_started = true;
            return true;
        }
        while let Some(finished) = self.splits.pop_if(|split| split.untried.is_empty()) {
            self.search.domains[finished.variable] = finished.whole;
        }
        let Some(split) = self.splits.last_mut() else { return false };
        self.search.domains[split.variable] = split.untried.pop();
        self.graph = split.graph.clone();
        true
    }

    fn pay_for_box(&mut self) -> bool {
        if self.search.allowance < self.graph.vertices.len() && self.splits.len() <= SHALLOW_SPLITS {
            self.search.allowance += std::mem::take(&mut self.search.extension);
        }
        let Some(left) = self.search.allowance.checked_sub(self.graph.vertices.len()) else { return false };
        self.search.allowance = left;
        true
    }

    fn graph(&self) -> &Graph {
        &self.graph
    }

    fn domain(&self, variable: usize) -> Domain {
        self.search.domains[variable]
    }

    fn work(&self, _: usize) -> u64 {
        self.graph.vertices.len() as u64 / 2
    }

    fn split(&mut self, values: &[Value]) -> bool {
        let residue = Residue::of(&self.graph, values, false);
        let Some((variable, untried)) = self.search.choose_split(&residue) else { return false };
        // A residue that is hardly smaller is not kept, because a copy at every level of a deep search fills memory.
        let has_shrunk = residue.vertices().len() * 8 < self.graph.vertices.len() * 7;
        let graph = if has_shrunk { Rc::new(residue.to_graph()) } else { self.graph.clone() };
        self.splits.push(Split { graph, variable, whole: self.search.domains[variable], untried });
        true
    }
}

impl DepthFirst<'_> {
    /// Returns whether the goal can hold, or `None` if the allowance ran out. The domains are left as they were.
    pub(super) fn run(&mut self, graph: &Rc<Graph>) -> Result<Option<bool>, Exhausted> {
        let budget = self.budget;
        let mut descent = Descent { search: self, graph: graph.clone(), splits: Vec::new(), has_started: false };
        let answer = search::run(&mut descent, budget);
        for split in descent.splits.iter().rev() {
            descent.search.domains[split.variable] = split.whole;
        }
        answer
    }

    /// Chooses a variable, and returns it with the parts of its range. A cut at a value where a comparison changes its
    /// result is best, because it settles that comparison. Of the oldest variable's such cuts, the middle one is taken.
    fn choose_split(&self, residue: &Residue) -> Option<(usize, Vec<Range>)> {
        let range = |variable: usize, sort| self.domains[variable].unwrap_or(Range::all(sort));
        let mut cuts: Vec<_> = residue.vertices().filter_map(|id| threshold(residue, id)).collect();
        cuts.retain(|&(variable, sort, at)| (range(variable, sort).0..=range(variable, sort).1).contains(&at));
        let (variable, sort, at) = match cuts.iter().map(|cut| cut.0).min() {
            Some(oldest) => {
                cuts.retain(|cut| cut.0 == oldest);
                cuts[cuts.len() / 2]
            }
            None => {
                let (variable, sort) = residue.vertices().find_map(|id| match residue.operation(id) {
                    Operation::Variable(number, _) => Some((number as usize, residue.sort(id))),
                    _ => None,
                })?;
                (variable, sort, away_from(self.guesses[variable], range(variable, sort)))
            }
        };
        let (Range(low, high), guess) = (range(variable, sort), self.guesses[variable]);
        let mut parts = Vec::with_capacity(3);
        if at > low {
            parts.push(Range(low, at - 1));
        }
        if at < high {
            parts.push(Range(at + 1, high));
        }
        parts.push(Range(at, at));
        sort_few(&mut parts, |part| std::cmp::Reverse(guess.clamp(part.0, part.1).abs_diff(guess)));
        Some((variable, parts))
    }
}

/// Chooses where to cut a range. Parts grow with their distance from the guess, so near values take few splits.
fn away_from(guess: i64, Range(low, high): Range) -> i64 {
    let step = |near: i64| near.abs_diff(guess).saturating_mul(8).min(high.abs_diff(low) / 2) as i64;
    if guess < low {
        low + step(low)
    } else if guess > high {
        high - step(high)
    } else {
        guess
    }
}

/// If this vertex tests a variable against a constant: the variable, its sort, and the value at which the test turns.
fn threshold(residue: &Residue, id: Id) -> Option<(usize, Sort, i64)> {
    let constant = |id: Id| match residue.operation(id) {
        Operation::Constant(number) => Some(number),
        _ => None,
    };
    let with_constant = |a, b| constant(b).map(|number| (a, number)).or_else(|| Some((b, constant(a)?)));
    let (mut tested, mut at) = match (residue.operation(id), residue.sort(id)) {
        (Operation::Variable(number, _), Sort::BOOL) => return Some((number as usize, Sort::BOOL, 0)),
        (Operation::Binary(Binary::Equal | Binary::SignedLess | Binary::UnsignedLess, a, b), _) => with_constant(a, b)?,
        (Operation::Binary(Binary::AddOverflows, a, b), _) => {
            let ((tested, added), all) = (with_constant(a, b)?, Range::all(residue.sort(a)));
            (tested, if added < 0 { all.0 } else { all.1 } - added)
        }
        _ => return None,
    };
    // Longer chains are left to bisection, so that a pass stays linear.
    for _ in 0..4 {
        match residue.operation(tested) {
            Operation::Variable(number, _) => return Some((number as usize, residue.sort(tested), at)),
            Operation::Unary(Unary::SignExtend, a) => tested = a,
            Operation::Binary(Binary::Add, a, b) => {
                let (inner, added) = with_constant(a, b)?;
                (tested, at) = (inner, at.checked_sub(added)?);
            }
            _ => break,
        }
    }
    None
}
