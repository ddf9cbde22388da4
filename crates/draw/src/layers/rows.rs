//! Orders the slots of each row to lessen crossings, and moves each towards those that it is linked to.

use faultline_api::Rect;

const SWEEPS: usize = 8;
const SLOT_GAP: i32 = 22;

/// Room in a row, for a node or a passing edge.
pub(super) struct Slot {
    pub(super) row: usize,
    /// Decides its first place in the row.
    pub(super) order: usize,
    /// The room that it needs on either side of `x`.
    left: i32,
    right: i32,
    height: i32,
    x: i32,
    /// The slots that it is linked to, above and below.
    links: [Vec<usize>; 2],
}

const ABOVE: usize = 0;
const BELOW: usize = 1;

impl Slot {
    pub(super) fn new(row: usize, order: usize, left: i32, right: i32, height: i32) -> Self {
        Self { row, order, left, right, height, x: 0, links: Default::default() }
    }
}

#[derive(Default)]
pub(super) struct Rows {
    slots: Vec<Slot>,
    rows: Vec<Vec<usize>>,
    /// The top and the bottom of each row.
    extents: Vec<(i32, i32)>,
}

impl Rows {
    pub(super) fn add(&mut self, slot: Slot) -> usize {
        if self.rows.len() <= slot.row {
            self.rows.resize(slot.row + 1, Vec::new());
        }
        self.rows[slot.row].push(self.slots.len());
        self.slots.push(slot);
        self.slots.len() - 1
    }

    pub(super) fn slot(&self, slot: usize) -> &Slot {
        &self.slots[slot]
    }

    pub(super) fn link(&mut self, upper: usize, lower: usize) {
        self.slots[upper].links[BELOW].push(lower);
        self.slots[lower].links[ABOVE].push(upper);
    }

    pub(super) fn arrange(&mut self, gap: i32) {
        let mut top = 0;
        for row in 0..self.rows.len() {
            self.rows[row].sort_by_key(|&slot| self.slots[slot].order);
            self.place(row);
            let height = self.rows[row].iter().map(|&slot| self.slots[slot].height).max().unwrap_or(0);
            self.extents.push((top, top + height));
            top += height + gap;
        }
        for _ in 0..SWEEPS {
            (0..self.rows.len()).for_each(|row| self.follow(row, ABOVE, true));
            (0..self.rows.len()).rev().for_each(|row| self.follow(row, BELOW, false));
        }
    }

    /// Lines up the slots between the ends of each edge, pushing others to the right. Edges that cross would push
    /// each other for ever, so if that does not settle, nothing is moved.
    pub(super) fn straighten(&mut self, chains: &[Vec<usize>]) {
        let places = |slots: &[Slot]| slots.iter().map(|slot| slot.x).collect::<Vec<_>>();
        let at_first = places(&self.slots);
        for _ in 0..SWEEPS {
            let before = places(&self.slots);
            for between in chains.iter().filter_map(|chain| chain.get(1..chain.len() - 1)) {
                let x = between.iter().map(|&slot| self.slots[slot].x).max().unwrap_or(0);
                between.iter().for_each(|&slot| self.slots[slot].x = x);
            }
            for pair in self.rows.iter().flat_map(|row| row.windows(2)) {
                let edge = self.slots[pair[0]].x + self.slots[pair[0]].right + SLOT_GAP;
                let slot = &mut self.slots[pair[1]];
                slot.x = slot.x.max(edge + slot.left);
            }
            if places(&self.slots) == before {
                return;
            }
        }
        self.slots.iter_mut().zip(at_first).for_each(|(slot, x)| slot.x = x);
    }

    /// Moves a row's slots to the mean of their links on one side, as far as they fit.
    fn follow(&mut self, row: usize, side: usize, reorder: bool) {
        for &slot in &self.rows[row] {
            let links = &self.slots[slot].links[side];
            let sum: i64 = links.iter().map(|&other| i64::from(self.slots[other].x)).sum();
            if let Some(mean) = sum.checked_div(links.len() as i64) {
                self.slots[slot].x = mean as i32;
            }
        }
        if reorder {
            self.rows[row].sort_by_key(|&slot| self.slots[slot].x);
        }
        self.place(row);
    }

    /// Parts a row's slots with the least movement, by pooling adjacent violators.
    fn place(&mut self, row: usize) {
        let mut offsets = Vec::new();
        let mut used = 0;
        // Runs of slots that touch: the sum of where each wants the row to start, and their number.
        let mut pools: Vec<(i64, i64)> = Vec::new();
        for &slot in &self.rows[row] {
            let slot = &self.slots[slot];
            offsets.push(used + slot.left);
            let mut pool = (i64::from(slot.x - used - slot.left), 1);
            used += slot.left + slot.right + SLOT_GAP;
            while let Some(last) = pools.pop_if(|last| last.0 * pool.1 > pool.0 * last.1) {
                pool = (last.0 + pool.0, last.1 + pool.1);
            }
            pools.push(pool);
        }
        let starts = pools.iter().flat_map(|&(sum, count)| (0..count).map(move |_| sum.div_euclid(count) as i32));
        for ((&slot, offset), start) in self.rows[row].iter().zip(offsets).zip(starts) {
            self.slots[slot].x = start + offset;
        }
    }

    /// A slot's room, as high as its row, and the point that it is placed by.
    pub(super) fn room(&self, slot: usize) -> (Rect, (i32, i32)) {
        let slot = &self.slots[slot];
        let (top, bottom) = self.extents[slot.row];
        (Rect { left: slot.x - slot.left, top, right: slot.x + slot.right, bottom }, (slot.x, (top + bottom) / 2))
    }

    pub(super) fn bounds(&self) -> Rect {
        (0..self.slots.len()).map(|slot| self.room(slot).0).reduce(crate::geometry::union).unwrap_or_default()
    }

    /// The place of `other`, from the left, among the links on its side of `slot`; and how many those are.
    pub(super) fn place_among_links(&self, slot: usize, other: usize) -> (i32, i32) {
        let (slot, other) = (&self.slots[slot], &self.slots[other]);
        let links = &slot.links[if other.row < slot.row { ABOVE } else { BELOW }];
        (links.iter().filter(|&&link| self.slots[link].x < other.x).count() as i32, links.len() as i32)
    }
}
