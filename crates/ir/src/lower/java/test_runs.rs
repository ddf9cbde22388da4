//! What the library may know of the JUnit test that is running.

use crate::lower::types::Ty;
use crate::lower::{Lowerer, Value};
use crate::{CompareOp, ExprId, ExprKind, Instr, Place, Scalar, SiteKind, Span};

impl Lowerer<'_> {
    /// At the start of the function that runs the tests, notes the number that it was given.
    pub(super) fn note_running_test(&mut self, span: Span) {
        let Some(&Some(parameter)) = self.body.arguments.first() else { return };
        let (number, one) = (self.read_local(parameter, Scalar::INT, span), self.int(1, span).expr);
        let (value, place) = (self.apply(crate::BinaryOp::Add, number, one), Place::Cell(self.running_test(span)));
        let site = self.site(SiteKind::Bookkeeping, span);
        self.body.emit(Instr::Hold { site, place, value });
    }

    pub(super) fn is_in_test(&mut self, span: Span) -> Value {
        self.runs_test_from(0, span)
    }

    /// Each test has a second number, for a run in which objects lie in the opposite order in a hash table.
    pub(super) fn mirrors_hashes(&mut self, span: Span) -> Value {
        self.runs_test_from(self.unit.tests.len(), span)
    }

    fn runs_test_from(&mut self, first: usize, span: Span) -> Value {
        if self.unit.tests.is_empty() {
            return Value { expr: self.integer(0, Scalar::Bool, span), ty: Ty::BOOL };
        }
        let cell = self.running_test(span);
        let (running, first) = (self.load(cell, Ty::INT, span).expr, self.int(first as i128, span).expr);
        self.compare(CompareOp::Greater, running, first, span)
    }

    fn running_test(&mut self, span: Span) -> ExprId {
        let global = self.tables.java.running_test.unwrap_or_else(|| self.hidden_global("the test", Scalar::INT));
        self.tables.java.running_test = Some(global);
        self.node(ExprKind::Global(global), Scalar::Pointer, span)
    }
}
