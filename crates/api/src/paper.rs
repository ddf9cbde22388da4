//! LocFaults' results in the order and the notation of its paper.

use crate::{Attempt, AttemptOutcome, Deviation, LocateReport, Mcs, Occurrence, Path, Replay};

/// How many of a path's sets one cell lists.
const MOST_SETS: usize = 8;
/// How many rejected deviations a table has, beside all the MCDs.
pub const FIRST_REJECTED: usize = 6;

/// A row of the paper's table: some deviations, what came of them, and their correction sets.
#[derive(Clone, Debug, PartialEq)]
pub struct PaperRow<'a> {
    pub deviations: &'a [Deviation],
    pub outcome: AttemptOutcome,
    /// Absent for deviations that were rejected.
    pub path: Option<&'a Path>,
    /// Present for those.
    pub rejected: Option<&'a Attempt>,
}

impl<'a> PaperRow<'a> {
    fn of(path: &'a Path) -> Self {
        Self { deviations: &path.deviations, outcome: AttemptOutcome::Corrects, path: Some(path), rejected: None }
    }

    /// The sets that the row lists.
    pub fn sets(&self) -> &'a [Mcs] {
        self.path.map_or(&[], |path| &path.mcs[..path.mcs.len().min(MOST_SETS)])
    }

    pub fn unlisted_sets(&self) -> usize {
        self.path.map_or(0, |path| path.mcs.len()) - self.sets().len()
    }

    /// Each condition and each constraint that the row names, with its source.
    pub fn entries(&self) -> impl Iterator<Item = (&'a Occurrence, &'a String)> + use<'a> {
        let members = self.sets().iter().flat_map(|set| &set.members).map(|member| (&member.at, &member.text));
        self.deviations.iter().map(|deviation| (&deviation.at, &deviation.text)).chain(members)
    }

    /// One of the row's conditions or constraints, as the answer to its [`LocateReport::formulas_wanted`] has it. Until
    /// there is one, its source stands in.
    pub fn formula<'f>(&self, at: &Occurrence, formulas: Option<&'f Vec<String>>) -> &'f str
    where
        'a: 'f,
    {
        let Some((index, (_, source))) = self.entries().enumerate().find(|(_, (other, _))| *other == at) else {
            return "";
        };
        formulas.and_then(|formulas| formulas.get(index)).filter(|formula| !formula.is_empty()).unwrap_or(source)
    }
}

impl LocateReport {
    /// The failing path, and then the deviations in the order that they were tried. Every MCD is there, and the first
    /// `most_rejected` of the others.
    pub fn paper_rows(&self, most_rejected: usize) -> Vec<PaperRow<'_>> {
        let Some((failing, corrections)) = self.paths.split_first() else { return Vec::new() };
        let mut rows = vec![PaperRow { outcome: AttemptOutcome::StillFails, ..PaperRow::of(failing) }];
        let (mut untold, mut rejected): (Vec<_>, _) = (corrections.iter().collect(), 0);
        for attempt in &self.attempts {
            match untold.iter().position(|path| path.deviations == attempt.deviations) {
                Some(index) => rows.push(PaperRow::of(untold.remove(index))),
                None if rejected < most_rejected => {
                    rejected += 1;
                    rows.push(PaperRow {
                        deviations: &attempt.deviations,
                        outcome: attempt.outcome,
                        path: None,
                        rejected: Some(attempt),
                    });
                }
                None => {}
            }
        }
        // A report keeps only the first attempts.
        rows.extend(untold.into_iter().map(PaperRow::of));
        rows
    }

    /// How many sets of deviations were tried and rejected, and are not among these rows.
    pub fn unlisted_attempts(&self, rows: &[PaperRow]) -> u64 {
        self.attempt_count.saturating_sub(rows.len().saturating_sub(1) as u64)
    }

    /// What to ask in a [`crate::Query::Formulas`] for these rows.
    pub fn formulas_wanted(&self, rows: &[PaperRow]) -> Vec<(Replay, Vec<Occurrence>)> {
        let wanted =
            |row: &PaperRow| Some((self.replay(row.deviations)?, row.entries().map(|(at, _)| at.clone()).collect()));
        rows.iter().filter_map(wanted).collect()
    }
}

/// The paper's notation: `{8, 13:2}`.
pub fn set(members: impl IntoIterator<Item = impl ToString>) -> String {
    format!("{{{}}}", members.into_iter().map(|member| member.to_string()).collect::<Vec<_>>().join(", "))
}
