//! Edges that share a line, with their labels one above the other.

use crate::label;
use faultline_api::{Arrangement, Graph, Rect, Route};
use std::collections::BTreeMap;

const LABEL_HEIGHT: i32 = 16;
const LABEL_GAP: i32 = 5;
/// How far a self-loop sticks out, and half its height.
const LOOP: (i32, i32) = (20, 7);
const MACHINE_LOOP: (i32, i32) = (26, 9);

pub(crate) struct Bundle {
    pub(crate) from: usize,
    pub(crate) to: usize,
    /// Each with the room that its label needs.
    edges: Vec<(usize, i32)>,
    pub(crate) width: i32,
    line_height: i32,
    bow: (i32, i32),
}

/// A node's self-loops share a line. So do a machine's edges that have the same ends and look alike.
pub(crate) fn of(graph: &Graph) -> Vec<Bundle> {
    let is_machine = graph.arrangement == Arrangement::Machine;
    let (line_height, bow) = if is_machine { (label::CALL_HEIGHT, MACHINE_LOOP) } else { (LABEL_HEIGHT, LOOP) };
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
            bundles.push(Bundle { from, to, edges: Vec::new(), width: 0, line_height, bow });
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
    pub(crate) fn height(&self) -> i32 {
        self.edges.len() as i32 * self.line_height
    }

    /// The room that self-loops need beside their node.
    pub(crate) fn reach(&self) -> i32 {
        self.bow.0 + self.width
    }

    /// Self-loops as one bow on a side of their node, and the room that they take.
    pub(crate) fn beside(&self, node: Rect, is_right: bool) -> (Vec<(usize, Route)>, Rect) {
        let (y, (side, outwards)) = (node.centre().1, if is_right { (node.right, 1) } else { (node.left, -1) });
        let (near, far, end) = (side - 2 * outwards, side + self.bow.0 * outwards, side + self.reach() * outwards);
        let bow = [(near, -1), (far, -1), (far, 1), (near, 1)].map(|(x, down)| (x, y + down * self.bow.1));
        let mut routes = self.routes(bow.into(), (far, y));
        routes.iter_mut().for_each(|(_, route)| route.label.0 = far + (route.label.0 - far) * outwards);
        (
            routes,
            Rect {
                left: side.min(end),
                top: y - self.height() / 2,
                right: side.max(end),
                bottom: y + self.height() / 2,
            },
        )
    }

    /// The labels stand to the right of `(x, y)`.
    pub(crate) fn routes(&self, points: Vec<(i32, i32)>, (x, y): (i32, i32)) -> Vec<(usize, Route)> {
        let first = y - (self.height() - self.line_height) / 2;
        let route = |(row, &(edge, room)): (i32, &(usize, i32))| {
            (edge, Route { points: points.clone(), label: (x + room / 2, first + row * self.line_height) })
        };
        (0..).zip(&self.edges).map(route).collect()
    }
}
