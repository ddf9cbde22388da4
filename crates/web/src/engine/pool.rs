//! The page's side: a few workers, each with one job at a time.
//!
//! A busy worker cannot receive messages, so the only way to stop it is to terminate it. A spare worker is started in
//! advance, ready to take over.

use faultline_api::{Answer, Event, Job, Problem, Query, Reply, Request};
use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use std::{cell::RefCell, collections::VecDeque};
use wasm_bindgen::prelude::*;
use web_sys::{ErrorEvent, MessageEvent, Worker};
use yew::Callback;

const USUAL_WORKERS: usize = 2;
const MOST_WORKERS: usize = 4;
/// An unwanted job may run on for this long, since most end sooner than a new worker would start.
const GRACE_MS: u32 = 250;
const NOT_LOADED: &str = "it could not be loaded. Check the connection; if Faultline was updated, reload the page";

#[wasm_bindgen(raw_module = "./bridge.js")]
extern "C" {
    #[wasm_bindgen(catch, js_name = newWorker)]
    fn new_worker() -> Result<Worker, JsValue>;
}

pub(crate) enum News {
    Event(Event),
    Done(Result<Answer, Vec<Problem>>),
    /// The worker died, for this reason.
    Crashed(String),
}

/// Dropping it cancels the job.
pub(crate) struct Ticket(u32);

pub(crate) fn submit(request: Request, query: Query, listener: Callback<News>) -> Ticket {
    change(|pool| {
        let id = pool.next_id();
        let text = serde_json::to_string(&Job { id, request, query }).expect("a job is plain data");
        pool.queue.push_back(Posted { id, text });
        pool.listeners.push((id, listener));
        pool.unloadable = false;
        Ticket(id)
    })
}

/// No worker is starting, or has a job, wanted or not.
pub(crate) fn is_idle() -> bool {
    POOL.with_borrow(|pool| pool.slots.iter().all(|slot| slot.doing == Doing::Nothing))
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let id = self.0;
        change(|pool| {
            pool.listeners.retain(|(job, _)| *job != id);
            pool.queue.retain(|job| job.id != id);
        });
        Timeout::new(GRACE_MS, move || change(|pool| pool.slots.retain(|slot| slot.doing != Doing::Job(id)))).forget();
    }
}

#[derive(Default)]
struct Pool {
    slots: Vec<Slot>,
    queue: VecDeque<Posted>,
    listeners: Vec<(u32, Callback<News>)>,
    /// News to hand out once the pool is no longer borrowed: a listener may well submit a job.
    outbox: Vec<(Callback<News>, News)>,
    last_id: u32,
    /// A worker failed to start, so no other is tried until the next job.
    unloadable: bool,
}

/// A job that waits for a worker, as it will be sent.
struct Posted {
    id: u32,
    text: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Doing {
    Starting,
    Nothing,
    Job(u32),
}

struct Slot {
    id: u32,
    worker: Worker,
    doing: Doing,
    _listeners: [EventListener; 2],
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

thread_local!(static POOL: RefCell<Pool> = RefCell::default());

fn change<T>(how: impl FnOnce(&mut Pool) -> T) -> T {
    let (result, outbox) = POOL.with_borrow_mut(|pool| {
        let result = how(pool);
        pool.hand_out_jobs();
        (result, std::mem::take(&mut pool.outbox))
    });
    for (listener, news) in outbox {
        listener.emit(news);
    }
    result
}

impl Pool {
    fn next_id(&mut self) -> u32 {
        self.last_id += 1;
        self.last_id
    }

    fn hand_out_jobs(&mut self) {
        for slot in self.slots.iter_mut().filter(|slot| slot.doing == Doing::Nothing) {
            let Some(job) = self.queue.pop_front() else { break };
            slot.worker.post_message(&job.text.as_str().into()).expect("a string can be posted");
            slot.doing = Doing::Job(job.id);
        }
        // Starting a worker costs more than most jobs, so a third starts only when a job is waiting.
        let is_wanted = self.slots.len() < if self.queue.is_empty() { USUAL_WORKERS } else { MOST_WORKERS };
        let is_starting = self.slots.iter().any(|slot| slot.doing == Doing::Starting);
        if is_wanted && !is_starting && !self.unloadable {
            self.start_worker();
        }
    }

    fn start_worker(&mut self) {
        let id = self.next_id();
        let Ok(worker) = new_worker() else { return self.give_up() };
        let on_message = EventListener::new(&worker, "message", move |event| {
            let text = event.unchecked_ref::<MessageEvent>().data().as_string().unwrap_or_default();
            let reply = serde_json::from_str(&text)
                .unwrap_or_else(|error| Reply::Panicked(format!("its reply could not be read: {error}")));
            change(|pool| pool.hear(id, reply));
        });
        let on_error = EventListener::new(&worker, "error", move |event| {
            let reason = event.dyn_ref().map(ErrorEvent::message).unwrap_or_default();
            change(|pool| pool.hear(id, Reply::Panicked(reason)));
        });
        self.slots.push(Slot { id, worker, doing: Doing::Starting, _listeners: [on_message, on_error] });
    }

    fn hear(&mut self, worker: u32, reply: Reply) {
        let Some(index) = self.slots.iter().position(|slot| slot.id == worker) else { return };
        let slot = &mut self.slots[index];
        match reply {
            Reply::Ready => slot.doing = Doing::Nothing,
            Reply::Event { id, event } => self.tell(id, News::Event(event)),
            Reply::Done { id, answer } => {
                slot.doing = Doing::Nothing;
                self.tell(id, News::Done(answer));
            }
            Reply::Panicked(reason) => match self.slots.remove(index).doing {
                Doing::Job(id) => self.tell(id, News::Crashed(reason)),
                Doing::Starting | Doing::Nothing => self.give_up(),
            },
            // The worker no longer sends the replies that are deprecated.
            _ => {}
        }
    }

    /// A worker did not load. The waiting jobs fail, unless another worker is left to do them.
    fn give_up(&mut self) {
        self.unloadable = true;
        if self.slots.is_empty() {
            for job in std::mem::take(&mut self.queue) {
                self.tell(job.id, News::Crashed(NOT_LOADED.into()));
            }
        }
    }

    fn tell(&mut self, id: u32, news: News) {
        let Some(index) = self.listeners.iter().position(|(job, _)| *job == id) else { return };
        let goes_on = matches!(news, News::Event(_));
        let listener = if goes_on { self.listeners[index].1.clone() } else { self.listeners.remove(index).1 };
        self.outbox.push((listener, news));
    }
}
