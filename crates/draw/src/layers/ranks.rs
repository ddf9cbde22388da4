//! Which row each node is in.

use faultline_api::Graph;
use std::collections::VecDeque;

/// Each node's rank, and its place in a depth-first walk. The ends of an edge differ in rank, unless they are one.
pub(super) fn ranks(graph: &Graph) -> (Vec<usize>, Vec<usize>) {
    let count = graph.nodes.len();
    let (mut successors, mut neighbours) = (vec![Vec::new(); count], vec![Vec::new(); count]);
    let mut entered = vec![false; count];
    for edge in graph.edges.iter().filter(|edge| edge.from != edge.to) {
        successors[edge.from].push(edge.to);
        neighbours[edge.from].push(edge.to);
        neighbours[edge.to].push(edge.from);
        entered[edge.to] = true;
    }
    // The first node is a state machine's start, even if edges return to it.
    let sources = (0..count).filter(|&node| !entered[node]);
    let (order, finished) = depth_first(&successors, sources.chain(0..count));

    // Ranking in reverse order of finishing turns round just the edges that close a cycle.
    let mut ranks: Vec<Option<usize>> = vec![None; count];
    for &node in finished.iter().rev() {
        let below = neighbours[node].iter().filter_map(|&other| ranks[other]).map(|rank| rank + 1);
        ranks[node] = Some(below.max().unwrap_or(0));
    }
    (ranks.into_iter().flatten().collect(), order)
}

/// Likewise, with each node as near to the start as its neighbours allow. A machine, in which most nodes lie on a
/// cycle, would otherwise get a row for each.
pub(super) fn breadth_first(graph: &Graph) -> (Vec<usize>, Vec<usize>) {
    let count = graph.nodes.len();
    let (mut successors, mut predecessors) = (vec![Vec::new(); count], vec![Vec::new(); count]);
    for edge in graph.edges.iter().filter(|edge| edge.from != edge.to) {
        successors[edge.from].push(edge.to);
        predecessors[edge.to].push(edge.from);
    }
    let (mut ranks, mut order, mut clock) = (vec![None; count], vec![0; count], 0);
    let mut queue: VecDeque<_> =
        (0..count).filter(|&node| predecessors[node].is_empty()).map(|node| (node, 0)).collect();
    let mut others = (0..count).map(|node| (node, 0));
    while let Some((node, mut rank)) = queue.pop_front().or_else(|| others.next()) {
        if ranks[node].is_some() {
            continue;
        }
        // A dead end goes below all that is known to lead to it.
        if successors[node].is_empty()
            && queue.iter().any(|&(other, _)| ranks[other].is_none() && !successors[other].is_empty())
        {
            queue.push_back((node, rank));
            continue;
        } else if successors[node].is_empty() {
            rank = predecessors[node]
                .iter()
                .filter_map(|&other| ranks[other])
                .map(|above| above + 1)
                .fold(rank, usize::max);
        }
        while successors[node].iter().chain(&predecessors[node]).any(|&other| ranks[other] == Some(rank)) {
            rank += 1;
        }
        (ranks[node], order[node], clock) = (Some(rank), clock, clock + 1);
        queue.extend(successors[node].iter().filter(|&&next| ranks[next].is_none()).map(|&next| (next, rank + 1)));
    }
    (ranks.into_iter().flatten().collect(), order)
}

/// When each node is first met, and the nodes in the order in which they are left.
fn depth_first(successors: &[Vec<usize>], roots: impl Iterator<Item = usize>) -> (Vec<usize>, Vec<usize>) {
    let mut met = vec![None; successors.len()];
    let (mut clock, mut finished) = (0.., Vec::new());
    for root in roots {
        let mut stack = Vec::new();
        let mut next = Some(root);
        loop {
            if let Some(node) = next.filter(|&node| met[node].is_none()) {
                met[node] = clock.next();
                stack.push((node, successors[node].iter()));
            }
            let Some((node, rest)) = stack.last_mut() else { break };
            next = rest.next().copied();
            if next.is_none() {
                finished.push(*node);
                stack.pop();
            }
        }
    }
    (met.into_iter().flatten().collect(), finished)
}
