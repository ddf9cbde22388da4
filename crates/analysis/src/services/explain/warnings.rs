//! What a run did that is suspect, though it is no failure.

use crate::base::session::Session;
use faultline_api::{Field, Problem, Severity};
use faultline_exec::{Event, Machine, Observer};
use faultline_ir::{ExprId, ExprKind, Place};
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
        let is_offset = |pointer: ExprId| matches!(session.program.exprs[pointer].kind, ExprKind::Offset { .. });
        let reads = self.uninitialised.iter().map(|expr| {
            let help = match session.program.exprs[*expr].kind {
                ExprKind::Read(Place::Cell(pointer)) if is_offset(pointer) => {
                    "Nothing was stored in that cell. Does the index go past the cells that were filled?"
                }
                _ => "Give it a value where it is declared.",
            };
            warning(expr, "is read before it has a value, and counts as 0 here.", help)
        });
        overflows.chain(reads).collect()
    }
}
