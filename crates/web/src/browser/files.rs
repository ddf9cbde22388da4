//! Files, to and from the visitor's machine.

use super::{Store, decode, document, site_address, window};
use gloo_timers::callback::Timeout;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, BlobPropertyBag, File, FileList, HtmlAnchorElement, Response, Url};

const MOST_TEXT_BYTES: u64 = 16 << 20;
/// Larger files would take the room of the user's drafts.
const MOST_KEPT_BYTES: usize = 200_000;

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

pub(crate) fn listed_files(list: Option<FileList>) -> Vec<File> {
    list.iter().flat_map(|list| (0..list.length()).filter_map(|index| list.get(index))).collect()
}

/// The file's bytes, or a sentence on why there are none.
pub(crate) async fn read_bytes(name: &str, file: &Blob, most: u64) -> Result<Vec<u8>, String> {
    if file.size() > most as f64 {
        return Err(format!("{name} is too large: the page opens files of up to {} MiB.", most >> 20));
    }
    let buffer = JsFuture::from(file.array_buffer()).await;
    let buffer = buffer.map_err(|_| format!("{name} could not be read. If it is a folder, open the files in it."))?;
    Ok(js_sys::Uint8Array::new(&buffer).to_vec())
}

pub(crate) async fn read_file(name: &str, file: &Blob) -> Result<String, String> {
    decode(&read_bytes(name, file, MOST_TEXT_BYTES).await?)
        .ok_or_else(|| format!("{name} is not a text file. Open a program's source, or tests saved as CSV or JSON."))
}

/// Like [`read_file`], for a path on the page's own site. A copy is kept for when there is no connection.
pub(crate) async fn fetch_from_site(path: &str) -> Result<String, String> {
    let origin = window().location().origin().unwrap_or_default();
    let url = Url::new_with_base(path, &site_address()).ok().filter(|url| url.origin() == origin);
    let url = url.ok_or_else(|| format!("{path} is not on this site, and the page opens files from no other."))?;
    let unreachable = |_| format!("{path} could not be fetched. Check the connection.");
    let copy = format!("faultline/file/{}", url.pathname());
    let response: Response = match JsFuture::from(window().fetch_with_str(&url.href())).await {
        Ok(response) => response.unchecked_into(),
        Err(error) => return Store::Lasting.get(&copy).ok_or_else(|| unreachable(error)),
    };
    if !response.ok() {
        let kept = Store::Lasting.get(&copy).filter(|_| response.status() >= 500);
        return kept.ok_or_else(|| format!("{path} could not be opened: the site answered {}.", response.status()));
    }
    let blob = JsFuture::from(response.blob().map_err(unreachable)?).await.map_err(unreachable)?;
    let text = read_file(path, blob.unchecked_ref()).await?;
    // The service worker has the files of a release.
    let is_worth_keeping = text.len() <= MOST_KEPT_BYTES && !url.pathname().contains("/release-");
    if !(is_worth_keeping && Store::Lasting.set(&copy, &text)) {
        Store::Lasting.remove(&copy);
    }
    Ok(text)
}
