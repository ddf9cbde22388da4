//! Notices: what just happened, with a way to undo it, or what went wrong.

use crate::state::{Action, Notice, use_app};
use crate::ui::{Button, Icon, Mark, words};
use gloo_timers::callback::Timeout;
use yew::prelude::*;

const SHOWN_FOR_MS: u32 = 8000;

#[component]
pub(super) fn Notices() -> Html {
    let app = use_app();
    let dismiss = app.callback(|app, text| app.dispatch(Action::Dismiss(text)));
    let passing = app.notices.iter().find(|notice| !notice.warning).cloned();
    let expire = dismiss.clone();
    use_effect_with(passing, move |passing| {
        let timer = passing.clone().map(|notice| Timeout::new(SHOWN_FOR_MS, move || expire.emit(notice.text)));
        move || drop(timer)
    });
    let show = |Notice { text, warning, undo }: &Notice| {
        let dismissed = text.clone();
        let dismiss = dismiss.reform(move |()| dismissed.clone());
        let undo = undo.clone().map(|undo| {
            let dismiss = dismiss.clone();
            app.callback(move |app, ()| {
                dismiss.emit(());
                undo.emit(app.clone());
            })
        });
        html! {
            <div class="notice" role={warning.then_some("alert")}>
                if *warning { { Mark::Warning.html() } }
                <p>{ words::with_code(text) }</p>
                if let Some(onclick) = undo { <Button label="Undo" {onclick} /> }
                <Button label="Dismiss" icon={Icon::Close} icon_only=true quiet=true onclick={dismiss} />
            </div>
        }
    };
    html! {
        <aside class="notices" aria-label="Notices" aria-live="polite">{ for app.notices.iter().map(show) }</aside>
    }
}
