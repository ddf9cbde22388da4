//! The middle pane: the technique's figures, the tests and the reference program, with the stepper beneath.

use crate::editor::{Editor, Marks};
use crate::state::{Action, App, use_app};
use crate::stepper::Stepper;
use crate::suite::{self, Suite};
use crate::ui::words;
use crate::views;
use faultline_api::{Field, Severity};
use yew::prelude::*;

const REFERENCE: &str = "Reference";

#[derive(PartialEq, Properties)]
pub(super) struct FigureProps {
    pub(super) is_in_sight: bool,
    pub(super) is_beside_findings: bool,
}

#[component]
pub(super) fn Figure(&FigureProps { is_in_sight, is_beside_findings }: &FigureProps) -> Html {
    let app = use_app();
    let view = views::of(&app.request);
    let (figures, judges) = (view.figures, [suite::FIGURE, REFERENCE].into_iter().filter(|_| view.takes_input));
    let names: Vec<_> = figures.iter().map(|figure| figure.name).chain(judges).collect();
    let current = *names.iter().find(|name| **name == app.request.view.figure).unwrap_or(&names[0]);
    let content = match (figures.iter().find(|figure| figure.name == current), app.shown()) {
        (Some(figure), Some(analysis)) => html! {
            <div class={classes!("figure", app.is_stale().then_some("stale"))}>{ (figure.show)(&app, analysis) }</div>
        },
        (Some(_), None) if app.request.view.hidden => {
            html! { <p class="empty">{ "The figure comes with the findings." }</p> }
        }
        (Some(_), None) if let Some(error) = app.problems.iter().find(|it| it.severity == Severity::Error) => {
            html! { <p class="empty">{ words::with_code(&format!("There is nothing to draw yet. {}", error.message)) }</p> }
        }
        (Some(_), None) => Html::default(),
        (None, _) if current == REFERENCE => reference(&app),
        (None, _) => html! { <Suite /> },
    };
    let tab = |&name: &&'static str| {
        let given = [(suite::FIGURE, &app.request.tests), (REFERENCE, &app.request.reference)];
        let has_unit_tests = name == suite::FIGURE && app.signature().is_some_and(|it| it.runs_unit_tests);
        let filled = has_unit_tests || given.iter().any(|(tab, text)| *tab == name && !text.trim().is_empty());
        html! {
            <button
                type="button"
                class={classes!("tab", (name == suite::FIGURE).then_some("apart"), filled.then_some("filled"))}
                aria-current={(name == current).to_string()}
                onclick={app.on(move |request, _| request.view.figure = name.into())}
            >
                { name }
            </button>
        }
    };
    html! {
        <section key={app.work_id.as_str()} class="pane figure-pane" aria-label="Figure">
            <nav class="pane-bar" aria-label="Figures">{ for names.iter().map(tab) }</nav>
            { content }
            // A lesson's own words are above the panes, unless the figure fills the window.
            if is_in_sight && !is_beside_findings && (app.reading.is_none() || app.panes.is_filled) {
                { views::locate::lecture_caption(&app) }
            }
            if let Some(stepping) = app.stepping.clone() {
                <Stepper {stepping} {is_in_sight} on_close={app.callback(|app, ()| app.dispatch(Action::Step(None)))} />
            }
        </section>
    }
}

fn reference(app: &App) -> Html {
    let marks = app.problems_are_current().then(|| {
        let mut marks = Marks::default();
        marks.underline(&app.problems, Field::Reference);
        marks
    });
    html! {
        <>
            <p class="caption prose">
                { "A correct version of the program, if you have one. It judges each run that has no expected result." }
            </p>
            <Editor
                label="Reference program"
                text={app.request.reference.clone()}
                language={app.language()}
                {marks}
                on_change={app.on_typing(|request, reference| request.reference = reference)}
            />
        </>
    }
}
