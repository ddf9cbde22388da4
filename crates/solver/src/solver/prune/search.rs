//! Depth-first search over boxes: split one variable's range, and drop each part in which the goal is false.

use super::graph::{Domain, Graph, Id, Operation};
use crate::range::Range;
use crate::term::{Binary, Unary};
use crate::{Budget, Exhausted, Sort};
use std::rc::Rc;

pub(super) struct Search<'a> {
    pub(super) domains: Vec<Domain>,
    /// For each variable, the value to try first.
    pub(super) guesses: &'a [i64],
    /// How many more vertices may be evaluated.
    pub(super) allowance: usize,
    pub(super) budget: &'a Budget,
}

/// A variable that has been split.
struct Split {
    /// What was left of the formula then.
    graph: Rc<Graph>,
    variable: usize,
    whole: Domain,
    /// The last is tried first.
    untried: Vec<Range>,
}

impl Search<'_> {
    /// Whether the goal can hold, if that is settled within the allowance. The domains are left as they were.
    pub(super) fn run(&mut self, graph: &Rc<Graph>) -> Result<Option<bool>, Exhausted> {
        let (mut graph, mut values, mut splits) = (graph.clone(), Vec::new(), Vec::<Split>::new());
        let answer = loop {
            let Some(left) = self.allowance.checked_sub(graph.vertices.len()) else { break None };
            self.allowance = left;
            self.budget.spend(graph.vertices.len() as u64 / 2)?;
            match graph.evaluate_for_goal(&self.domains, &mut values) {
                Range::TRUE => break Some(true),
                Range::FALSE => {}
                _ => {
                    let residue = graph.residue(&values, false);
                    let Some((variable, untried)) = self.split(&residue) else { break None };
                    // Sharing a graph that has hardly shrunk keeps a deep search small in memory.
                    let has_shrunk = residue.vertices.len() * 8 < graph.vertices.len() * 7;
                    let graph = if has_shrunk { Rc::new(residue) } else { graph };
                    splits.push(Split { graph, variable, whole: self.domains[variable], untried });
                }
            }
            while let Some(spent) = splits.pop_if(|split| split.untried.is_empty()) {
                self.domains[spent.variable] = spent.whole;
            }
            let Some(split) = splits.last_mut() else { break Some(false) };
            self.domains[split.variable] = split.untried.pop();
            graph = split.graph.clone();
        };
        splits.iter().rev().for_each(|split| self.domains[split.variable] = split.whole);
        Ok(answer)
    }

    /// A variable, and the parts of its range. A split that settles a comparison is best, and the middle one of those.
    fn split(&self, graph: &Graph) -> Option<(usize, Vec<Range>)> {
        let range = |variable: usize, sort| self.domains[variable].unwrap_or(Range::all(sort));
        let mut cuts: Vec<_> = (0..graph.vertices.len()).filter_map(|id| threshold(graph, id)).collect();
        cuts.retain(|&(variable, sort, at)| (range(variable, sort).0..=range(variable, sort).1).contains(&at));
        let (variable, sort, at) = match cuts.iter().map(|cut| cut.0).min() {
            Some(oldest) => {
                cuts.retain(|cut| cut.0 == oldest);
                cuts[cuts.len() / 2]
            }
            None => {
                let (variable, id) = graph.variables().next()?;
                let sort = graph.vertices[id].1;
                (variable, sort, away_from(self.guesses[variable], range(variable, sort)))
            }
        };
        let (Range(low, high), guess) = (range(variable, sort), self.guesses[variable]);
        let parts =
            [(at > low).then(|| Range(low, at - 1)), (at < high).then(|| Range(at + 1, high)), Some(Range(at, at))];
        let mut parts: Vec<Range> = parts.into_iter().flatten().collect();
        parts.sort_by_key(|part| std::cmp::Reverse(guess.clamp(part.0, part.1).abs_diff(guess)));
        Some((variable, parts))
    }
}

/// Where to cut, so that parts grow with their distance from the guess and near values are reached in few splits.
fn away_from(guess: i64, Range(low, high): Range) -> i64 {
    let step = |near: i64| near.abs_diff(guess).saturating_mul(8).min(high.abs_diff(low) / 2) as i64;
    match () {
        () if guess < low => low + step(low),
        () if guess > high => high - step(high),
        () => guess,
    }
}

/// If this vertex tests a variable against a constant: the variable, its sort, and the value at which the test turns.
fn threshold(graph: &Graph, id: usize) -> Option<(usize, Sort, i64)> {
    let constant = |id: Id| match graph.vertices[id as usize].0 {
        Operation::Constant(number) => Some(number),
        _ => None,
    };
    let with_constant = |a, b| constant(b).map(|number| (a, number)).or_else(|| Some((b, constant(a)?)));
    let (mut tested, mut at) = match graph.vertices[id] {
        (Operation::Variable(number, _), Sort::BOOL) => return Some((number as usize, Sort::BOOL, 0)),
        (Operation::Binary(Binary::Equal | Binary::SignedLess | Binary::UnsignedLess, a, b), _) => with_constant(a, b)?,
        (Operation::Binary(Binary::AddOverflows, a, b), _) => {
            let ((tested, added), all) = (with_constant(a, b)?, Range::all(graph.vertices[a as usize].1));
            (tested, if added < 0 { all.0 } else { all.1 } - added)
        }
        _ => return None,
    };
    // Longer chains are left to bisection, so that a pass stays linear.
    for _ in 0..4 {
        match graph.vertices[tested as usize] {
            (Operation::Variable(number, _), sort) => return Some((number as usize, sort, at)),
            (Operation::Unary(Unary::SignExtend, a), _) => tested = a,
            (Operation::Binary(Binary::Add, a, b), _) => {
                let (inner, added) = with_constant(a, b)?;
                (tested, at) = (inner, at.checked_sub(added)?);
            }
            _ => break,
        }
    }
    None
}
