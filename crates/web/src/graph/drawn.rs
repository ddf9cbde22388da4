//! A graph that a report holds, laid out by the worker.

use super::{Figure, use_drawing};
use crate::engine::use_query;
use faultline_api::{Graph, Query, Request};
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub(crate) struct DrawnProps {
    pub(crate) request: Rc<Request>,
    pub(crate) graph: Graph,
}

#[component]
pub(crate) fn Drawn(DrawnProps { request, graph }: &DrawnProps) -> Html {
    let asked = use_query(request, Some(Query::Layout(graph.clone())));
    match use_drawing(asked.latest()) {
        Some(drawing) => {
            html! { <Figure {drawing} name="tree" subject={format!("{} {}", graph.nodes.len(), request.source)} pending={asked.pending} /> }
        }
        None => {
            html! { <p class="empty">{ asked.problems().first().map_or("Drawing the tree…", |it| &it.message) }</p> }
        }
    }
}
