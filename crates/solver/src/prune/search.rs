//! The loop of branch and prune: take a box, evaluate the formula over it, and drop it, accept it or split it.

use super::graph::{Domain, Graph, Value};
use crate::range::Range;
use crate::{Budget, Exhausted};

/// Keeps the boxes that wait to be examined, and chooses which comes next and how it is split.
pub(super) trait Order {
    /// Whether evaluation draws conclusions from conditions that the box settles: that a choice equals the operand it
    /// takes, and that a conditional guard applies. This costs time, and pays off in formulas that merge many paths.
    const FOLLOWS_BRANCHES: bool;

    /// Makes the next waiting box the current one. Returns false if no box is waiting.
    fn advance(&mut self) -> bool;

    /// Takes the cost of the current box from this search's own allowance. Returns false if too little is left.
    fn pay_for_box(&mut self) -> bool;

    /// The formula to evaluate over the current box.
    fn graph(&self) -> &Graph;

    /// The values that the variable with this number may take in the current box.
    fn domain(&self, variable: usize) -> Domain;

    /// The work to charge to the budget for the current box, in which `visited` vertices were visited.
    fn work(&self, visited: usize) -> u64;

    /// Tries one point of the current box, if this order has a favourite, and returns whether it is a solution.
    fn guess_is_solution(&self) -> bool {
        false
    }

    /// Makes the parts of the current box wait their turn. Returns false if there is no variable to split.
    fn split(&mut self, values: &[Value]) -> bool;
}

/// Returns whether the goal can hold, or `None` if the search gave up. After `Some(true)`, the order's current box is
/// the one that holds the solution.
pub(super) fn run<O: Order>(order: &mut O, budget: &Budget) -> Result<Option<bool>, Exhausted> {
    let mut values = Vec::new();
    while order.advance() {
        if !order.pay_for_box() {
            return Ok(None);
        }
        let goal = order.graph().evaluate_for_goal(|number| order.domain(number), O::FOLLOWS_BRANCHES, &mut values);
        // A box that is not dropped is charged for the whole graph, because a guess or a split goes through it again.
        let visited = if goal == Range::FALSE { values.len() } else { order.graph().vertices.len() };
        budget.spend(order.work(visited))?;
        if goal == Range::FALSE {
            continue;
        }
        if goal == Range::TRUE || order.guess_is_solution() {
            return Ok(Some(true));
        }
        if !order.split(&values) {
            return Ok(None);
        }
    }
    Ok(Some(false))
}
