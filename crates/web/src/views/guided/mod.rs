//! Guided search: Cover chooses a few things to test, and Debug asks its way to the faulty call.

pub(super) mod cover;
pub(super) mod debug;

use crate::graph::Drawn;
use crate::state::{Analysis, App};
use faultline_api::{Graph, Request, Technique, View};
use yew::prelude::*;

fn drawn(analysis: &Analysis, graph: &Graph) -> Html {
    if graph.nodes.is_empty() {
        return html! { <p class="empty">{ "There is no run to draw." }</p> };
    }
    html! { <Drawn request={&analysis.request} graph={graph.clone()} /> }
}

/// Opens one test of one function in another technique. Back returns.
fn hand_over(app: &App, entry: &str, test: &str, technique: Technique) -> Callback<()> {
    let (name, entry, tests) = (format!("a run of {entry}"), entry.to_owned(), test.to_owned());
    app.callback(move |app, ()| {
        let mut request = Request::clone(&app.request);
        (request.entry, request.tests, request.technique) = (entry.clone(), tests.clone(), technique.clone());
        (request.input, request.stdin, request.test) = Default::default();
        request.view = View::default();
        // The test says what is expected, and the reference may have no such function.
        if matches!(technique, Technique::Locate(_)) {
            request.reference.clear();
        }
        app.open(request, &name);
    })
}
