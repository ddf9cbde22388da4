//! Delta debugging: the smallest input that fails as the user's does, or the fewest changes that make a program fail.
//!
//! After Zeller and Hildebrandt (2002) and Zeller (1999). The search itself is a service, as `check` uses it too.

mod changes;
mod judge;

pub(crate) use judge::Judge;

use crate::Refusable;
use crate::base::session::Session;
use crate::base::trial::Trial;
use crate::base::trial::values::shortened;
use crate::base::words::counted;
use crate::services::check::failure_to_explain;
use crate::services::shrink::{self, Attempt};
use faultline_api::{Expect, Field, Problem, ShrinkOptions, ShrinkReport, ShrinkTrial, TrialOutcome};
use faultline_exec::Case;

/// A report lists this many trials, or fewer if their inputs come to more than so many bytes.
const MAX_LISTED: usize = 500;
const MAX_LISTED_BYTES: usize = 2 << 20;

pub(crate) fn shrink(session: &Session, options: &ShrinkOptions) -> Refusable<ShrinkReport> {
    let checked = failure_to_explain(session)?;
    let mut report = ShrinkReport {
        check: checked.report,
        summary: "There is no failing run to shrink.".to_owned(),
        input: None,
        expect: Expect::default(),
        lines: Vec::new(),
        trials: Vec::new(),
        trial_count: 0,
    };
    if let Some(failing) = &checked.failing {
        let work = if options.changes { changes::shrink } else { shrink_input };
        session.journal.stage("Shrink", || work(session, failing, &mut report))?;
    }
    if report.trials.len() < report.trial_count {
        session.journal.note(format!("Only the first {} are listed.", counted(report.trials.len(), "trial")));
    }
    Ok(report)
}

fn shrink_input(session: &Session, failing: &Trial, report: &mut ShrinkReport) -> Result<(), Problem> {
    if session.runs_unit_tests() {
        let problem = Problem::error(Field::Source, "A JUnit test has no input to shrink.");
        return Err(problem.with_help(
            "Name a method as the entry, and give it the input. Or shrink the changes from a reference program.",
        ));
    }
    let (judge, mut bytes) = (Judge::new(session, &failing.case)?, 0);
    let start = Case { expected: Default::default(), ..failing.case.clone() };
    let smallest = shrink::shrink(session, start.clone(), &mut |attempt: &Attempt| {
        session.check_budget().map_err(|exhausted| session.journal.ran_out(exhausted, "shrinking the input")).ok()?;
        let (outcome, reason) = judge.outcome(attempt.case);
        report.trial_count += 1;
        session.journal.progress(|| "Trying smaller inputs".to_owned(), report.trial_count as u64, None);
        if report.trials.len() < MAX_LISTED && bytes < MAX_LISTED_BYTES {
            let input = session.trial_of(String::new(), attempt.case.clone()).input;
            bytes += input.to_string().len();
            let (unit, granularity, pieces) = (attempt.unit.to_owned(), attempt.granularity, attempt.pieces());
            report.trials.push(ShrinkTrial { input, outcome, reason, unit, granularity, pieces });
        }
        Some(outcome == TrialOutcome::Fails)
    });
    let keeps_lengths = shrink::keeps_lengths(session, &smallest);
    let (is_smaller, trials) = (smallest != start, counted(report.trial_count, "trial"));
    let Trial { input, expect, .. } = session.trial_of(String::new(), smallest);
    let shown = shortened(&session.spelled(&input).to_string());
    report.summary = match (session.check_budget().is_ok(), is_smaller) {
        _ if input.0.is_empty() => "It fails with no input at all.".to_owned(),
        (true, true) => {
            format!("After {trials}, it fails in the same way for `{shown}`. No one part of that can be taken away.")
        }
        (true, false) => {
            format!("The input is as small as it can be: after {trials}, no one part of `{shown}` can be taken away.")
        }
        (false, _) => format!("After {trials}, it fails in the same way for `{shown}`. A smaller input may too."),
    };
    if keeps_lengths {
        report.summary +=
            " An array was shortened only together with the number that counts it, and none inside an object was.";
    }
    (report.input, report.expect) = (Some(input), expect);
    Ok(())
}
