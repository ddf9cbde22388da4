//! The table's columns: how a test becomes cells, and a cell a part of a test.

use faultline_api::order::Order;
use faultline_api::{Column, Comparison, RunResult, Signature, Test, Value, after, alias, as_typed, typed};

/// What the entry takes and gives, and whatever else the tests use.
pub(super) fn columns(tests: &[Test], entry: Option<&Signature>) -> Vec<Column> {
    let needed = entry.iter().flat_map(|entry| entry.input_columns().into_iter().chain(entry.answer_columns()));
    let mut columns = vec![Column::Name];
    for column in needed.chain(tests.iter().flat_map(filled)) {
        if !columns.contains(&column) {
            columns.push(column);
        }
    }
    if !columns.iter().any(Column::is_expectation) {
        columns.push(Column::Result);
    }
    columns.order_by_key(Column::is_expectation);
    columns
}

/// The columns in which a test has something, but for its name.
pub(super) fn filled(test: &Test) -> impl Iterator<Item = Column> {
    let inputs = test.input.0.keys().cloned().map(Column::Input);
    let changed = test.expect.arguments.keys().map(|key| Column::named(key, &Signature::default()));
    let texts = [(Column::Stdin, &test.stdin), (Column::Stdout, &test.expect.stdout)];
    let texts = texts.into_iter().filter(|(_, text)| text.is_some()).map(|(column, _)| column);
    inputs.chain(test.expect.result.is_some().then_some(Column::Result)).chain(texts).chain(changed)
}

pub(super) fn holds_lines(column: &Column) -> bool {
    matches!(column, Column::Stdin | Column::Stdout)
}

pub(super) fn cell(test: &Test, column: &Column) -> String {
    match column {
        Column::Name => Some(test.name.clone()),
        Column::Input(name) => test.input.0.get(name).map(typed),
        Column::Stdin => test.stdin.clone(),
        Column::Result => test.expect.result.as_ref().map(typed),
        Column::Stdout => test.expect.stdout.clone(),
        Column::After(name) => test.expect.arguments.get(&after(name)).map(typed),
    }
    .unwrap_or_default()
}

/// What a run gave, of the kind that a column expects.
pub(super) fn given(run: &RunResult, column: &Column) -> Option<String> {
    match column {
        Column::Result => run.returned(),
        Column::Stdout => Some(run.stdout.clone()).filter(|stdout| !stdout.is_empty()),
        Column::After(name) => run.arguments.get(&after(name)).map(typed),
        Column::Name | Column::Input(_) | Column::Stdin => None,
    }
}

pub(super) fn set_cell(test: &mut Test, column: &Column, cell: &str) {
    let text = (!cell.is_empty()).then(|| cell.to_owned());
    match column {
        Column::Name => test.name = cell.to_owned(),
        Column::Input(name) => match argument(cell, name, test) {
            Some(value) => drop(test.input.0.insert(name.clone(), value)),
            None => drop(test.input.0.shift_remove(name)),
        },
        Column::Stdin => test.stdin = text,
        Column::Result => test.expect.result = value(cell),
        Column::Stdout => {
            // Nobody who types an output sees the white space at the ends of its lines.
            test.expect.compare = text.is_some().then(|| test.expect.compare.unwrap_or(Comparison::Lines));
            test.expect.stdout = text;
        }
        Column::After(name) => match value(cell) {
            Some(value) => drop(test.expect.arguments.insert(after(name), value)),
            None => drop(test.expect.arguments.shift_remove(&after(name))),
        },
    }
}

/// The name of another of the test's inputs means the same object as that.
fn argument(cell: &str, name: &str, test: &Test) -> Option<Value> {
    let cell = cell.trim();
    if cell != name && test.input.0.contains_key(cell) { Some(alias(cell)) } else { value(cell) }
}

/// What is not JSON stays as it was typed, for the engine to read or to explain.
fn value(cell: &str) -> Option<Value> {
    let cell = cell.trim();
    let json = serde_json::from_str(cell).ok().filter(|value: &Value| !value.is_object());
    (!cell.is_empty()).then(|| json.unwrap_or_else(|| as_typed(cell)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_keeps_what_was_typed() {
        let (column, mut test) = (Column::Input("a".into()), Test::default());
        for (typed, shown) in
            [("[3,2]", "[3, 2]"), (" 'a'", "'a'"), ("\"Ab\"", "\"Ab\""), ("INT_MAX", "INT_MAX"), (" ", "")]
        {
            set_cell(&mut test, &column, typed);
            assert_eq!(cell(&test, &column), shown);
        }
    }

    #[test]
    fn a_cell_can_name_another_input() {
        let ([p, q], mut test) = (["p", "q"].map(|name| Column::Input(name.into())), Test::default());
        set_cell(&mut test, &p, "[1]");
        set_cell(&mut test, &q, "p");
        assert_eq!((&test.input.0["q"], cell(&test, &q)), (&alias("p"), "p".into()));
    }
}
