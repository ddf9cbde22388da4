//! Finds the sums, differences and products that the goal forbids to overflow.
//!
//! The range of such a result can be cut off at the ends of its sort. Otherwise it would wrap around and cover every
//! value, which tells the search nothing.

use super::graph::{Id, Operation};
use crate::Sort;
use crate::term::{Binary, Unary};
use rustc_hash::FxHashMap;

/// Says in which cases the goal forbids a vertex to overflow.
#[derive(Clone, Copy)]
pub(super) enum Guard {
    Never,
    Always,
    /// The vertex may not overflow when this earlier vertex is true.
    When(Id),
}

/// Returns the guard of each vertex.
pub(super) fn find(vertices: &[(Operation, Sort)], requirements: &[(Id, bool)]) -> Vec<Guard> {
    let forbidden = forbidden_overflows(vertices, requirements);
    let guard = |(id, &(operation, sort)): (Id, &(Operation, Sort))| match operation {
        Operation::Binary(operator @ (Binary::Add | Binary::Sub | Binary::Mul), a, b) if sort != Sort::BOOL => {
            match forbidden.get(&(operator, a, b)) {
                Some(None) => Guard::Always,
                Some(&Some(condition)) if condition < id => Guard::When(condition),
                _ => Guard::Never,
            }
        }
        _ => Guard::Never,
    };
    (0..).zip(vertices).map(guard).collect()
}

/// Maps each operation that may not overflow to the condition under which it may not, or to `None` for always.
fn forbidden_overflows(
    vertices: &[(Operation, Sort)],
    requirements: &[(Id, bool)],
) -> FxHashMap<(Binary, Id, Id), Option<Id>> {
    let mut forbidden = FxHashMap::with_capacity_and_hasher(requirements.len(), Default::default());
    let mut seen = vec![[false; 2]; vertices.len()];
    // An entry says that a vertex must have a value: always, or whenever a condition is true.
    let mut pending: Vec<_> = requirements.iter().map(|&(id, value)| (id, value, None)).collect();
    while let Some((id, value, condition)) = pending.pop() {
        let operation = vertices[id as usize].0;
        if let Operation::Binary(test, a, b) = operation
            && let Some(operator) = test.tested()
            && !value
        {
            let known = forbidden.entry((operator, a, b)).or_insert(condition);
            if condition.is_none() {
                *known = None;
            }
            continue;
        }
        if seen[id as usize][usize::from(value)] {
            continue;
        }
        seen[id as usize][usize::from(value)] = true;
        match (operation, value, condition) {
            (Operation::Unary(Unary::Not, a), ..) => pending.push((a, !value, condition)),
            (Operation::Binary(Binary::And, a, b), true, _) | (Operation::Binary(Binary::Or, a, b), false, _) => {
                pending.extend([(a, value, condition), (b, value, condition)]);
            }
            // If `a && b` must be false, then the later operand must be false whenever the earlier one is true.
            (Operation::Binary(Binary::And, a, b), false, None) => pending.push((a.max(b), false, Some(a.min(b)))),
            _ => {}
        }
    }
    forbidden
}
