//! Files, to and from the visitor's machine.

use super::{decode::decode, document, site_address, window};
use gloo_timers::callback::Timeout;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, BlobPropertyBag, HtmlAnchorElement, Response, Url};

const MOST_MEBIBYTES: u32 = 16;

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

/// The file's text, or a sentence on why there is none.
pub(crate) async fn read_file(name: &str, file: &Blob) -> Result<String, String> {
    if file.size() > f64::from(MOST_MEBIBYTES << 20) {
        return Err(format!("{name} is too large: the page opens files of up to {MOST_MEBIBYTES} MiB."));
    }
    let buffer = JsFuture::from(file.array_buffer()).await;
    let buffer = buffer.map_err(|_| format!("{name} could not be read. If it is a folder, open the files in it."))?;
    decode(&js_sys::Uint8Array::new(&buffer).to_vec())
        .ok_or_else(|| format!("{name} is not a text file. Open a program's source, or tests saved as CSV or JSON."))
}

/// Like [`read_file`], for a path on the page's own site.
pub(crate) async fn fetch_from_site(path: &str) -> Result<String, String> {
    let origin = window().location().origin().unwrap_or_default();
    let url = Url::new_with_base(path, &site_address()).ok().filter(|url| url.origin() == origin);
    let url = url.ok_or_else(|| format!("{path} is not on this site, and the page opens files from no other."))?;
    let unreachable = |_| format!("{path} could not be fetched. Check the connection.");
    let response: Response =
        JsFuture::from(window().fetch_with_str(&url.href())).await.map_err(unreachable)?.unchecked_into();
    if !response.ok() {
        return Err(format!("{path} could not be opened: the site answered {}.", response.status()));
    }
    let blob = JsFuture::from(response.blob().map_err(unreachable)?).await.map_err(unreachable)?;
    read_file(path, blob.unchecked_ref()).await
}
