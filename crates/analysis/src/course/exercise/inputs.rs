//! Questions whose answer is an input.

use super::{Judgement, right, undecided, wrong};
use crate::Refusable;
use crate::base::session::Session;
use crate::base::suite;
use crate::base::trial::Trial;
use crate::services::generate::{Glimpse, SHORT_RUN};
use crate::services::inference::breaks_claim;
use crate::services::run::run_one;
use crate::services::specification::has_specification;
use faultline_api::{Column, Test};

/// Reads a student's answer as a trial. If the entry is `main` and the answer is not of the form `x = 1`, the answer is
/// taken as standard input.
pub(super) fn trial(session: &Session, answer: &str) -> Result<Trial, Judgement> {
    let test = match suite::parse_input(answer) {
        Ok(input) => Test { input, ..Test::default() },
        Err(_) if session.function().name == "main" || takes_only_stdin(session) => {
            Test { stdin: Some(format!("{answer}\n")), ..Test::default() }
        }
        Err(problem) => return Err(wrong(problem.message)),
    };
    session.trial(test).map_err(wrong)
}

fn takes_only_stdin(session: &Session) -> bool {
    session.signature().input_columns() == [Column::Stdin]
}

pub(super) fn failing(session: &Session, answer: &str) -> Refusable<Judgement> {
    let typed = match trial(session, answer) {
        Ok(trial) => trial,
        Err(judgement) => return Ok(judgement),
    };
    // One of the exercise's tests may say what is expected of this input.
    let is_same = |test: &Trial| {
        (&test.case.arguments, &test.case.globals) == (&typed.case.arguments, &typed.case.globals)
            && test.case.aliases == typed.case.aliases
            && test.case.stdin.trim_ascii() == typed.case.stdin.trim_ascii()
            && !test.expect.is_empty()
    };
    let known = session.trials()?.into_iter().find(is_same);
    let is_judged = known.is_some() || has_specification(session);
    let Some(ran) = run_one(session, &known.unwrap_or(typed)) else {
        return Ok(undecided("This run needs more memory than it may have. Try a smaller input."));
    };
    Ok(match (ran.result.failure, ran.result.excluded, ran.result.result) {
        (Some(failure), ..) => right(format!("It fails: {}.", failure.message)),
        (_, Some(excluded), _) => wrong(excluded),
        _ if !is_judged => undecided("Nothing crashes, and no test says what to expect of this input."),
        (.., Some(result)) => wrong(format!("This input passes: the result is {result}, which is allowed.")),
        _ => wrong("This input passes."),
    })
}

/// Judges an input that is meant to make `claim` false. The claim is read even when there is no answer yet, so that an
/// exercise with an unreadable claim is refused at once.
pub(super) fn refuting(session: &Session, claim: &str, answer: Option<&str>) -> Refusable<Option<Judgement>> {
    let trial = match answer.map(|answer| trial(session, answer)) {
        Some(Ok(trial)) => trial,
        unread => {
            breaks_claim(session, claim, None)?;
            return Ok(unread.and_then(Result::err));
        }
    };
    if let Some(excluded) = run_one(session, &trial).and_then(|ran| ran.result.excluded) {
        return Ok(Some(wrong(excluded)));
    }
    let overflowed = Glimpse::of(session, &trial.case, SHORT_RUN).overflowed;
    Ok(Some(match breaks_claim(session, claim, Some(&trial.case))? {
        true => right(format!("On this run `{claim}` is false, so it is no invariant.")),
        false if overflowed && !session.request.wrap_around => wrong("This run overflows, and such runs are left out."),
        false => wrong(format!("On this run `{claim}` is never false.")),
    }))
}
