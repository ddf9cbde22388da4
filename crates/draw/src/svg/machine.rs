//! A state machine, in which each edge is a button.

use super::edge::{arrow, shaft};
use super::node::{badges, chosen, outline, text};
use super::{escaped, rectangle};
use crate::label::{self, CALL_HEIGHT};
use faultline_api::{Drawing, Edge, Marks, Node, Rect, Route, Shape};
use std::collections::BTreeSet;

pub(super) fn markup(drawing: &Drawing) -> String {
    let (graph, mut drawn) = (&drawing.graph, BTreeSet::new());
    let is_ring = crate::ring::suits(graph);
    let edges = graph.edges.iter().zip(&drawing.edges).enumerate();
    let mut parts: Vec<_> = edges
        .map(|(index, (it, route))| edge(drawing, index, it, route, drawn.insert(&route.points), is_ring))
        .collect();
    parts.extend(graph.nodes.iter().zip(&drawing.nodes).enumerate().map(|(index, (it, &rect))| state(index, it, rect)));
    parts.join("\n")
}

/// As classes, and as words.
pub(super) fn looks(marks: Marks) -> (String, String) {
    let classes = chosen([(marks.path, " unexpected"), (marks.detour, " missing"), (marks.idle, " uncertain")]);
    let words = [(marks.path, ", not expected"), (marks.detour, ", expected but missing"), (marks.idle, ", uncertain")];
    (classes.concat(), chosen(words).concat() + if marks.failed { ", where a call can fail" } else { "" })
}

/// Only the first of the edges that share a line draws it, unless another is chosen.
fn edge(drawing: &Drawing, index: usize, edge: &Edge, route: &Route, is_first: bool, is_ring: bool) -> String {
    let ((classes, words), class) = (looks(edge.marks), if is_first { "" } else { " shared" });
    let (line, path) = match route.points[..] {
        [tail, control, head] if is_ring => curve(class, tail, control, head),
        _ => (arrow(class, &route.points), shaft(&route.points)),
    };
    if edge.label.is_empty() {
        return format!(r#"<g class="figure-call figure-start{classes}">{line}</g>"#);
    }
    let name = |node: usize| drawing.graph.nodes[node].label.lines().next().unwrap_or_default();
    let description = escaped(&format!("{}, from {} to {}{words}", edge.label, name(edge.from), name(edge.to)));
    let role = if edge.marks.detour { "img" } else { "button" };
    let ((x, y), half) = (route.label, label::call_width(edge) / 2 + 1);
    let target = Rect { left: x - half, top: y - CALL_HEIGHT / 2, right: x + half, bottom: y + CALL_HEIGHT / 2 };
    let reach = if is_first { format!(r#"<path class="figure-reach" d="{path}"/>"#) } else { String::new() };
    format!(
        r#"<g class="figure-call{classes}" data-edge="{index}" tabindex="-1" role="{role}"><title>{description}</title>{reach}{line}{}<text class="figure-label" text-anchor="middle" x="{x}" y="{}">{}</text></g>"#,
        rectangle("figure-target", target, 4),
        y + 5,
        escaped(&label::call(edge)),
    )
}

/// An arrow along a quadratic curve, and its path.
fn curve(class: &str, tail: (i32, i32), control: (i32, i32), (x, y): (i32, i32)) -> (String, String) {
    let (dx, dy) = (f64::from(x - control.0), f64::from(y - control.1));
    let length = dx.hypot(dy).max(1.0);
    let behind = |back: f64, aside: f64| {
        let (left, up) = ((dx * back + dy * aside) / length, (dy * back - dx * aside) / length);
        format!("{} {}", x - left.round() as i32, y - up.round() as i32)
    };
    let path = format!("M{} {}Q{} {} {}", tail.0, tail.1, control.0, control.1, behind(9.0, 0.0));
    let head = format!("M{x} {y}L{}L{}Z", behind(11.0, 4.5), behind(11.0, -4.5));
    let parts = format!(r#"<path class="figure-shaft" d="{path}"/><path class="figure-head" d="{head}"/>"#);
    (format!(r#"<g class="figure-edge{class}">{parts}</g>"#), path)
}

fn state(index: usize, node: &Node, rect: Rect) -> String {
    let (classes, words) = looks(node.marks);
    let (kind, start) = if node.shape == Shape::Ellipsis { ("figure-start", "Start: ") } else { ("figure-state", "") };
    let label = escaped(&node.label);
    format!(
        r#"<g class="figure-node {kind}{classes}" data-node="{index}" tabindex="-1" role="img" aria-label="{start}{label}{words}"><title>{label}</title>{}{}{}</g>"#,
        outline(node.shape, rect),
        text(node, rect),
        badges(Marks { failed: node.marks.failed, ..Marks::default() }, rect, node.shape),
    )
}
