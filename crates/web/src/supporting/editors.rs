//! An editor for each file, of which one is in sight.

use crate::editor::{Editor, Marks};
use crate::state::{Action, App};
use faultline_api::{Field, SupportingFile};
use web_sys::Element;
use yew::prelude::*;

/// What stands for a place in the program, in the other panes.
const FINDINGS: &str = "[data-findings] button, .spot:not(.in-file), [data-graph] [data-line], .stepper";

/// The program's editor and those of its files, in a pile. All stay, so that each keeps its place and can still undo.
pub(crate) fn editors(app: &App, program: Html) -> Html {
    let layer = |file: Option<usize>, name: &str, editor: Html| {
        let key = file.map(|index| format!("{index}/{name}")).unwrap_or_default();
        html! { <div {key} class={classes!((file != app.shown_file()).then_some("underneath"))}>{ editor }</div> }
    };
    let mut layers = vec![layer(None, "", program)];
    for (index, file) in app.request.supporting.iter().enumerate() {
        layers.push(layer(Some(index), &file.name, editor(app, index, file)));
    }
    html! { <div class="editors">{ for layers }</div> }
}

fn editor(app: &App, index: usize, file: &SupportingFile) -> Html {
    let mut marks = Marks::default();
    marks.underline(&app.problems, Field::supporting(index));
    let on_change = app.on_typing(move |request, source| {
        if let Some(file) = request.supporting.get_mut(index) {
            file.source = source;
        }
    });
    html! {
        <Editor
            label={file.name.clone()}
            placeholder="Type or paste the file’s text."
            text={file.source.clone()}
            language={app.language()}
            marks={app.problems_are_current().then_some(marks)}
            read_only={app.request.exercise().is_some()}
            {on_change}
        />
    }
}

/// Hears every click in the panes. Findings are marked only in the program, so a click on one goes back to it.
pub(crate) fn return_to_program(app: &App, event: MouseEvent) {
    let is_finding = |target: Element| matches!(target.closest(FINDINGS), Ok(Some(_)));
    if app.shown_file().is_some() && event.target_dyn_into().is_some_and(is_finding) {
        app.dispatch(Action::ShowFile(None));
    }
}
