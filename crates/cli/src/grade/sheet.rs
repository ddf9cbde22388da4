//! The marks as CSV, in which no student's text can become a formula.

use super::advice::Advice;
use super::work::Paper;
use crate::print::harmless;
use faultline_api::{Exercise, ExerciseReport, MarkOutcome};

/// Tells a spreadsheet that the names are UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";
const MAX_CELL: usize = 1000;

#[derive(Default)]
pub(super) struct Row {
    pub(super) file: String,
    pub(super) paper: Option<usize>,
    /// With the student's answers.
    pub(super) exercise: Exercise,
    pub(super) report: Option<ExerciseReport>,
    pub(super) advice: Advice,
    /// Why there is no report.
    pub(super) problem: String,
}

/// `input`, `mcs`, `mcs 2`: questions of one kind share columns across variants.
fn titles(exercise: &Exercise) -> Vec<String> {
    let names: Vec<_> = exercise.questions.iter().map(|question| question.ask.name()).collect();
    let title = |(index, name): (usize, &&str)| match names[..index].iter().filter(|other| *other == name).count() {
        0 => (*name).to_owned(),
        earlier => format!("{name} {}", earlier + 1),
    };
    names.iter().enumerate().map(title).collect()
}

pub(super) fn csv(papers: &[Paper], rows: &[Row]) -> String {
    let mut fullest: Vec<_> = papers.iter().map(|paper| titles(&paper.exercise)).collect();
    fullest.sort_by_key(|titles| std::cmp::Reverse(titles.len()));
    let columns: indexmap::IndexSet<_> = fullest.into_iter().flatten().collect();
    let mut header = ["file", "student", "variant", "mark", "out of", "hints"].map(String::from).to_vec();
    header.extend(columns.iter().flat_map(|title| [title.clone(), format!("{title}: why")]));
    header.extend(["likeliest lines", "repair", "problem", "link"].map(String::from));

    let mut writer = csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(Vec::new());
    for record in [header].into_iter().chain(rows.iter().map(|row| record(row, columns.iter()))) {
        // The link comes last, and is of no use unless it is whole.
        let room = |index: usize| if index + 1 == record.len() { usize::MAX } else { MAX_CELL };
        writer
            .write_record(record.iter().enumerate().map(|(index, text)| cell(text, room(index))))
            .expect("memory takes every row");
    }
    BYTE_ORDER_MARK.to_owned() + &String::from_utf8_lossy(&writer.into_inner().expect("memory needs no flush"))
}

fn record<'a>(row: &Row, columns: impl Iterator<Item = &'a String>) -> Vec<String> {
    let number = |number: Option<usize>| number.map(|number| number.to_string()).unwrap_or_default();
    let report = row.report.as_ref();
    let hints = row.exercise.questions.iter().map(|question| question.hints_used).sum();
    let mut record = vec![
        row.file.clone(),
        row.exercise.student.clone(),
        number(row.paper.map(|index| index + 1)),
        number(report.map(|report| report.count(MarkOutcome::Right))),
        number(report.map(|report| report.marks.len())),
        number(report.map(|_| hints)),
    ];
    let own = titles(&row.exercise);
    for column in columns {
        let mark = own.iter().position(|title| title == column).and_then(|index| report?.marks.get(index));
        record.extend(mark.map(|mark| [mark.outcome.name().to_owned(), mark.reason.clone()]).unwrap_or_default());
    }
    record.extend([&row.advice.lines, &row.advice.repair, &row.problem, &row.advice.link].map(String::clone));
    record
}

/// On one line. A spreadsheet may split at `;` too, so a sign after one is disarmed like a sign at the start.
fn cell(text: &str, room: usize) -> String {
    let line: String = harmless(&text.split_whitespace().collect::<Vec<_>>().join(" ")).chars().take(room).collect();
    let disarm = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    line.split_inclusive(';').map(disarm).collect()
}

#[test]
fn no_cell_is_a_formula() {
    let cells = [("=1+1", "'=1+1"), ("\t@SUM(A1)", "'@SUM(A1)"), ("a;-2", "a;'-2"), ("Zoë\n- B", "Zoë - B")];
    for (text, safe) in cells {
        assert_eq!(cell(text, MAX_CELL), safe);
    }
}
