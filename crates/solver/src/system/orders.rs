//! Refutes a residual whose freed variables are only compared, with constants and with each other.
//!
//! Then nothing matters but their order among those constants, and values next to the constants give every order.

use super::graph::{Id, Operation};
use super::residual::Residual;
use crate::term::Binary;
use crate::{Budget, Exhausted};

/// Vertices computed, in all the tries together.
const MAX_WORK: usize = 40_000;

/// False means only that it cannot tell.
pub(super) fn refutes(residual: &Residual, budget: &Budget) -> Result<bool, Exhausted> {
    let Some(choices) = choices(residual) else { return Ok(false) };
    let tries = choices.iter().fold(1, |tries: usize, values| tries.saturating_mul(values.len()));
    if tries > MAX_WORK / residual.vertices.len().max(1) {
        return Ok(false);
    }
    let mut values = vec![0; choices.len()];
    for number in 0..tries {
        let mut digits = number;
        for (value, choice) in values.iter_mut().zip(&choices) {
            (*value, digits) = (choice[digits % choice.len()], digits / choice.len());
        }
        budget.spend(residual.vertices.len() as u64)?;
        if residual.is_met_by(&values) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The values to try for each freed variable. `None` if one is used other than in a comparison.
fn choices(residual: &Residual) -> Option<Vec<Vec<u64>>> {
    let is_freed = |id: Id| (id as usize) < residual.freed;
    let (mut constants, mut linked) = (vec![Vec::new(); residual.freed], Vec::new());
    for vertex in residual.computed().iter().filter(|vertex| vertex.operation.operands().any(is_freed)) {
        let Operation::Binary(Binary::Equal | Binary::SignedLess, a, b) = vertex.operation else { return None };
        // Freed variables are the first vertices.
        let (variable, other) = (a.min(b) as usize, a.max(b));
        match residual.vertex(other).operation {
            Operation::Constant => constants[variable].push(residual.vertex(other).value),
            Operation::Defined(..) => linked.extend([variable, other as usize]),
            _ => return None,
        }
    }
    linked.sort_unstable();
    linked.dedup();
    // Those that are compared with each other may all have to fit on one side of a constant.
    let shared: Vec<u64> = linked.iter().flat_map(|&variable| &constants[variable]).copied().collect();
    let choice = |variable: usize| {
        let (marks, reach) =
            if linked.contains(&variable) { (&shared, linked.len()) } else { (&constants[variable], 1) };
        let (marks, reach) = (if marks.is_empty() { &[0][..] } else { marks }, reach as i64);
        let near = marks.iter().flat_map(|&mark| (-reach..=reach).map(move |step| mark.wrapping_add_signed(step)));
        let mut values: Vec<_> = near.map(|bits| bits & residual.freed()[variable].sort.mask()).collect();
        values.sort_unstable();
        values.dedup();
        values
    };
    Some((0..residual.freed).map(choice).collect())
}
