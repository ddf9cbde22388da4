//! The page's side: a few workers, each with one job at a time.
//!
//! A busy worker hears nothing, so the only way to stop it is to terminate it. A spare is kept warm to take over.

use faultline_api::{Answer, Event, Job, Problem, Query, Reply, Request};
use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use std::{cell::RefCell, collections::VecDeque};
use wasm_bindgen::prelude::*;
use web_sys::{ErrorEvent, MessageEvent, Worker};
use yew::Callback;

const MOST_WORKERS: usize = 4;
/// An unwanted job may run on for this long, since most end sooner than a new worker would start.
const GRACE_MS: u32 = 250;
const NOT_LOADED: &str = "it could not be loaded. Check the connection; if Faultline was updated, reload the page";

#[wasm_bindgen(raw_module = "./bridge.js")]
extern "C" {
    #[wasm_bindgen(catch, js_name = newWorker)]
    fn new_worker(name: &str) -> Result<Worker, JsValue>;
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
        pool.queue.push_back((id, text));
        pool.listeners.push((id, listener));
        pool.unloadable = false;
        Ticket(id)
    })
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let id = self.0;
        change(|pool| {
            pool.listeners.retain(|(job, _)| *job != id);
            pool.queue.retain(|(job, _)| *job != id);
        });
        Timeout::new(GRACE_MS, move || change(|pool| pool.slots.retain(|slot| slot.doing != Doing::Job(id)))).forget();
    }
}

#[derive(Default)]
struct Pool {
    slots: Vec<Slot>,
    queue: VecDeque<(u32, String)>,
    listeners: Vec<(u32, Callback<News>)>,
    /// News to hand out once the pool is no longer borrowed: a listener may well submit a job.
    outbox: Vec<(Callback<News>, News)>,
    last_id: u32,
    /// A worker failed to start, so no other is tried until the next job.
    unloadable: bool,
    /// A job has needed more than the first worker has, so all later workers are full ones.
    needs_full_worker: bool,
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
    /// The latest job, in case it must go to another worker.
    job: String,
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
            let Some((id, text)) = self.queue.pop_front() else { break };
            slot.doing = Doing::Job(id);
            slot.worker.post_message(&text.as_str().into()).expect("a string can be posted");
            slot.job = text;
        }
        let has_spare = self.slots.iter().any(|slot| !matches!(slot.doing, Doing::Job(_)));
        if !has_spare && !self.unloadable && self.slots.len() < MOST_WORKERS {
            self.start_worker();
        }
    }

    fn start_worker(&mut self) {
        let id = self.next_id();
        let Ok(worker) = new_worker(if self.needs_full_worker { "full_worker" } else { "worker" }) else {
            return self.give_up();
        };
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
        self.slots.push(Slot {
            id,
            worker,
            doing: Doing::Starting,
            job: String::new(),
            _listeners: [on_message, on_error],
        });
    }

    fn hear(&mut self, worker: u32, reply: Reply) {
        let Some(index) = self.slots.iter().position(|slot| slot.id == worker) else { return };
        match reply {
            Reply::Ready => self.slots[index].doing = Doing::Nothing,
            Reply::Event { id, event } => self.tell(id, News::Event(event)),
            Reply::Done { id, answer } => {
                self.slots[index].doing = Doing::Nothing;
                self.tell(id, News::Done(answer));
            }
            Reply::NeedsFullWorker => {
                let mut slot = self.slots.remove(index);
                if let Doing::Job(id) = slot.doing
                    && self.listeners.iter().any(|(job, _)| *job == id)
                {
                    self.queue.push_front((id, std::mem::take(&mut slot.job)));
                }
                if !std::mem::replace(&mut self.needs_full_worker, true) {
                    self.slots.retain(|slot| matches!(slot.doing, Doing::Job(_)));
                }
            }
            Reply::Panicked(reason) => match self.slots.remove(index).doing {
                Doing::Job(id) => self.tell(id, News::Crashed(reason)),
                Doing::Starting | Doing::Nothing => self.give_up(),
            },
        }
    }

    fn give_up(&mut self) {
        self.unloadable = true;
        // Offline, the first worker may load when the full one does not.
        self.needs_full_worker = false;
        if self.slots.is_empty() {
            for (id, _) in std::mem::take(&mut self.queue) {
                self.tell(id, News::Crashed(NOT_LOADED.into()));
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
