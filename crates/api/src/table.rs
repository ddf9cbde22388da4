//! A report's tables as plain cells, to be written for slides.

use crate::paper::{FIRST_REJECTED, PaperRow, set};
use crate::{CompareReport, Findings, LocateReport, Mcs, Occurrence, Path, Ranked, Replay, Report, Request};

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
        let entry = |at: &Occurrence| format!("({at}) {}", row.formula(at, formulas.get(index)));
        let written =
            |set: &Mcs| format!("{{{}}}", set.members.iter().map(|it| entry(&it.at)).collect::<Vec<_>>().join(", "));
        let more = (row.unlisted_sets() > 0).then(|| format!("and {} more", row.unlisted_sets()));
        let is_none = row.path.is_some() && row.sets().is_empty();
        let sets = if is_none { Cell::text("none") } else { Cell::code(row.sets().iter().map(written).chain(more)) };
        match row.deviations {
            [] => vec![Cell::text("none"), Cell::text("fails"), sets],
            all => vec![Cell::code(all.iter().map(|it| entry(&it.at))), Cell::text(row.outcome.name()), sets],
        }
    };
    let unlisted = located.unlisted_attempts(&rows);
    let others =
        if unlisted > 0 { format!(" Other deviations that were rejected: {unlisted}.") } else { String::new() };
    let note = format!("(9) is line 9, and (9:2) its second iteration. The bound is {}.{others}", located.unwind);
    table("LocFaults", &["Deviated conditions", "The run", "MCSs"], rows.iter().enumerate().map(cells), note)
}

fn source_cell(source: &str, line: u32) -> Cell {
    Cell::code(
        crate::source_lines(source)
            .nth(line.saturating_sub(1) as usize)
            .map(|text| text.trim().chars().take(60).collect()),
    )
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
        format!("{} → {}", set(path.deviations.iter().map(|deviation| &deviation.at)), sets.join(" "))
    };
    let row = vec![
        Cell::code(compared.paths.iter().map(path)),
        Cell::code(compared.diagnoses.iter().map(|it| set(&it.lines))),
    ];
    let rows = (!compared.techniques.is_empty()).then_some(row).into_iter();
    let note = if compared.has_more_sets { "Only the first of each list are given." } else { "" };
    table("The sets that each method finds", &["LocFaults (MCD → MCSs)", "BugAssist"], rows, note)
}
