//! The shape of each box: how big it is, and where in it each slot lies.

use super::structure::Structure;
use super::{GRID, rect, words};
use crate::geometry::union;
use crate::label;
use faultline_api::{BoxForm, Content, MemoryBox, Rect, Slot};

pub(super) const ROW: i32 = 2 * GRID;
pub(super) const PADDING: i32 = 6;
/// A cell of a strip, or a branch of a tree's node, has its name as well as its value.
const CELL_HEIGHT: i32 = 3 * GRID;
/// Arrows come into the cells of a strip from above.
const STRIP_GAP: i32 = 3 * GRID;
const LEAST_FRAME_WIDTH: i32 = 10 * GRID;
/// There is always room for `null` or a few digits, so that boxes seldom grow.
const LEAST_VALUE_WIDTH: i32 = 28;

#[derive(Default)]
pub(super) struct Figure {
    pub(super) bounds: Rect,
    pub(super) title: Rect,
    pub(super) slots: Vec<Rect>,
    /// What arrows must go around. A long strip has several lines.
    pub(super) solids: Vec<Rect>,
    /// The slots that lie side by side at the foot of a tree's node.
    pub(super) branches: Vec<usize>,
}

impl Figure {
    pub(super) fn shift(&mut self, dx: i32, dy: i32) {
        for it in self.slots.iter_mut().chain(&mut self.solids).chain([&mut self.bounds, &mut self.title]) {
            *it = rect(it.left + dx, it.top + dy, it.width(), it.height());
        }
    }
}

/// Values are in 13-pixel type.
fn value_width(slot: &Slot) -> i32 {
    match slot.content {
        Content::Null | Content::Dangling | Content::Freed => LEAST_VALUE_WIDTH,
        Content::Link(link) if link.offset > 0 => label::width(&words::value(slot)) + ROW,
        _ => label::width(&words::value(slot)) * 13 / 14,
    }
}

/// Names are in 12-pixel type.
pub(super) fn name_width(name: &str) -> i32 {
    label::width(&words::name(name)) * 12 / 14
}

fn rounded_up(length: i32, unit: i32) -> i32 {
    (length + unit - 1) / unit * unit
}

/// A width is an even number of grid steps, so that a box's middle is on the grid too.
fn rows_width(holder: &MemoryBox, branches: &[usize]) -> i32 {
    let widths = holder.slots.iter().enumerate().map(|(index, slot)| match branches.contains(&index) {
        true => branches.len() as i32 * rounded_up((name_width(&slot.name) * 5 / 6).max(value_width(slot)) + 4, ROW),
        false => name_width(&slot.name) + value_width(slot).max(LEAST_VALUE_WIDTH) + 3 * PADDING,
    });
    let width = widths.fold(name_width(&words::title(holder)) + 2 * PADDING, i32::max);
    rounded_up(width, ROW * branches.len().max(1) as i32)
}

pub(super) fn frames_width(boxes: &[MemoryBox]) -> i32 {
    boxes.iter().filter(|it| it.role.is_on_stack()).map(|it| rows_width(it, &[])).fold(LEAST_FRAME_WIDTH, i32::max)
}

/// Each figure has its corner at the origin. Records of one kind are equally wide.
pub(super) fn figures(boxes: &[MemoryBox], structure: &Structure, column: i32, room: i32) -> Vec<Figure> {
    let widths: Vec<_> = boxes.iter().zip(&structure.branches).map(|(it, branches)| rows_width(it, branches)).collect();
    let figure = |(index, holder): (usize, &MemoryBox)| {
        let kin = boxes.iter().zip(&widths).filter(|(it, _)| !it.kind.is_empty() && it.kind == holder.kind);
        let width = kin.fold(widths[index], |most, (_, &width)| most.max(width));
        match holder.form {
            _ if holder.role.is_on_stack() => rows(holder, &[], column),
            BoxForm::Strip => strip(holder, room),
            BoxForm::Fold => fold(holder),
            BoxForm::Frame | BoxForm::Record => rows(holder, &structure.branches[index], width),
        }
    };
    boxes.iter().enumerate().map(figure).collect()
}

fn rows(holder: &MemoryBox, branches: &[usize], width: i32) -> Figure {
    let foot = ROW * (1 + holder.slots.len() - branches.len()) as i32;
    let (branch_width, mut top) = (width / branches.len().max(1) as i32, 0);
    let place = |index| match branches.iter().position(|&branch| branch == index) {
        Some(nth) => rect(nth as i32 * branch_width, foot, branch_width, CELL_HEIGHT),
        None => {
            top += ROW;
            rect(0, top, width, ROW)
        }
    };
    let slots = (0..holder.slots.len()).map(place).collect();
    let bounds = rect(0, 0, width, foot + if branches.is_empty() { 0 } else { CELL_HEIGHT });
    Figure { bounds, title: rect(0, 0, width, ROW), slots, solids: vec![bounds], branches: branches.to_vec() }
}

fn fold(holder: &MemoryBox) -> Figure {
    let bounds = rect(0, 0, rounded_up(name_width(&holder.title) + PADDING, ROW), 3 * ROW);
    Figure {
        bounds,
        title: bounds,
        slots: vec![bounds; holder.slots.len()],
        solids: vec![bounds],
        branches: Vec::new(),
    }
}

fn strip(holder: &MemoryBox, room: i32) -> Figure {
    let title = rect(0, 0, rounded_up(name_width(&words::title(holder)) + 2 * PADDING, GRID), CELL_HEIGHT);
    let width_of = |slot: &Slot| rounded_up(value_width(slot).max(name_width(&slot.name) - 14) + PADDING, GRID);
    let width = holder
        .slots
        .iter()
        .filter(|it| !matches!(it.content, Content::Gap(_)))
        .map(width_of)
        .fold(CELL_HEIGHT, i32::max);
    let (mut solids, mut line, mut slots) = (Vec::new(), title, Vec::new());
    for slot in &holder.slots {
        let width = width.max(width_of(slot));
        if line.right + width > room && !slots.is_empty() {
            solids.push(line);
            line = rect(title.right, line.bottom + STRIP_GAP, 0, CELL_HEIGHT);
        }
        slots.push(rect(line.right, line.top, width, CELL_HEIGHT));
        line.right += width;
    }
    solids.push(line);
    Figure { bounds: solids.iter().copied().fold(title, union), title, slots, solids, branches: Vec::new() }
}
