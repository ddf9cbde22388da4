//! Making an exercise of the program at hand. The engine reads the questions, so a broken one is never shared.

use crate::browser::download;
use crate::engine::use_query;
use crate::shell::{Copyable, address, name_with};
use crate::state::{App, use_app};
use crate::ui::{Button, Dialog, Icon, Mark, TextField, Toggle, words};
use faultline_api::{Answer, Ask, Exercise, Findings, NO_SECRETS, Query, Question, Request, Technique, View, link};
use std::rc::Rc;
use yew::prelude::*;

/// A question's word, its label, and the field that completes it: a label and an example.
type Kind = (&'static str, &'static str, Option<(&'static str, &'static str)>);

const KINDS: [Kind; 6] = [
    ("input", "Give a failing input", None),
    ("line", "Pick the faulty line", Some(("Faulty lines", "9"))),
    ("mcds", "List the MCDs", None),
    ("mcs", "Is this set an MCS?", Some(("Set", "{7, 9} after {10}, or nothing to ask for an MCS"))),
    ("refute", "Refute an invariant", Some(("Claim", "return > 0"))),
    ("mend", "Mend the program", None),
];

#[derive(Clone, Default, PartialEq)]
struct Draft {
    is_asked: bool,
    detail: String,
    /// One a line.
    hints: String,
}

type Drafts = [Draft; KINDS.len()];

#[derive(PartialEq, Properties)]
pub(crate) struct AuthorProps {
    pub(crate) on_close: Callback<()>,
}

#[component]
pub(crate) fn Author(AuthorProps { on_close }: &AuthorProps) -> Html {
    let (app, title) = (use_app(), use_state(String::new));
    let drafts =
        use_state(|| KINDS.map(|(word, ..)| Draft { is_asked: matches!(word, "input" | "mend"), ..Draft::default() }));
    let request = exercise(&app.request, &title, &drafts).map(Rc::new);
    let asked = use_query(request.as_ref().unwrap_or(&app.request), request.is_ok().then_some(Query::Report));
    let trouble = |text: &str| html! { <p role="alert">{ Mark::Error.html() }{ " " }{ words::with_code(text) }</p> };
    let result = match (&request, asked.problems(), asked.answer()) {
        (Err(message), ..) => trouble(message),
        (_, [problem, ..], _) => trouble(&problem.message),
        (Ok(request), _, Some(Answer::Report(report))) => match &report.findings {
            Findings::Exercise(report) => html! { <>{ sharing(&app, request, on_close) }{ advice(&report.advice) }</> },
            _ => Html::default(),
        },
        _ => html! { <p class="hint">{ "Checking the questions…" }</p> },
    };
    let retitle = title.setter();
    html! {
        <Dialog title="Make an exercise" class="author" {on_close}>
            <div class="author-parts">
                <div>
                    <TextField label="Title" value={String::clone(&title)} on_change={move |text| retitle.set(text)} />
                    for index in 0..KINDS.len() { { fields(&drafts, index) } }
                </div>
                <div>{ result }</div>
            </div>
        </Dialog>
    }
}

fn fields(drafts: &UseStateHandle<Drafts>, index: usize) -> Html {
    fn on<T: 'static>(drafts: &UseStateHandle<Drafts>, index: usize, change: fn(&mut Draft, T)) -> Callback<T> {
        let drafts = drafts.clone();
        Callback::from(move |value| {
            let mut changed = Drafts::clone(&drafts);
            change(&mut changed[index], value);
            drafts.set(changed);
        })
    }
    let ((_, label, detail), draft) = (KINDS[index], &drafts[index]);
    html! {
        <div class="author-question" role="group" aria-label={label}>
            <Toggle {label} on={draft.is_asked} on_change={on(drafts, index, |draft, on| draft.is_asked = on)} />
            if let Some((label, placeholder)) = detail.filter(|_| draft.is_asked) {
                <TextField
                    {label}
                    {placeholder}
                    value={draft.detail.clone()}
                    on_change={on(drafts, index, |draft, text| draft.detail = text)}
                />
            }
            if draft.is_asked {
                <TextField
                    label="Hints"
                    placeholder="One a line, the gentlest first"
                    value={draft.hints.clone()}
                    on_change={on(drafts, index, |draft, text| draft.hints = text)}
                />
            }
        </div>
    }
}

fn exercise(request: &Request, title: &str, drafts: &Drafts) -> Result<Request, String> {
    let question = |((word, ..), draft): (&Kind, &Draft)| {
        let hints = draft.hints.lines().filter(|hint| !hint.trim().is_empty()).map(String::from).collect();
        Ok(Question { hints, ..format!("{word} {}", draft.detail).parse::<Ask>()?.into() })
    };
    let questions = KINDS.iter().zip(drafts).filter(|(_, draft)| draft.is_asked).map(question);
    let mut exercise =
        Exercise { title: title.into(), questions: questions.collect::<Result<_, String>>()?, ..Exercise::default() };
    if let Technique::Locate(options) = &request.technique {
        exercise.locate = faultline_api::LocateOptions {
            steer: Vec::new(),
            // The right answers must not change with a later release's choice of sizes.
            auto_deviations: false,
            auto_mcs_size: false,
            ..options.clone()
        };
    }
    // What the author has looked at in other techniques could give the answers away.
    let (technique, visited) = (Technique::Exercise(Box::new(exercise)), Vec::new());
    Ok(Request { technique, view: View::default(), visited, ..request.clone() })
}

fn sharing(app: &App, request: &Rc<Request>, on_close: &Callback<()>) -> Html {
    let (Ok(text), Ok(file)) = (address(request, ""), link::to_file(request)) else {
        return html! { <p role="alert">{ link::Error::TooLarge.to_string() }</p> };
    };
    let save = app.callback(move |app, ()| {
        download(&name_with(app, &format!(".exercise{}", link::FILE_SUFFIX)), "application/json", &file);
    });
    let (request, on_close) = (request.clone(), on_close.clone());
    let open = app.callback(move |app, ()| {
        on_close.emit(());
        app.open(Request::clone(&request), "the exercise");
    });
    html! {
        <>
            if text.len() > link::SAFE_LENGTH { <p class="hint">{ "Some mail cuts so long a link. A file is safer." }</p> }
            <Copyable label="Exercise link" {text} />
            <div class="actions">
                <Button label="Save as a file" icon={Icon::Download} onclick={save} />
                <Button label="Try it as a student" onclick={open} />
            </div>
        </>
    }
}

/// What an author should know before sharing.
pub(crate) fn advice(advice: &[String]) -> Html {
    html! {
        <>
            for text in advice {
                <div class="callout"><p>{ Mark::Warning.html() }{ " " }{ words::with_code(text) }</p></div>
            }
            <p class="hint">{ NO_SECRETS }</p>
        </>
    }
}
