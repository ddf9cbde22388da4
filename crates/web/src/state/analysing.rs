//! Keeps the analysis in step with the request.

use super::{Action, Analysis, App, Status};
use crate::engine::{News, Ticket, is_idle, submit};
use faultline_api::{Answer, Event, Progress, Query, Request};
use gloo_timers::callback::{Interval, Timeout};
use std::{cell::Cell, rc::Rc};
use yew::prelude::*;

/// No new findings are shown until typing has paused for this long.
const TYPING_PAUSE_MS: u32 = 350;
/// An idle engine starts earlier, so that most findings are ready by then.
const EARLY_START_MS: u32 = 60;
/// If the last analysis took less than this, the next starts at once, and its findings wait only for the short pause.
/// An error still waits for the long one, since a line that is half typed nearly always has one.
const QUICK_MS: f64 = 500.0;
const SHORT_PAUSE_MS: u32 = 100;
/// The first findings are shown at once, and later news this often.
const NEWS_EVERY_MS: u32 = 300;

/// One analysis, with the news of it that the page has not shown yet.
struct Run {
    app: App,
    show_progress: UseStateSetter<Option<Progress>>,
    ticket: Cell<Option<Ticket>>,
    ticker: Cell<Option<Interval>>,
    is_pausing: Cell<bool>,
    is_past_short_pause: Cell<bool>,
    /// Whether the latest analysis that gave findings was quick. All runs share it.
    was_quick: Rc<Cell<bool>>,
    has_shown_any: Cell<bool>,
    progress: Cell<Option<Progress>>,
    findings: Cell<Option<Action>>,
}

/// Runs the engine for as long as the state is working, and returns its progress.
#[hook]
pub(crate) fn use_analysing(app: &App) -> Option<Progress> {
    let progress = use_state_eq(|| None);
    let (app, show_progress) = (app.clone(), progress.setter());
    let was_quick = use_memo((), |()| Cell::new(false));
    // The effect holds the question, so no other can have its address.
    use_effect_with((Rc::as_ptr(&app.question), app.status == Status::Working), move |&(_, working)| {
        show_progress.set(None);
        let (ticket, ticker, is_past_short_pause, has_shown_any, progress, findings) = Default::default();
        let (is_pausing, is_quick) = (Cell::new(true), was_quick.get());
        let run = Rc::new(Run {
            app,
            show_progress,
            ticket,
            ticker,
            is_pausing,
            is_past_short_pause,
            was_quick,
            has_shown_any,
            progress,
            findings,
        });
        let after = |typing_ms, act: fn(&Rc<Run>)| {
            let run = run.clone();
            Timeout::new(if run.app.typing { typing_ms } else { 0 }, move || act(&run))
        };
        let timers = working.then(|| {
            // A timer would let the key's own frame be drawn first, and so lose the engine that time.
            if is_quick && run.app.typing {
                run.start_if_idle();
            }
            let first = if is_quick {
                after(SHORT_PAUSE_MS, Run::end_short_pause)
            } else {
                after(EARLY_START_MS, Run::start_if_idle)
            };
            (first, after(TYPING_PAUSE_MS, Run::end_pause))
        });
        move || drop((timers, run.ticket.take(), run.ticker.take()))
    });
    Option::clone(&progress)
}

impl Run {
    /// Otherwise each key in a slow program would cost a worker.
    fn start_if_idle(self: &Rc<Self>) {
        self.ticket.set(is_idle().then(|| self.submit()));
    }

    fn submit(self: &Rc<Self>) -> Ticket {
        let (run, start) = (self.clone(), js_sys::Date::now());
        let hear = move |news| {
            if matches!(news, News::Done(Ok(_))) {
                run.was_quick.set(js_sys::Date::now() - start < QUICK_MS);
            }
            run.hear(news);
        };
        submit(Request::clone(&self.app.question), Query::Report, Callback::from(hear))
    }

    /// The engine may have been busy at the key, with a question about the findings that are now stale.
    fn end_short_pause(self: &Rc<Self>) {
        self.ticket.set(Some(self.ticket.take().unwrap_or_else(|| self.submit())));
        self.is_past_short_pause.set(true);
        self.end_pause_for_findings();
    }

    /// The first findings are enough, so that their figure is laid out while the analysis goes on.
    fn end_pause_for_findings(self: &Rc<Self>) {
        let findings = self.findings.take();
        let is_ready = matches!(findings, Some(Action::Found(_) | Action::Finished(_, Ok(_))));
        self.findings.set(findings);
        if is_ready && self.is_past_short_pause.get() {
            self.end_pause();
        }
    }

    fn end_pause(self: &Rc<Self>) {
        if !self.is_pausing.replace(false) {
            return;
        }
        self.ticket.set(Some(self.ticket.take().unwrap_or_else(|| self.submit())));
        self.app.dispatch(Action::Started(self.app.question.clone()));
        self.show();
        let run = self.clone();
        self.ticker.set(Some(Interval::new(NEWS_EVERY_MS, move || run.show())));
    }

    fn hear(self: &Rc<Self>, news: News) {
        let question = self.app.question.clone();
        let is_urgent = !self.has_shown_any.get() || !matches!(news, News::Event(_));
        self.findings.set(Some(match news {
            News::Event(Event::Progress(progress)) => return self.progress.set(Some(progress)),
            News::Event(Event::Partial(report)) => Action::Found(Analysis::new(question, report.into())),
            News::Done(Ok(Answer::Report(report))) => Action::Finished(question, Ok(report.into())),
            News::Done(Ok(_)) => Action::Crashed("it answered another question".into()),
            News::Done(Err(problems)) => Action::Finished(question, Err(problems)),
            News::Crashed(reason) => Action::Crashed(reason),
        }));
        if self.is_pausing.get() {
            self.end_pause_for_findings();
        } else if is_urgent {
            self.show();
        }
    }

    fn show(&self) {
        if let Some(progress) = self.progress.take() {
            self.show_progress.set(Some(progress));
        }
        if let Some(findings) = self.findings.take() {
            self.has_shown_any.set(true);
            self.app.dispatch(findings);
        }
    }
}
