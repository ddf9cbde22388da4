//! The gallery, and the caption over an example, which keeps its fault behind Reveal.

use crate::examples::{self, Example};
use crate::state::{Pointed, use_app};
use crate::ui::{Button, Dialog, Icon, Spot, words};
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
                    <span class="hint">{ format!("{} · {language}", crate::views::of(&example.request).name) }</span>
                    <span class="prose">{ &example.teaches }</span>
                </button>
            </li>
        }
    };
    html! {
        <Dialog title="Examples" class="gallery" {on_close}>
            <ul>{ for examples::all().iter().map(card) }</ul>
        </Dialog>
    }
}

#[component]
pub(super) fn Caption() -> Html {
    let (app, revealed) = (use_app(), use_state(|| false));
    let Some(example) = app.example else { return Html::default() };
    let is_revealed = *revealed;
    html! {
        <div class="caption">
            // What an example teaches is often a strong hint.
            <p class="prose">{ if app.request.view.reveal.is_some() { &example.title } else { &example.teaches } }</p>
            if let Some(fault) = &example.fault {
                <Button label="Reveal the fault" icon={Icon::Eye} quiet=true pressed={is_revealed} onclick={move |()| revealed.set(!is_revealed)} />
                if is_revealed {
                    <div class="caption-fault">
                        <Spot at={fault.lines.first().map_or(Pointed::Nothing, |&line| Pointed::Line(line))}>
                            <b>{ words::capitalised(&words::lines(&fault.lines)) }{ ". " }</b>{ &fault.explanation }
                        </Spot>
                        if let Some(mended) = fault.mend(&app.request.source) {
                            <Button label="Mend it" onclick={app.on(move |request, ()| request.source = mended.clone())} />
                        }
                    </div>
                }
            }
        </div>
    }
}
