//! The header: what to open, which technique, how the page looks, and Share.

use super::{drafts::Drafts, gallery::Gallery, navigation, opening, preferences::Preferences, share, share::Share};
use crate::browser::{download, is_embedded};
use crate::engine::use_works_offline;
use crate::state::{Action, App, use_app};
use crate::ui::{Button, Icon, Mark, Menu, Picker};
use crate::views::{exercise, locate};
use yew::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum Open {
    Gallery,
    Drafts,
    Author,
    Share,
}

#[component]
pub(super) fn Header() -> Html {
    let (app, dialog) = (use_app(), use_state(|| None));
    let works_offline = use_works_offline();
    let setter = dialog.setter();
    let show = Callback::from(move |which| setter.set(which));
    let open = |which| show.reform(move |()| Some(which));
    let on_close = show.reform(|()| None);
    let title = html! { <h1>{ "Fault" }<span>{ "line" }</span></h1> };
    if is_embedded() {
        return html! {
            <header class="header">
                { title }
                <a class="header-end" target="_blank" rel="noopener" href={share::address(&app.request, "").ok()}>
                    { "Open the full page" }
                </a>
            </header>
        };
    }
    html! {
        <header class="header">
            { title }
            <div class="header-files">
                <Button label="Examples" quiet=true onclick={open(Open::Gallery)} />
                { file_menu(&app, open(Open::Drafts), open(Open::Author)) }
            </div>
            { navigation::techniques(&app) }
            <div class="header-end">
                <span class="offline" role="status">if works_offline { { offline_note() } }</span>
                <Preferences />
                <Button label="Share" icon={Icon::Share} primary=true onclick={open(Open::Share)} />
            </div>
            { dialog.map(|which| match which {
                Open::Gallery => html! { <Gallery {on_close} /> },
                Open::Drafts => html! { <Drafts {on_close} /> },
                Open::Author => html! { <exercise::Author {on_close} /> },
                Open::Share => html! { <Share {on_close} /> },
            }).unwrap_or_default() }
        </header>
    }
}

fn offline_note() -> Html {
    html! {
        <span title="This browser has stored all of Faultline, so the page and its links open without a connection.">
            { Mark::Pass.html() }{ "Works offline" }
        </span>
    }
}

fn file_menu(app: &App, drafts: Callback<()>, author: Callback<()>) -> Html {
    let save = app.callback(|app, ()| {
        download(&opening::program_name(app), "text/plain", exercise::fix(&app.request).unwrap_or(&app.request.source));
    });
    let mark = app.callback(|app, ()| app.dispatch(Action::Mark(Some(Default::default()))));
    let authoring = if app.request.exercise().is_some() { "Edit the exercise…" } else { "Make an exercise…" };
    html! {
        <Menu label="File">
            <Button
                label="New program"
                quiet=true
                onclick={app.callback(|app, ()| app.open(locate::VIEW.blank(), "a new program"))}
            />
            <Picker label="Open…" quiet=true multiple=true on_pick={app.callback(opening::open_files)} />
            <Button label="Drafts…" quiet=true onclick={drafts} />
            <hr />
            <Button label="Save the program" quiet=true onclick={save} />
            <Button
                label="Save the whole analysis"
                quiet=true
                onclick={app.callback(|app, ()| share::save_file(app))}
            />
            <hr />
            <Button label={authoring} quiet=true onclick={author} />
            <Button label="Mark hand-ins…" quiet=true onclick={mark} />
        </Menu>
    }
}
