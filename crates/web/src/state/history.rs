//! The browser's history. Each entry names one piece of work, so Back undoes opening an example, a file or a link.

use super::{Action, App, Notice, Work, drafts, use_latest};
use crate::browser::{is_embedded, kept, unique_id, window};
use crate::{examples, learn};
use faultline_api::{Exercise, Request, link};
use gloo_events::EventListener;
use yew::prelude::*;

/// The tab keeps each piece of work under this name, by its id.
const WORK: &str = "work";
const NOT_STORED: &str = "This browser's store is full or blocked, so your draft will be lost when the page closes. \
    Save it as a file, or delete old drafts under File.";

/// What to show when the page loads: the work before a reload, the address's link, the latest draft, or an example.
pub(crate) fn arrive() -> (Work, Option<Notice>) {
    if let Some(work) = current() {
        return (work, None);
    }
    let draft = if is_embedded() { None } else { drafts::all().into_iter().next().map(|(_, draft)| draft.request) };
    let own = |draft: Option<Request>| draft.unwrap_or_else(|| examples::all()[0].request.clone());
    match (linked(), draft) {
        (None, draft) => (replace(own(draft), None), None),
        (Some(Err(error)), draft) => (replace(own(draft), Some(&address(""))), Some(unreadable(&error))),
        (Some(Ok(request)), None) => (replace(request, None), None),
        (Some(Ok(request)), Some(draft)) => {
            let whole = window().location().href().unwrap_or_default();
            replace(draft, Some(&address("")));
            (push(request, &whole), Some(opened("the link")))
        }
    }
}

/// Follows Back, Forward and links pasted into the address bar, and stores each change.
#[hook]
pub(crate) fn use_history(app: &App) {
    let latest = use_latest(app);
    use_effect_with((), move |()| {
        let returning = latest.clone();
        let listeners = [
            EventListener::new(&window(), "popstate", move |_| travel(&latest())),
            EventListener::new(&window(), "focus", move |_| catch_up(&returning())),
        ];
        move || drop(listeners)
    });

    let (app, warned, last_id) = (app.clone(), use_mut_ref(|| false), use_mut_ref(String::new));
    use_effect_with((app.work_id.clone(), app.request.clone()), move |(id, request)| {
        kept::put(WORK, id, &**request);
        // If the work is the same, it is the request that has changed.
        if last_id.replace(id.clone()) == *id {
            forget_link(&app);
        }
        let has_draft = !is_embedded() || request.exercise().is_some();
        let lost = app.edited && has_draft && !drafts::save(&app.program_id, request);
        let warned_before = warned.replace(lost);
        if lost && !warned_before {
            app.warn(NOT_STORED);
        }
    });
}

/// Two tabs of one exercise share its draft, so neither may go on from older answers.
fn catch_up(app: &App) {
    if app.request.exercise().is_some() {
        let latest = drafts::refreshed(Request::clone(&app.request)).technique;
        if latest != app.request.technique {
            app.edit(|request| request.technique = latest);
        }
    }
}

pub(super) fn open(app: &App, request: Request, name: &str) {
    open_quietly(app, request, true);
    if !is_embedded() {
        app.dispatch(Action::Notify(opened(name)));
    }
}

/// A frame shares its history with the page around it, so an embedded page adds no entry.
pub(crate) fn open_quietly(app: &App, request: Request, adds_entry: bool) {
    let work = if adds_entry && !is_embedded() { push(request, &address("")) } else { replace(request, None) };
    app.dispatch(Action::Open(Box::new(work)));
}

fn opened(name: &str) -> Notice {
    let back = |_| drop(history().back());
    Notice { text: format!("Opened {name}."), warning: false, undo: Some(back.into()) }
}

fn travel(app: &App) {
    if let Some(work) = current() {
        app.dispatch(Action::Open(Box::new(work)));
        return learn::resume(app);
    }
    match linked() {
        Some(Ok(request)) => {
            app.dispatch(Action::Open(Box::new(replace(request, None))));
            app.dispatch(Action::Notify(opened("the link")));
        }
        unread => {
            // The new entry is another name for the work at hand.
            let _ = history().replace_state_with_url(&app.work_id.as_str().into(), "", Some(&address("")));
            if let Some(Err(error)) = unread {
                app.dispatch(Action::Notify(unreadable(&error)));
            }
        }
    }
}

fn unreadable(error: &link::Error) -> Notice {
    Notice { text: error.to_string(), warning: true, undo: None }
}

pub(crate) fn linked() -> Option<Result<Request, link::Error>> {
    window().location().hash().ok().filter(|hash| !hash.is_empty()).map(|hash| link::decode(&hash))
}

/// The id of the work that the history's present entry names. It is right even before the page has turned to that work.
pub(crate) fn entry() -> Option<String> {
    history().state().ok()?.as_string()
}

fn current() -> Option<Work> {
    let id = entry()?;
    let request = kept::get(WORK, &id)?;
    Some(Work { id, request: drafts::refreshed(request) })
}

fn begin(request: Request) -> Work {
    let (id, request) = (unique_id(), drafts::opened(request));
    kept::put(WORK, &id, &request);
    Work { id, request }
}

// A browser may refuse to change its history, as in a sandboxed frame. Only Back is then lost.
fn push(request: Request, address: &str) -> Work {
    let work = begin(request);
    let _ = history().push_state_with_url(&work.id.as_str().into(), "", Some(address));
    work
}

fn replace(request: Request, address: Option<&str>) -> Work {
    let work = begin(request);
    let _ = history().replace_state_with_url(&work.id.as_str().into(), "", address);
    work
}

/// Once the work has changed, the address no longer describes it, unless it is a lesson's or a blank exercise's. Those
/// reopen with their answers.
fn forget_link(app: &App) {
    let has_answers =
        linked().is_some_and(|link| link.is_ok_and(|it| it.exercise().is_some_and(Exercise::has_answers)));
    let is_still_true = app.reading.is_some() || (app.request.exercise().is_some() && !has_answers);
    if !is_still_true && !is_embedded() && window().location().href().is_ok_and(|address| address.contains(['#', '?']))
    {
        set_parameters("");
    }
}

/// Puts parameters such as `learn=minimum` in the address, in the place of any others and of a link.
pub(crate) fn set_parameters(parameters: &str) {
    let _ = history().replace_state_with_url(&history().state().unwrap_or_default(), "", Some(&address(parameters)));
}

fn address(parameters: &str) -> String {
    let all: Vec<_> =
        is_embedded().then_some("embed").into_iter().chain([parameters]).filter(|it| !it.is_empty()).collect();
    let path = window().location().pathname().unwrap_or_default();
    if all.is_empty() { path } else { format!("{path}?{}", all.join("&")) }
}

fn history() -> web_sys::History {
    window().history().expect("the window has a history")
}
