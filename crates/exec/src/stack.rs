//! One call on a thread's stack, and the step that it takes next.

use crate::library::Errand;
use crate::{ContextId, Memory};
use faultline_ir::{BlockId, FuncId, Function, Instr, LocalId, Program, SiteId, Terminator};
use std::rc::Rc;

#[derive(Clone, Debug)]
pub struct Frame<'p> {
    pub id: FuncId,
    pub function: &'p Function,
    pub block: BlockId,
    /// The index of the next instruction in the block. While a callee runs, this stays at the call.
    pub index: usize,
    pub context: ContextId,
    /// The parameters' values on entry.
    pub arguments: Vec<u64>,
    pub(crate) locals: Vec<Option<u64>>,
    pub(crate) entry_memory: Option<Rc<Memory<'p>>>,
    /// Present in the frames of library code.
    pub(crate) errand: Option<Errand>,
}

impl<'p> Frame<'p> {
    pub(crate) fn new(program: &'p Program, id: FuncId, context: ContextId, arguments: Vec<u64>) -> Self {
        let function = &program.functions[id];
        let mut locals = vec![None; function.locals.len()];
        for (parameter, &argument) in function.passed().zip(&arguments) {
            locals[parameter.as_u32() as usize] = Some(argument);
        }
        Self {
            id,
            function,
            block: BlockId::from_u32(0),
            index: 0,
            context,
            arguments,
            locals,
            entry_memory: None,
            errand: None,
        }
    }

    /// The value of a local, or `None` if it was never written. A local that lives in memory holds the pointer to its
    /// object.
    pub fn local(&self, local: LocalId) -> Option<u64> {
        self.locals.get(local.as_u32() as usize).copied().flatten()
    }

    /// A parameter's value on entry.
    pub fn argument(&self, local: LocalId) -> Option<u64> {
        self.arguments.get(self.function.parameters.iter().position(|&parameter| parameter == local)?).copied()
    }

    /// The memory as it was when the function was entered. It is kept only if some contract needs it.
    pub fn entry_memory(&self) -> Option<&Memory<'p>> {
        self.entry_memory.as_deref()
    }

    pub fn next(&self) -> Next<'p> {
        let block = &self.function.blocks[self.block];
        block.instrs.get(self.index).map_or(Next::Terminator(&block.terminator), Next::Instr)
    }

    pub(crate) fn set(&mut self, local: LocalId, value: Option<u64>) {
        self.locals[local.as_u32() as usize] = value;
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Next<'p> {
    Instr(&'p Instr),
    Terminator(&'p Terminator),
}

impl Next<'_> {
    pub fn site(self) -> Option<SiteId> {
        match self {
            Self::Instr(instr) => Some(instr.site()),
            Self::Terminator(terminator) => terminator.site(),
        }
    }
}
