//! The minimal correction sets of one path, each with values that say what would fix it.

use super::confirm::Confirmer;
use super::failing::{Encoded, Failing};
use super::walk::Walk;
use super::words;
use crate::session::Session;
use faultline_api::{Mcs, Member};
use faultline_encode::path::{Assignment, Encoding, Target};
use faultline_exec::show;
use faultline_ir::{ExprKind, SiteId};
use faultline_solver::{Budget, Correction, Exhausted};
use std::ops::ControlFlow;

pub(super) struct Ended {
    /// A print whose text is wrong whatever the values.
    pub(super) misprint: Option<SiteId>,
}

/// Hands each MCS to `found`, smallest first.
pub(super) fn enumerate(
    failing: &Failing,
    walk: &Walk,
    budget: &Budget,
    found: &mut dyn FnMut(Mcs),
) -> Result<Ended, Exhausted> {
    let Failing { session, options, .. } = *failing;
    let Some(goal) = failing.goal(walk) else { return Ok(Ended { misprint: None }) };
    let Encoded { encoding: Encoding { mut terms, system, assignments, .. }, misprint } =
        failing.encode(walk, goal, budget)?;
    let mut confirmer = Confirmer::new(failing, walk);
    let report = |Correction { members, values }| {
        let changed: Vec<_> = members.iter().map(|&index| &assignments[index]).collect();
        if !failing.has_room_for(&changed.iter().map(|member| member.at).collect::<Vec<_>>()) {
            return ControlFlow::Break(());
        }
        let confirmed = session.journal.stage("Confirmation", || confirmer.confirm(&members, &changed, &values));
        found(describe(failing, walk, &changed, confirmed.as_deref().unwrap_or(&values), confirmed.is_some()));
        ControlFlow::Continue(())
    };
    let size = options.mcs_size as usize;
    session.journal.stage("Correction sets", || match options.plain {
        true => system.plain_correction_sets(&mut terms, size, budget, report, |_| {}).map(drop),
        false => system.correction_sets(&terms, size, budget, report),
    })?;
    Ok(Ended { misprint })
}

fn describe(failing: &Failing, walk: &Walk, changed: &[&Assignment], values: &[u64], confirmed: bool) -> Mcs {
    let session = failing.session;
    let member = |(assignment, &value): (&&Assignment, &u64)| Member {
        at: session.occurrence(assignment.at),
        text: session.places.site_text(assignment.at.site),
        target: target(session, assignment.target),
        was: show(assignment.ty, assignment.was),
        value: show(assignment.ty, value),
    };
    let members: Vec<_> = changed.iter().zip(values).map(member).collect();
    let effect = match walk.machine.outcome().and_then(|outcome| outcome.failure()) {
        _ if confirmed => "the run would have passed".to_owned(),
        Some(failure) if walk.deviations.is_empty() => words::mended(session, failure),
        _ => words::effect_of(session, &walk.deviations),
    };
    let kinds = changed.iter().map(|assignment| session.program.sites[assignment.at.site].kind);
    let summary = words::correction(&kinds.zip(&members).collect::<Vec<_>>(), &effect);
    Mcs { members, confirmed, summary }
}

/// `k`, `a[2]`, `the result`.
fn target(session: &Session, target: Target) -> String {
    match target {
        Target::Local(function, local) => session.program.functions[function].locals[local].name.clone(),
        Target::Cell(pointer, cell) => match session.program.exprs[pointer].kind {
            ExprKind::Global(global) => session.program.globals[global].name.clone(),
            ExprKind::Offset { base, .. } if is_whole_array(session, base) => {
                format!("{}[{}]", session.places.expr_text(base), cell.offset)
            }
            _ => session.places.expr_text(pointer),
        },
        Target::Cells(array) => format!("the cells of {}", session.places.expr_text(array)),
        Target::Length => "the array's length".to_owned(),
        Target::Result => "the result".to_owned(),
    }
}

/// Whether a cell's offset in its object is its index in this array.
fn is_whole_array(session: &Session, base: faultline_ir::ExprId) -> bool {
    let is_name =
        session.places.expr_text(base).chars().all(|character| character.is_alphanumeric() || character == '_');
    is_name
        && (session.program.dialect == faultline_ir::Dialect::Java
            || matches!(session.program.exprs[base].kind, ExprKind::Global(_)))
}
