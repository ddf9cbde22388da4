//! The dialog that adds a file, or renames one.

use super::changes;
use crate::state::use_app;
use crate::ui::{Button, Dialog, Picker};
use web_sys::HtmlInputElement;
use yew::prelude::*;

const PURPOSE: &str = "A header, a C file or a class that the program needs. It is trusted, and never blamed.";

#[derive(PartialEq, Properties)]
pub(super) struct NamingProps {
    /// Without one, a file is added.
    pub(super) renamed: Option<usize>,
    pub(super) on_close: Callback<()>,
}

#[component]
pub(super) fn Naming(NamingProps { renamed, on_close }: &NamingProps) -> Html {
    let (app, field, objection, renamed) = (use_app(), use_node_ref(), use_state(|| None), *renamed);
    let old_name = renamed.and_then(|index| app.request.supporting.get(index)).map(|file| file.name.clone());
    let is_new = old_name.is_none();
    // The field is left to the browser after this, so that a render never takes back what was typed.
    use_effect_with(field.clone(), move |field| {
        if let Some(field) = field.cast::<HtmlInputElement>() {
            field.set_value(&old_name.unwrap_or_default());
            field.select();
            let _ = field.focus();
        }
    });
    let accept = {
        let (field, object, on_close) = (field.clone(), objection.setter(), on_close.clone());
        app.callback(move |app, ()| {
            let name = field.cast::<HtmlInputElement>().map(|field| field.value()).unwrap_or_default();
            let objection = changes::objection(app, name.trim(), renamed);
            object.set(objection);
            if objection.is_none() {
                changes::name_file(app, name.trim().into(), renamed);
                on_close.emit(());
            }
        })
    };
    let submit = accept.clone();
    let onkeydown = move |event: KeyboardEvent| {
        if event.key() == "Enter" && !event.is_composing() {
            // Otherwise the key would go on to press the button that gets the focus back.
            event.prevent_default();
            submit.emit(());
        }
    };
    let close = on_close.clone();
    let on_pick = app.callback(move |app, files| {
        changes::add_from_disk(app, files);
        close.emit(());
    });
    html! {
        <Dialog title={if is_new { "Add a file" } else { "Rename the file" }} class="naming" {on_close}>
            if is_new { <p class="hint">{ PURPOSE }</p> }
            <label class="field">
                <span class="field-label">{ "Name" }</span>
                <input
                    ref={field}
                    type="text"
                    spellcheck="false"
                    autocapitalize="off"
                    placeholder="list.h or Node.java"
                    aria-invalid={objection.is_some().to_string()}
                    {onkeydown}
                />
            </label>
            if let Some(objection) = *objection { <p class="field-error" role="alert">{ objection }</p> }
            <p class="actions">
                <Button label={if is_new { "Add an empty file" } else { "Rename" }} primary=true onclick={accept} />
                if is_new { <Picker label="Choose from disk…" multiple=true {on_pick} /> }
            </p>
        </Dialog>
    }
}
