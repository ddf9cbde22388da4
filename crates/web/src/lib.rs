//! Faultline's page. It holds one request and shows reports; all it knows of programs comes from a worker.

mod browser;
mod editor;
mod engine;
mod examples;
mod graph;
mod learn;
mod marking;
mod pipeline;
mod shell;
mod state;
mod stepper;
mod suite;
mod supporting;
mod ui;
mod views;

pub use shell::start_page;
