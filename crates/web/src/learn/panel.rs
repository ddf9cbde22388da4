//! A lesson's step, in a band above the panes, and a course or a glossary, in a dialog.

use super::shelf::Shelf;
use super::{Document, follow, markdown, open_index};
use crate::browser::{Claim, use_clicker};
use crate::state::{Action, App, use_app};
use crate::ui::{Button, Dialog, Icon};
use std::rc::Rc;
use yew::prelude::*;

fn text(app: &App, document: &Rc<Document>, markdown: &str) -> Html {
    let from = document.clone();
    let on_link = app.callback(move |app, path: String| {
        follow(app, from.shelf.clone(), &path, Some(from.clone()).filter(|page| page.requests.is_empty()));
    });
    markdown::render(markdown, &on_link)
}

#[component]
pub(crate) fn PageDialog() -> Html {
    let app = use_app();
    let Some(page) = &app.page else { return Html::default() };
    let title = if page.lesson.title.is_empty() { "Learn" } else { &page.lesson.title }.to_owned();
    let back = |course: Rc<Document>| {
        let onclick = app.callback(move |app, ()| app.dispatch(Action::Read(Some(course.clone()))));
        html! { <Button label="Back" icon={Icon::Previous} quiet=true {onclick} /> }
    };
    html! {
        <Dialog
            key={title.as_str()}
            title={title.clone()}
            class="course"
            on_close={app.callback(|app, ()| app.dispatch(Action::Read(None)))}
        >
            { page.course.clone().map(back) }
            <div class="lesson-text" tabindex="0">{ text(&app, page, &page.lesson.introduction) }</div>
        </Dialog>
    }
}

#[component]
pub(crate) fn LessonPanel() -> Html {
    let app = use_app();
    let advance = app.callback(|app, by| app.reading.iter().for_each(|reading| reading.advance(app, by)));
    use_clicker(app.reading.as_ref().map(|_| advance.clone()), Claim::Lesson);
    let Some(reading) = &app.reading else { return Html::default() };
    let (document, index) = (&reading.document, reading.slide);
    let (lesson, slide) = (&document.lesson, &document.lesson.slides[index]);
    let steps = |end| lesson.slides[..end].iter().filter(|slide| !slide.is_answer).count();
    let course = document.course.clone();
    let finish = app.callback(move |app, ()| {
        app.dispatch(Action::Learn(None));
        if course.is_some() { app.dispatch(Action::Read(course.clone())) } else { open_index(app) }
    });
    let (label, onclick) = match lesson.slides.get(index + 1) {
        Some(next) => (if next.is_answer { "Show the answer" } else { "Next step" }, advance.reform(|()| 1)),
        None => ("Finish", finish),
    };
    let introduction = if index == 0 { &*lesson.introduction } else { "" };
    html! {
        <section class="lesson" aria-label="Lesson">
            <div class="lesson-title">
                <p class="eyebrow">
                    { format!("Step {} of {}", steps(index + 1), steps(lesson.slides.len())) }
                    { if slide.is_answer { " · Answer" } else { "" } }
                </p>
                <h2>{ &slide.title }</h2>
                <p class="hint">{ &lesson.title }</p>
            </div>
            <div class="lesson-body" aria-live="polite">
                <div key={index} class="lesson-text" tabindex="0">
                    { text(&app, document, introduction) }{ text(&app, document, &slide.text) }
                </div>
            </div>
            <div class="lesson-controls">
                <Button
                    label="Go back"
                    icon={Icon::Previous}
                    icon_only=true
                    disabled={index == 0}
                    onclick={advance.reform(|()| -1)}
                />
                <Button {label} primary=true {onclick} />
                <Button
                    label="Glossary"
                    quiet=true
                    onclick={app.callback(|app, ()| follow(app, Shelf::built_in(), "glossary.md", None))}
                />
                <Button
                    label="Leave the lesson"
                    icon={Icon::Close}
                    icon_only=true
                    quiet=true
                    onclick={app.callback(|app, ()| app.dispatch(Action::Learn(None)))}
                />
            </div>
        </section>
    }
}
