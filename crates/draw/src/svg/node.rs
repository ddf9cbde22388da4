//! One node: its outline, its text and its marks.

use super::{escaped, rectangle, rich};
use crate::label::{self, TIP};
use crate::parts::{self, Inscription, Writing};
use faultline_api::{Marks, Node, Rect, Shape};

pub(super) const DEVIATED: &str = r#"<circle class="figure-badge-deviated" r="8.5"/><path class="figure-badge-sign" d="M0-5V-1L-3.3 2.3V4.6M0-1L3.3 2.3V4.6"/>"#;
pub(super) const MCS: &str = r#"<path class="figure-badge-mcs" d="M0-8.5L8.5 0 0 8.5-8.5 0Z"/>"#;
pub(super) const FAILED: &str =
    r#"<circle class="figure-badge-failed" r="8.5"/><path class="figure-badge-sign" d="M-3-3L3 3M3-3L-3 3"/>"#;

pub(super) fn node(index: usize, node: &Node, rect: Rect, passes: bool) -> String {
    let marks = node.marks;
    let mut attributes = format!(r#"data-node="{index}" tabindex="-1""#);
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
        escaped(&description(node, passes)),
        outline(node.shape, if node.shape == Shape::Box && (marks.mcs || marks.failed) { inside(rect) } else { rect }),
        text(node, rect),
        badges(marks, rect, node.shape),
    )
}

pub(super) fn chosen<const N: usize>(words: [(bool, &str); N]) -> Vec<&str> {
    words.into_iter().filter_map(|(set, word)| set.then_some(word)).collect()
}

/// A marked line of a block keeps clear of its neighbours' outlines, which would cover its own.
fn inside(rect: Rect) -> Rect {
    Rect { top: rect.top + 1, bottom: rect.bottom - 1, ..rect }
}

/// What a screen reader says, and a tooltip shows.
fn description(node: &Node, passes: bool) -> String {
    let place = node.at.as_ref().map(|at| format!("Line {at}: ")).unwrap_or_default();
    let marks = node.marks;
    let (value, corrected) = (format!("with {}", node.value), format!("corrected to {}", node.corrected));
    let deviated = format!("or {} in the deviated run", node.deviated_value);
    let words = chosen([
        (true, &node.label),
        (!node.value.is_empty(), &value),
        (!node.deviated_value.is_empty(), &deviated),
        (!node.corrected.is_empty(), &corrected),
        (marks.path, if passes { "on the path" } else { "on the failing path" }),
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
        Shape::Box => rectangle("figure-outline", rect, 2),
        Shape::Rounded => rectangle("figure-outline", rect, 14),
        Shape::Ellipsis => rectangle("figure-target", rect, 3),
        Shape::Stack => parts::cards(rect).map(|card| rectangle("figure-outline", card, 4)).concat(),
        Shape::Condition => {
            let (middle, from, to) = (rect.centre().1, left + TIP, right - TIP);
            format!(
                r#"<path class="figure-outline" d="M{left} {middle}L{from} {top}H{to}L{right} {middle}L{to} {bottom}H{from}Z"/>"#
            )
        }
    }
}

pub(super) fn text(node: &Node, rect: Rect) -> String {
    let middle = rect.centre().1 - if node.shape == Shape::Stack { 3 } else { 0 };
    let rule = |x: i32| format!(r#"<path class="figure-rule" d="M{x} {}v16"/>"#, middle - 8);
    let chip = |left: i32| {
        let right = left + label::values_width(node) - 4;
        rectangle("figure-chip", Rect { left, top: middle - 9, right, bottom: middle + 9 }, 4)
    };
    let element = |Inscription { writing, text, x, y }| {
        let anchor = if writing == Writing::CentredLabel { "middle" } else { "start" };
        let (class, backdrop) = match writing {
            Writing::LineNumber => ("figure-line", rule(x + label::gutter(node) - 8)),
            Writing::Label | Writing::CentredLabel => ("figure-label", String::new()),
            Writing::Value => ("figure-value", chip(x - 5)),
            Writing::DeviatedValue => ("figure-deviated-value", String::new()),
            Writing::Correction => ("figure-correction", String::new()),
        };
        format!(r#"{backdrop}<text class="{class}" text-anchor="{anchor}" x="{x}" y="{y}">{}</text>"#, rich(&text))
    };
    let opener = format!(r#"<path class="figure-sign" d="M{} {}l4 4-4 4"/>"#, rect.right - 14, middle - 4);
    parts::inscriptions(node, rect)
        .into_iter()
        .map(element)
        .chain((label::opener(node) > 0).then_some(opener))
        .collect()
}

pub(super) fn badges(marks: Marks, rect: Rect, shape: Shape) -> String {
    let badges = chosen([(marks.mcs, MCS), (marks.deviated, DEVIATED), (marks.failed, FAILED)]);
    let place = |(nth, badge)| {
        let (x, y) = parts::mark_place(shape, rect, nth);
        placed(badge, x, y)
    };
    (0..).zip(badges).map(place).collect()
}

pub(super) fn placed(markup: &str, x: i32, y: i32) -> String {
    format!(r#"<g transform="translate({x} {y})">{markup}</g>"#)
}
