//! An exercise's tests, for the student to read.

use crate::engine::use_query;
use crate::ui::{use_shown, words};
use faultline_api::{Answer, Query, Request, Test, typed};
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub(super) struct PublicTestsProps {
    pub(super) request: Rc<Request>,
}

#[component]
pub(super) fn PublicTests(PublicTestsProps { request }: &PublicTestsProps) -> Html {
    let asked = use_query(request, Some(Query::Tests));
    let tests = if let Some(Answer::Tests(tests)) = asked.answer() { &tests[..] } else { &[] };
    let (shown, more) = use_shown(tests.len(), 50);
    html! {
        <div class="public-tests" tabindex="0" role="group" aria-label="Tests">
            if let Some(problem) = asked.problems().first() { <p>{ words::with_code(&problem.message) }</p> }
            <table class="marks-table">
                <thead><tr>for title in ["Test", "Input", "Expected"] { <th scope="col">{ title }</th> }</tr></thead>
                <tbody>{ for tests[..shown].iter().map(row) }</tbody>
            </table>
            { more }
        </div>
    }
}

fn row(Test { name, input, stdin, expect }: &Test) -> Html {
    let cell = |parts: Vec<String>| {
        let parts: Vec<_> = parts.iter().map(|part| part.trim_end()).filter(|part| !part.is_empty()).collect();
        html! { <td><pre>{ parts.join("\n") }</pre></td> }
    };
    let changed = expect.arguments.iter().map(|(name, value)| format!("{name}: {}", typed(value)));
    html! {
        <tr>
            <th scope="row">{ name }</th>
            { cell([input.to_string()].into_iter().chain(stdin.clone()).collect()) }
            { cell(expect.result.iter().map(typed).chain(expect.stdout.clone()).chain(changed).collect()) }
        </tr>
    }
}
