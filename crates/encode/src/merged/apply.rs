//! A call in a contract: the callee is encoded apart, on a copy of memory, and only its result comes back.

use super::memory::{Heap, Memory, Object};
use super::state::Value;
use super::{Encoder, End, Inputs, Unfolding};
use faultline_exec::{self as exec, ContextId, MAX_NESTED_CALLS, Pointer};
use faultline_ir::{FuncId, Scalar};
use faultline_solver::{Budget, Exhausted, Term, Terms};
use std::collections::BTreeSet;
use std::rc::Rc;

/// How a call ends. The result means nothing unless the other terms are false.
struct Called {
    result: Value,
    crashes: Term,
    cut: Term,
    inexact: Term,
    overflows: Term,
}

impl Encoder<'_> {
    pub(super) fn apply(&mut self, callee: FuncId, arguments: &[Value]) -> Value {
        if self.nested_in_contracts == MAX_NESTED_CALLS {
            self.end(End::Cut, Term::TRUE);
        }
        if self.dead || self.scope.within == Term::FALSE || self.nested_in_contracts == MAX_NESTED_CALLS {
            return Value::ZERO;
        }
        let unfolding = Unfolding { induction: None, ..self.unfolding };
        let mut inner = Box::new(Encoder::new(unfolding, self.terms, self.inputs, None, self.budget));
        inner.state.memory = if self.scope.on_entry { &self.frame.entry } else { &self.state }.memory.clone();
        inner.heap = std::mem::take(&mut self.heap);
        (inner.copied_cells, inner.nested_in_contracts) = (self.copied_cells, self.nested_in_contracts + 1);
        let called = inner.call_apart(callee, arguments);
        (self.heap, self.copied_cells, self.exhausted) =
            (inner.heap, inner.copied_cells, self.exhausted.or(inner.exhausted));
        self.overflow(called.overflows);
        self.end(End::Crash, called.crashes);
        self.end(End::Cut, called.cut);
        self.end(End::Inexact, called.inexact);
        called.result
    }

    fn call_apart(&mut self, callee: FuncId, arguments: &[Value]) -> Called {
        self.enter(callee, ContextId::ROOT, arguments);
        self.frame.errand = (self.frame.function.role == faultline_ir::Role::Library).then_some((self.scope.site, 0));
        self.check_clauses(End::Precondition, &self.frame.function.requires);
        self.begin();
        while self.spend(1) {
            if !self.dead {
                self.step();
            } else if !self.next_block() && (self.callers.is_empty() || !self.leave()) {
                break;
            }
        }
        let returns = std::mem::take(&mut self.frame.returns);
        self.resume(returns);
        let (result, out) = (self.state.result.unwrap_or(Value::ZERO), &self.out);
        let cut = self.terms.or(out.cut, out.unsupported);
        Called { result, crashes: out.fails, cut, inexact: out.inexact, overflows: out.overflowed }
    }
}

/// A call in a contract on one run, where some of the cells and the arguments are terms.
pub(crate) struct CallOnRun<'a> {
    pub(crate) unfolding: Unfolding<'a>,
    pub(crate) memory: &'a exec::Memory<'a>,
    pub(crate) cell_term: &'a dyn Fn(Pointer) -> Option<Term>,
    /// Each with its type and its bits on the run.
    pub(crate) arguments: Vec<(Term, Scalar, u64)>,
}

impl CallOnRun<'_> {
    /// The result, and the condition under which there is one. Nothing, if they depend on no term.
    pub(crate) fn encode(self, terms: &mut Terms, budget: &Budget) -> Result<Option<[Term; 2]>, Exhausted> {
        let objects = self.reachable();
        let cells = |&(id, object): &(exec::ObjectId, &exec::Object)| {
            (0..object.cells.len()).map(move |at| Pointer::to(id).moved(at as i128))
        };
        let is_number = |argument: &&(Term, Scalar, u64)| argument.1 != Scalar::Pointer;
        let mut numbers = self
            .arguments
            .iter()
            .filter(is_number)
            .map(|it| it.0)
            .chain(objects.iter().flat_map(cells).filter_map(self.cell_term));
        if numbers.all(|term| terms.as_constant(term).is_some()) {
            return Ok(None);
        }
        // A change of one value can make the callee go on where it stopped early on the run.
        let longest = objects.iter().map(|it| it.1.cells.len() as u32).max().unwrap_or(0);
        let unfolding = Unfolding { unwind: self.unfolding.unwind.max(longest) + 1, ..self.unfolding };
        let mut inputs = Inputs::default();
        let mut encoder = Box::new(Encoder::new(unfolding, terms, &mut inputs, None, budget));
        (encoder.heap, encoder.nested_in_contracts) = (Heap::after(self.memory.handles() as u32, longest), 1);
        encoder.state.memory =
            objects.iter().map(|&(id, object)| (id.0, self.object(&mut encoder, id, object))).collect::<Memory>();
        encoder.heap.types.extend(
            objects
                .iter()
                .filter(|_| !encoder.program.classes.is_empty())
                .map(|(id, object)| (id.0, object.ty.clone())),
        );
        let passed = self.arguments.iter().map(|&(term, ty, bits)| encoder.value_on_run(Some(term), ty, bits));
        let passed: Vec<_> = passed.collect();
        let called = encoder.call_apart(self.unfolding.entry, &passed);
        let result_type = encoder.program.functions[self.unfolding.entry].result.scalar().unwrap_or(Scalar::Bool);
        let result = encoder.typed(called.result, result_type).bits;
        let fails = encoder.terms.any([called.crashes, called.cut, called.inexact]);
        encoder.exhausted.map_or(Ok(Some([result, encoder.terms.not(fails)])), Err)
    }

    /// The globals, what the arguments point to, and whatever those point to.
    fn reachable(&self) -> Vec<(exec::ObjectId, &exec::Object<'_>)> {
        let pointers =
            self.arguments.iter().filter(|it| it.1 == Scalar::Pointer).map(|it| Pointer::from_bits(it.2).object);
        let globals = self.unfolding.interpreter.program.globals.keys().map(exec::ObjectId::from);
        let (mut pending, mut seen, mut found) = (Vec::from_iter(pointers.chain(globals)), BTreeSet::new(), Vec::new());
        while let Some(id) = pending.pop() {
            let Some(object) = self.memory.object(id).filter(|_| seen.insert(id)) else { continue };
            let held = (0..).zip(&object.cells).filter(|it| object.ty.cell(it.0).scalar() == Some(Scalar::Pointer));
            pending.extend(held.map(|it| Pointer::from_bits(*it.1).object));
            found.push((id, object));
        }
        found
    }

    fn object(&self, encoder: &mut Encoder, id: exec::ObjectId, object: &exec::Object) -> Object {
        let cell = |(offset, &bits): (u32, &u64)| {
            let ty = object.ty.cell(offset).scalar().unwrap_or(Scalar::LONG);
            encoder.value_on_run((self.cell_term)(Pointer::to(id).moved(offset.into())), ty, bits)
        };
        let cells = Rc::new((0..).zip(&object.cells).map(cell).collect());
        Object {
            live: Term::TRUE,
            length: encoder.index(object.cells.len() as u32),
            cells,
            opaque: None,
            mortal: false,
            untyped: None,
            awaits_type: Term::FALSE,
        }
    }
}

impl Encoder<'_> {
    /// A pointer keeps the value that it had on the run.
    fn value_on_run(&mut self, term: Option<Term>, ty: Scalar, bits: u64) -> Value {
        if ty != Scalar::Pointer {
            return term.unwrap_or_else(|| crate::ops::constant(self.terms, ty, ty.truncate(bits))).into();
        }
        let pointer = Pointer::from_bits(bits);
        Value { bits: self.index(pointer.offset as u32), ..self.pointer_to(pointer.object.0) }
    }
}
