//! Whether the program fails, which is where several techniques begin.

use crate::editor::Marks;
use crate::state::{Analysis, App, Pointed};
use crate::suite;
use crate::ui::{Button, Icon, Mark, Spot, words};
use faultline_api::{CheckReport, Failure, Input, Replay, Request, Test, Verdict};
use yew::prelude::*;

/// The verdict in a plain sentence.
pub(super) fn lead(app: &App, check: &CheckReport) -> Html {
    let (mark, heading) = match check.verdict {
        Verdict::Fails => (Mark::Fail, "The program fails"),
        Verdict::Holds => (Mark::Pass, "Proved for every input"),
        Verdict::HoldsWithinBound => (Mark::Pass, "No failure within the bound"),
        Verdict::Unknown => (Mark::Warning, "No failure found"),
    };
    let at = check.failure.as_ref().map_or(Pointed::Nothing, |failure| Pointed::Line(failure.at.line));
    html! {
        <div class="verdict">
            <h3 class="eyebrow">{ mark.html() }{ heading }</h3>
            <p class="lead"><Spot {at}>{ words::with_code(&check.summary) }</Spot></p>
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

fn use_input(request: &mut Request, input: &str) {
    request.input = input.into();
    request.stdin.clear();
    request.test.clear();
}

/// The failing run.
pub(super) fn replay(check: &CheckReport) -> Option<Replay> {
    Some(Replay { input: check.input.clone()?, expect: check.expect.clone(), ..Replay::default() })
}

pub(super) fn step_button(app: &App, analysis: &Analysis, replay: Replay) -> Html {
    let request = analysis.request.clone();
    let onclick = app.callback(move |app, ()| app.step_through(&request, replay.clone()));
    html! { <Button label="Step through" icon={Icon::Play} {onclick} /> }
}

/// Keeps an input that the engine found.
pub(super) fn add_test_button(app: &App, input: &Input) -> Html {
    let test = Test { input: input.clone(), ..Test::default() };
    let onclick = app.callback(move |app, ()| suite::add(app, vec![test.clone()]));
    html! { <Button label="Add as a test" icon={Icon::Add} {onclick} /> }
}

pub(super) fn mark_failure(failure: &Failure, marks: &mut Marks) {
    marks.span(failure.at.range(), Mark::Fail, &format!("The run fails here: {}", failure.message));
}
