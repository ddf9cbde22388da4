//! Opening files: from the picker, by a drop, or from `?open=path` on the page's own site.

use crate::browser::{document, fetch_from_site, kept, listed_files, parameter, read_file};
use crate::state::{Action, App, history, use_latest};
use crate::ui::words;
use crate::views::{locate, plant};
use crate::{learn, suite, supporting};
use faultline_api::{Expect, Language, Request, SupportingFile, Technique, Test, link};
use faultline_class::{Key, is_archive, roster};
use gloo_events::{EventListener, EventListenerOptions};
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::File;
use yew::platform::spawn_local;
use yew::prelude::*;

/// The path that a piece of work was opened from.
const OPENED: &str = "opened";

/// Listens for drops, and says whether a file is being dragged over the page.
#[hook]
pub(super) fn use_opening(app: &App) -> bool {
    let dragging = use_state_eq(|| false);
    let latest = use_latest(app);
    let show = dragging.setter();
    use_effect_with((), move |()| {
        learn::arrive(&latest());
        if let Some(path) = parameter("open").filter(|path| !learn::is_lesson(path)) {
            open_path(latest(), path);
        }
        let on_drag = move |event: &Event| {
            let files = event.unchecked_ref::<DragEvent>().data_transfer();
            let Some(files) = files.filter(|data| data.types().includes(&"Files".into(), 0)) else { return };
            event.prevent_default();
            show.set(event.type_() == "dragover");
            if event.type_() == "drop" {
                open_files(&latest(), listed_files(files.files()));
            }
        };
        let options = EventListenerOptions::enable_prevent_default();
        let listen = |name| EventListener::new_with_options(&document(), name, options, on_drag.clone());
        let listeners = ["dragover", "dragleave", "drop"].map(listen);
        move || drop(listeners)
    });
    *dragging
}

pub(super) fn open_files(app: &App, files: Vec<File>) {
    let (app, files) = (app.clone(), Rc::new(files));
    if app.marking.is_some() || files.iter().any(|file| is_archive(&file.name())) {
        return app.dispatch(Action::Mark(Some(files)));
    }
    spawn_local(async move {
        let mut texts = Vec::new();
        for file in files.iter() {
            texts.push(read_file(&file.name(), file).await.map(|text| (file.name(), text)));
        }
        // The key of one exercise, when it comes alone, opens to be edited.
        let is_for_marking =
            |(_, text): &(String, String)| Key::is_one(text) && (files.len() > 1 || link::from_file(text).is_err());
        if texts.iter().flatten().any(is_for_marking) {
            return app.dispatch(Action::Mark(Some(files)));
        }
        match texts.into_iter().collect::<Result<Vec<_>, _>>() {
            Ok(texts) => open(&app, &texts),
            Err(message) => app.warn(message),
        }
    });
}

/// The address keeps the path, so after a reload the work must be known to have come from there already.
fn open_path(app: App, path: String) {
    let entry = || history::entry().unwrap_or_default();
    if kept::get(OPENED, &entry()).as_ref() == Some(&path) {
        return;
    }
    spawn_local(async move {
        match fetch_from_site(&path).await {
            Ok(text) => {
                history::set_parameters("");
                open(&app, &[(path.rsplit('/').next().unwrap_or_default().into(), text)]);
                history::set_parameters(&learn::parameter_for("open", &path));
                kept::put(OPENED, &entry(), &path);
            }
            Err(message) => app.warn(message),
        }
    });
}

fn open(app: &App, files: &[(String, String)]) {
    if let ([(_, text)], Technique::Plant(_)) = (files, &app.request.technique)
        && roster::is_one(text)
    {
        return plant::take_roster(app, text);
    }
    if learn::is_course(files) {
        return learn::open_files(app, files);
    }
    let has_code = files.iter().any(|(name, _)| is_code(name));
    let (notes, files): (Vec<_>, Vec<_>) = files.iter().cloned().partition(|(name, _)| has_code && is_note(name));
    match sort(&files) {
        Err(message) => app.warn(message),
        Ok(Sorted { program: Some(mut request), name, tests, .. }) => {
            // A program that comes with tests is homework, and its author wants to know where the bug is.
            let has_tests = tests.is_some() || request.supporting.iter().any(supporting::is_test_class);
            if has_tests && request.technique == locate::VIEW.blank().technique {
                request.technique = Technique::Diagnose;
            }
            request.tests = tests.unwrap_or(request.tests);
            app.open(request, &name);
        }
        Ok(Sorted { headers, tests, .. }) if !headers.is_empty() => supporting::add(app, headers, tests),
        Ok(Sorted { tests: Some(tests), .. }) => suite::replace(app, tests, "Opened the tests.".into()),
        Ok(_) => {}
    }
    if !notes.is_empty() {
        let names = words::list(notes.iter().map(|(name, _)| name), "and");
        app.warn(format!("Only the program and its tests are opened, and not {names}."));
    }
}

fn extension(name: &str) -> String {
    name.rsplit_once('.').map_or("", |(_, extension)| extension).to_ascii_lowercase()
}

fn is_code(name: &str) -> bool {
    ["c", "h", "java"].contains(&&*extension(name))
}

/// A README or a Makefile, as may lie beside a program.
fn is_note(name: &str) -> bool {
    ["md", "txt", ""].contains(&&*extension(name))
}

#[derive(Default)]
struct Sorted {
    program: Option<Request>,
    /// What to call the program and its files in the notice.
    name: String,
    /// Those that came without a program, and so are for the present one.
    headers: Vec<SupportingFile>,
    tests: Option<String>,
}

/// Tells a program or a saved analysis from tests, which are one table or pairs of `NAME.in` and `NAME.out`.
fn sort(files: &[(String, String)]) -> Result<Sorted, String> {
    let (mut programs, mut sources, mut tables, mut pairs) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let text_of =
        |name: String| files.iter().find(|(other, _)| other.eq_ignore_ascii_case(&name)).map(|(_, text)| text.clone());
    for (name, text) in files {
        let stem = name.rsplit_once('.').map_or(&**name, |(stem, _)| stem);
        let may_hold_a_link = is_note(name) || extension(name) == "html";
        let linked = may_hold_a_link.then(|| link::within(text).into_iter().reduce(Result::or)).flatten();
        match (linked.unwrap_or_else(|| link::from_file(text)), extension(name).as_str()) {
            (Ok(request), _) => programs.push((name.clone(), request)),
            (Err(link::Error::NotAFile), "json" | "csv" | "tsv") => tables.push(text.clone()),
            (Err(link::Error::NotAFile), "in") => {
                let expect = Expect { stdout: text_of(format!("{stem}.out")), ..Expect::default() };
                pairs.push(Test { name: stem.into(), stdin: Some(text.clone()), expect, ..Test::default() });
            }
            (Err(link::Error::NotAFile), "out") if text_of(format!("{stem}.in")).is_some() => {}
            (Err(link::Error::NotAFile), "out") => return Err(format!("{name} needs {stem}.in: open both together.")),
            (Err(link::Error::NotAFile), _) => {
                sources.push(SupportingFile { name: name.clone(), source: text.clone() })
            }
            (Err(error), _) => return Err(format!("{name}: {error}")),
        }
    }
    tables.extend((!pairs.is_empty()).then(|| suite::write(&pairs)));
    let is_one_program = sources.len() < 2 || sources.iter().any(|file| is_code(&file.name));
    if programs.len() + sources.len().min(1) > 1 || tables.len() > 1 || !is_one_program {
        return Err("Open one program at a time, with one set of tests.".into());
    }
    supporting::check_distinct(&sources)?;
    let tests = tables.pop();
    Ok(match programs.pop().or_else(|| program_of(&mut sources)) {
        Some((name, request)) => Sorted { program: Some(request), name, tests, ..Sorted::default() },
        None => Sorted { headers: sources, tests, ..Sorted::default() },
    })
}

/// Makes one of the sources the program, and the others its supporting files. Headers and JUnit classes alone are left as
/// they are.
fn program_of(sources: &mut Vec<SupportingFile>) -> Option<(String, Request)> {
    let SupportingFile { name, source } = sources.remove(supporting::likeliest_program(sources)?);
    let title = if sources.is_empty() { name.clone() } else { format!("{name}, with {}", supporting::names(sources)) };
    Some((title, Request { source, file_name: name, supporting: std::mem::take(sources), ..locate::VIEW.blank() }))
}

/// The name to save the program under.
pub(crate) fn program_name(app: &App) -> String {
    match (app.request.file_name.as_str(), app.language()) {
        ("", Some(Language::C)) => "program.c".into(),
        ("", _) => "Program.java".into(),
        (name, _) => name.into(),
    }
}

/// The program's name, with another ending.
pub(crate) fn name_with(app: &App, suffix: &str) -> String {
    let name = program_name(app);
    format!("{}{suffix}", name.rsplit_once('.').map_or(&*name, |(stem, _)| stem))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn files(files: &[(&str, &str)]) -> Vec<(String, String)> {
        files.iter().map(|&(name, text)| (name.into(), text.into())).collect()
    }

    #[test]
    fn a_program_opens_with_its_pairs_of_tests() {
        let files = files(&[("1.OUT", "3\n"), ("sum.c", "int main() {}"), ("1.in", "1 2\n")]);
        let Sorted { program, tests, .. } = sort(&files).unwrap();
        assert_eq!(program.unwrap().file_name, "sum.c");
        let tests: Vec<Test> = serde_json::from_str(&tests.unwrap()).unwrap();
        assert_eq!((tests[0].stdin.as_deref(), tests[0].expect.stdout.as_deref()), (Some("1 2\n"), Some("3\n")));
    }

    #[test]
    fn a_link_in_a_text_file_opens_as_the_link() {
        let request = Request { source: "int f() {}".into(), seed: 7, ..Request::default() };
        let mail = format!("Have a look: https://example.org/{}\r\n", link::encode(&request).unwrap());
        assert_eq!(sort(&files(&[("link.txt", &mail)])).unwrap().program.unwrap(), request);
    }

    #[test]
    fn no_file_is_silently_dropped() {
        let saved = link::to_file(&Request::default()).unwrap();
        assert!(sort(&files(&[("a.faultline.json", &saved), ("b.h", "")])).is_err());
        assert!(sort(&files(&[("a.c", "int a;"), ("a.c", "int b;")])).is_err());
        assert!(sort(&files(&[("a.py", ""), ("b.py", "")])).is_err());
        assert!(sort(&files(&[("1.out", "")])).is_err());
    }
}
