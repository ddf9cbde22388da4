//! A clicker, which sends arrows or page keys to wherever the focus happens to be.

use super::{document, window};
use gloo_events::{EventListener, EventListenerOptions, EventListenerPhase};
use wasm_bindgen::JsCast;
use web_sys::{Element, EventTarget};
use yew::prelude::*;

/// What has its own use for the page keys, for the arrows too, and for Home and End too.
const USES_PAGE_KEYS: &str = "textarea, dialog, .cm-content";
const USES_ARROWS: &str = "textarea, dialog, .cm-content, input:not([type=checkbox]), [role=separator]";
const USES_ENDS: &str = "textarea, dialog, .cm-content, input:not([type=checkbox]), select, [role=separator], svg";
/// With Shift, an arrow moves the stepper this many steps.
const LEAP: isize = 10;

/// Who listens. Where several do, the one that is listed first takes the key.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Claim {
    Stepper,
    Lesson,
    Reveal,
}

/// Tells `advance` how many steps to move.
#[hook]
pub(crate) fn use_clicker(advance: Option<Callback<isize>>, claim: Claim) {
    let latest = use_mut_ref(|| None);
    *latest.borrow_mut() = advance;
    use_effect_with((), move |()| {
        let on_key = move |event: &Event| {
            let (Some(event), Some(advance)) = (event.dyn_ref::<KeyboardEvent>(), latest.borrow().clone()) else {
                return;
            };
            let stride = if event.shift_key() && claim == Claim::Stepper { LEAP } else { 1 };
            let (by, users) = match event.key().as_str() {
                "ArrowRight" => (stride, USES_ARROWS),
                "ArrowLeft" => (-stride, USES_ARROWS),
                "PageDown" => (1, USES_PAGE_KEYS),
                "PageUp" => (-1, USES_PAGE_KEYS),
                "End" => (isize::MAX, USES_ENDS),
                "Home" => (isize::MIN, USES_ENDS),
                _ => return,
            };
            if !(is_within(event, users) || event.default_prevented() || has_modifier(event)) {
                event.prevent_default();
                advance.emit(by);
            }
        };
        // A key comes down from the window to the document, and goes back up.
        let (target, phase): (EventTarget, _) = match claim {
            Claim::Stepper => (window().into(), EventListenerPhase::Capture),
            Claim::Lesson => (document().into(), EventListenerPhase::Capture),
            Claim::Reveal => (document().into(), EventListenerPhase::Bubble),
        };
        let options = EventListenerOptions { phase, passive: false };
        let listener = EventListener::new_with_options(&target, "keydown", options, on_key);
        move || drop(listener)
    });
}

/// Whether a key is meant for a field, a dialog or the browser, and so is no shortcut of the page.
pub(crate) fn is_typing(event: &KeyboardEvent) -> bool {
    has_modifier(event)
        || is_within(event, "textarea, dialog, .cm-content, select, input:not([type=checkbox], [type=range])")
}

fn has_modifier(event: &KeyboardEvent) -> bool {
    event.alt_key() || event.meta_key() || event.ctrl_key()
}

fn is_within(event: &KeyboardEvent, selector: &str) -> bool {
    event.target_dyn_into::<Element>().is_some_and(|target| matches!(target.closest(selector), Ok(Some(_))))
}
