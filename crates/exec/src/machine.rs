//! The state of a run, and the loop that advances it.

use crate::library::Unseen;
use crate::threads::Thread;
use crate::{
    Case, Contexts, Datum, Event, Failure, Fault, Frame, Interpreter, Memory, Next, Observer, Occurrence, Origin,
    Outcome, Pointer, ThreadId,
};
use faultline_ir::{ExprId, FuncId, LocalId, Program, SiteId, Terminator};
use rustc_hash::FxHashMap;
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub steps: u64,
    pub call_depth: usize,
    pub output_bytes: usize,
    /// How often a loop's body may run, and how deep a function may recurse, before the run is cut.
    pub unwind: Option<u32>,
}

impl Default for Limits {
    fn default() -> Self {
        Self { steps: 5_000_000, call_depth: 10_000, output_bytes: 1 << 20, unwind: None }
    }
}

impl Limits {
    pub fn unwinding(unwind: Option<u32>) -> Self {
        Self { unwind, ..Self::default() }
    }
}

/// A run, paused between two steps. Once it has ended, it keeps the state that it ended in.
#[derive(Clone)]
pub struct Machine<'p> {
    pub program: &'p Program,
    pub(crate) interpreter: &'p Interpreter<'p>,
    pub(crate) entry: FuncId,
    pub(crate) case: &'p Case,
    pub(crate) limits: Limits,
    pub(crate) memory: Memory<'p>,
    /// The thread that runs.
    pub(crate) thread: Thread<'p>,
    pub(crate) thread_id: ThreadId,
    /// The threads that are not running, indexed by id. The running thread's own slot is empty.
    pub(crate) parked: Vec<Option<Thread<'p>>>,
    pub(crate) ended_within: Option<SiteId>,
    pub(crate) held_locks: Vec<(Pointer, ThreadId)>,
    pub(crate) steps: u64,
    /// How many of `steps` belong to rounds of a loop that were skipped.
    pub(crate) skipped_steps: u64,
    pub(crate) contract_steps: u64,
    /// A function that a contract calls runs on a machine of its own. This is how many such calls this machine is
    /// inside. Within one, only preconditions are checked.
    pub(crate) nested_in_contracts: u32,
    pub(crate) stdin_position: usize,
    pub(crate) stdin_closed: bool,
    pub(crate) stdin_met_end: bool,
    pub(crate) nondet_position: usize,
    pub(crate) declared: FxHashMap<(FuncId, LocalId), u32>,
    pub(crate) output: Rc<Vec<u8>>,
    /// How much of the expected output has been printed.
    pub(crate) output_matched: usize,
    pub(crate) output_strayed: bool,
    pub(crate) longest_loop: u32,
    pub(crate) deviations: Vec<Occurrence>,
    pub(crate) replacements: Vec<Replacement>,
    /// What the latest `return` gave.
    pub(crate) returning: Option<u64>,
    pub(crate) result: Option<u64>,
    pub(crate) outcome: Option<Outcome>,
}

#[derive(Clone, Copy)]
pub(crate) struct Replacement {
    pub(crate) at: Occurrence,
    nth: u32,
    /// How many values the statement has assigned so far.
    met: u32,
    value: u64,
}

/// The result of part of a step. An `Err` ends the run, with that outcome.
pub(crate) type Flow<T = ()> = Result<T, Outcome>;

impl<'p> Machine<'p> {
    pub fn run(&mut self, observer: &mut dyn Observer) -> Outcome {
        loop {
            if let Some(outcome) = self.step(observer) {
                return outcome;
            }
        }
    }

    /// Runs one instruction or terminator of the user's, with any library code that it leads to. Says how the run ended
    /// if it has.
    pub fn step(&mut self, observer: &mut dyn Observer) -> Option<Outcome> {
        loop {
            self.take_step(observer);
            if self.outcome.is_some() {
                return self.outcome;
            } else if !self.is_in_library() {
                return None;
            }
        }
    }

    /// Like [`Self::step`], but it may stop inside library code.
    #[inline]
    pub fn step_inside(&mut self, observer: &mut dyn Observer) -> Option<Outcome> {
        self.take_step(observer);
        self.outcome
    }

    /// It returns nothing, because copying an outcome takes as long as a simple step does.
    #[inline]
    pub(crate) fn take_step(&mut self, observer: &mut dyn Observer) {
        if self.outcome.is_some() {
            return;
        }
        let flow = if self.is_in_library() { self.advance(&mut Unseen(observer)) } else { self.advance(observer) };
        if let Err(outcome) = flow {
            self.outcome = Some(outcome);
            self.come_back_from_library();
        }
    }

    /// Runs until the next step is a condition that could be deviated, and returns that.
    pub fn run_to_condition(&mut self, observer: &mut dyn Observer) -> Result<Occurrence, Outcome> {
        loop {
            if let Some(outcome) = self.outcome {
                return Err(outcome);
            }
            if let Next::Terminator(&Terminator::Branch { site, .. }) = self.frame().next()
                && self.is_within_bound()
            {
                return Ok(self.occurrence(site));
            }
            self.step(observer);
        }
    }

    /// Makes the run take the other branch when it meets this condition.
    pub fn deviate(&mut self, at: Occurrence) {
        self.deviations.push(at);
    }

    /// Makes an assignment, an argument, a `return`, a print or the size of a new object give this value in place of
    /// its own.
    pub fn replace(&mut self, at: Occurrence, value: u64) {
        self.replace_nth(at, 0, value);
    }

    /// Like [`Self::replace`], for a statement that sets several cells in turn, as `strcpy` does. Only the
    /// `nth` value is replaced.
    pub fn replace_nth(&mut self, at: Occurrence, nth: u32, value: u64) {
        self.replacements.push(Replacement { at, nth, met: 0, value });
    }

    /// The deviations that were ordered, and whose conditions the run has not met yet.
    pub fn pending_deviations(&self) -> &[Occurrence] {
        &self.deviations
    }

    pub fn frame(&self) -> &Frame<'p> {
        &self.thread.frame
    }

    /// The running thread's stack, outermost first.
    pub fn frames(&self) -> impl DoubleEndedIterator<Item = &Frame<'p>> {
        self.thread.callers.iter().map(Rc::as_ref).chain([&self.thread.frame])
    }

    /// How many frames wait for the current one.
    pub fn depth(&self) -> usize {
        self.thread.callers.len()
    }

    /// A site of the current function, in the current context. In library code it is the user's call.
    #[inline]
    pub fn occurrence(&self, site: SiteId) -> Occurrence {
        Occurrence { site: self.frame().errand.map_or(site, |errand| errand.site), context: self.frame().context }
    }

    /// The occurrence that the next step belongs to. If an observer asks during a step, it is that step's occurrence.
    pub fn at(&self) -> Option<Occurrence> {
        self.frame().next().site().map(|site| self.occurrence(site))
    }

    pub fn contexts(&self) -> &'p Contexts {
        &self.interpreter.contexts
    }

    pub fn interpreter(&self) -> &'p Interpreter<'p> {
        self.interpreter
    }

    pub fn case(&self) -> &'p Case {
        self.case
    }

    pub fn entry(&self) -> FuncId {
        self.entry
    }

    pub fn memory(&self) -> &Memory<'p> {
        &self.memory
    }

    pub fn output(&self) -> &[u8] {
        &self.output
    }

    /// Whether the output has left the expected one, so that the run can no longer pass.
    pub fn output_strayed(&self) -> bool {
        self.output_strayed
    }

    /// What the entry returned.
    pub fn result(&self) -> Option<u64> {
        self.result
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    pub fn limits(&self) -> Limits {
        self.limits
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The steps that took time, which leaves out the rounds of a loop that a quick run skipped.
    #[doc(hidden)]
    pub fn unskipped_steps(&self) -> u64 {
        self.steps - self.skipped_steps
    }

    /// The steps that evaluating contracts has taken, which [`Self::steps`] leaves out.
    #[doc(hidden)]
    pub fn contract_steps(&self) -> u64 {
        self.contract_steps
    }

    /// The least bound that would not have cut the run so far.
    pub fn bound_needed(&self) -> u32 {
        self.longest_loop
    }

    pub(crate) fn allocate_globals(&mut self) -> Flow {
        for (id, global) in &self.program.globals {
            let literal = global.literal.as_deref();
            let cells = literal.map_or(global.ty.cells().unwrap_or(0).into(), |cells| cells.len() as u64);
            let pointer = self.memory.allocate(Origin::Global(id), &global.ty, cells, true)?;
            self.memory.fill(pointer, literal.unwrap_or_default());
            if global.read_only {
                self.memory.protect(pointer.object);
            }
        }
        if let (Some(global), &[Datum::Scalar(run)]) = (self.program.mirrors_hashes, &self.case.arguments[..]) {
            let is_second_run = self.program.runs_tests(self.entry) && run >= self.program.tests.len() as u64;
            self.memory.fill(Pointer::to(global.into()), &[is_second_run.into()]);
        }
        Ok(())
    }

    pub(crate) fn advance(&mut self, observer: &mut dyn Observer) -> Flow {
        let next = self.frame().next();
        if let Some(site) = next.site() {
            self.count_steps(1, site)?;
            observer.observe(Event::Step(self.occurrence(site)), self);
        }
        match next {
            Next::Instr(instr) => self.execute(instr, observer)?,
            Next::Terminator(terminator) => self.terminate(terminator, observer)?,
        }
        self.keep_a_thread_running()
    }

    pub(crate) fn has_threads(&self) -> bool {
        !self.parked.is_empty() || !self.held_locks.is_empty()
    }

    pub(crate) fn count_steps(&mut self, steps: u64, site: SiteId) -> Flow {
        self.steps += steps;
        if self.steps > self.limits.steps { Err(self.failed(Fault::StepLimit, site)) } else { Ok(()) }
    }

    pub(crate) fn failed(&self, fault: Fault, site: SiteId) -> Outcome {
        match fault {
            Fault::Undecided(limit) => Outcome::TooLarge(limit),
            // The library's own expressions would mean nothing to the user.
            Fault::Crash(crash, Some(_)) if self.is_in_library() => self.failed(Fault::Crash(crash, None), site),
            _ => Outcome::Failed(Failure { fault, at: self.occurrence(site) }),
        }
    }

    /// Evaluates an expression for the statement at `site`. If it crashes, the run fails at that site.
    pub(crate) fn value(&mut self, expr: ExprId, site: SiteId, observer: &mut dyn Observer) -> Flow<u64> {
        self.value_with(None, expr, site, observer)
    }

    pub(crate) fn value_with(
        &mut self,
        result: Option<u64>,
        expr: ExprId,
        site: SiteId,
        observer: &mut dyn Observer,
    ) -> Flow<u64> {
        let mut evaluator = self.evaluator(result, observer);
        let (value, steps) = (evaluator.value(expr), evaluator.steps);
        self.contract_steps += steps;
        value.map_err(|fault| self.failed(fault, site))
    }

    pub(crate) fn integer(&mut self, expr: ExprId, site: SiteId, observer: &mut dyn Observer) -> Flow<i128> {
        Ok(self.program.exprs[expr].ty.integer(self.value(expr, site, observer)?))
    }

    pub(crate) fn pointer(&mut self, expr: ExprId, site: SiteId, observer: &mut dyn Observer) -> Flow<Pointer> {
        self.value(expr, site, observer).map(Pointer::from_bits)
    }

    /// The value of an argument, a result or a size. In the user's code that is an assignment, and in the library not.
    pub(crate) fn passed(&mut self, expr: ExprId, site: SiteId, observer: &mut dyn Observer) -> Flow<u64> {
        if self.is_in_library() { self.value(expr, site, observer) } else { self.assigned(expr, site, observer) }
    }

    /// The value that an assignment gives: that of its expression, unless an order replaces it.
    pub(crate) fn assigned(&mut self, expr: ExprId, site: SiteId, observer: &mut dyn Observer) -> Flow<u64> {
        let (at, mut replaced) = (self.occurrence(site), None);
        for replacement in self.replacements.iter_mut().filter(|replacement| replacement.at == at) {
            if replaced.is_none() && replacement.met == replacement.nth {
                replaced = Some(replacement.value);
            }
            replacement.met += 1;
        }
        match replaced {
            Some(value) => Ok(value),
            None => self.value(expr, site, observer),
        }
    }
}
