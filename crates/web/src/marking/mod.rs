//! Marking hand-ins in the page. It stays mounted while it is closed, so the files and their marks are not lost.

mod desk;
mod intake;
mod outcomes;
mod overview;
mod saving;
mod students;

use crate::browser::Store;
use crate::state::{Action, use_app};
use crate::ui::{Dialog, Mark, words};
use desk::Desk;
use faultline_class::{Class, Decisions, Gradebook, Outcome};
use std::rc::Rc;
use yew::prelude::*;

#[component]
pub(crate) fn Marking() -> Html {
    let (app, desk) = (use_app(), use_reducer(Desk::default));
    let (dropped, dispatcher) = (app.marking.clone(), desk.dispatcher());
    use_effect_with(dropped.as_ref().map(Rc::as_ptr), move |_| {
        intake::take(&dispatcher, dropped.as_deref().cloned().unwrap_or_default(), None);
        // While this holds on to the files, no others can have their address.
        move || drop(dropped)
    });
    let class = use_memo(desk.version, |_| desk.class().map(|class| class.map(Rc::new)));
    let outcomes = outcomes::use_outcomes(desk.version, Result::clone(&class).ok().flatten());
    if app.marking.is_none() {
        return Html::default();
    }
    let trouble = |text: &str| html! { <div class="callout" role="alert"><p>{ Mark::Error.html() }{ " " }{ words::with_code(text) }</p></div> };
    html! {
        <Dialog title="Mark hand-ins" class="marking" on_close={app.callback(|app, ()| app.dispatch(Action::Mark(None)))}>
            { intake::show(&desk) }
            for text in &desk.troubles { { trouble(text) } }
            { match (&*class, outcomes) {
                (Err(message), _) => trouble(message),
                (_, Err(message)) => trouble(&format!("Nothing was marked, since the exercise has a flaw. {message}")),
                (Ok(Some(class)), Ok(outcomes)) => html! { <Marks key={desk.version} class={Same(class.clone())} outcomes={Same(outcomes)} /> },
                (Ok(None), _) => Html::default(),
            } }
        </Dialog>
    }
}

/// Something big that never changes, and so is compared by its address.
struct Same<T>(Rc<T>);

impl<T> PartialEq for Same<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(PartialEq, Properties)]
struct MarksProps {
    class: Same<Class>,
    outcomes: Same<Vec<Outcome>>,
}

#[component]
fn Marks(MarksProps { class: Same(class), outcomes: Same(outcomes) }: &MarksProps) -> Html {
    let place = use_memo((), |()| storage_key(class));
    let decisions: UseStateHandle<Decisions> =
        use_state(|| Store::Lasting.get(&place).and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default());
    let (is_kept, opened) = (use_state_eq(|| true), use_state(|| None));
    let on_decide = {
        let (decisions, is_kept) = (decisions.setter(), is_kept.setter());
        Callback::from(move |changed: Decisions| {
            is_kept
                .set(Store::Lasting.set(&place, &serde_json::to_string(&changed).expect("decisions are plain data")));
            decisions.set(changed);
        })
    };
    let (book, total) = (Gradebook::new(class, outcomes, &decisions), class.works.len());
    html! {
        <div class="marks" data-marking={if outcomes.len() == total { "done" } else { "working" }}>
            if outcomes.len() < total {
                <p class="marking-progress" role="status">
                    { format!("Marking: {} of {}", words::number(outcomes.len()), words::number(total)) }
                    <progress aria-label="Progress" max={total.to_string()} value={outcomes.len().to_string()} />
                </p>
            } else {
                { overview::lead(&book) }
                <saving::Saving class={Same(class.clone())} outcomes={Same(outcomes.clone())} decisions={Decisions::clone(&decisions)} />
            }
            if !*is_kept { <p role="alert">{ "This browser cannot keep the points that you give. Save the marks before you leave." }</p> }
            { overview::tables(&book) }
            { students::table(&book, &students::Controls { opened, class, decisions: &decisions, on_decide }) }
        </div>
    }
}

/// The lecturer's points are kept for the homework, so that they still stand when late work is added.
fn storage_key(class: &Class) -> String {
    format!("faultline/marks/{}", class.key.title())
}
