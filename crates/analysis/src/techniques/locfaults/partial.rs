//! What is shown while the search goes on: few enough findings that a page reads and draws them without a pause.

use faultline_api::{LocateReport, Mcs, Occurrence, Path, Ranked};

const MAX_PATHS: usize = 30;
/// The occurrences in all the sets, each counted once more for every call around it. Paths have equal parts.
const ROOM: usize = 400;

/// The first paths, each with its smallest sets. The `ranking` is that of all that has been found.
pub(super) fn first_findings(report: &LocateReport, ranking: Vec<Ranked>) -> LocateReport {
    let paths = &report.paths[..report.paths.len().min(MAX_PATHS)];
    LocateReport {
        check: report.check.clone(),
        paths: paths.iter().map(|path| first_sets(path, ROOM / paths.len())).collect(),
        ranking,
        attempts: report.attempts.clone(),
        steered: report.steered.clone(),
        ..*report
    }
}

fn first_sets(path: &Path, mut room: usize) -> Path {
    let size = |at: &Occurrence| 1 + at.calls.len();
    let fits = |set: &&Mcs| {
        let has_room = room > 0;
        room = room.saturating_sub(set.members.iter().map(|member| size(&member.at)).sum());
        has_room
    };
    let (deviations, summary, lines) = (path.deviations.clone(), path.summary.clone(), path.lines.clone());
    Path { deviations, summary, lines, mcs: path.mcs.iter().take_while(fits).cloned().collect() }
}
