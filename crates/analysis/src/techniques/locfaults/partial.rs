//! The partial report that is shown while the search goes on.
//!
//! It holds only the first findings, so that the page can read and draw it without a pause.

use faultline_api::{LocateReport, Occurrence, Path, Ranked};

const MAX_PATHS: usize = 30;
/// The size of all the correction sets that are shown. A member counts 1, plus 1 for each call around it. Every path
/// gets an equal share.
const ROOM: usize = 400;

/// A copy of the report with only its first paths, each with its smallest sets. The `ranking` is passed on whole, so it
/// also covers the findings that are left out.
pub(super) fn first_findings(report: &LocateReport, ranking: Vec<Ranked>) -> LocateReport {
    let paths = &report.paths[..report.paths.len().min(MAX_PATHS)];
    LocateReport {
        check: report.check.clone(),
        paths: paths.iter().map(|path| first_sets(path, ROOM / paths.len())).collect(),
        ranking,
        attempts: report.attempts.clone(),
        steered: report.steered.clone(),
        stopped: report.stopped.clone(),
        likeliest: None,
        ..*report
    }
}

/// A copy of the path with its first sets. The set that uses up the `room` is the last one kept.
fn first_sets(path: &Path, mut room: usize) -> Path {
    let size = |at: &Occurrence| 1 + at.calls.len();
    let mut mcs = Vec::new();
    for set in &path.mcs {
        if room == 0 {
            break;
        }
        room = room.saturating_sub(set.members.iter().map(|member| size(&member.at)).sum());
        mcs.push(set.clone());
    }
    let (deviations, summary, lines) = (path.deviations.clone(), path.summary.clone(), path.lines.clone());
    Path { deviations, summary, lines, mcs }
}
