//! Whom the variants are for, and what they ask.

use crate::browser::read_file;
use crate::state::{App, use_app};
use crate::ui::{Button, Dialog, Mark, NumberField, Picker, TextField, Toggle, words};
use crate::views::exercise::form::Form;
use crate::views::options::Options as _;
use faultline_api::{Ask, PlantOptions, Question, Technique};
use faultline_class::roster;
use web_sys::File;
use yew::platform::spawn_local;
use yew::prelude::*;

#[component]
pub(super) fn Options() -> Html {
    let (app, is_open) = (use_app(), use_state(|| false));
    let Technique::Plant(options) = &app.request.technique else { return Html::default() };
    let (open, close) = (is_open.setter(), is_open.setter());
    let on_count = PlantOptions::setter(&app, |options, count| options.count = count);
    let forget = PlantOptions::chooser(&app, |options, ()| options.students.clear());
    html! {
        <>
            if options.students.is_empty() { <NumberField label="Variants" value={options.count} min=1 on_change={on_count} /> }
            <div class="actions plant-actions">
                <Button label="Questions…" onclick={move |()| open.set(true)} />
                if options.students.is_empty() {
                    <Picker label="Class list…" on_pick={app.callback(read_roster)} />
                } else {
                    <Button label="Remove the class list" onclick={forget} />
                }
                <Button label="Plant others" onclick={app.on(|request, ()| request.seed = request.seed.wrapping_add(1))} />
            </div>
            if *is_open { <Questions options={options.clone()} on_close={move |()| close.set(false)} /> }
        </>
    }
}

fn read_roster(app: &App, files: Vec<File>) {
    let app = app.clone();
    spawn_local(async move {
        let Some(file) = files.first() else { return };
        match read_file(&file.name(), file).await {
            Ok(text) => take_roster(&app, &text),
            Err(_) => app.warn(format!("{} cannot be read as a class list. Save it as CSV.", file.name())),
        }
    });
}

pub(crate) fn take_roster(app: &App, text: &str) {
    match roster::read(text) {
        Ok(students) => app.edit(|request| PlantOptions::change(request, |options| options.students = students)),
        Err(message) => app.warn(message),
    }
}

#[derive(PartialEq, Properties)]
struct QuestionsProps {
    options: PlantOptions,
    on_close: Callback<()>,
}

#[component]
fn Questions(QuestionsProps { options, on_close }: &QuestionsProps) -> Html {
    let app = use_app();
    let form = use_state(|| {
        let usual = [Ask::Input, Ask::Line(Vec::new()), Ask::Mend].map(Question::from);
        Form::new(
            if options.questions.is_empty() { &usual } else { &options.questions },
            options.sealed,
            &options.tools,
            true,
        )
    });
    let apply = PlantOptions::setter(&app, |options, form: Form| {
        options.questions = form.questions().unwrap_or_else(|_| options.questions.clone());
        (options.sealed, options.tools) = (form.is_sealed, form.tools);
    });
    let setter = form.setter();
    let on_change = apply.reform(move |form: Form| {
        setter.set(form.clone());
        form
    });
    html! {
        <Dialog title="The variants' questions" class="variant-questions" {on_close}>
            <div class="author-parts">
                <div>
                    <TextField
                        label="Title"
                        value={options.title.clone()}
                        on_change={PlantOptions::setter(&app, |options, title| options.title = title)}
                    />
                    { form.show(&on_change) }
                    if options.sealed || !options.students.is_empty() {
                        <h3 class="eyebrow">{ "The variants" }</h3>
                        <Toggle
                            label="Keep the constants, and change only names"
                            on={options.keep_constants}
                            on_change={PlantOptions::chooser(&app, |options, on| options.keep_constants = on)}
                        />
                    }
                    if let Err(message) = form.questions() {
                        <p role="alert">{ Mark::Error.html() }{ " " }{ words::with_code(&message) }</p>
                    }
                    <div class="actions"><Button label="Done" primary=true disabled={form.questions().is_err()} onclick={on_close} /></div>
                </div>
            </div>
        </Dialog>
    }
}
