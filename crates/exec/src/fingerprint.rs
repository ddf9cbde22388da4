//! A digest of a machine's state, by which a search knows that two runs have met.

use crate::liveness::Liveness;
use crate::{Machine, Object};

/// A state with more cells or deeper calls than these gets no fingerprint, since taking one would cost more than
/// merging runs saves.
const MAX_CELLS: u64 = 512;
const MAX_DEPTH: usize = 16;

/// Two independent 64-bit hashes. With both, the chance that any two of millions of states collide is below 10^-20.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Digest(u64, u64);

impl Digest {
    const EMPTY: Self = Self(0x243f_6a88_85a3_08d3, 0x1319_8a2e_0370_7344);

    /// The digest of an object's cells. Most objects have not changed since the last fingerprint, so each remembers its
    /// own.
    fn of(object: &Object) -> Self {
        let digest = object.digest.get().unwrap_or_else(|| {
            let mut digest = Self::EMPTY;
            for &cell in &object.cells {
                digest.add(cell);
            }
            digest
        });
        object.digest.set(Some(digest));
        digest
    }

    fn add(&mut self, word: u64) {
        let fold = |state: u64, factor: u64| {
            let product = u128::from(state ^ word) * u128::from(factor);
            (product as u64 ^ (product >> 64) as u64).wrapping_add(factor)
        };
        *self = Self(fold(self.0, 0x9e37_79b9_7f4a_7c15), fold(self.1, 0xd6e8_feb8_6659_fd93));
    }
}

impl Machine<'_> {
    /// A hash of the state. Two machines that run the same case and have the same fingerprint will go on alike, except
    /// that one may meet the limit on steps or output sooner.
    ///
    /// Variables that will not be read again are left out. A state that is large, or has threads, has no fingerprint.
    pub fn fingerprint(&self) -> Option<u128> {
        let has_history = !self.declared.is_empty() || (self.depth() > 0 && self.interpreter.keeps_entry_memory);
        if self.memory.size() > MAX_CELLS || self.depth() > MAX_DEPTH || !self.parked.is_empty() || has_history {
            return None;
        }
        let mut digest = Digest::EMPTY;
        let written = if self.output_strayed { self.output.len() } else { self.output_matched };
        digest.add((self.stdin_position as u64) << 32 | self.nondet_position as u64);
        let flags = u64::from(self.stdin_closed) << 1 | u64::from(self.output_strayed);
        digest.add((written as u64) << 32 | (self.depth() as u64) << 2 | flags);
        for frame in self.frames() {
            digest.add(u64::from(frame.id.as_u32()) << 32 | u64::from(frame.block.as_u32()));
            digest.add((frame.index as u64) << 32 | u64::from(frame.context.as_u32()));
            for &argument in &frame.arguments {
                digest.add(argument);
            }
            let liveness = &self.interpreter.liveness[frame.id.as_u32() as usize];
            let live = liveness.get_or_init(|| Liveness::of(self.program, frame.function)).at(frame.block, frame.index);
            for local in frame.function.locals.keys().filter(|&local| live.contains(local)) {
                digest.add(frame.local(local).unwrap_or(0));
            }
        }
        for (id, object) in self.memory.objects() {
            let cells = Digest::of(object);
            digest = Digest(digest.0 ^ cells.0, digest.1 ^ cells.1);
            digest.add(u64::from(id.0) << 32 | object.cells.len() as u64);
        }
        Some(u128::from(digest.0) << 64 | u128::from(digest.1))
    }
}
