//! Sets the cells of a sequence side by side.
//!
//! An edge to a later cell runs under the cells in between, up the gutter before its target, and in from above. Every
//! other edge is turned down beside its cell, so that the row is a piece like any other.

use super::piece::{Heading, LANE, Piece, STEP};

pub(super) struct Row {
    piece: Piece,
    /// The right side of each cell so far, and how far down that cell reaches.
    cells: Vec<(i32, i32)>,
}

impl Row {
    /// About what a gutter adds to the width of a row.
    pub(super) const GUTTER: i32 = 3 * LANE;

    pub(super) fn new(first: Piece) -> Self {
        Self { cells: vec![(i32::MAX, first.shapes.bounds.bottom)], piece: first }
    }

    pub(super) fn right(&self) -> i32 {
        self.piece.shapes.bounds.right
    }

    /// Adds a cell on the right, with its first node level with the first cell's.
    pub(super) fn push(&mut self, mut next: Piece) {
        let piece = &mut self.piece;
        piece.turn_down(Heading::Right, None);
        piece.turn_down(Heading::Left, Some(next.head));
        next.turn_down(Heading::Left, None);
        let (right, last) = (piece.shapes.bounds.right, self.cells.len() - 1);
        let gutter = right + LANE;
        next.shift(gutter + LANE - next.shapes.bounds.left, piece.head_top - next.head_top);
        let entrance = next.shapes.nodes[0].1.centre().0;
        let roof = (next.shapes.bounds.top - LANE / 2).min(next.head_top - STEP);

        let arriving = piece.take(next.head);
        let leftmost = arriving.iter().map(|edge| edge.end().0).min().unwrap_or(right);
        self.cells[last].0 = right;
        let passed = self.cells.iter().filter(|&&(side, _)| side >= leftmost);
        let track = passed.map(|&(_, bottom)| bottom).max().unwrap_or(0) + LANE * 2 / 3;
        self.cells[last].1 = track;
        for mut edge in arriving {
            edge.route.points.extend([(edge.end().0, track), (gutter, track), (gutter, roof), (entrance, roof)]);
            piece.land(edge, next.head_top);
        }
        let bounds = &mut piece.shapes.bounds;
        (bounds.top, bounds.bottom) = (bounds.top.min(roof), bounds.bottom.max(track));
        self.cells.push((i32::MAX, next.shapes.bounds.bottom));
        piece.absorb(next);
    }

    pub(super) fn finish(self) -> Piece {
        self.piece
    }
}
