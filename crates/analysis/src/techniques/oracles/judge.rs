//! Whether an oracle is sound and complete: the solver looks for a run on which it and the specification disagree.
//!
//! A run is any input with any outputs, whether or not this program would give them.

use super::free_run::FreeRun;
use super::mutants::{Compared, Tried};
use super::oracle::{Kind, Oracle};
use super::search::{self, CANNOT_FOLLOW, Finding, Gaps, Round, Step};
use super::study::{Study, for_input};
use super::subject::Run;
use super::suite::{Sample, Suite};
use super::symbolic::{Evaluation, Runs};
use crate::base::trial::values::{shortened, shown};
use crate::services::generate::SHORT_RUN;
use faultline_api::{Grounds, JudgedOracle, OracleWitness};
use faultline_exec::Case;
use faultline_solver::{Exhausted, Sort, Term};

const DOING: &str = "judging the oracles";

/// The disagreement that is looked for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Error {
    MissedFailure,
    FalseAlarm,
}

struct Witness {
    case: Case,
    run: Run,
    /// What else is true of the run, in words that can follow its outputs in a sentence.
    remark: String,
}

pub(super) fn judge(study: &Study, oracle: &Oracle) -> JudgedOracle {
    let [(sound, soundness), (complete, completeness)] = [Error::MissedFailure, Error::FalseAlarm].map(|error| {
        let finding = match (&oracle.kind, error) {
            (Kind::Specification, _) => return (Some(true), plainly("It is the specification.".to_owned())),
            (Kind::Assertions, _) if study.session.runs_unit_tests() => {
                return (Some(true), plainly("A test's assertions are the specification.".to_owned()));
            }
            (Kind::Conditions(none), Error::FalseAlarm) if none.is_empty() && study.session.runs_unit_tests() => {
                return (Some(true), plainly("A run that crashes fails its test too.".to_owned()));
            }
            _ if study.session.runs_unit_tests() => Finding::Undecided("no mutant's run of a test shows otherwise"),
            (Kind::Assertions, Error::FalseAlarm) => {
                search::search(study.session, (DOING, study.session.budget()), |it| tripped(study, it))
            }
            (kind, _) => search::search(study.session, (DOING, study.session.budget()), |round| {
                disagreement(study, kind, error, round)
            }),
        };
        verdict(study, &oracle.kind, error, finding)
    });
    let (text, meaning) = (oracle.text.clone(), oracle.meaning.clone());
    JudgedOracle { text, meaning, sound, complete, soundness, completeness, ..JudgedOracle::default() }
}

fn plainly(text: String) -> Grounds {
    Grounds { text, ..Grounds::default() }
}

fn verdict(study: &Study, kind: &Kind, error: Error, finding: Finding<Witness>) -> (Option<bool>, Grounds) {
    match finding {
        Finding::Found(witness) => (Some(false), refutation(study, error, &witness)),
        Finding::Undecided(why) => (None, plainly(format!("Undecided: {why}."))),
        Finding::Nothing(depth) => {
            let claim = match (kind, error) {
                (_, Error::MissedFailure) => "It passes no wrong run",
                (Kind::Assertions, _) => "It fails no correct run of this program",
                _ => "It fails no correct run",
            };
            let text = format!("{claim} {}.", search::extent(depth));
            (Some(true), Grounds { text, bound: search::bound(depth), witness: None })
        }
    }
}

fn refutation(study: &Study, error: Error, Witness { case, run, remark }: &Witness) -> Grounds {
    let (input, output) = (study.input(case), study.output(run));
    let verdict = if error == Error::MissedFailure { "passes a wrong run" } else { "fails a correct run" };
    let gives = if output.0.is_empty() {
        "it ends".to_owned()
    } else {
        format!("it ends with `{}`", shortened(&output.to_string()))
    };
    let text = format!("It {verdict}: {}, {gives}{remark}.", for_input(&input));
    Grounds { text, bound: None, witness: Some(OracleWitness { input, output }) }
}

/// The runs that give the expected outputs.
pub(super) fn expected_runs(study: &Study, round: &mut Round) -> Result<Runs, Exhausted> {
    let Some(reference) = &study.reference else {
        return Runs::of(round, &study.original.bare, study.original.entry, &[]);
    };
    let globals = std::mem::take(&mut round.inputs.globals);
    let runs = Runs::of(round, &reference.bare, reference.entry, &[]);
    round.inputs.globals = globals;
    runs
}

/// The condition that an evaluation means something: it is not cut by the bound, and has no overflow that rules it out.
fn is_meaningful(study: &Study, round: &mut Round, evaluation: Evaluation) -> Term {
    let terms = &mut round.formula.terms;
    let overflows = if study.session.request.wrap_around { Term::FALSE } else { evaluation.overflows };
    let is_meaningless = terms.or(overflows, evaluation.cut);
    terms.not(is_meaningless)
}

fn disagreement(study: &Study, kind: &Kind, error: Error, round: &mut Round) -> Result<Step<Witness>, Exhausted> {
    let named = if let Kind::Conditions(range) = kind { &study.original.conditions[range.clone()] } else { &[] };
    let Some(free) = FreeRun::new(study, named, round) else {
        return Ok(Step::Doubtful("the solver cannot range over values of this type"));
    };
    let compares = compares(study, kind);
    let expected = compares.then(|| expected_runs(study, round)).transpose()?;
    let arity = round.inputs.arguments.len();
    round.inputs.arguments.extend(free.outputs.iter().cloned());
    let runs = Runs::of(round, &free.subject.bare, free.subject.entry, &free.subject.conditions)?;

    let terms = &mut round.formula.terms;
    // No oracle reads the text, so all that matters is whether it is the expected one.
    let misprints = if study.prints && compares { terms.variable("misprints", Sort::BOOL) } else { Term::FALSE };
    let (mut domain, mut agrees) = (runs.ending().and(terms, Evaluation::of(free.is_possible)), terms.not(misprints));
    if let Some(expected) = &expected {
        let same = runs.agree(terms, expected, study.outputs.iter().filter(|output| study.is_expected(output)));
        (domain, agrees) = (domain.and(terms, expected.ending()), terms.and(agrees, same));
    }
    let must_agree = Evaluation::of(if study.is_specified_by_program() { agrees } else { Term::TRUE });
    let correct = runs.all(terms, study.contract()).and(terms, must_agree);
    let passed = match kind {
        _ if strayed(kind, error).is_some() => Evaluation::of(Term::FALSE),
        Kind::Conditions(conditions) => runs.all(terms, conditions.clone()),
        Kind::Expected { outputs: true, .. } => Evaluation::of(agrees),
        Kind::Specification => correct,
        _ => Evaluation::of(Term::TRUE),
    };
    let (yes, no) = if error == Error::MissedFailure { (passed, correct) } else { (correct, passed) };
    let no = Evaluation { holds: terms.not(no.holds), ..no };
    let wanted = domain.and(terms, yes).and(terms, no);
    let goal = [wanted.holds, is_meaningful(study, round, wanted)];

    let source = &expected.as_ref().unwrap_or(&runs).encoding;
    let variables = [&runs.encoding.variables[..], &source.variables].concat();
    let Some(model) = round.formula.find_small(&goal, &variables, round.budget)? else {
        let seen = round.formula.terms.and(domain.holds, goal[1]);
        let unsupported = round.formula.terms.or(runs.encoding.unsupported, source.unsupported);
        return Ok(Step::Nothing(Gaps { seen, cut: if free.is_cut { Term::TRUE } else { wanted.cut }, unsupported }));
    };
    let terms = &round.formula.terms;
    let with_outputs = runs.encoding.case(terms, &model);
    let mut case = Case { globals: with_outputs.globals.clone(), ..source.case(terms, &model) };
    case.arguments.truncate(arity);

    Ok(replay(study, (kind, error), &free, &with_outputs, case, terms.evaluate(misprints, &model) != 0))
}

/// Whether expected outputs are needed to judge a run.
fn compares(study: &Study, kind: &Kind) -> bool {
    study.is_specified_by_program() || matches!(kind, Kind::Expected { outputs: true, .. })
}

/// A run with the right outputs may still have other values inside than the expected ones. So an oracle that watches a
/// variable can always raise a false alarm. This returns the variable that is taken to differ.
fn strayed(kind: &Kind, error: Error) -> Option<usize> {
    match kind {
        Kind::Expected { variables, .. } if error == Error::FalseAlarm => variables.first().copied(),
        _ => None,
    }
}

/// Has the interpreter confirm that the oracle and the specification disagree on the solver's run.
fn replay(
    study: &Study,
    (kind, error): (&Kind, Error),
    free: &FreeRun,
    with_outputs: &Case,
    case: Case,
    misprints: bool,
) -> Step<Witness> {
    let (compares, strayed) = (compares(study, kind), strayed(kind, error));
    let steps = study.session.limits().steps;
    let mut run = study.run(&free.subject, with_outputs, steps);
    let expected = compares.then(|| study.expected(&case, &study.run(&study.original, &case, steps), steps)).flatten();
    let holding = |&(local, index): &(_, usize)| {
        let (local, semantics) = (&study.session.function().locals[local], study.session.program.semantics());
        format!(", with `{} = {}` inside", local.name, shown(&with_outputs.arguments[index], &local.ty, semantics))
    };
    let mut remark: String = free.locals.iter().map(holding).collect();
    if let Some(expected) = &expected {
        (run.histories, run.printed) = (expected.histories.clone(), expected.printed.clone());
    }
    if misprints {
        run.printed.push(b'?');
        remark += ", having printed other text than expected";
    }
    if let Some(variable) = strayed {
        remark += &format!(", by way of other values of `{}`", study.variables.names[variable]);
    }
    let passes = strayed.is_none() && study.passes(kind, &run, expected.as_ref());
    let is_correct = study.passes(&Kind::Specification, &run, expected.as_ref());
    let replays = passes != is_correct && passes == (error == Error::MissedFailure);
    if replays { Step::Found(Witness { case, run, remark }) } else { Step::Doubtful(CANNOT_FOLLOW) }
}

/// Looks for a false alarm of the assertions. They speak of this program's own state, so the question is whether a
/// correct run of this program breaks one.
fn tripped(study: &Study, round: &mut Round) -> Result<Step<Witness>, Exhausted> {
    let original = &study.original;
    let Some(asserting) = &original.asserting else {
        return Ok(Step::Nothing(Gaps { seen: Term::TRUE, cut: Term::FALSE, unsupported: Term::FALSE }));
    };
    let own = Runs::of(round, &original.bare, original.entry, &original.conditions)?;
    let checked = Runs::of(round, asserting, original.entry, &[])?;
    let expected = expected_runs(study, round)?;
    let terms = &mut round.formula.terms;
    let agrees = own.agree(terms, &expected, study.outputs.iter().filter(|output| study.is_expected(output)));
    let trips = Evaluation { holds: terms.and(checked.encoding.fails, agrees), ..checked.ending() };
    let wanted = own.all(terms, study.contract()).and(terms, own.ending()).and(terms, trips);
    let goal = [wanted.holds, is_meaningful(study, round, wanted)];
    let Some(model) = round.formula.find_small(&goal, &own.encoding.variables, round.budget)? else {
        return Ok(Step::Nothing(Gaps {
            seen: own.encoding.passes,
            cut: wanted.cut,
            unsupported: checked.encoding.unsupported,
        }));
    };
    let sample = Sample::new(study, String::new(), &own.encoding.case(&round.formula.terms, &model), SHORT_RUN);
    Ok(match sample {
        Ok(Sample { case, run, .. }) if !run.meets_assertions => {
            Step::Found(Witness { case, run, remark: String::new() })
        }
        _ => Step::Doubtful(CANNOT_FOLLOW),
    })
}

/// A mutant may break an assertion and still be correct, which shows that the assertions are not complete. Under JUnit
/// the solver is not asked, so the mutants are the only witnesses against any oracle.
pub(super) fn heed_mutants(study: &Study, suite: &Suite, tried: &[Tried], judged: &mut [JudgedOracle]) {
    let has_only_mutants = study.session.runs_unit_tests();
    for (index, (oracle, judged)) in study.oracles.iter().zip(judged).enumerate() {
        let witness = |error: Error| {
            let errs = |trial: &Compared| match error {
                Error::FalseAlarm => trial.is_correct && trial.kills[index],
                Error::MissedFailure => !trial.is_correct && !trial.kills[index],
            };
            let mut trials =
                tried.iter().flat_map(|mutant| mutant.trials.iter().zip(&suite.pool).map(move |it| (mutant, it)));
            let (Tried { mutation, .. }, (trial, sample)) =
                trials.find(|(_, (trial, _))| errs(trial) && study.counts(&trial.run))?;
            let edit = mutation.description(study.session.places.source);
            let remark = format!(", if you {edit} on line {}", mutation.line);
            Some(refutation(study, error, &Witness { case: sample.case.clone(), run: trial.run.clone(), remark }))
        };
        if (has_only_mutants || matches!(oracle.kind, Kind::Assertions))
            && judged.complete != Some(false)
            && let Some(grounds) = witness(Error::FalseAlarm)
        {
            (judged.complete, judged.completeness) = (Some(false), grounds);
        }
        if has_only_mutants && let Some(grounds) = witness(Error::MissedFailure) {
            (judged.sound, judged.soundness) = (Some(false), grounds);
        }
    }
}
