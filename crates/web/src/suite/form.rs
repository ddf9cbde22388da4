//! The way in for a program that has no specification: run it, show what it did, and ask what it should have done.

use super::changes::{add_quietly, replace};
use super::columns::{cell, given, set_cell};
use super::{running, write};
use crate::engine::use_query;
use crate::shell::entry_choice;
use crate::state::{App, use_app};
use crate::ui::{Button, Icon, Mark, TextField, words};
use crate::views;
use faultline_api::{Answer, Column, Field, Problem, Query, Request, RunResult, Signature, Test};
use std::rc::Rc;
use yew::prelude::*;

const MOST_WARNINGS: usize = 2;

/// Whether the form is on show. It opens by itself while nothing says what the program should do on the user's input,
/// and while no test fails.
pub(crate) fn is_asking(app: &App) -> bool {
    let request = &app.request;
    let has_typed_input = !request.input.trim().is_empty() || !request.stdin.is_empty();
    let nothing_fails = app.analysis.as_ref().is_some_and(|analysis| !analysis.report.findings.found_failure());
    let lacks_tests = request.tests.trim().is_empty() || has_typed_input || nothing_fails;
    let is_wanted = match app.signature() {
        Some(signature) => !signature.is_specified && lacks_tests,
        None => app.problems.iter().any(|problem| problem.field == Field::Entry),
    };
    can_ask(app) && (request.view.adding_test || (is_wanted && app.reading.is_none()))
}

fn can_ask(app: &App) -> bool {
    let request = &app.request;
    let is_busy = request.view.hidden || request.view.reveal.is_some() || request.detour.is_some();
    let has_unit_tests = app.signature().is_some_and(|it| it.runs_unit_tests);
    views::of(request).asks_for_tests && app.interface.is_some() && !is_busy && !has_unit_tests
}

/// Opens the form, if it is closed.
pub(crate) fn new_test_button(app: &App) -> Html {
    let onclick = app.on(|request, ()| request.view.adding_test = true);
    html! { if can_ask(app) && !is_asking(app) { <Button label="New test" icon={Icon::Add} quiet=true {onclick} /> } }
}

#[component]
pub(crate) fn NewTest() -> Html {
    let app = use_app();
    if !is_asking(&app) {
        return Html::default();
    }
    let title = if app.request.tests.trim().is_empty() { "Try the program" } else { "Try another input" };
    let close = app.on(|request, ()| request.view.adding_test = false);
    let functions = app.interface.as_ref().map_or(&[][..], |interface| &interface.functions);
    let choose = |name: &String| {
        let entry = name.clone();
        html! { <Button label={format!("`{name}`")} onclick={app.on(move |request, ()| request.entry = entry.clone())} /> }
    };
    html! {
        <section class="new-test" aria-label="New test" tabindex="0">
            <div class="new-test-title">
                <h3 class="eyebrow">{ title }</h3>
                if app.request.view.adding_test {
                    <Button label="Close the new test" icon={Icon::Close} icon_only=true quiet=true onclick={close} />
                }
            </div>
            if let Some(signature) = app.signature().cloned() {
                if functions.len() > 1 && app.request.tests.trim().is_empty() { { entry_choice(&app, "Function to run") } }
                <Trial {signature} />
            } else {
                <p class="prose">{ "Which function should be run?" }</p>
                <div class="actions">{ for functions.iter().map(choose) }</div>
            }
            if let Some(tests) = app.earlier_tests().map(str::to_owned) {
                <div class="actions">
                    <Button
                        label="Use the last program’s tests"
                        onclick={app.callback(move |app, ()| replace(app, tests.clone(), "Took the tests over.".into()))}
                    />
                </div>
            }
        </section>
    }
}

#[derive(PartialEq, Properties)]
struct TrialProps {
    signature: Signature,
}

/// The fields for an input and, once it has been run, the question about what came out.
#[component]
fn Trial(TrialProps { signature }: &TrialProps) -> Html {
    let (app, inputs) = (use_app(), signature.input_columns());
    let mut test = typed_input(&app);
    // A program may be run with no arguments, so the form does not wait for these.
    let arguments = signature.globals.iter().find(|name| *name == "args").cloned().map(Column::Input);
    for column in inputs.iter().chain(&arguments) {
        if let Some(text) = answer(&app, column) {
            set_cell(&mut test, column, text);
        }
    }
    let is_complete = inputs.iter().all(|column| !cell(&test, column).is_empty());
    let request = running(&app.settled, write(&[Test { name: "input".to_owned(), ..test.clone() }]));
    let request = Rc::new(Request { entry: signature.name.clone(), reference: String::new(), ..request });
    let ran = use_query(&request, is_complete.then_some(Query::Report));
    let run = super::runs(ran.latest()).first();
    // What the run alone shows, such as a read of what `malloc` left, may be the only sign of the fault.
    let warnings = match ran.latest() {
        Some(Answer::Report(report)) => report.warnings.iter().filter(|it| !app.problems.contains(it)).collect(),
        _ => Vec::new(),
    };
    let warning = |problem: &Problem| {
        let line = problem.range.map(|range| format!("Line {}: ", range.line)).unwrap_or_default();
        html! { <p>{ Mark::Warning.html() }{ words::with_code(&format!(" {line}{}", problem.message)) }</p> }
    };
    let field = |column: &Column| {
        let (label, placeholder) = match column {
            _ if Some(column) == arguments.as_ref() => ("Value of args".to_owned(), "as in [\"-n\", \"5\"]"),
            Column::Input(name) => (format!("Value of {name}"), "as in 5, [3, 1, 2] or \"text\""),
            _ => ("What does it read?".to_owned(), "what you would type when it runs"),
        };
        let value = answer(&app, column).map_or_else(|| cell(&test, column), str::to_owned);
        html! { <TextField {label} {placeholder} {value} on_change={keep_answer(&app, column)} /> }
    };
    let is_stale = ran.pending || app.is_code_unsettled();
    html! {
        <>
            { for inputs.iter().chain(&arguments).map(field) }
            if let Some(problem) = ran.problems().first() {
                <p class="hint" role="status">{ words::with_code(&problem.message) }</p>
            } else if let Some(run) = run {
                <div class={classes!("new-test-run", is_stale.then_some("stale"))}>
                    { for warnings.into_iter().take(MOST_WARNINGS).map(warning) }
                    { Question { app: &app, signature, test: &test, run, is_stale }.html() }
                </div>
            } else if !is_complete {
                <p class="hint">{ "Give it an input on which it goes wrong, and it is run at once." }</p>
            }
        </>
    }
}

/// The form starts from the input that the user typed under the program.
fn typed_input(app: &App) -> Test {
    let input = app.interface.as_ref().map(|interface| interface.input.clone()).unwrap_or_default();
    Test { input, stdin: Some(app.request.stdin.clone()).filter(|stdin| !stdin.is_empty()), ..Test::default() }
}

fn answer<'a>(app: &'a App, column: &Column) -> Option<&'a str> {
    app.request.view.answers.get(&column.title()).map(String::as_str)
}

fn keep_answer(app: &App, column: &Column) -> Callback<String> {
    let title = column.title();
    app.on(move |request, text| drop(request.view.answers.insert(title.clone(), text)))
}

/// What one run did, and what it should have done.
struct Question<'a> {
    app: &'a App,
    signature: &'a Signature,
    test: &'a Test,
    run: &'a RunResult,
    is_stale: bool,
}

impl Question<'_> {
    fn html(&self) -> Html {
        if let Some(reason) = &self.run.excluded {
            return html! { <p>{ words::with_code(&words::capitalised(reason)) }</p> };
        }
        let columns = self.signature.answer_columns();
        let (mut corrected, mut accepted) = (self.test.clone(), self.test.clone());
        let mut is_wrong = self.run.failure.is_some();
        for column in &columns {
            let actual = self.actual(column);
            set_cell(&mut accepted, column, &actual);
            if let Some(wanted) = answer(self.app, column).filter(|wanted| differs(column, wanted, &actual)) {
                set_cell(&mut corrected, column, wanted);
                is_wrong = true;
            }
            // In the table an empty cell expects nothing. Here it says that nothing is to be printed.
            if *column == Column::Stdout {
                accepted.expect.stdout.get_or_insert_default();
                if answer(self.app, column) == Some("") && !actual.is_empty() {
                    corrected.expect.stdout = Some(String::new());
                }
            }
        }
        html! {
            <>
                if let Some(failure) = &self.run.failure {
                    <p>{ Mark::Fail.html() }{ words::with_code(&format!(" It fails: {}.", failure.message)) }</p>
                } else if columns.is_empty() {
                    <p>{ "It ends without a crash, and it returns and prints nothing that could be wrong." }</p>
                }
                { for columns.iter().map(|column| self.ask(column)) }
                <div class="actions">
                    <Button label="Find the fault" primary=true disabled={!is_wrong} onclick={self.keep(corrected)} />
                    if !is_wrong && !columns.is_empty() {
                        <Button label="It is right" disabled={self.is_stale} onclick={self.keep(accepted)} />
                    }
                </div>
            </>
        }
    }

    fn actual(&self, column: &Column) -> String {
        given(self.run, column).unwrap_or_default().trim_end_matches('\n').to_owned()
    }

    fn ask(&self, column: &Column) -> Html {
        let actual = self.actual(column);
        let (did, label) = match column {
            Column::Result => ("It returned".to_owned(), "What should it have returned?".to_owned()),
            Column::After(name) => (format!("It left {name} as"), format!("What should {name} have become?")),
            _ => ("It printed".to_owned(), "What should it have printed?".to_owned()),
        };
        // A text or an array is quicker to correct than to type.
        let start = if *column == Column::Result { "" } else { &actual };
        let value = answer(self.app, column).unwrap_or(start).to_owned();
        html! {
            <>
                if !actual.is_empty() {
                    <div><p class="field-label">{ did }</p><pre tabindex="0" data-actual="">{ &actual }</pre></div>
                } else if self.run.failure.is_none() {
                    <p class="field-label">{ did }{ " nothing." }</p>
                }
                <div class="new-test-answer"><TextField {label} {value} on_change={keep_answer(self.app, column)} /></div>
            </>
        }
    }

    /// Makes the answer a test. The input that was typed under the program is then no longer needed.
    fn keep(&self, test: Test) -> Callback<()> {
        let typed = typed_input(self.app);
        let was_typed = (&typed.input, &typed.stdin) == (&test.input, &test.stdin);
        self.app.callback(move |app, ()| {
            add_quietly(app, test.clone());
            app.edit(move |request| {
                request.view.adding_test = false;
                request.view.answers.clear();
                if was_typed {
                    (request.input, request.stdin) = Default::default();
                }
            });
        })
    }
}

fn differs(column: &Column, wanted: &str, actual: &str) -> bool {
    match column {
        Column::Stdout => {
            !wanted.trim_end().lines().map(str::trim_end).eq(actual.trim_end().lines().map(str::trim_end))
        }
        _ => !wanted.trim().is_empty() && wanted.trim() != actual,
    }
}
