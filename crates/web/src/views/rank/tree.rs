//! The reachability tree, with each edge's score.

use super::{options, report};
use crate::graph::Drawn;
use crate::state::{Analysis, App};
use crate::ui::Button;
use faultline_api::RunSource;
use yew::prelude::*;

pub(super) fn show(app: &App, analysis: &Analysis) -> Html {
    let Some(report) = report(analysis) else { return Html::default() };
    let use_paths = app.on(|request, ()| options::change(request, |options| options.runs = RunSource::Paths));
    match &report.tree {
        Some(tree) if tree.nodes.is_empty() => {
            html! { <p class="empty">{ tree.cut.as_deref().unwrap_or("No path was found, so there is no tree.") }</p> }
        }
        Some(tree) => {
            let graph = tree.graph(&report.spectrum.scores(&app.request.view.scoring));
            html! { <Drawn request={&analysis.request} {graph} /> }
        }
        None => html! {
            <div class="empty">
                <p>{ "The solver can find the paths through the program, and those can stand in for tests." }</p>
                <p class="rank-offer"><Button label="Rank by paths" primary=true onclick={use_paths} /></p>
            </div>
        },
    }
}
