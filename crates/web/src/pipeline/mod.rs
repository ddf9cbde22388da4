//! The pipeline, laid open: from the program's graph to the solver's calls, for one path.

mod solving;

use crate::engine::use_query;
use crate::graph::Graph;
use crate::state::Pointed;
use crate::ui::{Section, Spot, use_shown, words};
use faultline_api::{Answer, Constraint, Pipeline as System, Query, Replay, Request, Stage};
use solving::{Calls, Exports};
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub(crate) struct PipelineProps {
    pub(crate) request: Rc<Request>,
    /// The chosen path.
    pub(crate) replay: Replay,
    pub(crate) stages: Vec<Stage>,
    /// A lecture has not yet come to the last of this path's correction sets, which the solver's calls would give away.
    pub(crate) hides_calls: bool,
}

#[component]
pub(crate) fn Pipeline(PipelineProps { request, replay, stages, hides_calls }: &PipelineProps) -> Html {
    let asked = use_query(request, Some(Query::Pipeline(replay.clone())));
    let system = if let Some(Answer::Pipeline(system)) = asked.answer() { Some(system) } else { None };
    let waiting = html! { <p class="hint">{ asked.problems().first().map_or("Building the system…", |problem| &problem.message) }</p> };
    let when_built = |view: &dyn Fn(&System) -> Html| system.map_or_else(|| waiting.clone(), view);
    let unrolling = match replay.unwind {
        Some(bound) => {
            format!("Each loop is copied up to {bound} times and each call is inlined, along the runs only.")
        }
        None => {
            "Each iteration gets its own copy of the loop, and each call is inlined, along the runs only.".to_owned()
        }
    };
    html! {
        <div class="pipeline">
            <Section title="1. The control-flow graph">
                <p>{ "The program as it is written: a node for each statement and condition. A loop is a cycle." }</p>
                <div class="pipeline-figure"><Graph {request} replay={None::<Replay>} follows_stepper=false /></div>
            </Section>
            <Section title="2. The unrolled graph">
                <p>{ unrolling }{ " Every assignment makes a new version of its variable, so it can be read as an equation." }</p>
                <div class="pipeline-figure"><Graph {request} replay={replay.clone()} follows_stepper=false /></div>
            </Section>
            <Section title="3. The path’s constraints" open=true>
                { when_built(&|system| constraints(system, replay)) }
            </Section>
            <Section title="4. Clauses" open=true>
                { when_built(&solving::clauses) }
                <Exports {request} replay={replay.clone()} />
            </Section>
            <Section title="5. The solver’s calls" open=true>
                if *hides_calls {
                    <p class="hint">{ "They appear once all of this path’s correction sets have been revealed." }</p>
                } else {
                    { when_built(&|system| html! { <Calls calls={system.calls.clone()} constraints={system.constraints.clone()} cut={system.cut.clone()} /> }) }
                }
            </Section>
            <Section title="The time of each stage" open=true>{ times(stages) }</Section>
        </div>
    }
}

fn constraints(system: &System, replay: &Replay) -> Html {
    let demand = if replay.deviations.is_empty() {
        "the check that failed"
    } else {
        "each deviated condition with its new value"
    };
    let left_out = (system.hard_count + system.soft_count).saturating_sub(system.constraints.len());
    html! {
        <>
            <p>
                { format!("{} must hold: the input, and {demand}. ", words::count(system.hard_count, "hard constraint")) }
                { format!("{} may be blamed, one for each assignment.", words::count(system.soft_count, "soft constraint")) }
                if left_out > 0 { { format!(" The first {} are not listed.", words::number(left_out)) } }
            </p>
            <ConstraintTable constraints={system.constraints.clone()} />
        </>
    }
}

#[derive(PartialEq, Properties)]
struct ConstraintTableProps {
    constraints: Vec<Constraint>,
}

#[component]
fn ConstraintTable(ConstraintTableProps { constraints }: &ConstraintTableProps) -> Html {
    let (shown, more) = use_shown(constraints.len(), 24);
    let row = |constraint: &Constraint| {
        let at = Pointed::Occurrences(constraint.at.iter().cloned().collect());
        html! {
            <tr>
                <td>{ constraint.at.as_ref().map_or("input".to_owned(), ToString::to_string) }</td>
                <td class="pipeline-formula"><Spot {at}><code>{ words::formula(&constraint.text) }</code></Spot></td>
                <td>
                    if let Some(number) = constraint.selector { { "soft, " }{ solving::selector(number) } } else { <strong>{ "hard" }</strong> }
                </td>
            </tr>
        }
    };
    html! { <>{ table(["Line", "Constraint", "Kind"], constraints[..shown].iter().map(row))}{ more }</> }
}

fn times(stages: &[Stage]) -> Html {
    let total: f64 = stages.iter().map(|stage| stage.milliseconds).sum();
    let row = |stage: &Stage| {
        let share = if total > 0.0 { 100.0 * stage.milliseconds / total } else { 0.0 };
        html! {
            <tr>
                <td>{ &stage.name }</td>
                <td class="pipeline-number">{ format!("{:.1} ms", stage.milliseconds) }</td>
                <td class="pipeline-share">
                    <svg role="img" aria-label={format!("{share:.0} percent")}><rect width={format!("{share:.1}%")} height="100%" /></svg>
                </td>
            </tr>
        }
    };
    table(["Stage", "Time", "Share"], stages.iter().map(row))
}

fn table<const N: usize>(headings: [&str; N], rows: impl Iterator<Item = Html>) -> Html {
    html! {
        <table class="data">
            <thead><tr>{ for headings.map(|heading| html! { <th scope="col">{ heading }</th> }) }</tr></thead>
            <tbody>{ for rows }</tbody>
        </table>
    }
}
