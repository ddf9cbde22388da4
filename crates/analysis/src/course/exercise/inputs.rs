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

/// Reads a student's answer as a trial. An answer that is not of the form `x = 1` is standard input for `main`, and
/// otherwise the value of the only thing that the entry takes.
pub(super) fn trial(session: &Session, answer: &str) -> Result<Trial, Judgement> {
    let columns = session.signature().input_columns();
    let test = match (suite::parse_input(answer), &columns[..]) {
        (Ok(input), _) => Test { input, ..Test::default() },
        (Err(_), columns) if session.function().name == "main" || columns == [Column::Stdin] => {
            Test { stdin: Some(format!("{answer}\n")), ..Test::default() }
        }
        (Err(_), [Column::Input(name)]) if let Ok(input) = suite::parse_input(&format!("{name} = {answer}")) => {
            Test { input, ..Test::default() }
        }
        (Err(problem), _) => {
            let form: Vec<_> = session.signature().parameters.iter().map(|name| format!("{name} = …")).collect();
            let help = if form.is_empty() { String::new() } else { format!(" Write `{}`.", form.join(", ")) };
            return Err(wrong(format!("{}{help}", problem.message)));
        }
    };
    session.trial(test).map_err(wrong)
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
