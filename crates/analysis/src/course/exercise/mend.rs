//! Judging a fix: by the exercise's tests, by runs on inputs that the exercise allows, and by model checking.

use super::contract::without_spaces;
use super::{Judgement, metered, pending, retold, right, undecided, with_variant, wrong};
use crate::Refusable;
use crate::base::session::{Session, leaves_entry_open, under_unit_tests};
use crate::base::suite::parse_tests;
use crate::base::trial::Trial;
use crate::base::words::counted;
use crate::services::check::Strength;
use crate::services::check::others::{self, Others};
use crate::services::check::search::{Found, search};
use crate::services::contract_text::Text;
use crate::services::generate::{self, Glimpse, SHORT_RUN};
use crate::services::run::run_one;
use crate::services::specification;
use faultline_api::{
    Caveat, CaveatKind, Exercise, Field, MarkOutcome, Problem, Request, Secrecy, Test, Value, is_unit_tests,
};
use faultline_exec::{Limit, Outcome};
use faultline_ir::SiteKind;

const GENERATED_RUNS: usize = 100;
const TINY: f64 = 5.0;
/// Calls that end a run, or rule it out, before its contract is checked.
const ESCAPES: [&str; 6] = ["exit", "_Exit", "abort", "__VERIFIER_assume", "__CPROVER_assume", "assume_abort_if_not"];

/// A run that a fix must pass.
struct Demand {
    test: Test,
    /// The name of a hidden test, whose input must not be shown. Any other test is shown by its input.
    name: Option<String>,
    /// The engine chose the input, and it is large enough for a right program to overflow on.
    may_overflow: bool,
}

pub(super) fn prompt(session: &Session, exercise: &Exercise) -> String {
    let judges = match (exercise.secrecy, session.reference) {
        (Secrecy::Open, None) => "Its own contract and tests judge the fix.",
        (Secrecy::Open, Some(_)) => "The fix must do what a correct version does.",
        _ => "Check tries only the public tests, and marking tries more.",
    };
    let names = if exercise.names.is_empty() { "" } else { ", and keep its names" };
    format!("Mend the program{names}. {judges}")
}

pub(super) fn judge(session: &Session, exercise: &Exercise, fix: &str) -> Refusable<Judgement> {
    let entry = &session.function().name;
    let (original, own) = (Text::new(session, session.places.source), Text::new(session, fix));
    let names: Vec<_> = exercise.names.iter().map(String::as_str).collect();
    if let Some(name) = names.first().filter(|_| own.count_words(&names) == 0) {
        return Ok(wrong(format!("This is not a fix of your variant: it has none of its names, such as `{name}`.")));
    }
    if let Err(problems) = with_variant(session, fix, |_| ()) {
        return Ok(does_not_compile("The fix does not compile.", &problems));
    }
    if let Some(reason) = own.changed_meaning(&original, entry) {
        return Ok(wrong(reason));
    }
    if entry != "main" && own.count_words(&ESCAPES) > original.count_words(&ESCAPES) {
        return Ok(wrong("A fix may not end the run early, or rule inputs out."));
    }
    if let Some(reason) = super::unit_tests::tampering(session, fix, &exercise.hidden_tests) {
        return Ok(wrong(reason));
    }
    let (restored, demands) = (own.under_contracts_of(&original), demands(session, exercise)?);
    let try_out = if exercise.secrecy == Secrecy::Sealed { try_in_public } else { try_out };
    let judged = with_variant(session, restored.as_deref().unwrap_or(fix), |fixed| {
        tampering(session, fixed).map(wrong).unwrap_or_else(|| try_out(session, fixed, &demands))
    });
    let Judgement(outcome, mut reason) =
        judged.unwrap_or_else(|problems| does_not_compile("The fix does not fit the exercise's contract.", &problems));
    if outcome == MarkOutcome::Right && is_unit_tests(&exercise.hidden_tests) {
        let hidden =
            under_unit_tests(&Request { source: fix.to_owned(), ..session.request.clone() }, &exercise.hidden_tests);
        metered(&under_unit_tests(session.request, &exercise.hidden_tests), |_| Ok(()))?;
        match metered(&hidden, |fixed| Ok(meets_unit_tests(fixed))) {
            Ok(Ok(passed)) => reason += &format!(" It passes {} too.", counted(passed, "hidden test")),
            Ok(Err(judgement)) => return Ok(judgement),
            Err(problems) => return Ok(does_not_compile("The fix does not fit the hidden tests.", &problems)),
        }
    }
    if restored.is_some() && outcome == MarkOutcome::Wrong {
        reason += " Your changes to the contract were set aside.";
    }
    Ok(Judgement(outcome, reason))
}

fn meets_unit_tests(fixed: &Session) -> Result<usize, Judgement> {
    let demand = |trial: Trial| Demand {
        name: Some(format!("hidden test {}", trial.name)),
        test: Test { input: trial.input, ..Test::default() },
        may_overflow: false,
    };
    meets(fixed, &fixed.unit_trials().into_iter().map(demand).collect::<Vec<_>>())
}

fn does_not_compile(lead: &str, problems: &[Problem]) -> Judgement {
    let Some(first) = problems.first() else { return wrong(lead) };
    let place = first.range.map(|range| format!("Line {}: ", range.line)).unwrap_or_default();
    wrong(format!("{lead} {place}{}", first.message))
}

/// Says how a fix has changed what judges it, if it has. A changed contract can simply be put back, but assertions
/// stand among the code, so a fix that changes those is refused.
fn tampering(original: &Session, fixed: &Session) -> Option<String> {
    let texts = |session: &Session, kind| -> Vec<_> {
        let sites = session.program.own_sites().filter(|(_, site)| site.kind == kind);
        sites.map(|(id, _)| session.places.site_text(id)).collect()
    };
    let missing = |from: &Session, within: &Session, kind| {
        let kept: Vec<_> = texts(within, kind).iter().map(|text| without_spaces(text)).collect();
        texts(from, kind).into_iter().find(|text| !kept.contains(&without_spaces(text)))
    };
    if original.function().result != fixed.function().result && original.function().name != "main" {
        return Some("Keep the type of the result as it was.".to_owned());
    }
    let dropped = [SiteKind::Assertion, SiteKind::Ghost]
        .into_iter()
        .find_map(|kind| missing(original, fixed, kind))
        .map(|text| format!("Keep `{text}` as it was."));
    let added = || {
        [SiteKind::Assumption, SiteKind::Ghost]
            .into_iter()
            .find_map(|kind| missing(fixed, original, kind))
            .map(|text| format!("A fix may not add `{text}`."))
    };
    dropped.or_else(added)
}

/// The exercise's input and tests, the hidden tests, and inputs that the exercise's precondition allows.
fn demands(session: &Session, exercise: &Exercise) -> Refusable<Vec<Demand>> {
    let test = |trial: Trial| Test { input: trial.input, expect: trial.expect, ..Test::default() };
    let is_allowed =
        |trial: &Trial| !matches!(Glimpse::of(session, &trial.case, SHORT_RUN).outcome, Outcome::Excluded(_));
    let mut demands = Vec::new();
    for trial in session.trials()?.into_iter().filter(is_allowed) {
        demands.push(Demand { test: test(trial), name: None, may_overflow: false });
    }
    if !exercise.hidden_tests.trim().is_empty() && !is_unit_tests(&exercise.hidden_tests) {
        for hidden in hidden_tests(session, exercise)? {
            let name = format!("hidden test {}", hidden.name);
            let unfit = |message| Problem::error(Field::Tests, format!("In {name}: {message}"));
            let trial = Some(session.trial(hidden).map_err(unfit)?).filter(is_allowed);
            demands.extend(trial.map(|trial| Demand { test: test(trial), name: Some(name), may_overflow: false }));
        }
    }
    if specification::judges_other_inputs(session) && exercise.secrecy != Secrecy::Sealed {
        for case in generate::cases(session, GENERATED_RUNS, &session.budget().share(1, 10)) {
            let overflowed = Glimpse::of(session, &case, SHORT_RUN).overflowed;
            let test = test(session.trial_of(String::new(), case));
            let may_overflow = !session.request.wrap_around && (overflowed || !test.input.0.values().all(is_tiny));
            demands.push(Demand { test, name: None, may_overflow });
        }
    }
    Ok(demands)
}

fn hidden_tests(session: &Session, exercise: &Exercise) -> Refusable<Vec<Test>> {
    let tests = parse_tests(&exercise.hidden_tests, &session.signature())?;
    if exercise.solution.is_empty() {
        return Ok(tests);
    }
    let retold = retold(&Request { source: exercise.solution.clone(), ..session.request.clone() }, &tests)?;
    // A test that cannot be told again keeps only its input, so that a mistake in it is still reported.
    let unjudged = |test: Test| Test { expect: Default::default(), ..test };
    Ok(retold.into_iter().zip(tests).map(|(retold, test)| retold.unwrap_or_else(|| unjudged(test))).collect())
}

/// Whether a value is so small that a right program cannot overflow on it. Model checking leaves out runs that
/// overflow, so on such inputs an overflow must count against the fix.
fn is_tiny(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().all(is_tiny),
        Value::Bool(_) => true,
        other => other.as_f64().is_some_and(|number| number.abs() <= TINY),
    }
}

/// How many of the runs pass, or the judgement if one of them must and does not.
fn meets(fixed: &Session, demands: &[Demand]) -> Result<usize, Judgement> {
    let mut passed = 0;
    for demand in demands {
        fixed.check_budget().map_err(|_| undecided("The fix takes too many steps to be tried on every input."))?;
        let trial = fixed.trial(demand.test.clone()).map_err(wrong)?;
        match passes(fixed, &trial, demand.name.as_deref()) {
            Ok(()) => passed += 1,
            Err(_) if demand.may_overflow && Glimpse::of(fixed, &trial.case, SHORT_RUN).overflowed => {}
            Err(judgement) => return Err(judgement),
        }
    }
    Ok(passed)
}

fn try_in_public(_: &Session, fixed: &Session, demands: &[Demand]) -> Judgement {
    match meets(fixed, demands) {
        Ok(0) => pending("It compiles, and there are no public tests to try. Your lecturer will mark it."),
        Ok(passed) => pending(format!("It passes {}. Your lecturer will try more.", counted(passed, "public test"))),
        Err(judgement) => judgement,
    }
}

fn try_out(original: &Session, fixed: &Session, demands: &[Demand]) -> Judgement {
    let passed = match meets(fixed, demands) {
        Ok(passed) => passed,
        Err(judgement) => return judgement,
    };
    let (runs, entry) = (counted(passed, "run"), &fixed.function().name);
    let remarks = match other_functions(original, fixed) {
        Ok(remarks) => remarks,
        Err(judgement) => return judgement,
    };
    if !specification::judges_other_inputs(fixed) && !demands.is_empty() {
        let (claim, caveats) = (
            format!("It passes the tests, in {runs}. Other inputs were not tried.{remarks}"),
            specification::unchecked(fixed),
        );
        return unrefuted(Caveat::append(claim, &caveats), &caveats);
    }
    match search(fixed, fixed.budget()) {
        Found::Failure(trial) => passes(fixed, &trial, None).err().unwrap_or_else(|| undecided("A run did not end.")),
        Found::Nothing(nothing) => {
            let claim = |strength| match strength {
                Strength::Proved => format!("It passes {runs}, and `{entry}` holds for every input."),
                Strength::Qualified => {
                    format!("It passes {runs}, and `{entry}` holds for the inputs that were considered.")
                }
                Strength::WithinBound => format!("It passes {runs}, and no input fails `{entry}` within the bound."),
                Strength::Nothing => format!("It passes {runs}. The search for other inputs was not finished."),
            };
            let (reason, caveats) = nothing.conclusion(fixed).worded(|strength| claim(strength) + &remarks);
            unrefuted(reason, &caveats)
        }
    }
}

/// Judges a fix in which no failure was found. It is right, unless a caveat says that part of the specification was
/// never checked.
fn unrefuted(reason: String, caveats: &[Caveat]) -> Judgement {
    let leaves_doubt =
        |it: &Caveat| it.is_grave() && !matches!(it.kind, CaveatKind::FailsByOverflow | CaveatKind::NoSpecification);
    if caveats.iter().any(leaves_doubt) { undecided(reason) } else { right(reason) }
}

/// Returns the remarks to make about the functions other than the entry, or the judgement if one of them makes the fix
/// wrong.
fn other_functions(original: &Session, fixed: &Session) -> Result<String, Judgement> {
    let budget = fixed.budget().share(1, 2);
    let others = Others::of(original, fixed, &budget);
    let must_mend_all = !others.failing.is_empty() && !is_about_one_function(original);
    let Some(failing) = others.failing.iter().find(|it| it.held || must_mend_all) else {
        return Ok(others.remarks(fixed));
    };
    let session = fixed.at(failing.function);
    let (name, run) = (session.exact_entry(), for_input(&failing.trial));
    let failure = run_one(&session, &failing.trial).and_then(|ran| ran.result.failure);
    let message = failure.map(|failure| format!(": {}", failure.message)).unwrap_or_default();
    Err(wrong(match failing.held {
        true => format!("It breaks `{name}`, which now fails{run}{message}."),
        false => format!("`{name}` still fails{run}{message}."),
    }))
}

/// Whether the exercise is about its entry alone. It is if it names the entry or has tests for it, or if the entry is
/// the usual one and fails.
fn is_about_one_function(session: &Session) -> bool {
    !leaves_entry_open(session.request)
        || (session.is_usual_entry() && others::failure(session, session.budget()).is_some())
}

fn for_input(trial: &Trial) -> String {
    match trial.input.0.is_empty() {
        true => String::new(),
        false => format!(" for `{}`", crate::base::trial::values::shortened(&trial.input.to_string())),
    }
}

fn passes(fixed: &Session, trial: &Trial, name: Option<&str>) -> Result<(), Judgement> {
    let run = name.map_or_else(|| for_input(trial), |name| format!(" {name}"));
    let ran = run_one(fixed, trial).ok_or_else(|| match fixed.start(&trial.case, None).run(&mut ()) {
        Outcome::TooLarge(Limit::Unmodelled(_)) => {
            undecided(format!("Faultline cannot follow its use of the library{run}."))
        }
        _ => wrong(format!("It runs out of memory{run}.")),
    })?;
    match (ran.result.failure, ran.result.excluded) {
        (Some(failure), _) => Err(wrong(format!("It still fails{run}: {}.", failure.message))),
        (_, Some(_)) => Err(wrong(format!("It rules out a run that the exercise allows{run}."))),
        _ => Ok(()),
    }
}
