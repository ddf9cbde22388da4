//! Writes a picture of memory as SVG. The page's style sheet gives it its colours and type.

use super::figure::{PADDING, name_width};
use super::route::Arrow;
use super::{GRID, RIM, Scene, words};
use crate::strokes::Point;
use crate::svg::{self, escaped, shaft};
use faultline_api::{BoxForm, BoxRole, Content, MemoryBox, Rect, Slot};

/// A picture that is too wide shrinks to this many percent, and then scrolls.
const LEAST_SCALE: i32 = 70;
/// From the middle of a line of text to its baseline.
const BASELINE: i32 = 4;
const HEAD_LENGTH: i32 = 8;

/// The picture's size does not depend on its arrows, so that its scale stays the same as they move.
pub(super) fn markup(scene: &Scene, arrows: &[Arrow], least_width: i32, room: i32) -> String {
    let (right, bottom) = scene.extent();
    // An arrow may run along the very top, so the picture starts a little above that.
    let (width, height) = (least_width.max(right + RIM), bottom + RIM + 4);
    // In hundredths of the page's rem, so that projector mode enlarges it.
    let shown = room.max(width * LEAST_SCALE / 100) * 100 / 16;
    let mut svg = format!(r#"<svg viewBox="0 -2 {width} {height}" width="{}.{:02}em">"#, shown / 100, shown % 100);
    svg.extend((0..scene.boxes.len()).map(|index| holder(scene, index, arrows)));
    // Arrows merge, so those that stand out are drawn last.
    for look in [" faint", "", " changed"] {
        svg.extend(arrows.iter().filter(|it| look_of(scene, it) == look).map(|it| arrow(scene, it, look)));
    }
    svg + "</svg>"
}

fn look_of(scene: &Scene, arrow: &Arrow) -> &'static str {
    let holder = &scene.boxes[arrow.from];
    match holder.role {
        _ if holder.slots[arrow.slot].is_changed => " changed",
        BoxRole::Waiting | BoxRole::Lost => " faint",
        _ => "",
    }
}

fn rectangle(class: &str, it: Rect, radius: i32) -> String {
    svg::rectangle(&format!("memory-{class}"), it, radius)
}

/// `class` may go on to say how the text is aligned: `middle` or `end`.
fn text(class: &str, (x, y): Point, content: &str) -> String {
    format!(r#"<text class="memory-{class}" x="{x}" y="{}">{}</text>"#, y + BASELINE, escaped(content))
}

fn holder(scene: &Scene, index: usize, arrows: &[Arrow]) -> String {
    let (own, figure) = (&scene.boxes[index], &scene.figures[index]);
    let class = match own.role {
        _ if own.form == BoxForm::Fold => "fold",
        BoxRole::Running => "running",
        BoxRole::Waiting => "waiting",
        BoxRole::Variable => "variable",
        BoxRole::Allocated => "allocated",
        BoxRole::Lost => "lost",
    };
    let radius = if matches!(own.role, BoxRole::Allocated | BoxRole::Lost) { 6 } else { 2 };
    let (title, new) = (words::title(own), if own.is_new { " new" } else { "" });
    let mut svg = format!(r#"<g class="memory-box {class}{new}" data-box="{}">"#, escaped(&own.title));
    svg.extend(figure.solids.iter().map(|&solid| rectangle("paper", solid, radius)));
    if own.form == BoxForm::Fold {
        svg += &text("name middle", figure.title.centre(), &title);
    } else {
        svg += &rectangle("heading", figure.title, radius);
        svg += &text("title", (figure.title.left + PADDING, figure.title.centre().1), &title);
        for (nth, (slot, &area)) in own.slots.iter().zip(&figure.slots).enumerate() {
            let dot = arrows.iter().find(|it| (it.from, it.slot) == (index, nth)).and_then(|it| it.points.first());
            let changed = if slot.is_changed { " changed" } else { "" };
            svg += &format!(r#"<g class="memory-slot{changed}" data-slot="{}">"#, escaped(&slot.name));
            svg += &rectangle("cell", area, 0);
            svg += &match own.form == BoxForm::Strip || figure.branches.contains(&nth) {
                true => cell(own, slot, area),
                false => row(slot, area, dot.is_some_and(|dot| dot.0 < area.centre().0)),
            };
            svg += "</g>";
        }
    }
    svg.extend(figure.solids.iter().map(|&solid| rectangle("outline", solid, radius)));
    svg + "</g>"
}

/// A name above a value.
fn cell(holder: &MemoryBox, slot: &Slot, area: Rect) -> String {
    let name = if holder.form == BoxForm::Strip { slot.name.trim_matches(['[', ']']) } else { &slot.name };
    let x = area.centre().0;
    text("index middle", (x, area.top + 7), &words::name(name)) + &value(slot, (x, area.bottom - GRID), "middle")
}

/// A name beside a value. An arrow that leaves to the left has its dot there, so as not to strike the name out.
fn row(slot: &Slot, area: Rect, is_mirrored: bool) -> String {
    let (left, right, y) = (area.left + PADDING, area.right - PADDING, area.centre().1);
    let name = words::name(&slot.name);
    if is_mirrored {
        return text("name end", (right, y), &name) + &value(slot, (left + 2 * PADDING, y), "start");
    }
    let shown = match slot.content {
        Content::Link(_) => value(slot, (right - 2 * PADDING, y), "end"),
        Content::Dangling if right - left >= name_width(&name) + name_width("dangling") + PADDING => {
            text("dangling end", (right, y), "dangling")
        }
        Content::Dangling => value(slot, (right - 12, y), "end"),
        Content::Unset => value(slot, (right - 8, y), "end"),
        _ => value(slot, (right, y), "end"),
    };
    text("name", (left, y), &name) + &shown
}

fn value(slot: &Slot, (x, y): Point, anchor: &str) -> String {
    let written = |class: &str| text(&format!("{class} {anchor}"), (x, y), &words::value(slot));
    match slot.content {
        Content::Link(link) if link.offset == 0 => String::new(),
        Content::Text(_) => written("value"),
        Content::Link(_) | Content::Gap(_) => written("name"),
        Content::Null => written("null"),
        Content::Freed => written("dangling"),
        Content::Unset => rectangle("unset", super::rect(x - 9, y - 7, 18, 14), 3) + &text("name middle", (x, y), "?"),
        Content::Dangling => {
            format!(
                r#"<path class="memory-broken" d="M{} {y}h11m4-4 8 8m0-8-8 8"><title>dangling</title></path>"#,
                x - 12
            )
        }
    }
}

fn arrow(scene: &Scene, arrow: &Arrow, look: &str) -> String {
    let mut points = arrow.points.clone();
    let [.., before, tip] = &mut points[..] else { return String::new() };
    let ((x, y), dx, dy) = (*tip, tip.0 - before.0, tip.1 - before.1);
    let length = (dx * dx + dy * dy).isqrt().max(1);
    let along = |distance: i32| (dx * distance / length, dy * distance / length);
    let (back, side) = (along(HEAD_LENGTH + 1), along(HEAD_LENGTH / 2));
    *tip = (x - back.0, y - back.1);
    let head = format!("M{x} {y}L{} {}l{} {}Z", tip.0 - side.1, tip.1 + side.0, 2 * side.1, -2 * side.0);
    let line = match dx != 0 && dy != 0 {
        true => points.iter().fold("M".to_owned(), |path, (x, y)| path + &format!(" {x} {y}")),
        false => shaft(&points),
    };
    let dot = match scene.boxes[arrow.from].form {
        BoxForm::Fold => String::new(),
        _ => format!(r#"<circle cx="{}" cy="{}" r="3"/>"#, points[0].0, points[0].1),
    };
    format!(r#"<g class="memory-arrow{look}"><path class="memory-shaft" d="{line}"/><path d="{head}"/>{dot}</g>"#)
}
