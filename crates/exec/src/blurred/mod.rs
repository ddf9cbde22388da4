//! Runs that know some arrays only roughly: abstract interpretation with intervals (Cousot and Cousot, POPL 1977).
//!
//! A cell of a *blurred* array is read as a range of numbers, and a comparison that the ranges leave open goes both
//! ways. So one blurred run stands for many real ones, and if it cannot pass then none of them can.
//!
//! The run is made on an ordinary [`Machine`]. An `int` needs only half of its 64 bits, so the other half holds the
//! width of its range.

mod expectation;
mod range;
mod run;

pub(crate) use range::Range;
pub use run::{BlurredRun, Ending, Flow, Halt};

use crate::fingerprint::Digest;
use crate::{Machine, Object, ObjectId, Origin, Pointer};
use faultline_ir::{Scalar, Type};

/// A single cell is a variable and no array. A very long array would make each look at a state too slow.
const LENGTHS: std::ops::RangeInclusive<usize> = 2..=4096;
/// A range's first and last class must each fit in four bits.
const MAX_KEPT: usize = 7;

/// Which arrays of `int`s are blurred, and how.
///
/// The kept values split the numbers into *classes*: each kept value is one, and so is each gap beside them. A blurred
/// cell tells only its classes. If nothing is kept, it tells nothing.
#[derive(Clone, Debug, Default)]
pub struct Blur {
    arrays: Vec<(Origin, Option<ObjectId>)>,
    /// In increasing order.
    kept: Vec<i32>,
}

/// The arrays that one statement makes are blurred together. Those of the input are told apart by their numbers.
fn kind(id: ObjectId, object: &Object) -> Option<(Origin, Option<ObjectId>)> {
    let mut element = object.ty;
    while let Type::Array(inner, _) = element {
        element = inner;
    }
    let is_fit = matches!(element, Type::Number(Scalar::INT)) && LENGTHS.contains(&object.cells.len());
    is_fit.then_some((object.origin, (object.origin == Origin::Input).then_some(id)))
}

impl Blur {
    /// Blurs this object and its like, if it is an array of `int`s.
    pub fn add(&mut self, id: ObjectId, object: &Object) {
        let new = kind(id, object).filter(|kind| !self.arrays.contains(kind));
        self.arrays.extend(new);
    }

    pub fn is_empty(&self) -> bool {
        self.arrays.is_empty()
    }

    /// The same arrays, in which these few values are still told from all others.
    pub fn keeping(&self, values: impl IntoIterator<Item = i32>) -> Self {
        let mut kept: Vec<_> = values.into_iter().take(MAX_KEPT).collect();
        kept.sort_unstable();
        kept.dedup();
        Self { arrays: self.arrays.clone(), kept }
    }

    pub(crate) fn covers(&self, id: ObjectId, object: &Object) -> bool {
        kind(id, object).is_some_and(|kind| self.arrays.contains(&kind))
    }

    fn covers_target(&self, machine: &Machine, pointer: Pointer) -> bool {
        machine.memory.object(pointer.object).is_some_and(|object| self.covers(pointer.object, object))
    }

    /// What a blurred cell tells: the whole of the classes that its value touches.
    pub(crate) fn read(&self, cell: u64) -> Range {
        let (Range { low, high }, whole) = (Range::from_bits(Scalar::INT, cell), Range::whole(Scalar::INT));
        let kept = || self.kept.iter().copied().map(i128::from);
        let (below, above) = (kept().rfind(|&kept| kept <= low), kept().find(|&kept| kept >= high));
        Range {
            low: below.map_or(whole.low, |kept| low.min(kept + 1)),
            high: above.map_or(whole.high, |kept| high.max(kept - 1)),
        }
    }

    fn class(&self, number: i32) -> u64 {
        self.kept.iter().map(|&kept| u64::from(kept < number) + u64::from(kept <= number)).sum()
    }

    /// A fingerprint that is the same for states which a blurred run cannot tell apart.
    ///
    /// It includes the numbers of the blurred arrays, and of the next object. So a [`Flow`] that one run has reported
    /// names the same cells in any other run with this fingerprint.
    pub fn fingerprint(&self, machine: &Machine) -> Option<u128> {
        machine.fingerprint_through(self, &|id, cells, digest| {
            digest.add(u64::from(id.0) << 32 | machine.memory.handles());
            for eight in cells.chunks(8).filter(|_| !self.kept.is_empty()) {
                digest.add(eight.iter().fold(0, |word, &cell| {
                    let Range { low, high } = Range::from_bits(Scalar::INT, cell);
                    let first = self.class(low as i32);
                    word << 8 | first << 4 | if low == high { first } else { self.class(high as i32) }
                }));
            }
        })
    }

    /// The fingerprint of a real run, in which the blurred arrays count only by some `cells`. Those must be sorted.
    pub fn fingerprint_of_cells(&self, machine: &Machine, cells: &[Pointer]) -> Option<u128> {
        machine.fingerprint_through(self, &|id, values, digest: &mut Digest| {
            let from_first = &cells[cells.partition_point(|cell| cell.object < id)..];
            for cell in from_first.iter().take_while(|cell| cell.object == id) {
                digest.add((cell.offset as u64) << 32 | values.get(cell.offset as usize).copied().unwrap_or(0));
            }
            digest.add(u64::MAX);
        })
    }
}
