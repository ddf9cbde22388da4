//! Entering and leaving functions, with their contracts.

use super::flow::Frame;
use super::memory::Memory;
use super::state::{State, Value};
use super::{Data, Encoder, End, Point};
use faultline_exec::ContextId;
use faultline_ir::{Argument, BlockId, Clause, ExprId, FuncId, FunctionKind, Instr, Role, Scalar, SiteId, Type};
use faultline_solver::Term;

impl Encoder<'_> {
    pub(super) fn start_initialiser(&mut self) {
        self.allocate_globals();
        self.enter(self.program.initialiser, ContextId::ROOT, &[]);
        self.jump(BlockId::from_u32(0));
    }

    pub(super) fn enter(&mut self, id: FuncId, call_context: ContextId, arguments: &[Value]) {
        let function = &self.program.functions[id];
        self.state.locals = vec![Value::ZERO; function.locals.len()];
        for (parameter, &argument) in function.passed().zip(arguments) {
            self.set_local(parameter, argument);
        }
        self.active[id.as_u32() as usize] += 1;
        self.frame = Frame::new(self.program, id);
        // Only `\old` looks at the memory that a call began with, and copying that is most of what a call costs.
        let needs_memory = self.has_old && function.role != Role::Library;
        let memory = if needs_memory { self.state.memory.clone() } else { Memory::new() };
        self.spend(memory.len() / 2);
        self.frame.call_context = call_context;
        self.frame.entry = State { locals: self.state.locals.clone(), memory, ..State::default() };
    }

    pub(super) fn call(&mut self, callee: FuncId, arguments: &[Argument]) {
        let site = self.scope.site;
        let mut values = Vec::new();
        let function = &self.program.functions[callee];
        for (argument, parameter) in arguments.iter().zip(function.passed()) {
            self.scope.site = argument.site;
            let is_written = !function.is_this(parameter);
            values.push(self.passed(argument.value, is_written.then_some(&function.locals[parameter].ty)));
        }
        self.scope.site = site;
        if self.active[callee.as_u32() as usize] > self.unfolding.unwind {
            self.end(End::Cut, Term::TRUE);
        }
        if self.dead {
            return;
        }
        let around = self.frame.context();
        let context = match &mut self.frame.errand {
            None => self.contexts.enter_call(around, site, callee),
            Some((site, callbacks)) => {
                *callbacks += 1;
                self.contexts.enter_callback(around, *site, callee, *callbacks)
            }
        };
        self.descend(callee, context, &values);
        self.check_clauses(End::Precondition, &self.frame.function.requires);
        self.begin();
    }

    pub(super) fn call_library(&mut self, routine: FuncId, arguments: &[ExprId]) {
        let values: Vec<_> = arguments.iter().map(|&argument| self.value(argument)).collect();
        self.enter_library(routine, &values);
    }

    pub(super) fn enter_library(&mut self, routine: FuncId, values: &[Value]) {
        if self.active[routine.as_u32() as usize] > self.library_bound() {
            self.end(End::Cut, Term::TRUE);
        }
        if !self.dead {
            let errand = self.frame.errand.or(Some((self.scope.site, 0)));
            self.descend(routine, self.frame.context(), values);
            self.frame.errand = errand;
            self.begin();
        }
    }

    /// The user's bound does not hold for library code. That may go once through the longest object.
    pub(super) fn library_bound(&self) -> u32 {
        let whole = self.heap.longest.max(self.unfolding.unwind) + 1;
        if self.out.reads_stdin { whole.min(library_bound_on_input(self.unfolding.unwind)) } else { whole }
    }

    fn descend(&mut self, callee: FuncId, context: ContextId, values: &[Value]) {
        self.frame.saved = std::mem::take(&mut self.state.locals);
        self.callers.push(std::mem::replace(&mut self.frame, Frame::new(self.program, callee)));
        self.enter(callee, context, values);
    }

    pub(super) fn begin(&mut self) {
        self.visit(Point::Entry);
        self.jump(BlockId::from_u32(0));
    }

    pub(super) fn check_clauses<'c>(&mut self, end: End, clauses: impl IntoIterator<Item = &'c Clause>) {
        for clause in clauses {
            self.scope.site = clause.site;
            let holds = self.number(clause.condition);
            self.require(end, holds);
        }
    }

    pub(super) fn return_from(&mut self, site: SiteId, value: Option<ExprId>) {
        let none = (self.frame.function.result != Type::Void).then_some(Value::ZERO);
        self.state.result = value.map(|value| self.passed(value, Some(&self.frame.function.result))).or(none);
        self.drop_if_leaving_hypothesis(None);
        if self.frame.function.kind != FunctionKind::Initialiser {
            self.visit(Point::Return(site));
        }
        let state = self.take_state();
        self.frame.returns.extend(state);
    }

    pub(super) fn exit(&mut self) {
        let reached = self.reached();
        self.out.passes = self.terms.or(self.out.passes, reached);
        self.state.locals.clear();
        let state = self.take_state();
        self.finished.extend(state);
    }

    /// Ends a call all of whose blocks have been encoded. False if it was the entry's.
    pub(super) fn leave(&mut self) -> bool {
        let (function, returns) = (self.frame.function, std::mem::take(&mut self.frame.returns));
        self.resume(returns);
        self.active[self.frame.id.as_u32() as usize] -= 1;
        if self.callers.is_empty() {
            if function.kind != FunctionKind::Initialiser || self.dead {
                self.finish();
                return false;
            }
            self.start_entry();
            return true;
        }
        if !self.dead && self.nested_in_contracts == 0 {
            self.visit(Point::Exit);
            self.check_clauses(End::Postcondition, self.program.postconditions(function, false));
        }
        for object in &self.frame.objects {
            self.state.memory.remove(object);
        }
        let left = std::mem::replace(&mut self.frame, self.callers.pop().expect("only the entry has no caller"));
        self.frame.errand = self.frame.errand.and(left.errand.or(self.frame.errand));
        self.state.locals = std::mem::take(&mut self.frame.saved);
        // An adapter is called by no instruction, and its result stays where it is.
        let Some(call) = self.frame.function.blocks[self.frame.block].instrs.get(self.frame.index) else { return true };
        if let (
            &(Instr::Call { target: Some(target), .. } | Instr::Library { target: Some(target), .. }),
            Some(result),
        ) = (call, self.state.result.take())
        {
            self.set_local(target, result);
        }
        self.frame.index += 1;
        true
    }

    /// The globals have their values, so the input can go in and the entry take the initialiser's place.
    fn start_entry(&mut self) {
        let (program, entry) = (self.program, self.unfolding.entry);
        let function = &program.functions[entry];
        let before = self.heap.count;
        for (id, data) in self.inputs.globals.clone() {
            let cells = self.input(&data, &program.globals[id].ty);
            self.fill(id.as_u32() + 1, &cells);
        }
        self.out.variables.extend(self.inputs.choices.iter().map(|&choice| (choice, Scalar::Bool)));
        let assumed = self.terms.all(self.inputs.assumptions.iter().copied());
        self.require(End::Excluded, assumed);
        let mut arguments = Vec::new();
        for (&parameter, data) in function.parameters.iter().zip(self.inputs.arguments.clone()) {
            arguments.extend(self.input(&data, &function.locals[parameter].ty));
        }
        self.adapt_input(before, &mut arguments);
        let mut arguments = self.redirected(&arguments);
        arguments.extend(function.receiver.map(|receiver| self.new_object(receiver.class)));
        self.enter(entry, ContextId::ROOT, &arguments);
        if self.unfolding.entry_contract {
            program.preconditions(function).for_each(|clause| self.exclude_unless(clause));
        }
        self.begin();
    }

    fn input(&mut self, data: &Data, ty: &Type) -> Vec<Value> {
        let is_variable = |&(term, _): &(Term, _)| self.terms.name(term).is_some();
        self.out.variables.extend(data.numbers(ty).into_iter().filter(is_variable));
        let mut cells = Vec::new();
        self.flatten(data, ty, &mut cells, &mut Vec::new());
        cells
    }

    /// An input on which the precondition crashes does not meet it either.
    fn exclude_unless(&mut self, clause: &Clause) {
        self.scope.site = clause.site;
        let evaluated = self.probe(clause.condition);
        self.overflow(evaluated.overflows);
        self.end(End::Cut, evaluated.cut);
        self.end(End::Inexact, evaluated.inexact);
        self.end(End::Excluded, evaluated.crashes);
        self.require(End::Excluded, evaluated.value);
    }

    fn finish(&mut self) {
        let (program, function) = (self.program, self.frame.function);
        if !self.dead {
            self.out.returned = self.reached();
            self.out.result = self.state.result.map(|result| self.data(result, &function.result));
            self.visit(Point::Exit);
            if self.unfolding.entry_contract {
                self.check_clauses(End::Postcondition, program.postconditions(function, true));
            }
            let reached = self.reached();
            self.out.passes = self.terms.or(self.out.passes, reached);
            self.finished.push(std::mem::take(&mut self.state));
        }
        let finished = std::mem::take(&mut self.finished);
        self.resume(finished);
        if self.dead {
            return;
        }
        let variables = program.globals.iter().filter(|(_, global)| global.is_variable);
        self.out.globals = variables.map(|(id, _)| (id, self.global_data(id))).collect();
        for &parameter in &function.parameters {
            let data = self.data(self.frame.entry.locals[parameter.as_u32() as usize], &function.locals[parameter].ty);
            self.out.arguments.push(data);
        }
    }
}

/// How often a loop of the library may repeat once an unknown input has been read. To go through a whole buffer of
/// unknown characters at every bound would leave the solver no time for the short lines, which show most faults.
pub fn library_bound_on_input(unwind: u32) -> u32 {
    unwind.saturating_mul(2).saturating_add(4)
}
