//! The Tests tab. It shows a page of rows at a time, so that its size never slows it.

use super::changes::store;
use super::columns::columns;
use super::{paste, running, table::Table, unit::UnitTests};
use crate::engine::use_query;
use crate::state::{App, use_app};
use crate::ui::{Button, Choice, Icon, Mark, Toggle, words};
use faultline_api::{Answer, Column, Comparison, Query, RunResult, Signature, Test, is_unit_tests};
use std::rc::Rc;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

const PAGE: usize = 50;

#[component]
pub(crate) fn Suite() -> Html {
    let app = use_app();
    let are_code = is_unit_tests(&app.request.tests) || app.signature().is_some_and(|it| it.runs_unit_tests);
    if are_code {
        html! { <UnitTests /> }
    } else {
        html! { <TableOfTests /> }
    }
}

#[component]
fn TableOfTests() -> Html {
    let app = use_app();
    let (tests, save, unreadable) = use_tests(&app);
    let (page, typed_in) = (use_state(|| 0), use_state_eq(|| None));
    let (shows_text, filters) = (app.request.view.tests_as_text, app.request.view.failing_tests_only);
    let run = use_memo(app.settled.clone(), |request| running(request, request.tests.clone()));
    let ran = use_query(&run, (!run.tests.trim().is_empty()).then_some(Query::Report));
    let runs = super::runs(ran.latest());
    let runs = if runs.len() == tests.len() { runs } else { &[] };
    let stale = ran.pending || app.settled.tests != app.request.tests || app.is_code_unsettled();

    let columns = columns(&tests, app.signature());
    let fails = |index: &usize| runs.get(*index).is_some_and(|run| run.failure.is_some());
    // A row stays while it is typed in, even if its test then passes.
    let is_listed = |index: &usize| !filters || runs.is_empty() || fails(index) || *typed_in == Some(*index);
    let listed: Vec<_> = (0..tests.len()).filter(is_listed).collect();
    let first = (*page).min(listed.len().saturating_sub(1) / PAGE) * PAGE;
    let table = Table { app: &app, tests: tests.clone(), save, columns: &columns, stale, typed_in: typed_in.setter() };
    let add_row = {
        let (add_row, page, last) = (table.add_row(), page.setter(), tests.len() / PAGE);
        app.callback(move |app, ()| {
            app.edit(|request| request.view.failing_tests_only = false);
            add_row.emit(());
            page.set(last);
        })
    };
    html! {
        <div class="suite" onpaste={(!shows_text).then(|| paste::rows(&app, &columns))}>
            <div class="suite-bar">
                <b role="status" class={classes!(stale.then_some("stale"))}>{ tally(tests.len(), runs) }</b>
                if !shows_text && !tests.is_empty() {
                    <Toggle label="Failing only" on={filters} on_change={app.on(|request, on| request.view.failing_tests_only = on)} />
                }
                if !shows_text {
                    <Button label="Add a test" icon={Icon::Add} disabled={unreadable.is_some()} onclick={add_row} />
                }
                <Button label="Edit as text" pressed={shows_text} onclick={app.on(move |request, ()| request.view.tests_as_text = !shows_text)} />
            </div>
            if !tests.is_empty() && columns.contains(&Column::Stdout) { { comparison(&app) } }
            if let Some(message) = unreadable.or(ran.problems().first().map(|problem| problem.message.clone())) {
                <p class="suite-problem">{ Mark::Error.html() }<span>{ words::with_code(&message) }</span></p>
            }
            if shows_text {
                { text(&app) }
            } else if tests.is_empty() {
                <p class="empty" tabindex="0">
                    { "Add a test, click here and paste rows from a spreadsheet, or drop a CSV or JSON file. " }
                    { advice(&columns) }
                </p>
            } else {
                { table.html(listed.iter().skip(first).take(PAGE).map(|&index| (index, runs.get(index)))) }
                if listed.len() > PAGE { { pager(first, listed.len(), page.setter()) } }
            }
        </div>
    }
}

/// The tests, a way to save them, and why they cannot be read. What the table wrote needs no trip to the engine.
#[hook]
fn use_tests(app: &App) -> (Rc<Vec<Test>>, Callback<Vec<Test>>, Option<String>) {
    let written = use_mut_ref(|| (String::new(), None::<Signature>, Rc::<Vec<Test>>::default()));
    // What a heading such as "expected" means depends on the function.
    let (text, signature) = (&app.request.tests, app.signature().cloned());
    let request = use_memo((text.clone(), signature.clone()), |(text, _)| running(&app.request, text.clone()));
    let is_blank = text.trim().is_empty();
    let is_known = is_blank || (written.borrow().0 == *text && written.borrow().1 == signature);
    let asked = use_query(&request, (!is_known).then_some(Query::Tests));
    if let Some(Answer::Tests(tests)) = asked.answer() {
        *written.borrow_mut() = (text.clone(), signature.clone(), Rc::new(tests.clone()));
    }
    let tests = if is_blank || written.borrow().0 != *text { Rc::default() } else { written.borrow().2.clone() };
    let save = app.on_typing(move |request, tests: Vec<Test>| {
        store(request, &tests);
        *written.borrow_mut() = (request.tests.clone(), signature.clone(), Rc::new(tests));
    });
    (tests, save, asked.problems().first().map(|problem| problem.message.clone()))
}

pub(super) fn tally(count: usize, runs: &[RunResult]) -> String {
    let tests = words::count(count, "test");
    match runs.iter().filter(|run| run.failure.is_some()).count() {
        _ if runs.is_empty() => tests,
        0 if runs.iter().all(|run| run.unjudged) => format!("{tests}, none judged"),
        0 => format!("{tests}, none failing"),
        failing => format!("{tests}, {} failing", words::number(failing)),
    }
}

pub(super) fn text(app: &App) -> Html {
    let on_change = app.on_typing(|request, tests| request.tests = tests);
    let oninput = on_change.reform(|event: InputEvent| event.target_unchecked_into::<HtmlTextAreaElement>().value());
    html! {
        <textarea class="suite-text" aria-label="Tests, as JSON or CSV" spellcheck="false" wrap="off"
            placeholder={"i, j, expected\n0, 1, 1"} value={app.request.tests.clone()} {oninput} />
    }
}

fn advice(columns: &[Column]) -> String {
    match &columns[1..] {
        [_] => "Give each input a column, and name the last one “expected”.".to_owned(),
        all => format!("The columns are {}.", words::list(all.iter().map(|it| format!("“{}”", it.title())), "and")),
    }
}

fn comparison(app: &App) -> Html {
    let mut options = vec!["by lines if typed or pasted, else exactly".to_owned()];
    options.extend(Comparison::ALL.map(|comparison| comparison.manner().to_owned()));
    html! {
        <div class="suite-bar suite-compare">
            <Choice
                label="Compare the output"
                hint="By lines, white space at the end of a line does not count. By words, none does."
                {options}
                chosen={app.request.compare.map_or(0, |comparison| comparison as usize + 1)}
                on_change={app.on(|request, index: usize| request.compare = index.checked_sub(1).map(|index| Comparison::ALL[index]))}
            />
        </div>
    }
}

fn pager(first: usize, total: usize, page: UseStateSetter<usize>) -> Html {
    let turn = Callback::from(move |to| page.set(to));
    let (now, last) = (first / PAGE, (first + PAGE).min(total));
    html! {
        <div class="suite-bar">
            <span class="hint">
                { format!("{} to {} of {}", words::number(first + 1), words::number(last), words::number(total)) }
            </span>
            <Button
                label="Previous rows"
                icon={Icon::Previous}
                icon_only=true
                disabled={now == 0}
                onclick={turn.reform(move |()| now - 1)}
            />
            <Button
                label="Next rows"
                icon={Icon::Next}
                icon_only=true
                disabled={last == total}
                onclick={turn.reform(move |()| now + 1)}
            />
        </div>
    }
}
