//! Lays graphs out, and writes them as SVG, TikZ and DOT. The page and exported figures share every shape.
//!
//! A layout is a pure function of its graph and its room, in whole pixels, and no edge of it crosses a node.
//!
//! # Example
//!
//! Lay out two nodes and the edge between them, and write the drawing as SVG.
//!
//! ```
//! use faultline_api::{Edge, Graph, Node};
//! use faultline_draw::{Theme, layout, svg};
//!
//! let node = |label: &str| Node { label: label.into(), ..Node::default() };
//! let graph = Graph {
//!     title: "Two steps".into(),
//!     nodes: vec![node("first"), node("second")],
//!     edges: vec![Edge { from: 0, to: 1, ..Edge::default() }],
//!     ..Graph::default()
//! };
//!
//! let drawing = layout(&graph);
//! assert!(drawing.nodes[0].bottom < drawing.nodes[1].top, "the edge leads downwards");
//!
//! let file = svg(&drawing, Theme::Light);
//! assert!(file.contains("<svg") && file.contains("first") && file.contains("second"));
//! ```

mod bundles;
mod dot;
mod flowchart;
mod folding;
mod geometry;
mod label;
mod layers;
mod memory;
mod parts;
mod ring;
mod signs;
mod strokes;
mod svg;
mod tex;

pub use dot::dot;
pub use label::subscript_runs;
pub use memory::memory_picture;
pub use svg::{LegendEntry, Theme, legend, markup, svg};
pub use tex::{latex, tikz};

use faultline_api::{Arrangement, Drawing, Graph, PictureQuery, Room};
use flowchart::{Chart, Plan};
use geometry::Shapes;

/// The most nodes that are drawn. Nobody reads more, and a page would stutter.
pub const MAX_NODES: usize = 1000;
const MAX_EDGES: usize = 3 * MAX_NODES;

/// Where a flowchart's rows wrap when it is given no room.
const PAGE_WIDTH: i32 = 1200;
/// A room is taken to be within these sizes, in each direction.
const ROOM_SIZES: (i32, i32) = (100, 100_000);

/// Gives every node, edge and group a place. A graph that is too big loses its last nodes, and says so.
pub fn layout(graph: &Graph) -> Drawing {
    let graph = drawable(graph);
    let arranged = flowchart(&graph).and_then(|chart| chart.arrange(Plan::for_width(PAGE_WIDTH)));
    arranged.map_or_else(|| other_layout(&graph), |arranged| arranged.shapes).into_drawing(graph)
}

/// As [`layout`], but folded and arranged for the query's room, if it has one. The drawing's graph is then the folded
/// one. What the query has opened, or has in focus, stays in sight.
pub fn fit(graph: &Graph, query: &PictureQuery) -> Drawing {
    let Some(Room { width, height }) = query.room else { return layout(graph) };
    let room =
        Room { width: width.clamp(ROOM_SIZES.0, ROOM_SIZES.1), height: height.clamp(ROOM_SIZES.0, ROOM_SIZES.1) };
    let whole = drawable(graph);
    if ring::suits(&whole) {
        return ring::fit(whole, room);
    }
    let graph =
        if whole.arrangement == Arrangement::Flowchart { folding::fold_to_fit(&whole, room, query) } else { whole };
    let arranged = flowchart(&graph).and_then(|chart| chart.best_in(room).or_else(|| chart.best_for_width(room.width)));
    arranged.map_or_else(|| other_layout(&graph), |arranged| arranged.shapes).into_drawing(graph)
}

fn flowchart(graph: &Graph) -> Option<Chart<'_>> {
    (graph.arrangement == Arrangement::Flowchart).then(|| Chart::new(graph)).flatten()
}

fn other_layout(graph: &Graph) -> Shapes {
    if ring::suits(graph) { ring::layout(graph) } else { layers::layout(graph) }
}

/// The part of a graph that fits, without references to what is not there.
fn drawable(whole: &Graph) -> Graph {
    let mut graph = whole.clone();
    graph.nodes.truncate(MAX_NODES);
    graph.edges.retain(|edge| edge.from.max(edge.to) < graph.nodes.len());
    if whole.nodes.len() > MAX_NODES || graph.edges.len() > MAX_EDGES {
        graph.edges.truncate(MAX_EDGES);
        graph.cut = Some(format!(
            "Only {} of {} nodes and {} of {} edges are drawn.",
            graph.nodes.len(),
            whole.nodes.len(),
            graph.edges.len(),
            whole.edges.len()
        ));
    }
    for (index, group) in graph.groups.iter_mut().enumerate() {
        group.parent = group.parent.filter(|&parent| parent < index);
    }
    for node in &mut graph.nodes {
        node.group = node.group.filter(|&group| group < whole.groups.len());
    }
    graph
}
