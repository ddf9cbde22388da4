//! Hides the facts that follow from others.

use super::fact::Fact;
use super::infer::Guess;
use faultline_ir::CompareOp;

/// The constraint `x - y <= most`, as `(x, y, most)`. The index after the last number stands for the constant zero.
type Edge = (usize, usize, i128);

/// What some facts say about the differences between a point's numbers, as a graph. The facts entail `x - y <= most` if
/// the graph has a path from `x` to `y` whose length is at most `most`.
#[derive(Clone)]
pub(super) struct Differences {
    zero: usize,
    edges: Vec<Edge>,
}

impl Differences {
    pub(super) fn of<'a>(numbers: usize, facts: impl Iterator<Item = &'a Fact>) -> Self {
        let mut differences = Self { zero: numbers, edges: Vec::new() };
        for fact in facts {
            differences.edges.extend(differences.edges_of(fact));
        }
        differences
    }

    fn edges_of(&self, fact: &Fact) -> Vec<Edge> {
        let (x, op, y, offset) = match *fact {
            Fact::Bound(x, op, constant) => (x, op, self.zero, constant.into()),
            Fact::Compare(x, op, y) => (x, op, y, 0),
            Fact::OneOf(x, ref values) => {
                let (least, greatest) = (i128::from(values[0]), values[values.len() - 1].into());
                return vec![(x, self.zero, greatest), (self.zero, x, -least)];
            }
            Fact::Linear(ref terms, constant) => match terms[..] {
                [(1, x), (-1, y)] | [(-1, y), (1, x)] => (x, CompareOp::Equal, y, -constant),
                _ => return Vec::new(),
            },
            _ => return Vec::new(),
        };
        match op {
            CompareOp::Equal => vec![(x, y, offset), (y, x, -offset)],
            CompareOp::Less => vec![(x, y, offset - 1)],
            CompareOp::LessOrEqual => vec![(x, y, offset)],
            CompareOp::Greater => vec![(y, x, -offset - 1)],
            CompareOp::GreaterOrEqual => vec![(y, x, -offset)],
            CompareOp::NotEqual => Vec::new(),
        }
    }

    /// Whether the edges entail this constraint. It finds the shortest path by Bellman and Ford's algorithm.
    fn has(&self, (from, to, most): Edge) -> bool {
        let mut distance = vec![None; self.zero + 1];
        distance[from] = Some(0);
        for _ in 0..=self.zero {
            let before = distance.clone();
            for &(x, y, length) in &self.edges {
                distance[y] = distance[x].map(|it| it + length).into_iter().chain(distance[y]).min();
            }
            if distance == before {
                break;
            }
        }
        distance[to].is_some_and(|distance| distance <= most)
    }

    pub(super) fn entail(&self, fact: &Fact) -> bool {
        let apart = [CompareOp::Less, CompareOp::Greater];
        match *fact {
            Fact::Bound(x, CompareOp::NotEqual, constant) => {
                apart.iter().any(|&op| self.entail(&Fact::Bound(x, op, constant)))
            }
            Fact::Compare(x, CompareOp::NotEqual, y) => apart.iter().any(|&op| self.entail(&Fact::Compare(x, op, y))),
            Fact::OneOf(_, ref values) if values.windows(2).any(|pair| pair[0] + 1 != pair[1]) => false,
            _ => {
                let edges = self.edges_of(fact);
                !edges.is_empty() && edges.into_iter().all(|edge| self.has(edge))
            }
        }
    }
}

/// Hides each shown guess that follows from the `known` facts and the other shown guesses. Later guesses are tried
/// before earlier ones, so the earlier are the ones kept. `OneOf` guesses are tried last of all.
pub(super) fn hide_entailed(numbers: usize, guesses: &mut [Guess], known: &[Fact]) {
    let is_one_of = |index: &usize| matches!(guesses[*index].0, Fact::OneOf(..));
    let (last, first): (Vec<_>, Vec<_>) =
        (0..guesses.len()).rev().filter(|&index| guesses[index].1).partition(is_one_of);
    for index in first.into_iter().chain(last) {
        let others = guesses.iter().enumerate().filter(|&(other, guess)| other != index && guess.1);
        let others = others.map(|(_, guess)| &guess.0).chain(known);
        let fact = &guesses[index].0;
        guesses[index].1 = !known.contains(fact) && !Differences::of(numbers, others).entail(fact);
    }
}
