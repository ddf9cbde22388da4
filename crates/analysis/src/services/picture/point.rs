//! Places in the unrolled program, and their order.

use super::walker::Callback;
use faultline_exec::{ContextId, Contexts, Next, Occurrence};
use faultline_ir::{BlockId, FuncId, Function, FunctionKind, Loop, Program, SiteId};

/// The place just before an instruction, in one iteration of each loop around it and in one chain of calls.
#[derive(Clone)]
pub(super) struct Point<'p> {
    program: &'p Program,
    contexts: &'p Contexts,
    pub(super) function: FuncId,
    /// The block, or `None` once the function has returned, which is where its postcondition is checked.
    pub(super) block: Option<BlockId>,
    pub(super) index: usize,
    pub(super) context: ContextId,
    /// How far the instruction has got, if it is a call of the library that has begun.
    pub(super) progress: Option<Progress>,
    caller: Option<std::rc::Rc<Self>>,
    /// The `order` of the call that this point is inside. The point's own order starts with it.
    prefix: Vec<u32>,
}

/// A moment within a call of the library.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Progress {
    /// It has called back this many times, and those calls have returned.
    After(u32),
    /// It has just entered this call.
    Entering(Callback),
}

impl<'p> Point<'p> {
    /// The start of the initialiser or of the entry function.
    pub(super) fn start(program: &'p Program, contexts: &'p Contexts, function: FuncId) -> Self {
        let prefix = vec![u32::from(program.functions[function].kind != FunctionKind::Initialiser)];
        let context = ContextId::ROOT;
        Self { program, contexts, function, block: None, index: 0, context, progress: None, caller: None, prefix }
            .entered()
    }

    /// A key for sorting points. Every edge of the unrolled graph leads to a point with a greater key, and the points
    /// of one iteration or one call sort next to each other.
    pub(super) fn order(&self) -> Vec<u32> {
        let Some(block) = self.block else { return [&self.prefix[..], &[u32::MAX]].concat() };
        let mut backwards = vec![self.index as u32 + 1, block.as_u32()];
        for (repeated, context) in self.loops() {
            backwards.extend([self.contexts.iteration(context).unwrap_or(0), 0, repeated.header.as_u32()]);
        }
        let within = self.progress.map(|progress| match progress {
            Progress::Entering(Callback { round, callee, .. }) => [round, callee.as_u32()],
            Progress::After(round) => [round, u32::MAX],
        });
        self.prefix.iter().copied().chain(backwards.into_iter().rev()).chain(within.into_iter().flatten()).collect()
    }

    pub(super) fn code(&self) -> &'p Function {
        &self.program.functions[self.function]
    }

    pub(super) fn next(&self) -> Option<Next<'p>> {
        let block = &self.code().blocks[self.block?];
        Some(block.instrs.get(self.index).map_or(Next::Terminator(&block.terminator), Next::Instr))
    }

    pub(super) fn at(&self, site: SiteId) -> Occurrence {
        Occurrence { site, context: self.context }
    }

    /// The loops around this point in its own function, innermost first, each with the context of its iteration.
    pub(super) fn loops(&self) -> impl Iterator<Item = (&'p Loop, ContextId)> + use<'p> {
        let (code, contexts) = (self.code(), self.contexts);
        let iterations = std::iter::successors(Some(self.context), move |&inner| Some(contexts.parent(inner)));
        self.block
            .into_iter()
            .flat_map(move |block| code.loops_around(block))
            .map(move |id| &code.loops[id])
            .zip(iterations)
    }

    pub(super) fn following(&self) -> Self {
        Self { index: self.index + 1, progress: None, ..self.clone() }
    }

    pub(super) fn within(&self, progress: Progress) -> Self {
        Self { progress: Some(progress), ..self.clone() }
    }

    pub(super) fn jump(&self, to: BlockId) -> Self {
        let context = self.contexts.after_jump(self.code(), self.context, self.block.unwrap_or(to), to);
        self.moved(to, context)
    }

    /// The start of another block of the same call.
    pub(super) fn moved(&self, block: BlockId, context: ContextId) -> Self {
        Self { block: Some(block), index: 0, context, ..self.clone() }
    }

    pub(super) fn returned(&self) -> Self {
        let context = self.loops().fold(self.context, |inner, _| self.contexts.parent(inner));
        Self { block: None, index: 0, context, ..self.clone() }
    }

    /// The start of the function that is called here, in the given context.
    pub(super) fn call(&self, function: FuncId, context: ContextId) -> Self {
        let caller = Some(self.clone().into());
        Self { function, context, progress: None, caller, prefix: self.order(), ..self.clone() }.entered()
    }

    pub(super) fn after_call(&self) -> Option<Self> {
        self.caller.as_deref().map(|caller| match caller.progress {
            Some(Progress::Entering(callback)) => caller.within(Progress::After(callback.round)),
            _ => caller.following(),
        })
    }

    fn entered(self) -> Self {
        let first = BlockId::from_u32(0);
        let loops: Vec<_> = self.code().loops_around(first).collect();
        self.moved(first, loops.into_iter().rfold(self.context, |outer, id| self.contexts.enter_loop(outer, id)))
    }
}
