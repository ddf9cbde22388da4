//! Which of the variables' domains stand in the goal's way: a slice backwards from it, that knows polarity.
//!
//! A check that held needs no reason, as loosening what it read can only break it.

use super::graph::{Graph, Id, Operation, Value};
use crate::Sort;
use crate::range::Range;
use crate::term::{Binary, Unary};

/// Flags for the values of a boolean that would help the goal. For a number, both are set.
const TRUE_HELPS: u8 = 1;
const FALSE_HELPS: u8 = 2;
const EITHER: u8 = TRUE_HELPS | FALSE_HELPS;

/// The numbers of some variables. Whatever the others' domains become, the goal is no easier to meet.
pub(super) fn blamed(graph: &Graph, values: &[Value]) -> Vec<usize> {
    let (mut helps, mut blamed) = (vec![0; values.len()], Vec::new());
    for &(id, wanted) in &graph.requirements {
        helps[id as usize] |= if wanted { TRUE_HELPS } else { FALSE_HELPS };
    }
    for (id, &(operation, sort)) in graph.vertices.iter().enumerate().rev() {
        let (wanted, own, range) = (helps[id], values[id].range, |id: Id| values[id as usize].range);
        if matches!((wanted, own), (0, _) | (TRUE_HELPS, Range::TRUE) | (FALSE_HELPS, Range::FALSE)) {
            continue;
        }
        let mut needs = |id: Id, wanted: u8| helps[id as usize] |= wanted;
        match operation {
            Operation::Constant(_) => {}
            Operation::Variable(number, _) => blamed.push(number as usize),
            Operation::Unary(Unary::Not, a) if sort == Sort::BOOL => needs(a, (wanted >> 1 | wanted << 1) & EITHER),
            Operation::Unary(_, a) => needs(a, EITHER),
            Operation::Binary(operator @ (Binary::And | Binary::Or), a, b) if sort == Sort::BOOL => {
                let decisive = if operator == Binary::And { Range::FALSE } else { Range::TRUE };
                // One reason is enough, and the older has the shorter history.
                match [a.min(b), a.max(b)].into_iter().find(|&operand| range(operand) == decisive) {
                    Some(reason) => needs(reason, wanted),
                    None => [a, b].into_iter().for_each(|operand| needs(operand, wanted)),
                }
            }
            Operation::Binary(_, a, b) => [a, b].into_iter().for_each(|operand| needs(operand, EITHER)),
            Operation::Ite(condition, a, b) => {
                needs(condition, EITHER);
                needs(a, if range(condition) == Range::FALSE { 0 } else { wanted });
                needs(b, if range(condition) == Range::TRUE { 0 } else { wanted });
            }
        }
    }
    blamed
}
