//! The frame around every technique: the header, and the panes for the program, the figure and the findings.

mod divider;
mod drafts;
mod figure;
mod findings;
mod gallery;
mod header;
mod navigation;
mod notices;
mod opening;
mod panes;
mod preferences;
mod problems;
mod program;
mod settings;
mod share;

pub(crate) use opening::{name_with, program_name};
pub(crate) use settings::entry as entry_choice;
pub(crate) use share::{Copyable, address};

use crate::browser::{document, is_embedded};
use crate::learn::{LessonPanel, PageDialog};
use crate::marking::Marking;
use crate::state::{App, Focus, FocusHandle, State, Status, history, use_analysing, use_new_app};
use crate::views::exercise::ExercisePanes;
use wasm_bindgen::prelude::*;
use yew::prelude::*;

#[wasm_bindgen(raw_module = "./bridge.js")]
extern "C" {
    #[wasm_bindgen(js_name = reportCrash)]
    fn report_crash(reason: &str);
}

/// Mounts the page.
pub fn start_page() {
    yew::set_custom_panic_hook(Box::new(|panic| report_crash(&panic.to_string())));
    preferences::restore();
    let root = document().get_element_by_id("app").expect("index.html has #app");
    yew::Renderer::<Page>::with_root(root).render();
}

#[component]
fn Page() -> Html {
    let state = use_reducer(|| {
        let (work, notice) = history::arrive();
        let mut state = State::new(work);
        state.notices.extend(notice);
        state
    });
    let app = use_new_app(&state);
    history::use_history(&app);
    let progress = use_analysing(&app);
    let dragging = opening::use_opening(&app);
    let status = match app.status {
        Status::Working => "working",
        Status::Done => "done",
        Status::Refused => "refused",
        Status::Stopped => "stopped",
        Status::Crashed(_) => "crashed",
    };
    let (is_exercise, activity) = (app.request.exercise().is_some(), html! { <findings::Activity {progress} /> });
    html! {
        <ContextProvider<App> context={app.clone()}>
            <div class={classes!("page", is_embedded().then_some("embedded"), (app.panes.is_filled && !is_exercise).then_some("filled-window"))}>
                <header::Header />
                <LessonPanel />
                <FocusProvider>
                    if is_exercise {
                        <main data-status={status}><ExercisePanes {activity} /></main>
                        <notices::Notices />
                    } else {
                        <panes::Panes {status} {activity} />
                    }
                </FocusProvider>
                <PageDialog />
                <Marking />
                if dragging && app.marking.is_none() { <div class="drop-target">{ "Drop a program with its files and tests, or a saved analysis" }</div> }
            </div>
        </ContextProvider<App>>
    }
}

#[derive(PartialEq, Properties)]
struct FocusProviderProps {
    children: Html,
}

/// Apart from [`Page`], so that a move of the mouse renders only what follows the focus.
#[component]
fn FocusProvider(props: &FocusProviderProps) -> Html {
    let focus = FocusHandle::new(&use_reducer_eq(Focus::default));
    html! { <ContextProvider<FocusHandle> context={focus}>{ props.children.clone() }</ContextProvider<FocusHandle>> }
}
