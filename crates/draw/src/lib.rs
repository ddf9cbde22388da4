//! Lays graphs out, and writes them as SVG and DOT. The page and exported figures share every shape.
//!
//! A layout is a pure function of its graph, in whole pixels, and no edge of it crosses a node.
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
mod geometry;
mod label;
mod layers;
mod ring;
mod svg;

pub use dot::dot;
pub use label::subscript_runs;
pub use svg::{LegendEntry, Theme, legend, markup, svg};

use faultline_api::{Arrangement, Drawing, Graph};

/// The most nodes that are drawn. Nobody reads more, and a page would stutter.
pub const MAX_NODES: usize = 1000;
const MAX_EDGES: usize = 3 * MAX_NODES;

/// Gives every node, edge and group a place. A graph that is too big loses its last nodes, and says so.
pub fn layout(graph: &Graph) -> Drawing {
    let graph = drawable(graph);
    let flowchart = (graph.arrangement == Arrangement::Flowchart).then(|| flowchart::layout(&graph)).flatten();
    let other = || if ring::suits(&graph) { ring::layout(&graph) } else { layers::layout(&graph) };
    flowchart.unwrap_or_else(other).into_drawing(graph)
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
