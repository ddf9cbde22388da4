//! An exercise, as a student sees it. It takes the place of all three panes, which would give its answers away.

mod author;
pub(crate) mod form;
mod hand_in;
mod public_tests;
mod question;
mod tools;

pub(crate) use author::{Author, advice};
pub(crate) use question::verdict;

use crate::browser::Store;
use crate::editor::{Editor, Marks};
use crate::state::{App, Status, use_app};
use crate::supporting;
use crate::ui::{Button, Mark};
use faultline_api::{Ask, Exercise, Findings, MarkOutcome, Question, Request, Secrecy};
use yew::prelude::*;

/// The student's own copy of the program, once they have changed it.
pub(crate) fn fix(request: &Request) -> Option<&str> {
    let question = request.exercise()?.questions.iter().find(|question| question.ask == Ask::Mend)?;
    Some(question.answer.as_str()).filter(|answer| !answer.is_empty())
}

/// A callback that changes one question.
fn on_question<T: 'static>(app: &App, index: usize, change: impl Fn(&mut Question, T) + 'static) -> Callback<T> {
    app.on_typing(move |request, value| {
        if let Some(question) = request.exercise_mut().and_then(|exercise| exercise.questions.get_mut(index)) {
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
    let Some(exercise) = app.request.exercise() else { return Html::default() };
    let marks = match app.analysis.as_ref().map(|analysis| &analysis.report.findings) {
        Some(Findings::Exercise(report)) => &report.marks[..],
        _ => &[],
    };
    let is_fresh = app.status == Status::Done && !app.is_stale();
    let fix = exercise.questions.iter().position(|question| question.ask == Ask::Mend);
    let can_keep = Store::Lasting.is_usable();
    let has_bench = fix.is_some() || !tools::tabs(&app.request).is_empty();
    let card = |(index, (question, mark)): (usize, (&Question, &faultline_api::Marked))| {
        let outcome = Some((mark.outcome, mark.reason.clone())).filter(|_| is_fresh);
        html! { <question::Card {index} question={question.clone()} prompt={mark.prompt.clone()} {outcome} /> }
    };
    let onclick = app.callback(supporting::return_to_program);
    html! {
        <div key={app.work_id.as_str()} class={classes!("exercise", has_bench.then_some("with-fix"))} {onclick}>
            { original(&app, exercise) }
            if has_bench { { bench(&app, exercise, fix) } }
            <section class="pane questions-pane" aria-label="Questions">
                { activity.clone() }
                <div class="findings" data-findings="">
                    if !exercise.title.is_empty() { <p class="lead">{ &exercise.title }</p> }
                    { keeping(exercise, can_keep) }
                    { for exercise.questions.iter().zip(marks).enumerate().map(card) }
                    if app.reading.is_none() && exercise.secrecy != Secrecy::Key && !marks.is_empty() {
                        <hand_in::HandIn
                            {can_keep}
                            answered={marks.iter().filter(|mark| mark.outcome != MarkOutcome::Unanswered).count()}
                        />
                    }
                </div>
            </section>
        </div>
    }
}

/// What becomes of the answers, where that is not what one would expect.
fn keeping(exercise: &Exercise, can_keep: bool) -> Html {
    let warning = match exercise.secrecy {
        Secrecy::Key => "This is the key, with the answers. Share gives the students' link, which has none.",
        _ if !can_keep => {
            "This browser does not let the page keep your answers. Save the hand-in before you leave, and open it to go on."
        }
        _ => return Html::default(),
    };
    html! { <div class="callout"><p>{ Mark::Warning.html() }{ " " }{ warning }</p></div> }
}

/// It cannot be edited, so the questions' line numbers stay true.
fn original(app: &App, exercise: &Exercise) -> Html {
    let picker = exercise.questions.iter().position(|question| matches!(question.ask, Ask::Line(_)));
    let mut marks = Marks::default();
    if let Some(line) = picker.and_then(|index| exercise.questions[index].answer.trim().parse().ok()) {
        marks.gutter(line, Mark::Mcs, "The line that you picked");
    }
    let on_line = picker.map(|index| on_question(app, index, |it, line: u32| it.answer = line.to_string()));
    let editor = html! {
        <Editor
            label="Program"
            text={app.request.source.clone()}
            language={app.language()}
            marks={Some(marks)}
            read_only=true
            linked={!exercise.tools.is_empty()}
            on_change={Callback::noop()}
            on_line={on_line.unwrap_or_default()}
        />
    };
    html! {
        <section class="pane" aria-label="Program">
            <div class="pane-bar">{ supporting::tabs(app) }</div>
            { supporting::editors(app, editor) }
        </section>
    }
}

/// The middle pane: the student's fix, and the tools that the author allows.
fn bench(app: &App, exercise: &Exercise, fix: Option<usize>) -> Html {
    const FIX: &str = "Your fix";
    let names: Vec<_> = fix.map(|_| FIX).into_iter().chain(tools::tabs(&app.request)).collect();
    let current = *names.iter().find(|name| **name == app.request.view.figure).unwrap_or(&names[0]);
    let tab = |&name: &&'static str| {
        let onclick = app.on(move |request, _| request.view.figure = name.into());
        html! { <button type="button" class="tab" aria-current={(name == current).to_string()} {onclick}>{ name }</button> }
    };
    let fix = fix.map(|index| (index, &exercise.questions[index]));
    html! {
        <section class="pane fix-pane" aria-label={if names == [FIX] { FIX } else { "Workbench" }}>
            <div class="pane-bar">
                if names.len() == 1 { <h2>{ current }</h2> } else { { for names.iter().map(tab) } }
                if let Some((index, question)) = fix.filter(|_| current == FIX) {
                    <Button
                        label="Start again"
                        quiet=true
                        disabled={question.answer.is_empty()}
                        onclick={on_question(app, index, |question, ()| question.answer.clear())}
                    />
                }
            </div>
            // The editor stays while a tool is in use, so that it can still undo.
            if let Some((index, question)) = fix { <div class="fix" hidden={current != FIX}>{ own_copy(app, index, question) }</div> }
            <tools::Tools tab={current} />
        </section>
    }
}

fn own_copy(app: &App, index: usize, question: &Question) -> Html {
    // An empty answer is no answer, and shows the original. A student who clears the editor must see it clear.
    let on_change =
        on_question(app, index, |it, text: String| it.answer = if text.is_empty() { "\n".into() } else { text });
    html! {
        <Editor
            label="Your fix"
            text={if question.answer.is_empty() { &app.request.source } else { &question.answer }.clone()}
            language={app.language()}
            marks={Some(Marks::default())}
            {on_change}
        />
    }
}
