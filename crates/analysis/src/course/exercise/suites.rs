//! Scores a student's tests by the share of mutants that they kill (DeMillo, Lipton and Sayward, 1978).
//!
//! Only mutants that have been seen to differ from the correct program count, so all the points can be earned.

use super::faults::{Seen, candidates, exposing_input, failing_input};
use super::{Judgement, metered, undecided, with_variant, wrong};
use crate::Refusable;
use crate::base::session::{Session, under_unit_tests};
use crate::base::suite::parse_tests;
use crate::base::trial::Trial;
use crate::base::trial::values::shortened;
use crate::base::words::counted;
use crate::services::mutate::Mutation;
use crate::services::run::run_one;
use faultline_api::{MarkOutcome, Request, RunResult, Test, is_unit_tests};

const MOST_TESTS: usize = 100;
const MOST_MUTANTS: usize = 20;
/// How many mutations are looked at to find those mutants.
const MOST_TRIED: usize = 60;

pub(super) const PROMPT: &str = "Write tests that a correct program passes. They are scored by how many faulty \
    versions of it they catch.";
pub(super) const NEEDS_REFERENCE: &str =
    "Tests are scored on a correct program. This one fails, and there is no reference program.";

pub(super) fn read(session: &Session, answer: &str) -> Result<Vec<Test>, Judgement> {
    let tests = match is_unit_tests(answer) {
        true => unit_tests(session, answer)?,
        false => parse_tests(answer, &session.signature()).map_err(|problem| wrong(problem.message))?,
    };
    if tests.len() > MOST_TESTS {
        return Err(wrong(format!("Write at most {MOST_TESTS} tests.")));
    }
    for test in tests.iter().filter(|_| !is_unit_tests(answer)) {
        session.trial(test.clone()).map_err(|message| wrong(format!("Test {}: {message}", test.name)))?;
    }
    Ok(tests)
}

/// Each test of a JUnit class, as the input that runs it.
fn unit_tests(session: &Session, class: &str) -> Result<Vec<Test>, Judgement> {
    let test = |trial: Trial| Test { name: trial.name, input: trial.input, ..Test::default() };
    let tests =
        metered(&under_unit_tests(session.request, class), |it| Ok(it.unit_trials().into_iter().map(test).collect()));
    tests.map_err(|problems| {
        wrong(format!("The tests do not compile. {}", problems.first().map_or("", |it| &it.message)))
    })
}

/// The judgement, and the share of the points that it gives.
pub(super) fn judge(session: &Session, answer: &str) -> Refusable<(Judgement, f64)> {
    let tests = match read(session, answer) {
        Ok(tests) => tests,
        Err(judgement) => return Ok((judgement, 0.0)),
    };
    let Some(correct) = correct_program(session)? else { return Ok((undecided(NEEDS_REFERENCE), 0.0)) };
    let mutants = mutants(&correct)?;
    if mutants.is_empty() {
        return Ok((undecided("No faulty version of this program could be made."), 0.0));
    }
    let correct = if is_unit_tests(answer) { under_unit_tests(&correct, answer) } else { correct };
    let is_sound =
        |session: &Session, test: &Test| run(session, test).is_some_and(|it| it.passed && it.excluded.is_none());
    let (sound, unsound): (Vec<_>, Vec<_>) =
        metered(&correct, |session| Ok(tests.iter().partition(|test| is_sound(session, test))))?;
    let fails = |mutant: &Session| sound.iter().any(|test| run(mutant, test).is_some_and(|run| !run.passed));
    let is_killed = |mutation: &&Mutation| {
        metered(&correct, |session| with_variant(session, &mutation.apply(&correct.source), fails)) == Ok(true)
    };
    let (killed, alive): (Vec<_>, Vec<_>) = mutants.iter().partition(is_killed);

    let mut reason = format!("They catch {} of {}.", killed.len(), counted(mutants.len(), "faulty version"));
    if let Some(first) = unsound.first() {
        let (count, input) =
            (counted(unsound.len(), "test"), first.stdin.clone().unwrap_or_else(|| first.input.to_string()));
        reason += &format!(
            " A correct program does not pass {count}, which earned nothing. Check the input and what is expected for `{}`.",
            shortened(input.trim())
        );
    }
    if let Some(missed) = alive.first() {
        reason += &format!(" One that they miss has this kind of fault: {}.", missed.name());
    }
    let outcome = match (killed.len(), alive.len()) {
        (_, 0) => MarkOutcome::Right,
        (0, _) => MarkOutcome::Wrong,
        _ => MarkOutcome::Partly,
    };
    Ok((Judgement(outcome, reason), killed.len() as f64 / mutants.len() as f64))
}

fn run(session: &Session, test: &Test) -> Option<RunResult> {
    session.check_budget().ok()?;
    Some(run_one(session, &session.trial(test.clone()).ok()?)?.result)
}

/// The reference program, or else the exercise's own if it is not seen to fail. It has no reference itself, so that a
/// test must say what it expects.
fn correct_program(session: &Session) -> Refusable<Option<Request>> {
    if session.reference.is_none() && failing_input(session)?.is_some() {
        return Ok(None);
    }
    let correct = session.reference.unwrap_or(session);
    Ok(Some(Request {
        source: correct.places.source.to_owned(),
        entry: correct.exact_entry(),
        language: Some(correct.language()),
        reference: String::new(),
        ..session.request.clone()
    }))
}

fn mutants(correct: &Request) -> Refusable<Vec<Mutation>> {
    let (judged, mut seen) = (Request { reference: correct.source.clone(), ..correct.clone() }, Seen::default());
    let differs = |mutation: &Mutation| {
        let mutant = mutation.apply(&correct.source);
        seen.is_new(&mutant) && exposing_input(&judged, &mutant).is_some()
    };
    let all = metered(correct, |session| Ok(candidates(session)))?;
    Ok(all.into_iter().take(MOST_TRIED).filter(differs).take(MOST_MUTANTS).collect())
}
