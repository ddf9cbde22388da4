//! What stands over the editor: the tabs, the way to add a file, and the menu of the one on show.

use super::{changes, naming::Naming};
use crate::browser::{document, download, is_embedded};
use crate::state::{Action, App, use_app};
use crate::ui::{Button, Icon, Mark, Menu};
use faultline_api::{Field, Severity};
use gloo_timers::callback::Timeout;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

/// The program's name, or a tab for each file if there are others.
pub(crate) fn tabs(app: &App) -> Html {
    let request = &app.request;
    let program = if request.file_name.is_empty() { "Program" } else { &request.file_name };
    if request.supporting.is_empty() {
        return html! { <h2>{ program }</h2> };
    }
    let tab = |file: Option<usize>, name: &str| {
        let field = file.map_or(Field::Source, Field::supporting);
        let has_error = app.problems.iter().any(|it| it.field == field && it.severity == Severity::Error);
        let role = if file.is_some() { "a supporting file" } else { "the program" };
        html! {
            <button
                type="button"
                class="tab"
                title={format!("{name}, {role}{}", if has_error { ", has an error" } else { "" })}
                aria-current={(file == app.shown_file()).to_string()}
                onclick={app.callback(move |app, _| app.dispatch(Action::ShowFile(file)))}
            >
                if has_error { { Mark::Error.html() } }
                <span>{ name }</span>
            </button>
        }
    };
    html! {
        <nav class="file-tabs" aria-label="Files">
            { tab(None, program) }
            { for request.supporting.iter().enumerate().map(|(index, file)| tab(Some(index), &file.name)) }
        </nav>
    }
}

#[component]
pub(crate) fn AddFile() -> Html {
    let is_open = use_state(|| false);
    let setter = is_open.setter();
    let show = Callback::from(move |is_open| setter.set(is_open));
    html! {
        <div class="add-file">
            if !is_embedded() {
                <Button label="Add a file" icon={Icon::Add} icon_only=true quiet=true onclick={show.reform(|()| true)} />
            }
            if *is_open { <Naming renamed={None::<usize>} on_close={show.reform(|()| false)} /> }
        </div>
    }
}

/// What the supporting file on show is, and what can be done with it.
#[component]
pub(crate) fn FileActions() -> Html {
    let (app, is_renaming) = (use_app(), use_state(|| false));
    let Some(index) = app.shown_file() else { return Html::default() };
    let setter = is_renaming.setter();
    let rename = Callback::from(move |is_renaming| setter.set(is_renaming));
    let leave_by = |change: fn(&App, usize)| {
        app.callback(move |app, ()| {
            change(app, index);
            // The menu goes with the file, and would take the keyboard's place with it.
            Timeout::new(0, focus_bar).forget();
        })
    };
    let save = app.callback(move |app, ()| {
        app.request.supporting.get(index).inspect(|file| download(&file.name, "text/plain", &file.source));
    });
    html! {
        <div class="file-actions">
            <span class="hint">{ "Trusted, and never blamed" }</span>
            <Menu label="This file" class="at-end">
                <Button label="Make this the program" quiet=true onclick={leave_by(changes::make_program)} />
                <Button label="Rename…" quiet=true onclick={rename.reform(|()| true)} />
                <Button label="Save" quiet=true onclick={save} />
                <hr />
                <Button label="Remove" quiet=true onclick={leave_by(changes::remove)} />
            </Menu>
            if *is_renaming { <Naming renamed={Some(index)} on_close={rename.reform(|()| false)} /> }
        </div>
    }
}

fn focus_bar() {
    if let Ok(Some(first)) = document().query_selector(".program-pane .pane-bar button") {
        let _ = first.unchecked_into::<HtmlElement>().focus();
    }
}
