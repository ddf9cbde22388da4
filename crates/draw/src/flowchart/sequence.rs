//! Breaks a sequence of statements into cells and rows, much as a paragraph is broken into lines.

use super::piece::{LANE, Piece, STEP};
use super::plan::{Look, Plan};
use super::row::Row;
use faultline_api::Iterations;
use std::collections::BTreeMap;

/// What each frame around a sequence takes from the width that is left for it.
const FRAME_COST: i32 = 4 * LANE;
/// Frames whose sides differ by no more than this are given the same sides, so that they stand in columns.
const NEARLY_ALIKE: i32 = 60;

/// A part of a sequence that is never broken. Its edges lead to the heads of later units, or out of the sequence.
pub(super) struct Unit {
    pub(super) piece: Piece,
    /// How many of the units after it can be reached only through it.
    pub(super) owns: usize,
    pub(super) iterations: Option<Iterations>,
    pub(super) is_frame: bool,
    /// It is an iteration that is neither folded nor only the loop's last test.
    pub(super) is_whole_iteration: bool,
}

impl Unit {
    pub(super) fn plain(piece: Piece) -> Self {
        Self { piece, owns: 0, iterations: None, is_frame: false, is_whole_iteration: false }
    }

    fn follows(&self, earlier: &Self) -> bool {
        self.iterations.zip(earlier.iterations).is_some_and(|(own, earlier)| own.first == earlier.last + 1)
    }
}

/// How many frames lie around a sequence, and how many of those are iterations.
#[derive(Clone, Copy, Default)]
pub(super) struct Depth {
    pub(super) frames: i32,
    pub(super) loops: u32,
}

/// Units that stand one under another. Edges from other cells lead only to the first.
struct Cell {
    units: Vec<Unit>,
    /// The position of the first unit in the sequence, and that of the earliest unit with an edge to it.
    start: usize,
    source: usize,
    starts_row: bool,
    /// It holds the next iteration of the loop in the cell before it.
    is_next_iteration: bool,
}

/// Makes one piece of a sequence, and notes in `look` what that took.
pub(super) fn compose(mut units: Vec<Unit>, plan: Plan, depth: Depth, look: &mut Look) -> Option<Piece> {
    if plan.spread.includes(depth.loops) {
        units.chunk_by_mut(|earlier, later| later.follows(earlier)).for_each(align_frames);
    }
    let overhang = units.iter().map(|unit| -unit.piece.shapes.bounds.left).max()? + LANE;
    let limit = plan.width - depth.frames * FRAME_COST - overhang - 2 * LANE;
    let (mut rows, mut row_start) = (Vec::<Row>::new(), 0);
    for Cell { units, start, source, starts_row, is_next_iteration } in cells(units, plan, depth) {
        let piece = stacked(units)?;
        // An edge from an earlier row can come in only at the start of this one.
        let may_join = !starts_row && source >= row_start;
        match rows.last_mut().filter(|row| may_join && row.right() + Row::GUTTER + piece.width() <= limit) {
            Some(row) => {
                *(if is_next_iteration { &mut look.spread } else { &mut look.cuts }) += 1;
                row.push(piece);
            }
            None => {
                rows.push(Row::new(piece));
                row_start = start;
            }
        }
    }
    rows.into_iter().map(Row::finish).reduce(under)
}

fn cells(units: Vec<Unit>, plan: Plan, depth: Depth) -> Vec<Cell> {
    let is_spread = plan.spread.includes(depth.loops);
    let follows: Vec<_> = (0..=units.len())
        .map(|at| is_spread && (1..units.len()).contains(&at) && units[at].follows(&units[at - 1]))
        .collect();
    let is_in_loop = |at: usize| follows[at] || follows[at + 1];
    let (mut cells, mut height, mut sources) = (Vec::<Cell>::new(), 0, BTreeMap::new());
    for (at, unit) in units.into_iter().enumerate() {
        let source = sources.remove(&unit.piece.head).unwrap_or(at);
        for target in unit.piece.loose_targets() {
            sources.entry(target).or_insert(at);
        }
        let borders_loop = at > 0 && !follows[at] && (is_in_loop(at) || is_in_loop(at - 1));
        let is_joined_from_afar = cells.last().is_some_and(|cell| source < cell.start);
        let is_full = height + unit.piece.height() > plan.column;
        let stands_alone = is_in_loop(at) && (!plan.is_run_in || unit.is_whole_iteration);
        let is_next_iteration = stands_alone && follows[at];
        let starts_row = !plan.is_run_in && (borders_loop || (is_joined_from_afar && !is_full && !is_next_iteration));
        if cells.is_empty() || starts_row || stands_alone || is_full || is_joined_from_afar {
            cells.push(Cell { units: Vec::new(), start: at, source, starts_row, is_next_iteration });
            height = 0;
        }
        height += unit.piece.height() + STEP;
        let last = cells.len() - 1;
        cells[last].units.push(unit);
    }
    cells
}

fn align_frames(iterations: &mut [Unit]) {
    let sides = |unit: &Unit| (unit.piece.shapes.bounds.left, unit.piece.shapes.bounds.right);
    let frames = iterations.iter().filter(|unit| unit.is_frame).map(sides);
    let Some((left, right)) = frames.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) else { return };
    for unit in iterations.iter_mut().filter(|unit| unit.is_frame) {
        if right - left - unit.piece.width() <= NEARLY_ALIKE {
            unit.piece.widen_frame(left, right);
        }
    }
}

/// One column. Each unit is first joined with those that it owns, so that an edge past them keeps close to them.
pub(super) fn stacked(units: Vec<Unit>) -> Option<Piece> {
    let mut later: Vec<(usize, Piece)> = Vec::new();
    for (at, Unit { mut piece, owns, .. }) in units.into_iter().enumerate().rev() {
        while let Some((_, next)) = later.pop_if(|(start, _)| *start <= at + owns) {
            piece.stack(next);
        }
        later.push((at, piece));
    }
    later.into_iter().rev().map(|(_, piece)| piece).reduce(under)
}

fn under(mut upper: Piece, lower: Piece) -> Piece {
    upper.stack(lower);
    upper
}
