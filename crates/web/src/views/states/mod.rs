//! States: a class as a state machine, with the calls that show each edge.

mod calls;
mod chosen;
mod findings;

use super::{Figure, TechniqueView};
use crate::editor::Marks;
use crate::graph::{Drawn, Stop};
use crate::state::{Analysis, App};
use crate::ui::{Button, Mark, NumberField, TextField};
use crate::views::options::Options;
use chosen::{Chosen, choose};
use faultline_api::{Field, Findings, StatesOptions, StatesReport, Technique, View};
use yew::prelude::*;

pub(super) const VIEW: TechniqueView = TechniqueView {
    name: "States",
    purpose: "In what order may it be called?",
    needs: "a class or a C module with an `invariant`, a constructor, and methods with `requires` clauses",
    example: "LinkedList.c",
    lesson: "states.md",
    start: || Technique::States(StatesOptions::default()),
    takes_input: false,
    options,
    more_options,
    figures: &[Figure { name: "Machine", show: machine }],
    findings: findings::show,
    marks,
    ..TechniqueView::BARE
};

fn report(analysis: &Analysis) -> Option<&StatesReport> {
    let Findings::States(report) = &analysis.report.findings else { return None };
    Some(report)
}

fn options(app: &App) -> Html {
    let Technique::States(options) = &app.request.technique else { return Html::default() };
    let expect = StatesOptions::setter(app, |options, text| options.expected = text);
    let found = app.shown().and_then(report).map(|report| report.text.trim_end().to_owned());
    let start = found.filter(|text| !text.is_empty() && options.expected.trim().is_empty()).map(|text| {
        html! { <Button label="Start from this machine" quiet=true onclick={expect.reform(move |()| text.clone())} /> }
    });
    html! {
        <div class="expected-field">
            <TextField
                label="Expected machine"
                hint="One edge a line. “start Empty” marks the initial state, and “Empty = {add}” lists a state's actions."
                placeholder="Empty --add--> Filled"
                value={options.expected.clone()}
                invalid={!options.expected.is_empty() && app.problems.iter().any(|problem| problem.field == Field::Options)}
                on_change={expect}
            />
            { start.unwrap_or_default() }
        </div>
    }
}

fn more_options(app: &App) -> Html {
    let Technique::States(options) = &app.request.technique else { return Html::default() };
    html! {
        <NumberField
            label="Longest sequence"
            hint="The most calls that are tried after the constructor"
            value={options.calls}
            on_change={StatesOptions::setter(app, |options, calls| options.calls = calls)}
        />
    }
}

fn machine(app: &App, analysis: &Analysis) -> Html {
    let Some(report) = report(analysis).filter(|report| !report.graph.nodes.is_empty()) else {
        return html! { <p class="empty">{ "There is no state to draw." }</p> };
    };
    let chosen = Chosen::of(report, &app.request.view).map(|chosen| chosen.stops()).unwrap_or_default();
    let analysed = analysis.clone();
    let on_activate = app.callback(move |app, stop| {
        let Some(report) = self::report(&analysed) else { return };
        let evidence = match stop {
            Stop::Edge(edge) => report.edges.get(edge).map(|edge| &edge.evidence),
            Stop::Node(state) => report.faults.iter().find(|it| it.state == Some(state)).map(|it| &it.evidence),
            Stop::Group(_) => None,
        };
        evidence.inspect(|evidence| choose(app, &evidence.key, None).emit(()));
    });
    html! { <Drawn request={&analysis.request} graph={report.graph.clone()} name="machine" {chosen} {on_activate} /> }
}

fn marks(analysis: &Analysis, view: &View, marks: &mut Marks) {
    let Some(report) = report(analysis) else { return };
    for fault in &report.faults {
        marks.span(fault.failure.at.range(), Mark::Fail, &format!("{} fails: {}", fault.action, fault.failure.message));
    }
    if let Some(call) = Chosen::of(report, view).and_then(|chosen| chosen.call()) {
        marks.note(call.line, Mark::Trusted, call.call.clone());
        if view.call.is_some() {
            marks.scroll_to(call.line);
        }
    }
}
