//! The page's side: a few workers, each with one job at a time.
//!
//! A busy worker hears nothing, so the only way to stop it is to terminate it. A spare is kept warm to take over.
//! A visit starts with the small build of the engine, and moves to the full one once the visitor does more than look.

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
/// Only work that goes on sends news, ten times a second at most. This much is worth the download of the full engine.
const NEWS_OF_SLOW_WORK: u32 = 15;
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
        let (id, is_analysis) = (pool.next_id(), query == Query::Report);
        let text = serde_json::to_string(&Job { id, request, query }).expect("a job is plain data");
        pool.queue.push_back(Posted { id, text, needs: Build::Small });
        pool.listeners.push((id, listener));
        pool.unloadable = false;
        pool.analyses += u32::from(is_analysis);
        if is_analysis && pool.analyses == 2 {
            pool.build = Build::Full;
        }
        Ticket(id)
    })
}

/// No worker is starting, or has a job, wanted or not.
pub(crate) fn is_idle() -> bool {
    POOL.with_borrow(|pool| pool.slots.iter().all(|slot| matches!(slot.doing, Doing::Nothing)))
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let id = self.0;
        change(|pool| {
            pool.listeners.retain(|(job, _)| *job != id);
            pool.queue.retain(|job| job.id != id);
        });
        Timeout::new(GRACE_MS, move || change(|pool| pool.slots.retain(|slot| !slot.is_doing(id)))).forget();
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
    analyses: u32,
    events: u32,
    /// A worker failed to start, so no other is tried until the next job.
    unloadable: bool,
    /// Of the next worker.
    build: Build,
}

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum Build {
    /// Only the main job, compiled for size.
    #[default]
    Small,
    /// Every technique, compiled for speed.
    Full,
}

/// A job as it is sent. It is kept, in case it must go to another worker.
struct Posted {
    id: u32,
    text: String,
    needs: Build,
}

enum Doing {
    Starting,
    Nothing,
    Job(Posted),
}

struct Slot {
    id: u32,
    worker: Worker,
    build: Build,
    doing: Doing,
    _listeners: [EventListener; 2],
}

impl Slot {
    fn is_doing(&self, id: u32) -> bool {
        matches!(&self.doing, Doing::Job(job) if job.id == id)
    }

    fn take_job(&mut self) -> Option<Posted> {
        let Doing::Job(job) = std::mem::replace(&mut self.doing, Doing::Nothing) else { return None };
        Some(job)
    }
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
        for slot in self.slots.iter_mut().filter(|slot| matches!(slot.doing, Doing::Nothing)) {
            let next = self.queue.iter().position(|job| job.needs <= slot.build);
            let Some(job) = next.and_then(|next| self.queue.remove(next)) else { continue };
            slot.worker.post_message(&job.text.as_str().into()).expect("a string can be posted");
            slot.doing = Doing::Job(job);
        }
        let alike = || self.slots.iter().filter(|slot| slot.build == self.build);
        // Starting a worker costs more than most jobs, so a third starts only when a job is waiting.
        let is_wanted = alike().count() < if self.queue.is_empty() { USUAL_WORKERS } else { MOST_WORKERS };
        let is_starting = alike().any(|slot| matches!(slot.doing, Doing::Starting));
        if is_wanted && !is_starting && !self.unloadable {
            self.start_worker();
        }
    }

    fn start_worker(&mut self) {
        let (id, build) = (self.next_id(), self.build);
        let Ok(worker) = new_worker(if build == Build::Full { "full_worker" } else { "worker" }) else {
            return self.give_up(Build::Small);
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
        self.slots.push(Slot { id, worker, build, doing: Doing::Starting, _listeners: [on_message, on_error] });
    }

    fn hear(&mut self, worker: u32, reply: Reply) {
        let Some(index) = self.slots.iter().position(|slot| slot.id == worker) else { return };
        let slot = &mut self.slots[index];
        match reply {
            Reply::Ready => {
                slot.doing = Doing::Nothing;
                if slot.build == Build::Full {
                    self.retire_small_workers();
                }
            }
            Reply::Event { id, event } => {
                self.events += 1;
                if self.events == NEWS_OF_SLOW_WORK {
                    self.build = Build::Full;
                }
                self.tell(id, News::Event(event));
            }
            Reply::Done { id, answer } => {
                slot.doing = Doing::Nothing;
                self.tell(id, News::Done(answer));
            }
            Reply::NeedsFullWorker => {
                let job = slot.take_job().map(|job| Posted { needs: Build::Full, ..job });
                self.build = Build::Full;
                self.put_back(job);
            }
            Reply::Panicked(reason) => {
                let mut slot = self.slots.remove(index);
                match slot.take_job() {
                    Some(job) => self.tell(job.id, News::Crashed(reason)),
                    None => self.give_up(slot.build),
                }
            }
        }
    }

    /// What they were doing starts again, and still ends sooner.
    fn retire_small_workers(&mut self) {
        while let Some(index) = self.slots.iter().position(|slot| slot.build == Build::Small) {
            let job = self.slots.remove(index).take_job();
            self.put_back(job);
        }
    }

    fn put_back(&mut self, job: Option<Posted>) {
        if let Some(job) = job.filter(|job| self.listeners.iter().any(|(id, _)| *id == job.id)) {
            self.queue.push_front(job);
        }
    }

    /// A worker did not load. Offline, a small one may when a full one does not.
    fn give_up(&mut self, failed: Build) {
        let was_the_last = self.slots.iter().all(|slot| slot.build < failed);
        if failed == Build::Full && was_the_last {
            self.build = Build::Small;
        } else {
            self.unloadable = true;
        }
        while let Some(index) = self.queue.iter().position(|job| was_the_last && job.needs >= failed) {
            let job = self.queue.remove(index).expect("it was just found");
            self.tell(job.id, News::Crashed(NOT_LOADED.into()));
        }
    }

    fn tell(&mut self, id: u32, news: News) {
        let Some(index) = self.listeners.iter().position(|(job, _)| *job == id) else { return };
        let goes_on = matches!(news, News::Event(_));
        let listener = if goes_on { self.listeners[index].1.clone() } else { self.listeners.remove(index).1 };
        self.outbox.push((listener, news));
    }
}
