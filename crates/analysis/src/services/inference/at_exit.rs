//! Claims about the entry's exit, for use as oracles.

use super::claims::Role;
use super::{RUNS_FOR_A_PROOF, Setting, guesses, infer, points, runs, samples, wording};
use crate::base::session::Session;
use crate::services::generate::{self, SHORT_RUN, Shapes};
use faultline_api::InvariantOptions;
use faultline_encode::merged::Point;
use std::cell::Cell;

/// The first guesses from generated runs that pass, as clauses. Nothing has tried to refute them.
pub(crate) fn guessed_at_exit(session: &Session) -> Vec<String> {
    let (shapes, mut points) = (Shapes::of(session), points::all(session));
    points.retain(|point| point.location.0 == session.entry && !matches!(point.location.1, Point::LoopHead(_)));
    let setting = Setting { shapes: &shapes, range: None, reads_stdin: Cell::new(false) };
    let mut samples = samples::Samples::new(&points);
    let runs = runs::Runs::generated(session, &setting, RUNS_FOR_A_PROOF, &session.budget().share(1, 4));
    for case in &runs.passing {
        samples.add(session, case, SHORT_RUN);
    }
    let constants = &generate::constants(session.program);
    let rules = infer::Rules { confidence: InvariantOptions::default().confidence, constants };
    let mut claims = guesses::guess(session, &points, &samples, rules);
    claims.retain(|claim| claim.role == Role::Guess && points[claim.point].location.1 == Point::Exit);
    let compiling = super::Claimed::with(session, &points, &mut claims, |_, claims| claims.to_vec());
    compiling.unwrap_or_default().into_iter().map(|claim| claim.code).collect()
}

/// Translates a claim, written in Daikon's notation or in a contract's, to the code that a contract would have.
pub(crate) fn exit_claim_as_code(session: &Session, claim: &str) -> String {
    let exit = points::all(session).into_iter().find(|point| point.location == (session.entry, Point::Exit));
    exit.map_or_else(|| claim.to_owned(), |exit| wording::claim_as_code(&exit, session.spelling(), claim))
}
