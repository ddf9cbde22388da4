//! Stepping through a run.

use faultline_api::{Replay, Request};
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub(crate) struct StepperProps {
    pub(crate) request: Rc<Request>,
    pub(crate) replay: Replay,
    pub(crate) on_close: Callback<()>,
}

#[component]
pub(crate) fn Stepper(_props: &StepperProps) -> Html {
    html! { <section class="stepper" /> }
}
