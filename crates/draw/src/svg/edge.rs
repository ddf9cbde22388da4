//! Edges, with their arrowheads and labels.

use super::rich;
use crate::label;
use faultline_api::{Drawing, Marks, Route};

const CORNER: i32 = 7;
const TWIN_OFFSET: i32 = 4;
const ARROW_LENGTH: i32 = 8;

type Point = (i32, i32);

/// Edges share lanes, so the paths are drawn over the rest. Where both enter one node, they run side by side.
pub(super) fn edges(drawing: &Drawing) -> Vec<String> {
    let edges = || drawing.graph.edges.iter().zip(&drawing.edges);
    let mut entered = vec![(false, false); drawing.nodes.len()];
    for (edge, _) in edges() {
        entered[edge.to].0 |= edge.marks.path;
        entered[edge.to].1 |= edge.marks.detour;
    }
    let entered = &entered;
    let layer = |class: &'static str, holds: fn(Marks) -> bool, offset: i32| {
        edges().filter(move |(edge, _)| holds(edge.marks)).map(move |(edge, route)| {
            let offset = if entered[edge.to] == (true, true) { offset } else { 0 };
            arrow(class, &beside(&route.points, offset, edge.marks.path && edge.marks.detour))
        })
    };
    let offset = if failing_path_keeps_right(drawing) { TWIN_OFFSET } else { -TWIN_OFFSET };
    let labels = edges().filter(|(edge, _)| !edge.label.is_empty()).map(|(edge, route)| {
        let (x, y) = route.label;
        format!(
            r#"<text class="figure-edge-label" x="{x}" y="{}">{}</text>"#,
            y + 4,
            rich(&label::caption(&edge.label))
        )
    });
    layer("", |marks| !marks.path && !marks.detour, offset)
        .chain(layer(" on-path", |marks| marks.path, offset))
        .chain(layer(" on-detour", |marks| marks.detour, -offset))
        .chain(labels)
        .collect()
}

/// Whether the failing path comes from the right where the two paths first meet again.
fn failing_path_keeps_right(drawing: &Drawing) -> bool {
    let edges = || drawing.graph.edges.iter().zip(&drawing.edges);
    let reach = |route: &Route| route.points.iter().map(|point| point.0).max();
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

pub(super) fn arrow(class: &str, points: &[Point]) -> String {
    let mut points = straightened(points);
    let [.., before, tip] = &mut points[..] else { return String::new() };
    let (x, y) = *tip;
    let (dx, dy) = if before.1 == y { ((x - before.0).signum(), 0) } else { (0, (y - before.1).signum()) };
    *tip = (x - dx * ARROW_LENGTH, y - dy * ARROW_LENGTH);
    let head = format!("M{x} {y}L{} {}l{} {}Z", tip.0 - 4 * dy, tip.1 - 4 * dx, 8 * dy, 8 * dx);
    format!(
        r#"<g class="figure-edge{class}"><path class="figure-shaft" d="{}"/><path class="figure-head" d="{head}"/></g>"#,
        shaft(&points)
    )
}

/// Without the points where nothing turns.
fn straightened(points: &[Point]) -> Vec<Point> {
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

pub(super) fn shaft(points: &[Point]) -> String {
    let is_curve = |a: Point, b: Point| a.0 != b.0 && a.1 != b.1;
    let mut path = format!("M{} {}", points[0].0, points[0].1);
    for (index, pair) in points.windows(2).enumerate() {
        let (from, (x, y)) = (pair[0], pair[1]);
        path += &match points.get(index + 2) {
            _ if is_curve(from, (x, y)) => {
                format!("C{} {middle} {x} {middle} {x} {y}", from.0, middle = (from.1 + y) / 2)
            }
            Some(&next) if !is_curve((x, y), next) => {
                let length = |to: Point| (to.0 - x).abs() + (to.1 - y).abs();
                let radius = CORNER.min(length(from) / 2).min(length(next) / 2);
                let towards =
                    |to: Point| format!("{} {}", x + (to.0 - x).signum() * radius, y + (to.1 - y).signum() * radius);
                format!("L{}Q{x} {y} {}", towards(from), towards(next))
            }
            _ => format!("L{x} {y}"),
        };
    }
    path
}
