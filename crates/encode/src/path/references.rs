//! Pointers whose object is for the solver to choose.
//!
//! An assignment of a pointer to a node is a soft constraint. Its variable chooses among null and the nodes that the
//! user's code can name at that moment. Such a *reference* is kept as a short list of cases, each a pointer with the
//! condition that the reference is that one. A load, a store or a comparison is then made once for each case.

use super::evaluate::{Crash, Evaluated, Evaluator};
use super::shadow::Value;
use super::steps::Encoder;
use super::{Assignment, Goal, Target};
use crate::ops;
use faultline_exec::{self as exec, Occurrence, Pointer, Referent};
use faultline_ir::{CompareOp, Scalar, SiteKind, Type};
use faultline_solver::{Sort, Term};
use std::rc::Rc;

/// An assignment chooses among this many of the nearest nodes.
const MAX_NAMED: usize = 12;
/// A reference with more cases than this keeps the value that it had on the run.
const MAX_CASES: usize = 32;
const CHOICE: Sort = Sort::bits(6);
/// Of an assignment of another pointer, only this many executions are noted for a replay.
const MAX_NOTED: usize = 4;

/// A pointer's bits, after the condition under which a reference has them.
pub(super) type Case = (Term, u64);

impl Evaluator<'_> {
    /// The cases of a value, if it is a reference.
    pub(super) fn cases(&self, value: Value) -> Option<Rc<[Case]>> {
        self.shadow.references.borrow().get(&value.term).cloned()
    }

    /// The cases of any pointer. One that is no reference has just its value on the run.
    pub(super) fn all_cases(&self, value: Value) -> Rc<[Case]> {
        self.cases(value).unwrap_or_else(|| [(Term::TRUE, value.bits)].into())
    }

    /// The value that has these cases, and these bits on the run.
    pub(super) fn reference(&mut self, cases: impl IntoIterator<Item = Case>, bits: u64) -> Value {
        let mut merged = Vec::<Case>::new();
        for (condition, pointer) in cases.into_iter().filter(|case| case.0 != Term::FALSE) {
            match merged.iter_mut().find(|known| known.1 == pointer) {
                Some(known) => known.0 = self.terms.or(known.0, condition),
                None => merged.push((condition, pointer)),
            }
        }
        let mut term = ops::constant(self.terms, Scalar::Pointer, u64::MAX);
        for &(condition, pointer) in merged.iter().filter(|_| merged.len() <= MAX_CASES) {
            let pointer = ops::constant(self.terms, Scalar::Pointer, pointer);
            term = self.terms.ite(condition, pointer, term);
        }
        if self.terms.as_constant(term).is_some() || matches!(merged[..], [(_, only)] if only == bits) {
            return self.constant(Scalar::Pointer, bits);
        }
        self.shadow.references.borrow_mut().insert(term, merged.into());
        Value { term, bits }
    }

    /// Makes a reference keep the pointer that it was on the run. Any other value is returned as it is.
    pub(super) fn pinned(&mut self, value: Value) -> Value {
        let Some(cases) = self.cases(value) else { return value };
        if self.options.goal == Goal::WholeRun {
            let stays = self.terms.any(cases.iter().filter(|case| case.1 == value.bits).map(|case| case.0));
            self.demand(stays);
        }
        self.constant(Scalar::Pointer, value.bits)
    }

    /// A reference that is moved by a fixed number of cells.
    pub(super) fn moved_cases(&mut self, cases: &[Case], bits: u64, cells: i128) -> Value {
        let moved = |bits| Pointer::from_bits(bits).moved(cells).bits();
        self.reference(cases.iter().map(|&(condition, pointer)| (condition, moved(pointer))), moved(bits))
    }

    pub(super) fn compare_cases(&mut self, op: CompareOp, left: Value, right: Value) -> Term {
        let (mut ways, others) = (Vec::new(), self.all_cases(right));
        for &(condition, a) in self.all_cases(left).iter() {
            let fitting = others.iter().filter(|other| exec::ops::compare(op, Scalar::Pointer, a, other.1));
            let fits = self.terms.any(fitting.map(|other| other.0));
            ways.push(self.terms.and(condition, fits));
        }
        self.terms.any(ways)
    }

    /// The cases in which a reference can be followed. It must be one of them.
    pub(super) fn followed(&mut self, cases: &[Case], on_run: Pointer) -> Evaluated<Rc<[Case]>> {
        let is_there =
            |pointer: Pointer| self.memory().object(pointer.object).is_some() && self.memory().locate(pointer).is_ok();
        let (valid, crashes): (Rc<[_]>, _) =
            (cases.iter().copied().filter(|case| is_there(Pointer::from_bits(case.1))).collect(), !is_there(on_run));
        let is_valid = self.terms.any(valid.iter().map(|case| case.0));
        if valid.is_empty() || (crashes && !self.skipped) {
            return Err(Crash(is_valid));
        }
        self.demand(is_valid);
        Ok(valid)
    }

    /// The value that is one of `values`, each under its condition.
    pub(super) fn one_of(&mut self, values: &[(Term, Value)], ty: Scalar, bits: u64) -> Value {
        if ty != Scalar::Pointer {
            let last = values.last().map_or_else(|| self.constant(ty, bits).term, |last| last.1.term);
            let term =
                values.iter().rfold(last, |others, (condition, value)| self.terms.ite(*condition, value.term, others));
            return Value { term, bits };
        }
        let mut cases = Vec::new();
        for &(condition, value) in values {
            cases.extend(self.all_cases(value).iter().map(|case| (self.terms.and(condition, case.0), case.1)));
        }
        self.reference(cases, bits)
    }
}

impl<'a> Encoder<'a> {
    /// Makes the assignment of a pointer to a node a soft constraint. That of any other pointer is hard.
    pub(super) fn define_pointer(&mut self, (at, nth): (Occurrence, u32), target: Target, value: Value) -> Term {
        let Some(pointee) = self.pointee(target).filter(|_| !(self.options.is_trusted)(at.site)) else {
            self.demands.clear();
            return value.term;
        };
        let assignment = |choices| Assignment { at, nth, target, ty: Scalar::Pointer, was: value.bits, choices };
        if !pointee.is_node() {
            let is_argument = self.machine.program.sites[at.site].kind == SiteKind::Argument;
            let noted = self.encoding.pointers.iter().filter(|noted| noted.at.site == at.site).count();
            if self.options.goal == Goal::Check && !is_argument && !self.machine.is_in_library() && noted < MAX_NOTED {
                let stride = i128::from(pointee.cells().unwrap_or(1));
                let beside = [-stride, stride].map(|cells| Pointer::from_bits(value.bits).moved(cells));
                let beside = beside.into_iter().filter(|it| self.machine.memory().room(*it, false).is_some());
                let others: Vec<_> = beside.map(Pointer::bits).chain([value.bits]).collect();
                self.encoding.pointers.extend(self.choices(pointee, value.bits, &others).map(assignment));
            }
            self.demands.clear();
            return value.term;
        }
        let cases = self.evaluate(|evaluator| evaluator.all_cases(value));
        let Some(choices) = self.choices(pointee, value.bits, &Vec::from_iter(cases.iter().map(|case| case.1))) else {
            self.demands.clear();
            return value.term;
        };
        let terms = &mut self.encoding.terms;
        let mut position = terms.constant(CHOICE, 0);
        for (index, choice) in (0..).zip(&choices) {
            let (condition, index) =
                (cases.iter().find(|case| case.1 == choice.pointer.bits()), terms.constant(CHOICE, index));
            position = condition.map_or(position, |case| terms.ite(case.0, index, position));
        }
        let pointers: Vec<_> = choices.iter().map(|choice| choice.pointer.bits()).collect();
        let variable = self.add_soft(assignment(choices), position);
        let terms = &mut self.encoding.terms;
        let case = |(index, &pointer): (u64, &u64)| {
            let constant = terms.constant(CHOICE, index);
            let is_last = index + 1 == pointers.len() as u64;
            (if is_last { terms.ule(constant, variable) } else { terms.eq(constant, variable) }, pointer)
        };
        let cases: Vec<_> = (0..).zip(&pointers).map(case).collect();
        self.evaluate(|evaluator| evaluator.reference(cases, value.bits)).term
    }

    /// What a pointer that the user can see is declared to point to.
    fn pointee(&self, target: Target) -> Option<&'a Type> {
        let (program, function) = (self.machine.program, self.machine.frame().function);
        let ty = match target {
            Target::Local(owner, local) => {
                // A struct is passed, and returned, through a pointer that the user never wrote.
                let owner = &program.functions[owner];
                let is_written =
                    !owner.parameters.contains(&local) || owner.references.iter().any(|it| it.parameter == local);
                (is_written && !owner.is_this(local)).then(|| &owner.locals[local].ty)?
            }
            Target::Cell(_, _, cell) => self.machine.memory().object(cell.object)?.ty.cell(cell.offset as u32),
            Target::Result => &function.result,
            _ => return None,
        };
        let Type::Pointer(pointee) = ty else { return None };
        let pointee = program.resolve(pointee);
        let is_object = pointee.is_object() && pointee.is_node();
        (is_object || (program.semantics().pointers_are_addresses && pointee.cells().is_some())).then_some(pointee)
    }

    /// What a pointer may be set to: the values that can be named, the `others`, and null. There is no choice if the
    /// pointer is given a block that has only just been made.
    fn choices(&self, pointee: &Type, was: u64, others: &[u64]) -> Option<Vec<Referent>> {
        let (mut choices, was) = (self.machine.referents(pointee, MAX_NAMED), Pointer::from_bits(was));
        let is_newest = u64::from(was.object.0) + 1 == self.machine.memory().handles();
        let is_block = self.machine.memory().object(was.object).is_some_and(|object| object.is_block());
        // A constructor may make more objects, so a new one need not be the newest. Nothing can name it yet, though.
        let is_new_object = pointee.is_object() && was.bits() != 0;
        if (is_new_object || (is_newest && is_block))
            && choices.iter().all(|choice| choice.pointer.object != was.object)
        {
            return None;
        }
        let named = choices.len();
        for pointer in others.iter().filter(|&&bits| bits != 0).map(|&bits| Pointer::from_bits(bits)) {
            if choices.iter().all(|choice| choice.pointer != pointer) {
                let name = self.name_by(&choices[..named], pointer, pointee);
                choices.push(Referent { pointer, name });
            }
        }
        choices.push(Referent { pointer: Pointer::from_bits(0), name: "null".to_owned() });
        // A reference with too many cases would be pinned, and its variable would change nothing.
        (choices.len() <= MAX_CASES).then_some(choices)
    }

    /// Names a pointer that no variable leads to, by one into the same object if there is one.
    fn name_by(&self, named: &[Referent], pointer: Pointer, pointee: &Type) -> String {
        match named.iter().find(|it| it.pointer.object == pointer.object) {
            Some(near) => {
                let distance = (i64::from(pointer.offset) - i64::from(near.pointer.offset))
                    / i64::from(pointee.cells().unwrap_or(1).max(1));
                format!("{} {} {}", near.name, if distance < 0 { '-' } else { '+' }, distance.abs())
            }
            None if self.machine.memory().object(pointer.object).is_none() => "memory that is gone".to_owned(),
            None if pointee.is_node() => "another node".to_owned(),
            None => "another place".to_owned(),
        }
    }
}
