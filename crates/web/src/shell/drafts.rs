//! The list of drafts.

use super::gallery::DialogProps;
use crate::state::drafts::{self, Draft};
use crate::state::use_app;
use crate::ui::{Button, Dialog, Icon, use_shown};
use faultline_api::{Request, Secrecy};
use std::rc::Rc;
use wasm_bindgen::JsValue;
use yew::prelude::*;

#[component]
pub(super) fn Drafts(DialogProps { on_close }: &DialogProps) -> Html {
    let app = use_app();
    let deleted = use_state(|| None::<(String, Rc<Draft>)>);
    let all = drafts::all();
    let (shown, more) = use_shown(all.len(), 12);
    let row = |(key, draft): (String, Draft)| {
        let (draft, on_close) = (Rc::new(draft), on_close.clone());
        let (opened, removed, remember) = (draft.clone(), draft.clone(), deleted.setter());
        let open = app.callback(move |app, _| {
            app.open(opened.request.clone(), "the draft");
            on_close.emit(());
        });
        let delete = move |()| {
            drafts::delete(&key);
            remember.set(Some((key.clone(), removed.clone())));
        };
        let name = name(&draft.request);
        let saved = js_sys::Date::new(&draft.saved.into()).to_locale_string("default", &JsValue::UNDEFINED);
        let beginning: Vec<_> = draft.request.source.split_whitespace().take(30).collect();
        html! {
            <li>
                <button type="button" class="card" onclick={open}>
                    <b>{ name }</b><span class="hint">{ String::from(saved) }</span><code>{ beginning.join(" ") }</code>
                </button>
                <Button label="Delete this draft" icon={Icon::Close} icon_only=true quiet=true onclick={delete} />
            </li>
        }
    };
    let forget = deleted.setter();
    let restore = Option::clone(&deleted).map(|(key, draft)| {
        move |()| {
            drafts::put(&key, &draft);
            forget.set(None);
        }
    });
    html! {
        <Dialog title="Drafts" class="drafts" {on_close}>
            <p class="hint">
                { "Whatever you edit is kept here, in this browser only." }
            </p>
            if let Some(onclick) = restore { <p class="actions">{ "Deleted." }<Button label="Undo" {onclick} /></p> }
            <ul>{ for all.into_iter().take(shown).map(row) }</ul>
            { more }
        </Dialog>
    }
}

fn name(request: &Request) -> String {
    let title = request.exercise().map_or("", |exercise| exercise.title.trim());
    let name = [title, &request.file_name].into_iter().find(|name| !name.is_empty()).unwrap_or("Untitled");
    match request.exercise() {
        Some(exercise) if exercise.secrecy == Secrecy::Key => format!("{name} (the key)"),
        Some(exercise) if exercise.handed_in > 0 => format!("{name} (from a hand-in)"),
        _ => name.to_owned(),
    }
}
