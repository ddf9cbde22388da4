//! Keeps objects where the last picture had them, unless a fresh arrangement would be tidier. So a list that is being
//! reversed stands still while its arrows turn round, and one that gains a node in its middle makes room.

use super::arrange::{ACROSS, APART, DOWN, LANE, SIBLINGS};
use super::figure::Figure;
use super::structure::{Structure, are_akin};
use super::{GRID, rect};
use crate::strokes::Point;
use faultline_api::{BoxForm, MemoryBox, Rect};

/// Holes that objects have left may make a picture this much taller than it need be.
const MOST_WASTE: i32 = 20 * GRID;
/// No picture is this big, so a place beyond it is not one of ours.
const FARTHEST: u64 = 10_000;

/// As text, it is the room's width and the frames', and then a key and a corner for each object.
#[derive(Default)]
pub(super) struct Places {
    pub(super) column: i32,
    corners: Vec<(u64, Point)>,
}

impl Places {
    /// Places that were meant for another width are of no use.
    pub(super) fn read(text: &str, width: i32) -> Self {
        let numbers: Vec<u64> = text.split(' ').map_while(|word| word.parse().ok()).collect();
        let length = |number: u64| number.min(FARTHEST) as i32 / GRID * GRID;
        match &numbers[..] {
            [old_width, column, corners @ ..] if *old_width == width as u64 => Self {
                column: length(*column).min(width / 2 / GRID * GRID),
                corners: corners.chunks_exact(3).map(|it| (it[0], (length(it[1]), length(it[2])))).collect(),
            },
            _ => Self::default(),
        }
    }

    pub(super) fn write(boxes: &[MemoryBox], corners: &[Point], column: i32, width: i32) -> String {
        let objects = boxes.iter().zip(corners).filter(|(it, _)| !it.role.is_on_stack());
        objects.fold(format!("{width} {column}"), |text, (it, (x, y))| text + &format!(" {} {x} {y}", it.key))
    }
}

/// The corner of each object: its old one if all can keep theirs, or else its `fresh` one.
pub(super) fn settle(
    boxes: &[MemoryBox],
    structure: &Structure,
    figures: &[Figure],
    fresh: &[Point],
    old: &Places,
    room: i32,
) -> Vec<Point> {
    let objects: Vec<_> = (0..boxes.len()).filter(|&index| !boxes[index].role.is_on_stack()).collect();
    // What a fold hides changes at every step, and the boxes around it would drift.
    if old.corners.is_empty() || objects.iter().any(|&index| boxes[index].form == BoxForm::Fold) {
        return fresh.to_vec();
    }
    let plan = |corners| Plan { boxes, structure, figures, fresh, corners };
    let tidiest = plan((0..boxes.len()).map(|index| objects.contains(&index).then(|| fresh[index])).collect());
    let (right, bottom) = tidiest.extent();
    let mut kept = plan(vec![None; boxes.len()]);
    for &index in &objects {
        let Some(&(_, corner)) = old.corners.iter().find(|(key, _)| *key == boxes[index].key) else { continue };
        if !kept.try_at(index, corner, right.max(room)) {
            return fresh.to_vec();
        }
    }
    kept.fill_in(right.max(room));
    if kept.untidy_links() > tidiest.untidy_links() || kept.extent().1 > bottom + MOST_WASTE {
        return fresh.to_vec();
    }
    kept.corners.iter().map(|corner| corner.unwrap_or_default()).collect()
}

struct Plan<'a> {
    boxes: &'a [MemoryBox],
    structure: &'a Structure,
    figures: &'a [Figure],
    fresh: &'a [Point],
    corners: Vec<Option<Point>>,
}

impl Plan<'_> {
    fn bounds_at(&self, index: usize, (x, y): Point) -> Rect {
        rect(x, y, self.figures[index].bounds.width(), self.figures[index].bounds.height())
    }

    fn bounds(&self, index: usize) -> Option<Rect> {
        Some(self.bounds_at(index, self.corners[index]?))
    }

    fn extent(&self) -> Point {
        let placed = (0..self.boxes.len()).filter_map(|index| self.bounds(index));
        placed.fold((0, 0), |(x, y), it| (x.max(it.right), y.max(it.bottom)))
    }

    /// Puts an object there, if that is within the room and clear of the others.
    fn try_at(&mut self, index: usize, corner: Point, room: i32) -> bool {
        let own = self.bounds_at(index, corner);
        let is_clear = |other: Rect| {
            (own.left - other.right).max(other.left - own.right) >= SIBLINGS
                || (own.top - other.bottom).max(other.top - own.bottom) >= DOWN
        };
        let mut others = (0..self.boxes.len()).filter(|&other| other != index).filter_map(|other| self.bounds(other));
        let is_free = own.left >= 0 && own.top >= 0 && own.right <= room && others.all(is_clear);
        if is_free {
            self.corners[index] = Some(corner);
        }
        is_free
    }

    /// Where a child would be if it stood to its parent as it does in the fresh arrangement.
    fn beside_parent(&self, parent: usize, child: usize) -> Option<Point> {
        let ((x, y), from, to) = (self.corners[parent]?, self.fresh[parent], self.fresh[child]);
        Some((x + to.0 - from.0, y + to.1 - from.1))
    }

    /// Places the new objects, and brings each leaf that has just been linked to its parent.
    fn fill_in(&mut self, room: i32) {
        let mut waiting: Vec<_> = self.structure.roots.iter().rev().map(|&root| (None, root)).collect();
        while let Some((holder, index)) = waiting.pop() {
            let children = &self.structure.children[index];
            if let Some((parent, slot)) = holder
                && (self.corners[index].is_none() || (children.is_empty() && !self.is_tidy(parent, slot, index)))
                && let Some(corner) = self.beside_parent(parent, index)
            {
                self.try_at(index, corner, room);
            }
            if self.corners[index].is_none() && !self.try_at(index, self.fresh[index], room) {
                self.corners[index] = Some((0, self.extent().1 + APART));
            }
            waiting.extend(children.iter().rev().map(|&(slot, child)| (Some((index, slot)), child)));
        }
    }

    fn is_tidy(&self, from: usize, slot: usize, to: usize) -> bool {
        let (Some(one), Some(other)) = (self.bounds(from), self.bounds(to)) else { return true };
        let branches = &self.structure.branches[from];
        let across = (other.left - one.right).max(one.left - other.right);
        let down = (other.top - one.bottom).max(one.top - other.bottom);
        if let Some(nth) = branches.iter().position(|&branch| branch == slot) {
            let side = (2 * nth as i32 + 1 - branches.len() as i32).signum();
            other.top - one.bottom == DOWN && (side == 0 || side == (other.left - one.left).signum())
        } else if are_akin(&self.boxes[from], &self.boxes[to]) {
            (one.top == other.top && across <= ACROSS) || (one.left == other.left && down <= LANE)
        } else {
            !self.structure.children[from].contains(&(slot, to))
                || other.left > one.right
                || self.beside_parent(from, to) == self.corners[to]
        }
    }

    fn untidy_links(&self) -> usize {
        let untidy = |(from, holder): (usize, &MemoryBox)| {
            let links = holder.slots.iter().enumerate().filter_map(|(slot, it)| Some((slot, it.link()?.to)));
            links.filter(|&(slot, to)| !self.is_tidy(from, slot, to)).count()
        };
        self.boxes.iter().enumerate().map(untidy).sum()
    }
}
