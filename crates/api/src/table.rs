//! A report's tables as plain cells, to be written for slides.

use crate::{
    Attempt, AttemptOutcome, CompareReport, Deviation, Findings, LocateReport, Mcs, Occurrence, Path, Ranked, Replay,
    Report, Request,
};

/// How many of a path's sets one cell lists.
const MOST_SETS: usize = 8;
/// How many rejected deviations a table has, beside all the MCDs.
pub const FIRST_REJECTED: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub title: String,
    pub headings: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
    /// What is left out, or how to read it.
    pub note: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    pub lines: Vec<String>,
    pub is_code: bool,
}

impl Cell {
    fn text(text: impl ToString) -> Self {
        Self { lines: vec![text.to_string()], is_code: false }
    }

    fn code(lines: impl IntoIterator<Item = String>) -> Self {
        Self { lines: lines.into_iter().collect(), is_code: true }
    }
}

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

    /// What to ask in a [`crate::Query::Formulas`] for these rows.
    pub fn formulas_wanted(&self, rows: &[PaperRow]) -> Vec<(Replay, Vec<Occurrence>)> {
        let wanted =
            |row: &PaperRow| Some((self.replay(row.deviations)?, row.entries().map(|(at, _)| at.clone()).collect()));
        rows.iter().filter_map(wanted).collect()
    }
}

impl AttemptOutcome {
    pub fn name(self) -> &'static str {
        match self {
            Self::Corrects => "corrects",
            Self::NotMinimal => "not minimal",
            Self::StillFails => "still fails",
            Self::Cut => "past the bound",
            Self::Excluded => "breaks an assumption",
            Self::NotMet => "not reached",
        }
    }
}

/// The paper's notation: `{8, 13:2}`.
pub fn set<'a>(members: impl IntoIterator<Item = &'a Occurrence>) -> String {
    format!("{{{}}}", members.into_iter().map(Occurrence::to_string).collect::<Vec<_>>().join(", "))
}

/// What [`tables`] needs to be told, by the answer to a [`crate::Query::Formulas`].
pub fn formulas_wanted(report: &Report) -> Vec<(Replay, Vec<Occurrence>)> {
    let Findings::Locate(located) = &report.findings else { return Vec::new() };
    located.formulas_wanted(&located.paper_rows(FIRST_REJECTED))
}

/// Whether [`tables`] has any to give.
pub fn has_tables(report: &Report) -> bool {
    use Findings::{BugAssist, Compare, Diagnose, Locate, Rank};
    matches!(report.findings, Locate(_) | Compare(_) | Rank(_) | Diagnose(_) | BugAssist(_))
        && report.findings.found_failure()
}

/// There are none if the technique has no table, or has found nothing.
pub fn tables(request: &Request, report: &Report, formulas: &[Vec<String>]) -> Vec<Table> {
    let ranking = |title: &str, ranking: &[Ranked]| ranking_table(title, &request.source, ranking);
    let mut tables = match &report.findings {
        Findings::Locate(located) => vec![paper_table(located, formulas)],
        Findings::Compare(compared) => vec![places_table(compared, &request.source), sets_table(compared)],
        Findings::Rank(ranked) => {
            let scoring = &request.view.scoring;
            vec![ranking(&format!("The lines by {}", scoring.metric.name()), &ranked.spectrum.scores(scoring).ranking)]
        }
        Findings::Diagnose(diagnosed) => vec![ranking("The lines by all the evidence", &diagnosed.ranking)],
        Findings::BugAssist(diagnosed) => vec![ranking("The lines by BugAssist", &diagnosed.ranking)],
        _ => Vec::new(),
    };
    tables.retain(|table| !table.rows.is_empty());
    for table in tables.iter_mut().filter(|_| !report.complete) {
        table.note += " The analysis was stopped early, so this is incomplete.";
    }
    tables
}

fn table(title: &str, headings: &[&str], rows: impl Iterator<Item = Vec<Cell>>, note: impl ToString) -> Table {
    let headings = headings.iter().map(ToString::to_string).collect();
    Table { title: title.to_owned(), headings, rows: rows.collect(), note: note.to_string() }
}

fn paper_table(located: &LocateReport, formulas: &[Vec<String>]) -> Table {
    let rows = located.paper_rows(FIRST_REJECTED);
    let cells = |(index, row): (usize, &PaperRow)| {
        let entry = |at: &Occurrence| format!("{at}: {}", row.formula(at, formulas.get(index)));
        let written =
            |set: &Mcs| format!("{{{}}}", set.members.iter().map(|it| entry(&it.at)).collect::<Vec<_>>().join(", "));
        let more = (row.unlisted_sets() > 0).then(|| format!("and {} more", row.unlisted_sets()));
        let sets = Cell::code(row.sets().iter().map(written).chain(more));
        match row.deviations {
            [] => vec![Cell::text("none"), Cell::text("fails"), sets],
            all => vec![Cell::code(all.iter().map(|it| entry(&it.at))), Cell::text(row.outcome.name()), sets],
        }
    };
    let unlisted = located.attempt_count.saturating_sub(rows.len().saturating_sub(1) as u64);
    let others =
        if unlisted > 0 { format!(" Other deviations that were rejected: {unlisted}.") } else { String::new() };
    let note = format!("The bound is {}.{others}", located.unwind);
    table("LocFaults", &["Deviated conditions", "The run", "MCSs"], rows.iter().enumerate().map(cells), note)
}

fn source_cell(source: &str, line: u32) -> Cell {
    Cell::code(source.lines().nth(line.saturating_sub(1) as usize).map(|text| text.trim().chars().take(60).collect()))
}

fn ranking_table(title: &str, source: &str, ranking: &[Ranked]) -> Table {
    let cells = |Ranked { line, score }: &Ranked| {
        let place = 1 + ranking.iter().take_while(|other| other.score > *score).count();
        vec![Cell::text(place), Cell::text(line), source_cell(source, *line), Cell::text(score.rounded(2))]
    };
    table(title, &["Place", "Line", "Source", "Score"], ranking.iter().map(cells), "")
}

fn places_table(compared: &CompareReport, source: &str) -> Table {
    let names = compared.techniques.iter().map(|technique| technique.name.as_str());
    let headings: Vec<_> = ["Line", "Source"].into_iter().chain(names).collect();
    let cells = |line: u32| {
        let places = compared.techniques.iter().map(|technique| Cell::text(technique.place(line)));
        [Cell::text(line), source_cell(source, line)].into_iter().chain(places).collect()
    };
    table(
        "The place of each line in each ranking",
        &headings,
        compared.lines().into_iter().map(cells),
        "A range is a tie.",
    )
}

fn sets_table(compared: &CompareReport) -> Table {
    let path = |path: &Path| {
        let sets = path.mcs.iter().map(|it| set(it.members.iter().map(|member| &member.at))).collect::<Vec<_>>();
        format!("{}: {}", set(path.deviations.iter().map(|deviation| &deviation.at)), sets.join(" "))
    };
    let diagnosis = |lines: &[u32]| format!("{{{}}}", lines.iter().map(u32::to_string).collect::<Vec<_>>().join(", "));
    let row = vec![
        Cell::code(compared.paths.iter().map(path)),
        Cell::code(compared.diagnoses.iter().map(|it| diagnosis(&it.lines))),
    ];
    let rows = (!compared.techniques.is_empty()).then_some(row).into_iter();
    let note = if compared.has_more_sets { "Only the first of each list are given." } else { "" };
    table("The sets that each method finds", &["LocFaults (MCD: MCSs)", "BugAssist"], rows, note)
}
