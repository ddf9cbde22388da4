//! What depends on what: on one run (`trace`), and on every run (`graph`).
//!
//! Both are graphs of single instructions, those of the library among them. Only `lines` speaks of the user's lines.

mod control;
mod effects;
mod graph;
mod lines;
mod regions;
mod trace;

pub(crate) use effects::Effects;
pub(crate) use graph::{Criterion, static_slice};
pub(crate) use lines::{Sliced, listed_line};
pub(crate) use trace::{MAX_TRACED, Trace};

use faultline_ir::{BlockId, FuncId, Global, GlobalId, LocalId, Program};

/// Something that a step may read or write, as far as the program's text can tell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Variable {
    Local(LocalId),
    /// Cells of memory that are not told apart, by their number in [`regions::Regions`].
    Region(u32),
    /// How far the input has been read.
    Input,
    Output,
    /// That the run has not been ended by an `exit` or an exception in an earlier call.
    Running,
}

/// An instruction of a block, or after the last of them its terminator.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub(crate) function: FuncId,
    pub(crate) block: BlockId,
    pub(crate) index: usize,
}

fn number(block: BlockId) -> usize {
    block.as_u32() as usize
}

fn global_named<'a>(program: &'a Program, name: &str) -> Option<(GlobalId, &'a Global)> {
    program.globals.iter().find(|(_, global)| global.is_variable && global.name == name)
}
