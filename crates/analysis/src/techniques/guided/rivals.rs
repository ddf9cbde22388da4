//! Counts the questions that Shapiro's strategies ask (Algorithmic Program Debugging, 1983), for comparison with ours.
//! Each count is for finding `fault`, or for the worst case if no fault is given.

use faultline_solver::Budget;

/// Asks about each child of a wrong node in turn, and descends into the first that is wrong.
pub(super) fn top_down(parents: &[usize], fault: Option<usize>) -> usize {
    let (mut to_reach, mut children) = (vec![0; parents.len()], vec![0; parents.len()]);
    for (node, &parent) in parents.iter().enumerate().skip(1) {
        children[parent] += 1;
        to_reach[node] = to_reach[parent] + children[parent];
    }
    let asked = |node: usize| to_reach[node] + children[node];
    fault.map_or_else(|| (0..parents.len()).map(asked).max().unwrap_or(0), asked)
}

/// Asks about the node whose subtree is nearest to half of what remains. Returns `None` if the budget runs out first.
pub(super) fn divide_and_query(parents: &[usize], fault: Option<usize>, budget: &Budget) -> Option<usize> {
    let (mut sizes, mut is_inside) = (vec![0usize; parents.len()], vec![false; parents.len()]);
    let (mut pending, mut most) = (vec![((0..parents.len()).collect::<Vec<_>>(), 0)], 0);
    while let Some((nodes, asked)) = pending.pop() {
        budget.spend(nodes.len() as u64).ok()?;
        for &node in &nodes {
            sizes[node] = 1;
        }
        for &node in nodes[1..].iter().rev() {
            sizes[parents[node]] += sizes[node];
        }
        let Some(&half) = nodes[1..].iter().min_by_key(|&&node| (2 * sizes[node]).abs_diff(nodes.len())) else {
            most = most.max(asked);
            continue;
        };
        // If only a root and its leaves remain, each leaf is asked about in turn.
        if nodes[1..].iter().all(|&node| sizes[node] == 1) {
            let place = nodes[1..].iter().position(|&node| Some(node) == fault);
            most = most.max(asked + place.map_or(nodes.len() - 1, |place| place + 1));
            continue;
        }
        is_inside[nodes[0]] = false;
        for &node in &nodes[1..] {
            is_inside[node] = node == half || is_inside[parents[node]];
        }
        let (inside, elsewhere): (Vec<_>, Vec<_>) = nodes.iter().partition(|&&node| is_inside[node]);
        let parts = [inside, elsewhere].into_iter().filter(|part| fault.is_none_or(|fault| part.contains(&fault)));
        pending.extend(parts.map(|part| (part, asked + 1)));
    }
    Some(most)
}
