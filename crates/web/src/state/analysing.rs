//! Keeps the analysis in step with the request.

use super::{Action, Analysis, App, Status};
use crate::engine::{News, Ticket, submit};
use faultline_api::{Answer, Event, Progress, Query, Report, Request};
use gloo_timers::callback::{Interval, Timeout};
use std::{cell::Cell, rc::Rc};
use yew::prelude::*;

const TYPING_PAUSE_MS: u32 = 350;
/// The first findings are shown at once, and later news this often.
const NEWS_EVERY_MS: u32 = 300;

#[derive(Default)]
struct Latest {
    progress: Cell<Option<Progress>>,
    partial: Cell<Option<Box<Report>>>,
    has_shown_any: Cell<bool>,
}

/// Runs the engine for as long as the state is working, and returns its progress.
#[hook]
pub(crate) fn use_analysing(app: &App) -> Option<Progress> {
    let progress = use_state_eq(|| None);
    let (app, show_progress) = (app.clone(), progress.setter());
    // The effect holds the question, so no other can have its address.
    use_effect_with((Rc::as_ptr(&app.question), app.status == Status::Working), move |&(_, working)| {
        show_progress.set(None);
        let running = Rc::new(Cell::new(None));
        let question = app.question.clone();
        let pause = working.then(|| {
            let running = running.clone();
            let delay = if app.typing { TYPING_PAUSE_MS } else { 0 };
            Timeout::new(delay, move || running.set(Some(start(app, show_progress))))
        });
        move || drop((pause, running, question))
    });
    Option::clone(&progress)
}

fn start(app: App, show_progress: UseStateSetter<Option<Progress>>) -> (Ticket, Interval) {
    app.dispatch(Action::Started(app.question.clone()));
    let latest = Rc::new(Latest::default());
    let heard = latest.clone();
    let listener = app.callback(move |app, news| match news {
        News::Event(Event::Progress(progress)) => heard.progress.set(Some(progress)),
        News::Event(Event::Partial(report)) if heard.has_shown_any.replace(true) => heard.partial.set(Some(report)),
        News::Event(Event::Partial(report)) => show(app, report),
        News::Done(Ok(Answer::Report(report))) => {
            app.dispatch(Action::Finished(app.question.clone(), Ok(report.into())))
        }
        News::Done(Ok(_)) => app.dispatch(Action::Crashed("it answered another question".into())),
        News::Done(Err(problems)) => app.dispatch(Action::Finished(app.question.clone(), Err(problems))),
        News::Crashed(reason) => app.dispatch(Action::Crashed(reason)),
    });
    let ticket = submit(Request::clone(&app.question), Query::Report, listener);
    let ticker = Interval::new(NEWS_EVERY_MS, move || {
        if let Some(progress) = latest.progress.take() {
            show_progress.set(Some(progress));
        }
        if let Some(report) = latest.partial.take() {
            show(&app, report);
        }
    });
    (ticket, ticker)
}

fn show(app: &App, so_far: Box<Report>) {
    app.dispatch(Action::Found(Analysis { request: app.question.clone(), report: so_far.into() }));
}
