//! Learn: lessons, courses and the glossary. They are Markdown files, fetched from the site or opened by the visitor.

mod markdown;
mod panel;
mod place;
mod progress;
mod reading;

pub(crate) use panel::{LessonPanel, PageDialog};
pub(crate) use place::parameter_for;
pub(crate) use reading::Reading;

use crate::browser::{kept, parameter};
use crate::state::{Action, App, history};
use faultline_api::Request;
use faultline_api::lesson::Lesson;
use place::Place;
use progress::Progress;
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use yew::platform::spawn_local;

const BOOKMARK: &str = "bookmark";

/// A lesson with all that it needs, or a page if it has no slides.
pub(crate) struct Document {
    lesson: Lesson,
    /// One for each slide.
    requests: Vec<Request>,
    place: Place,
    /// The pages that led here, the latest last.
    trail: Vec<Place>,
}

/// The slide that an entry of the browser's history is on.
#[derive(Serialize, Deserialize)]
struct Bookmark {
    place: Place,
    trail: Vec<Place>,
    slide: usize,
}

/// Which slide a lesson opens on.
enum Start {
    WhereItWasLeft,
    /// As the address says. If that holds a link too, the link's analysis stays.
    ByAddress {
        step: Option<usize>,
        is_answer: bool,
        has_link: bool,
    },
}

/// The list of the built-in lessons.
pub(crate) fn open_index(app: &App) {
    open_lesson(app, "index.md");
}

/// A built-in lesson, by its file's name.
pub(crate) fn open_lesson(app: &App, name: &str) {
    follow(app, Place::BuiltIn(name.to_owned()), Vec::new());
}

/// `?learn` opens the list, `?learn=NAME` a built-in lesson, and `?open=PATH.md` one of the site's.
pub(crate) fn arrive(app: &App) {
    if bookmark().is_some() {
        return resume(app);
    }
    let built_in = parameter("learn").map(|name| format!("{}.md", if name.is_empty() { "index" } else { &name }));
    let on_site = parameter("open").filter(|path| is_lesson(path)).map(|path| Place::on_site(&path));
    if let Some(place) = built_in.map(Place::BuiltIn).or(on_site) {
        let (step, is_answer) = (parameter("step").and_then(|step| step.parse().ok()), parameter("answer").is_some());
        let has_link = history::linked().is_some_and(|link| link.is_ok());
        open(app, place, Vec::new(), Start::ByAddress { step, is_answer, has_link });
    }
}

fn bookmark() -> Option<Bookmark> {
    kept::get(BOOKMARK, &history::entry()?)?
}

/// Brings back the lesson that the present work is a step of, if it is one.
pub(crate) fn resume(app: &App) {
    let Some(Bookmark { place, trail, slide }) = bookmark() else { return };
    let (app, entry) = (app.clone(), history::entry());
    spawn_local(async move {
        match load(place, trail).await {
            _ if history::entry() != entry => {}
            Ok(document) if !document.requests.is_empty() => Reading::new(Rc::new(document), slide).show(&app),
            Ok(_) => {}
            Err(message) => app.warn(message),
        }
    });
}

pub(crate) fn is_lesson(name: &str) -> bool {
    name.to_ascii_lowercase().ends_with(".md")
}

/// Whether files are opened for their Markdown. A README that comes with a program has no steps, and is not.
pub(crate) fn is_course(files: &[(String, String)]) -> bool {
    let has_steps = |text: &str| !Lesson::parse(text).is_ok_and(|lesson| lesson.slides.is_empty());
    files.iter().all(|(name, _)| is_lesson(name)) || files.iter().any(|(name, text)| is_lesson(name) && has_steps(text))
}

/// Of several lessons, the one that opens is a course that links to the others.
pub(crate) fn open_files(app: &App, files: &[(String, String)]) {
    let lessons = || files.iter().filter(|(name, _)| is_lesson(name));
    let links =
        |(_, text): &&(String, String)| lessons().filter(|(name, _)| text.contains(&format!("{name})"))).count();
    if let Some((name, _)) = lessons().rev().max_by_key(links) {
        follow(app, Place::among(files, name), Vec::new());
    }
}

fn follow(app: &App, place: Place, trail: Vec<Place>) {
    open(app, place, trail, Start::WhereItWasLeft);
}

/// Returns to the page that led to a document. False if none did.
fn go_up(app: &App, document: &Document) -> bool {
    document.trail.split_last().map(|(place, trail)| follow(app, place.clone(), trail.to_vec())).is_some()
}

fn open(app: &App, place: Place, trail: Vec<Place>, start: Start) {
    let app = app.clone();
    spawn_local(async move {
        match load(place, trail).await.map(Rc::new) {
            Ok(page) if page.requests.is_empty() => show_page(&app, Some(page)),
            Ok(document) => {
                let reading = Reading::new(document.clone(), document.first_slide(&start));
                if !matches!(start, Start::ByAddress { has_link: true, .. }) {
                    // Back must lead out of the lesson, and not to an address that opens it again.
                    if bookmark().is_none() && names_markdown() {
                        history::set_parameters("");
                    }
                    history::open_quietly(&app, document.requests[reading.slide].clone(), true);
                }
                reading.show(&app);
            }
            Err(message) => {
                app.dispatch(Action::Read(None));
                app.warn(message);
            }
        }
    });
}

fn names_markdown() -> bool {
    parameter("learn").is_some() || parameter("open").is_some_and(|path| is_lesson(&path))
}

/// The address names a page while it is open, unless it lies over a lesson or a link.
fn show_page(app: &App, page: Option<Rc<Document>>) {
    let is_free = history::linked().is_none() && (parameter("open").is_none() || names_markdown());
    if bookmark().is_none() && is_free {
        history::set_parameters(&page.as_ref().and_then(|page| page.place.parameter()).unwrap_or_default());
    }
    app.dispatch(Action::Read(page));
}

async fn load(place: Place, trail: Vec<Place>) -> Result<Document, String> {
    let faulty = |error| format!("{} cannot be shown. {error}", place.name());
    let (lesson, mut files) = (Lesson::parse(&place.read().await?).map_err(faulty)?, Vec::new());
    for name in lesson.wanted_files() {
        files.push((name, place.beside(name).read().await?));
    }
    let file = |wanted: &str| files.iter().find(|(name, _)| *name == wanted).map(|(_, text)| text.clone());
    let requests = lesson.requests(&file).map_err(faulty)?;
    Ok(Document { lesson, requests, place, trail })
}

impl Document {
    fn steps_before(&self, slide: usize) -> usize {
        self.lesson.slides[..slide].iter().filter(|slide| !slide.is_answer).count()
    }

    fn first_slide(&self, start: &Start) -> usize {
        let &Start::ByAddress { step: Some(step), is_answer, .. } = start else {
            return Progress::of(&self.place).slide;
        };
        let slides = &self.lesson.slides;
        let asked =
            (0..slides.len()).rfind(|&slide| !slides[slide].is_answer && self.steps_before(slide) < step).unwrap_or(0);
        asked + usize::from(is_answer && slides.get(asked + 1).is_some_and(|next| next.is_answer))
    }
}
