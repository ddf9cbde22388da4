//! Entering and leaving functions, with their contracts.

use crate::machine::Flow;
use crate::{Case, ContextId, Event, Fault, Frame, Machine, Next, Observer, Outcome, Pointer, ThreadId};
use faultline_ir::{Argument, BlockId, Clause, ExprId, FuncId, FunctionKind, Instr, LocalId, SiteId, Storage, Type};
use std::rc::Rc;

impl<'p> Machine<'p> {
    pub(crate) fn call(
        &mut self,
        site: SiteId,
        callee: FuncId,
        arguments: &[Argument],
        observer: &mut dyn Observer,
    ) -> Flow {
        let values = arguments.iter().map(|argument| self.passed(argument.value, argument.site, observer));
        let values = values.collect::<Flow<Vec<_>>>()?;
        self.push_call(site, callee, values)?;
        self.enter_checked(observer)
    }

    /// Makes the callee's frame the current one.
    pub(crate) fn push_call(&mut self, site: SiteId, callee: FuncId, values: Vec<u64>) -> Flow {
        if self.depth() >= self.limits.call_depth {
            return Err(self.failed(Fault::DepthLimit, site));
        }
        self.unwound(self.thread.active[callee.as_u32() as usize])?;
        let (contexts, around) = (self.contexts(), self.frame().context);
        let context = match &mut self.thread.frame.errand {
            None => contexts.enter_call(around, site, callee),
            Some(errand) => {
                errand.callbacks += 1;
                contexts.enter_callback(around, errand.site, callee, errand.callbacks)
            }
        };
        let frame = self.new_frame(callee, context, values);
        self.thread.push(frame)
    }

    /// Begins the current function, if its precondition holds.
    pub(crate) fn enter_checked(&mut self, observer: &mut dyn Observer) -> Flow {
        if let Some(clause) = self.first_false(&self.frame().function.requires, None, observer)? {
            return Err(self.failed(Fault::Precondition, clause));
        }
        self.begin(observer)
    }

    pub(crate) fn new_frame(&self, id: FuncId, context: ContextId, arguments: Vec<u64>) -> Frame<'p> {
        let mut frame = Frame::new(self.program, id, context, arguments);
        let loops: Vec<_> = frame.function.loops_around(BlockId::from_u32(0)).collect();
        for id in loops.into_iter().rev() {
            frame.context = self.contexts().enter_loop(frame.context, id);
        }
        frame.entry_memory = self.interpreter.keeps_entry_memory.then(|| Rc::new(self.memory.clone()));
        frame
    }

    pub(crate) fn begin(&mut self, observer: &mut dyn Observer) -> Flow {
        observer.observe(Event::Enter(self.frame().id), self);
        self.arrive(observer)
    }

    pub(crate) fn leave(&mut self, site: SiteId, value: Option<ExprId>, observer: &mut dyn Observer) -> Flow {
        let (id, function) = (self.frame().id, self.frame().function);
        if function.kind == FunctionKind::Initialiser {
            return self.start_entry(observer);
        }
        let result = match value {
            Some(value) => Some(self.passed(value, site, observer)?),
            None => (function.result != Type::Void).then_some(0),
        };
        self.returning = result;
        observer.observe(Event::Leave { function: id, result }, self);
        let is_entry = self.depth() == 0 && self.thread_id == ThreadId::MAIN;
        if is_entry {
            self.result = result.filter(|_| self.thrown().is_none());
        }
        let is_in_contract = self.nested_in_contracts > 0;
        if !is_in_contract {
            self.check_postcondition(result, is_entry, observer)?;
        }
        if is_entry {
            return Err(if is_in_contract { Outcome::Passed } else { self.judge(site) });
        }
        let target = self.return_to_caller();
        self.hold(target, result.unwrap_or(0));
        Ok(())
    }

    /// Drops the current frame, and goes on after the call. Returns the caller's temporary that wants the result.
    pub(crate) fn return_to_caller(&mut self) -> Option<LocalId> {
        let (function, errand) = (self.frame().function, self.frame().errand);
        for (local, _) in function.locals.iter().filter(|(_, local)| local.storage == Storage::Memory) {
            if let Some(pointer) = self.frame().local(local) {
                self.memory.free(Pointer::from_bits(pointer).object);
            }
        }
        if !self.thread.pop() {
            return None;
        }
        if let (Some(inner), Some(outer)) = (errand, &mut self.thread.frame.errand) {
            *outer = inner;
        }
        let call = self.frame().next();
        self.thread.frame.index += 1;
        let Next::Instr(&(Instr::Call { target, .. } | Instr::Library { target, .. })) = call else { return None };
        target
    }

    /// The context of the current call itself, outside every loop of its function.
    pub(crate) fn call_context(&self) -> ContextId {
        let frame = self.frame();
        frame.function.loops_around(frame.block).fold(frame.context, |context, _| self.contexts().parent(context))
    }

    /// A postcondition belongs to no loop, even if its `return` is in one. So it is checked in the context of the call.
    fn check_postcondition(&mut self, result: Option<u64>, is_entry: bool, observer: &mut dyn Observer) -> Flow {
        let (function, inner) = (self.frame().function, self.frame().context);
        let mut clauses = self.program.postconditions(function, is_entry).peekable();
        if clauses.peek().is_none() {
            return Ok(());
        }
        self.thread.frame.context = self.call_context();
        let broken = self.first_false(clauses, result, observer);
        let checked = match broken {
            Ok(None) => Ok(()),
            Ok(Some(clause)) => Err(self.failed(Fault::Postcondition, clause)),
            Err(outcome) => Err(outcome),
        };
        self.thread.frame.context = inner;
        checked
    }

    /// A copy that goes on to call another entry, on another case. The entry must not have been started.
    #[doc(hidden)]
    pub fn redirected(&self, entry: FuncId, case: &'p Case) -> Self {
        Self { entry, case, ..self.clone() }
    }

    /// Ends the initialiser and starts the entry in its place. The globals have their initial values by now, so this is
    /// when the case's input is put into memory.
    fn start_entry(&mut self, observer: &mut dyn Observer) -> Flow {
        let (program, case) = (self.program, self.case);
        let function = &program.functions[self.entry];
        let first_object = self.memory.handles() as u32;
        for (global, datum) in &case.globals {
            let mut cells = Vec::new();
            self.flatten(datum, &program.globals[*global].ty, &mut cells)?;
            self.memory.fill(Pointer::to((*global).into()), &cells);
        }
        let mut arguments = Vec::new();
        for (&parameter, datum) in function.parameters.iter().zip(&case.arguments) {
            self.flatten(datum, &function.locals[parameter].ty, &mut arguments)?;
        }
        self.adapt_input(first_object, &mut arguments)?;
        if let Some(receiver) = function.receiver {
            arguments.push(self.new_object(crate::Origin::Input, receiver.class)?);
        }
        for (&alias, &target) in &case.aliases {
            arguments[alias] = arguments[target];
        }
        self.thread.frame = self.new_frame(self.entry, ContextId::ROOT, arguments);
        self.thread.active[self.entry.as_u32() as usize] = 1;
        for clause in program.preconditions(function) {
            match self.value(clause.condition, clause.site, observer) {
                Ok(1..) => {}
                Err(undecided @ Outcome::TooLarge(_)) => return Err(undecided),
                // An input on which the precondition crashes does not meet it either.
                _ => return Err(Outcome::Excluded(self.occurrence(clause.site))),
            }
        }
        self.begin(observer)
    }

    fn first_false<'c>(
        &mut self,
        clauses: impl IntoIterator<Item = &'c Clause>,
        result: Option<u64>,
        observer: &mut dyn Observer,
    ) -> Flow<Option<SiteId>> {
        for clause in clauses {
            if self.value_with(result, clause.condition, clause.site, observer)? == 0 {
                return Ok(Some(clause.site));
            }
        }
        Ok(None)
    }

    /// Compares a run that has ended at `site` with what was expected of it.
    pub(crate) fn judge(&self, site: SiteId) -> Outcome {
        let (expected, ty) = (&self.case.expected, &self.program.functions[self.entry].result);
        let returned = |wanted| self.result.is_some_and(|result| self.datum(result, ty).matches(wanted, ty));
        if !expected.result.as_ref().is_none_or(returned) || self.wrong_argument().is_some() {
            self.failed(Fault::WrongResult, site)
        } else if expected
            .stdout
            .as_ref()
            .is_some_and(|wanted| self.output_strayed || self.output_matched < wanted.len())
        {
            self.failed(Fault::WrongOutput, site)
        } else {
            Outcome::Passed
        }
    }
}
