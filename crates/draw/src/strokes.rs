//! The lines that are drawn for the edges of a flowchart or a tree, in SVG and in TikZ alike.

use faultline_api::{Drawing, Graph, Marks, Route};

const TWIN_OFFSET: i32 = 4;

pub(crate) type Point = (i32, i32);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pen {
    Plain,
    FailingPath,
    /// The path of a run that does not fail.
    Path,
    Detour,
}

impl Pen {
    /// The pen for the edges that are marked as on the path.
    pub(crate) fn of_path(graph: &Graph) -> Self {
        if graph.passes { Self::Path } else { Self::FailingPath }
    }
}

/// Edges share lanes, so the paths come last, to be drawn over the rest. Where both enter one node, they run side by
/// side. An edge within a block has no line.
pub(crate) fn strokes(drawing: &Drawing) -> Vec<(Pen, Vec<Point>)> {
    let edges = || {
        drawing.graph.edges.iter().zip(&drawing.edges).filter(|(_, route)| route.points.first() != route.points.last())
    };
    let mut entered = vec![(false, false); drawing.nodes.len()];
    for (edge, _) in edges() {
        entered[edge.to].0 |= edge.marks.path;
        entered[edge.to].1 |= edge.marks.detour;
    }
    let entered = &entered;
    let layer = |pen: Pen, holds: fn(Marks) -> bool, offset: i32| {
        edges().filter(move |(edge, _)| holds(edge.marks)).map(move |(edge, route)| {
            let offset = if entered[edge.to] == (true, true) { offset } else { 0 };
            (pen, beside(&route.points, offset, edge.marks.path && edge.marks.detour))
        })
    };
    let offset = if failing_path_keeps_right(drawing) { TWIN_OFFSET } else { -TWIN_OFFSET };
    layer(Pen::Plain, |marks| !marks.path && !marks.detour, offset)
        .chain(layer(Pen::of_path(&drawing.graph), |marks| marks.path, offset))
        .chain(layer(Pen::Detour, |marks| marks.detour, -offset))
        .collect()
}

/// Whether the failing path comes from the right where the two paths first meet again.
fn failing_path_keeps_right(drawing: &Drawing) -> bool {
    let edges = || drawing.graph.edges.iter().zip(&drawing.edges);
    let end = |route: &Route| route.points.last().map(|point| point.0);
    let reach =
        |route: &Route| route.points.iter().rev().map(|point| point.0).find(|&x| Some(x) != end(route)).or(end(route));
    let mut meetings = edges().filter(|(edge, _)| edge.marks.path && !edge.marks.detour).filter_map(|(path, own)| {
        let (_, other) = edges().find(|(edge, _)| edge.to == path.to && edge.marks.detour)?;
        Some(reach(own) >= reach(other))
    });
    meetings.next().unwrap_or(true)
}

/// A parallel route, to the right where it goes down. Its first stretch stays, unless it `starts_aside`.
fn beside(points: &[Point], offset: i32, starts_aside: bool) -> Vec<Point> {
    let points = straightened(points);
    let mut moved = points.clone();
    for (index, pair) in points.windows(2).enumerate().skip(usize::from(points.len() > 2 && !starts_aside)) {
        let (dx, dy) = ((pair[1].0 - pair[0].0).signum(), (pair[1].1 - pair[0].1).signum());
        for point in &mut moved[index..index + 2] {
            *point = (point.0 + dy * offset, point.1 - dx * offset);
        }
    }
    moved
}

/// Without the points where nothing turns.
pub(crate) fn straightened(points: &[Point]) -> Vec<Point> {
    let mut kept: Vec<Point> = Vec::new();
    for &point in points {
        if let [.., a, b] = kept[..]
            && ((a.0 == b.0 && b.0 == point.0) || (a.1 == b.1 && b.1 == point.1))
        {
            kept.pop();
        }
        kept.push(point);
    }
    kept
}
