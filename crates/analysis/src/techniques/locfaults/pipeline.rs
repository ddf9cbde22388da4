//! Answers follow-up questions about the constraint system of one path.
//!
//! A host can ask for the constraints together with the plain algorithm's calls to the solver, for the conflicts among
//! the constraints, or for the system as a file that another solver can read.

use super::failing::Failing;
use super::listing::{self, Line};
use super::walk::Walk;
use crate::Refusable;
use crate::base::order::Order;
use crate::base::session::Session;
use crate::services::bound::LEAST_UNWIND;
use faultline_api::{
    CnfSize, Conflicts, Field, LocateOptions, Pipeline, Problem, Replay, SolverCall, SystemFormat, Technique,
};
use faultline_encode::path::Encoding;
use faultline_solver::{Exhausted, Step};
use std::ops::ControlFlow;
use std::time::Duration;

const MAX_CONSTRAINTS: usize = 2000;
const MAX_CALLS: usize = 300;
const MAX_CONFLICTS: usize = 50;
/// How long the solver may work on one question. The answers fill side panels of the page, where a partial answer is
/// better than keeping a class waiting.
const PATIENCE: Duration = Duration::from_secs(3);

/// Runs the path that `replay` names, builds its constraint system, and hands that to `work`.
fn with_system<T>(
    session: &Session,
    replay: &Replay,
    work: impl FnOnce(&Failing, &Walk, Encoding) -> Result<T, Exhausted>,
) -> Refusable<T> {
    let options = match &session.request.technique {
        Technique::Locate(options) => options.clone(),
        _ => LocateOptions::default(),
    };
    let case = session.replayed_case(replay)?;
    let failing = Failing::within(session, &options, &case, replay.unwind.unwrap_or(LEAST_UNWIND));
    let walk = failing.walk(&replay.deviations.iter().filter_map(|at| session.condition(at)).collect::<Vec<_>>());
    let no_system = || Problem::error(Field::Input, "This run fails no check, so it has no constraint system.");
    let encoded = failing.encode(&walk, failing.goal(&walk).ok_or_else(no_system)?, session.budget());
    let answer = match encoded {
        Ok(encoded) => work(&failing, &walk, encoded.encoding),
        Err(exhausted) => Err(exhausted),
    };
    answer.map_err(|exhausted| {
        Problem::error(Field::Options, session.journal.explain(exhausted, "writing the constraints")).into()
    })
}

pub(crate) fn pipeline(session: &Session, replay: &Replay) -> Refusable<Pipeline> {
    with_system(session, replay, |failing, walk, Encoding { mut terms, system, assignments, .. }| {
        let lines = listing::list(failing, walk, &assignments);
        let shown = &lines[lines.len().saturating_sub(MAX_CONSTRAINTS)..];
        let mut pipeline = Pipeline {
            constraints: shown.iter().map(|line| line.constraint(failing)).collect(),
            hard_count: lines.len() - assignments.len(),
            soft_count: assignments.len(),
            ..Pipeline::default()
        };
        let log = |step| match step {
            Step::Encoded { variables, clauses } => pipeline.cnf = Some(CnfSize { variables, clauses }),
            Step::Call { size, dropped } => {
                let off = dropped.map(|members| members.into_iter().map(|member| member + 1).collect());
                pipeline.calls.push(SolverCall { at_most: size, off });
            }
            Step::Block { .. } => {}
        };
        let (size, budget) = (failing.options.mcs_size as usize, session.budget().limit_time(PATIENCE));
        let finished = system.plain_correction_sets(&mut terms, size, &budget, |_| ControlFlow::Continue(()), log);
        pipeline.cut = match finished {
            Err(_) => Some("The plain algorithm was stopped here: it is slow on this path.".to_owned()),
            Ok(_) if pipeline.calls.len() > MAX_CALLS => {
                Some(format!("These are the first {MAX_CALLS} of {} calls.", pipeline.calls.len()))
            }
            Ok(_) => None,
        };
        pipeline.calls.truncate(MAX_CALLS);
        Ok(pipeline)
    })
}

/// The path's conflicts, smallest first. A conflict is a minimal set of assignments that cannot all hold together with
/// the hard constraints.
pub(crate) fn conflicts(session: &Session, replay: &Replay) -> Refusable<Conflicts> {
    with_system(session, replay, |failing, walk, Encoding { mut terms, system, assignments, .. }| {
        let soft: Vec<Line> =
            listing::list(failing, walk, &assignments).into_iter().filter(|line| line.selector.is_some()).collect();
        let mut found = Vec::new();
        let searched = system.conflicts(&mut terms, &session.budget().limit_time(PATIENCE), |members| {
            found.push(members);
            if found.len() > MAX_CONFLICTS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let cut = match searched {
            Err(_) => Some("The search was stopped, so there may be more conflicts.".to_owned()),
            Ok(_) => {
                (found.len() > MAX_CONFLICTS).then(|| format!("Only the first {MAX_CONFLICTS} conflicts are listed."))
            }
        };
        found.truncate(MAX_CONFLICTS);
        found.order_by(|a, b| a.len().cmp(&b.len()).then_with(|| a.cmp(b)));
        let spelled = |members: &Vec<usize>| members.iter().map(|&index| soft[index].constraint(failing)).collect();
        Ok(Conflicts { conflicts: found.iter().map(spelled).collect(), cut })
    })
}

pub(crate) fn export(session: &Session, replay: &Replay, format: SystemFormat) -> Refusable<String> {
    with_system(session, replay, |_, _, Encoding { mut terms, system, .. }| match format {
        SystemFormat::Dimacs => system.to_dimacs(&mut terms, session.budget()),
        SystemFormat::Wcnf => system.to_wcnf(&mut terms, session.budget()),
        SystemFormat::Smtlib => Ok(system.to_smtlib(&terms)),
    })
}
