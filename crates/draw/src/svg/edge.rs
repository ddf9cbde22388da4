//! Edges, with their arrowheads and labels.

use super::rich;
use crate::label;
use crate::strokes::{Pen, Point, straightened, strokes};
use faultline_api::Drawing;

const CORNER: i32 = 7;
const ARROW_LENGTH: i32 = 8;

pub(super) fn edges(drawing: &Drawing) -> Vec<String> {
    let labelled = drawing.graph.edges.iter().zip(&drawing.edges).filter(|(edge, _)| !edge.label.is_empty());
    let labels = labelled.map(|(edge, route)| {
        let (x, y) = route.label;
        format!(
            r#"<text class="figure-edge-label" x="{x}" y="{}">{}</text>"#,
            y + 4,
            rich(&label::caption(&edge.label))
        )
    });
    strokes(drawing).into_iter().map(|(pen, points)| arrow(class(pen), &points)).chain(labels).collect()
}

pub(super) fn class(pen: Pen) -> &'static str {
    match pen {
        Pen::Plain => "",
        Pen::FailingPath => " on-path",
        Pen::Path => " on-path passing",
        Pen::Detour => " on-detour",
    }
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

pub(crate) fn shaft(points: &[Point]) -> String {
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
