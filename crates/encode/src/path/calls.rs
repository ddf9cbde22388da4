//! Arguments, results and contracts.

use super::evaluate::{Evaluated, Evaluator};
use super::shadow::{FrameShadow, Held, Value};
use super::steps::Encoder;
use super::{Goal, Target};
use crate::ops;
use faultline_exec::Contents;
use faultline_exec::{Datum, Next, Pointer, ThreadId};
use faultline_ir::{Argument, Clause, ExprId, FuncId, Function, FunctionKind, Instr, LocalId, Scalar, SiteId, Type};
use faultline_solver::Term;
use std::rc::Rc;

impl Encoder<'_> {
    pub(super) fn call(&mut self, callee: FuncId, arguments: &[Argument]) -> Evaluated<()> {
        let function = &self.machine.program.functions[callee];
        let mut passed = Vec::new();
        for (argument, parameter) in arguments.iter().zip(function.passed()) {
            let value = self.value(argument.value)?;
            passed.push((
                parameter,
                self.pass(argument.site, Target::Local(callee, parameter), self.ty(argument.value), value),
            ));
        }
        self.enter(function, passed)
    }

    pub(super) fn call_library(&mut self, routine: FuncId, arguments: &[ExprId]) -> Evaluated<()> {
        let function = &self.machine.program.functions[routine];
        let passed =
            arguments.iter().zip(&function.parameters).map(|(&it, &parameter)| Ok((parameter, self.value(it)?.term)));
        let passed = passed.collect::<Evaluated<_>>()?;
        if !self.machine.is_in_library() {
            self.way = Term::TRUE;
        }
        self.enter(function, passed)
    }

    fn enter(&mut self, function: &Function, passed: Vec<(LocalId, Term)>) -> Evaluated<()> {
        let (thread, depth) = self.here();
        self.advance();
        if self.here() != (thread, depth + 1) {
            return Ok(());
        }
        let entry_cells = self.machine.frame().entry_memory().map(|_| Rc::new(self.shadow.cells.clone()));
        let locals = passed.iter().map(|&(parameter, term)| (parameter, Held { term, demand: None })).collect();
        *self.frame((thread, depth + 1)) = FrameShadow { locals, arguments: passed, entry_cells };
        self.contract(&function.requires, None)
    }

    /// A contract counts as one check, whole.
    fn contract<'c>(&mut self, clauses: impl IntoIterator<Item = &'c Clause>, result: Option<Value>) -> Evaluated<()> {
        if self.options.goal == Goal::Deviations {
            return Ok(());
        }
        let mut is_broken = false;
        for clause in clauses {
            let holds = self.evaluate(|evaluator| {
                evaluator.result = result;
                evaluator
                    .value(clause.condition)
                    .or_else(|crash| if is_broken { Ok(evaluator.constant(Scalar::Bool, 0)) } else { Err(crash) })
            })?;
            is_broken |= holds.bits == 0;
            self.check(holds.term);
        }
        Ok(())
    }

    pub(super) fn leave(&mut self, site: SiteId, expr: Option<ExprId>) -> Evaluated<()> {
        let (function, (thread, depth)) = (self.machine.frame().function, self.here());
        if function.kind == FunctionKind::Initialiser {
            self.start_entry();
            return Ok(());
        }
        let mut result = None;
        if let Some(expr) = expr {
            let value = self.value(expr)?;
            result = Some(Value { term: self.pass(site, Target::Result, self.ty(expr), value), ..value });
        }
        let caller = self.machine.frames().nth_back(1).map(|caller| caller.next());
        let is_entry = caller.is_none() && thread == ThreadId::MAIN;
        self.contract(self.machine.program.postconditions(function, is_entry), result)?;
        if let Some(wanted) = self.machine.case().expected.result.as_ref().filter(|_| is_entry) {
            let holds = self.evaluate(|evaluator| matches(evaluator, result, wanted, &function.result));
            self.check(holds);
        }
        if is_entry {
            self.check_arguments();
        }
        self.advance();
        if let Some(Next::Instr(
            &(Instr::Call { target: Some(target), .. } | Instr::Library { target: Some(target), .. }),
        )) = caller
        {
            let locals = &mut self.frame((thread, depth - 1)).locals;
            match result {
                Some(result) => locals.insert(target, Held { term: result.term, demand: None }),
                None => locals.remove(&target),
            };
        }
        Ok(())
    }

    /// The entry's arguments must point to what the test expects of them.
    fn check_arguments(&mut self) {
        let function = self.machine.frame().function;
        for &(position, ref wanted) in &self.machine.case().expected.arguments {
            let (bits, ty) =
                (self.machine.frame().arguments[position], &function.locals[function.parameters[position]].ty);
            let holds = self.evaluate(|evaluator| {
                let pointer = evaluator.constant(Scalar::Pointer, bits);
                matches(evaluator, Some(pointer), wanted, ty)
            });
            self.check(holds);
        }
    }

    /// Globals that the input sets are hard, whatever the initialiser gave them.
    fn start_entry(&mut self) {
        for (global, _) in &self.machine.case().globals {
            self.shadow.cells.retain(|cell, _| cell.object != (*global).into());
        }
        self.advance();
        let entry_cells = Some(Rc::new(self.shadow.cells.clone()));
        *self.frame((ThreadId::MAIN, 0)) = FrameShadow { entry_cells, ..FrameShadow::default() };
    }
}

/// That a result is the expected one. It recurses as deep as the expected value is.
fn matches(evaluator: &mut Evaluator, value: Option<Value>, wanted: &Datum, ty: &Type) -> Term {
    let (Some(value), Some(scalar)) = (value, ty.scalar()) else { return evaluator.terms.boolean(false) };
    if let Some(cases) = evaluator.cases(value) {
        let mut ways = Vec::new();
        for &(condition, bits) in cases.iter() {
            let pointer = evaluator.constant(Scalar::Pointer, bits);
            let is_right = matches(evaluator, Some(pointer), wanted, ty);
            ways.push(evaluator.terms.and(condition, is_right));
        }
        return evaluator.terms.any(ways);
    }
    if let (Type::Pointer(element), Some(contents)) =
        (ty, evaluator.memory().contents(evaluator.machine.program, value.bits))
        && !matches!(contents, Contents::Text(_) | Contents::Boxed(..))
    {
        return stands_for(evaluator, value.bits, &contents, wanted, element);
    }
    if let Type::Pointer(target) = ty
        && let node = target.resolved()
        && node.is_node()
    {
        return leads_to(evaluator, Pointer::from_bits(value.bits), wanted, &node);
    }
    let is_right = evaluator.machine.datum(value.bits, ty).matches(wanted, ty);
    match (wanted, ty, evaluator.machine.datum(value.bits, ty)) {
        (Datum::Scalar(bits), ..) if scalar != Scalar::Pointer => {
            ops::is_expected(evaluator.terms, scalar, value.term, *bits)
        }
        (Datum::List(items), Type::Pointer(element), Datum::List(got)) if got.len() == items.len() => {
            let Some(stride) = element.cells() else { return evaluator.terms.boolean(is_right) };
            let mut parts = Vec::new();
            for (item, index) in items.iter().zip(0..) {
                let start = Pointer::from_bits(value.bits).moved(index * i128::from(stride));
                parts.push(holds(evaluator, start, item, element));
            }
            evaluator.terms.all(parts)
        }
        _ => evaluator.terms.boolean(is_right),
    }
}

/// That an object of Java's library stands for the expected value. Only the elements of a collection are followed.
fn stands_for(evaluator: &mut Evaluator, bits: u64, contents: &Contents, wanted: &Datum, element: &Type) -> Term {
    match (contents, wanted) {
        (Contents::Items(items), Datum::List(wanted)) if items.len() == wanted.len() && !items.contains(&0) => {
            let is_right = |(&item, wanted)| match element {
                Type::Pointer(_) => {
                    let item = evaluator.constant(Scalar::Pointer, item);
                    matches(evaluator, Some(item), wanted, element)
                }
                _ => holds(evaluator, Pointer::from_bits(item), wanted, element),
            };
            let parts: Vec<_> = items.iter().zip(wanted).map(is_right).collect();
            evaluator.terms.all(parts)
        }
        _ => {
            let ty = Type::Pointer(Box::new(element.clone()));
            evaluator.terms.boolean(evaluator.machine.datum(bits, &ty).matches(wanted, &ty))
        }
    }
}

/// That a pointer leads to the expected nodes. Whether two of them are the same one is left to the replay.
fn leads_to(evaluator: &mut Evaluator, start: Pointer, wanted: &Datum, node: &Type) -> Term {
    let Datum::List(items) = wanted else {
        return evaluator.terms.boolean(matches!(wanted, Datum::Scalar(_)) == (start.bits() == 0));
    };
    let key = (start, std::ptr::from_ref(wanted));
    if let Some(&known) = evaluator.matched.get(&key) {
        return known;
    }
    let stride = node.cells().unwrap_or(1);
    let room = evaluator.memory().room(start, false).unwrap_or(0);
    let mut parts = vec![evaluator.terms.boolean(items.len() <= (room / stride) as usize)];
    for (item, index) in items.iter().zip(0..room / stride) {
        parts.push(holds(evaluator, start.moved((index * stride).into()), item, node));
    }
    let is_right = evaluator.terms.all(parts);
    evaluator.matched.insert(key, is_right);
    is_right
}

/// That the value of type `ty` which lies at `start` is the expected one.
fn holds(evaluator: &mut Evaluator, start: Pointer, wanted: &Datum, ty: &Type) -> Term {
    let mut parts = Vec::new();
    match (wanted, ty, ty.scalar()) {
        (Datum::List(items), Type::Struct(layout), _) => {
            for (item, field) in items.iter().zip(layout.fields.iter()) {
                parts.push(holds(evaluator, start.moved(field.offset.into()), item, &field.ty));
            }
        }
        (Datum::List(items), Type::Array(element, _), _) => {
            let stride = i128::from(element.cells().unwrap_or(1));
            for (item, index) in items.iter().zip(0..) {
                parts.push(holds(evaluator, start.moved(index * stride), item, element));
            }
        }
        (_, _, scalar) => {
            let cell = scalar.map(|scalar| evaluator.cell(start, scalar));
            parts.push(matches(evaluator, cell, wanted, ty));
        }
    }
    evaluator.terms.all(parts)
}
