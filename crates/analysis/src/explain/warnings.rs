//! What a run did that is suspect, though it is no failure.

use crate::session::Session;
use faultline_api::{Field, Problem, Severity};
use faultline_exec::{Event, Machine, Observer};
use faultline_ir::ExprId;
use std::collections::BTreeSet;

#[derive(Default)]
pub(crate) struct Warnings {
    overflows: BTreeSet<ExprId>,
    uninitialised: BTreeSet<ExprId>,
}

impl Observer for Warnings {
    fn observe(&mut self, event: Event, _: &Machine) {
        match event {
            Event::Overflow(expr) => self.overflows.insert(expr),
            Event::Uninitialised { expr, .. } => self.uninitialised.insert(expr),
            _ => false,
        };
    }
}

impl Warnings {
    pub(crate) fn problems(&self, session: &Session) -> Vec<Problem> {
        let warning = |expr: &ExprId, what: &str, help: &str| {
            let problem = Problem::error(Field::Source, format!("`{}` {what}", session.places.expr_text(*expr)));
            let range = session.places.range(session.program.exprs[*expr].span);
            Problem { severity: Severity::Warning, ..problem.at(range).with_help(help) }
        };
        let overflows = self.overflows.iter().map(|expr| {
            warning(expr, "overflows, and wraps around.", "Use a wider type, or rule such inputs out with `requires`.")
        });
        let reads = self.uninitialised.iter().map(|expr| {
            warning(
                expr,
                "is read before it has a value, and counts as 0 here.",
                "Give it a value where it is declared.",
            )
        });
        overflows.chain(reads).collect()
    }
}
