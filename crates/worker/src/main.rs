//! The Web Worker that hosts the engine for the page: it answers each job, and posts news of it on the way.

use faultline_analysis::Host;
use faultline_api::{Answer, Job, PictureQuery, Problem, Query, Reply};
use faultline_draw::{fit, layout, memory_picture};
use gloo_events::EventListener;
use std::time::Duration;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

/// Quicker and smaller than the standard one.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::cell::TalcSyncCell<talc::wasm::WasmGrowAndExtend, talc::wasm::WasmBinning> =
    talc::cell::TalcSyncCell::new_wasm(talc::wasm::WasmGrowAndExtend::new());

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;
}

/// Listens for jobs, for as long as the worker lives.
fn main() {
    // Without this the page would hear only "unreachable".
    std::panic::set_hook(Box::new(|panic| post(&Reply::Panicked(panic.to_string()))));
    EventListener::new(&scope(), "message", move |event| {
        let text = event.unchecked_ref::<MessageEvent>().data().as_string().unwrap_or_default();
        match Job::from_json(&text) {
            Ok(job) => post(&Reply::Done { id: job.id, answer: answer(&job) }),
            Err(error) => post(&Reply::Panicked(format!("the job could not be read: {error}"))),
        }
    })
    .forget();
    post(&Reply::Ready);
}

fn answer(job: &Job) -> Result<Answer, Vec<Problem>> {
    let host = Host {
        clock: || Duration::from_secs_f64(milliseconds() / 1000.0),
        events: &|event| post(&Reply::Event { id: job.id, event }),
    };
    let answer = faultline_analysis::answer(&job.request, &job.query, &host)?;
    if let (Answer::Boxes(boxes), Query::Memory(query)) = (&answer, &job.query) {
        return Ok(Answer::Memory(memory_picture(boxes, query)));
    }
    let Answer::Graph(graph) = answer else { return Ok(answer) };
    Ok(Answer::Drawing(match job.query {
        Query::Picture(ref query) => fit(&graph, query),
        Query::LayoutIn(_, room) => fit(&graph, &PictureQuery { room: Some(room), ..PictureQuery::default() }),
        _ => layout(&graph),
    }))
}

fn post(reply: &Reply) {
    let text = serde_json::to_string(reply).expect("a reply is plain data");
    // It fails only when the page has gone, and then nobody is left to tell.
    let _ = scope().post_message(&text.into());
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}
