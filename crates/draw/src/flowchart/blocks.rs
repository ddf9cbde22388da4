//! Joins a run of plain statements into one block. Each stays a node of its own, as wide as the widest.

use crate::label::{self, LINE_HEIGHT};
use faultline_api::{Graph, Marks, Shape};

/// Above and below a line of a block, together.
const LINE_PADDING: i32 = 6;

pub(super) struct Blocks {
    /// The width and the height of each node.
    pub(super) sizes: Vec<(i32, i32)>,
    /// Whether each node stands right under the one before it.
    pub(super) is_attached: Vec<bool>,
}

pub(super) fn blocks(graph: &Graph, outgoing: &[Vec<usize>]) -> Blocks {
    let mut ways_in = vec![0; graph.nodes.len()];
    graph.edges.iter().for_each(|edge| ways_in[edge.to] += 1);
    let runs = |marks: Marks| (marks.path, marks.detour, marks.idle);
    let is_attached = |node: usize| {
        let Some(before) = node.checked_sub(1) else { return false };
        let (upper, lower) = (&graph.nodes[before], &graph.nodes[node]);
        let is_only_way = matches!(outgoing[before][..], [edge] if graph.edges[edge].to == node && graph.edges[edge].label.is_empty());
        is_only_way
            && ways_in[node] == 1
            && (upper.shape, lower.shape) == (Shape::Box, Shape::Box)
            && (upper.group, runs(upper.marks)) == (lower.group, runs(lower.marks))
    };
    let is_attached: Vec<_> = (0..graph.nodes.len()).map(is_attached).collect();
    let mut sizes: Vec<_> = graph.nodes.iter().map(label::size).collect();
    let indices: Vec<_> = (0..graph.nodes.len()).collect();
    for block in indices.chunk_by(|_, &later| is_attached[later]).filter(|block| block.len() > 1) {
        let width = block.iter().map(|&node| sizes[node].0).max().unwrap_or(0);
        for &node in block {
            sizes[node] = (width, sizes[node].1 / LINE_HEIGHT * LINE_HEIGHT + LINE_PADDING);
        }
    }
    Blocks { sizes, is_attached }
}
