//! The rows of tests, each cell a field.

use super::changes::{append, change, keep_entry};
use super::columns::{cell, given, holds_lines, set_cell};
use super::{heading::heading, paste, running};
use crate::state::{Action, App, Pane, Stepping, visits};
use crate::ui::{Button, Icon, Mark};
use crate::views;
use faultline_api::{Column, Findings, RunResult, Technique, Test};
use std::rc::Rc;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

pub(super) struct Table<'a> {
    pub(super) app: &'a App,
    pub(super) tests: Rc<Vec<Test>>,
    pub(super) save: Callback<Vec<Test>>,
    pub(super) columns: &'a [Column],
    /// Whether the outcomes are of an earlier program, or of earlier tests.
    pub(super) stale: bool,
    /// Told of the row in which the user is typing.
    pub(super) typed_in: UseStateSetter<Option<usize>>,
}

impl Table<'_> {
    pub(super) fn html<'r>(&self, rows: impl Iterator<Item = (usize, Option<&'r RunResult>)>) -> Html {
        html! {
            <div class="suite-rows">
                <table class="data">
                    <thead>
                        <tr>
                            <th>{ "Outcome" }</th>
                            for column in self.columns.iter() { { heading(self.app, &self.tests, column) } }
                            <th><span class="visually-hidden">{ "Actions" }</span></th>
                        </tr>
                    </thead>
                    <tbody>{ for rows.map(|(index, run)| self.row(index, run)) }</tbody>
                </table>
            </div>
        }
    }

    fn row(&self, index: usize, run: Option<&RunResult>) -> Html {
        let name = &self.tests[index].name;
        let tests = self.tests.clone();
        let remove = self.app.callback(move |app, ()| {
            let mut rest = tests.to_vec();
            let removed = rest.remove(index);
            change(app, tests.to_vec(), rest, format!("Removed “{}”.", removed.name));
        });
        let stale = classes!(self.stale.then_some("stale"));
        html! {
            <tr key={index} class={classes!((!name.is_empty() && *name == self.app.request.test).then_some("chosen"))}>
                <td class={stale.clone()}>{ run.map(|run| outcome(self.app, run)) }</td>
                for column in self.columns {
                    <td>
                        { self.cell(index, column) }
                        if let Some(text) = run.and_then(|run| actual(run, column)) {
                            <p class={classes!("suite-actual", stale.clone())} title={text.clone()}>
                                <span class="hint">{ "Actual: " }</span>{ text }
                            </p>
                        }
                    </td>
                }
                <td class="suite-actions">
                    { step_button(self.app, name, run.filter(|_| !self.stale)) }
                    <Button
                        label={format!("Remove {name}")}
                        icon={Icon::Close}
                        icon_only=true
                        quiet=true
                        once=true
                        onclick={remove}
                    />
                </td>
            </tr>
        }
    }

    fn cell(&self, index: usize, column: &Column) -> Html {
        let (tests, edited, typed_in) = (self.tests.clone(), column.clone(), self.typed_in.clone());
        let on_change = self.save.reform(move |text: String| {
            typed_in.set(Some(index));
            let mut tests = Vec::clone(&tests);
            set_cell(&mut tests[index], &edited, &text);
            tests
        });
        let label = format!("{}, row {}", column.title(), index + 1);
        let onpaste = paste::column(self.app, &self.tests, index, column);
        html! { <Cell {label} text={cell(&self.tests[index], column)} lines={holds_lines(column)} {on_change} {onpaste} /> }
    }

    /// It starts as a copy of the last row's input, or of the failing one, so that it is valid.
    pub(super) fn add_row(&self) -> Callback<()> {
        let tests = self.tests.clone();
        let found = self.app.analysis.as_ref().and_then(|analysis| match &analysis.report.findings {
            Findings::Locate(report) => report.check.input.as_ref(),
            _ => None,
        });
        let input = tests.last().map(|last| &last.input).or(found).cloned().unwrap_or_default();
        let (app, stdin) = (self.app.clone(), tests.last().and_then(|last| last.stdin.clone()));
        self.save.reform(move |()| {
            keep_entry(&app);
            let mut tests = Vec::clone(&tests);
            append(&mut tests, vec![Test { input: input.clone(), stdin: stdin.clone(), ..Test::default() }]);
            tests
        })
    }
}

pub(super) fn outcome(app: &App, run: &RunResult) -> Html {
    let name = run.name.clone();
    let locate = app.callback(move |app, _| locate(app, name.clone()));
    match (&run.failure, &run.excluded) {
        (Some(failure), _) => html! {
            <button
                type="button"
                class="button labelled"
                title={failure.message.clone()}
                aria-label={format!("{} fails: locate", run.name)}
                onclick={locate}
            >
                { Mark::Fail.html() }{ "fails: locate" }
            </button>
        },
        (None, Some(reason)) => {
            html! {
                <span class="suite-outcome" title={reason.clone()}>{ Mark::Warning.html() }{ "excluded" }</span>
            }
        }
        (None, None) if run.unjudged => html! {
            <span class="suite-outcome" title="It does not crash. Give it an expected result, or the program a contract.">
                { Mark::Warning.html() }{ "not judged" }
            </span>
        },
        (None, None) => html! { <span class="suite-outcome">{ Mark::Pass.html() }{ "passes" }</span> },
    }
}

/// It is disabled until there is a run to step through.
pub(super) fn step_button(app: &App, name: &str, run: Option<&RunResult>) -> Html {
    let stepped = run.map(|run| run.name.clone()).unwrap_or_default();
    let onclick = app.callback(move |app, ()| {
        let request = Rc::new(running(&app.settled, app.settled.tests.clone()));
        app.step_through(Stepping::named(&request, &stepped));
    });
    html! {
        <Button label={format!("Step through {name}")} icon={Icon::Play} icon_only=true quiet=true disabled={run.is_none()} {onclick} />
    }
}

/// What a run gave in place of what a column expects. A run that passes gave just what is expected.
fn actual(run: &RunResult, column: &Column) -> Option<String> {
    if run.failure.is_none() && !run.unjudged {
        return None;
    }
    let why_no_result = run.failure.as_ref().filter(|_| *column == Column::Result);
    let text = given(run, column).or_else(|| why_no_result.map(|failure| failure.message.clone()));
    text.map(|text| text.chars().take(400).collect())
}

fn locate(app: &App, test: String) {
    app.edit(|request| {
        visits::turn(request, &views::locate::VIEW);
        (request.test, request.detour) = (test, None);
        let view = &mut request.view;
        (view.figure, view.path, view.mcs, view.line) = Default::default();
        if let Technique::Locate(options) = &mut request.technique {
            options.steer.clear();
        }
    });
    app.dispatch(Action::Show(Pane::Findings));
}

#[derive(PartialEq, Properties)]
struct CellProps {
    label: AttrValue,
    text: AttrValue,
    lines: bool,
    on_change: Callback<String>,
    onpaste: Callback<Event>,
}

/// While it has the focus it shows what was typed, and not how that was read.
#[component]
fn Cell(CellProps { label, text, lines, on_change, onpaste }: &CellProps) -> Html {
    let typed = use_state(|| None::<AttrValue>);
    let value = Option::clone(&typed).unwrap_or(text.clone());
    let (remember, on_change) = (typed.setter(), on_change.clone());
    let oninput = move |event: InputEvent| {
        let text = event.target_unchecked_into::<HtmlTextAreaElement>().value();
        remember.set(Some(text.clone().into()));
        on_change.emit(text);
    };
    let onblur = move |_| typed.set(None);
    let rows = value.lines().count().clamp(1, 4).to_string();
    let size = value.lines().map(|line| line.chars().count()).max().unwrap_or(0).clamp(3, 28).to_string();
    html! {
        if *lines {
            <textarea aria-label={label} spellcheck="false" wrap="off" cols={size} {rows} {value} {oninput} {onblur} {onpaste} />
        } else {
            <input aria-label={label} spellcheck="false" {size} {value} {oninput} {onblur} {onpaste} />
        }
    }
}
