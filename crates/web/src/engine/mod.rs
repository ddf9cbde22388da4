//! The way to the engine, which runs in Web Workers so that the page never freezes.

mod arrival;
mod pool;
mod query;

pub(crate) use arrival::{use_download, use_works_offline};
pub(crate) use pool::{News, Ticket, is_idle, submit};
pub(crate) use query::{Asked, ask, use_query};
