//! The question that asks for a 1-minimal failing input.

use super::{Judgement, flaw, inputs, right, undecided, wrong};
use crate::Refusable;
use crate::base::session::Session;
use crate::base::trial::values::shortened;
use crate::services::check::failure_to_explain;
use crate::services::shrink::{Attempt, shrink};
use crate::techniques::delta::Judge;
use faultline_api::TrialOutcome;
use faultline_exec::Case;

pub(super) fn input(session: &Session, answer: Option<&str>) -> Refusable<(String, Option<Judgement>)> {
    let failing = failure_to_explain(session)?.failing;
    let failing = failing.ok_or_else(|| flaw("A question about shrinking needs an input that fails."))?;
    let judge = Judge::new(session, &failing.case)?;
    let judgement = answer.map(|answer| match inputs::trial(session, answer) {
        Err(unreadable) => unreadable,
        Ok(trial) => match judge.outcome(&trial.case) {
            (TrialOutcome::Passes, _) => wrong("This input passes."),
            (TrialOutcome::Unresolved, reason) => wrong(format!("This input is unresolved: {reason}.")),
            (TrialOutcome::Fails, _) => minimality(session, &judge, trial.case),
        },
    });
    let shown = shortened(&session.spelled(&failing.input).to_string());
    let prompt =
        format!("Shrink `{shown}`: give an input that fails in the same way, and from which nothing can be taken.");
    Ok((prompt, judgement))
}

/// Only removals count, and not that of the line break which ends a typed answer.
fn minimality(session: &Session, judge: &Judge, mut case: Case) -> Judgement {
    let fails = |case: &Case| judge.outcome(case).0 == TrialOutcome::Fails;
    let bare = Case { stdin: case.stdin.strip_suffix(b"\n").unwrap_or(&case.stdin).to_vec(), ..case.clone() };
    if fails(&bare) {
        case = bare;
    }
    let mut is_reducible = false;
    shrink(session, case, &mut |attempt: &Attempt| {
        is_reducible |= attempt.granularity > 0 && fails(attempt.case);
        (!is_reducible && session.check_budget().is_ok()).then_some(false)
    });
    match (is_reducible, session.check_budget()) {
        (true, _) => wrong("It fails in the same way, but still does with a part taken away."),
        (false, Ok(())) => right("It fails in the same way, and no one part of it can be taken away."),
        (false, Err(_)) => undecided("It fails in the same way, but is too long to try without each part."),
    }
}
