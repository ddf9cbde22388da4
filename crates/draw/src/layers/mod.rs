//! Lays any digraph out in rows, after Sugiyama, Tagawa and Toda (IEEE Trans. SMC, 1981).
//!
//! An edge has a slot in every row that it passes, the first of which holds its label. It runs upright through rows
//! and curves only between them, so it crosses no node. A tree comes out without crossings.

mod ranks;
mod rows;

use crate::bundles::{self, Bundle};
use crate::geometry::{Shapes, union};
use crate::label;
use faultline_api::{Arrangement, Graph, Rect};
use rows::{Rows, Slot};

const ROW_GAP: i32 = 26;
const PORT_SPACING: i32 = 14;

pub(crate) fn layout(graph: &Graph) -> Shapes {
    let is_machine = graph.arrangement == Arrangement::Machine;
    let (ranks, order) = if is_machine { ranks::breadth_first(graph) } else { ranks::ranks(graph) };
    let sizes: Vec<_> = graph.nodes.iter().map(label::size).collect();
    let (loops, links): (Vec<_>, Vec<_>) = bundles::of(graph).into_iter().partition(|it| it.from == it.to);
    let mut rows = Rows::default();
    for (node, &(width, height)) in sizes.iter().enumerate() {
        let (beside, tall) = loops.iter().find(|it| it.from == node).map_or((0, 0), |it| (it.reach(), it.height()));
        rows.add(Slot::new(2 * ranks[node], order[node], width / 2, width / 2 + beside, height.max(tall)));
    }
    let chains: Vec<_> = links.iter().map(|bundle| chain(bundle, &mut rows)).collect();
    rows.arrange(ROW_GAP);
    rows.straighten(&chains);

    let mut shapes = Shapes { bounds: rows.bounds(), ..Shapes::default() };
    for (node, &(width, height)) in sizes.iter().enumerate() {
        let (x, y) = rows.room(node).1;
        let rect = Rect { left: x - width / 2, top: y - height / 2, right: x + width / 2, bottom: y + height / 2 };
        shapes.nodes.push((node, rect));
        shapes.bounds = union(shapes.bounds, rect);
    }
    for bundle in &loops {
        shapes.edges.extend(bundle.beside(shapes.nodes[bundle.from].1, true).0);
    }
    for (bundle, chain) in links.iter().zip(&chains) {
        shapes.edges.extend(bundle.routes(line(bundle, chain, &rows, &shapes.nodes), rows.room(chain[1]).1));
    }
    shapes
}

/// The slots of a line from top to bottom, its ends included. A node's slot has the node's index.
fn chain(bundle: &Bundle, rows: &mut Rows) -> Vec<usize> {
    let (from, to) = (bundle.from, bundle.to);
    let (upper, lower) = if rows.slot(from).row <= rows.slot(to).row { (from, to) } else { (to, from) };
    let (mut chain, mut room) = (vec![upper], bundle.width);
    for row in rows.slot(upper).row + 1..rows.slot(lower).row {
        let height = if room > 0 { bundle.height() } else { 0 };
        chain.push(rows.add(Slot::new(row, rows.slot(lower).order, 0, std::mem::take(&mut room), height)));
    }
    chain.push(lower);
    chain.windows(2).for_each(|pair| rows.link(pair[0], pair[1]));
    chain
}

fn line(bundle: &Bundle, chain: &[usize], rows: &Rows, nodes: &[(usize, Rect)]) -> Vec<(i32, i32)> {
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
    if upper != bundle.from {
        points.reverse();
    }
    points
}
