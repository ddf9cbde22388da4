//! Dark mode and projector mode. Each is an attribute of the root element, which the style sheets read.

use crate::browser::{Store, document, window};
use crate::ui::{Button, Icon};
use yew::prelude::*;

const THEME: &str = "data-theme";
const PROJECTOR: &str = "data-projector";

pub(super) fn restore() {
    for name in [THEME, PROJECTOR] {
        apply(name, Store::Lasting.get(&key(name)).as_deref());
    }
}

#[component]
pub(super) fn Preferences() -> Html {
    let update = use_force_update();
    let system_is_dark =
        window().match_media("(prefers-color-scheme: dark)").ok().flatten().is_some_and(|query| query.matches());
    let dark = root().get_attribute(THEME).map_or(system_is_dark, |theme| theme == "dark");
    let projector = root().has_attribute(PROJECTOR);
    // A choice that agrees with the system is no choice, so the page follows the system again.
    let other_theme = (dark == system_is_dark).then_some(if dark { "light" } else { "dark" });
    let set = |name: &'static str, value: Option<&'static str>| {
        let update = update.clone();
        move |()| {
            apply(name, value);
            match value {
                Some(value) => drop(Store::Lasting.set(&key(name), value)),
                None => Store::Lasting.remove(&key(name)),
            }
            update.force_update();
        }
    };
    html! {
        <>
            <span class="wide-only">
                <Button
                    label="Projector mode"
                    icon={Icon::Projector}
                    icon_only=true
                    quiet=true
                    pressed={projector}
                    onclick={set(PROJECTOR, (!projector).then_some("on"))}
                />
            </span>
            <Button
                label="Dark mode"
                icon={Icon::Theme}
                icon_only=true
                quiet=true
                pressed={dark}
                onclick={set(THEME, other_theme)}
            />
        </>
    }
}

fn apply(name: &str, value: Option<&str>) {
    let _ = match value {
        Some(value) => root().set_attribute(name, value),
        None => root().remove_attribute(name),
    };
}

fn key(name: &str) -> String {
    format!("faultline/{name}")
}

fn root() -> web_sys::Element {
    document().document_element().expect("the document has a root")
}
