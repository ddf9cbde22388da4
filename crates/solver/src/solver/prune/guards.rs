//! Sums and products that the goal forbids to overflow. Their ranges can be cut off at the ends of their sort, where
//! otherwise they would wrap and say nothing.

use super::graph::{Id, Operation};
use crate::Sort;
use crate::term::{Binary, Unary};
use rustc_hash::{FxHashMap, FxHashSet};

/// When the goal is false if a vertex overflows.
#[derive(Clone, Copy)]
pub(super) enum Guard {
    Never,
    Always,
    /// If this earlier vertex is true.
    When(Id),
}

/// One for each vertex.
pub(super) fn find(vertices: &[(Operation, Sort)], goal: Id) -> Vec<Guard> {
    let (mut tests, mut seen) = (FxHashMap::default(), FxHashSet::default());
    // Each must have this value, at least if its condition is true.
    let mut pending = vec![(goal, true, None)];
    while let Some((id, value, condition)) = pending.pop() {
        match (vertices[id as usize].0, value, condition) {
            _ if !seen.insert((id, value)) => {}
            (Operation::Unary(Unary::Not, a), ..) => pending.push((a, !value, condition)),
            (Operation::Binary(Binary::And, a, b), true, _) | (Operation::Binary(Binary::Or, a, b), false, _) => {
                pending.extend([(a, value, condition), (b, value, condition)]);
            }
            (Operation::Binary(Binary::And, a, b), false, None) => pending.push((a.max(b), false, Some(a.min(b)))),
            (Operation::Binary(test, a, b), false, _) => tests.extend(test.tested().map(|it| ((it, a, b), condition))),
            _ => {}
        }
    }
    let guard = |(id, vertex): (Id, &(Operation, Sort))| match *vertex {
        (Operation::Binary(operator, a, b), sort) if sort != Sort::BOOL => match tests.get(&(operator, a, b)) {
            Some(None) => Guard::Always,
            Some(&Some(condition)) if condition < id => Guard::When(condition),
            _ => Guard::Never,
        },
        _ => Guard::Never,
    };
    (0..).zip(vertices).map(guard).collect()
}
