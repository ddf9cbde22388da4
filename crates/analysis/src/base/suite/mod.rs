//! Inputs and tests, read from text as people type, paste and export it.
//!
//! All that is known of the program here is its entry's signature, which says what a heading such as `expected` means.
//! Values are matched with types later.

mod cell;
mod heading;
mod json;
mod rows;
mod scalar;
mod table;
#[cfg(test)]
mod tests;
mod typed;

use crate::base::words::{cut_short, range};
use cell::{Cell, Marks};
use faultline_api::{Column, Field, Input, Problem, Signature, Test, Value, typed_text};
use faultline_syntax::{LineIndex, Span};
use rustc_hash::FxHashMap;

const MAX_TESTS: usize = 100_000;

/// Reads `i = 0, tab = [3, 2]`, or a JSON object.
pub(crate) fn parse_input(text: &str) -> Result<Input, Problem> {
    typed::input(text).map_err(|mistake| mistake.into_problem(Field::Input, text))
}

/// Reads a value that was kept as it was typed. What is no value stays text, and any other value stays as it is.
pub(crate) fn resolved(value: Value) -> Value {
    match typed_text(&value).map(|text| (Marks::USUAL.read(text.trim()), text)) {
        Some((Cell::Value(read), _)) => read,
        Some((_, text)) => text.into(),
        None => value,
    }
}

#[derive(Default)]
pub(crate) struct Suite {
    pub(crate) tests: Vec<Test>,
    /// Tells the user of rows that were skipped, or of what the columns were taken to be. Only skipped rows of several
    /// cells are named, since they might have been meant as tests.
    pub(crate) note: Option<String>,
}

pub(crate) fn parse_tests(text: &str, entry: &Signature) -> Result<Vec<Test>, Problem> {
    parse_suite(text, entry).map(|suite| suite.tests)
}

/// Reads a JSON list of tests, CSV, or rows from a spreadsheet. Every test gets a name of its own.
pub(crate) fn parse_suite(text: &str, entry: &Signature) -> Result<Suite, Problem> {
    let answers = entry.answer_columns();
    let needs_names = answers.is_empty() || !heading::can_be_assumed(&unwrapped(text), entry);
    let usual = if needs_names { Vec::new() } else { [entry.input_columns(), answers].concat() };
    let mut suite = read(text, entry, &usual)?;
    name_apart(&mut suite.tests);
    Ok(suite)
}

/// Reads rows that were pasted into a table with these columns. A row without a name gets none.
pub(crate) fn parse_rows(text: &str, entry: &Signature, columns: &[Column]) -> Result<Vec<Test>, Problem> {
    let [only] = columns else { return Ok(read(text, entry, columns)?.tests) };
    let text = text.replace("\r\n", "\n");
    table::column(&text, entry, only).map_err(|mistake| mistake.into_problem(Field::Tests, &text))
}

/// A table without a heading is taken to have the `usual` columns.
fn read(text: &str, entry: &Signature, usual: &[Column]) -> Result<Suite, Problem> {
    let plain = unwrapped(text);
    let read = match plain.trim_start() {
        "" => Ok(Suite::default()),
        start if is_json(start) && !heading::opens_with_an_array(start) => {
            json::tests(&plain, entry).map(|tests| Suite { tests, note: None })
        }
        _ => table::tests(&plain, entry, usual),
    };
    let suite = read.map_err(|mistake| mistake.into_problem(Field::Tests, &plain))?;
    if suite.tests.is_empty() {
        let problem = Problem::error(Field::Tests, "There are no tests here.");
        return Err(
            problem.with_help("Give a JSON list of tests, or a row of column names and then a row for each test.")
        );
    }
    Ok(suite)
}

fn is_json(text: &str) -> bool {
    text.trim_start().starts_with(['[', '{'])
}

/// Removes a byte-order mark, and any Markdown fence or comments around the tests. The removed lines are left blank, so
/// that messages still give the right line numbers.
fn unwrapped(text: &str) -> String {
    let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n");
    let mut lines: Vec<&str> = text.split('\n').collect();
    let is_fence = |line: &str| line.starts_with("```");
    let is_wrapping = |line: &str| line.trim().is_empty() || is_fence(line) || line.starts_with("//");
    let start = lines.iter().take_while(|line| is_wrapping(line)).count();
    let mut end = lines.iter().rposition(|line| !is_wrapping(line)).map_or(start, |last| last + 1);
    // A table's last rows may be data that looks like a comment or a fence. So the end of a table is removed only from
    // a closing fence on, and only if a fence was opened.
    if !lines.get(start).is_some_and(|first| is_json(first)) {
        let is_fenced = lines[..start].iter().any(|line| is_fence(line));
        end = (end..lines.len()).rfind(|&index| is_fenced && is_fence(lines[index])).unwrap_or(lines.len());
    }
    lines[..start].fill("");
    lines[end..].fill("");
    lines.join("\n")
}

/// Gives every test a name of its own. A nameless test is named after its position, as in `t3`, and the second test
/// called `NAME` becomes `NAME (2)`.
fn name_apart(tests: &mut [Test]) {
    let mut uses = FxHashMap::default();
    for (place, test) in tests.iter_mut().enumerate() {
        if test.name.is_empty() {
            test.name = format!("t{}", place + 1);
        }
        while let Some(count) = uses.get_mut(&test.name) {
            *count += 1;
            test.name = format!("{} ({count})", test.name);
        }
        uses.insert(test.name.clone(), 1);
    }
}

/// What is wrong with a text. It becomes a `Problem` once we know which field of the request the text came from.
#[derive(Debug)]
struct Mistake {
    message: String,
    span: Option<Span>,
    help: Option<&'static str>,
}

impl Mistake {
    fn new(message: impl Into<String>) -> Self {
        Mistake { message: message.into(), span: None, help: None }
    }

    fn at(self, span: impl Into<Span>) -> Self {
        Mistake { span: Some(span.into()), ..self }
    }

    fn with_help(self, help: &'static str) -> Self {
        Mistake { help: Some(help), ..self }
    }

    fn too_many_tests() -> Self {
        Mistake::new("There are more tests than the limit of 100,000.").with_help("Split them into several files.")
    }

    fn into_problem(self, field: Field, text: &str) -> Problem {
        let range = self.span.map(|span| range(&LineIndex::new(text), span));
        Problem { range, help: self.help.map(String::from), ..Problem::error(field, self.message) }
    }
}

/// Puts the start of a user's text in backquotes, so that it fits on one line of a message.
fn quote(text: &str) -> String {
    format!("`{}`", cut_short(text.chars().map(|c| if c.is_control() { ' ' } else { c }), 40))
}
