//! The line between two panes, which can be dragged. The browser remembers where it was left.

use crate::browser::{Store, document, rem};
use crate::state::Pane;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

/// How the width is divided, in the order of [`Pane::ALL`].
pub(super) type Shares = [u32; 3];

const USUAL_SHARES: Shares = [3250, 3950, 2800];
const KEY: &str = "faultline/pane-shares";
/// In `rem`.
const NARROWEST_PANE: f64 = 18.0;
const KEY_STEP: f64 = 2.0;

/// The shares, and a way to change them. The style sheets read them from `main`.
#[hook]
pub(super) fn use_shares(main: &NodeRef) -> (Shares, Callback<Shares>) {
    let stored = || Store::Lasting.get(KEY).and_then(|text| serde_json::from_str::<Shares>(&text).ok());
    let shares = use_state_eq(|| {
        stored().filter(|all| all.iter().all(|share| (1..10_000).contains(share))).unwrap_or(USUAL_SHARES)
    });
    use_effect_with((main.clone(), *shares), |(main, shares)| {
        for (pane, share) in Pane::ALL.into_iter().zip(shares) {
            let name = format!("--share-{}", pane.name().to_lowercase());
            let _ = main.cast::<HtmlElement>().map(|main| main.style().set_property(&name, &share.to_string()));
        }
    });
    let setter = shares.setter();
    let on_move = Callback::from(move |shares: Shares| {
        Store::Lasting.set(KEY, &format!("{shares:?}"));
        setter.set(shares);
    });
    (*shares, on_move)
}

#[derive(PartialEq, Properties)]
pub(super) struct DividerProps {
    pub(super) left: Pane,
    pub(super) right: Pane,
    pub(super) shares: Shares,
    pub(super) on_move: Callback<Shares>,
}

#[component]
pub(super) fn Divider(&DividerProps { left, right, shares, ref on_move }: &DividerProps) -> Html {
    let both = shares[left as usize] + shares[right as usize];
    // `place` is told where the divider is now, and says where it should be.
    let moved = move |place: &dyn Fn(f64) -> f64| {
        let [first, second] = [left, right].map(|pane| Some(column(pane)?.get_bounding_client_rect()));
        let (first, second) = first.zip(second)?;
        let (whole, least) = (first.width() + second.width(), NARROWEST_PANE * rem());
        let width = (place(first.right()) - first.left()).min(whole - least).max(least);
        let mut shares = shares;
        shares[left as usize] = ((f64::from(both) * width / whole) as u32).clamp(1, both - 1);
        shares[right as usize] = both - shares[left as usize];
        Some(shares)
    };
    let onpointerdown = |event: PointerEvent| {
        event.prevent_default();
        let _ = event.target_unchecked_into::<Element>().set_pointer_capture(event.pointer_id());
    };
    let tell = on_move.clone();
    let tell = Callback::from(move |shares: Option<Shares>| shares.into_iter().for_each(|shares| tell.emit(shares)));
    let onpointermove = tell.reform(move |event: PointerEvent| {
        let is_held = event.target_unchecked_into::<Element>().has_pointer_capture(event.pointer_id());
        is_held.then(|| moved(&|_| event.client_x().into()))?
    });
    let onkeydown = tell.reform(move |event: KeyboardEvent| match event.key().as_str() {
        "ArrowLeft" => moved(&|now| now - KEY_STEP * rem()),
        "ArrowRight" => moved(&|now| now + KEY_STEP * rem()),
        "Enter" => Some(USUAL_SHARES),
        _ => None,
    });
    html! {
        <div
            class="divider"
            role="separator"
            tabindex="0"
            aria-orientation="vertical"
            aria-label={format!("Between the {} and the {}", left.name().to_lowercase(), right.name().to_lowercase())}
            aria-valuenow={(100 * shares[left as usize] / both).to_string()}
            title="Drag to resize. A double click goes back to the usual widths."
            ondblclick={on_move.reform(|_| USUAL_SHARES)}
            {onpointerdown}
            {onpointermove}
            {onkeydown}
        />
    }
}

fn column(pane: Pane) -> Option<Element> {
    document().query_selector(&format!("[data-column='{}']", pane.name())).ok()?
}
