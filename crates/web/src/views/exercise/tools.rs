//! The graph, the stepper and the spectrum of an exercise's program, as far as its author allows them.

use super::public_tests::PublicTests;
use crate::engine::use_query;
use crate::graph::Graph;
use crate::state::{Analysis, App, Stepping, use_app};
use crate::stepper::Stepper;
use crate::ui::{Button, Icon, Mark, TextField, words};
use crate::views::rank;
use faultline_api::{Answer, Column, Query, RankOptions, Request, Technique, Tool, View};
use std::rc::Rc;
use yew::prelude::*;

const TESTS: &str = "Tests";
const SPECTRUM: &str = "Spectrum";

/// The stepper stands under the graph, so the two share a tab.
fn tab_for_runs(tools: &[Tool]) -> Option<&'static str> {
    match (tools.contains(&Tool::Graph), tools.contains(&Tool::Stepper)) {
        (true, true) => Some("Graph and steps"),
        (true, false) => Some("Graph"),
        (false, has_stepper) => has_stepper.then_some("Steps"),
    }
}

/// The tests are always there to read, since they may be all that says what the program should do.
pub(super) fn tabs(request: &Request) -> Vec<&'static str> {
    let tools = request.exercise().map_or(&[][..], |exercise| &exercise.tools);
    let tabs = [
        (!request.tests.trim().is_empty()).then_some(TESTS),
        tab_for_runs(tools),
        tools.contains(&Tool::Spectrum).then_some(SPECTRUM),
    ];
    tabs.into_iter().flatten().collect()
}

/// The program with its tests. The author's own input is left out, since it would answer a question.
fn public(request: &Request, technique: Technique) -> Request {
    let (input, stdin, test) = Default::default();
    Request { input, stdin, test, technique, view: View::default(), ..request.clone() }
}

#[derive(PartialEq, Properties)]
pub(super) struct ToolsProps {
    pub(super) tab: &'static str,
}

#[component]
pub(super) fn Tools(&ToolsProps { tab }: &ToolsProps) -> Html {
    let (app, typed, run) = (use_app(), use_state(String::new), use_state(|| None::<Rc<Stepping>>));
    let tools = app.request.exercise().map_or(&[][..], |exercise| &exercise.tools);
    let program = use_memo(app.work_id.clone(), |_| public(&app.request, Technique::Run));
    let runs =
        use_query(run.as_ref().map_or(&program, |run| &run.request), run.as_ref().map(|_| Query::Runs(String::new())));
    match tab {
        TESTS => return html! { <PublicTests request={program} /> },
        SPECTRUM => return html! { <Spectrum /> },
        _ if Some(tab) != tab_for_runs(tools) => return Html::default(),
        _ => {}
    }
    let replay = match runs.answer() {
        Some(Answer::Runs(runs)) => runs.first().map(|run| run.replay.clone()),
        _ => None,
    };
    let start = {
        let (program, typed, run) = (program.clone(), String::clone(&typed), run.setter());
        app.callback(move |app, ()| {
            run.set(Some(Rc::new(Stepping::of(&Rc::new(given(app, &program, &typed)), Vec::new()))))
        })
    };
    let (retype, stop) = (typed.setter(), run.setter());
    let stepping = Option::clone(&run).filter(|_| tools.contains(&Tool::Stepper) && replay.is_some());
    html! {
        <>
            <div class="tool-input">
                <TextField
                    label="Run the program on"
                    placeholder={super::question::input_example(&app)}
                    value={String::clone(&typed)}
                    on_change={move |text| retype.set(text)}
                />
                <Button label={if typed.is_empty() && !program.tests.is_empty() { "Run the tests" } else { "Run" }} icon={Icon::Play} onclick={start} />
                if let Some(problem) = runs.problems().first() {
                    <p role="alert">{ Mark::Error.html() }{ " " }{ words::with_code(&problem.message) }</p>
                }
            </div>
            if tools.contains(&Tool::Graph) {
                <div class="figure"><Graph request={run.as_ref().map_or(&program, |run| &run.request)} {replay} /></div>
            } else if stepping.is_none() {
                <p class="empty">{ "Give an input, and step through its run." }</p>
            }
            if let Some(stepping) = stepping { <Stepper {stepping} is_in_sight=true on_close={move |()| stop.set(None)} /> }
        </>
    }
}

fn given(app: &App, program: &Request, typed: &str) -> Request {
    let only_reads = app.signature().is_some_and(|entry| entry.input_columns() == [Column::Stdin]);
    match only_reads && !typed.is_empty() {
        true => Request { stdin: format!("{typed}\n"), ..program.clone() },
        false => Request { input: typed.to_owned(), ..program.clone() },
    }
}

#[component]
fn Spectrum() -> Html {
    let app = use_app();
    let request = use_memo(app.work_id.clone(), |_| public(&app.request, Technique::Rank(RankOptions::default())));
    let asked = use_query(&request, Some(Query::Report));
    let analysis = use_memo(asked.pending, |_| match asked.answer() {
        Some(Answer::Report(report)) => Some(Analysis::new(request.clone(), Rc::new(*report.clone()))),
        _ => None,
    });
    match &*analysis {
        Some(analysis) => html! { <div class="figure">{ rank::spectrum(analysis) }</div> },
        None => {
            let text = asked.problems().first().map_or("Running the tests…", |problem| &problem.message);
            html! { <p class="empty">{ words::with_code(text) }</p> }
        }
    }
}
