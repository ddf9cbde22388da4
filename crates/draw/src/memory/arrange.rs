//! Places objects by their structure alone: a list as a row that snakes, a tree from the top down, and what a box
//! holds beside it. It recurses at most once for each box, and the engine sends only a few dozen.

use super::GRID;
use super::figure::Figure;
use super::structure::{Structure, are_akin};
use crate::strokes::Point;
use faultline_api::{BoxForm, MemoryBox};

/// Between neighbours in a row.
pub(super) const ACROSS: i32 = 3 * GRID;
/// Between the rows of a list. The arrows of variables run there.
pub(super) const LANE: i32 = 4 * GRID;
/// Between the levels of a tree.
pub(super) const DOWN: i32 = 3 * GRID;
/// Between things that have nothing to do with each other.
pub(super) const APART: i32 = 5 * GRID;
/// Between the subtrees of a tree, and between what one box holds.
pub(super) const SIBLINGS: i32 = 2 * GRID;

/// The top left corner of each object.
pub(super) fn arrange(boxes: &[MemoryBox], structure: &Structure, figures: &[Figure], room: i32) -> Vec<Point> {
    let mut sheet = Sheet { boxes, structure, figures, room, corners: vec![(0, 0); boxes.len()] };
    // Nodes that are not linked yet stand as the list that they may become. Small arrays share a row too.
    let is_table = |index: usize| boxes[index].form == BoxForm::Record && boxes[index].kind.is_empty();
    let share_row = |a: usize, b: usize| are_akin(&boxes[a], &boxes[b]) || (is_table(a) && is_table(b));
    let is_alone = |index: usize| structure.children[index].is_empty();
    let mut top = 0;
    for roots in structure.roots.chunk_by(|&a, &b| is_alone(a) && is_alone(b) && share_row(a, b)) {
        top = APART + if let [root] = *roots { sheet.place(root, 0, top) } else { sheet.snake(roots, 0, top) };
    }
    sheet.corners
}

struct Sheet<'a> {
    boxes: &'a [MemoryBox],
    structure: &'a Structure,
    figures: &'a [Figure],
    room: i32,
    corners: Vec<Point>,
}

/// A node of a tree, with how far its middle is to the right of the root's.
struct Hung {
    index: usize,
    middle: i32,
    level: usize,
}

impl Sheet<'_> {
    fn width(&self, index: usize) -> i32 {
        self.figures[index].bounds.width()
    }

    fn height(&self, index: usize) -> i32 {
        self.figures[index].bounds.height()
    }

    /// Places a box and all that hangs from it, and says where they end below.
    fn place(&mut self, first: usize, left: i32, top: i32) -> i32 {
        let is_tree = !self.structure.branches[first].is_empty();
        let members = if is_tree { self.tree(first, left, top) } else { self.list(first) };
        let mut bottom = match is_tree {
            true => members.iter().map(|&it| self.corners[it].1 + self.height(it)).fold(top, i32::max),
            false => self.snake(&members, left, top),
        };
        let held = members.iter().flat_map(|&member| &self.structure.children[member]);
        let held: Vec<_> = held.copied().filter(|(_, child)| !members.contains(child)).collect();
        let beside = left + self.width(first) + LANE;
        let fits_beside = |&(_, child): &(usize, usize)| beside + self.least_width(first, child) <= self.room;
        let is_beside = members.len() == 1 && held.iter().all(fits_beside);
        let (left, mut next) = if is_beside { (beside, top) } else { (left, bottom + LANE) };
        for (_, child) in held {
            let end = self.place(child, left, next);
            (bottom, next) = (bottom.max(end), end + DOWN);
        }
        bottom
    }

    /// A tree asks for the room of a few nodes. So does a list, unless it is one of several that an array holds.
    fn least_width(&self, holder: usize, index: usize) -> i32 {
        let is_list = !self.boxes[holder].kind.is_empty() && !self.boxes[index].kind.is_empty();
        self.width(index) * if is_list || !self.structure.branches[index].is_empty() { 4 } else { 1 }
    }

    fn list(&self, first: usize) -> Vec<usize> {
        let next = |&from: &usize| {
            let mut children = self.structure.children[from].iter().map(|&(_, child)| child);
            children.find(|&child| {
                are_akin(&self.boxes[from], &self.boxes[child]) && self.structure.branches[child].is_empty()
            })
        };
        std::iter::successors(Some(first), next).collect()
    }

    /// Each row starts under the end of the row above, and runs the other way.
    fn snake(&mut self, members: &[usize], left: i32, mut top: i32) -> i32 {
        let (mut bottom, mut is_leftward, mut last) = (top, false, None::<(i32, i32)>);
        for &member in members {
            let width = self.width(member);
            let x = match last {
                None => left,
                Some((start, _)) if is_leftward && start - ACROSS - width >= left => start - ACROSS - width,
                Some((_, end)) if !is_leftward && end + ACROSS + width <= self.room => end + ACROSS,
                Some((start, end)) => {
                    (top, is_leftward) = (bottom + LANE, !is_leftward);
                    if is_leftward { (end - width).max(left) } else { start }
                }
            };
            self.corners[member] = (x, top);
            (bottom, last) = (bottom.max(top + self.height(member)), Some((x, x + width)));
        }
        bottom
    }

    fn tree(&mut self, root: usize, left: i32, top: i32) -> Vec<usize> {
        let nodes = self.subtree(root);
        let (start, end) = nodes.iter().fold((0, 0), |(start, end), it| {
            (start.min(it.middle - self.width(it.index) / 2), end.max(it.middle + self.width(it.index) / 2))
        });
        // A root in the middle of its room need not move as its tree grows.
        let centre = (left + self.room) / 2 / GRID * GRID;
        let middle = centre.min(self.room / GRID * GRID - end).max(left - start);
        let pitch = nodes.iter().map(|it| self.height(it.index)).fold(0, i32::max) + DOWN;
        for it in &nodes {
            self.corners[it.index] = (middle + it.middle - self.width(it.index) / 2, top + it.level as i32 * pitch);
        }
        nodes.iter().map(|it| it.index).collect()
    }

    /// Subtrees are pushed together until they would touch on some level. An only child keeps to its own side.
    fn subtree(&self, root: usize) -> Vec<Hung> {
        let branches = &self.structure.branches[root];
        let pitch = self.width(root) + SIBLINGS;
        let (mut nodes, mut pushed) = (Vec::<Hung>::new(), 0);
        for &(slot, child) in &self.structure.children[root] {
            let Some(nth) = branches.iter().position(|&branch| branch == slot) else { continue };
            let own = (2 * nth as i32 + 1 - branches.len() as i32) * pitch / 2;
            let subtree = match self.boxes[child].form {
                BoxForm::Fold => vec![Hung { index: child, middle: 0, level: 0 }],
                _ => self.subtree(child),
            };
            let mut shift = own;
            for (old, new) in nodes.iter().flat_map(|old| subtree.iter().map(move |new| (old, new))) {
                if old.level == new.level + 1 {
                    let clearance = (self.width(old.index) + self.width(new.index)) / 2 + SIBLINGS;
                    shift = shift.max(old.middle + clearance - new.middle);
                }
            }
            pushed = shift - own;
            nodes.extend(subtree.into_iter().map(|it| Hung { middle: it.middle + shift, level: it.level + 1, ..it }));
        }
        let excess = pushed / 2 / GRID * GRID;
        nodes.iter_mut().for_each(|it| it.middle -= excess);
        nodes.insert(0, Hung { index: root, middle: 0, level: 0 });
        nodes
    }
}
