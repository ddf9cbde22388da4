//! Tests as a table: a row of column names, then a row for each test.

use faultline_api::{Test, Value, alias};
use faultline_syntax::LineIndex;
use rustc_hash::FxHashSet;
use std::cmp::Reverse;

use super::cell::{Cell, Marks};
use super::rows::{Row, Written, rows};
use super::scalar::scalar;
use super::{MAX_TESTS, Mistake, Suite, quote};
use crate::base::words::listed;

const DELIMITERS: [char; 4] = ['\t', ';', ',', '|'];
/// How many rows of titles and notes may stand above the column names.
const MAX_ROWS_ABOVE: usize = 20;
const MAX_COLUMNS: usize = 1000;
/// The limit on rows is twice that on tests, since every test may have a row of dashes under it.
const MAX_ROWS: usize = 2 * MAX_TESTS;
/// How many rows are looked at to decide whether a column holds values or text.
const SAMPLE: usize = 100;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Role {
    Unnamed,
    Name,
    Stdin,
    Stdout,
    Result,
    Input(String),
}

impl Role {
    fn of(heading: &str) -> Self {
        match &*heading.to_lowercase().replace('_', " ") {
            "" => Role::Unnamed,
            "name" | "test name" => Role::Name,
            "stdin" => Role::Stdin,
            "stdout" | "expected stdout" | "expected output" => Role::Stdout,
            "result" | "expected" | "expected result" | "\\result" | "return" => Role::Result,
            _ => Role::Input(heading.into()),
        }
    }

    fn holds_values(&self) -> bool {
        matches!(self, Role::Result | Role::Input(_))
    }
}

struct Table<'a> {
    text: &'a str,
    head: Row<'a>,
    roles: Vec<Role>,
    marks: Marks,
    /// For each column, whether it mostly holds values. In such a column a word or an empty cell is a mistake.
    is_strict: Vec<bool>,
}

pub(super) fn tests(text: &str) -> Result<Suite, Mistake> {
    let (delimiter, above, head) = find_head(text).ok_or_else(|| {
        Mistake::new("The tests have no row of column names.")
            .with_help("Begin with a row that names each parameter and then `result`, such as `x, y, result`.")
    })?;
    let roles = roles(&head)?;
    let holds_values = |column: usize| roles.get(column).is_some_and(Role::holds_values);
    let mut all = rows(text, delimiter).map(|row| row.with_lists_joined(roles.len(), holds_values));
    let titles: Vec<Row> = all.by_ref().take(above).collect();
    let mut below = all.skip(1).filter(|row| !is_blank(row, &roles)).peekable();
    // Markdown always has a row of dashes under the column names, so that row is skipped whatever the columns hold.
    below.next_if(|row| delimiter == '|' && is_rule(row));
    let mut body: Vec<Row> = below.take(MAX_ROWS + 1).collect();
    if body.len() > MAX_ROWS {
        return Err(Mistake::too_many_tests());
    }
    let cells = body.iter().flat_map(|row| row.cells.iter().zip(&roles)).filter(|(_, role)| role.holds_values());
    let marks = Marks::of(cells.map(|(cell, _)| cell.text.trim()), delimiter);
    let sample: Vec<&Row> = body.iter().filter(|row| !is_rule(row) && !is_comment(row)).take(SAMPLE).collect();
    let is_strict =
        (0..roles.len()).map(|column| holds_values(column) && is_mostly_values(&sample, column, marks)).collect();
    let table = Table { text, head, roles, marks, is_strict };
    let decorations: Vec<Row> = body.extract_if(.., |row| table.is_decoration(row)).collect();
    if body.len() > MAX_TESTS {
        return Err(Mistake::too_many_tests());
    }
    if let Some(row) = titles.iter().find(|row| table.is_part_of_a_table(row)) {
        let (number, head) = (table.number(row), table.number(&table.head));
        let message = format!("Row {number} looks like part of a table, but the column names are in row {head}.");
        return Err(Mistake::new(message).at(row.span).with_help("Put every test under one row of column names."));
    }
    if let Some(last) = body.last().filter(|last| body.len() > 1 && table.is_total(last)) {
        let mistake = Mistake::new(format!("Row {} looks like a row of totals, and not a test.", table.number(last)));
        return Err(mistake.at(last.span).with_help("Remove the row, or give it another name."));
    }
    let tests = body.iter().map(|row| table.test(row)).collect::<Result<_, _>>()?;
    Ok(Suite { tests, skipped: table.note_on_skipped(titles.iter().chain(&decorations)) })
}

/// Tries each delimiter on the first rows, and picks the row that looks most like column names. Returns the delimiter,
/// the number of rows above that row, and the row itself.
fn find_head(text: &str) -> Option<(char, usize, Row<'_>)> {
    let candidates = DELIMITERS.into_iter().flat_map(|delimiter| {
        let first_rows = rows(text, delimiter).take(MAX_ROWS_ABOVE + 1).enumerate();
        first_rows.filter_map(move |(above, row)| Some((likeness(&row)?, (delimiter, above, row))))
    });
    // A row that names a column of results, standard input or standard output is surely the head. The first such row
    // wins, and a later one that looks like names is a test, however wide it is. A cell `Name` is weaker evidence,
    // since a title such as "Name, Bob" has one too.
    let rank = |((has_known, are_identifiers, width), (_, above, row)): &((bool, bool, usize), (char, usize, Row))| {
        let is_sure = *has_known
            && row.filled().any(|cell| !matches!(Role::of(cell), Role::Input(_) | Role::Name | Role::Unnamed));
        Reverse((is_sure, *has_known, *are_identifiers, Reverse(if is_sure { *above } else { 0 }), *width))
    };
    candidates.min_by_key(rank).map(|(_, head)| head)
}

/// Scores how much a row looks like column names, or returns `None` if it cannot be them. The score says whether the
/// row has a known heading, whether all its cells are identifiers, and how many cells it fills.
fn likeness(row: &Row) -> Option<(bool, bool, usize)> {
    let headings: Vec<&str> = row.filled().collect();
    let is_heading =
        |cell: &&str| cell.starts_with(|c: char| c.is_alphabetic() || "_\\#".contains(c)) && scalar(cell).is_none();
    let is_known = |cell: &&str| !matches!(Role::of(cell), Role::Input(_));
    let are_identifiers =
        headings.iter().all(|cell| is_known(cell) || cell.chars().all(|c| c.is_alphanumeric() || c == '_'));
    let has_known = headings.iter().any(is_known);
    let is_plausible =
        !headings.is_empty() && headings.iter().all(is_heading) && (are_identifiers || headings.len() > 1);
    is_plausible.then_some((has_known && headings.len() > 1, are_identifiers && headings.len() > 1, headings.len()))
}

fn roles(head: &Row) -> Result<Vec<Role>, Mistake> {
    let roles: Vec<Role> = head.cells.iter().map(|heading| Role::of(heading.text.trim())).collect();
    if roles.len() > MAX_COLUMNS {
        return Err(Mistake::new("The table has more columns than the limit of 1,000.").at(head.span));
    }
    let mut seen = FxHashSet::default();
    for (column, role) in roles.iter().enumerate() {
        if *role != Role::Unnamed && !seen.insert(role) {
            let message = format!("The column {} says the same as one before it.", quote(head.cell(column).trim()));
            return Err(Mistake::new(message).at(head.span).with_help("Remove or rename one of the two."));
        }
    }
    Ok(roles)
}

fn is_mostly_values(sample: &[&Row], column: usize, marks: Marks) -> bool {
    let is_value = |cell: &str| matches!(marks.read(cell.trim()), Cell::Value(_) | Cell::Unclear(..));
    2 * sample.iter().filter(|row| is_value(row.cell(column))).count() > sample.len()
}

fn is_for_notes(heading: &str) -> bool {
    matches!(heading.to_lowercase().trim_end_matches('s'), "note" | "comment" | "remark" | "description")
}

/// Whether a row holds no data. Quoted white space counts as data in a column of standard input or output, and so does
/// a quoted empty standard input.
fn is_blank(row: &Row, roles: &[Role]) -> bool {
    let is_data = |(cell, role): (&Written, &Role)| {
        cell.is_quoted && (*role == Role::Stdin || (*role == Role::Stdout && !cell.text.is_empty()))
    };
    row.filled().next().is_none() && !row.cells.iter().zip(roles).any(is_data)
}

fn is_rule(row: &Row) -> bool {
    let is_dashes = |cell: &str| cell.contains('-') && cell.chars().all(|c| c == '-' || c == ':');
    row.cells.iter().all(|cell| !cell.is_quoted)
        && row.filled().all(is_dashes)
        && row.filled().any(|cell| cell.contains("---"))
}

fn is_comment(row: &Row) -> bool {
    row.cells.len() == 1 && !row.cells[0].is_quoted && row.cell(0).starts_with("//")
}

impl Table<'_> {
    /// The row's line number as an editor shows it, so blank rows are counted too.
    fn number(&self, row: &Row) -> u32 {
        LineIndex::new(self.text).line(row.span.start)
    }

    fn note_on_skipped<'r>(&self, skipped: impl Iterator<Item = &'r Row<'r>>) -> Option<String> {
        let mut rows = skipped.filter(|row| row.filled().count() > 1);
        let name = |row: &Row| format!("row {} ({})", self.number(row), quote(row.span.text(self.text)));
        let mut names: Vec<_> = rows.by_ref().take(MAX_ROWS_ABOVE).map(name).collect();
        let rest = rows.count();
        if rest > 0 {
            names.push(format!("{rest} more of dashes"));
        }
        let head = self.number(&self.head);
        (!names.is_empty())
            .then(|| format!("No test was read from {}. The column names are in row {head}.", listed(&names, "or")))
    }

    /// The columns in which every test has a value.
    fn needed_columns(&self) -> impl Iterator<Item = usize> {
        (0..self.roles.len()).filter(|&column| self.is_strict[column] && self.roles[column] != Role::Result)
    }

    /// Whether a row is a line of dashes or a comment that can safely be skipped. It is skipped only if it cannot be a
    /// test, or a test that was commented out.
    fn is_decoration(&self, row: &Row) -> bool {
        (is_rule(row) && (0..self.roles.len()).any(|column| self.is_strict[column] && !row.cell(column).is_empty()))
            || (is_comment(row) && self.roles.len() > 1 && self.needed_columns().next().is_some())
    }

    /// Whether a row above the column names is a test, or the names of an earlier table.
    fn is_part_of_a_table(&self, row: &Row) -> bool {
        let has_value = |column| matches!(self.marks.read(row.cell(column).trim()), Cell::Value(_));
        let fits = |column: usize| !self.is_strict[column] || has_value(column) || row.cell(column).trim().is_empty();
        let is_test = self.needed_columns().next().is_some()
            && self.needed_columns().all(has_value)
            && (0..self.roles.len()).all(fits);
        row.filled().count() > 1 && (is_test || row.filled().all(|cell| self.roles.contains(&Role::of(cell))))
    }

    fn is_total(&self, row: &Row) -> bool {
        let is_label = |(cell, role): (&Written, &Role)| {
            !matches!(role, Role::Stdin | Role::Stdout)
                && matches!(&*cell.text.trim().to_lowercase(), "total" | "totals" | "total:" | "grand total")
        };
        row.cells.iter().zip(&self.roles).any(is_label)
    }

    fn test(&self, row: &Row) -> Result<Test, Mistake> {
        if row.has_open_quote {
            return Err(
                Mistake::new(format!("Row {} has a double quote that is never closed.", self.number(row))).at(row.span)
            );
        }
        let mut test = Test::default();
        for column in 0..self.roles.len().max(row.cells.len()) {
            let cell = row.cell(column);
            let text = || (!cell.is_empty()).then(|| cell.to_string());
            match self.roles.get(column).unwrap_or(&Role::Unnamed) {
                Role::Name => test.name = cell.trim().into(),
                Role::Stdin => test.stdin = Some(cell.into()),
                Role::Stdout => test.expect.stdout = text(),
                Role::Result => test.expect.result = self.value(row, column, cell.trim())?,
                Role::Input(name) if is_for_notes(name) && !self.is_strict[column] => {}
                Role::Input(name) => {
                    if let Some(value) = self.value(row, column, cell.trim())? {
                        test.input.0.insert(name.clone(), value);
                    }
                }
                // Data frames are exported with their row numbers in a first column that has no name.
                Role::Unnamed if cell.trim().is_empty() || column == 0 => {}
                Role::Unnamed => {
                    let message =
                        format!("Row {} has {} in a column that has no name.", self.number(row), quote(cell.trim()));
                    let help =
                        "If a comma is meant as a decimal mark, write a point, or put the cell in double quotes.";
                    return Err(Mistake::new(message).at(row.span).with_help(help));
                }
            }
        }
        Ok(test)
    }

    fn value(&self, row: &Row, column: usize, cell: &str) -> Result<Option<Value>, Mistake> {
        let mistake = |what: String| {
            let heading = quote(self.head.cell(column).trim());
            Mistake::new(format!("Row {}, column {heading}: {what}.", self.number(row))).at(row.span)
        };
        match self.marks.read(cell) {
            Cell::Value(value) => Ok(Some(value)),
            Cell::Unclear(what, cure) => Err(mistake(format!("{} {what}", quote(cell))).with_help(cure)),
            Cell::Empty if self.is_strict[column] && self.roles[column] != Role::Result => {
                Err(mistake("the cell is empty".into()))
            }
            Cell::Empty => Ok(None),
            Cell::Text if self.is_strict[column] && self.roles.contains(&Role::Input(cell.into())) => {
                Ok(Some(alias(cell)))
            }
            Cell::Text if self.is_strict[column] => {
                let help = "A value is a number, `true`, `false`, or an array such as `[1, 2]`.";
                Err(mistake(format!("{} is not a value like the others in its column", quote(cell))).with_help(help))
            }
            Cell::Text => Ok(Some(cell.into())),
        }
    }
}
