//! What the page knows, and the ways in which it changes.

mod analysing;
mod app;
pub(crate) mod drafts;
mod focus;
pub(crate) mod history;
mod model;
mod pasting;
mod text;

pub(crate) use analysing::use_analysing;
pub(crate) use app::{App, use_app, use_latest};
pub(crate) use focus::{Focus, FocusHandle, Look, Pointed, use_focus};
pub(crate) use model::{Action, Analysis, Notice, Pane, State, Status, Work};
pub(crate) use text::{LineMap, apply_fix};
