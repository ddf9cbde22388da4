//! Expressions to terms, with the conditions under which they crash or overflow.

use super::data::INDEX;
use super::state::Value;
use super::{Encoder, End, Evaluated};
use crate::ops::{self, sort};
use faultline_ir::{BinaryOp, CompareOp, ExprId, ExprKind, LocalId, LogicOp, Place, Scalar, SiteId, Type, UnaryOp};
use faultline_solver::{Model, Sort, Term};

/// Wide enough for the arithmetic of offsets and ranges.
pub(super) const WIDE: Sort = Sort::bits(64);

const MATH: &str = "the functions of `math.h`, such as `sqrt`";

/// Where in a statement the encoder is.
pub(super) struct Scope {
    pub(super) site: SiteId,
    /// The condition under which the current operand is evaluated.
    pub(super) within: Term,
    /// Inside `\old`.
    pub(super) on_entry: bool,
    pub(super) bound: Vec<(LocalId, Value)>,
    /// While a claim is evaluated, this collects what would end the run.
    probe: Option<Evaluated>,
}

impl Default for Scope {
    fn default() -> Self {
        Self { site: SiteId::from_u32(0), within: Term::TRUE, on_entry: false, bound: Vec::new(), probe: None }
    }
}

impl Encoder<'_> {
    pub(super) fn number(&mut self, id: ExprId) -> Term {
        self.value(id).bits
    }

    /// An integer of any type, as a `long`. An unsigned one too large for that saturates.
    pub(super) fn wide(&mut self, id: ExprId) -> Term {
        let bits = self.number(id);
        self.widened(bits, self.program.exprs[id].ty)
    }

    pub(super) fn widened(&mut self, bits: Term, ty: Scalar) -> Term {
        let wide = self.terms.resize(bits, WIDE, ty.is_signed());
        if ty.is_signed() || ty.bits() < 64 {
            return wide;
        }
        let greatest = self.terms.constant(WIDE, i64::MAX as u64);
        let fits = self.terms.ult(wide, greatest);
        self.terms.ite(fits, wide, greatest)
    }

    pub(super) fn skippable(&mut self, id: ExprId) -> Value {
        let skipped = self.ask(id, |hooks, terms, step| hooks.skipped(terms, step)).unwrap_or(Term::FALSE);
        let evaluated = self.terms.not(skipped);
        self.only_if(evaluated, |this| this.value(id))
    }

    /// The value of an argument, a result or a size. In the user's code that is an assignment, and in the library not.
    pub(super) fn passed(&mut self, id: ExprId, declared: Option<&Type>) -> Value {
        if self.frame.errand.is_some() { self.value(id) } else { self.assigned_to(id, declared) }
    }

    /// Like [`Self::assigned`], to something of a `declared` type, which may be a pointer to a node.
    pub(super) fn assigned_to(&mut self, id: ExprId, declared: Option<&Type>) -> Value {
        match declared {
            Some(Type::Pointer(target)) => self.assigned_pointer(id, target),
            _ => self.assigned(id),
        }
    }

    /// The value that an assignment gives, unless a hook replaces it.
    pub(super) fn assigned(&mut self, id: ExprId) -> Value {
        let value = self.skippable(id);
        self.ask(id, |hooks, terms, step| hooks.assigned(terms, step, value.bits)).map_or(value, Value::from)
    }

    pub(super) fn only_if<T>(&mut self, condition: Term, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope.within;
        self.scope.within = self.terms.and(outer, condition);
        let result = work(self);
        self.scope.within = outer;
        result
    }

    pub(super) fn value(&mut self, id: ExprId) -> Value {
        let value = self.compute(id);
        let value = self.typed(value, self.program.exprs[id].ty);
        if self.frame.errand.is_some() {
            return value;
        }
        self.ask(id, |hooks, terms, step| hooks.expression(terms, step, value.bits)).map_or(value, Value::from)
    }

    /// What is kept somewhere, read as a value of this type.
    pub(super) fn typed(&mut self, value: Value, ty: Scalar) -> Value {
        match ty {
            Scalar::Pointer => {
                Value { bits: self.terms.resize(value.bits, INDEX, false), object: Some(self.object_of(value)) }
            }
            _ => self.terms.resize(value.bits, sort(ty), false).into(),
        }
    }

    /// Each larger case has a function of its own, to keep this frame small: it is the one that recurses.
    fn compute(&mut self, id: ExprId) -> Value {
        let ty = self.program.exprs[id].ty;
        match self.program.exprs[id].kind {
            ExprKind::Constant(bits) => self.terms.constant(sort(ty), bits).into(),
            ExprKind::Read(Place::Local(local)) => self.local(local),
            ExprKind::Read(Place::Cell(pointer)) => {
                let pointer = self.value(pointer);
                self.load(pointer, ty)
            }
            ExprKind::Global(global) => self.pointer_to(global.as_u32() + 1),
            ExprKind::Offset { base, index, stride, length } => self.offset(base, index, stride, length),
            ExprKind::Field { base, offset, .. } => {
                let base = self.value(base);
                self.moved_by(base, offset)
            }
            ExprKind::Distance(to, from) => self.distance(to, from).into(),
            ExprKind::Length(array) => {
                let array = self.value(array);
                self.length(array).into()
            }
            ExprKind::Class(query, object) => {
                let object = self.value(object);
                self.answer(query, object)
            }
            ExprKind::WouldCatch(class) => self.terms.boolean(self.would_catch(class)).into(),
            ExprKind::StringLength(text) => {
                let text = self.value(text);
                self.string(text).0.into()
            }
            ExprKind::Unary(..) | ExprKind::Binary(..) | ExprKind::Convert(_) if ty == Scalar::Integer => {
                self.contract_term(id)
            }
            ExprKind::Compare(_, operand, _) | ExprKind::Convert(operand)
                if self.program.exprs[operand].ty == Scalar::Integer =>
            {
                self.contract_term(id)
            }
            ExprKind::Unary(op, operand) => {
                let operand = self.number(operand);
                let operand = if matches!(op, UnaryOp::Math(_)) { self.settled(operand, MATH) } else { operand };
                let computed = ops::unary(self.terms, op, ty, operand);
                self.computed(computed).into()
            }
            ExprKind::Binary(op, left, right) => self.binary(op, ty, left, right).into(),
            ExprKind::Compare(op, left, right) => self.compare(op, left, right).into(),
            ExprKind::Logic { op, left, right, .. } => self.logic(op, left, right).into(),
            ExprKind::Choose { condition, then, otherwise } => self.conditional(condition, then, otherwise),
            ExprKind::Convert(operand) => self.convert(operand, ty),
            ExprKind::Result => self.state.result.unwrap_or(Value::ZERO),
            ExprKind::Old(_)
            | ExprKind::Quantifier(_)
            | ExprKind::Fold(_)
            | ExprKind::Let { .. }
            | ExprKind::Narrow(_)
            | ExprKind::Apply { .. }
            | ExprKind::Room { .. }
            | ExprKind::Assignable(_) => self.contract_term(id),
            ExprKind::Bound(variable) => {
                self.scope.bound.iter().rfind(|bound| bound.0 == variable).map_or(Value::ZERO, |bound| bound.1)
            }
        }
    }

    pub(super) fn local(&self, local: LocalId) -> Value {
        let on_entry = self.scope.on_entry && self.frame.function.parameters.contains(&local);
        let state = if on_entry { &self.frame.entry } else { &self.state };
        state.locals.get(local.as_u32() as usize).copied().unwrap_or(Value::ZERO)
    }

    pub(super) fn set_local(&mut self, local: LocalId, value: Value) {
        if let Some(slot) = self.state.locals.get_mut(local.as_u32() as usize) {
            *slot = value;
        }
    }

    fn offset(&mut self, base: ExprId, index: ExprId, stride: ExprId, length: Option<ExprId>) -> Value {
        let (base, bits) = (self.value(base), self.number(index));
        let ty = self.program.exprs[index].ty;
        let (index, stride) = (self.widened(bits, ty), self.wide(stride));
        if let Some(length) = length {
            let length = self.wide(length);
            let inside = self.terms.ult(index, length);
            self.require(End::Crash, inside);
        }
        let is_subscript = self.terms.as_constant(base.bits) == Some(0) && self.terms.as_constant(stride) == Some(1);
        if is_subscript && (length.is_some() || ty.range().1 <= i32::MAX.into()) {
            return Value { bits: self.terms.resize(index, INDEX, true), ..base };
        }
        // No object has 2^21 cells, so the product fits, and an index this large saturates the offset anyway.
        let index = if ty.bits() > 32 { self.clamped(index, 1 << 40) } else { index };
        let cells = self.terms.mul(index, stride);
        self.moved(base, cells)
    }

    fn distance(&mut self, to: ExprId, from: ExprId) -> Term {
        let [to, from] = [to, from].map(|pointer| {
            let offset = self.number(pointer);
            self.terms.resize(offset, WIDE, true)
        });
        self.terms.sub(to, from)
    }

    fn binary(&mut self, op: BinaryOp, ty: Scalar, left: ExprId, right: ExprId) -> Term {
        let operands = [self.number(left), self.number(right)];
        let [left, right] =
            if matches!(op, BinaryOp::Math(_)) { operands.map(|it| self.settled(it, MATH)) } else { operands };
        let computed = ops::binary(self.terms, op, ty, left, right);
        self.computed(computed)
    }

    /// A constant in the place of an operand of something that has no terms, which `what` names.
    ///
    /// The constant is the operand's value when every variable is 0. With a given input and no statement freed, that is
    /// its value on the real run. The runs in which it has another value are not followed further.
    pub(super) fn settled(&mut self, term: Term, what: &'static str) -> Term {
        if self.terms.as_constant(term).is_some() {
            return term;
        }
        let bits = if self.spend(self.terms.count() / 32) { self.terms.evaluate(term, &Model::default()) } else { 0 };
        let constant = self.terms.constant(self.terms.sort(term), bits);
        let is_it = self.terms.eq(term, constant);
        self.require(End::Unsupported(what), is_it);
        constant
    }

    fn computed(&mut self, computed: ops::Encoded) -> Term {
        self.require(End::Crash, computed.defined.unwrap_or(Term::TRUE));
        let is_meant = self.program.wraps_on_purpose(&self.program.functions[self.frame.id]);
        self.overflow(computed.overflows.filter(|_| !is_meant).unwrap_or(Term::FALSE));
        computed.term
    }

    fn compare(&mut self, op: CompareOp, left: ExprId, right: ExprId) -> Term {
        match (self.program.exprs[left].ty, self.value(left), self.value(right)) {
            (Scalar::Pointer, a, b) => self.pointer_order(op, a, b),
            (Scalar::Int { .. }, a, b)
                if matches!(op, CompareOp::Equal | CompareOp::NotEqual)
                    && let Some(equal) =
                        self.read_equals_key(a.bits, b.bits).or_else(|| self.read_equals_key(b.bits, a.bits)) =>
            {
                if op == CompareOp::Equal { equal } else { self.terms.not(equal) }
            }
            (ty, a, b) => ops::compare(self.terms, op, ty, a.bits, b.bits),
        }
    }

    /// Pointers are ordered by object, then by offset.
    pub(super) fn pointer_order(&mut self, op: CompareOp, a: Value, b: Value) -> Term {
        let [a, b] = [a, b].map(|pointer| self.typed(pointer, Scalar::Pointer));
        let [first, second] = [a, b].map(|pointer| self.object_of(pointer));
        let by_offset = ops::compare(self.terms, op, Scalar::INT, a.bits, b.bits);
        let by_object = ops::compare(self.terms, op, Scalar::INT, first, second);
        let same_object = self.terms.eq(first, second);
        self.terms.ite(same_object, by_offset, by_object)
    }

    fn logic(&mut self, op: LogicOp, left: ExprId, right: ExprId) -> Term {
        let (left, shortcut) = (self.number(left), self.terms.boolean(op.shortcut()));
        let continues = if op.continues_on() { left } else { self.terms.not(left) };
        if continues == Term::FALSE {
            return shortcut;
        }
        let right = self.only_if(continues, |this| this.number(right));
        self.terms.ite(continues, right, shortcut)
    }

    fn conditional(&mut self, condition: ExprId, then: ExprId, otherwise: ExprId) -> Value {
        let condition = self.number(condition);
        let opposite = self.terms.not(condition);
        let then = self.only_if(condition, |this| this.value(then));
        let otherwise = self.only_if(opposite, |this| this.value(otherwise));
        self.choose(condition, then, otherwise)
    }

    fn convert(&mut self, operand: ExprId, to: Scalar) -> Value {
        let (from, value) = (self.program.exprs[operand].ty, self.value(operand));
        match (value.object, to) {
            _ if from == to => value,
            (Some(object), Scalar::Bool) => {
                let either = self.terms.or(object, value.bits);
                ops::convert_integer(self.terms, Scalar::INT, to, either).into()
            }
            (Some(_), _) | (None, Scalar::Pointer) => {
                self.end(End::Unsupported("a conversion between a pointer and a number"), Term::TRUE);
                Value::ZERO
            }
            (None, _) => {
                ops::convert_by(self.terms, self.program.semantics().float_to_integer, from, to, value.bits).into()
            }
        }
    }

    pub(super) fn probe(&mut self, id: ExprId) -> Evaluated {
        let clean = Evaluated {
            value: Term::FALSE,
            crashes: Term::FALSE,
            overflows: Term::FALSE,
            cut: Term::FALSE,
            inexact: Term::FALSE,
        };
        self.scope.probe = Some(clean);
        let value = self.number(id);
        Evaluated { value, ..self.scope.probe.take().unwrap_or(clean) }
    }

    /// The probe gets this far, and the condition holds.
    fn in_probe(&mut self, probe: Evaluated, condition: Term) -> Term {
        let stopped = self.terms.any([probe.crashes, probe.cut, probe.inexact]);
        let going = self.terms.not(stopped);
        self.terms.all([going, self.scope.within, condition])
    }

    /// False if no claim is being evaluated.
    pub(super) fn note_in_probe(&mut self, end: End, condition: Term) -> bool {
        let Some(mut probe) = self.scope.probe else { return false };
        let when = self.in_probe(probe, condition);
        let total = match end {
            End::Crash => &mut probe.crashes,
            End::Inexact => &mut probe.inexact,
            _ => &mut probe.cut,
        };
        *total = self.terms.or(*total, when);
        self.scope.probe = Some(probe);
        true
    }

    pub(super) fn overflow(&mut self, condition: Term) {
        if condition == Term::FALSE {
            return;
        }
        if let Some(probe) = self.scope.probe {
            let when = self.in_probe(probe, condition);
            self.scope.probe = Some(Evaluated { overflows: self.terms.or(probe.overflows, when), ..probe });
        } else {
            let reached = self.reached();
            let when = self.terms.and(reached, condition);
            self.out.overflowed = self.terms.or(self.out.overflowed, when);
        }
    }
}
