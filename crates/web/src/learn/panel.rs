//! A lesson's step, in a band above the panes, and a course or a glossary, in a dialog.

use super::markdown::{self, Links};
use super::place::Place;
use super::progress::Progress;
use super::{Document, follow, go_up, open_index, reading, show_page};
use crate::browser::{Claim, use_clicker};
use crate::state::{App, use_app};
use crate::ui::{Button, Dialog, Icon, Mark};
use std::rc::Rc;
use yew::prelude::*;

fn text(app: &App, document: &Rc<Document>, markdown: &str) -> Html {
    let from = document.clone();
    let follow = app.callback(move |app, path: String| {
        let trail = if from.requests.is_empty() {
            [&from.trail[..], std::slice::from_ref(&from.place)].concat()
        } else {
            Vec::new()
        };
        follow(app, from.place.beside(&path), trail);
    });
    markdown::render(markdown, &Links { follow, badge: &|path| badge(&Progress::of(&document.place.beside(path))) })
}

fn badge(progress: &Progress) -> Html {
    html! {
        if progress.is_done {
            <span class="lesson-progress">{ Mark::Pass.html() }{ "done" }</span>
        } else if progress.slide > 0 {
            <span class="lesson-progress">{ format!("at step {} of {}", progress.step, progress.steps) }</span>
        }
    }
}

#[component]
pub(crate) fn PageDialog() -> Html {
    let app = use_app();
    let Some(page) = &app.page else { return Html::default() };
    let title = if page.lesson.title.is_empty() { "Learn" } else { &page.lesson.title }.to_owned();
    let from = page.clone();
    let back = app.callback(move |app, ()| {
        go_up(app, &from);
    });
    html! {
        <Dialog
            key={title.as_str()}
            title={title.clone()}
            class="course"
            on_close={app.callback(|app, ()| show_page(app, None))}
        >
            if !page.trail.is_empty() { <Button label="Back" icon={Icon::Previous} quiet=true onclick={back} /> }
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
    let finished = document.clone();
    let finish = app.callback(move |app, ()| {
        reading::leave(app);
        if !go_up(app, &finished) {
            open_index(app);
        }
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
                    { format!("Step {} of {}", reading.step(), reading.steps()) }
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
                    onclick={app.callback(|app, ()| follow(app, Place::BuiltIn("glossary.md".into()), Vec::new()))}
                />
                <Button
                    label="Leave the lesson"
                    icon={Icon::Close}
                    icon_only=true
                    quiet=true
                    onclick={app.callback(|app, ()| reading::leave(app))}
                />
            </div>
        </section>
    }
}
