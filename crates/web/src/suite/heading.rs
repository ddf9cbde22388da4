//! A column's heading, by which it is renamed and removed.

use super::changes::change;
use super::columns::{cell, set_cell};
use crate::state::App;
use crate::ui::{Button, Icon};
use faultline_api::{Column, Test};
use std::rc::Rc;
use web_sys::HtmlInputElement;
use yew::prelude::*;

pub(super) fn heading(app: &App, tests: &Rc<Vec<Test>>, column: &Column) -> Html {
    let title = column.title();
    if *column == Column::Name || tests.iter().all(|test| cell(test, column).is_empty()) {
        return html! { <th>{ title }</th> };
    }
    let (renamed, removed) = ((tests.clone(), column.clone()), (tests.clone(), column.clone()));
    let onchange = app.callback(move |app, event: Event| {
        let (field, (tests, column)) = (event.target_unchecked_into::<HtmlInputElement>(), &renamed);
        rename(app, tests, column, &field.value());
        // The table draws the new heading, if there is one.
        field.set_value(&column.title());
    });
    let onclick = app.callback(move |app, ()| {
        let (tests, column) = &removed;
        change(app, tests.to_vec(), moved(tests, column, None), format!("Removed the column “{}”.", column.title()));
    });
    html! {
        <th>
            <div class="suite-heading">
                <input
                    aria-label={format!("Heading of the column {title}")}
                    title="Type another name to rename this column"
                    spellcheck="false"
                    size={title.chars().count().to_string()}
                    value={title.clone()}
                    {onchange}
                />
                <Button label={format!("Remove the column {title}")} icon={Icon::Close} icon_only=true quiet=true once=true {onclick} />
            </div>
        </th>
    }
}

fn rename(app: &App, tests: &[Test], from: &Column, name: &str) {
    let to = Column::named(name, &app.signature().cloned().unwrap_or_default());
    if to == *from || name.trim().is_empty() {
        return;
    }
    let (old, new) = (from.title(), to.title());
    let would_lose = |test: &Test| !cell(test, from).is_empty() && !cell(test, &to).is_empty();
    if to != Column::Name && tests.iter().any(would_lose) {
        return app.warn(format!("There is a column “{new}” already. Remove it first."));
    }
    change(app, tests.to_vec(), moved(tests, from, Some(&to)), format!("The column “{old}” is now “{new}”."));
}

fn moved(tests: &[Test], from: &Column, to: Option<&Column>) -> Vec<Test> {
    let mut tests = tests.to_vec();
    for test in &mut tests {
        let text = cell(test, from);
        set_cell(test, from, "");
        if let Some(to) = to.filter(|_| !text.is_empty()) {
            // A value that is a string is shown in quotes, which plain text does not have.
            let plain =
                serde_json::from_str::<String>(&text).ok().filter(|_| from.holds_values() && !to.holds_values());
            set_cell(test, to, &plain.unwrap_or(text));
        }
    }
    tests
}
