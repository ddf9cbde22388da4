//! How far the engine has got on its way to this browser.

use gloo_events::EventListener;
use wasm_bindgen::prelude::*;
use web_sys::ProgressEvent;
use yew::prelude::*;

#[wasm_bindgen(raw_module = "./bridge.js")]
extern "C" {
    #[wasm_bindgen(js_name = engineDownload, thread_local_v2)]
    static DOWNLOAD: web_sys::EventTarget;

    #[wasm_bindgen(catch, js_name = storeForOffline)]
    async fn store_for_offline() -> Result<(), JsValue>;
}

/// The percentage of the engine that has arrived, for as long as it is being downloaded.
#[hook]
pub(crate) fn use_download() -> Option<u32> {
    let percent = use_state_eq(|| None);
    let show = percent.setter();
    use_effect_with((), move |()| {
        let hear = move |event: &Event| {
            let progress: &ProgressEvent = event.unchecked_ref();
            let is_under_way = progress.loaded() < progress.total();
            show.set(is_under_way.then(|| (100.0 * progress.loaded() / progress.total()) as u32));
        };
        let listener = DOWNLOAD.with(|download| EventListener::new(download, "progress", hear));
        move || drop(listener)
    });
    *percent
}

/// Has the browser store the whole site, and says whether it has.
#[hook]
pub(crate) fn use_works_offline() -> bool {
    let is_stored = use_state_eq(|| false);
    let show = is_stored.setter();
    use_effect_with((), move |()| {
        wasm_bindgen_futures::spawn_local(async move { show.set(store_for_offline().await.is_ok()) });
    });
    *is_stored
}
