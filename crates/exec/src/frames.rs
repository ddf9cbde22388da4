//! The frames that are in force: what `assignable` and its kin let a run write just now.

use crate::{Frame, Machine, Pointer};
use faultline_ir::{LocalId, Span};
use std::ops::Range;

/// What one clause, such as `assignable`, allows in one call that has not returned yet.
#[derive(Clone, Copy)]
pub struct FrameInForce<'a> {
    call: &'a Frame<'a>,
    frame: &'a faultline_ir::Frame,
}

impl FrameInForce<'_> {
    fn held(self, local: LocalId) -> Pointer {
        Pointer::from_bits(self.call.local(local).unwrap_or(0))
    }

    /// Whether a cell was made after the frame began. Such a cell may always be written.
    pub fn is_new(self, cell: Pointer) -> bool {
        cell.object >= self.held(self.frame.since).object
    }

    /// The cells that may be written although they are older than the frame.
    pub fn ranges(self) -> impl Iterator<Item = Range<Pointer>> {
        self.frame.ranges.iter().map(move |&[first, past]| self.held(first)..self.held(past))
    }
}

impl Machine<'_> {
    /// The frames that every store must now respect. Those of the innermost call come first.
    pub fn frames_in_force(&self) -> impl Iterator<Item = FrameInForce<'_>> {
        self.frames()
            .rev()
            .flat_map(|call| call.function.frames_at(call.block).map(move |frame| FrameInForce { call, frame }))
    }

    /// The clause of a frame that forbids writing a cell, if any does.
    pub fn frame_against(&self, cell: Pointer) -> Option<Span> {
        let forbids = |it: &FrameInForce| !it.is_new(cell) && !it.ranges().any(|range| range.contains(&cell));
        self.frames_in_force().find(forbids).map(|it| it.frame.span)
    }
}
