//! Plans the fewest questions that find a faulty node in a tree. Each question asks whether the fault is in some node's
//! subtree.
//!
//! The fewest is the tree's edge-ranking number (de la Torre, Greenlaw and Schäffer, 1995). An edge ranking numbers the
//! edges so that between any two of equal rank lies one of higher rank. A rank is visible from a node if some edge
//! below has it, with no higher rank on the way there.
//!
//! A tree is a list of parents: node 0 is the root, its own entry means nothing, and every other node comes after its
//! parent.

use crate::base::order::Order;
use std::collections::BinaryHeap;

/// A decision tree. Its first entries are the leaves, one for each node and in their order.
pub(super) struct Strategy(Vec<Decision>);

#[derive(Clone, Copy)]
pub(super) struct Decision {
    /// The node to ask about, or the one that has been found.
    pub(super) node: usize,
    /// The next decision if the fault is in this node's subtree, and the next if it is not. A leaf has none.
    next: Option<[usize; 2]>,
    /// How many questions remain from here, in the worst case.
    pub(super) left: usize,
}

impl Strategy {
    /// The optimal strategy always asks about the highest-ranked edge of what remains. So its decision tree is built
    /// from the leaves up, by joining the two sides of each edge in order of increasing rank.
    pub(super) fn optimal(parents: &[usize]) -> Self {
        let ranks = ranks(parents);
        let mut edges: Vec<_> = (1..parents.len()).collect();
        edges.order_by_key(|&node| ranks[node]);
        let mut decisions: Vec<_> = (0..parents.len()).map(|node| Decision { node, next: None, left: 0 }).collect();
        let mut joined: Vec<_> = (0..2 * parents.len()).collect();
        for node in edges {
            let next = [node, parents[node]].map(|end| representative(&mut joined, end));
            (joined[next[0]], joined[next[1]]) = (decisions.len(), decisions.len());
            let left = 1 + decisions[next[0]].left.max(decisions[next[1]].left);
            decisions.push(Decision { node, next: Some(next), left });
        }
        Self(decisions)
    }

    pub(super) fn first(&self) -> Decision {
        self.0[self.0.len() - 1]
    }

    /// The decisions that follow the answers "inside" and "elsewhere", or `None` if the search is over.
    pub(super) fn after(&self, decision: Decision) -> Option<[Decision; 2]> {
        decision.next.map(|next| next.map(|index| self.0[index]))
    }

    /// The nodes that are asked about when the fault is where it is hardest to find.
    pub(super) fn longest(&self) -> Vec<usize> {
        let (mut asked, mut decision) = (Vec::new(), self.first());
        while let Some([inside, elsewhere]) = self.after(decision) {
            asked.push(decision.node);
            decision = if inside.left >= elsewhere.left { inside } else { elsewhere };
        }
        asked
    }
}

fn representative(joined: &mut [usize], mut at: usize) -> usize {
    while joined[at] != at {
        joined[at] = joined[joined[at]];
        at = joined[at];
    }
    at
}

/// For each child whose edge has no rank yet, the ranks visible below it. A set of ranks is listed from high to low,
/// so sets compare as their bit masks would.
type Waiting<'a> = BinaryHeap<(&'a [usize], usize)>;

/// Gives a rank, from 1 up, to the edge above each node. It works from the leaves up, and at each node chooses the
/// ranks that leave the smallest set visible.
fn ranks(parents: &[usize]) -> Vec<usize> {
    let mut ranks = vec![0; parents.len()];
    let mut below: Vec<Vec<(Vec<usize>, usize)>> = vec![Vec::new(); parents.len()];
    for node in (0..parents.len()).rev() {
        let children = std::mem::take(&mut below[node]);
        let mut waiting: Waiting = children.iter().map(|(visible, child)| (&visible[..], *child)).collect();
        let mut visible = Vec::new();
        while let Some(&(largest, _)) = waiting.peek() {
            let highest = largest.first().copied().unwrap_or(0);
            let needed = least(highest, highest + waiting.len(), |top| fits(waiting.clone(), top));
            // A rank above all the visible ones ranks exactly one child's edge. So every such rank up to `needed` is
            // used, without searching again.
            for rank in (needed.min(highest + 1)..=needed).rev() {
                visible.push(rank);
                if let Some(child) = spend(&mut waiting, rank) {
                    ranks[child] = rank;
                }
            }
        }
        if node > 0 {
            below[parents[node]].push((visible, node));
        }
    }
    ranks
}

/// Uses a rank on the child with the largest set. If the rank is already visible there, it is taken out of that set.
/// Otherwise the child's edge gets the rank, and the child is returned.
fn spend(waiting: &mut Waiting, rank: usize) -> Option<usize> {
    match waiting.pop()? {
        ([highest, rest @ ..], child) if *highest == rank => {
            waiting.push((rest, child));
            None
        }
        (_, child) => Some(child),
    }
}

/// Whether the ranks up to `top` are enough to rank the edges of all the waiting children.
fn fits(mut waiting: Waiting, top: usize) -> bool {
    for rank in (1..=top).rev() {
        match waiting.peek() {
            None => break,
            Some(([highest, ..], _)) if *highest > rank => return false,
            Some(_) => spend(&mut waiting, rank),
        };
    }
    waiting.is_empty()
}

/// The least number in `low..=high` that is enough, given that `high` is.
fn least(mut low: usize, mut high: usize, is_enough: impl Fn(usize) -> bool) -> usize {
    while low < high {
        let middle = low.midpoint(high);
        if is_enough(middle) { high = middle } else { low = middle + 1 }
    }
    low
}

#[cfg(test)]
mod tests {
    use super::super::rivals;
    use super::Strategy;

    fn optimum(parents: &[usize]) -> usize {
        Strategy::optimal(parents).first().left
    }

    /// The fewest questions that find a fault in `set` in the worst case, by brute force. Sets of nodes are bit masks.
    fn minimax(set: usize, subtrees: &[usize], known: &mut [Option<usize>]) -> usize {
        known[set].unwrap_or_else(|| {
            let splits = subtrees.iter().map(|subtree| set & subtree).filter(|&inside| inside != 0 && inside != set);
            let worst = |inside| 1 + minimax(inside, subtrees, known).max(minimax(set ^ inside, subtrees, known));
            let best = splits.map(worst).min().unwrap_or(0);
            *known[set].insert(best)
        })
    }

    fn check(parents: &[usize]) {
        let count = parents.len();
        let mut subtrees: Vec<usize> = (0..count).map(|node| 1 << node).collect();
        for node in (1..count).rev() {
            subtrees[parents[node]] |= subtrees[node];
        }
        let strategy = Strategy::optimal(parents);
        let best = minimax(subtrees[0], &subtrees, &mut vec![None; 1 << count]);
        assert_eq!((strategy.first().left, strategy.longest().len()), (best, best), "{parents:?}");
        for fault in 0..count {
            let (mut decision, mut asked) = (strategy.first(), 0);
            while let Some([inside, elsewhere]) = strategy.after(decision) {
                decision = if subtrees[decision.node] >> fault & 1 == 1 { inside } else { elsewhere };
                asked += 1;
            }
            assert!(decision.node == fault && asked <= best, "{parents:?}");
        }
    }

    #[test]
    fn the_strategy_equals_minimax_on_every_tree_of_up_to_nine_nodes() {
        let (mut pending, mut checked) = (vec![vec![0]], 0);
        while let Some(parents) = pending.pop() {
            check(&parents);
            checked += 1;
            // In preorder, the next node hangs from the last one or from one of its ancestors.
            let ancestors = std::iter::successors(Some(parents.len() - 1), |&node| (node > 0).then(|| parents[node]));
            pending.extend(ancestors.filter(|_| parents.len() < 9).map(|parent| [&parents[..], &[parent]].concat()));
        }
        assert_eq!(checked, 1 + 1 + 2 + 5 + 14 + 42 + 132 + 429 + 1430);
    }

    #[test]
    fn the_strategy_gives_the_known_values() {
        for count in [1usize, 2, 3, 8, 9, 100, 10_000] {
            let path: Vec<_> = (0..count).map(|node| node.saturating_sub(1)).collect();
            assert_eq!(optimum(&path), count.next_power_of_two().ilog2() as usize);
            assert_eq!(optimum(&vec![0; count + 1]), count);
        }
        let binary = |count: usize| optimum(&(0..count).map(|node| node.saturating_sub(1) / 2).collect::<Vec<_>>());
        assert_eq!([3, 7, 15, 31, 63, 127].map(binary), [2, 4, 5, 6, 7, 9]);
        let awkward = [0, 0, 0, 0, 3, 3, 4, 6, 6, 6];
        assert_eq!(optimum(&awkward), 4);
        assert_eq!(rivals::divide_and_query(&awkward, None, &faultline_solver::Budget::unlimited()), Some(5));
        assert_eq!((rivals::top_down(&awkward, None), rivals::top_down(&awkward, Some(5))), (8, 5));
    }
}
