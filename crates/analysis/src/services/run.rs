//! Running the user's input and tests.

use crate::Refusable;
use crate::base::session::Session;
use crate::base::trial::{GIVEN_INPUT, Trial, values};
use crate::services::explain::{self, Warnings};
use crate::services::specification::{self};
use faultline_api::{Caveat, Field, Findings, Problem, RunReport, RunResult, Test, Value, after};
use faultline_exec::{Fault, Machine, Outcome};
use faultline_ir::Type;
use indexmap::IndexMap;

/// The most output that a report keeps, of all its runs together. Past that, each later run keeps only the start of its
/// own.
const MAX_KEPT_OUTPUT: usize = 32 << 20;
const OUTPUT_START: usize = 256;

/// A trial that has been run.
pub(crate) struct Ran {
    pub(crate) result: RunResult,
    pub(crate) steps: u64,
    /// The least bound that would not cut the run.
    pub(crate) bound_needed: u32,
}

/// The user's input and tests. With neither, a function that takes nothing still has its one run.
pub(crate) fn given_trials(session: &Session) -> Refusable<Vec<Trial>> {
    let mut trials = session.trials()?;
    if trials.is_empty() {
        let nothing = Test { name: GIVEN_INPUT.to_owned(), ..Test::default() };
        let help = "Give an input, or tests. To search for an input that fails, check the program instead.";
        trials.push(session.trial(nothing).map_err(|message| Problem::error(Field::Input, message).with_help(help))?);
    }
    Ok(trials)
}

pub(crate) fn run(session: &Session) -> Refusable<RunReport> {
    let trials = given_trials(session)?;
    let report = |runs: &[Ran]| RunReport {
        runs: runs.iter().map(|ran| ran.result.clone()).collect(),
        caveats: caveats(session, runs),
    };
    Ok(report(&run_all(session, &trials, |runs| session.stream(|| Findings::Run(report(runs))))))
}

/// The reasons why it may prove little that these runs do not fail.
pub(crate) fn caveats(session: &Session, runs: &[Ran]) -> Vec<Caveat> {
    let mut caveats = specification::unchecked(session);
    let is_unjudged = !runs.is_empty() && runs.iter().all(|ran| ran.result.unjudged && ran.result.passed);
    caveats.extend(is_unjudged.then(specification::no_specification));
    caveats
}

/// Runs trials in order, until the budget or a limit on memory stops them.
pub(crate) fn run_all(session: &Session, trials: &[Trial], so_far: impl Fn(&[Ran])) -> Vec<Ran> {
    let (mut runs, mut kept) = (Vec::new(), 0);
    session.journal.stage("Run", || {
        for trial in trials {
            if let Err(exhausted) = session.check_budget() {
                return session
                    .journal
                    .ran_out(exhausted, &format!("running test {} of {}", runs.len() + 1, trials.len()));
            }
            session.journal.progress(|| "Running the tests".to_owned(), runs.len() as u64, Some(trials.len() as u64));
            let Some(mut ran) = run_one(session, trial) else { return };
            kept += ran.result.stdout.len();
            if kept > MAX_KEPT_OUTPUT && ran.result.stdout.len() > OUTPUT_START {
                ran.result.stdout = ran.result.stdout.chars().take(OUTPUT_START).collect();
                session.journal.note("The runs wrote so much that only the start of some outputs is shown.");
            }
            runs.push(ran);
            so_far(&runs);
        }
    });
    runs
}

/// Runs one trial, and records its warnings. A run that needs too much memory has no result, and marks the report as
/// incomplete.
pub(crate) fn run_one(session: &Session, trial: &Trial) -> Option<Ran> {
    let mut warnings = Warnings::default();
    let mut machine = session.start(&trial.case, None);
    let outcome = machine.run_quickly(&mut warnings);
    session.charge(machine.steps());
    warnings.at_end(&machine);
    session.journal.warn(warnings.problems(session));
    let excluded = match outcome {
        Outcome::TooLarge(limit) => {
            session.journal.cut(explain::too_large(session, &machine, limit));
            return None;
        }
        Outcome::Excluded(at) => Some(explain::excluded(session, at)),
        Outcome::Passed | Outcome::Failed(_) | Outcome::Cut => None,
    };
    let (ty, failure) = (&session.function().result, outcome.failure());
    let result = RunResult {
        name: trial.name.clone(),
        passed: failure.is_none(),
        unjudged: trial.expect.is_empty() && !specification::judges_itself(session),
        result: machine.result().map(|bits| values::json(&machine.datum(bits, ty), ty, session.program.semantics())),
        character: machine.result().filter(|_| matches!(ty, Type::Char(_))).and_then(values::character),
        stdout: String::from_utf8_lossy(machine.output()).into_owned(),
        arguments: final_arguments(session, &machine),
        failure: failure.map(|failure| {
            let mut explained = explain::failure(session, &machine, failure);
            if failure.fault == Fault::StepLimit {
                explained.message += &explain::outlook(session, &trial.case);
            }
            explained
        }),
        excluded,
    };
    Some(Ran { result, steps: machine.steps(), bound_needed: machine.bound_needed() })
}

/// What the arrays and pointers among the arguments hold, where that is what a run is about.
fn final_arguments(session: &Session, ended: &Machine) -> IndexMap<String, Value> {
    let (function, mut arguments) = (session.function(), IndexMap::new());
    if function.result != Type::Void && ended.case().expected.arguments.is_empty() {
        return arguments;
    }
    for (position, parameter) in function.parameter_locals().enumerate() {
        if let (Type::Pointer(_), Some(datum)) = (&parameter.ty, ended.argument(position)) {
            let value = values::json_of_final(&datum, &parameter.ty, session.program.semantics());
            arguments.insert(after(&parameter.name), value);
        }
    }
    arguments
}
