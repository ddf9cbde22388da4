//! Errors and warnings about what the user gave, each with its cure.

use crate::state::{Action, App, Pointed, apply_fix, use_app};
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
    let file = if let Field::Supporting(index) = field { Some(usize::from(index)) } else { None };
    let has_tab = file.is_some() || (field == Field::Source && !app.request.supporting.is_empty());
    let show_file = app.callback(move |app, ()| app.dispatch(Action::ShowFile(file)));
    html! {
        <li class={classes!("problem", mark.class())}>
            { mark.html() }
            <Spot
                class="in-file"
                at={in_source.map_or(Pointed::Nothing, |range| Pointed::Line(range.line))}
                onclick={has_tab.then(|| show_file.clone())}
                chosen={file == app.shown_file()}
            >
                <b>{ place(app, problem) }</b>{ words::with_code(&problem.message) }
                if let Some(help) = &problem.help { <span class="problem-help">{ words::with_code(help) }</span> }
            </Spot>
            if let Some(fix) = problem.fix.clone() {
                <Button
                    label={format!("Fix: {}", fix.label)}
                    disabled={!app.problems_are_current()}
                    onclick={app.callback(move |app, ()| {
                        let fix = fix.clone();
                        app.edit(move |request| apply_fix(request, field, &fix));
                        if has_tab {
                            show_file.emit(());
                        }
                    })}
                />
            }
        </li>
    }
}

pub(super) fn place(app: &App, problem: &Problem) -> String {
    let name = |index: usize| app.settled.supporting.get(index).map_or("Supporting file", |file| &file.name);
    match (problem.field, problem.range) {
        (Field::Source, Some(range)) if app.shown_file().is_some() => format!("Program, line {}: ", range.line),
        (Field::Source, Some(range)) => format!("Line {}: ", range.line),
        (Field::Tests, Some(range)) => format!("Tests, line {}: ", range.line),
        (Field::Reference, Some(range)) => format!("Reference, line {}: ", range.line),
        (Field::Tests, None) => "Tests: ".into(),
        (Field::Reference, None) => "Reference: ".into(),
        (Field::Input, _) => "Input: ".into(),
        (Field::Entry, _) => "Entry: ".into(),
        (Field::Supporting(index), Some(range)) => format!("{}, line {}: ", name(index.into()), range.line),
        (Field::Supporting(index), None) => format!("{}: ", name(index.into())),
        (Field::Unwind, _) => "Loop bound: ".into(),
        (Field::Source | Field::Options, _) => String::new(),
    }
}
