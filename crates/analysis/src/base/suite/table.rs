//! Tests as a table: a row of column names, then a row for each test.

use faultline_api::{Column, Comparison, Signature, Test, Value, after, alias, as_typed};
use faultline_syntax::LineIndex;

use super::cell::{Cell, Marks};
use super::heading::{self, Heading, MAX_ROWS_ABOVE};
use super::rows::{Row, Written, all_rows, rows};
use super::{MAX_TESTS, Mistake, Suite, quote};
use crate::base::words::listed;

/// The limit on rows is twice that on tests, since every test may have a row of dashes under it.
const MAX_ROWS: usize = 2 * MAX_TESTS;
/// How many rows are looked at to decide whether a column holds values or text.
const SAMPLE: usize = 100;

struct Table<'a> {
    text: &'a str,
    entry: &'a Signature,
    /// The row of column names, if there is one.
    head: Option<Row<'a>>,
    columns: Vec<Option<Column>>,
    marks: Marks,
    /// For each column, whether it mostly holds values. In such a column a word or an empty cell is a mistake.
    is_strict: Vec<bool>,
}

pub(super) fn tests(text: &str, entry: &Signature, usual: &[Column]) -> Result<Suite, Mistake> {
    let Heading { delimiter, names, columns } = heading::find(text, entry, usual)?;
    let holds_values = |column: usize| columns.get(column).into_iter().flatten().any(Column::holds_values);
    let mut all = rows(text, delimiter).map(|row| row.with_lists_joined(columns.len(), holds_values));
    let (head, above) = names.unzip();
    let titles: Vec<Row> = all.by_ref().take(above.unwrap_or(0)).collect();
    let mut below = all.skip(usize::from(head.is_some())).filter(|row| !is_blank(row, &columns)).peekable();
    // Markdown always has a row of dashes under the column names, so that row is skipped whatever the columns hold.
    below.next_if(|row| delimiter == '|' && is_rule(row));
    let mut body: Vec<Row> = below.take(MAX_ROWS + 1).collect();
    if body.len() > MAX_ROWS {
        return Err(Mistake::too_many_tests());
    }
    let cells = body.iter().flat_map(|row| row.cells.iter().enumerate()).filter(|(column, _)| holds_values(*column));
    let marks = Marks::of(cells.map(|(_, cell)| cell.text.trim()), delimiter);
    let sample: Vec<&Row> = body.iter().filter(|row| !is_rule(row) && !is_comment(row)).take(SAMPLE).collect();
    let is_strict =
        (0..columns.len()).map(|column| holds_values(column) && is_mostly_values(&sample, column, marks)).collect();
    let table = Table { text, entry, head, columns, marks, is_strict };
    let decorations: Vec<Row> = body.extract_if(.., |row| table.is_decoration(row)).collect();
    if body.len() > MAX_TESTS {
        return Err(Mistake::too_many_tests());
    }
    let is_misplaced = |row: &&Row| table.is_part_of_a_table(row) && !row.filled().all(heading::may_be_a_title);
    if let Some((row, head)) = titles.iter().find(is_misplaced).zip(table.head.as_ref()) {
        let (number, head) = (table.number(row), table.number(head));
        let message = format!("Row {number} looks like part of a table, but the column names are in row {head}.");
        return Err(Mistake::new(message).at(row.span).with_help("Put every test under one row of column names."));
    }
    if let Some(last) = body.last().filter(|last| body.len() > 1 && table.is_total(last)) {
        let mistake = Mistake::new(format!("Row {} looks like a row of totals, and not a test.", table.number(last)));
        return Err(mistake.at(last.span).with_help("Remove the row, or give it another name."));
    }
    let tests = body.iter().map(|row| table.test(row)).collect::<Result<_, _>>()?;
    Ok(Suite { tests, note: table.note(titles.iter().chain(&decorations)) })
}

/// Reads the cells of one column, each as a test that has nothing else. A heading above them is left out.
pub(super) fn column(text: &str, entry: &Signature, column: &Column) -> Result<Vec<Test>, Mistake> {
    let mut cells = all_rows(text.trim_end_matches('\n'), '\t').peekable();
    // A single letter is far likelier to be a character than the name of a parameter.
    let is_heading = |cell: &str| cell.len() > 1 || *column == Column::named(cell, entry);
    cells.next_if(|row| is_heading(row.cell(0).trim()) && heading::is_known(row.cell(0), entry));
    let body: Vec<Row> = cells.take(MAX_TESTS + 1).collect();
    if body.len() > MAX_TESTS {
        return Err(Mistake::too_many_tests());
    }
    let marks = Marks::of(body.iter().map(|row| row.cell(0).trim()), '\t');
    let table = Table { text, entry, head: None, columns: vec![Some(column.clone())], marks, is_strict: vec![false] };
    body.iter().map(|row| table.test(row)).collect()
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
fn is_blank(row: &Row, columns: &[Option<Column>]) -> bool {
    let is_data = |(cell, column): (&Written, &Option<Column>)| match column {
        Some(Column::Stdin) => cell.is_quoted,
        Some(Column::Stdout) => cell.is_quoted && !cell.text.is_empty(),
        _ => false,
    };
    row.filled().next().is_none() && !row.cells.iter().zip(columns).any(is_data)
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

    fn note<'r>(&self, skipped: impl Iterator<Item = &'r Row<'r>>) -> Option<String> {
        let mut rows = skipped.filter(|row| row.filled().count() > 1);
        let name = |row: &Row| format!("row {} ({})", self.number(row), quote(row.span.text(self.text)));
        let mut names: Vec<_> = rows.by_ref().take(MAX_ROWS_ABOVE).map(name).collect();
        let rest = rows.count();
        if rest > 0 {
            names.push(format!("{rest} more of dashes"));
        }
        let skipped = (!names.is_empty()).then(|| format!("No test was read from {}. ", listed(&names, "or")));
        let Some(head) = &self.head else {
            let titles: Vec<_> = self.columns.iter().flatten().map(|column| quote(&column.title())).collect();
            let taken =
                format!("The table has no heading, so its columns were taken to be {}.", listed(&titles, "and"));
            return Some(skipped.unwrap_or_default() + &taken);
        };
        skipped.map(|skipped| format!("{skipped}The column names are in row {}.", self.number(head)))
    }

    /// Whether every test must have a value in this column.
    fn is_needed(&self, column: usize) -> bool {
        self.is_strict[column] && matches!(self.columns[column], Some(Column::Input(_)))
    }

    fn needed_columns(&self) -> impl Iterator<Item = usize> {
        (0..self.columns.len()).filter(|&column| self.is_needed(column))
    }

    /// Whether a row is a line of dashes or a comment that can safely be skipped. It is skipped only if it cannot be a
    /// test, or a test that was commented out.
    fn is_decoration(&self, row: &Row) -> bool {
        (is_rule(row) && (0..self.columns.len()).any(|column| self.is_strict[column] && !row.cell(column).is_empty()))
            || (is_comment(row) && self.columns.len() > 1 && self.needed_columns().next().is_some())
    }

    /// Whether a row above the column names is a test, or the names of an earlier table.
    fn is_part_of_a_table(&self, row: &Row) -> bool {
        let has_value = |column| matches!(self.marks.read(row.cell(column).trim()), Cell::Value(_));
        let fits = |column: usize| !self.is_strict[column] || has_value(column) || row.cell(column).trim().is_empty();
        let is_test = self.needed_columns().next().is_some()
            && self.needed_columns().all(has_value)
            && (0..self.columns.len()).all(fits);
        let names_a_column = |cell| self.columns.contains(&Some(Column::named(cell, self.entry)));
        row.filled().count() > 1 && (is_test || row.filled().all(names_a_column))
    }

    fn is_total(&self, row: &Row) -> bool {
        let is_label = |(cell, column): (&Written, &Option<Column>)| {
            !matches!(column, Some(Column::Stdin | Column::Stdout))
                && matches!(&*cell.text.trim().to_lowercase(), "total" | "totals" | "total:" | "grand total")
        };
        row.cells.iter().zip(&self.columns).any(is_label)
    }

    fn test(&self, row: &Row) -> Result<Test, Mistake> {
        if row.has_open_quote {
            return Err(
                Mistake::new(format!("Row {} has a double quote that is never closed.", self.number(row))).at(row.span)
            );
        }
        let mut test = Test::default();
        for column in 0..self.columns.len().max(row.cells.len()) {
            let cell = row.cell(column);
            match self.columns.get(column).and_then(Option::as_ref) {
                Some(Column::Name) => test.name = cell.trim().into(),
                Some(Column::Stdin) => test.stdin = Some(cell.into()),
                Some(Column::Stdout) if cell.is_empty() => {}
                Some(Column::Stdout) => {
                    test.expect.stdout = Some(self.without_padding(row, column).into());
                    test.expect.compare = Some(Comparison::Lines);
                }
                Some(Column::Result) => test.expect.result = self.value(row, column)?,
                Some(Column::After(name)) => {
                    test.expect.arguments.extend(self.value(row, column)?.map(|value| (after(name), value)));
                }
                Some(Column::Input(name)) if is_for_notes(name) && !self.is_strict[column] => {}
                Some(Column::Input(name)) => {
                    test.input.0.extend(self.value(row, column)?.map(|value| (name.clone(), value)));
                }
                // Data frames are exported with their row numbers in a first column that has no name.
                None if cell.trim().is_empty() || column == 0 => {}
                None => {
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

    /// A cell of text. If its heading is set off from the delimiter by spaces, as in Markdown, the cell's are left out.
    fn without_padding<'r>(&self, row: &'r Row, column: usize) -> &'r str {
        let is_padded = self.head.as_ref().is_some_and(|head| head.cell(column).starts_with(' '));
        if is_padded && !row.cells[column].is_quoted { row.cell(column).trim_start() } else { row.cell(column) }
    }

    fn value(&self, row: &Row, column: usize) -> Result<Option<Value>, Mistake> {
        let cell = row.cell(column).trim();
        let mistake = |what: String| {
            let title = || self.columns[column].as_ref().map(Column::title).unwrap_or_default();
            let heading = self.head.as_ref().map_or_else(title, |head| head.cell(column).trim().to_owned());
            Mistake::new(format!("Row {}, column {}: {what}.", self.number(row), quote(&heading))).at(row.span)
        };
        match self.marks.read(cell) {
            // As a value, a character would be shown as its number.
            Cell::Value(_) if cell.contains(['\'', '‘']) => Ok(Some(as_typed(cell))),
            Cell::Value(value) => Ok(Some(value)),
            Cell::Unclear(what, cure) => Err(mistake(format!("{} {what}", quote(cell))).with_help(cure)),
            Cell::Empty if self.is_needed(column) => Err(mistake("the cell is empty".into())),
            Cell::Empty => Ok(None),
            Cell::Text if self.is_strict[column] && self.columns.contains(&Some(Column::Input(cell.into()))) => {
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
