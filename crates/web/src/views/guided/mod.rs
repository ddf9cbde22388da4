//! Guided search: Cover chooses a few things to test, and Debug asks its way to the faulty call.

pub(super) mod cover;
pub(super) mod debug;

use crate::graph::Drawn;
use crate::state::{Analysis, App, visits};
use crate::views::TechniqueView;
use faultline_api::{Detour, Graph, Request, Technique, View};
use yew::prelude::*;

fn drawn(analysis: &Analysis, graph: &Graph) -> Html {
    if graph.nodes.is_empty() {
        return html! { <p class="empty">{ "There is no run to draw." }</p> };
    }
    html! { <Drawn request={&analysis.request} graph={graph.clone()} /> }
}

/// Opens one test of one function in another technique, and keeps the user's own tests. Back returns.
fn hand_over(app: &App, detour: Detour, to: &'static TechniqueView, options: Option<Technique>) -> Callback<()> {
    app.callback(move |app, ()| {
        let mut request = Request::clone(&app.request);
        visits::turn(&mut request, to);
        request.technique = options.clone().unwrap_or(request.technique);
        (request.detour, request.view) = (Some(detour.clone()), View::default());
        app.open(request, &format!("a run of {}", detour.entry));
    })
}
