//! Cells from a spreadsheet's clipboard. Rows become new tests, and one column fills the column that it is pasted in.

use super::changes::{add, append, change};
use super::columns::{cell, filled, holds_lines, set_cell};
use super::read;
use crate::state::App;
use crate::ui::words;
use faultline_api::{Column, Query, Test};
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::ClipboardEvent;
use yew::prelude::*;

/// What a spreadsheet or an editor has put on the clipboard.
struct Pasted {
    text: String,
    is_from_a_spreadsheet: bool,
}

impl Pasted {
    fn of(event: &Event) -> Self {
        let clipboard = event.unchecked_ref::<ClipboardEvent>().clipboard_data();
        let get = |format| clipboard.as_ref().and_then(|data| data.get_data(format).ok()).unwrap_or_default();
        Self {
            text: get("text/plain"),
            is_from_a_spreadsheet: get("text/html").to_ascii_lowercase().contains("<table"),
        }
    }
}

/// For a paste anywhere in the tab that no cell has taken.
pub(super) fn rows(app: &App, columns: &[Column]) -> Callback<Event> {
    let columns: Vec<_> = columns.iter().filter(|column| **column != Column::Name).cloned().collect();
    // A lone column is the output of a program that takes nothing, so the rows must be for another function.
    let query = if columns.len() == 1 { Query::Tests } else { Query::Rows(columns) };
    app.callback(move |app, event: Event| {
        let text = Pasted::of(&event).text;
        let is_in_a_field =
            event.target_dyn_into::<web_sys::Element>().is_some_and(|it| it.matches("input, textarea") == Ok(true));
        if text.contains('\t') || !(is_in_a_field || text.trim().is_empty()) {
            event.prevent_default();
            read(app, text, query.clone(), add);
        }
    })
}

/// For a paste into one cell. Plain lines are one text where the cell can hold lines.
pub(super) fn column(app: &App, tests: &Rc<Vec<Test>>, row: usize, column: &Column) -> Callback<Event> {
    let (tests, column) = (tests.clone(), column.clone());
    app.callback(move |app, event: Event| {
        let Pasted { text, is_from_a_spreadsheet } = Pasted::of(&event);
        let is_column = is_from_a_spreadsheet || (text.trim().contains('\n') && !holds_lines(&column));
        if is_column && !text.contains('\t') {
            event.prevent_default();
            let (tests, column, query) = (tests.clone(), column.clone(), Query::Rows(vec![column.clone()]));
            read(app, text, query, move |app, cells| fill(app, &tests, row, &column, &cells));
        }
    })
}

/// Each of `cells` is a test that has one cell at most. Those that reach below the table become new tests.
fn fill(app: &App, before: &[Test], first_row: usize, column: &Column, cells: &[Test]) {
    let mut tests = before.to_vec();
    let missing = (first_row + cells.len()).saturating_sub(tests.len());
    append(&mut tests, vec![Test::default(); missing]);
    for (test, pasted) in tests[first_row..].iter_mut().zip(cells) {
        set_cell(test, column, &cell(pasted, &filled(pasted).next().unwrap_or(Column::Name)));
    }
    let notice = format!("Filled {} of “{}”.", words::count(cells.len(), "cell"), column.title());
    change(app, before.to_vec(), tests, notice);
}
