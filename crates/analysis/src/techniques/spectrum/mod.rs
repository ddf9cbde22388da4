//! Spectrum ranking: the lines that failing runs cover, and passing runs do not, are the suspects.
//!
//! This folder finds the runs and what they cover. The scores are computed from those in `faultline_api`.

mod abstraction;
mod generated;
mod lines;
mod paths;
mod tree;
mod unfolded;

pub(crate) use lines::{executable_lines, of_runs, of_trials};

use crate::Refusable;
use crate::base::session::Session;
use crate::services::specification::has_specification;
use faultline_api::{Field, MAX_EXPONENT, Problem, RankOptions, RankReport, RunSource};

const MAX_RUNS: u32 = 10_000;

pub(crate) fn rank(session: &Session, options: &RankOptions) -> Refusable<RankReport> {
    let (journal, scoring) = (session.journal, &session.request.view.scoring);
    check_options(session, options)?;
    let mut trials = if options.runs == RunSource::Tests { session.trials()? } else { Vec::new() };
    let mut source = options.runs;
    if source == RunSource::Tests && !session.has_tests() {
        journal.note("No tests were given, so random ones stand in.");
        source = RunSource::Random;
    }
    if source != RunSource::Tests && !has_specification(session) {
        journal.note("Only a crash can fail these runs. To judge them, add a contract, an assertion or a reference.");
    }
    if source.is_paths() {
        let found = journal.stage("Find paths", || paths::find(session, options));
        let (spectrum, tree) = tree::build(session, &found, options.merge);
        return Ok(RankReport::new(source, spectrum, Some(tree), scoring));
    }
    journal.stage("Generate tests", || match source {
        RunSource::Random => trials.extend(generated::random(session, options.most as usize)),
        RunSource::Branches => trials.extend(generated::for_branches(session)),
        _ => {}
    });
    Ok(RankReport::new(source, journal.stage("Run", || of_trials(session, &trials)), None, scoring))
}

fn check_options(session: &Session, options: &RankOptions) -> Result<(), Problem> {
    let scoring = &session.request.view.scoring;
    let lines = 1..=faultline_api::source_lines(session.places.source).count() as u32;
    let message = if !(1..=MAX_RUNS).contains(&options.most) {
        format!("The most tests or paths must be from 1 to {MAX_RUNS}.")
    } else if !(1..=MAX_EXPONENT).contains(&scoring.exponent) {
        format!("DStar's exponent must be from 1 to {MAX_EXPONENT}.")
    } else if let Some(line) = scoring.faulty.iter().find(|line| !lines.contains(line)) {
        format!("Line {line} is marked as faulty, but the program has only {} lines.", lines.end())
    } else {
        return Ok(());
    };
    Err(Problem::error(Field::Options, message))
}
