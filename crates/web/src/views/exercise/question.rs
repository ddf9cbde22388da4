//! One question: its field, its hints, and the engine's reason once the student asks for it.

use super::on_question;
use crate::state::{App, use_app};
use crate::ui::{Button, Mark, words};
use faultline_api::{Ask, Column, MCS_CHOICES, MarkOutcome, Question, Secrecy};
use faultline_class::points;
use web_sys::{HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub(super) struct CardProps {
    pub(super) index: usize,
    pub(super) question: Question,
    pub(super) prompt: String,
    /// With its reason. `None` while the answer is being marked.
    pub(super) outcome: Option<(MarkOutcome, String)>,
}

#[component]
pub(super) fn Card(CardProps { index, question, prompt, outcome }: &CardProps) -> Html {
    let (app, checked, shown) = (use_app(), use_state(|| None::<String>), use_mut_ref(|| None));
    // Marks lapse while any answer is typed, but this one's stands for as long as its own answer does.
    if let Some(outcome) = outcome {
        *shown.borrow_mut() = Some((question.answer.clone(), outcome.clone()));
    }
    let known = shown.borrow().clone().filter(|(answer, _)| *answer == question.answer).map(|(_, outcome)| outcome);
    let is_checked = checked.as_ref() == Some(&question.answer);
    let (answer, is_sealed) =
        (question.answer.clone(), app.request.exercise().is_some_and(|it| it.secrecy == Secrecy::Sealed));
    let is_written = matches!(question.ask, Ask::Text(_));
    let is_a_try = !is_checked && !is_sealed && !answer.trim().is_empty();
    let count_try = on_question(&app, *index, |question, ()| question.tries = question.tries.saturating_add(1));
    let onsubmit = move |event: SubmitEvent| {
        event.prevent_default();
        checked.set(Some(answer.clone()));
        if is_a_try {
            count_try.emit(());
        }
    };
    let has_weights = app.request.exercise().is_some_and(|it| it.questions.iter().any(|other| other.weight != 1.0));
    let (used, total) = (question.hints_used.min(question.hints.len()), question.hints.len());
    html! {
        <form class="question" data-question={question.ask.name()} {onsubmit}>
            <h3 class="prose">{ format!("{}. ", index + 1) }{ words::with_code(prompt) }
                if has_weights { { " " }<span class="hint worth">{ worth(question.weight) }</span> }
            </h3>
            { field(&app, *index, question) }
            for hint in &question.hints[..used] { <p class="callout prose"><span>{ words::with_code(hint) }</span></p> }
            <div class="actions">
                if !is_written { <button type="submit" class="button">{ "Check" }</button> }
                if used < total {
                    <Button
                        label={format!("Hint {} of {total}", used + 1)}
                        quiet=true
                        onclick={on_question(&app, *index, move |question, ()| question.hints_used = used + 1)}
                    />
                }
            </div>
            <div role="status">if is_checked { { feedback(known) } }</div>
        </form>
    }
}

fn worth(weight: f64) -> String {
    format!("{} point{}", points(weight), if weight == 1.0 { "" } else { "s" })
}

pub(super) fn input_example(app: &App) -> String {
    let columns = app.signature().map(|entry| entry.input_columns()).unwrap_or_default();
    let example = |column: &Column| match column {
        Column::Stdin if columns.len() == 1 => "What the program reads".to_owned(),
        Column::Stdin => "stdin = \"…\"".to_owned(),
        other => format!("{} = …", other.title()),
    };
    columns.iter().map(example).collect::<Vec<_>>().join(", ")
}

fn tests_example(app: &App) -> String {
    let columns = app.signature().map(|entry| [entry.input_columns(), entry.answer_columns()].concat());
    let titles: Vec<_> = columns.iter().flatten().map(Column::title).collect();
    format!("{}\nType that heading, and then a row for each test.", titles.join(", "))
}

fn field(app: &App, index: usize, question: &Question) -> Html {
    let set = on_question(app, index, |question, answer| question.answer = answer);
    let label = format!("Answer {}", index + 1);
    let lines = |class: &'static str, placeholder: String, least: usize| {
        let oninput = set.reform(|event: InputEvent| event.target_unchecked_into::<HtmlTextAreaElement>().value());
        let (rows, spellcheck) =
            (question.answer.split('\n').count().clamp(least, 12).to_string(), (class == "words").to_string());
        html! {
            <label class={classes!("field", "wide", class)}>
                <textarea aria-label={label.clone()} autocapitalize="off" {spellcheck} {rows} {placeholder} value={question.answer.clone()} {oninput} />
            </label>
        }
    };
    let placeholder = match &question.ask {
        Ask::Mend => return html! { <p class="hint">{ "Edit the copy under “Your fix”." }</p> },
        Ask::Mcs { set: asked, .. } if !asked.is_empty() => {
            let choice = |(value, label): (&'static str, &'static str)| {
                let (checked, onchange) = (question.answer == value, set.reform(move |_| value.into()));
                html! { <label><input type="radio" name="choice" {checked} {onchange} />{ label }</label> }
            };
            return MCS_CHOICES.into_iter().map(choice).collect();
        }
        Ask::Text(_) => return lines("words", "In your own words".into(), 4),
        Ask::Tests => return lines("code", tests_example(app), 4),
        Ask::Input | Ask::Refute(_) | Ask::Shrink if app.signature().is_some_and(|entry| entry.reads_stdin) => {
            return lines("code", input_example(app), 2);
        }
        Ask::Input | Ask::Refute(_) | Ask::Shrink => input_example(app),
        Ask::Line(_) => "Its number, or click beside it".into(),
        Ask::Score(..) | Ask::Mutation(..) => "Such as 0.75 or 3/4".into(),
        Ask::Ranking(..) | Ask::Slice(..) => "Line numbers, with commas".into(),
        Ask::Mcds => "{3}, {4, 5:2}, where 5:2 is line 5 in iteration 2".into(),
        _ => String::new(),
    };
    html! {
        <label class="field wide">
            <input
                type="text"
                aria-label={label}
                autocomplete="off"
                autocapitalize="off"
                spellcheck="false"
                {placeholder}
                value={question.answer.clone()}
                oninput={set.reform(|event: InputEvent| event.target_unchecked_into::<HtmlInputElement>().value())}
            />
        </label>
    }
}

fn feedback(outcome: Option<(MarkOutcome, String)>) -> Html {
    let Some((outcome, reason)) = outcome else { return html! { <p class="hint">{ "Checking…" }</p> } };
    verdict(outcome, &reason)
}

pub(crate) fn verdict(outcome: MarkOutcome, reason: &str) -> Html {
    let (mark, word) = match outcome {
        MarkOutcome::Right => (Mark::Pass, " Right. "),
        MarkOutcome::Partly => (Mark::Suspect, " Partly right. "),
        MarkOutcome::Wrong => (Mark::Fail, " Not right. "),
        MarkOutcome::Undecided => (Mark::Warning, " Undecided. "),
        MarkOutcome::Pending => (Mark::Trusted, " Not marked yet. "),
        MarkOutcome::Unanswered => (Mark::Warning, " There is no answer."),
    };
    html! {
        <p class="prose" data-outcome={outcome.name()}>{ mark.html() }<b>{ word }</b>{ words::with_code(reason) }</p>
    }
}
