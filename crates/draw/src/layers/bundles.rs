//! Edges that share a line, with their labels one above the other.

use crate::label;
use faultline_api::{Arrangement, Graph, Route};
use std::collections::BTreeMap;

const LABEL_HEIGHT: i32 = 16;
const LABEL_GAP: i32 = 5;

pub(super) struct Bundle {
    pub(super) from: usize,
    pub(super) to: usize,
    /// Each with the room that its label needs.
    edges: Vec<(usize, i32)>,
    pub(super) width: i32,
    line_height: i32,
}

/// A node's self-loops share a line. So do a machine's edges that have the same ends and look alike.
pub(super) fn of(graph: &Graph) -> Vec<Bundle> {
    let is_machine = graph.arrangement == Arrangement::Machine;
    let line_height = if is_machine { label::CALL_HEIGHT } else { LABEL_HEIGHT };
    let (mut bundles, mut places) = (Vec::new(), BTreeMap::new());
    for (index, edge) in graph.edges.iter().enumerate() {
        let (from, to) = (edge.from, edge.to);
        let look = (from != to).then_some((
            edge.marks.path,
            edge.marks.detour,
            edge.marks.idle,
            (!is_machine).then_some(index),
        ));
        let place = *places.entry((from, to, look)).or_insert(bundles.len());
        if place == bundles.len() {
            bundles.push(Bundle { from, to, edges: Vec::new(), width: 0, line_height });
        }
        let width = if is_machine { label::call_width(edge) } else { label::caption_width(&edge.label) };
        let room = if edge.label.is_empty() { 0 } else { width + 2 * LABEL_GAP };
        let bundle = &mut bundles[place];
        bundle.edges.push((index, room));
        bundle.width = bundle.width.max(room);
    }
    bundles
}

impl Bundle {
    pub(super) fn height(&self) -> i32 {
        self.edges.len() as i32 * self.line_height
    }

    /// The labels stand to the right of `(x, y)`.
    pub(super) fn routes(&self, points: Vec<(i32, i32)>, (x, y): (i32, i32)) -> Vec<(usize, Route)> {
        let first = y - (self.height() - self.line_height) / 2;
        let route = |(row, &(edge, room)): (i32, &(usize, i32))| {
            (edge, Route { points: points.clone(), label: (x + room / 2, first + row * self.line_height) })
        };
        (0..).zip(&self.edges).map(route).collect()
    }
}
