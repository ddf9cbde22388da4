//! A clicker, which sends arrows or page keys to wherever the focus happens to be.

use super::document;
use gloo_events::{EventListener, EventListenerOptions, EventListenerPhase};
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

/// What has its own use for the page keys, for the arrows, and for the arrows even before the first listener.
const OWNERS: [&str; 3] = [
    "textarea, select, dialog, .editor",
    "textarea, select, dialog, .editor, input",
    "textarea, select, dialog, .editor, input, svg, .stepper",
];

/// Tells `advance` how many steps to move. Of two listeners, the one that is `first` takes the key.
#[hook]
pub(crate) fn use_clicker(advance: Option<Callback<isize>>, first: bool) {
    let latest = use_mut_ref(|| None);
    *latest.borrow_mut() = advance;
    use_effect_with((), move |()| {
        let on_key = move |event: &Event| {
            let (Some(event), Some(advance)) = (event.dyn_ref::<KeyboardEvent>(), latest.borrow().clone()) else {
                return;
            };
            let key = event.key();
            let by = match key.as_str() {
                "ArrowRight" | "PageDown" => 1,
                "ArrowLeft" | "PageUp" => -1,
                "End" => isize::MAX,
                "Home" => isize::MIN,
                _ => return,
            };
            let owners = OWNERS[if key.starts_with("Page") { 0 } else { 1 + usize::from(first) }];
            let owner = event.target_dyn_into::<Element>().and_then(|target| target.closest(owners).ok()?);
            if owner.is_none()
                && !(event.default_prevented() || event.alt_key() || event.meta_key() || event.ctrl_key())
            {
                event.prevent_default();
                advance.emit(by);
            }
        };
        let phase = if first { EventListenerPhase::Capture } else { EventListenerPhase::Bubble };
        let options = EventListenerOptions { phase, passive: false };
        let listener = EventListener::new_with_options(&document(), "keydown", options, on_key);
        move || drop(listener)
    });
}
