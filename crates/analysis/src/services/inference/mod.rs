//! Guesses invariants from runs, as Daikon does, and tries claims on runs.
//!
//! `points` says where to look, `samples` records the values there, and `infer` keeps the facts that they bear out.
//! Nothing here proves a guess: `induction` does.

mod at_exit;
pub(crate) mod claims;
mod comparable;
mod fact;
pub(crate) mod guesses;
pub(crate) mod infer;
pub(crate) mod points;
mod prune;
pub(crate) mod runs;
pub(crate) mod samples;
mod views;
mod wording;

pub(crate) use at_exit::{exit_claim_as_code, guessed_at_exit};

use crate::Refusable;
use crate::base::session::Session;
use crate::services::generate::Shapes;
use claims::{Claim, Claimed};
use std::cell::Cell;

/// How many runs are sampled when the guesses serve another technique, and the user does not choose the number.
pub(crate) const RUNS_FOR_A_PROOF: usize = 60;

/// Which inputs the claims are about.
pub(crate) struct Setting<'a> {
    pub(crate) shapes: &'a Shapes,
    pub(crate) range: Option<(i128, i128)>,
    /// Whether some encoding has assumed that standard input is well formed.
    pub(crate) reads_stdin: Cell<bool>,
}

/// Whether the run of a case breaks the claim in `text`. Without a case the answer is false, but the claim is still
/// read, so that a mistake in it is refused.
pub(crate) fn breaks_claim(session: &Session, text: &str, case: Option<&faultline_exec::Case>) -> Refusable<bool> {
    let points = points::all(session);
    let mut claims = vec![Claim::typed(session, &points, text)?];
    Claimed::with(session, &points, &mut claims, |claimed, claims| {
        case.is_some_and(|case| claimed.refute(claims, case, Default::default()))
    })
}
