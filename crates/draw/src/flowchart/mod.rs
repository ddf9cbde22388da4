//! Lays a control-flow graph out as a flowchart, by recovering its nesting from its dominator tree.
//!
//! As in Ramsey, "Beyond Relooper" (ICFP 2022), a node owns the arms that only it leads to, and after them the
//! places where those arms join. Here two arms of like size go side by side, and all else makes a sequence, which a
//! [`Plan`] breaks into rows. A group is laid out first, and is then one unit among its neighbours.

mod blocks;
mod nesting;
mod piece;
mod plan;
mod row;
mod sequence;

pub(crate) use plan::{Arranged, Plan};

use blocks::Blocks;
use faultline_api::{Graph, Group, Iterations};
use nesting::{Entry, Item, Level};
use piece::{Heading, Piece, STEP};
use plan::Look;
use sequence::{Depth, Unit};
use std::iter::successors;

/// An arm this much taller than the other carries straight on, so that a chain of tests does not drift sideways.
const MAIN_ARM_LEAD: i32 = 100;

/// A graph with all that is known of it before a plan is chosen.
pub(crate) struct Chart<'a> {
    graph: &'a Graph,
    top: Level,
    /// The inside of each group, and how deep that lies.
    levels: Vec<(Level, Depth)>,
    /// The edges that leave each node.
    outgoing: Vec<Vec<usize>>,
    blocks: Blocks,
    /// How many loops lie one inside another, at most.
    deepest_loop: u32,
}

impl<'a> Chart<'a> {
    /// Gives nothing if the graph does not have a program's form.
    pub(crate) fn new(graph: &'a Graph) -> Option<Self> {
        let (top, levels) = nesting::levels(graph)?;
        let mut outgoing = vec![Vec::new(); graph.nodes.len()];
        for (index, edge) in graph.edges.iter().enumerate() {
            outgoing[edge.from].push(index);
        }
        let mut depths: Vec<Depth> = Vec::new();
        for group in &graph.groups {
            let around = group.parent.map(|parent| depths[parent]).unwrap_or_default();
            depths
                .push(Depth { frames: around.frames + 1, loops: around.loops + u32::from(group.iteration.is_some()) });
        }
        let deepest_loop = depths.iter().map(|depth| depth.loops).max().unwrap_or(0);
        let (blocks, levels) = (blocks::blocks(graph, &outgoing), levels.into_iter().zip(depths).collect());
        Some(Self { graph, top, levels, outgoing, blocks, deepest_loop })
    }

    pub(crate) fn arrange(&self, plan: Plan) -> Option<Arranged> {
        let frames = self.levels.iter().map(|_| None).collect();
        let mut layout = Layout { chart: self, plan, depth: Depth::default(), frames, look: Look::default() };
        for (group, (level, depth)) in self.levels.iter().enumerate().rev() {
            layout.frames[group] = layout.level(level, *depth).map(|it| it.framed(group, &self.graph.groups[group]));
        }
        let shapes = layout.level(&self.top, Depth::default())?.finish()?;
        (shapes.nodes.len() == self.graph.nodes.len()).then_some(Arranged { plan, shapes, look: layout.look })
    }

    /// No arrangement takes less than the nodes and the arrows into them.
    fn least_area(&self) -> i64 {
        let nodes = self.blocks.sizes.iter().zip(&self.blocks.is_attached);
        nodes
            .map(|(&(width, height), &is_attached)| i64::from(width * (height + if is_attached { 0 } else { STEP })))
            .sum()
    }

    /// Whether a node is the first test of the iteration that it is in.
    fn opens_iteration(&self, node: usize) -> bool {
        let group = self.graph.nodes[node].group;
        let mut before = (0..node).rev().take_while(|&earlier| self.graph.nodes[earlier].group == group);
        before.all(|earlier| self.outgoing[earlier].len() < 2)
    }

    /// Whether an edge leads out of the iteration that it starts in.
    fn leaves_iteration(&self, edge: usize) -> bool {
        let (groups, edge) = (&self.graph.groups, &self.graph.edges[edge]);
        let own = self.graph.nodes[edge.from].group.filter(|&group| groups[group].iteration.is_some());
        own.is_some_and(|own| successors(self.graph.nodes[edge.to].group, |&it| groups[it].parent).all(|it| it != own))
    }
}

struct Layout<'a> {
    chart: &'a Chart<'a>,
    plan: Plan,
    /// Of the level that is being laid out.
    depth: Depth,
    /// The groups that are laid out, and not yet placed.
    frames: Vec<Option<Piece>>,
    look: Look,
}

impl Layout<'_> {
    /// Goes from the last item to the first, so that what an item owns is ready before it is.
    fn level(&mut self, level: &Level, depth: Depth) -> Option<Piece> {
        self.depth = depth;
        let mut sequences: Vec<Vec<Unit>> = level.items.iter().map(|_| Vec::new()).collect();
        for (index, entry) in level.items.iter().enumerate().rev() {
            let owned = entry.owned.iter().map(|&item| (item, std::mem::take(&mut sequences[item]))).collect();
            sequences[index] = self.sequence(level, entry, owned)?;
        }
        let parts = sequences.into_iter().filter_map(|units| self.compose(units));
        parts.reduce(Piece::beside)
    }

    /// An item, followed by the sequences of the items that it owns.
    fn sequence(&mut self, level: &Level, entry: &Entry, mut owned: Vec<(usize, Vec<Unit>)>) -> Option<Vec<Unit>> {
        let mut units = match entry.item {
            Item::Group(group) => {
                let Group { iteration, key, .. } = &self.chart.graph.groups[group];
                let iterations = iteration.map(|number| Iterations { first: number, last: number });
                let is_whole_iteration = iteration.is_some() && key.is_some();
                vec![Unit { iterations, is_frame: true, is_whole_iteration, ..Unit::plain(self.frames[group].take()?) }]
            }
            Item::Node(node) => {
                let arms = owned.extract_if(.., |(item, _)| level.items[*item].is_arm).map(|(_, arm)| arm).collect();
                self.node_with_arms(node, arms)?
            }
        };
        let after_loop = owned.split_off(owned.partition_point(|(item, _)| *item <= entry.loop_end));
        units.extend(owned.into_iter().flat_map(|(_, units)| units));
        if entry.heads_loop() {
            units[0].owns = units.len() - 1;
            let mut whole = sequence::stacked(units)?;
            whole.close_loop();
            units = vec![Unit::plain(whole)];
        }
        units.extend(after_loop.into_iter().flat_map(|(_, units)| units));
        units[0].owns = units.len() - 1;
        Some(units)
    }

    fn node_with_arms(&mut self, node: usize, mut arms: Vec<Vec<Unit>>) -> Option<Vec<Unit>> {
        let Chart { graph, outgoing, blocks, .. } = self.chart;
        let (edges, headings) = (&outgoing[node], self.headings(node, &arms));
        let mut piece = Piece::node(graph, node, blocks.sizes[node], edges.iter().copied().zip(headings.clone()));
        let iterations = graph.nodes[node].fold.as_ref().and_then(|fold| fold.iterations);
        if blocks.is_attached.get(node + 1) == Some(&true) {
            piece.attach(arms.first_mut()?.remove(0).piece);
        } else if arms.len() == 2 && edges.len() == 2 && iterations.is_none() {
            if arms[0][0].piece.head != graph.edges[edges[0]].to {
                arms.swap(0, 1);
            }
            return self.fork(piece, arms.try_into().ok()?, [headings[0], headings[1]]);
        }
        Some([Unit { iterations, ..Unit::plain(piece) }].into_iter().chain(arms.into_iter().flatten()).collect())
    }

    /// A test with an arm on each edge. An arm that goes straight down stays a sequence, so that it can be broken.
    fn fork(&mut self, mut test: Piece, [first, second]: [Vec<Unit>; 2], headings: [Heading; 2]) -> Option<Vec<Unit>> {
        let (side, mut main, heading) = match headings {
            [Heading::Down, heading] => (second, first, heading),
            [heading, Heading::Down] => (first, second, heading),
            _ => {
                test.fork([self.compose(first)?, self.compose(second)?]);
                return Some(vec![Unit::plain(test)]);
            }
        };
        let side = self.compose(side)?;
        if main[0].is_frame || main[0].iterations.is_some() {
            test.hang(side, heading);
        } else {
            test.fork([side, main.remove(0).piece]);
        }
        main.insert(0, Unit::plain(test));
        Some(main)
    }

    fn compose(&mut self, units: Vec<Unit>) -> Option<Piece> {
        sequence::compose(units, self.plan, self.depth, &mut self.look)
    }

    /// Which way each edge leaves a node. Of a test's two edges the first keeps left and the second right. But the way
    /// out of a loop is on the left, where it does not cross the way to the next iteration.
    fn headings(&self, node: usize, arms: &[Vec<Unit>]) -> Vec<Heading> {
        use Heading::{Down, Left, Right};
        let (graph, edges) = (self.chart.graph, &self.chart.outgoing[node]);
        let [first, second] = edges[..] else {
            return [Down, Right, Left].into_iter().chain(std::iter::repeat(Down)).take(edges.len()).collect();
        };
        let is_loop_test = self.chart.opens_iteration(node)
            && self.chart.leaves_iteration(second)
            && !self.chart.leaves_iteration(first);
        let [first, second] = [first, second].map(|edge| graph.edges[edge].to);
        let is_folded_loop = graph.nodes[node].fold.as_ref().is_some_and(|fold| fold.iterations.is_some());
        if is_folded_loop || is_loop_test {
            return vec![Down, Left];
        }
        let height = |target| {
            let arm = arms.iter().find(|arm| arm[0].piece.head == target)?;
            Some(arm.iter().map(|unit| unit.piece.height() + STEP).sum::<i32>())
        };
        let first_goes_on = match (height(first), height(second)) {
            (Some(a), Some(b)) if a.max(b) < 2 * a.min(b) + MAIN_ARM_LEAD => return vec![Left, Right],
            (None, None) => first > node && (first <= second || second <= node),
            (a, b) => a > b,
        };
        if first_goes_on { vec![Down, Right] } else { vec![Left, Down] }
    }
}
