//! What the page knows, and the ways in which it changes.

mod analysing;
mod app;
pub(crate) mod drafts;
mod focus;
pub(crate) mod history;
mod interface;
mod likeness;
mod model;
mod panes;
mod pasting;
mod text;
pub(crate) mod visits;

pub(crate) use analysing::use_analysing;
pub(crate) use app::{App, use_app, use_latest, use_new_app};
pub(crate) use focus::{Focus, FocusHandle, Look, Pointed, use_focus};
pub(crate) use model::{Action, Analysis, Notice, State, Status, Stepping, Work};
pub(crate) use panes::{Pane, Panes};
pub(crate) use text::{LineMap, apply_fix, undone};
