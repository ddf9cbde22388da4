//! Ranks lines by their mutants. A mutant of the faulty line tends to change the failing tests, and only those.

mod matrix;
mod scores;

pub(crate) use matrix::Matrix;

use crate::Refusable;
use crate::base::session::Session;
use crate::base::trial::Checked;
use crate::base::words::{counted, listed};
use crate::services::bench::{Bench, Subject};
use crate::services::mutate::Mutation;
use faultline_api::{MutationOptions, MutationReport};

/// Gives the edits of the code that a failing test runs, the smallest first.
pub(crate) type Edits = fn(&Bench) -> Vec<Mutation>;

pub(crate) fn rank(session: &Session, options: &MutationOptions, edits: Edits) -> Refusable<MutationReport> {
    let Subject { checked: Checked { report: check, .. }, bench } = Subject::new(session)?;
    let matrix = session.journal.stage("Run mutants", || Matrix::of(&bench, edits, session));
    let scores::Scores { mutants, ranking, workings } = matrix.scores(options.method);
    let best = ranking.iter().take_while(|it| it.score == ranking[0].score).map(|it| it.line.to_string());
    let summary = match &Vec::from_iter(best)[..] {
        _ if matrix.failing == 0 => "No failing test is known, so there is nothing to rank.".to_owned(),
        [] => "No mutant changes what a failing test does.".to_owned(),
        best => format!(
            "By {} on {}, {} {} {} first.",
            counted(mutants.len(), "mutant"),
            counted(matrix.tests.len(), "test"),
            if best.len() == 1 { "line" } else { "lines" },
            listed(best, "and"),
            if best.len() == 1 { "comes" } else { "come" },
        ),
    };
    let Matrix { tests, failing, .. } = matrix;
    Ok(MutationReport { check, method: options.method, summary, tests, failing, mutants, ranking, workings })
}
