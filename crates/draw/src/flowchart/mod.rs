//! Lays a control-flow graph out as a flowchart, by recovering its nesting from its dominator tree.
//!
//! As in Ramsey, "Beyond Relooper" (ICFP 2022), a node owns the arms that only it leads to, and after them the
//! places where those arms join. Here arms go side by side and joins go underneath. A group is laid out first, and
//! is then one item among its neighbours.

mod nesting;
mod piece;

use crate::geometry::Shapes;
use faultline_api::{Graph, Shape};
use nesting::{Item, Level};
use piece::{Heading, Piece};

/// An arm this much taller than the other carries straight on, so that a chain of tests does not drift sideways.
const MAIN_ARM_LEAD: i32 = 100;

/// Gives nothing if the graph does not have a program's form.
pub(crate) fn layout(graph: &Graph) -> Option<Shapes> {
    let (top, levels) = nesting::levels(graph)?;
    let mut layout = Layout { graph, outgoing: vec![Vec::new(); graph.nodes.len()], frames: Vec::new() };
    for (index, edge) in graph.edges.iter().enumerate() {
        layout.outgoing[edge.from].push(index);
    }
    layout.frames.resize_with(levels.len(), || None);
    for (group, level) in levels.iter().enumerate().rev() {
        layout.frames[group] = layout.level(level).map(|piece| piece.framed(group, &graph.groups[group].label));
    }
    let shapes = layout.level(&top)?.finish()?;
    (shapes.nodes.len() == graph.nodes.len()).then_some(shapes)
}

struct Layout<'a> {
    graph: &'a Graph,
    /// The edges that leave each node.
    outgoing: Vec<Vec<usize>>,
    /// The groups that are laid out, and not yet placed.
    frames: Vec<Option<Piece>>,
}

impl Layout<'_> {
    /// Goes from the last item to the first, so that what an item owns is ready before it is.
    fn level(&mut self, level: &Level) -> Option<Piece> {
        let mut pieces: Vec<Option<Piece>> = level.items.iter().map(|_| None).collect();
        for (index, entry) in level.items.iter().enumerate().rev() {
            let mut owned: Vec<_> = entry.owned.iter().filter_map(|&item| Some((item, pieces[item].take()?))).collect();
            let mut piece = match entry.item {
                Item::Group(group) => self.frames[group].take()?,
                Item::Node(node) => {
                    let arms =
                        owned.extract_if(.., |(item, _)| level.items[*item].is_arm).map(|(_, arm)| arm).collect();
                    self.node_with_arms(node, arms)
                }
            };
            let after_loop = owned.split_off(owned.partition_point(|(item, _)| *item <= entry.loop_end));
            owned.into_iter().for_each(|(_, next)| piece.stack(next));
            piece.close_loop();
            after_loop.into_iter().for_each(|(_, next)| piece.stack(next));
            pieces[index] = Some(piece);
        }
        pieces.into_iter().flatten().reduce(Piece::beside)
    }

    fn node_with_arms(&self, node: usize, mut arms: Vec<Piece>) -> Piece {
        let edges = &self.outgoing[node];
        if let (&[first, second], Some(arm)) = (&edges[..], arms.first())
            && self.graph.edges[first].to == arm.head
            && self.graph.nodes[arm.head].shape == Shape::Ellipsis
            && self.outgoing[arm.head].is_empty()
        {
            let mut piece =
                Piece::node(self.graph, node, [(first, Heading::Left), (second, Heading::Down)].into_iter());
            piece.trail_off(arms.remove(0));
            arms.into_iter().for_each(|arm| piece.stack(arm));
            return piece;
        }
        let headings = self.headings(node, &arms);
        let mut piece = Piece::node(self.graph, node, edges.iter().copied().zip(headings));
        match <[Piece; 2]>::try_from(arms) {
            Ok(pair) if edges.len() == 2 => piece.fork(pair),
            Ok(pair) => pair.into_iter().for_each(|arm| piece.stack(arm)),
            Err(arms) => arms.into_iter().for_each(|arm| piece.stack(arm)),
        }
        piece
    }

    /// Which way each edge leaves a node. Of a test's two edges the first keeps left and the second right.
    fn headings(&self, node: usize, arms: &[Piece]) -> Vec<Heading> {
        use Heading::{Down, Left, Right};
        let targets: Vec<_> = self.outgoing[node].iter().map(|&edge| self.graph.edges[edge].to).collect();
        let height = |target| arms.iter().find(|arm| arm.head == target).map(Piece::height);
        let [first, second] = targets[..] else {
            return [Down, Right, Left].into_iter().chain(std::iter::repeat(Down)).take(targets.len()).collect();
        };
        let first_goes_on = match (height(first), height(second)) {
            (Some(a), Some(b)) if a.max(b) < 2 * a.min(b) + MAIN_ARM_LEAD => return vec![Left, Right],
            (None, None) => first > node && (first <= second || second <= node),
            (a, b) => a > b,
        };
        if first_goes_on { vec![Down, Right] } else { vec![Left, Down] }
    }
}
