//! The first pane: the program, what is wrong with its text, and what it is run on.

use super::{gallery::Caption, problems::Problems, settings::Settings};
use crate::editor::{Editor, Marks};
use crate::state::{App, use_app};
use crate::supporting::{self, FileActions};
use crate::views;
use faultline_api::Field;
use yew::prelude::*;

#[component]
pub(super) fn Program() -> Html {
    let app = use_app();
    let on_line = views::of(&app.request).on_line.map(|on_line| app.on(on_line));
    let editor = html! {
        <Editor
            label="Program"
            text={app.request.source.clone()}
            language={app.language()}
            marks={marks(&app)}
            linked=true
            on_change={app.on_typing(|request, source| request.source = source)}
            on_line={on_line.unwrap_or_default()}
        />
    };
    html! {
        // Keyed, so that each piece of work starts with its own undo history.
        <section key={app.work_id.as_str()} class="pane program-pane" aria-label="Program">
            <Caption />
            <FileActions />
            { supporting::editors(&app, editor) }
            <Problems />
            <Settings />
        </section>
    }
}

fn marks(app: &App) -> Option<Marks> {
    let analysis = app.shown().filter(|analysis| analysis.request.source == app.request.source);
    let mut marks = Marks::default();
    if let Some(analysis) = analysis {
        (views::of(&app.request).marks)(analysis, &app.request.view, &mut marks);
    }
    if app.problems_are_current() {
        marks.underline(&app.problems, Field::Source);
    }
    (analysis.is_some() || app.problems_are_current()).then_some(marks)
}
