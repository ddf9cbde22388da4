//! Java's objects and exceptions on one path. An object has the class that it had on the run.

use super::evaluate::{Crash, Evaluated, Evaluator};
use super::shadow::Value;
use super::steps::Encoder;
use faultline_exec::{self as exec, Pointer};
use faultline_ir::{ClassId, ClassQuery, ExprId, Scalar};
use faultline_solver::Term;

impl Evaluator<'_> {
    pub(super) fn answer(&mut self, query: ClassQuery, object: ExprId, ty: Scalar) -> Evaluated {
        let object = self.value(object)?;
        let answer = |this: &Self, bits| this.machine.answer(query, bits, this.memory());
        let (cases, on_run) = (self.all_cases(object), answer(self, object.bits));
        // Which method runs is not for the solver to change, so a reference keeps to objects of the run's class.
        let is_allowed =
            |bits| if query == ClassQuery::Number { answer(self, bits) == on_run } else { answer(self, bits).is_ok() };
        let allowed: Vec<_> =
            cases.iter().filter(|case| is_allowed(case.1) && answer(self, case.1).is_ok()).map(|it| it.0).collect();
        let holding: Vec<_> = cases.iter().filter(|case| answer(self, case.1) == Ok(1)).map(|case| case.0).collect();
        let is_allowed = self.terms.any(allowed);
        let Ok(bits) = on_run else { return Err(Crash(self.unfollowed_reference(is_allowed, object))) };
        self.demand(is_allowed);
        Ok(match ty {
            Scalar::Pointer => object,
            Scalar::Bool => Value { term: self.terms.any(holding), bits },
            _ => self.constant(ty, bits),
        })
    }

    /// A check that failed on the run, as it depends on the assignments which gave a reference its object.
    pub(super) fn unfollowed_reference(&mut self, check: Term, reference: Value) -> Term {
        if self.cases(reference).is_some() {
            check
        } else {
            self.unfollowed("a reference", check, vec![reference.term])
        }
    }

    /// The terms among the units of a Java string.
    pub(super) fn units(&self, string: Pointer) -> Vec<Term> {
        let length = self.memory().room(string, false).unwrap_or(0);
        (0..length).filter_map(|index| self.cells().get(&string.moved(index.into())).copied()).collect()
    }
}

impl Encoder<'_> {
    /// The library throws just after the test that fails. That test must go the other way for the run to go on.
    pub(super) fn note_new_object(&mut self, class: ClassId) {
        let program = self.machine.program;
        if self.machine.is_in_library() && program.has_supertype(class, "Throwable") {
            self.cause = self.cause.or(self.last_turn);
        }
    }

    pub(super) fn throw(&mut self) {
        if let Some(cause) = self.cause.filter(|_| self.machine.is_in_library()) {
            let is_avoided = self.encoding.terms.not(cause);
            self.check(is_avoided);
        }
    }

    /// Whether the running library code was called to read input. What it stores is then input, and never to blame.
    pub(super) fn is_reading_input(&mut self) -> bool {
        let program = self.machine.program;
        let Some(routine) =
            self.machine.frames().rev().take_while(|it| it.is_library()).last().map(|it: &exec::Frame| it.id)
        else {
            return false;
        };
        *self.readers.entry(routine).or_insert_with(|| {
            let is_standard = program.functions[routine].is_standard() && !program.classes.is_empty();
            is_standard
                && program
                    .called_from([routine])
                    .into_iter()
                    .any(|it| program.functions[it].instrs().any(|it| it.reads_stdin()))
        })
    }
}
