//! Files, to and from the visitor's machine.

use super::document;
use gloo_timers::callback::Timeout;
use wasm_bindgen::JsCast;
use web_sys::{Blob, BlobPropertyBag, HtmlAnchorElement, Url};

/// Offers a text to be saved as a file.
pub(crate) fn download(name: &str, media_type: &str, text: &str) {
    let options = BlobPropertyBag::new();
    options.set_type(media_type);
    let parts = js_sys::Array::of1(&text.into());
    download_blob(name, &Blob::new_with_str_sequence_and_options(&parts, &options).expect("a string makes a blob"));
}

pub(crate) fn download_blob(name: &str, blob: &Blob) {
    let url = Url::create_object_url_with_blob(blob).expect("a blob has an address");
    let link: HtmlAnchorElement = document().create_element("a").expect("`a` is an element").unchecked_into();
    link.set_href(&url);
    link.set_download(name);
    link.click();
    // Some browsers read the blob only once the user has chosen a folder.
    Timeout::new(60_000, move || drop(Url::revoke_object_url(&url))).forget();
}
