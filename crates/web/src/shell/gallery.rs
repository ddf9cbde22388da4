//! The gallery, and the caption over an example, which keeps its fault behind Reveal.

use crate::examples::{self, Example};
use crate::state::{Action, Pointed, use_app};
use crate::supporting::{self, AddFile};
use crate::ui::{Button, Dialog, Icon, Spot, words};
use crate::views::{self, TechniqueView};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub(super) struct DialogProps {
    pub(super) on_close: Callback<()>,
}

#[component]
pub(super) fn Gallery(DialogProps { on_close }: &DialogProps) -> Html {
    let app = use_app();
    let card = |example: &'static Example| {
        let on_close = on_close.clone();
        let onclick = app.callback(move |app, _| {
            let mut request = example.request.clone();
            // A lecture goes on to its next program with the findings still hidden.
            request.view.reveal = app.request.view.reveal.map(|_| 0);
            app.open(request, &example.title);
            on_close.emit(());
        });
        let language = if example.request.file_name.ends_with(".c") { "C" } else { "Java" };
        html! {
            <li>
                <button type="button" class="card" data-example={example.request.file_name.clone()} {onclick}>
                    <b>{ &example.title }</b>
                    <span class="hint">{ language }</span>
                    <span class="prose">{ &example.teaches }</span>
                </button>
            </li>
        }
    };
    let shelf = |view: &TechniqueView| {
        let cards: Vec<_> = examples::all().iter().filter(|example| view.shows(&example.request)).map(card).collect();
        html! {
            if !cards.is_empty() {
                <h3><b>{ view.name }</b>{ " " }<span class="hint">{ view.purpose }</span></h3>
                <ul>{ for cards }</ul>
            }
        }
    };
    let current = views::of(&app.request);
    html! {
        <Dialog title="Examples" class="gallery" {on_close}>
            { shelf(current) }
            { for views::all().filter(|view| view.name != current.name).map(shelf) }
        </Dialog>
    }
}

/// The names of the program and its files and, for an example, what it teaches.
#[component]
pub(super) fn Caption() -> Html {
    let (app, revealed) = (use_app(), use_state(|| false));
    let is_in_program = app.shown_file().is_none();
    let is_revealed = *revealed && is_in_program;
    let fault = app.example.and_then(|example| example.fault.as_ref());
    // What an example teaches is often a strong hint, so a lecture hides it.
    let teaches = app
        .example
        .filter(|_| is_in_program && app.request.view.reveal.is_none() && !app.request.view.hidden)
        .map(|example| &example.teaches);
    let toggle = app.callback(move |app, ()| {
        revealed.set(!is_revealed);
        app.dispatch(Action::ShowFile(None));
    });
    html! {
        <>
            <div class="pane-bar">
                { supporting::tabs(&app) }
                if fault.is_some() {
                    <Button
                        label="Reveal the fault"
                        icon={Icon::Eye}
                        icon_only={!app.request.supporting.is_empty()}
                        quiet=true
                        pressed={is_revealed}
                        onclick={toggle}
                    />
                }
                <AddFile />
            </div>
            if let Some(fault) = fault.filter(|_| is_revealed) {
                <div class="callout caption-fault">
                    <Spot class="prose" at={fault.lines.first().map_or(Pointed::Nothing, |&line| Pointed::Line(line))}>
                        { words::with_code(&fault.explanation) }
                    </Spot>
                    if let Some(mended) = fault.mend(&app.request.source) {
                        <Button label="Mend it" onclick={app.on(move |request, ()| request.source = mended.clone())} />
                    }
                </div>
            } else if let Some(teaches) = teaches {
                <p class="caption prose">{ teaches }</p>
            }
        </>
    }
}
