//! Lays any digraph out in rows, after Sugiyama, Tagawa and Toda (IEEE Trans. SMC, 1981).
//!
//! An edge has a slot in every row that it passes, the first of which holds its label. It runs upright through rows
//! and curves only between them, so it crosses no node. A tree comes out without crossings.

mod ranks;
mod rows;

use crate::geometry::{Shapes, union};
use crate::label;
use faultline_api::{Graph, Rect, Route};
use rows::{Rows, Slot};

const ROW_GAP: i32 = 26;
const LABEL_HEIGHT: i32 = 16;
const LABEL_GAP: i32 = 5;
/// How far a self-loop sticks out.
const LOOP_REACH: i32 = 20;
const PORT_SPACING: i32 = 14;

pub(crate) fn layout(graph: &Graph) -> Shapes {
    let (ranks, order) = ranks::ranks(graph);
    let sizes: Vec<_> = graph.nodes.iter().map(label::size).collect();
    let mut rows = Rows::default();
    let mut loops = vec![Vec::new(); graph.nodes.len()];
    for (index, edge) in graph.edges.iter().enumerate().filter(|(_, edge)| edge.from == edge.to) {
        loops[edge.from].push(index);
    }
    for (node, &(width, height)) in sizes.iter().enumerate() {
        let widest = loops[node].iter().map(|&edge| LOOP_REACH + label_room(graph, edge)).max().unwrap_or(0);
        let height = height.max(loops[node].len() as i32 * LABEL_HEIGHT);
        rows.add(Slot::new(2 * ranks[node], order[node], width / 2, width / 2 + widest, height));
    }
    let chains: Vec<_> = (0..graph.edges.len()).map(|edge| chain(graph, edge, &mut rows)).collect();
    rows.arrange(ROW_GAP);
    rows.straighten(&chains);

    let mut shapes = Shapes { bounds: rows.bounds(), ..Shapes::default() };
    for (node, &(width, height)) in sizes.iter().enumerate() {
        let (x, y) = rows.room(node).1;
        let rect = Rect { left: x - width / 2, top: y - height / 2, right: x + width / 2, bottom: y + height / 2 };
        shapes.nodes.push((node, rect));
        shapes.edges.extend(self_loops(graph, rect, &loops[node]));
        shapes.bounds = union(shapes.bounds, rect);
    }
    for (edge, chain) in chains.iter().enumerate().filter(|(_, chain)| chain.len() > 1) {
        let route = route(graph, edge, chain, &rows, &shapes.nodes);
        shapes.edges.push((edge, route));
    }
    shapes
}

fn label_room(graph: &Graph, edge: usize) -> i32 {
    let width = label::caption_width(&graph.edges[edge].label);
    if width == 0 { 0 } else { width + 2 * LABEL_GAP }
}

/// The slots of an edge from top to bottom, its ends included. A node's slot has the node's index.
fn chain(graph: &Graph, edge: usize, rows: &mut Rows) -> Vec<usize> {
    let (from, to) = (graph.edges[edge].from, graph.edges[edge].to);
    let (upper, lower) = if rows.slot(from).row <= rows.slot(to).row { (from, to) } else { (to, from) };
    let mut chain = vec![upper];
    if from != to {
        let mut room = label_room(graph, edge);
        for row in rows.slot(upper).row + 1..rows.slot(lower).row {
            let height = if room > 0 { LABEL_HEIGHT } else { 0 };
            chain.push(rows.add(Slot::new(row, rows.slot(lower).order, 0, std::mem::take(&mut room), height)));
        }
        chain.push(lower);
    }
    chain.windows(2).for_each(|pair| rows.link(pair[0], pair[1]));
    chain
}

fn route(graph: &Graph, edge: usize, chain: &[usize], rows: &Rows, nodes: &[(usize, Rect)]) -> Route {
    // The edges at one side of a node spread along it, in the order of where they lead.
    let port = |node: usize, next: usize| {
        let (rect, (place, count)) = (nodes[node].1, rows.place_among_links(node, next));
        let spacing = PORT_SPACING.min((rect.width() - 2 * label::TIP).max(0) / count);
        rect.centre().0 + (2 * place + 1 - count) * spacing / 2
    };
    let last = chain.len() - 1;
    let (upper, lower) = (chain[0], chain[last]);
    let (upper_x, lower_x) = (port(upper, chain[1]), port(lower, chain[last - 1]));
    let mut points = vec![(upper_x, nodes[upper].1.bottom), (upper_x, rows.room(upper).0.bottom)];
    for &slot in &chain[1..last] {
        let (room, (x, _)) = rows.room(slot);
        if room.height() > 0 {
            points.extend([(x, room.top), (x, room.bottom)]);
        }
    }
    points.extend([(lower_x, rows.room(lower).0.top), (lower_x, nodes[lower].1.top)]);
    points.dedup();
    if upper != graph.edges[edge].from {
        points.reverse();
    }
    let (x, y) = rows.room(chain[1]).1;
    Route { points, label: (x + label_room(graph, edge) / 2, y) }
}

/// A node's self-loops share one bow on its right, with their labels one above the other.
fn self_loops(graph: &Graph, node: Rect, edges: &[usize]) -> Vec<(usize, Route)> {
    let (y, far) = (node.centre().1, node.right + LOOP_REACH);
    let points = vec![(node.right - 2, y - 7), (far, y - 7), (far, y + 7), (node.right - 2, y + 7)];
    let first = y - (edges.len() as i32 - 1) * LABEL_HEIGHT / 2;
    let route = |(row, &edge)| {
        let label = (far + label_room(graph, edge) / 2, first + row * LABEL_HEIGHT);
        (edge, Route { points: points.clone(), label })
    };
    (0..).zip(edges).map(route).collect()
}
