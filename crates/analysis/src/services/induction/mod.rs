//! Proofs by induction over loops, which hold for every number of iterations.

mod houdini;

pub(crate) use houdini::Induction;

use crate::base::session::Session;
use crate::services::generate::{self, SHORT_RUN, Shapes};
use crate::services::inference::claims::Claimed;
use crate::services::inference::{RUNS_FOR_A_PROOF, Setting, guesses, infer, points, runs, samples};
use faultline_encode::merged::Point;
use faultline_solver::Budget;
use std::cell::Cell;

pub(crate) const PROOF_WORK: u64 = 80_000_000;

/// Whether k-induction shows that no run fails. It is tried on its own first, and then with guessed loop invariants.
/// It may use up the whole budget.
pub(crate) fn is_safe(session: &Session, shapes: &Shapes, budget: &Budget) -> bool {
    let setting = Setting { shapes, range: None, reads_stdin: Cell::new(false) };
    let proves = |claimed: &Claimed, k, budget: &Budget| Induction::is_safe(&setting, claimed, k, budget) == Ok(true);
    if proves(&Claimed { session, conditions: Vec::new() }, 1, &budget.share(1, 4)) {
        return true;
    }
    let mut points = points::all(session);
    points.retain(|point| !matches!(point.location.1, Point::Exit | Point::Return(_)));
    if points.iter().all(|point| point.location.1 == Point::Entry) {
        return false;
    }
    // Compiling the guesses cannot be interrupted, so it is not begun without the work for it.
    if budget.check_room(session.work_to_compile(session.places.source)).is_err() {
        return false;
    }
    let mut samples = samples::Samples::new(&points);
    let runs = runs::Runs::generated(session, &setting, RUNS_FOR_A_PROOF, &budget.share(1, 4));
    for case in &runs.passing {
        samples.add(session, case, SHORT_RUN);
    }
    let rules = infer::Rules { confidence: 0.5, constants: &generate::constants(session.program) };
    let mut claims = guesses::guess(session, &points, &samples, rules);
    claims.retain(|claim| points[claim.point].location.1 != Point::Entry);
    let proved = Claimed::with(session, &points, &mut claims, |claimed, _| (1..=2).any(|k| proves(claimed, k, budget)));
    proved.unwrap_or(false)
}
