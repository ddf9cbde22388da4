//! The pipeline, laid open.

use faultline_api::{Replay, Request, Stage};
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub(crate) struct PipelineProps {
    pub(crate) request: Rc<Request>,
    /// The chosen path.
    pub(crate) replay: Replay,
    pub(crate) stages: Vec<Stage>,
}

#[component]
pub(crate) fn Pipeline(_props: &PipelineProps) -> Html {
    html! { <section class="pipeline" /> }
}
