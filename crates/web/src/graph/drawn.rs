//! A graph that a report holds, laid out by the worker.

use super::{Figure, Stop, use_drawing};
use crate::engine::use_query;
use faultline_api::{Graph, Query, Request};
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub(crate) struct DrawnProps {
    pub(crate) request: Rc<Request>,
    pub(crate) graph: Graph,
    /// What it is called, in a notice and in saved files.
    #[prop_or("tree")]
    pub(crate) name: &'static str,
    #[prop_or_default]
    pub(crate) chosen: Vec<Stop>,
    #[prop_or_default]
    pub(crate) on_activate: Callback<Stop>,
}

#[component]
pub(crate) fn Drawn(DrawnProps { request, graph, name, chosen, on_activate }: &DrawnProps) -> Html {
    let asked = use_query(request, Some(Query::Layout(graph.clone())));
    match use_drawing(asked.latest()) {
        Some(drawing) => {
            html! { <Figure {drawing} name={*name} chosen={chosen.clone()} {on_activate} subject={format!("{} {}", graph.nodes.len(), request.source)} pending={asked.pending} /> }
        }
        None => {
            html! { <p class="empty">{ asked.problems().first().map_or(format!("Drawing the {name}…"), |it| it.message.clone()) }</p> }
        }
    }
}
