//! Buttons.

use super::{Icon, words};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub(crate) struct ButtonProps {
    pub(crate) label: AttrValue,
    pub(crate) onclick: Callback<()>,
    #[prop_or_default]
    pub(crate) icon: Option<Icon>,
    /// The label becomes a tooltip.
    #[prop_or_default]
    pub(crate) icon_only: bool,
    /// Without a border.
    #[prop_or_default]
    pub(crate) quiet: bool,
    #[prop_or_default]
    pub(crate) primary: bool,
    #[prop_or_default]
    pub(crate) disabled: bool,
    /// Makes it a switch.
    #[prop_or_default]
    pub(crate) pressed: Option<bool>,
    /// A double click counts as one click, even if another such button has moved under the mouse.
    #[prop_or_default]
    pub(crate) once: bool,
}

#[component]
pub(crate) fn Button(props: &ButtonProps) -> Html {
    let ButtonProps { label, onclick, icon, icon_only, quiet, primary, disabled, pressed, once } = props;
    let (once, onclick) = (*once, onclick.clone());
    let onclick = move |event: MouseEvent| {
        if !once || event.detail() < 2 {
            onclick.emit(());
        }
    };
    let tooltip = icon_only.then(|| label.clone());
    html! {
        <button
            type="button"
            class={classes!("button", quiet.then_some("quiet"), primary.then_some("primary"))}
            title={tooltip.clone()}
            aria-label={tooltip}
            aria-pressed={pressed.map(|pressed| pressed.to_string())}
            disabled={*disabled}
            {onclick}
        >
            { icon.map(Icon::html) }
            if !icon_only { <span>{ words::with_code(label) }</span> }
        </button>
    }
}
