//! Shapes that move together while a layout is put together.

use faultline_api::{Drawing, Graph, Rect, Room, Route};

const MARGIN: i32 = 12;

/// Some of a graph's nodes, groups and edges, each with its index.
#[derive(Default)]
pub(crate) struct Shapes {
    /// Holds everything, and the room that it needs.
    pub(crate) bounds: Rect,
    pub(crate) nodes: Vec<(usize, Rect)>,
    pub(crate) groups: Vec<(usize, Rect)>,
    pub(crate) edges: Vec<(usize, Route)>,
}

impl Shapes {
    pub(crate) fn shift(&mut self, dx: i32, dy: i32) {
        let placed = self.nodes.iter_mut().chain(&mut self.groups).map(|(_, rect)| rect);
        for rect in placed.chain([&mut self.bounds]) {
            *rect = Rect { left: rect.left + dx, top: rect.top + dy, right: rect.right + dx, bottom: rect.bottom + dy };
        }
        for (_, route) in &mut self.edges {
            shift_route(route, dx, dy);
        }
    }

    pub(crate) fn absorb(&mut self, other: Self) {
        self.bounds = union(self.bounds, other.bounds);
        self.nodes.extend(other.nodes);
        self.groups.extend(other.groups);
        self.edges.extend(other.edges);
    }

    /// The size of the drawing that these shapes would make.
    pub(crate) fn size(&self) -> (i32, i32) {
        (self.bounds.width() + 2 * MARGIN, self.bounds.height() + 2 * MARGIN)
    }

    /// How much the drawing can be enlarged in a room. Below 1, it does not fit.
    pub(crate) fn scale_in(&self, room: Room) -> f64 {
        let (width, height) = self.size();
        (f64::from(room.width) / f64::from(width)).min(f64::from(room.height) / f64::from(height))
    }

    pub(crate) fn into_drawing(mut self, graph: Graph) -> Drawing {
        self.shift(MARGIN - self.bounds.left, MARGIN - self.bounds.top);
        let group_count = self.groups.iter().map(|(index, _)| index + 1).max().unwrap_or(0);
        Drawing {
            width: self.bounds.right + MARGIN,
            height: self.bounds.bottom + MARGIN,
            nodes: by_index(self.nodes, graph.nodes.len()),
            edges: by_index(self.edges, graph.edges.len()),
            groups: by_index(self.groups, group_count),
            graph,
        }
    }
}

fn by_index<T: Clone + Default>(items: Vec<(usize, T)>, count: usize) -> Vec<T> {
    let mut table = vec![T::default(); count];
    for (index, item) in items {
        table[index] = item;
    }
    table
}

pub(crate) fn shift_route(route: &mut Route, dx: i32, dy: i32) {
    for (x, y) in route.points.iter_mut().chain([&mut route.label]) {
        *x += dx;
        *y += dy;
    }
}

pub(crate) fn union(a: Rect, b: Rect) -> Rect {
    Rect {
        left: a.left.min(b.left),
        top: a.top.min(b.top),
        right: a.right.max(b.right),
        bottom: a.bottom.max(b.bottom),
    }
}
