//! Whether the program fails, which is where several techniques begin.

use crate::editor::Marks;
use crate::state::{Analysis, App, Pointed, Stepping};
use crate::suite;
use crate::ui::{Button, Icon, Mark, Spot, words};
use faultline_api::{
    Caveat, CheckReport, Failure, FailureKind, FunctionVerdict, Input, Replay, Request, Standing, Test,
};
use yew::prelude::*;

/// The verdict in a plain sentence.
pub(super) fn lead(app: &App, check: &CheckReport) -> Html {
    let (heading, claim) = (check.heading(), Caveat::strip(&check.summary, &check.caveats));
    let at = check.failure.as_ref().map_or(Pointed::Nothing, |failure| Pointed::Line(failure.at.line));
    html! {
        <div class="verdict">
            <h3 class="eyebrow">{ mark(heading.standing).html() }{ heading.text }</h3>
            <p class="lead"><Spot {at}>{ words::with_code(claim) }</Spot></p>
            if check.verdicts.len() > 1 {
                <ul class="verdict-list" aria-label="Functions checked">
                    { for check.verdicts.iter().map(|it| function(it, check)) }
                </ul>
            }
            { caveats(&check.caveats) }
            if let Some(comparison) = check.failure.as_ref().and_then(|failure| failure.passes_by) {
                <div class="actions">
                    <Button
                        label={format!("Compare the output {}", comparison.manner())}
                        onclick={app.on(move |request, ()| request.compare = Some(comparison))}
                    />
                </div>
            }
            if let Some(input) = check.other_input.as_ref().map(Input::to_string) {
                <div class="actions">
                    <Button
                        label="Use the input that fails"
                        onclick={app.on(move |request, ()| use_input(request, &input))}
                    />
                </div>
            }
        </div>
    }
}

/// A sentence that ends with its caveats, which are listed under it.
pub(super) fn qualified(text: &str, all: &[Caveat]) -> Html {
    html! { <><p class="lead">{ words::with_code(Caveat::strip(text, all)) }</p>{ caveats(all) }</> }
}

pub(super) fn caveats(all: &[Caveat]) -> Html {
    let row = |caveat: &Caveat| {
        let text = html! { <span>{ words::with_code(&caveat.text) }</span> };
        if caveat.is_grave() {
            html! { <li>{ Mark::Warning.html() }{ text }</li> }
        } else {
            html! { <li class="hint">{ text }</li> }
        }
    };
    html! { if !all.is_empty() { <ul class="verdict-list" aria-label="Caveats">{ for all.iter().map(row) }</ul> } }
}

fn function(function: &FunctionVerdict, check: &CheckReport) -> Html {
    let (heading, said) = (function.heading(), function.in_brief(check));
    html! {
        <li>
            { mark(heading.standing).html() }
            <Spot at={Pointed::Line(function.line)}>
                <code>{ &function.name }</code>{ format!(", line {}: ", function.line) }{ words::with_code(&said) }
            </Spot>
        </li>
    }
}

fn mark(standing: Standing) -> Mark {
    match standing {
        Standing::Fails => Mark::Fail,
        Standing::Doubtful => Mark::Warning,
        Standing::Holds => Mark::Pass,
    }
}

pub(super) fn use_input(request: &mut Request, input: &str) {
    request.input = input.into();
    request.stdin.clear();
    request.test.clear();
}

/// The failing run.
pub(super) fn replay(check: &CheckReport) -> Option<Replay> {
    Some(Replay { input: check.input.clone()?, expect: check.expect.clone(), ..Replay::default() })
}

pub(super) fn failing_run(replay: Replay) -> (String, Replay) {
    ("The failing run".to_owned(), replay)
}

/// Opens the stepper on the first of these runs, or with none on the user's input or first test.
pub(super) fn step_button(app: &App, analysis: &Analysis, runs: Vec<(String, Replay)>) -> Html {
    let stepping = Stepping::of(&analysis.request, runs);
    let onclick = app.callback(move |app, ()| app.step_through(stepping.clone()));
    html! { <Button label="Step through" icon={Icon::Play} {onclick} /> }
}

/// For a program that did not fail, if the user has given it something to run on.
pub(super) fn step_passing(app: &App, analysis: &Analysis, check: &CheckReport) -> Html {
    html! {
        if check.failure.is_none() && !check.runs.is_empty() {
            <div class="actions">{ step_button(app, analysis, Vec::new()) }</div>
        }
    }
}

/// Keeps an input that the engine found.
pub(super) fn add_test_button(app: &App, input: &Input) -> Html {
    let test = Test { input: input.clone(), ..Test::default() };
    let onclick = app.callback(move |app, ()| suite::add_new(app, vec![test.clone()]));
    html! { <Button label="Add as a test" icon={Icon::Add} once=true {onclick} /> }
}

pub(super) fn mark_failure(failure: &Failure, marks: &mut Marks) {
    // The output is judged where the run ends, and that line has done nothing wrong.
    // A failure in another file has an empty place, at the end of this one.
    let at = &failure.at;
    if failure.kind == FailureKind::WrongOutput || (at.line, at.column) == (at.end_line, at.end_column) {
        return;
    }
    marks.span(failure.at.range(), Mark::Fail, &format!("The run fails here: {}", failure.message));
}
