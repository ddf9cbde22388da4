//! What the page knows, and the ways in which it changes.

mod focus;

pub(crate) use focus::{Focus, FocusHandle, Look, Pointed, use_focus};
