//! One invariant with its verdict, and what can be done with it.

use super::verdict;
use crate::state::{Analysis, App, Pointed, apply_fix};
use crate::ui::{Button, Icon, Spot, words};
use crate::views::locate;
use crate::views::verdict::{add_test_button, step_button};
use faultline_api::order::Order;
use faultline_api::{Edit, Field, Fix, Input, Invariant, InvariantStatus, Replay, Request, View};
use yew::prelude::*;

pub(super) fn invariant(app: &App, analysis: &Analysis, invariant: &Invariant) -> Html {
    let (mark, word) = verdict(invariant.status);
    let grounds = match &invariant.input {
        Some(input) if !input.0.is_empty() => html! { <>{ " by " }<code>{ input.to_string() }</code></> },
        _ => html! { format!(": {}", invariant.reason) },
    };
    // An edit belongs to the text that was analysed.
    let insertion = invariant.insertion.as_ref().filter(|_| app.request.source == analysis.request.source);
    html! {
        <li class={classes!("invariant", mark.class())} data-verdict={word}>
            { mark.html() }
            <div class="invariant-words">
                <Spot at={Pointed::Line(invariant.line)}><code class="invariant-text">{ &invariant.text }</code></Spot>
                <p class="invariant-grounds"><span class="invariant-verdict">{ word }</span>{ grounds }</p>
                if let Some(reading) = &invariant.reading { <p class="invariant-grounds">{ words::with_code(reading) }</p> }
                if !invariant.ranges.is_empty() {
                    <p class="invariant-grounds">{ "Among short runs, negating it leaves " }<code>{ invariant.ranges.join(", ") }</code></p>
                }
            </div>
            <div class="invariant-actions">
                if let Some(input) = &invariant.input {
                    { run_buttons(app, analysis, input) }
                    if let Some(edit) = insertion { { locate_button(app, analysis, edit, input) } }
                } else if let Some(edit) = insertion.filter(|_| invariant.status == InvariantStatus::Proved) {
                    { insert_button(app, analysis, edit) }
                }
            </div>
        </li>
    }
}

pub(super) fn run_buttons(app: &App, analysis: &Analysis, input: &Input) -> Html {
    let replay = Replay { input: input.clone(), ..Replay::default() };
    let run = ("The counterexample".to_owned(), replay);
    html! { <>{ step_button(app, analysis, vec![run]) }{ add_test_button(app, input) }</> }
}

/// A new contract could change which function is taken for the entry, so that is named.
fn inserter(analysis: &Analysis, edit: &Edit) -> impl Fn(&mut Request) + use<> {
    // A claim holds only within the range of inputs, so that goes into the program too.
    let range = super::report(analysis).and_then(|report| report.range_insertion.as_ref());
    let range = range.filter(|range| !analysis.request.source.contains(range.text.trim()));
    let mut edits: Vec<_> = range.into_iter().chain([edit]).cloned().collect();
    edits.order_by_key(|edit| (edit.range.line, edit.range.column));
    let (fix, report) = (Fix { label: String::new(), edits }, analysis.report.clone());
    move |request| {
        apply_fix(request, Field::Source, &fix);
        if report.functions.len() > 1 {
            request.entry.clone_from(&report.exact_entry);
        }
    }
}

fn insert_button(app: &App, analysis: &Analysis, edit: &Edit) -> Html {
    if app.request.source.contains(edit.text.trim()) {
        return html! { <span class="hint">{ "In the program" }</span> };
    }
    let insert = inserter(analysis, edit);
    html! { <Button label="Insert" icon={Icon::Add} onclick={app.on(move |request, ()| insert(request))} /> }
}

/// With the claim as a clause, the refuting input is a failing one like any other.
fn locate_button(app: &App, analysis: &Analysis, edit: &Edit, input: &Input) -> Html {
    let (insert, input) = (inserter(analysis, edit), input.to_string());
    let onclick = app.callback(move |app, ()| {
        let mut request = Request::clone(&app.request);
        insert(&mut request);
        (request.input, request.stdin, request.test) = (input.clone(), String::new(), String::new());
        (request.technique, request.view, request.visited) = ((locate::VIEW.start)(), View::default(), Vec::new());
        app.open(request, "the program with the claim as a clause");
    });
    html! { <Button label="Locate" icon={Icon::Target} {onclick} /> }
}
