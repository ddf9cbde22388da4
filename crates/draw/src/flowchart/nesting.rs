//! Which node or group owns which: a dominator tree for the inside of each group.

use faultline_api::Graph;
use std::iter::successors;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Item {
    Node(usize),
    Group(usize),
}

/// What lies directly in one group, in the order of the nodes.
#[derive(Default)]
pub(super) struct Level {
    pub(super) items: Vec<Entry>,
}

pub(super) struct Entry {
    pub(super) item: Item,
    /// The later items that are placed with this one, in order.
    pub(super) owned: Vec<usize>,
    /// Its owner's edge is the only way in.
    pub(super) is_arm: bool,
    /// The last item of the loop that this one heads. Itself, if it heads none.
    pub(super) loop_end: usize,
    /// The items whose edges lead back to this one.
    latches: Vec<usize>,
    first_node: usize,
    predecessors: Vec<usize>,
}

impl Entry {
    pub(super) fn heads_loop(&self) -> bool {
        !self.latches.is_empty()
    }
}

/// The outermost level and that of each group, unless an edge enters a group or a loop in its middle.
pub(super) fn levels(graph: &Graph) -> Option<(Level, Vec<Level>)> {
    let top = graph.groups.len();
    let mut levels: Vec<Level> = (0..=top).map(|_| Level::default()).collect();
    // For each node, its position in every level around it, outermost first.
    let mut positions = Vec::new();
    let mut group_positions = vec![None; top];
    for (index, node) in graph.nodes.iter().enumerate() {
        let around: Vec<_> = successors(node.group, |&group| graph.groups[group].parent).collect();
        let (mut level, mut path) = (top, Vec::new());
        for &group in around.iter().rev() {
            let position = *group_positions[group].get_or_insert_with(|| levels[level].add(Item::Group(group), index));
            path.push((level, position));
            level = group;
        }
        path.push((level, levels[level].add(Item::Node(index), index)));
        positions.push(path);
    }
    for edge in &graph.edges {
        let mut pairs = positions[edge.from].iter().zip(&positions[edge.to]);
        let (&(level, from), &(_, to)) = pairs.clone().find(|(from, to)| from != to).or(pairs.next_back())?;
        let target = &mut levels[level].items[to];
        if target.first_node != edge.to {
            return None;
        } else if from < to {
            target.predecessors.push(from);
        } else {
            target.latches.push(from);
            target.loop_end = target.loop_end.max(from);
        }
    }
    for level in &mut levels {
        level.nest_loops();
        level.find_owners()?;
    }
    Some((levels.pop()?, levels))
}

impl Level {
    fn add(&mut self, item: Item, first_node: usize) -> usize {
        let position = self.items.len();
        self.items.push(Entry {
            item,
            owned: Vec::new(),
            is_arm: false,
            loop_end: position,
            latches: Vec::new(),
            first_node,
            predecessors: Vec::new(),
        });
        position
    }

    /// Makes each loop last as long as those that start inside it.
    fn nest_loops(&mut self) {
        for head in (0..self.items.len()).rev() {
            let inside = &self.items[head..=self.items[head].loop_end];
            self.items[head].loop_end = inside.iter().map(|entry| entry.loop_end).max().unwrap_or(head);
        }
    }

    /// An item belongs to its immediate dominator, but what follows a loop belongs to the loop's head.
    fn find_owners(&mut self) -> Option<()> {
        let mut owners: Vec<Option<usize>> = vec![None; self.items.len()];
        for index in 0..self.items.len() {
            let Some((&first, others)) = self.items[index].predecessors.split_first() else { continue };
            let dominator = others.iter().try_fold(first, |a, &b| common_owner(&owners, a, b))?;
            let loop_left = successors(Some(dominator), |&item| owners[item])
                .filter(|&head| {
                    self.items[head].heads_loop() && (dominator..index).contains(&self.items[head].loop_end)
                })
                .last();
            self.items[index].is_arm = others.is_empty() && loop_left.is_none();
            let owner = loop_left.unwrap_or(dominator);
            owners[index] = Some(owner);
            self.items[owner].owned.push(index);
        }
        let owns = |head, latch| common_owner(&owners, head, latch) == Some(head);
        self.items
            .iter()
            .enumerate()
            .all(|(head, entry)| entry.latches.iter().all(|&latch| owns(head, latch)))
            .then_some(())
    }
}

fn common_owner(owners: &[Option<usize>], mut a: usize, mut b: usize) -> Option<usize> {
    while a != b {
        (a, b) = (a.min(b), owners[a.max(b)]?);
    }
    Some(a)
}
