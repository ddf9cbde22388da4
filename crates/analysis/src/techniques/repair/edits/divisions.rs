//! The edits that keep a program from dividing by zero, where a run has done so.

use super::shapes::{stands_alone, written_spots};
use super::{Edit, Survey, size};
use crate::services::mutate::{Kind, Outline};
use faultline_exec::Crash;
use faultline_ir::{Program, Span};
use faultline_syntax::ast::{BinaryOp, ExprKind, StmtKind};

/// The quotient counts as 0, or its statement is left out.
pub(super) fn edits(outline: &Outline, program: &Program, survey: &Survey) -> Vec<Edit> {
    let mut changes = Vec::new();
    for &(site, _) in survey.crashes.iter().filter(|(_, crash)| *crash == Crash::DivisionByZero) {
        let crash = program.sites[site].span;
        for spot in written_spots(outline).filter(|spot| crash.contains(spot.expr.span)) {
            let divisor = match &spot.expr.kind {
                ExprKind::Binary { op: BinaryOp::Div | BinaryOp::Rem, right, .. } => {
                    let guarded = format!("{} == 0 ? 0 : {}", outline.text(right.span), outline.text(spot.expr.span));
                    let is_bare = stands_alone(spot) && !spot.parent.is_some_and(super::is_comparison);
                    changes.push(outline.replacement(
                        Kind::Term,
                        spot,
                        if is_bare { guarded } else { format!("({guarded})") },
                    ));
                    right
                }
                ExprKind::Assign { op: Some(BinaryOp::Div | BinaryOp::Rem), value, .. } => value,
                _ => continue,
            };
            if let Some((statement, true)) = outline.statements.iter().rfind(|it| it.0.span.contains(crash))
                && matches!(statement.kind, StmtKind::Expr(_))
            {
                let test = format!("if ({} != 0) ", outline.text(divisor.span));
                changes.push(outline.mutation(Kind::Term, Span::at(statement.span.start), test, statement.span));
            }
        }
    }
    changes.into_iter().map(|change| Edit::sized(size::STATEMENT, change)).collect()
}
