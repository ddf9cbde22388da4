//! Thin wrappers around what the browser offers.

mod files;

pub(crate) use files::{download, download_blob};

pub(crate) fn window() -> web_sys::Window {
    web_sys::window().expect("the page has a window")
}

pub(crate) fn document() -> web_sys::Document {
    window().document().expect("the window has a document")
}
