//! Decides whether the program can fail. The user's own inputs are run first, and if none fails, one is searched for.

pub(crate) mod caveats;
mod conclusion;
mod establishment;
mod failing;
mod fields;
mod functions;
pub(crate) mod others;
mod platform;
mod premises;
mod reach;
pub(crate) mod reference;
pub(crate) mod search;
mod untouched;
mod verdict;

pub(crate) use conclusion::{Conclusion, Strength};
pub(crate) use functions::{on_function, open_weakest};
pub(crate) use premises::are_met;

use crate::Refusable;
use crate::base::session::Session;
use crate::base::trial::repeats::with_repeats_counted;
use crate::base::trial::{Checked, GIVEN_INPUT, Trial, values};
use crate::base::words::{counted, cut_short};
use crate::services::run::{self, Ran, run_all};
use crate::services::specification;
use faultline_api::{Caveat, CheckReport, Failure, Field, FunctionVerdict, Input, Problem, RunResult, Verdict};

/// When the user's inputs all pass, the search for one that fails may take the time that is left divided by this
/// number.
const GLANCE: u32 = 30;
const MAX_INPUT_SHOWN: usize = 200;

impl Checked {
    /// Records this verdict in the report's list of verdicts by function, under the name of the session's entry.
    fn named(mut self, session: &Session) -> Self {
        let (function, CheckReport { verdict, caveats, summary, .. }) = (session.function(), self.report.clone());
        let (name, line) = (function.name.clone(), session.places.range(function.name_span).line);
        self.report.verdicts = vec![FunctionVerdict { name, line, verdict, caveats, summary }];
        self
    }
}

pub(crate) fn check(session: &Session) -> Refusable<CheckReport> {
    if let Some(checked) = session.checked {
        return Ok(checked.report.clone());
    }
    let trials = session.trials()?;
    let runs = run_all(session, &trials, |_| {});
    let checked = match shortest_failing(session, &trials, &runs)? {
        Some(checked) => checked,
        None if session.runs_unit_tests() => given_ones_pass(session, &runs),
        None => search::search(session, session.budget()).into_checked(session),
    };
    Ok(with_runs(checked.named(session), runs).report)
}

/// Finds the failure that a technique is to explain. It comes from the user's input or tests. If the user gave neither,
/// a failing input is searched for.
pub(crate) fn failure_to_explain(session: &Session) -> Refusable<Checked> {
    let trials = session.trials()?;
    if trials.is_empty() {
        let searched = || {
            search::search_for_request(session, session.budget(), search::Effort::WAITING)
                .into_checked(session)
                .named(session)
        };
        return Ok(session.checked.cloned().unwrap_or_else(searched));
    }
    let runs = run_all(session, &trials, |_| {});
    let checked = shortest_failing(session, &trials, &runs)?.unwrap_or_else(|| given_ones_pass(session, &runs));
    Ok(with_runs(checked.named(session), runs))
}

fn with_runs(mut checked: Checked, runs: Vec<Ran>) -> Checked {
    let CheckReport { summary, caveats, failure, test, .. } = &mut checked.report;
    let explains_typed = failure.is_some() && test.is_none();
    if let [typed, _, ..] = &runs[..]
        && typed.result.name == GIVEN_INPUT
        && !explains_typed
    {
        let claim = format!("{} {}", Caveat::strip(summary, caveats), what_came_of_typed(&typed.result));
        *summary = Caveat::append(claim, caveats);
    }
    if !runs.is_empty() {
        checked.report.runs = runs.into_iter().map(|ran| ran.result).collect();
    }
    checked
}

/// A verdict that is about the tests must still say what the user's typed input did.
fn what_came_of_typed(run: &RunResult) -> String {
    let printed = (!run.stdout.is_empty()).then(|| format!("prints {:?}", values::shortened(&run.stdout)));
    let did = printed.or_else(|| Some(format!("returns {}", run.returned()?))).unwrap_or("ends".to_owned());
    match &run.failure {
        Some(failure) => format!("Your typed input fails too: {}.", failure.message),
        None if run.excluded.is_some() => "Your typed input breaks a precondition or an assumption.".to_owned(),
        None if run.unjudged => format!("On your typed input it {did}, and nothing says whether that is right."),
        None => "Your typed input passes.".to_owned(),
    }
}

/// Chooses which failing trial to report. The test that the request names is preferred, then the typed input, and then
/// the test that fails in the fewest steps.
fn shortest_failing(session: &Session, trials: &[Trial], runs: &[Ran]) -> Refusable<Option<Checked>> {
    let named = session.request.test.trim();
    if !named.is_empty() && trials.iter().all(|trial| trial.name != named) {
        return Err(Problem::error(Field::Tests, format!("There is no test named {named}.")).into());
    }
    let failing = trials.iter().zip(runs).filter(|(_, ran)| ran.result.failure.is_some());
    let chosen = failing.min_by_key(|(trial, ran)| (trial.name != named, trial.name != GIVEN_INPUT, ran.steps));
    Ok(chosen.and_then(|(trial, ran)| {
        fails(session, trial.clone(), ran, Some(trial.name.clone()).filter(|name| name != GIVEN_INPUT))
    }))
}

fn given_ones_pass(session: &Session, runs: &[Ran]) -> Checked {
    let given = none_fails(runs);
    if runs.is_empty() {
        return unknown(session, given);
    }
    // With no contract, assertion or reference, the tests are the whole specification. They have been met, so there is
    // no other failure to search for.
    if !specification::judges_other_inputs(session) {
        let report = Conclusion::new(Verdict::Unknown, run::caveats(session, runs)).into_report(|_| given);
        return Checked { report, failing: None, bound_needed: 0 };
    }
    match search::search(session, &session.budget().share(1, GLANCE)) {
        search::Found::Failure(trial) => {
            let mut checked =
                unknown(session, format!("{given} Another input fails: {}.", shown(&session.spelled(&trial.input))));
            checked.report.other_input = Some(trial.input);
            checked
        }
        search::Found::Nothing(found) if found.depth.exhausted.is_none() => {
            let mut checked = search::Found::Nothing(found).into_checked(session);
            checked.report.summary = format!("{given} {}", checked.report.summary);
            checked
        }
        search::Found::Nothing(_) => unknown(session, given),
    }
}

fn none_fails(runs: &[Ran]) -> String {
    let excluded = runs.iter().filter(|ran| ran.result.excluded.is_some()).count();
    let unjudged = runs.iter().filter(|ran| ran.result.excluded.is_none() && ran.result.unjudged).count();
    let subject = |only: &Ran| if only.result.name == GIVEN_INPUT { "This input" } else { "The test" };
    match runs {
        [] => "No run was finished.".to_owned(),
        [only] if excluded == 1 => only.result.excluded.clone().unwrap_or_default(),
        [only] if unjudged == 1 => format!("{} does not make it crash.", subject(only)),
        [only] => format!("{} passes.", subject(only)),
        _ if excluded > 0 => {
            format!("No test fails, though a precondition or an assumption rules out {}.", counted(excluded, "test"))
        }
        _ if unjudged == runs.len() => format!("None of the {unjudged} tests makes it crash."),
        _ if unjudged > 0 => format!("No test fails, though nothing judges {unjudged} of the {}.", runs.len()),
        _ => format!("All {} tests pass.", runs.len()),
    }
}

/// Makes the verdict for a run that fails, or returns `None` if the run does not fail.
fn fails(session: &Session, trial: Trial, ran: &Ran, test: Option<String>) -> Option<Checked> {
    let failure = ran.result.failure.clone()?;
    // The input of a JUnit test is only its name.
    let is_named = session.runs_unit_tests() && test.is_some();
    let spelled = if is_named { Input::default() } else { session.spelled(&trial.input) };
    let report = Conclusion::new(Verdict::Fails, specification::unchecked(session))
        .into_report(|_| says_it_fails("Fails", &spelled, test.as_deref(), &failure));
    let (input, expect) = (Some(trial.input.clone()), trial.expect.clone());
    let report = CheckReport { input, expect, test, failure: Some(failure), ..report };
    Some(Checked { report, failing: Some(trial), bound_needed: ran.bound_needed })
}

/// A sentence such as "Fails for i = 0: …", with `opening` as its first words.
fn says_it_fails(opening: &str, input: &Input, test: Option<&str>, failure: &Failure) -> String {
    let case = match test {
        Some(name) if input.0.is_empty() => format!(" test “{name}”"),
        Some(name) => format!(" test “{name}” ({})", shown(input)),
        None if input.0.is_empty() => String::new(),
        None => format!(" for {}", shown(input)),
    };
    format!("{opening}{case}: {}.", failure.message)
}

fn unknown(session: &Session, summary: String) -> Checked {
    let report = Conclusion::new(Verdict::Unknown, specification::unchecked(session)).into_report(|_| summary);
    Checked { report, failing: None, bound_needed: 0 }
}

fn shown(input: &Input) -> String {
    cut_short(with_repeats_counted(input).to_string().chars(), MAX_INPUT_SHOWN)
}

/// Warns of trusted lines that the program does not have. They are no error, since they change no answer.
pub(crate) fn warn_of_missing_lines(session: &Session, trusted: &[u32]) {
    if trusted.is_empty() {
        return;
    }
    let count = faultline_api::source_lines(session.places.source).count() as u32;
    if let Some(line) = trusted.iter().find(|line| !(1..=count).contains(line)) {
        let message = format!("Line {line} is trusted, but the program has only lines 1 to {count}.");
        session.journal.warn_of(Problem::error(Field::Options, message));
    }
}
