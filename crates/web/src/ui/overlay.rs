//! What opens over the page: menus and dialogs.

use super::{Button, Icon};
use crate::browser::document;
use gloo_events::EventListener;
use wasm_bindgen::JsCast;
use web_sys::{HtmlDialogElement, HtmlElement};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub(crate) struct MenuProps {
    pub(crate) label: AttrValue,
    #[prop_or_default]
    pub(crate) class: Classes,
    /// Buttons.
    pub(crate) children: Html,
}

/// Closes on a choice, on Escape, and on a click or a move of the focus elsewhere.
#[component]
pub(crate) fn Menu(props: &MenuProps) -> Html {
    let (open, root, opener) = (use_state_eq(|| false), use_node_ref(), use_node_ref());
    let (menu, setter) = (root.clone(), open.setter());
    use_effect_with(*open, move |&open| {
        let close_from_outside = move |event: &Event| {
            let target = event.target();
            if !menu.get().is_some_and(|menu| menu.contains(target.as_ref().and_then(JsCast::dyn_ref))) {
                setter.set(false);
            }
        };
        let listen = |name| EventListener::new(&document(), name, close_from_outside.clone());
        let listeners = open.then(|| ["pointerdown", "focusin"].map(listen));
        move || drop(listeners)
    });
    let close = {
        let (setter, opener) = (open.setter(), opener.clone());
        Callback::from(move |()| {
            setter.set(false);
            let _ = opener.cast::<HtmlElement>().map(|opener| opener.focus());
        })
    };
    let is_open = *open;
    let escape = close.clone();
    let onkeydown = move |event: KeyboardEvent| {
        if is_open && event.key() == "Escape" {
            escape.emit(());
        }
    };
    html! {
        <div class={classes!("menu", props.class.clone())} ref={root} {onkeydown}>
            <button
                type="button"
                class="button quiet"
                ref={opener}
                aria-expanded={is_open.to_string()}
                onclick={move |_| open.set(!is_open)}
            >
                { &props.label }{ Icon::Down.html() }
            </button>
            <div class="menu-items" hidden={!is_open} onclick={close.reform(|_| ())}>{ props.children.clone() }</div>
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub(crate) struct DialogProps {
    pub(crate) title: AttrValue,
    pub(crate) on_close: Callback<()>,
    #[prop_or_default]
    pub(crate) class: Classes,
    pub(crate) children: Html,
}

/// Modal for as long as it is mounted.
#[component]
pub(crate) fn Dialog(props: &DialogProps) -> Html {
    let node = use_node_ref();
    use_effect_with(node.clone(), |node| {
        let opener = document().active_element().and_then(|element| element.dyn_into::<HtmlElement>().ok());
        let _ = node.cast::<HtmlDialogElement>().map(|dialog| dialog.show_modal());
        let dialog = node.cast::<HtmlDialogElement>();
        move || {
            dialog.inspect(|dialog| dialog.close());
            let _ = opener.map(|opener| opener.focus());
        }
    });
    // The content covers the whole dialog, so a press on the dialog itself is on its backdrop.
    let on_close = props.on_close.clone();
    let onmousedown = move |event: MouseEvent| {
        if event.target_dyn_into::<HtmlDialogElement>().is_some() {
            on_close.emit(());
        }
    };
    html! {
        <dialog
            ref={node}
            class={props.class.clone()}
            aria-label={&props.title}
            onclose={props.on_close.reform(|_| ())}
            {onmousedown}
        >
            <div class="dialog-content">
                <div class="dialog-title">
                    <h2>{ &props.title }</h2>
                    <Button label="Close" icon={Icon::Close} icon_only=true quiet=true onclick={&props.on_close} />
                </div>
                { props.children.clone() }
            </div>
        </dialog>
    }
}
