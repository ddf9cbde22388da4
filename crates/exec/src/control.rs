//! Branches, jumps, and the counting of iterations.

use crate::machine::Flow;
use crate::{ContextId, Contexts, Event, Fault, Machine, Next, Observer, Outcome};
use faultline_ir::{BlockId, Function, Terminator};

impl Contexts {
    /// The context after a jump within a function: it may leave loops, start an iteration, and enter loops.
    #[inline(always)]
    pub fn after_jump(&self, function: &Function, context: ContextId, from: BlockId, to: BlockId) -> ContextId {
        match function.blocks[from].in_loop == function.blocks[to].in_loop {
            true if to > from => context,
            true if function.blocks[to].in_loop.is_some() => self.next_iteration(context),
            _ => self.across_loops(function, context, from, to),
        }
    }

    fn across_loops(&self, function: &Function, mut context: ContextId, from: BlockId, to: BlockId) -> ContextId {
        let mut kept = None;
        for id in function.loops_around(from) {
            if function.loops[id].contains(to) {
                kept = Some(id);
                break;
            }
            context = self.parent(context);
        }
        if to <= from {
            context = self.next_iteration(context);
        }
        match function.blocks[to].in_loop {
            around if around == kept => return context,
            Some(id) if function.loops[id].parent == kept => return self.enter_loop(context, id),
            _ => {}
        }
        let entered: Vec<_> = function.loops_around(to).take_while(|&id| Some(id) != kept).collect();
        entered.into_iter().rfold(context, |outer, id| self.enter_loop(outer, id))
    }
}

impl<'p> Machine<'p> {
    /// Takes the next step, if it is a condition, this way and without evaluating it.
    pub fn take_branch(&mut self, taken: bool) {
        if let (None, Next::Terminator(&Terminator::Branch { site, then, otherwise, .. })) =
            (self.outcome, self.frame().next())
        {
            let jumped =
                self.count_steps(1, site).and_then(|()| self.jump(if taken { then } else { otherwise }, &mut ()));
            self.outcome = jumped.and_then(|()| self.keep_a_thread_running()).err();
        }
    }

    pub(crate) fn terminate(&mut self, terminator: &'p Terminator, observer: &mut dyn Observer) -> Flow {
        match *terminator {
            Terminator::Jump { target, .. } => self.jump(target, observer),
            Terminator::Branch { site, condition, then, otherwise } => {
                let at = self.occurrence(site);
                let value = self.value(condition, site, observer)? != 0;
                let deviation =
                    self.deviations.iter().position(|&wanted| wanted == at).filter(|_| self.is_within_bound());
                let taken = value != deviation.map(|index| self.deviations.remove(index)).is_some();
                observer.observe(Event::Branch { at, value, taken }, self);
                self.jump(if taken { then } else { otherwise }, observer)
            }
            Terminator::ShortCircuit { site, condition, then, otherwise } => {
                let taken = self.value(condition, site, observer)? != 0;
                self.jump(if taken { then } else { otherwise }, observer)
            }
            Terminator::Return { site, value } => self.leave(site, value, observer),
            Terminator::Exit { site } => Err(self.judge(site)),
            Terminator::Error { site } => Err(self.failed(Fault::ErrorCall, site)),
        }
    }

    /// False at the test that follows the last iteration allowed, which cannot be deviated.
    pub(crate) fn is_within_bound(&self) -> bool {
        let Some(bound) = self.limits.unwind else { return true };
        self.contexts().iteration(self.frame().context).is_none_or(|iteration| iteration <= bound)
    }

    #[inline(always)]
    pub(crate) fn jump(&mut self, target: BlockId, observer: &mut dyn Observer) -> Flow {
        let contexts = self.contexts();
        let frame = &mut self.thread.frame;
        frame.context = contexts.after_jump(frame.function, frame.context, frame.block, target);
        (frame.block, frame.index) = (target, 0);
        self.arrive(observer)
    }

    /// Notes that the current block starts an iteration or its body, if it does.
    #[inline(always)]
    pub(crate) fn arrive(&mut self, observer: &mut dyn Observer) -> Flow {
        let (function, block, mut context) = (self.frame().function, self.frame().block, self.frame().context);
        for id in function.loops_around(block) {
            let current = &function.loops[id];
            if block == current.header {
                observer.observe(Event::LoopHead(id), self);
            }
            if block == current.body {
                self.unwound(self.contexts().iteration(context).unwrap_or(1))?;
            }
            // Only a loop that begins here can begin the body of the one around it.
            if block != current.header {
                break;
            }
            context = self.contexts().parent(context);
        }
        Ok(())
    }

    /// Notes that a loop or a recursion has gone this far.
    pub(crate) fn unwound(&mut self, count: u32) -> Flow {
        self.longest_loop = self.longest_loop.max(count);
        if self.limits.unwind.is_some_and(|bound| count > bound) { Err(Outcome::Cut) } else { Ok(()) }
    }
}
