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
    let room = use_state_eq(|| None);
    let asked = use_query(request, room.map(|room| Query::LayoutIn(graph.clone(), room)));
    let notice = asked.problems().first().map_or(format!("Drawing the {name}…"), |problem| problem.message.clone());
    let drawing = use_drawing(asked.latest());
    html! {
        <Figure
            {drawing}
            {notice}
            on_room={move |measured| room.set(Some(measured))}
            source={request.source.clone()}
            name={*name}
            chosen={chosen.clone()}
            {on_activate}
            pending={asked.pending}
        />
    }
}
