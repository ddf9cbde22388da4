//! The input and the options. Those that are rarely used are one click deeper.

use crate::state::{Action, App, Pane, use_app};
use crate::ui::{Button, Choice, NumberField, Section, TextField, Toggle};
use crate::{suite, views};
use faultline_api::{Field, Language, Problem, Severity};
use yew::prelude::*;

const LANGUAGES: [(&str, Option<Language>); 3] =
    [("automatic", None), ("Java", Some(Language::Java)), ("C", Some(Language::C))];

#[component]
pub(super) fn Settings() -> Html {
    let app = use_app();
    let view = views::of(&app.request);
    let must_choose_entry = shows_entry(&app);
    html! {
        <div class="settings">
            if suite::is_asking(&app) {
                <div class="to-findings">
                    <Button label="Try the program" primary=true onclick={app.callback(|app, ()| app.dispatch(Action::Show(Pane::Findings)))} />
                </div>
            }
            if must_choose_entry { { entry(&app, "Entry") } }
            if view.takes_input && app.request.detour.is_none() { { input(&app) } }
            <div class="fields">
                if view.solves {
                    <NumberField
                        label="Loop bound"
                        hint="How many times a loop may run"
                        placeholder="auto"
                        value={app.request.unwind}
                        on_change={app.on_typing(|request, bound| request.unwind = Some(bound))}
                        on_clear={app.on_typing(|request, ()| request.unwind = None)}
                    />
                }
                { (view.options)(&app) }
            </div>
            <Section title="More options">
                <div class="fields">
                    { more(&app) }
                    { (view.more_options)(&app) }
                    if view.solves {
                        <Toggle
                            label="Wrap-around: allow new values that overflow"
                            on={app.request.wrap_around}
                            on_change={app.on(|request, on| request.wrap_around = on)}
                        />
                    }
                </div>
            </Section>
        </div>
    }
}

fn input(app: &App) -> Html {
    let request = &app.request;
    if !request.test.is_empty() {
        return html! {
            <p class="actions">
                <span>{ "Input: the test " }<b>{ &request.test }</b></span>
                <Button label="Use another input" onclick={app.on(|request, ()| request.test.clear())} />
            </p>
        };
    }
    let parameters = app.signature().into_iter().flat_map(|signature| &signature.parameters);
    let form = parameters.take(3).map(|name| format!("{name} = …")).collect::<Vec<_>>().join(", ");
    let has_unit_tests = app.signature().is_some_and(|it| it.runs_unit_tests);
    let otherwise = match (request.tests.trim().is_empty() && !has_unit_tests, views::of(request).solves) {
        (false, _) => "leave empty to use the tests",
        (true, true) => "leave empty to search",
        (true, false) => "leave empty if it takes none",
    };
    let reads = app.signature().is_some_and(|signature| signature.reads_stdin);
    html! {
        <>
            <TextField
                label="Input"
                placeholder={if form.is_empty() { otherwise.into() } else { format!("{form} or {otherwise}") }}
                value={request.input.clone()}
                invalid={app.problems.iter().any(is_bad_input)}
                on_change={app.on_typing(|request, input| request.input = input)}
            />
            if reads || !request.stdin.is_empty() {
                <TextField
                    label="Standard input"
                    placeholder="what the program reads"
                    value={request.stdin.clone()}
                    on_change={app.on_typing(|request, stdin| request.stdin = stdin)}
                />
            }
        </>
    }
}

fn is_bad_input(problem: &Problem) -> bool {
    problem.field == Field::Input && problem.severity == Severity::Error
}

fn more(app: &App) -> Html {
    let request = &app.request;
    html! {
        <>
            { if views::of(request).takes_input && !shows_entry(app) { entry(app, "Entry") } else { Html::default() } }
            <Choice
                label="Language"
                options={LANGUAGES.map(|(name, _)| name.to_owned()).to_vec()}
                chosen={LANGUAGES.iter().position(|(_, language)| *language == request.language).unwrap_or(0)}
                on_change={app.on(|request, index: usize| request.language = LANGUAGES[index].1)}
            />
            <NumberField
                label="Time limit (s)"
                min=1
                value={request.timeout.ceil() as u32}
                on_change={app.on_typing(|request, seconds: u32| request.timeout = seconds.into())}
            />
            <NumberField
                label="Step limit"
                hint="How many steps a run may take before it fails"
                placeholder="5000000"
                min=1
                value={request.steps.map(|steps| u32::try_from(steps).unwrap_or(u32::MAX))}
                on_change={app.on_typing(|request, steps: u32| request.steps = Some(steps.into()))}
                on_clear={app.on_typing(|request, ()| request.steps = None)}
            />
            <NumberField
                label="Seed"
                hint="For whatever is chosen at random"
                value={u32::try_from(request.seed).ok()}
                on_change={app.on_typing(|request, seed: u32| request.seed = seed.into())}
            />
        </>
    }
}

/// The entry is a rare option, until the user or the engine has chosen it, or it must be.
fn shows_entry(app: &App) -> bool {
    let is_chosen = app.shown().is_some_and(|analysis| !analysis.request.entry.is_empty());
    let matters =
        is_chosen || !app.request.entry.is_empty() || app.problems.iter().any(|problem| problem.field == Field::Entry);
    matters
        && app.request.detour.is_none()
        && views::of(&app.request).takes_input
        && !app.request.source.trim().is_empty()
}

/// A list of the functions of the program as it now stands.
pub(crate) fn entry(app: &App, label: &'static str) -> Html {
    let mut names = vec![String::new()];
    names.extend(app.interface.iter().flat_map(|interface| interface.functions.clone()));
    if !names.contains(&app.request.entry) {
        names.push(app.request.entry.clone());
    }
    let automatic = match app.signature().filter(|_| app.request.entry.is_empty()) {
        Some(signature) => format!("automatic: {}", signature.name),
        None => "automatic".to_owned(),
    };
    html! {
        <Choice
            {label}
            hint="The function to run"
            options={[&[automatic], &names[1..]].concat()}
            chosen={names.iter().position(|name| *name == app.request.entry).unwrap_or(0)}
            on_change={app.on(move |request, index: usize| request.entry = names[index].clone())}
        />
    }
}
