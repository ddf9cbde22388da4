//! The way from one technique to another, and to an example when a technique does not fit the program.

use crate::state::{App, Status};
use crate::ui::{Button, Menu, words};
use crate::views::{self, TechniqueView, Topic};
use crate::{examples, learn, suite};
use faultline_api::{Field, Problem, Request, View};
use yew::prelude::*;

/// The main techniques are tabs. The menu has them all, by topic, each with the question that it answers.
pub(super) fn techniques(app: &App) -> Html {
    let choose = |view: &'static TechniqueView| app.callback(move |app, _| app.turn_to(view));
    let is_current = |view: &TechniqueView| view.shows(&app.request).to_string();
    let tab = |view: &'static TechniqueView| {
        html! {
            <button type="button" class="tab" title={view.purpose} aria-current={is_current(view)} onclick={choose(view)}>
                { view.name }
            </button>
        }
    };
    let topic = |topic: &'static Topic| {
        html! {
            <div class="topic" role="group" aria-label={topic.title}>
                <p class="eyebrow" aria-hidden="true">{ topic.title }</p>
                for view in topic.views {
                    <button type="button" class="button quiet" aria-current={is_current(view)} onclick={choose(view)}>
                        <b>{ view.name }</b>{ " " }<span class="hint">{ view.purpose }</span>
                    </button>
                }
            </div>
        }
    };
    let deeper = Some(views::of(&app.request)).filter(|view| !view.top_level);
    html! {
        <nav class="techniques" aria-label="Techniques">
            // Another technique would take the place of a student's answers.
            if app.request.exercise().is_none() {
                { for views::all().filter(|view| view.top_level).map(tab) }
                <Menu label={deeper.map_or("More", |view| view.name)} class={classes!(deeper.map(|_| "current"))}>
                    { for views::TOPICS.iter().map(topic) }
                </Menu>
            }
            <button type="button" class="tab" onclick={app.callback(|app, _| learn::open_index(app))}>{ "Learn" }</button>
        </nav>
    }
}

/// Whether the program as a whole, and no place in it, is why the technique has nothing to say.
pub(super) fn does_not_fit(app: &App) -> bool {
    let view = views::of(&app.request);
    let is_about_the_whole = |problem: &Problem| problem.range.is_none() && problem.field == Field::Source;
    let has_nothing = match app.status {
        Status::Refused => app.request.source.trim().is_empty() || app.problems.iter().all(is_about_the_whole),
        Status::Done if suite::is_asking(app) => false,
        Status::Done => app.shown().is_some_and(|analysis| analysis.report.complete && !(view.fits)(analysis)),
        _ => false,
    };
    has_nothing && view.shows(&app.request) && app.reading.is_none()
}

/// What the technique needs, if this program gives it nothing to work on.
pub(super) fn misfit(app: &App) -> Html {
    if !does_not_fit(app) {
        return Html::default();
    }
    let view = views::of(&app.request);
    let lesson = app.callback(|app, ()| learn::open_lesson(app, view.lesson));
    html! {
        <aside class="callout misfit" aria-label="What this technique needs">
            <p>{ words::with_code(&format!("{} needs {}.", view.name, view.needs)) }</p>
            <div class="actions">
                <Button label="Open an example" onclick={app.callback(|app, ()| open_example(app, view))} />
                if !view.lesson.is_empty() { <Button label="Take the lesson" quiet=true onclick={lesson} /> }
            </div>
        </aside>
    }
}

/// Says that one run stands in for the user's own input and tests, and leads back to those.
pub(super) fn detour(app: &App) -> Html {
    let Some(detour) = &app.request.detour else { return Html::default() };
    html! {
        <div class="callout setback">
            <p>{ words::with_code(&format!("This is about one run of `{}`. Your own input and tests are kept.", detour.entry)) }</p>
            <Button label="Use my input and tests" onclick={app.on(|request, ()| request.detour = None)} />
        </div>
    }
}

fn open_example(app: &App, view: &TechniqueView) {
    let Some(example) = examples::named(view.example) else { return };
    let mut request = example.request.clone();
    if !view.shows(&request) {
        request = Request { technique: (view.start)(), view: View::default(), ..request };
    }
    app.open(request, &example.title);
}
