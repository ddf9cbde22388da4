//! The unrolled graph.

use faultline_api::{Occurrence, Replay, Request};
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub(crate) struct GraphProps {
    /// The request that was analysed.
    pub(crate) request: Rc<Request>,
    /// The chosen run, with its deviations. Without one, no path is marked.
    pub(crate) replay: Option<Replay>,
    /// The constraints to mark as members of an MCS.
    #[prop_or_default]
    pub(crate) mcs: Vec<Occurrence>,
    /// Told of a click on a condition. Without it, conditions cannot be clicked.
    #[prop_or_default]
    pub(crate) on_steer: Option<Callback<Occurrence>>,
}

#[component]
pub(crate) fn Graph(_props: &GraphProps) -> Html {
    html! { <svg data-graph="" /> }
}
