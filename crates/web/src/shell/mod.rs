//! The frame around every technique.

use crate::state::{Focus, FocusHandle};
use yew::prelude::*;

/// Mounts the page.
pub fn start_page() {
    let root = crate::browser::document().get_element_by_id("app").expect("index.html has #app");
    yew::Renderer::<Page>::with_root(root).render();
}

#[component]
fn Page() -> Html {
    let focus = use_reducer_eq(Focus::default);
    html! { <ContextProvider<FocusHandle> context={focus}><main /></ContextProvider<FocusHandle>> }
}
