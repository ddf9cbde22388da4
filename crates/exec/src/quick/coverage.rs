//! Lets a quick run show all the code that it gets to: each block is taken step by step until it has once been finished.

use super::Stop;
use crate::{Machine, Next};
use faultline_ir::Program;

/// For each function that has been entered, whether each of its blocks has been finished.
pub(super) struct Coverage(Vec<Vec<bool>>);

impl Coverage {
    pub(super) fn new(program: &Program) -> Self {
        Self(vec![Vec::new(); program.functions.len()])
    }

    /// How far the machine may hurry. It is `None` in a block that is new.
    pub(super) fn stop(&mut self, machine: &Machine) -> Option<Stop<'_>> {
        let (finished, block) = self.of_function(machine);
        finished[block].then_some(Stop::NewBlocks(finished))
    }

    /// Takes note of the single step that the machine is about to take.
    pub(super) fn note_step(&mut self, machine: &Machine) {
        let (finished, block) = self.of_function(machine);
        finished[block] |= matches!(machine.frame().next(), Next::Terminator(_));
    }

    fn of_function(&mut self, machine: &Machine) -> (&mut [bool], usize) {
        let frame = machine.frame();
        let finished = &mut self.0[frame.id.as_u32() as usize];
        finished.resize(frame.function.blocks.len(), false);
        (finished, frame.block.as_u32() as usize)
    }
}
