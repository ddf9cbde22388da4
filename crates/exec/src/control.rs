//! Branches, jumps, and the counting of iterations.

use crate::machine::Flow;
use crate::{ContextId, Contexts, Event, Fault, Machine, Next, Observer, Occurrence, Outcome};
use faultline_ir::{BlockId, Function, SiteId, SiteKind, Terminator};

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
        for id in entered.into_iter().rev() {
            context = self.enter_loop(context, id);
        }
        context
    }
}

impl<'p> Machine<'p> {
    /// If the next step is a condition, takes the given branch without evaluating the condition. Otherwise it does
    /// nothing.
    pub fn take_branch(&mut self, taken: bool) {
        if self.outcome.is_none()
            && let Next::Terminator(&Terminator::Branch { site, then, otherwise, .. }) = self.frame().next()
        {
            self.outcome = self.step_to(site, if taken { then } else { otherwise }).err();
        }
    }

    pub(crate) fn step_to(&mut self, site: SiteId, target: BlockId) -> Flow {
        self.count_steps(1, site)?;
        self.jump(target, &mut ())?;
        self.keep_a_thread_running()
    }

    /// Whether the next step is a condition at which different runs are likely to be in the same state. That is the
    /// test of a loop, or the first condition of a recursive call.
    #[doc(hidden)]
    pub fn is_at_meeting_point(&self) -> bool {
        let Next::Terminator(&Terminator::Branch { site, .. }) = self.frame().next() else { return false };
        self.program.sites[site].kind == SiteKind::LoopTest || self.opens_recursive_call()
    }

    /// Whether the run is in the first block of a function that has been called again before it returned.
    pub(crate) fn opens_recursive_call(&self) -> bool {
        let frame = self.frame();
        frame.block.as_u32() == 0 && self.thread.active[frame.id.as_u32() as usize] > 1
    }

    /// Whether the condition at `at` is to be deviated. If so, the order to do that is used up.
    #[inline]
    fn take_deviation(&mut self, at: Occurrence) -> bool {
        match self.deviations.iter().position(|&wanted| wanted == at) {
            Some(index) if self.is_within_bound() => {
                self.deviations.remove(index);
                true
            }
            _ => false,
        }
    }

    pub(crate) fn terminate(&mut self, terminator: &'p Terminator, observer: &mut dyn Observer) -> Flow {
        match *terminator {
            Terminator::Jump { target, .. } => self.jump(target, observer),
            Terminator::Branch { site, condition, then, otherwise } => {
                let at = self.occurrence(site);
                let value = self.value(condition, site, observer)? != 0;
                let taken = if self.take_deviation(at) { !value } else { value };
                observer.observe(Event::Branch { at, value, taken }, self);
                self.jump(if taken { then } else { otherwise }, observer)
            }
            Terminator::ShortCircuit { site, condition, then, otherwise } => {
                let taken = self.value(condition, site, observer)? != 0;
                self.jump(if taken { then } else { otherwise }, observer)
            }
            Terminator::Return { site, value } => self.leave(site, value, observer),
            Terminator::Throw { site, exception } => {
                let exception = self.pointer(exception, site, observer)?;
                Err(self.uncaught(exception, site))
            }
            // Under JUnit it would end the whole run of tests, so this test has not passed.
            Terminator::Exit { site } if self.program.runs_tests(self.entry) => {
                Err(self.failed(Fault::ErrorCall, site))
            }
            Terminator::Exit { site } => Err(self.judge(site)),
            Terminator::Error { site } => Err(self.failed(Fault::ErrorCall, site)),
        }
    }

    /// Whether the current iteration is one that the bound allows. A loop's test runs once more after the last such
    /// iteration, and that test cannot be deviated.
    pub(crate) fn is_within_bound(&self) -> bool {
        let Some(bound) = self.limits.unwind else { return true };
        self.contexts().iteration(self.frame().context).is_none_or(|iteration| iteration <= bound)
    }

    #[inline(always)]
    pub(crate) fn jump(&mut self, target: BlockId, observer: &mut dyn Observer) -> Flow {
        let contexts = self.contexts();
        let frame = &mut self.thread.frame;
        if frame.errand.is_some() {
            (frame.block, frame.index) = (target, 0);
            return Ok(());
        }
        frame.context = contexts.after_jump(frame.function, frame.context, frame.block, target);
        (frame.block, frame.index) = (target, 0);
        self.arrive(observer)
    }

    /// Does the bookkeeping for a block that has just been entered. If the block starts an iteration, the observer is
    /// told. If it starts a loop's body, the iteration is counted against the bound.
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
            // The block can also start the body of an outer loop, but only if it is the header of this inner one.
            if block != current.header {
                break;
            }
            context = self.contexts().parent(context);
        }
        Ok(())
    }

    /// Notes that a loop has reached this iteration, or a recursion this depth. Past the bound, that cuts the run.
    pub(crate) fn unwound(&mut self, count: u32) -> Flow {
        self.longest_loop = self.longest_loop.max(count);
        if self.limits.unwind.is_some_and(|bound| count > bound) { Err(Outcome::Cut) } else { Ok(()) }
    }
}
