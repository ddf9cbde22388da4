//! Thin wrappers around what the browser offers.

mod clicker;
mod decode;
mod files;
pub(crate) mod kept;
mod size;
mod store;

pub(crate) use clicker::{Claim, is_typing, use_clicker};
pub(crate) use decode::decode;
pub(crate) use files::{download, download_blob, fetch_from_site, listed_files, read_bytes, read_file};
pub(crate) use size::{SizeWatch, rem, window_width};
pub(crate) use store::Store;

pub(crate) fn window() -> web_sys::Window {
    web_sys::window().expect("the page has a window")
}

pub(crate) fn document() -> web_sys::Document {
    window().document().expect("the window has a document")
}

/// The value of `?name=value` in the address.
pub(crate) fn parameter(name: &str) -> Option<String> {
    web_sys::UrlSearchParams::new_with_str(&window().location().search().ok()?).ok()?.get(name)
}

/// Whether the page is a figure in someone's course page. It then has drafts only of exercises.
pub(crate) fn is_embedded() -> bool {
    parameter("embed").is_some()
}

/// The page's address, without parameters or a link.
pub(crate) fn site_address() -> String {
    let location = window().location();
    location.origin().unwrap_or_default() + &location.pathname().unwrap_or_default()
}

pub(crate) fn unique_id() -> String {
    format!("{:x}", js_sys::Math::random().to_bits())
}

pub(crate) fn seconds_since_1970() -> u64 {
    (js_sys::Date::now() / 1000.0) as u64
}
