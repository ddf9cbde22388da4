//! Test oracles: each is judged against the specification by the solver, and measured on mutants.
//!
//! After Staats, Whalen and Heimdahl, "Programs, Tests, and Oracles: The Foundations of Testing Revisited" (ICSE 2011).

mod criteria;
mod equivalence;
mod free_run;
mod judge;
mod mutants;
mod oracle;
mod outputs;
mod power;
mod search;
mod study;
mod subject;
mod suite;
mod survivors;
mod symbolic;
mod variables;
mod watch;

use crate::Refusable;
use crate::base::session::Session;
use crate::base::words::counted;
use crate::services::check::caveats::of_any_proof;
use faultline_api::{Caveat, CaveatKind, Field, Findings, JudgedOracle, OracleOptions, OracleReport, Problem};
use mutants::Tried;
use study::Study;
use suite::Suite;

const MAX_ORACLES: usize = 24;
const MAX_GENERATED: u32 = 200;
const MAX_MUTANTS: u32 = 2000;

pub(crate) fn oracles(session: &Session, options: &OracleOptions) -> Refusable<OracleReport> {
    validate(options)?;
    let journal = session.journal;
    let study = Study::new(session, &options.oracles)?;
    let suite = journal.stage("Make tests", || Suite::new(&study, options.generate as usize))?;
    let caveats = caveats(&study);
    let mut report = OracleReport {
        summary: Caveat::append("Judging the oracles…".to_owned(), &caveats),
        caveats,
        specification: study.specification(),
        failing_input: suite.failing_input.clone(),
        tests: suite.described(&study),
        ..OracleReport::default()
    };
    let stream = |report: &OracleReport| session.stream(|| Findings::Oracles(Box::new(report.clone())));
    for oracle in &study.oracles {
        report.oracles.push(journal.stage("Judge oracles", || judge::judge(&study, oracle)));
        stream(&report);
    }
    let mut tried = journal.stage("Run mutants", || mutants::try_all(&study, &suite, options.mutants as usize));
    judge::heed_mutants(&study, &suite, &tried, &mut report.oracles);
    measure(&study, &suite, &tried, &mut report);
    stream(&report);
    journal.stage("Solve survivors", || equivalence::settle(&study, &mut tried));
    measure(&study, &suite, &tried, &mut report);
    journal.stage("Compare criteria", || criteria::compare(&study, &suite, &tried, &mut report));
    Ok(report)
}

fn caveats(study: &Study) -> Vec<Caveat> {
    let mut caveats = of_any_proof(study.session);
    let is_state = |it: &&outputs::Output| it.is_changed && matches!(it.source, outputs::Source::Global(_));
    // The usual caveats miss a global that is changed only through a pointer. The study sees those too.
    if let Some(global) = study.outputs.iter().find(is_state)
        && caveats.iter().all(|caveat| caveat.kind != CaveatKind::FirstCall)
    {
        let text = format!("The answer is for a first call, with globals such as `{}` as initialised.", global.name);
        caveats.push(Caveat::new(CaveatKind::FirstCall, text));
    }
    caveats
}

fn validate(options: &OracleOptions) -> Result<(), Problem> {
    let message = if options.oracles.len() > MAX_ORACLES {
        format!("There can be at most {MAX_ORACLES} oracles.")
    } else if !(1..=MAX_GENERATED).contains(&options.generate) {
        format!("The number of tests to generate must be from 1 to {MAX_GENERATED}.")
    } else if !(1..=MAX_MUTANTS).contains(&options.mutants) {
        format!("The number of mutants must be from 1 to {MAX_MUTANTS}.")
    } else {
        return Ok(());
    };
    Err(Problem::error(Field::Options, message))
}

/// Fills in the parts of the report that follow from which tests kill which mutants under each oracle.
fn measure(study: &Study, suite: &Suite, tried: &[Tried], report: &mut OracleReport) {
    let killable: Vec<_> = tried.iter().filter(|mutant| !mutant.is_equivalent()).collect();
    for (index, oracle) in report.oracles.iter_mut().enumerate() {
        let kills: Vec<_> = killable.iter().map(|mutant| mutant.killers(index, suite).count()).collect();
        oracle.killed = kills.iter().filter(|&&tests| tests > 0).count();
        oracle.score = share(oracle.killed, killable.len());
        oracle.chance = share(kills.iter().sum(), killable.len() * suite.tests);
    }
    report.killable = killable.len();
    report.mutants = tried.iter().map(|mutant| survivors::describe(study, suite, mutant)).collect();
    (report.graph, report.comparisons) = power::order(&report.oracles, &report.mutants);
    if killable.is_empty() {
        report.comparisons.clear();
    }
    report.watch = watch::advise(study, suite, &killable);
    report.summary = Caveat::append(summary(report), &report.caveats);
}

fn summary(report: &OracleReport) -> String {
    let (tests, mutants) = (counted(report.tests.len(), "test"), counted(report.killable, "mutant"));
    let killed = |oracle: &&JudgedOracle| oracle.killed;
    match (report.oracles.iter().min_by_key(killed), report.oracles.iter().max_by_key(killed)) {
        _ if report.killable == 0 => "No mutant that could be killed was run, so power is not measured.".to_owned(),
        (Some(least), Some(most)) if least.killed < most.killed => format!(
            "With the same {tests}, `{}` kills {} of {mutants}, and `{}` kills {}.",
            oracle::brief(&least.text),
            least.killed,
            oracle::brief(&most.text),
            most.killed
        ),
        (Some(any), _) => format!("With {tests}, every oracle kills {} of {mutants}.", any.killed),
        _ => String::new(),
    }
}

fn share(part: usize, whole: usize) -> f64 {
    if whole == 0 { 0.0 } else { part as f64 / whole as f64 }
}

fn percent(share: f64) -> u32 {
    (share * 100.0).round() as u32
}
