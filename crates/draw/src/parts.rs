//! Where the texts and the marks of a node or a frame go, in SVG and in TikZ alike.

use crate::label::{
    LINE_HEIGHT, TIP, VALUE_GAP, caption_width, gutter, inset, lines, opener, values, values_width, width,
};
use faultline_api::{Drawing, Node, Rect, Shape};
use std::iter::successors;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Writing {
    LineNumber,
    /// A line of the label, which starts at its place.
    Label,
    /// A line of the label, which has its middle at its place.
    CentredLabel,
    Value,
    DeviatedValue,
    Correction,
}

/// One text of a node, with the place of its baseline.
pub(crate) struct Inscription {
    pub(crate) writing: Writing,
    pub(crate) text: String,
    pub(crate) x: i32,
    pub(crate) y: i32,
}

/// All that is written in a node. A statement's label starts after its line number, so that those of a block line up.
pub(crate) fn inscriptions(node: &Node, rect: Rect) -> Vec<Inscription> {
    let (lines, gutter) = (lines(&node.label), gutter(node));
    let (centre, middle) = rect.centre();
    let baseline = middle + if node.shape == Shape::Stack { 1 } else { 4 };
    let start = rect.left + inset(node);
    let mut all = Vec::new();
    if let Some(at) = node.at.as_ref().filter(|_| gutter > 0) {
        all.push(Inscription { writing: Writing::LineNumber, text: at.line.to_string(), x: start, y: baseline });
    }
    let (writing, x) =
        if gutter > 0 { (Writing::Label, start + gutter) } else { (Writing::CentredLabel, centre - opener(node) / 2) };
    let first = baseline - (lines.len() as i32 - 1) * LINE_HEIGHT / 2;
    all.extend((0..).zip(lines).map(|(row, text)| Inscription { writing, text, x, y: first + row * LINE_HEIGHT }));
    let mut x = rect.right - inset(node) - values_width(node) + VALUE_GAP - 2;
    for (writing, text) in [Writing::Value, Writing::DeviatedValue, Writing::Correction].into_iter().zip(values(node)) {
        if !text.is_empty() {
            let next = x + width(&text) + VALUE_GAP / 2;
            all.push(Inscription { writing, text, x, y: baseline });
            x = next;
        }
    }
    all
}

/// Where a group's label and its note start, on either side of the way in.
pub(crate) fn title_places(drawing: &Drawing, index: usize) -> [(i32, i32); 2] {
    let (graph, frame) = (&drawing.graph, drawing.groups[index]);
    let is_inside = |node: &Node| successors(node.group, |&it| graph.groups[it].parent).any(|it| it == index);
    let entrance = graph.nodes.iter().position(is_inside).map_or(frame, |head| drawing.nodes[head]).centre().0;
    let baseline = frame.top + 18;
    [(entrance - 11 - caption_width(&graph.groups[index].label), baseline), (entrance + 11, baseline)]
}

/// Where a node's marks go, the first at the right. A plain statement has them on its side, since in a block its top
/// belongs to the line above.
pub(crate) fn mark_place(shape: Shape, rect: Rect, nth: i32) -> (i32, i32) {
    match shape {
        Shape::Box if nth == 0 => (rect.right + 3, rect.centre().1),
        Shape::Box => (rect.left - 3, rect.centre().1),
        Shape::Stack => (rect.right - 1 - 19 * nth, rect.top - 1),
        _ => (rect.right - TIP - 19 * nth, rect.top - 1),
    }
}

/// The cards of a stack, from the back to the front.
pub(crate) fn cards(Rect { left, top, right, bottom }: Rect) -> [Rect; 3] {
    [6, 3, 0].map(|by| Rect { left: left + 2 * by, top: top + 2 * by, right: right - 2 * by, bottom: bottom - 6 + by })
}
