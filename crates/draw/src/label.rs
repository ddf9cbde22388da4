//! How much room text takes. Labels are set in a fixed-width font, so no font needs to be measured.

use faultline_api::{Edge, Node, Shape};
use unicode_width::UnicodeWidthChar;

pub(crate) const LINE_HEIGHT: i32 = 18;
/// How far a condition's tips stick out.
pub(crate) const TIP: i32 = 13;
/// Of the label of a machine's edge, which is a button.
pub(crate) const CALL_HEIGHT: i32 = 21;
const PADDING: i32 = 10;
const MAX_LINE_WIDTH: i32 = 310;
const MAX_LINES: usize = 3;
const MAX_CAPTION_WIDTH: i32 = 240;
const MAX_VALUE_WIDTH: i32 = 140;
/// Between a label and its value.
pub(crate) const VALUE_GAP: i32 = 14;

/// The plain digit for a subscript one.
fn subscript_digit(c: char) -> Option<char> {
    char::from_digit(u32::from(c).wrapping_sub('₀'.into()), 10)
}

/// Splits text where its subscripts start and end. Each run says whether it is one, and then has plain digits.
pub fn subscript_runs(text: &str) -> Vec<(bool, String)> {
    let characters: Vec<_> =
        text.chars().map(|c| subscript_digit(c).map_or((false, c), |digit| (true, digit))).collect();
    characters.chunk_by(|a, b| a.0 == b.0).map(|run| (run[0].0, run.iter().map(|it| it.1).collect())).collect()
}

/// In tenths of a pixel, in a node's 14-pixel type.
fn advance(c: char) -> i32 {
    if subscript_digit(c).is_some() { 62 } else { 85 * c.width().unwrap_or(1) as i32 }
}

pub(crate) fn width(text: &str) -> i32 {
    text.chars().take(1000).map(advance).sum::<i32>() / 10
}

/// `text`, or as much of it as fits with an ellipsis.
pub(crate) fn shorten(text: &str, room: i32) -> String {
    if width(text) <= room {
        return text.to_owned();
    }
    let mut used = advance('…');
    let fits = |&c: &char| {
        used += advance(c);
        used <= room * 10
    };
    format!("{}…", text.chars().take_while(fits).collect::<String>().trim_end())
}

/// The label of an edge or a group, as it is drawn.
pub(crate) fn caption(text: &str) -> String {
    shorten(text, MAX_CAPTION_WIDTH)
}

/// Captions are in 12-pixel type.
pub(crate) fn caption_width(text: &str) -> i32 {
    width(text).min(MAX_CAPTION_WIDTH) * 12 / 14
}

/// The label of a machine's edge, with a sign for what its colour or its dashes say.
pub(crate) fn call(edge: &Edge) -> String {
    let signs = [(edge.marks.path, "!"), (edge.marks.idle, "?")];
    caption(&edge.label) + &signs.iter().filter_map(|(set, sign)| set.then_some(*sign)).collect::<String>()
}

pub(crate) fn call_width(edge: &Edge) -> i32 {
    width(&call(edge)) + 4
}

/// A node's label, broken into a few short lines.
pub(crate) fn lines(label: &str) -> Vec<String> {
    let mut lines = Vec::new();
    let mut rest = label.trim();
    while lines.len() + 1 < MAX_LINES
        && let Some(end) = line_end(rest)
    {
        lines.push(shorten(rest[..end].trim_end(), MAX_LINE_WIDTH));
        rest = rest[end..].trim_start();
    }
    lines.push(shorten(&rest.replace('\n', " "), MAX_LINE_WIDTH));
    lines
}

/// Where to break `text`, if it needs it: best outside brackets, next best at a connective, and then as late as can be.
fn line_end(text: &str) -> Option<usize> {
    let (mut used, mut depth, mut best) = (0, 0, None);
    for (at, c) in text.char_indices() {
        match c {
            '\n' => return Some(at),
            '(' | '[' => depth += 1,
            ')' | ']' => depth -= 1,
            ' ' => {
                let joins =
                    text[at + 1..].starts_with(['∧', '∨', '⇒', '&', '|']) || text[..at].ends_with([':', ';', ',']);
                let is_long_enough = 3 * used > MAX_LINE_WIDTH * 10;
                best = best.max(Some((is_long_enough, 3 * i32::from(joins) - 2 * depth, at)));
            }
            _ => {}
        }
        used += advance(c);
        if used > MAX_LINE_WIDTH * 10 {
            return best.map(|(.., at)| at);
        }
    }
    None
}

/// The room for the line number that opens a node.
pub(crate) fn gutter(node: &Node) -> i32 {
    match &node.at {
        Some(at) if node.shape != Shape::Ellipsis => 7 * at.line.to_string().len() as i32 + 13,
        _ => 0,
    }
}

/// A node's value, the deviated run's and the correction, as they are drawn: "2", "(3)" and "→ 1". Any may be empty.
pub(crate) fn values(node: &Node) -> [String; 3] {
    let drawn = |before: &str, value: &str, after: &str| {
        if value.is_empty() { String::new() } else { format!("{before}{}{after}", shorten(value, MAX_VALUE_WIDTH)) }
    };
    [drawn("", &node.value, ""), drawn("(", &node.deviated_value, ")"), drawn("→ ", &node.corrected, "")]
}

pub(crate) fn values_width(node: &Node) -> i32 {
    let widths = values(node).into_iter().filter(|text| !text.is_empty()).map(|text| width(&text) + VALUE_GAP / 2);
    widths.reduce(|sum, width| sum + width).map_or(0, |sum| sum + VALUE_GAP / 2)
}

/// The room for the sign that a fold can be opened.
pub(crate) fn opener(node: &Node) -> i32 {
    if node.fold.as_ref().is_some_and(|fold| !fold.opens.is_empty()) { 14 } else { 0 }
}

/// From a node's side to what it holds.
pub(crate) fn inset(node: &Node) -> i32 {
    match node.shape {
        Shape::Condition => TIP + 2,
        Shape::Rounded => PADDING + 3,
        Shape::Box | Shape::Stack => PADDING - 1,
        Shape::Ellipsis => 4,
    }
}

/// A node's width and height, both even.
pub(crate) fn size(node: &Node) -> (i32, i32) {
    let lines = lines(&node.label);
    let text = lines.iter().map(|line| width(line)).max().unwrap_or(0);
    let padding = match node.shape {
        Shape::Ellipsis => 0,
        Shape::Stack => PADDING + 6,
        Shape::Box | Shape::Condition | Shape::Rounded => PADDING,
    };
    (
        (text + gutter(node) + opener(node) + values_width(node) + 2 * inset(node) + 3) / 2 * 2,
        lines.len() as i32 * LINE_HEIGHT + padding,
    )
}
