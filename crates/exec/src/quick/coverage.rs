//! Lets a quick run show all the code that it gets to: each block is taken step by step until it has once been finished.

use super::Stop;
use crate::{Machine, Next};
use faultline_ir::{BlockId, FuncId, Program};

/// For each function that has been entered, whether each of its blocks has been finished.
pub(super) struct Coverage(Vec<Vec<bool>>);

impl Coverage {
    pub(super) fn new(program: &Program) -> Self {
        Self(vec![Vec::new(); program.functions.len()])
    }

    pub(super) fn has_finished(&self, function: FuncId, block: BlockId) -> bool {
        self.0[function.as_u32() as usize].get(block.as_u32() as usize) == Some(&true)
    }

    /// How far the machine may hurry. It is `None` in a block that is new.
    pub(super) fn stop(&self, machine: &Machine) -> Option<Stop<'_>> {
        self.has_finished(machine.frame().id, machine.frame().block).then_some(Stop::NewBlocks(self))
    }

    /// Takes note of the single step that the machine is about to take.
    pub(super) fn note_step(&mut self, machine: &Machine) {
        let frame = machine.frame();
        let finished = &mut self.0[frame.id.as_u32() as usize];
        finished.resize(frame.function.blocks.len(), false);
        finished[frame.block.as_u32() as usize] |= matches!(frame.next(), Next::Terminator(_));
    }
}
