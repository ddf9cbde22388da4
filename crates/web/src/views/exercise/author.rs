//! Making an exercise of the program at hand, or editing one. The engine reads the questions, so a broken one is never
//! shared.

use super::form::Form;
use crate::browser::{download, kept};
use crate::engine::use_query;
use crate::shell::{Copyable, address, name_with};
use crate::state::{App, drafts, history, use_app};
use crate::ui::{Button, Dialog, Icon, Mark, TextField, words};
use faultline_api::{
    Answer, Ask, Exercise, ExerciseReport, Findings, LocateOptions, NO_SECRETS, Query, Request, SEALED, Secrecy,
    Technique, View, link,
};
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use yew::prelude::*;

/// The tab keeps each work's [`Writing`] under this name.
const KEPT: &str = "author";
const NO_KEY: &str =
    "This is the students' copy of a sealed exercise, which holds no answers. Open its key to edit it.";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Writing {
    title: String,
    form: Form,
    /// While the author tries the students' copy, this is their own.
    key: Option<Request>,
}

impl Writing {
    fn of(request: &Request) -> Self {
        let usual = Exercise { questions: vec![Ask::Input.into(), Ask::Mend.into()], ..Exercise::default() };
        let Exercise { title, questions, secrecy, tools, .. } = request.exercise().unwrap_or(&usual);
        Self { title: title.clone(), form: Form::new(questions, *secrecy != Secrecy::Open, tools, false), key: None }
    }

    /// The author's own copy.
    fn exercise(&self, request: &Request) -> Result<Request, String> {
        let request = self.key.as_ref().unwrap_or(request).clone().without_answers();
        let mut exercise = Exercise {
            title: self.title.clone(),
            questions: self.form.questions()?,
            secrecy: if self.form.is_sealed { Secrecy::Key } else { Secrecy::Open },
            tools: self.form.tools.clone(),
            ..request.exercise().cloned().unwrap_or_default()
        };
        if let Technique::Locate(options) = &request.technique {
            // The right answers must not change with a later release's choice of sizes.
            exercise.locate =
                LocateOptions { steer: Vec::new(), auto_deviations: false, auto_mcs_size: false, ..options.clone() };
        }
        // What the author has looked at in other techniques could give the answers away.
        let (technique, visited) = (Technique::Exercise(Box::new(exercise)), Vec::new());
        Ok(Request { technique, view: View::default(), visited, ..request })
    }
}

#[derive(PartialEq, Properties)]
pub(crate) struct AuthorProps {
    pub(crate) on_close: Callback<()>,
}

#[component]
pub(crate) fn Author(AuthorProps { on_close }: &AuthorProps) -> Html {
    let app = use_app();
    let writing = use_state(|| kept::get(KEPT, &app.work_id).unwrap_or_else(|| Writing::of(&app.request)));
    let lacks_key = writing.key.is_none() && app.request.exercise().is_some_and(|it| it.secrecy == Secrecy::Sealed);
    let own = use_memo((Writing::clone(&writing), app.request.clone()), |(writing, request)| {
        if lacks_key { Err(NO_KEY.to_owned()) } else { writing.exercise(request).map(Rc::new) }
    });
    let asked = use_query(Result::as_ref(&own).unwrap_or(&app.request), own.is_ok().then_some(Query::Report));
    let report = match asked.answer() {
        Some(Answer::Report(report)) if let Findings::Exercise(report) = &report.findings => Some(report),
        _ => None,
    };
    // A sealed link can be copied before its key is saved, and must not be left without one.
    let key = Result::clone(&own).ok().filter(|_| report.is_some_and(|report| report.handout.is_some()));
    use_effect_with((key, app.work_id.clone()), |(key, id)| {
        if let Some(key) = key {
            drafts::save(&format!("key of {id}"), key);
        }
    });

    let title = if app.request.exercise().is_some() { "Edit the exercise" } else { "Make an exercise" };
    let trouble = |text: &str| html! { <p role="alert">{ Mark::Error.html() }{ " " }{ words::with_code(text) }</p> };
    if lacks_key {
        return html! { <Dialog {title} {on_close}>{ trouble(NO_KEY) }</Dialog> };
    }
    let result = match (&*own, asked.problems(), report) {
        (Err(message), ..) => trouble(message),
        (_, [problem, ..], _) => trouble(&problem.message),
        (Ok(own), _, Some(report)) => sharing(&app, &writing, own, report, on_close),
        _ => html! { <p class="hint">{ "Checking the questions…" }</p> },
    };
    let (setter, before) = (writing.setter(), Writing::clone(&writing));
    let change = app.callback(move |app, writing: Writing| {
        kept::put(KEPT, &app.work_id, &writing);
        setter.set(writing);
    });
    let untitled = before.clone();
    let retitle = change.reform(move |title| Writing { title, ..untitled.clone() });
    html! {
        <Dialog {title} class="author" {on_close}>
            <div class="author-parts">
                <div>
                    <TextField label="Title" value={writing.title.clone()} on_change={retitle} />
                    { writing.form.show(&change.reform(move |form| Writing { form, ..before.clone() })) }
                </div>
                <div class="author-result">{ result }</div>
            </div>
        </Dialog>
    }
}

fn sharing(app: &App, writing: &Writing, own: &Rc<Request>, report: &ExerciseReport, on_close: &Callback<()>) -> Html {
    let too_large = || html! { <p role="alert">{ link::Error::TooLarge.to_string() }</p> };
    let Ok(given) = report.handout.as_deref().map_or_else(|| Ok(Request::clone(own)), link::decode) else {
        return too_large();
    };
    let (Ok(text), Ok(file), Ok(key)) = (address(&given, ""), link::to_file(&given), link::to_file(own)) else {
        return too_large();
    };
    let save = |ending: &'static str, text: String| {
        app.callback(move |app, ()| {
            download(&name_with(app, &format!("{ending}{}", link::FILE_SUFFIX)), "application/json", &text)
        })
    };
    let is_sealed = report.handout.is_some();
    let (writing, on_close) =
        (Writing { key: is_sealed.then(|| Request::clone(own)), ..writing.clone() }, on_close.clone());
    let open = app.callback(move |app, ()| {
        on_close.emit(());
        app.open(given.clone(), "the exercise");
        kept::put(KEPT, &history::entry().unwrap_or_default(), &writing);
    });
    html! {
        <>
            if text.len() > link::SAFE_LENGTH { <p class="hint">{ "Some mail cuts so long a link. A file is safer." }</p> }
            <Copyable label="Exercise link" {text} />
            <div class="actions">
                if is_sealed { <Button label="Save the key" icon={Icon::Download} primary=true onclick={save(".key", key)} /> }
                <Button label={if is_sealed { "Save the students' file" } else { "Save as a file" }} icon={Icon::Download} onclick={save(".exercise", file)} />
                <Button label="Try it as a student" onclick={open} />
            </div>
            { advice(&report.advice, is_sealed) }
        </>
    }
}

/// What an author should know before sharing.
pub(crate) fn advice(advice: &[String], is_sealed: bool) -> Html {
    html! {
        <>
            for text in advice {
                <div class="callout"><p>{ Mark::Warning.html() }{ " " }{ words::with_code(text) }</p></div>
            }
            <p class="hint">{ if is_sealed { SEALED } else { NO_SECRETS } }</p>
        </>
    }
}
