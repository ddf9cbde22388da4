//! A finding that stands for a place in the program.

use crate::state::{Look, Pointed, use_focus};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub(crate) struct SpotProps {
    pub(crate) at: Pointed,
    /// Makes it a button.
    #[prop_or_default]
    pub(crate) onclick: Option<Callback<()>>,
    #[prop_or_default]
    pub(crate) chosen: bool,
    #[prop_or_default]
    pub(crate) class: Classes,
    pub(crate) children: Html,
}

/// Pointing at it lights its place in the other panes, and pointing there lights it.
#[component]
pub(crate) fn Spot(props: &SpotProps) -> Html {
    let focus = use_focus();
    let pointing = use_mut_ref(|| false);
    let point = {
        let (focus, at, pointing) = (focus.dispatcher(), props.at.clone(), pointing.clone());
        Callback::from(move |on: bool| {
            *pointing.borrow_mut() = on;
            focus.dispatch(Look::Point(if on { at.clone() } else { Pointed::Nothing }));
        })
    };
    // An element that is removed from under the mouse hears no `pointerleave`.
    let dispatcher = focus.dispatcher();
    use_effect_with((), move |()| {
        move || {
            if *pointing.borrow() {
                dispatcher.dispatch(Look::Point(Pointed::Nothing));
            }
        }
    });
    let is_button = props.onclick.is_some();
    html! {
        <@{if is_button { "button" } else { "span" }}
            class={classes!("spot", props.class.clone(), focus.pointed.overlaps(&props.at).then_some("lit"))}
            aria-pressed={is_button.then(|| props.chosen.to_string())}
            onclick={props.onclick.as_ref().map(|onclick| onclick.reform(|_| ()))}
            onmouseenter={point.reform(|_| true)}
            onpointerleave={point.reform(|_| false)}
            onfocus={point.reform(|_| true)}
            onblur={point.reform(|_| false)}
        >
            { props.children.clone() }
        </@>
    }
}
