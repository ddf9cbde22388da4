//! Errors and warnings about what the user gave, each with its cure.

use crate::state::{App, Pointed, apply_fix, use_app};
use crate::ui::{Button, Mark, Spot, use_shown, words};
use faultline_api::{Field, Problem, Severity};
use yew::prelude::*;

#[component]
pub(super) fn Problems() -> Html {
    let app = use_app();
    let (shown, more) = use_shown(app.problems.len(), 3);
    // A blank page has made no mistake.
    let listed = if app.request.source.trim().is_empty() { &[] } else { &app.problems[..shown] };
    html! {
        <div class={classes!("problems", (!app.problems_are_current()).then_some("stale"))} aria-live="polite">
            if !listed.is_empty() {
                <ul tabindex="0">{ for listed.iter().map(|problem| show(&app, problem)) }</ul>
                { more }
            }
        </div>
    }
}

fn show(app: &App, problem: &Problem) -> Html {
    let mark = if problem.severity == Severity::Error { Mark::Error } else { Mark::Warning };
    let in_source = problem.range.filter(|_| problem.field == Field::Source);
    let field = problem.field;
    html! {
        <li class={classes!("problem", mark.class())}>
            { mark.html() }
            <Spot at={in_source.map_or(Pointed::Nothing, |range| Pointed::Line(range.line))}>
                <b>{ place(problem) }</b>{ words::with_code(&problem.message) }
                if let Some(help) = &problem.help { <span class="problem-help">{ words::with_code(help) }</span> }
            </Spot>
            if let Some(fix) = problem.fix.clone() {
                <Button
                    label={format!("Fix: {}", fix.label)}
                    disabled={!app.problems_are_current()}
                    onclick={app.on(move |request, ()| apply_fix(request, field, &fix))}
                />
            }
        </li>
    }
}

pub(super) fn place(problem: &Problem) -> String {
    match (problem.field, problem.range) {
        (Field::Source, Some(range)) => format!("Line {}: ", range.line),
        (Field::Tests, Some(range)) => format!("Tests, line {}: ", range.line),
        (Field::Reference, Some(range)) => format!("Reference, line {}: ", range.line),
        (Field::Tests, None) => "Tests: ".into(),
        (Field::Reference, None) => "Reference: ".into(),
        (Field::Input, _) => "Input: ".into(),
        (Field::Entry, _) => "Entry: ".into(),
        (Field::Supporting(_), _) => "Supporting file: ".into(),
        (Field::Unwind, _) => "Loop bound: ".into(),
        (Field::Source | Field::Options, _) => String::new(),
    }
}
