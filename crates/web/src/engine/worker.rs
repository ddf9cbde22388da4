//! The worker's side: answers each job, and posts news of it on the way.

use faultline_api::{Answer, Job, Problem, Reply};
use gloo_events::EventListener;
use wasm_bindgen::JsCast;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

/// Listens for jobs, for as long as the worker lives.
pub fn start_worker() {
    // Without this the page would hear only "unreachable".
    std::panic::set_hook(Box::new(|panic| post(&Reply::Panicked(panic.to_string()))));
    EventListener::new(&scope(), "message", |event| {
        let text = event.unchecked_ref::<MessageEvent>().data().as_string().unwrap_or_default();
        match serde_json::from_str::<Job>(&text) {
            Ok(job) => post(&Reply::Done { id: job.id, answer: answer(&job) }),
            Err(error) => post(&Reply::Panicked(format!("the job could not be read: {error}"))),
        }
    })
    .forget();
    post(&Reply::Ready);
}

fn answer(_job: &Job) -> Result<Answer, Vec<Problem>> {
    Err(Vec::new())
}

fn post(reply: &Reply) {
    let text = serde_json::to_string(reply).expect("a reply is plain data");
    // It fails only when the page has gone, and then nobody is left to tell.
    let _ = scope().post_message(&text.into());
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}
