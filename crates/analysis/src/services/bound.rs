//! Chooses the bound: how often a loop or a recursion may go round in a run that explains a failure.
//!
//! Every technique that unfolds a failing run asks here, so that they all look at the same runs.

use crate::base::session::MAX_UNWIND;
use faultline_api::{Field, Problem};

pub(crate) const LEAST_UNWIND: u32 = 10;
/// The bound is this much more than the failing run needs, since a corrected run may well be a little longer.
const SPARE_ITERATIONS: u32 = 3;
const ENDLESS_UNWIND: u32 = 32;

/// The bound when the user gives none. `needed` is what the run needs, or `None` if it never ends.
pub(crate) fn usual(needed: Option<u32>) -> u32 {
    match needed {
        Some(needed) => needed.saturating_add(SPARE_ITERATIONS).max(LEAST_UNWIND),
        None => ENDLESS_UNWIND,
    }
}

/// The bound for one of several tests. The user's bound is raised if it would cut this test's run.
pub(crate) fn for_test(given: Option<u32>, needed: Option<u32>) -> u32 {
    given.map_or_else(|| usual(needed), |given| given.max(needed.unwrap_or(0)))
}

/// The bound for the one run that is being explained. It is refused if it would cut that run.
pub(crate) fn for_failing_run(given: Option<u32>, needed: Option<u32>) -> Result<u32, Problem> {
    if let Some(needed) = needed.filter(|&needed| needed > MAX_UNWIND) {
        let message = format!("The failing run needs a bound of {needed}, and the limit is {MAX_UNWIND}.");
        return Err(Problem::error(Field::Unwind, message).with_help("Give an input that fails sooner."));
    }
    refuse_too_small(given, needed)?;
    Ok(for_test(given, needed).min(MAX_UNWIND))
}

/// Refuses a bound of the user's that would cut the failing run.
pub(crate) fn refuse_too_small(given: Option<u32>, needed: Option<u32>) -> Result<(), Problem> {
    match given.zip(needed) {
        Some((given, needed)) if given < needed => {
            let message = format!("A bound of {given} is too small: the failing run needs {needed}.");
            let help = format!("Raise the bound to {needed} or more, or leave it out.");
            Err(Problem::error(Field::Unwind, message).with_help(help))
        }
        _ => Ok(()),
    }
}
