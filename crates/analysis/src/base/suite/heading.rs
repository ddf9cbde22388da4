//! Finds out what the columns of a table hold, from its row of names or, if it has none, from what the entry takes.

use super::rows::{Row, rows};
use super::scalar::scalar;
use super::{Mistake, quote};
use faultline_api::{Column, Signature};
use rustc_hash::FxHashSet;
use std::cmp::Reverse;

const DELIMITERS: [char; 4] = ['\t', ';', ',', '|'];
/// How many rows of titles and notes may stand above the column names.
pub(super) const MAX_ROWS_ABOVE: usize = 20;
const MAX_COLUMNS: usize = 1000;

pub(super) struct Heading<'a> {
    pub(super) delimiter: char,
    /// The row of names, and how many rows stand above it. A table need not have one.
    pub(super) names: Option<(Row<'a>, usize)>,
    /// What each column holds, unless it has no name.
    pub(super) columns: Vec<Option<Column>>,
}

/// A table without a row of names is taken to have the `usual` columns, perhaps after one for the tests' names.
pub(super) fn find<'a>(text: &'a str, entry: &Signature, usual: &[Column]) -> Result<Heading<'a>, Mistake> {
    if let Some(heading) = assumed(text, entry, usual) {
        return Ok(heading);
    }
    let (delimiter, above, row) = likeliest_names(text, entry).ok_or_else(|| {
        Mistake::new("The tests have no row of column names.")
            .with_help("Begin with a row that names each parameter and then `expected`, such as `x, y, expected`.")
    })?;
    Ok(Heading { delimiter, columns: columns(&row, entry)?, names: Some((row, above)) })
}

/// Whether a text that starts with a bracket is a row whose first cell is an array, and so is not a JSON list of tests.
pub(super) fn opens_with_an_array(text: &str) -> bool {
    let inside = text.trim_start_matches(['[', '{']);
    let opens_a_test = text.starts_with("[{") && inside.starts_with('}');
    let holds_values = inside.trim_start().starts_with(|c: char| c.is_ascii_digit() || "-']}".contains(c));
    let first_line = text.lines().next().unwrap_or_default().trim_end();
    holds_values
        && !opens_a_test
        && first_line.split_once([']', '}']).is_some_and(|(_, rest)| rest.contains(DELIMITERS))
}

/// Whether a cell names a column that tests of this entry could have.
pub(super) fn is_known(cell: &str, entry: &Signature) -> bool {
    match Column::named(cell, entry) {
        Column::Input(name) => entry.parameters.contains(&name) || entry.globals.contains(&name),
        _ => true,
    }
}

/// These words name columns, but also stand above groups of columns that have names of their own.
pub(super) fn may_be_a_title(cell: &str) -> bool {
    ["input", "output"].contains(&&*cell.to_lowercase())
}

fn may_be_a_name(cell: &str) -> bool {
    cell.starts_with(|c: char| c.is_alphabetic() || "_\\#".contains(c)) && scalar(cell).is_none()
}

/// Whether a file may do without column names. Its first row must reach past the inputs, and hold more than words,
/// which could as well be names that Faultline does not know.
pub(super) fn can_be_assumed(text: &str, entry: &Signature) -> bool {
    let mut first_rows = DELIMITERS.into_iter().filter_map(|delimiter| rows(text, delimiter).next());
    first_rows.any(|row| row.cells.len() > entry.input_columns().len() && !row.filled().all(may_be_a_name))
}

/// The heading of a table whose first row is a test already.
fn assumed<'a>(text: &'a str, entry: &Signature, usual: &[Column]) -> Option<Heading<'a>> {
    let first_line = text.lines().find(|line| !line.trim().is_empty())?;
    let delimiter = DELIMITERS.into_iter().find(|&delimiter| first_line.contains(delimiter)).unwrap_or('\t');
    let is_all_words = |row: &Row| row.filled().all(may_be_a_name);
    let mut candidates = DELIMITERS.into_iter().flat_map(|delimiter| rows(text, delimiter).take(MAX_ROWS_ABOVE + 1));
    if usual.is_empty() || candidates.any(|row| is_all_words(&row) && row.filled().any(|cell| is_known(cell, entry))) {
        return None;
    }
    let mut rows = rows(text, delimiter).map(|row| row.with_lists_joined(usual.len(), |_| true));
    let (first, second) = (rows.next()?, rows.next());
    if is_all_words(&first) && second.is_some_and(|second| !is_all_words(&second)) {
        return None;
    }
    let (width, inputs) = (first.cells.len(), usual.iter().filter(|column| !column.is_expectation()).count());
    let has_names = width > usual.len() || (width > inputs + 1 && may_be_a_name(first.cell(0).trim()));
    let columns = has_names.then_some(Column::Name).into_iter().chain(usual.iter().cloned());
    let columns: Vec<_> = columns.take(width).map(Some).collect();
    (columns.len() == width).then_some(Heading { delimiter, names: None, columns })
}

/// Tries each delimiter on the first rows, and picks the row that looks most like column names. Returns the delimiter,
/// the number of rows above that row, and the row itself.
fn likeliest_names<'a>(text: &'a str, entry: &Signature) -> Option<(char, usize, Row<'a>)> {
    let candidates = DELIMITERS.into_iter().flat_map(|delimiter| {
        let first_rows = rows(text, delimiter).take(MAX_ROWS_ABOVE + 1).enumerate();
        first_rows.filter_map(move |(above, row)| Some((likeness(&row, entry)?, (delimiter, above, row))))
    });
    // A row that names a column of results, standard input or standard output is surely the head. The first such row
    // wins, and a later one that looks like names is a test, however wide it is. A cell `Name` is weaker evidence,
    // since a title such as "Name, Bob" has one too.
    let rank = |((has_word, are_identifiers, width), (_, above, row)): &((bool, bool, usize), (char, usize, Row))| {
        let is_telling = |cell: &str| !matches!(Column::named(cell, entry), Column::Input(_) | Column::Name);
        let is_sure = *has_word && row.filled().any(|cell| is_telling(cell) && !may_be_a_title(cell));
        Reverse((is_sure, *has_word, *are_identifiers, Reverse(if is_sure { *above } else { 0 }), *width))
    };
    candidates.min_by_key(rank).map(|(_, head)| head)
}

/// Scores how much a row looks like column names, or returns `None` if it cannot be them. The score says whether the
/// row has one of the words for a heading, whether all its cells are identifiers, and how many cells it fills.
fn likeness(row: &Row, entry: &Signature) -> Option<(bool, bool, usize)> {
    let cells: Vec<&str> = row.filled().collect();
    let is_word = |cell: &&str| !matches!(Column::named(cell, entry), Column::Input(_));
    let are_identifiers =
        cells.iter().all(|cell| is_word(cell) || cell.chars().all(|c| c.is_alphanumeric() || c == '_'));
    let is_wide = cells.len() > 1;
    let is_plausible =
        !cells.is_empty() && cells.iter().all(|cell| may_be_a_name(cell)) && (are_identifiers || is_wide);
    is_plausible.then_some((cells.iter().any(is_word) && is_wide, are_identifiers && is_wide, cells.len()))
}

fn columns(names: &Row, entry: &Signature) -> Result<Vec<Option<Column>>, Mistake> {
    if names.cells.len() > MAX_COLUMNS {
        return Err(Mistake::new("The table has more columns than the limit of 1,000.").at(names.span));
    }
    let headings: Vec<_> = names.cells.iter().map(|cell| cell.text.trim()).collect();
    let meant: Vec<_> = headings.iter().map(|heading| Column::named(heading, entry)).collect();
    let (mut columns, mut seen) = (Vec::new(), FxHashSet::default());
    for (heading, column) in headings.iter().zip(&meant) {
        // Where two headings would mean the same, as `expected` and `stdout` may, each falls back on its plainest sense.
        let is_shared = meant.iter().filter(|other| *other == column).count() > 1;
        let is_parameter = entry.parameters.iter().any(|parameter| parameter == heading);
        let column =
            if is_shared && !is_parameter { Column::named(heading, &Signature::default()) } else { column.clone() };
        if !heading.is_empty() && !seen.insert(column.clone()) {
            let message = format!("The column {} says the same as one before it.", quote(heading));
            return Err(Mistake::new(message).at(names.span).with_help("Remove or rename one of the two."));
        }
        columns.push((!heading.is_empty()).then_some(column));
    }
    Ok(columns)
}
