//! The Tests tab of a program that has JUnit tests. They are code, so they are listed here and edited as code.

use super::running;
use super::tab::{tally, text};
use super::table::{outcome, step_button};
use crate::engine::use_query;
use crate::state::use_app;
use crate::ui::{Button, Mark, words};
use faultline_api::{Query, RunResult};
use yew::prelude::*;

#[component]
pub(super) fn UnitTests() -> Html {
    let app = use_app();
    let run = use_memo(app.settled.clone(), |request| running(request, request.tests.clone()));
    let ran = use_query(&run, Some(Query::Report));
    let runs = super::runs(ran.latest());
    let is_stale = ran.pending || app.is_code_unsettled();
    let is_text = !app.request.tests.trim().is_empty();
    let shows_text = is_text && app.request.view.tests_as_text;
    let row = |run: &RunResult| {
        html! {
            <tr class={classes!((run.name == app.request.test).then_some("chosen"))}>
                <td>{ outcome(&app, run) }</td>
                <td class="suite-unit">
                    <code>{ &run.name }</code>
                    if let Some(failure) = &run.failure { <p>{ words::with_code(&failure.message) }</p> }
                </td>
                <td class="suite-actions">{ step_button(&app, &run.name, Some(run).filter(|_| !is_stale)) }</td>
            </tr>
        }
    };
    html! {
        <div class="suite">
            <div class="suite-bar">
                <b role="status" class={classes!(is_stale.then_some("stale"))}>
                    { if runs.is_empty() { "JUnit tests".to_owned() } else { tally(runs.len(), runs) } }
                </b>
                if is_text {
                    <Button label="Edit as text" pressed={shows_text} onclick={app.on(move |request, ()| request.view.tests_as_text = !shows_text)} />
                }
            </div>
            if let Some(problem) = ran.problems().first() {
                <p class="suite-problem">{ Mark::Error.html() }<span>{ words::with_code(&problem.message) }</span></p>
            }
            if shows_text {
                { text(&app) }
            } else if !runs.is_empty() {
                <div class={classes!("suite-rows", is_stale.then_some("stale"))}>
                    <table class="data">
                        <thead>
                            <tr>
                                <th>{ "Outcome" }</th>
                                <th>{ "JUnit test" }</th>
                                <th><span class="visually-hidden">{ "Actions" }</span></th>
                            </tr>
                        </thead>
                        <tbody>{ for runs.iter().map(row) }</tbody>
                    </table>
                </div>
            }
        </div>
    }
}
