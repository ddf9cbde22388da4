//! One question: its field, its hints, and the engine's reason once the student asks for it.

use super::on_question;
use crate::state::{App, use_app};
use crate::ui::{Button, Mark, words};
use faultline_api::{Ask, MCS_CHOICES, MarkOutcome, Question};
use web_sys::HtmlInputElement;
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
    let answer = question.answer.clone();
    let onsubmit = move |event: SubmitEvent| {
        event.prevent_default();
        checked.set(Some(answer.clone()));
    };
    let (used, total) = (question.hints_used.min(question.hints.len()), question.hints.len());
    html! {
        <form class="question" data-question={question.ask.name()} {onsubmit}>
            <h3 class="prose">{ format!("{}. ", index + 1) }{ words::with_code(prompt) }</h3>
            { field(&app, *index, question) }
            for hint in &question.hints[..used] { <p class="callout prose"><span>{ words::with_code(hint) }</span></p> }
            <div class="actions">
                <button type="submit" class="button">{ "Check" }</button>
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

fn field(app: &App, index: usize, question: &Question) -> Html {
    let set = on_question(app, index, |question, answer| question.answer = answer);
    let parameters = app.analysis.iter().flat_map(|analysis| &analysis.report.parameters);
    let placeholder = match &question.ask {
        Ask::Mend => return html! { <p class="hint">{ "Edit the copy under “Your fix”." }</p> },
        Ask::Mcs { set: asked, .. } if !asked.is_empty() => {
            let choice = |(value, label): (&'static str, &'static str)| {
                let (checked, onchange) = (question.answer == value, set.reform(move |_| value.into()));
                html! { <label><input type="radio" name="choice" {checked} {onchange} />{ label }</label> }
            };
            return MCS_CHOICES.into_iter().map(choice).collect();
        }
        Ask::Input | Ask::Refute(_) => parameters.map(|name| format!("{name} = …")).collect::<Vec<_>>().join(", "),
        Ask::Line(_) => "Its number, or click beside it".into(),
        Ask::Score(..) => "Such as 0.75 or 3/4".into(),
        Ask::Ranking(..) => "Line numbers, with commas".into(),
        Ask::Mcds => "{3}, {4, 5:2}, where 5:2 is line 5 in iteration 2".into(),
        _ => String::new(),
    };
    html! {
        <label class="field wide">
            <input
                type="text"
                aria-label={format!("Answer {}", index + 1)}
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
    let (mark, word) = match outcome {
        MarkOutcome::Right => (Mark::Pass, " Right. "),
        MarkOutcome::Wrong => (Mark::Fail, " Not right. "),
        MarkOutcome::Undecided => (Mark::Warning, " Undecided. "),
        MarkOutcome::Unanswered => (Mark::Warning, " There is no answer yet."),
    };
    html! {
        <p class="prose" data-outcome={outcome.name()}>{ mark.html() }<b>{ word }</b>{ words::with_code(&reason) }</p>
    }
}
