//! Slices: the lines that a failure, a line or a variable depends on, or that depend on a line.
//!
//! After Weiser, "Program Slicing" (ICSE 1981). The dependences themselves are a service.

use crate::Refusable;
use crate::base::session::Session;
use crate::base::trial::values::shortened;
use crate::base::trial::{GIVEN_INPUT, Trial};
use crate::base::words::counted;
use crate::services::check::failure_to_explain;
use crate::services::dependence::{Criterion, Effects, MAX_TRACED, Sliced, Trace, listed_line, static_slice};
use faultline_api::{Field, OriginQuery, Problem, Replay, SliceKind, SliceOptions, SliceReport};
use faultline_exec::{Case, Limits, Outcome};
use faultline_ir::Instr;
use rustc_hash::FxHashSet;

/// A run that never ends is sliced as it stands after this many steps.
const ENDLESS_STEPS: u64 = 20_000;

pub(crate) fn slice(session: &Session, options: &SliceOptions) -> Refusable<SliceReport> {
    validate(session, options)?;
    let mut report = SliceReport::default();
    let sliced = if let (Some(line), SliceKind::Static) = (options.at, options.kind) {
        if !session.trials()?.is_empty() {
            session.journal.note("A static slice holds for every run, so the input and the tests play no part in it.");
        }
        session.journal.stage("Slice", || of_every_run(session, options, line))?
    } else {
        let checked = failure_to_explain(session)?;
        let trial = run_to_slice(session, options, checked.failing)?;
        report.check = Some(checked.report);
        let Some(trial) = trial else {
            let summary = "There is no failing run to start from. Choose a line to see what it depends on.".to_owned();
            return Ok(SliceReport { summary, ..report });
        };
        let sliced = session
            .journal
            .stage("Slice", || of_run(session, options, &trial.case, is_endless(session, &trial.case)))?;
        report.run = options.at.map(|_| match shortened(&session.spelled(&trial.input).to_string()) {
            input if input.is_empty() => "The run has no input.".to_owned(),
            input => format!("The run is that of `{input}`."),
        });
        report.replay = Some(Replay { input: trial.input, expect: trial.expect, ..Replay::default() });
        sliced
    };
    let Some(Sliced { criterion, lines, arrows, ranking }) = sliced else {
        return Ok(SliceReport { summary: "The slice was not finished.".to_owned(), ..report });
    };
    Ok(SliceReport { summary: summary(session, options, lines.len()), criterion, lines, arrows, ranking, ..report })
}

/// The relevant slice of a run's failure.
pub(crate) fn of_failure(session: &Session, case: &Case) -> Option<Sliced> {
    of_known_failure(session, case, is_endless(session, case))
}

/// The same, of a run that has been made before.
pub(crate) fn of_known_failure(session: &Session, case: &Case, is_endless: bool) -> Option<Sliced> {
    let options = SliceOptions { kind: SliceKind::Relevant, ..SliceOptions::default() };
    validate(session, &options).ok()?;
    of_run(session, &options, case, is_endless).ok()?
}

fn is_endless(session: &Session, case: &Case) -> bool {
    session.start(case, None).run_quickly(&mut ()).failure().is_some_and(|it| it.fault.is_endless())
}

pub(crate) fn origin(session: &Session, query: &OriginQuery) -> Refusable<Option<usize>> {
    refuse_threads(session)?;
    let (case, effects) = (session.replayed_case(&query.replay)?, Effects::of(session.program, session.entry));
    let mut trace = Trace::new(session, &effects, session.start_replay(&case, &query.replay));
    let origin = trace.origin(query.step, &query.of);
    if trace.is_full() {
        return Err(Problem::error(Field::Input, too_long()).into());
    }
    Ok(origin)
}

fn refuse_threads(session: &Session) -> Result<(), Problem> {
    if session.program.instrs().any(|instr| matches!(instr, Instr::Thread { .. })) {
        return Err(Problem::error(Field::Source, "Dependences are followed only in programs with one thread."));
    }
    Ok(())
}

fn validate(session: &Session, options: &SliceOptions) -> Result<(), Problem> {
    refuse_threads(session)?;
    let has_variable = !options.variable.trim().is_empty();
    let message = match options.at {
        None if has_variable => "Name the line at which the variable is meant.".to_owned(),
        None if options.forward => "A forward slice needs a line to start from.".to_owned(),
        _ if has_variable && options.forward => {
            "A forward slice starts from a whole line, and takes no variable.".to_owned()
        }
        Some(line) if !code_lines(session).contains(&line) => format!("There is no statement on line {line}."),
        _ => return Ok(()),
    };
    Err(Problem::error(Field::Options, message))
}

fn code_lines(session: &Session) -> FxHashSet<u32> {
    session.program.own_sites().map(|(site, _)| listed_line(session, site)).filter(|&line| line != 0).collect()
}

/// A line is sliced on the typed input or the named test. Otherwise the run is one that fails, if any is known.
fn run_to_slice(session: &Session, options: &SliceOptions, failing: Option<Trial>) -> Refusable<Option<Trial>> {
    if options.at.is_none() {
        return Ok(failing);
    }
    let (trials, named) = (session.trials()?, session.request.test.trim());
    let chosen = [named, GIVEN_INPUT].into_iter().find_map(|name| trials.iter().find(|trial| trial.name == name));
    match chosen.cloned().or(failing) {
        Some(trial) => Ok(Some(trial)),
        None => Ok(crate::services::run::given_trials(session)?.into_iter().next()),
    }
}

fn of_every_run(session: &Session, options: &SliceOptions, line: u32) -> Result<Option<Sliced>, Problem> {
    let (effects, name) = (Effects::of(session.program, session.entry), options.variable.trim());
    let mut criterion = Criterion::line(session, &effects, line);
    if !name.is_empty() {
        criterion = criterion.narrowed_to(session, &effects, name).ok_or_else(|| no_variable(name, line))?;
    }
    Ok(statically(session, &effects, &criterion, options.forward))
}

fn statically(session: &Session, effects: &Effects, criterion: &Criterion, is_forward: bool) -> Option<Sliced> {
    let sliced = static_slice(session, effects, criterion, is_forward);
    sliced.map_err(|exhausted| session.journal.ran_out(exhausted, "following the dependences")).ok()
}

fn of_run(session: &Session, options: &SliceOptions, case: &Case, is_endless: bool) -> Result<Option<Sliced>, Problem> {
    let (effects, name) = (Effects::of(session.program, session.entry), options.variable.trim());
    let limits = Limits { steps: if is_endless { ENDLESS_STEPS } else { session.limits().steps }, ..session.limits() };
    let start = || Trace::new(session, &effects, session.interpreter.start(session.entry, case, limits));
    let mut trace = start();
    let Some(outcome) = trace.run() else {
        session.journal.cut(too_long());
        return Ok(None);
    };
    if is_endless {
        session
            .journal
            .note(format!("The run does not end, so it is sliced as it stands after at most {ENDLESS_STEPS} steps."));
    }
    let mut roots = match (options.at, outcome) {
        (Some(line), _) => trace.last_of_line(line),
        (None, Outcome::Failed(failure)) => trace.failure(failure),
        (None, _) => return Ok(None),
    };
    if let Some(line) = options.at {
        let never = || {
            Problem::error(Field::Options, format!("This run never gets to line {line}."))
                .with_help("Give another input, or ask for the static slice.")
        };
        let last = roots.iter().copied().max().ok_or_else(never)?;
        if !name.is_empty() {
            trace = start();
            roots = vec![trace.variable_after(last, name).ok_or_else(|| no_variable(name, line))?];
        }
    }
    Ok(match options.kind {
        SliceKind::Static => statically(session, &effects, &trace.in_the_program(&roots), false),
        kind => Some(trace.slice(&roots, kind == SliceKind::Relevant, options.forward)),
    })
}

fn too_long() -> String {
    format!("Dependences are followed for at most {MAX_TRACED} steps, and this run has more. Try a smaller input.")
}

fn no_variable(name: &str, line: u32) -> Problem {
    Problem::error(Field::Options, format!("There is no variable `{name}` at line {line}."))
}

fn summary(session: &Session, options: &SliceOptions, count: usize) -> String {
    let start = match (options.at, options.variable.trim()) {
        (None, _) => "the failure".to_owned(),
        (Some(line), "") => format!("line {line}"),
        (Some(line), name) => format!("`{name}` at line {line}"),
    };
    let (kind, direction) = (options.kind.name(), if options.forward { "forward from" } else { "of" });
    format!(
        "The {kind} slice {direction} {start} has {count} of the {} with code.",
        counted(code_lines(session).len(), "line")
    )
}
