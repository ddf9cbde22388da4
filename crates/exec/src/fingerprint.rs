//! A digest of a machine's state, by which a search knows that two runs have met.

use crate::Machine;
use crate::liveness::Liveness;

/// Past these, taking a digest costs more than merging runs saves.
const MAX_CELLS: u64 = 512;
const MAX_DEPTH: usize = 16;

/// Two independent 64-bit mixes, so that millions of states collide with a chance below 10^-20.
struct Digest(u64, u64);

impl Digest {
    fn add(&mut self, word: u64) {
        let fold = |state: u64, factor: u64| {
            let product = u128::from(state ^ word) * u128::from(factor);
            (product as u64 ^ (product >> 64) as u64).wrapping_add(factor)
        };
        *self = Self(fold(self.0, 0x9e37_79b9_7f4a_7c15), fold(self.1, 0xd6e8_feb8_6659_fd93));
    }
}

impl Machine<'_> {
    /// Machines of one case with the same fingerprint go on alike, up to the limits on steps and output.
    /// It leaves out the variables that will not be read again. A state that is large, or has threads, has none.
    pub fn fingerprint(&self) -> Option<u128> {
        let has_history = !self.declared.is_empty() || (self.depth() > 0 && self.interpreter.keeps_entry_memory);
        if self.memory.size() > MAX_CELLS || self.depth() > MAX_DEPTH || !self.parked.is_empty() || has_history {
            return None;
        }
        let mut digest = Digest(0x243f_6a88_85a3_08d3, 0x1319_8a2e_0370_7344);
        let written = self.case.expected.stdout.as_ref().map_or(0, |_| self.output.len());
        for count in [self.depth(), self.stdin_position, self.nondet_position, written, self.output_strayed.into()] {
            digest.add(count as u64);
        }
        for frame in self.frames() {
            digest.add(u64::from(frame.id.as_u32()) << 32 | u64::from(frame.block.as_u32()));
            digest.add((frame.index as u64) << 32 | u64::from(frame.context.as_u32()));
            frame.arguments.iter().for_each(|&argument| digest.add(argument));
            let liveness = &self.interpreter.liveness[frame.id.as_u32() as usize];
            let live = liveness.get_or_init(|| Liveness::of(self.program, frame.function)).at(frame.block, frame.index);
            let locals = frame.function.locals.keys().filter(|&local| live.contains(local));
            locals.for_each(|local| digest.add(frame.local(local).unwrap_or(0)));
        }
        for (id, object) in self.memory.objects() {
            digest.add(u64::from(id.0) << 32 | object.cells.len() as u64);
            object.cells.iter().for_each(|&cell| digest.add(cell));
        }
        Some(u128::from(digest.0) << 64 | u128::from(digest.1))
    }
}
