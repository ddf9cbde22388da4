//! A technical word, explained where it stands.

use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub(crate) struct TermProps {
    pub(crate) word: AttrValue,
    /// A sentence or two.
    pub(crate) meaning: AttrValue,
}

#[component]
pub(crate) fn Term(TermProps { word, meaning }: &TermProps) -> Html {
    let open = use_state(|| false);
    let is_open = *open;
    html! {
        <>
            <button
                type="button"
                class="term"
                title={meaning}
                aria-expanded={is_open.to_string()}
                onclick={move |_| open.set(!is_open)}
            >
                { word }
            </button>
            if is_open { <span class="term-meaning" role="note">{ meaning }</span> }
        </>
    }
}
