//! Likely invariants: guessed from runs, then proved or refuted, in rounds.
//!
//! Each refuting input joins the runs, so that the next round's guesses are better. The guessing itself is done by
//! `services::inference`, and the proofs by `services::induction`.

mod ranges;
mod refute;
mod report;
mod rounds;

use crate::Refusable;
use crate::base::session::{Compilation, Session};
use crate::services::generate::Shapes;
use crate::services::inference::Setting;
use crate::services::inference::claims::Claim;
use crate::services::inference::points::{self, ProgramPoint};
use faultline_api::{Field, InvariantOptions, InvariantReport, LocateOptions, LocateReport, Problem, Request};
use std::cell::Cell;

const MAX_CLAIMS: usize = 100;
const MAX_ROUNDS: u32 = 100;

/// Explains the failure of a session's input. Another technique does that, so the caller hands it in.
type Locator = fn(&Session, &LocateOptions) -> Refusable<LocateReport>;

pub(crate) fn invariants(
    session: &Session,
    options: &InvariantOptions,
    locator: Locator,
) -> Refusable<InvariantReport> {
    validate(options)?;
    let (shapes, points) = (Shapes::of(session), points::all(session));
    let range = options.range.map(|(low, high)| (low.into(), high.into()));
    let setting = Setting { shapes: &shapes, range, reads_stdin: Cell::new(false) };
    let typed = options.claims.iter().filter(|text| !text.trim().is_empty());
    let typed = typed.map(|text| Claim::typed(session, &points, text)).collect::<Refusable<_>>()?;
    let (mut report, typed) = rounds::refine(session, &setting, &points, options, typed)?;
    if let Some(claim) = typed.iter().find(|claim| claim.refutation().is_some()).filter(|_| options.locate) {
        report.located = locate(session, &points[claim.point], claim, locator)?;
    }
    report.range_insertion = report::range_insertion(session, &setting);
    let journal = session.journal;
    if session.request.wrap_around {
        journal.note("Signed arithmetic wraps around, and runs that overflow count.");
    }
    if let Err(exhausted) = session.check_budget() {
        journal.ran_out(exhausted, "checking invariants");
    }
    Ok(report)
}

fn validate(options: &InvariantOptions) -> Result<(), Problem> {
    let message = if !(0.0..1.0).contains(&options.confidence) {
        "The confidence must be at least 0%, and below 100%.".to_owned()
    } else if options.range.is_some_and(|(low, high)| low > high) {
        "The range must start with its lower end.".to_owned()
    } else if !(1..=MAX_ROUNDS).contains(&options.rounds) {
        format!("There must be 1 to {MAX_ROUNDS} rounds.")
    } else if options.claims.len() > MAX_CLAIMS {
        format!("There can be at most {MAX_CLAIMS} claims.")
    } else {
        return Ok(());
    };
    Err(Problem::error(Field::Options, message))
}

/// Runs LocFaults on the input that refutes a claim. The claim is written into the source as a clause, on an existing
/// line so that line numbers do not change.
fn locate(session: &Session, point: &ProgramPoint, claim: &Claim, locator: Locator) -> Refusable<Option<LocateReport>> {
    let (Some((offset, clause)), Some(case)) = (report::clause(session, point, claim), claim.refutation()) else {
        session.journal.note("LocFaults needs a claim that can be written as a clause.");
        return Ok(None);
    };
    let (before, after) = session.places.source.split_at(offset as usize);
    let (source, input) =
        (format!("{before}/*@ {clause} */ {after}"), session.trial_of(String::new(), case.clone()).input);
    let none = String::new;
    let request = Request {
        source,
        entry: session.exact_entry(),
        input: input.to_string(),
        stdin: none(),
        tests: none(),
        test: none(),
        ..session.request.clone()
    };
    let compilation = Compilation::of_variant(session, &request.source)?;
    locator(&Session::new(&request, &compilation, session.journal, None), &LocateOptions::default()).map(Some)
}
