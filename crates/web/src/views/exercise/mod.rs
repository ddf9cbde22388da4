//! An exercise, as a student sees it. It takes the place of all three panes, which would give its answers away.

mod author;
mod hand_in;
mod question;

pub(crate) use author::{Author, advice};

use crate::editor::{Editor, Marks};
use crate::state::{App, Status, use_app};
use crate::ui::{Button, Mark};
use faultline_api::{Ask, Exercise, Findings, MarkOutcome, Question, Request, Technique};
use yew::prelude::*;

pub(crate) fn of(request: &Request) -> Option<&Exercise> {
    if let Technique::Exercise(exercise) = &request.technique { Some(exercise) } else { None }
}

/// A callback that changes one question.
fn on_question<T: 'static>(app: &App, index: usize, change: impl Fn(&mut Question, T) + 'static) -> Callback<T> {
    app.on_typing(move |request, value| {
        if let Technique::Exercise(exercise) = &mut request.technique
            && let Some(question) = exercise.questions.get_mut(index)
        {
            change(question, value);
        }
    })
}

#[derive(PartialEq, Properties)]
pub(crate) struct ExerciseProps {
    /// Progress, Stop, and why there are no marks.
    pub(crate) activity: Html,
}

#[component]
pub(crate) fn ExercisePanes(ExerciseProps { activity }: &ExerciseProps) -> Html {
    let app = use_app();
    let Some(exercise) = of(&app.request) else { return Html::default() };
    let marks = match app.analysis.as_ref().map(|analysis| &analysis.report.findings) {
        Some(Findings::Exercise(report)) => &report.marks[..],
        _ => &[],
    };
    let is_fresh = app.status == Status::Done && !app.is_stale();
    let fix = exercise.questions.iter().position(|question| question.ask == Ask::Mend);
    let card = |(index, (question, mark)): (usize, (&Question, &faultline_api::Marked))| {
        let outcome = Some((mark.outcome, mark.reason.clone())).filter(|_| is_fresh);
        html! { <question::Card {index} question={question.clone()} prompt={mark.prompt.clone()} {outcome} /> }
    };
    html! {
        <div key={app.work_id.as_str()} class={classes!("exercise", fix.map(|_| "with-fix"))}>
            { original(&app, exercise) }
            { fix.map(|index| own_copy(&app, index, &exercise.questions[index])) }
            <section class="pane questions-pane" aria-label="Questions">
                { activity.clone() }
                <div class="findings" data-findings="">
                    if !exercise.title.is_empty() { <p class="lead">{ &exercise.title }</p> }
                    { for exercise.questions.iter().zip(marks).enumerate().map(card) }
                    if app.reading.is_none() && !marks.is_empty() {
                        <hand_in::HandIn
                            answered={marks.iter().filter(|mark| mark.outcome != MarkOutcome::Unanswered).count()}
                        />
                    }
                </div>
            </section>
        </div>
    }
}

/// It cannot be edited, so the questions' line numbers stay true.
fn original(app: &App, exercise: &Exercise) -> Html {
    let picker = exercise.questions.iter().position(|question| matches!(question.ask, Ask::Line(_)));
    let mut marks = Marks::default();
    if let Some(line) = picker.and_then(|index| exercise.questions[index].answer.trim().parse().ok()) {
        marks.gutter(line, Mark::Mcs, "The line that you picked");
    }
    let on_line = picker.map(|index| on_question(app, index, |it, line: u32| it.answer = line.to_string()));
    let name = if app.request.file_name.is_empty() { "Program" } else { &app.request.file_name };
    html! {
        <section class="pane" aria-label="Program">
            <div class="pane-bar"><h2>{ name }</h2></div>
            <Editor
                label="Program"
                text={app.request.source.clone()}
                language={app.language()}
                marks={Some(marks)}
                read_only=true
                on_change={Callback::noop()}
                on_line={on_line.unwrap_or_default()}
            />
        </section>
    }
}

fn own_copy(app: &App, index: usize, question: &Question) -> Html {
    let is_untouched = question.answer.is_empty();
    let reset = on_question(app, index, |question, ()| question.answer.clear());
    // An empty answer is no answer, and shows the original. A student who clears the editor must see it clear.
    let on_change =
        on_question(app, index, |it, text: String| it.answer = if text.is_empty() { "\n".into() } else { text });
    html! {
        <section class="pane fix-pane" aria-label="Your fix">
            <div class="pane-bar">
                <h2>{ "Your fix" }</h2>
                <Button label="Start again" quiet=true disabled={is_untouched} onclick={reset} />
            </div>
            <Editor
                label="Your fix"
                text={if is_untouched { &app.request.source } else { &question.answer }.clone()}
                language={app.language()}
                marks={Some(Marks::default())}
                {on_change}
            />
        </section>
    }
}
