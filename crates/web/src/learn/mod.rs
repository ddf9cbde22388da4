//! Learn: lessons, courses and the glossary. They are Markdown files, fetched from the site or opened by the visitor.

mod markdown;
mod panel;
mod shelf;

pub(crate) use panel::{LessonPanel, PageDialog};

use crate::browser::parameter;
use crate::state::{Action, App, Pane, history};
use faultline_api::lesson::Lesson;
use faultline_api::{Request, View};
use shelf::Shelf;
use std::rc::Rc;
use yew::platform::spawn_local;

/// A lesson with all that it needs, or a page if it has no slides.
pub(crate) struct Document {
    lesson: Lesson,
    /// One for each slide.
    requests: Vec<Request>,
    /// Where its links lead from.
    shelf: Shelf,
    /// The page that led here.
    course: Option<Rc<Document>>,
}

/// Where the visitor is in a lesson.
#[derive(Clone)]
pub(crate) struct Reading {
    document: Rc<Document>,
    slide: usize,
}

/// The list of the built-in lessons.
pub(crate) fn open_index(app: &App) {
    open_lesson(app, "index.md");
}

/// A built-in lesson, by its file's name.
pub(crate) fn open_lesson(app: &App, name: &str) {
    follow(app, Shelf::built_in(), name, None);
}

/// `?learn` opens the list, and `?learn=NAME` one lesson.
pub(crate) fn arrive(app: &App) {
    if let Some(name) = parameter("learn") {
        open_lesson(app, &format!("{}.md", if name.is_empty() { "index" } else { &name }));
    }
}

pub(crate) fn is_lesson(name: &str) -> bool {
    name.to_ascii_lowercase().ends_with(".md")
}

/// Whether files are opened for their Markdown. A README that comes with a program has no steps, and is not.
pub(crate) fn is_course(files: &[(String, String)]) -> bool {
    let has_steps = |text: &str| !Lesson::parse(text).is_ok_and(|lesson| lesson.slides.is_empty());
    files.iter().all(|(name, _)| is_lesson(name)) || files.iter().any(|(name, text)| is_lesson(name) && has_steps(text))
}

pub(crate) fn open_path(app: &App, path: &str) {
    follow(app, Shelf::site(), path, None);
}

/// Of several lessons, the one that opens is a course that links to the others.
pub(crate) fn open_files(app: &App, files: &[(String, String)]) {
    let lessons = || files.iter().filter(|(name, _)| is_lesson(name));
    let links =
        |(_, text): &&(String, String)| lessons().filter(|(name, _)| text.contains(&format!("{name})"))).count();
    if let Some((name, _)) = lessons().rev().max_by_key(links) {
        follow(app, Shelf::Opened(files.into()), name, None);
    }
}

fn follow(app: &App, shelf: Shelf, path: &str, course: Option<Rc<Document>>) {
    let (app, path) = (app.clone(), path.to_owned());
    spawn_local(async move {
        match load(&shelf, &path, course).await.map(Rc::new) {
            Ok(page) if page.requests.is_empty() => app.dispatch(Action::Read(Some(page))),
            Ok(document) => {
                history::open_quietly(&app, document.requests[0].clone(), true);
                Reading { document, slide: 0 }.show(&app);
            }
            Err(message) => {
                app.dispatch(Action::Read(None));
                app.warn(message);
            }
        }
    });
}

async fn load(shelf: &Shelf, path: &str, course: Option<Rc<Document>>) -> Result<Document, String> {
    let faulty = |error| format!("{path} cannot be shown. {error}");
    let lesson = Lesson::parse(&shelf.read(path).await?).map_err(faulty)?;
    let (shelf, mut files) = (shelf.beside(path), Vec::new());
    for name in lesson.wanted_files() {
        files.push((name, shelf.read(name).await?));
    }
    let file = |wanted: &str| files.iter().find(|(name, _)| *name == wanted).map(|(_, text)| text.clone());
    let requests = lesson.requests(&file).map_err(faulty)?;
    Ok(Document { lesson, requests, shelf, course })
}

impl Reading {
    /// Moves by some slides. What the visitor has done stays, unless the new slide sets up another analysis.
    fn advance(&self, app: &App, by: isize) {
        let requests = &self.document.requests;
        let slide = self.slide.saturating_add_signed(by).min(requests.len() - 1);
        if slide == self.slide {
            return;
        }
        let (from, to) = (&requests[self.slide], requests[slide].clone());
        if (Request { view: View::default(), ..from.clone() }) == (Request { view: View::default(), ..to.clone() }) {
            app.edit(|request| request.view = to.view);
        } else {
            history::open_quietly(app, to, false);
        }
        Self { slide, ..self.clone() }.show(app);
    }

    /// Brings the panes that the slide is about into sight, the most important last.
    fn show(self, app: &App) {
        let (slide, view) = (&self.document.lesson.slides[self.slide], &self.document.requests[self.slide].view);
        let is_about_figure = !view.figure.is_empty() || view.reveal > Some(0);
        app.show(&match (slide.is_answer, is_about_figure) {
            (_, true) if app.panes.is_filled => [Pane::Figure; 2],
            (true, true) if view.figure.is_empty() => [Pane::Figure, Pane::Findings],
            (true, true) => [Pane::Findings, Pane::Figure],
            (true, false) => [Pane::Program, Pane::Findings],
            (false, true) => [Pane::Figure, Pane::Program],
            (false, false) => [Pane::Findings, Pane::Program],
        });
        app.dispatch(Action::Learn(Some(self)));
    }
}
