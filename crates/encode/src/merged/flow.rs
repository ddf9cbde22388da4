//! The order in which blocks are encoded. Edges lead forwards, so the least waiting block has all its states.

use super::induction::Phase;
use super::state::{State, Value};
use super::{Encoder, End, Point};
use faultline_exec::ContextId;
use faultline_ir::{BlockId, FuncId, Function, Instr, LoopId, Program, SiteId, Terminator};
use faultline_solver::Term;
use std::collections::BTreeMap;

/// A loop of library code whose every test is decided is cut only after this many iterations.
const MAX_DECIDED_ITERATIONS: u32 = 1_000_000;

/// One call, for all the paths that make it.
pub(super) struct Frame<'a> {
    pub(super) id: FuncId,
    pub(super) function: &'a Function,
    /// Outside every loop.
    pub(super) call_context: ContextId,
    /// In library code, the user's call, and how often the user's code has been called back since.
    pub(super) errand: Option<(SiteId, u32)>,
    pub(super) block: BlockId,
    /// The next instruction. While a callee is encoded, this is its call.
    pub(super) index: usize,
    /// The state on entry, for `\old`.
    pub(super) entry: State,
    /// The locals, while a callee is encoded.
    pub(super) saved: Vec<Value>,
    /// The objects of its locals.
    pub(super) objects: Vec<u32>,
    pub(super) returns: Vec<State>,
    pub(super) loops: Vec<OpenLoop>,
    waiting: BTreeMap<BlockId, Vec<State>>,
}

pub(super) struct OpenLoop {
    pub(super) id: LoopId,
    pub(super) iteration: u32,
    pub(super) phase: Phase,
    context: ContextId,
    /// How many of its iterations have parted some paths, and the count of forks when the last one began.
    undecided: u32,
    forks: u64,
    /// The states that have jumped back to the header.
    again: Vec<State>,
}

impl<'a> Frame<'a> {
    pub(super) fn new(program: &'a Program, id: FuncId) -> Self {
        Self {
            id,
            function: &program.functions[id],
            call_context: ContextId::ROOT,
            errand: None,
            block: BlockId::from_u32(0),
            index: 0,
            entry: State::default(),
            saved: Vec::new(),
            objects: Vec::new(),
            returns: Vec::new(),
            loops: Vec::new(),
            waiting: BTreeMap::new(),
        }
    }

    pub(super) fn context(&self) -> ContextId {
        self.loops.last().map_or(self.call_context, |open| open.context)
    }
}

impl Encoder<'_> {
    pub(super) fn run(&mut self) {
        self.start_initialiser();
        while self.spend(1) {
            if !self.dead {
                self.step();
            } else if !self.next_block() && !self.leave() {
                break;
            }
        }
    }

    pub(super) fn step(&mut self) {
        let block = &self.frame.function.blocks[self.frame.block];
        let instr = block.instrs.get(self.frame.index);
        if let Some(site) = instr.map(Instr::site).or_else(|| block.terminator.site()) {
            self.scope.site = site;
            self.visit(Point::Before(self.occurrence()));
        }
        match instr {
            Some(Instr::Call { callee, arguments, .. }) => self.call(*callee, arguments),
            Some(Instr::Library { routine, arguments, .. }) => self.call_library(*routine, arguments),
            Some(instr) => {
                self.execute(instr);
                self.frame.index += 1;
            }
            None => self.terminate(&block.terminator),
        }
    }

    fn terminate(&mut self, terminator: &Terminator) {
        match *terminator {
            Terminator::Jump { target, .. } => self.jump(target),
            Terminator::Branch { condition, then, otherwise, .. } => {
                let value = self.skippable(condition).bits;
                let taken = self.ask(condition, |hooks, terms, step| hooks.condition(terms, step, value));
                self.fork(taken.unwrap_or(value), then, otherwise);
            }
            Terminator::ShortCircuit { condition, then, otherwise, .. } => {
                let taken = self.number(condition);
                self.fork(taken, then, otherwise);
            }
            Terminator::Return { site, value } => self.return_from(site, value),
            Terminator::Throw { .. } => self.end(End::Crash, Term::TRUE),
            Terminator::Exit { .. } => self.exit(),
            Terminator::Error { .. } => self.end(End::ErrorCall, Term::TRUE),
        }
    }

    fn fork(&mut self, condition: Term, then: BlockId, otherwise: BlockId) {
        if self.dead {
            return;
        }
        if let Some(taken) = self.terms.as_boolean(condition) {
            return self.jump(if taken { then } else { otherwise });
        }
        self.forks += 1;
        self.copied_cells += self.state.locals.len() + 2 * self.state.memory.len();
        self.spend(self.state.memory.len() / 2);
        let (other, opposite) = (self.state.clone(), self.terms.not(condition));
        self.state.guard = self.narrowed(other.guard, condition);
        self.jump(then);
        (self.state, self.dead) = (State { guard: self.narrowed(other.guard, opposite), ..other }, false);
        self.jump(otherwise);
    }

    /// Sets the current state aside until its block's turn comes.
    pub(super) fn jump(&mut self, target: BlockId) {
        self.drop_if_leaving_hypothesis(Some(target));
        let Some(state) = self.take_state() else { return };
        let frame = &mut self.frame;
        let repeated = frame.loops.iter_mut().rfind(|open| frame.function.loops[open.id].header == target);
        match repeated {
            Some(open) => open.again.push(state),
            None => frame.waiting.entry(target).or_default().push(state),
        }
    }

    pub(super) fn take_state(&mut self) -> Option<State> {
        (!std::mem::replace(&mut self.dead, true)).then(|| std::mem::take(&mut self.state))
    }

    /// Takes up the next block of the current call, if there is one.
    pub(super) fn next_block(&mut self) -> bool {
        let is_library = self.frame.errand.is_some();
        let (function, next) = (self.frame.function, self.frame.waiting.keys().next().copied());
        while let Some(open) = self.frame.loops.last_mut() {
            let current = &function.loops[open.id];
            if next.is_some_and(|next| current.contains(next)) {
                break;
            }
            let again = std::mem::take(&mut open.again);
            if !again.is_empty() {
                open.iteration += 1;
                open.undecided += u32::from(std::mem::replace(&mut open.forks, self.forks) != self.forks);
                if !is_library {
                    open.context = self.contexts.next_iteration(open.context);
                }
                self.resume(again);
                self.start_iteration();
                self.arrive(current.header);
                return true;
            }
            self.set_phase(Phase::Base);
            self.frame.loops.pop();
        }
        let Some((block, states)) = self.frame.waiting.pop_first() else { return false };
        self.resume(states);
        self.arrive(block);
        true
    }

    /// Opens the loops that start at a block, and cuts the runs that would start one body too many.
    fn arrive(&mut self, block: BlockId) {
        let function = self.frame.function;
        (self.frame.block, self.frame.index) = (block, 0);
        let around: Vec<_> = function.loops_around(block).collect();
        for &id in around.iter().rev().skip(self.frame.loops.len()) {
            let (around, forks) = (self.frame.context(), self.forks);
            let context = if self.frame.errand.is_some() { around } else { self.contexts.enter_loop(around, id) };
            let again = Vec::new();
            self.frame.loops.push(OpenLoop {
                id,
                iteration: 1,
                phase: Phase::Base,
                context,
                undecided: 0,
                forks,
                again,
            });
            self.start_iteration();
        }
        let is_past = |open: &&OpenLoop| match self.frame.errand {
            _ if function.loops[open.id].body != block => false,
            None => open.iteration > self.unfolding.unwind,
            Some(_) => open.undecided > self.library_bound() || open.iteration > MAX_DECIDED_ITERATIONS,
        };
        if let Some(open) = self.frame.loops.iter().find(is_past).filter(|_| !self.is_inductive()) {
            self.scope.site = function.loops[open.id].test.unwrap_or(self.scope.site);
            self.end(End::Cut, Term::TRUE);
        }
    }
}
