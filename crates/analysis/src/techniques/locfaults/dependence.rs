//! The suspects that the solver cannot find, which are tried by replay alone.
//!
//! There are three kinds. An assignment may matter only through something that the solver does not follow, such as
//! `pow` or the length of a string. The assignment of a pointer to anything but a node is hard in the path's system.
//! And the right node often changes how long a loop runs, where no deviation can: one more round would follow null.

use super::confirm::{Confirmer, guesses};
use super::failing::Failing;
use super::walk::Walk;
use crate::services::printout::first_wrong_byte;
use faultline_encode::path::{Assignment, Dependence, Encoding, Goal};
use faultline_exec::{Fault, Outcome, ops};
use faultline_ir::SiteId;
use faultline_solver::{Budget, Exhausted};
use std::collections::BTreeMap;

/// Of each statement, this many of the first executions are tried, and as many of the last.
const TRIED_AT_EACH_END: usize = 3;

pub(super) struct Suspect {
    /// Its position among the path's assignments. The pointers come after those.
    pub(super) index: usize,
    pub(super) assignment: Assignment,
    /// The function through which it matters, if it is a suspect by dependence.
    pub(super) through: Option<String>,
    /// A value with which the real run passes.
    pub(super) value: Option<u64>,
}

/// Each statement gives at most one suspect. `is_new` says whether an assignment is not yet a set by itself.
pub(super) fn suspects(
    failing: &Failing,
    walk: &Walk,
    encoding: &Encoding,
    confirmer: &mut Confirmer,
    is_new: &dyn Fn(usize) -> bool,
    budget: &Budget,
) -> Result<Vec<Suspect>, Exhausted> {
    let mut by_site = BTreeMap::<SiteId, Vec<Suspect>>::new();
    let mut add = |index, assignment: &Assignment, through| {
        by_site.entry(assignment.at.site).or_default().push(Suspect {
            index,
            assignment: assignment.clone(),
            through,
            value: None,
        });
    };
    if let Some(goal) = failing.goal(walk).filter(|_| encoding.has_unfollowed) {
        let dependences = failing.trace(walk, goal, budget)?;
        for Dependence { index, through } in
            dependences.of_goal(wrong_from(walk).filter(|_| goal == Goal::Check), budget)?
        {
            if is_new(index) {
                add(index, &dependences.encoding.assignments[index], Some(through));
            }
        }
    }
    if walk.deviations.is_empty() {
        let references = encoding.assignments.iter().enumerate().filter(|(_, it)| !it.choices.is_empty());
        references.filter(|&(index, _)| is_new(index)).for_each(|(index, reference)| add(index, reference, None));
    }
    for (index, pointer) in (encoding.assignments.len()..).zip(&encoding.pointers) {
        add(index, pointer, None);
    }
    let is_solved =
        |site| encoding.assignments.iter().enumerate().any(|(index, it)| it.at.site == site && !is_new(index));
    let mut found = Vec::new();
    for (site, mut executions) in by_site {
        budget.check()?;
        if executions.len() > 2 * TRIED_AT_EACH_END {
            executions.drain(TRIED_AT_EACH_END..executions.len() - TRIED_AT_EACH_END);
        }
        let confirmed = executions.iter_mut().position(|suspect| {
            suspect.value = confirmer.first_passing(&suspect.assignment, values_to_try(&suspect.assignment));
            suspect.value.is_some()
        });
        let unconfirmed = executions.iter().position(|suspect| suspect.through.is_some());
        let chosen = confirmed.or(unconfirmed.filter(|_| !is_solved(site)));
        found.extend(chosen.map(|position| executions.swap_remove(position)));
    }
    Ok(found)
}

/// The first byte of the output that is not the expected one, if that is how the run fails.
pub(super) fn wrong_from(walk: &Walk) -> Option<usize> {
    walk.machine.outcome().and_then(Outcome::failure).filter(|failure| failure.fault == Fault::WrongOutput)?;
    first_wrong_byte(&walk.machine)
}

/// No solver suggests a value here, so some more are tried: 0, the opposite, the half and the double.
fn values_to_try(assignment: &Assignment) -> Vec<u64> {
    let (mut values, &Assignment { ty, was, .. }) = (guesses(assignment), assignment);
    if assignment.choices.is_empty() {
        let scaled = |factor: f64| match ty.is_floating() {
            true => ops::from_f64(ty, ops::to_f64(ty, was) * factor),
            false => ty.truncate((ty.integer(was) as f64 * factor) as i64 as u64),
        };
        let more: Vec<_> =
            [0.0, -1.0, 0.5, 2.0].map(scaled).into_iter().filter(|it| *it != was && !values.contains(it)).collect();
        values.extend(more);
    }
    values
}
