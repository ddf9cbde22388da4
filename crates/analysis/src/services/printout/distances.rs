//! Remembers how far the printouts of one test were from the expected text.
//!
//! Most edits leave a test's output as it was, or spoil it in one of a few ways, and aligning it takes longer than the
//! run does.

use super::{Origin, Printout};
use faultline_ir::Printing;
use rustc_hash::FxHashMap;
use std::cell::RefCell;

/// Longer outputs are aligned every time, and so are new ones once this many are known.
const MAX_BYTES: usize = 2_000;
const MAX_KNOWN: usize = 200;

/// All that a distance depends on, in one language. It leaves out where the pieces were printed, which an edit changes.
#[derive(PartialEq, Eq, Hash)]
struct Question {
    printed: Vec<u8>,
    expected: Vec<u8>,
    /// For each piece, its position in its print statement, its length and its origin.
    pieces: Vec<(usize, usize, Origin)>,
    enough: u32,
}

#[derive(Default)]
pub(crate) struct Distances(RefCell<FxHashMap<Question, (u32, u64)>>);

impl Distances {
    /// The same answer as [`Printout::distance`] gives, with the same work.
    pub(crate) fn of(
        &self,
        printout: &Printout,
        printing: &Printing,
        [printed, expected]: [&[u8]; 2],
        enough: u32,
    ) -> (u32, u64) {
        let measure = || printout.distance(printing, printed, expected, enough);
        if printed.len().max(expected.len()) > MAX_BYTES {
            return measure();
        }
        let pieces = printout.pieces.iter().map(|piece| (piece.index, piece.bytes.len(), piece.origin)).collect();
        let question = Question { printed: printed.to_vec(), expected: expected.to_vec(), pieces, enough };
        let mut known = self.0.borrow_mut();
        match known.get(&question) {
            Some(&answer) => answer,
            None if known.len() < MAX_KNOWN => *known.entry(question).or_insert_with(measure),
            None => measure(),
        }
    }
}
