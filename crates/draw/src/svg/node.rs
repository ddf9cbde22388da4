//! One node: its outline, its text and its marks.

use super::{escaped, rectangle, rich};
use crate::label::{self, LINE_HEIGHT, TIP};
use faultline_api::{Marks, Node, Rect, Shape};

pub(super) const DEVIATED: &str = r#"<circle class="figure-badge-deviated" r="8.5"/><path class="figure-badge-sign" d="M0-5V-1L-3.3 2.3V4.6M0-1L3.3 2.3V4.6"/>"#;
pub(super) const MCS: &str = r#"<path class="figure-badge-mcs" d="M0-8.5L8.5 0 0 8.5-8.5 0Z"/>"#;
pub(super) const FAILED: &str =
    r#"<circle class="figure-badge-failed" r="8.5"/><path class="figure-badge-sign" d="M-3-3L3 3M3-3L-3 3"/>"#;

pub(super) fn node(index: usize, node: &Node, rect: Rect) -> String {
    let marks = node.marks;
    let mut attributes = format!(r#"data-node="{index}" tabindex="-1" aria-label="{}""#, escaped(&description(node)));
    attributes += match (&node.fold, node.steerable) {
        (Some(_), _) => r#" role="button" aria-expanded="false""#,
        (None, true) if marks.deviated => r#" role="button" aria-pressed="true""#,
        (None, true) => r#" role="button" aria-pressed="false""#,
        (None, false) => r#" role="img""#,
    };
    if let Some(at) = &node.at {
        attributes += &format!(r#" data-line="{}" data-at="{at}""#, at.line);
    }
    let state = chosen([(marks.path, "path"), (marks.deviated, "deviated"), (marks.mcs, "mcs")]).join(" ");
    if !state.is_empty() {
        attributes += &format!(r#" data-state="{state}""#);
    }
    let classes =
        chosen([(true, "figure-node"), (marks.detour, "on-detour"), (marks.idle, "idle"), (marks.failed, "failed")]);
    format!(
        r#"<g class="{}" {attributes}><title>{}</title>{}{}{}</g>"#,
        classes.join(" "),
        escaped(&node.label),
        outline(node.shape, rect),
        text(node, rect),
        badges(marks, rect, node.shape),
    )
}

pub(super) fn chosen<const N: usize>(words: [(bool, &str); N]) -> Vec<&str> {
    words.into_iter().filter_map(|(set, word)| set.then_some(word)).collect()
}

/// What a screen reader says.
fn description(node: &Node) -> String {
    let place = node.at.as_ref().map(|at| format!("Line {at}: ")).unwrap_or_default();
    let marks = node.marks;
    let words = chosen([
        (true, &node.label),
        (marks.path, "on the failing path"),
        (marks.detour, "on the deviated path"),
        (marks.deviated, "deviated"),
        (marks.mcs, "in an MCS"),
        (marks.failed, "where the run fails"),
        (marks.idle, "not reached"),
    ]);
    place + &words.join(", ")
}

pub(super) fn outline(shape: Shape, rect: Rect) -> String {
    let Rect { left, top, right, bottom } = rect;
    match shape {
        Shape::Box => rectangle("figure-outline", rect, 3),
        Shape::Rounded => rectangle("figure-outline", rect, 15),
        Shape::Ellipsis => rectangle("figure-target", rect, 3),
        Shape::Stack => {
            let card = |by: i32| Rect {
                left: left + 2 * by,
                top: top + 2 * by,
                right: right - 2 * by,
                bottom: bottom - 6 + by,
            };
            [6, 3, 0].map(|by| rectangle("figure-outline", card(by), 4)).concat()
        }
        Shape::Condition => {
            let (middle, from, to) = (rect.centre().1, left + TIP, right - TIP);
            format!(
                r#"<path class="figure-outline" d="M{left} {middle}L{from} {top}H{to}L{right} {middle}L{to} {bottom}H{from}Z"/>"#
            )
        }
    }
}

pub(super) fn text(node: &Node, rect: Rect) -> String {
    let lines = label::lines(&node.label);
    let (centre, middle) = rect.centre();
    let middle = middle - if node.shape == Shape::Stack { 3 } else { 0 };
    let gutter = label::gutter(node);
    let first = middle + 4 - (lines.len() as i32 - 1) * LINE_HEIGHT / 2;
    let start = rect.left + label::inset(node);
    let number = node.at.as_ref().filter(|_| gutter > 0).map(|at| {
        let rule = format!(r#"<path class="figure-rule" d="M{} {}v16"/>"#, start + gutter - 8, middle - 8);
        format!(r#"<text class="figure-line" x="{start}" y="{}">{}</text>{rule}"#, middle + 4, at.line)
    });
    let opener = label::opener(node);
    let sign =
        (opener > 0).then(|| format!(r#"<path class="figure-sign" d="M{} {}l4 4-4 4"/>"#, rect.right - 14, middle - 4));
    let lines = (0..).zip(&lines).map(|(row, line)| {
        let (x, y) = (centre + (gutter - opener) / 2, first + row * LINE_HEIGHT);
        format!(r#"<text class="figure-label" x="{x}" y="{y}">{}</text>"#, rich(line))
    });
    number.into_iter().chain(lines).chain(sign).collect()
}

/// Marks sit on the top edge, from the right.
pub(super) fn badges(marks: Marks, rect: Rect, shape: Shape) -> String {
    let corner = rect.right - if shape == Shape::Box || shape == Shape::Stack { 1 } else { TIP };
    let badges = chosen([(marks.mcs, MCS), (marks.deviated, DEVIATED), (marks.failed, FAILED)]);
    (0..).zip(badges).map(|(place, badge)| placed(badge, corner - 19 * place, rect.top - 1)).collect()
}

pub(super) fn placed(markup: &str, x: i32, y: i32) -> String {
    format!(r#"<g transform="translate({x} {y})">{markup}</g>"#)
}
