//! Control dependence in one function, from its postdominators (Ferrante, Ottenstein and Warren, 1987).

use super::number;
use faultline_ir::{BlockId, Function, Terminator};

/// Each list has an entry for every block.
pub(super) struct Control {
    pub(super) predecessors: Vec<Vec<BlockId>>,
    /// The first block that every way on from this one goes through. There is none if the ways meet only at the end.
    pub(super) joins: Vec<Option<BlockId>>,
    /// The blocks whose branch decides whether this one runs.
    pub(super) deciders: Vec<Vec<BlockId>>,
    /// Whether every call of the function runs it.
    pub(super) is_always_run: Vec<bool>,
    pub(super) can_return: Vec<bool>,
}

impl Control {
    pub(super) fn of(function: &Function) -> Self {
        let count = function.blocks.len();
        let mut predecessors = vec![Vec::new(); count];
        for (id, block) in &function.blocks {
            block.terminator.successors().for_each(|next| predecessors[number(next)].push(id));
        }
        let joins = postdominators(function, &predecessors);
        let onward = |first: BlockId| std::iter::successors(Some(first), |&block| joins[number(block)]);
        let mut deciders = vec![Vec::new(); count];
        for (id, block) in function.blocks.iter().filter(|(_, it)| it.terminator.successors().count() > 1) {
            for side in block.terminator.successors() {
                let decided = onward(side).take_while(|&it| Some(it) != joins[number(id)]);
                decided.for_each(|it| deciders[number(it)].push(id));
            }
        }
        let mut is_always_run = vec![false; count];
        function.blocks.keys().take(1).flat_map(onward).for_each(|block| is_always_run[number(block)] = true);
        let returns = function.blocks.iter().filter(|(_, it)| matches!(it.terminator, Terminator::Return { .. }));
        let mut can_return = vec![false; count];
        postorder(returns.map(|it| it.0).collect(), &predecessors, &mut can_return);
        Self { predecessors, joins, deciders, is_always_run, can_return }
    }
}

/// Walks back from `ends` through the blocks that are not yet `seen`. It lists a block after all that it leads back to.
fn postorder(ends: Vec<BlockId>, predecessors: &[Vec<BlockId>], seen: &mut [bool]) -> Vec<BlockId> {
    let (mut order, mut pending) = (Vec::new(), Vec::from_iter(ends.into_iter().map(|block| (block, false))));
    while let Some((block, is_done)) = pending.pop() {
        if is_done {
            order.push(block);
        } else if !std::mem::replace(&mut seen[number(block)], true) {
            pending.push((block, true));
            pending.extend(predecessors[number(block)].iter().map(|&earlier| (earlier, false)));
        }
    }
    order
}

/// After Cooper, Harvey and Kennedy, "A Simple, Fast Dominance Algorithm" (2001), on the reversed graph.
fn postdominators(function: &Function, predecessors: &[Vec<BlockId>]) -> Vec<Option<BlockId>> {
    let mut ends: Vec<_> =
        function.blocks.keys().filter(|&it| function.blocks[it].terminator.successors().count() == 0).collect();
    let mut seen = vec![false; predecessors.len()];
    let mut order = postorder(ends.clone(), predecessors, &mut seen);
    // A loop that cannot end is taken to be able to at its head, so that every block leads to an end.
    for head in function.loops.values().map(|it| it.header) {
        if !seen[number(head)] {
            ends.push(head);
            order.extend(postorder(vec![head], predecessors, &mut seen));
        }
    }
    // From here on a block goes by its place in that order. The end of the function comes after them all.
    let (end, mut place) = (order.len(), vec![0; predecessors.len()]);
    order.iter().enumerate().for_each(|(index, &block)| place[number(block)] = index);
    let mut parents = vec![None; end];
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for (index, &block) in order.iter().enumerate().rev() {
            let next = function.blocks[block].terminator.successors().map(|it| place[number(it)]);
            let known = next.filter(|&it| parents[it].is_some()).chain(ends.contains(&block).then_some(end));
            let parent = known.reduce(|mut a, mut b| {
                while a != b {
                    let lower = if a < b { &mut a } else { &mut b };
                    *lower = parents[*lower].unwrap_or(end);
                }
                a
            });
            has_changed |= std::mem::replace(&mut parents[index], parent) != parent;
        }
    }
    place.iter().map(|&index| order.get((*parents.get(index)?)?).copied()).collect()
}
