//! Handing in: the exercise with its answers, as a link or a file.

use crate::browser::{download, seconds_since_1970};
use crate::shell::{Copyable, address};
use crate::state::{App, use_app};
use crate::ui::{Button, Icon, TextField};
use faultline_api::{Request, Secrecy, View, link};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub(super) struct HandInProps {
    pub(super) answered: usize,
    pub(super) can_keep: bool,
}

#[component]
pub(super) fn HandIn(HandInProps { answered, can_keep }: &HandInProps) -> Html {
    let app = use_app();
    let link = use_memo(app.request.clone(), |request| address(&dated(request), "").ok());
    let Some(exercise) = app.request.exercise() else { return Html::default() };
    let on_change = app
        .on_typing(|request, name: String| request.exercise_mut().into_iter().for_each(|it| it.student = name.clone()));
    let counts = if exercise.secrecy == Secrecy::Sealed { "" } else { ", and counts your tries and hints" };
    let kept = if *can_keep { " This browser keeps your answers meanwhile." } else { "" };
    let summary = format!(
        "You have answered {answered} of {}. A hand-in holds your name and your answers{counts}. Nothing is sent: give \
         the file or the link to your lecturer.{kept}",
        exercise.questions.len()
    );
    let has_name = !exercise.student.trim().is_empty();
    html! {
        <section class="question" aria-label="Hand in">
            <h3 class="eyebrow">{ "Hand in" }</h3>
            <p class="hint">{ summary }</p>
            <TextField label="Your name" value={exercise.student.clone()} {on_change} />
            if let Some(text) = Option::clone(&link).filter(|_| has_name) {
                if text.len() > link::SAFE_LENGTH { <p class="hint">{ "Some mail cuts so long a link. The file is safer." }</p> }
                <Copyable label="Hand-in link" {text} />
            }
            <div class="actions">
                <Button label="Save the hand-in" icon={Icon::Download} primary=true disabled={!has_name} onclick={app.callback(save)} />
                if !has_name { <span class="hint">{ "Type your name first." }</span> }
                if exercise.has_answers() { <Button label="Clear my answers" quiet=true onclick={app.callback(clear)} /> }
            </div>
        </section>
    }
}

/// The date tells the lecturer which of two hand-ins is the later.
fn dated(request: &Request) -> Request {
    let mut request = Request { view: View::default(), ..request.clone() };
    request.exercise_mut().into_iter().for_each(|exercise| exercise.handed_in = seconds_since_1970());
    request
}

fn save(app: &App, (): ()) {
    let student = app.request.exercise().map_or("", |exercise| &exercise.student);
    let words = student.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).take(5);
    let name = words.chain(["hand-in"]).collect::<Vec<_>>().join("-") + link::FILE_SUFFIX;
    match link::to_file(&dated(&app.request)) {
        Ok(text) => download(&name, "application/json", &text),
        Err(error) => app.warn(error.to_string()),
    }
}

/// For a machine that the next student will use.
fn clear(app: &App, (): ()) {
    let before = app.request.technique.clone();
    let date = app.request.exercise().map_or(0, |exercise| exercise.handed_in);
    app.edit(move |request| {
        *request = request.clone().without_answers();
        request.exercise_mut().into_iter().for_each(|exercise| exercise.handed_in = date);
    });
    let undo = move |app: App| {
        let before = before.clone();
        app.edit(|request| request.technique = before);
    };
    app.tell("Cleared your answers.", Some(undo.into()));
}
