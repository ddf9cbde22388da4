//! Handing in: the exercise with its answers, as a link or a file.

use crate::browser::download;
use crate::shell::{Copyable, address};
use crate::state::{App, use_app};
use crate::ui::{Button, Icon, TextField};
use faultline_api::{Technique, link};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub(super) struct HandInProps {
    pub(super) answered: usize,
}

#[component]
pub(super) fn HandIn(HandInProps { answered }: &HandInProps) -> Html {
    let app = use_app();
    let Some(exercise) = super::of(&app.request) else { return Html::default() };
    let on_change = app.on_typing(|request, name| {
        if let Technique::Exercise(exercise) = &mut request.technique {
            exercise.student = name;
        }
    });
    let link = address(&app.request, "").ok().filter(|link| link.len() <= link::SAFE_LENGTH);
    let summary = format!(
        "You have answered {answered} of {}. A hand-in holds your name, your answers and the hints that you used. \
         Nothing is sent: give the file or the link to your lecturer.",
        exercise.questions.len()
    );
    html! {
        <section class="question" aria-label="Hand in">
            <h3 class="eyebrow">{ "Hand in" }</h3>
            <p class="hint">{ summary }</p>
            <TextField label="Your name" value={exercise.student.clone()} {on_change} />
            if let Some(text) = link { <Copyable label="Hand-in link" {text} /> }
            <div class="actions">
                <Button label="Save the hand-in" icon={Icon::Download} primary=true onclick={app.callback(save)} />
            </div>
        </section>
    }
}

fn save(app: &App, (): ()) {
    let student = super::of(&app.request).map_or("", |exercise| &exercise.student);
    let words = student.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).take(5);
    let name = words.chain(["hand-in"]).collect::<Vec<_>>().join("-") + link::FILE_SUFFIX;
    match link::to_file(&app.request) {
        Ok(text) => download(&name, "application/json", &text),
        Err(error) => app.warn(error.to_string()),
    }
}
