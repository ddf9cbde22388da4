//! Faultline's page. It holds one request and shows reports; all it knows of programs comes from a worker.

mod browser;
mod engine;
mod graph;
mod pipeline;
mod shell;
mod state;
mod stepper;

pub use engine::start_worker;
pub use shell::start_page;
