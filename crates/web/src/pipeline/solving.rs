//! The textbook algorithm at work: its formula, its calls, and files for other solvers.

use super::table;
use crate::browser::download;
use crate::engine::use_query;
use crate::state::Pointed;
use crate::ui::{Button, Icon, Spot, use_shown, words};
use faultline_api::{Answer, Constraint, Occurrence, Pipeline, Query, Replay, Request, SolverCall, SystemFormat};
use std::rc::Rc;
use yew::prelude::*;

const FORMATS: [(SystemFormat, &str, &str); 3] = [
    (SystemFormat::Dimacs, "DIMACS", "path.cnf"),
    (SystemFormat::Wcnf, "WCNF", "path.wcnf"),
    (SystemFormat::Smtlib, "SMT-LIB", "path.smt2"),
];

pub(super) fn selector(number: usize) -> Html {
    html! { <span class="pipeline-selector"><var>{ "s" }</var><sub>{ number }</sub></span> }
}

pub(super) fn clauses(system: &Pipeline) -> Html {
    let Some(cnf) = system.cnf else {
        return html! { <p class="hint">{ "The clauses of this path were not built." }</p> };
    };
    html! {
        <p>
            { "Every integer becomes its bits, and every operation a circuit. That makes " }
            <strong>{ words::count(cnf.clauses, "clause") }</strong>{ " over " }<strong>{ words::count(cnf.variables, "variable") }</strong>
            { ". A soft constraint holds only while its selector " }<var>{ "s" }</var>{ " is true." }
        </p>
    }
}

#[derive(PartialEq, Properties)]
pub(super) struct CallsProps {
    pub(super) calls: Vec<SolverCall>,
    pub(super) constraints: Vec<Constraint>,
    pub(super) cut: Option<String>,
}

#[component]
pub(super) fn Calls(CallsProps { calls, constraints, cut }: &CallsProps) -> Html {
    let (shown, more) = use_shown(calls.len(), 12);
    let place = |number: &usize| constraints.iter().find(|it| it.selector == Some(*number))?.at.clone();
    let row = |(index, call): (usize, &SolverCall)| {
        let off = call.off.as_deref().unwrap_or_default();
        let members: Vec<Occurrence> = off.iter().filter_map(place).collect();
        let answer = match &call.off {
            None => html! { "unsatisfiable" },
            Some(_) if off.is_empty() || members.len() < off.len() => html! { "satisfiable" },
            Some(_) => {
                html! { <Spot at={Pointed::Occurrences(members.clone())}>{ format!("satisfiable: MCS {}", words::set(&members)) }</Spot> }
            }
        };
        let literal = |(index, &number)| html! { <>{ if index > 0 { " ∨ " } else { "" } }{ selector(number) }</> };
        html! {
            <tr><td>{ index + 1 }</td><td>{ call.at_most }</td><td>{ answer }</td><td>{ for off.iter().enumerate().map(literal) }</td></tr>
        }
    };
    html! {
        <>
            <p>
                { "The plain algorithm lets one selector be false, then two, and so on. Those that a model makes false are an MCS. \
                   A blocking clause then demands that one of them be true, so the next answer is a new one." }
            </p>
            if !calls.is_empty() {
                { table(["Call", "False, at most", "Answer", "Blocking clause"], calls[..shown].iter().enumerate().map(row)) }
            }
            { more }
            if let Some(cut) = cut { <p class="hint">{ cut }</p> }
        </>
    }
}

#[derive(PartialEq, Properties)]
pub(super) struct ExportsProps {
    pub(super) request: Rc<Request>,
    pub(super) replay: Replay,
}

#[component]
pub(super) fn Exports(ExportsProps { request, replay }: &ExportsProps) -> Html {
    let wanted = use_state(|| None::<(SystemFormat, &str)>);
    let asked = use_query(request, wanted.map(|(format, _)| Query::Export(replay.clone(), format)));
    use_effect_with((*wanted, asked.pending), {
        let (asked, wanted) = (asked.clone(), wanted.clone());
        move |_| {
            if let (Some(Answer::Export(text)), Some((_, name))) = (asked.answer(), *wanted) {
                download(name, "text/plain", text);
                wanted.set(None);
            }
        }
    });
    let button = |(format, label, name): (SystemFormat, &'static str, &'static str)| {
        let wanted = wanted.setter();
        html! { <Button {label} icon={Icon::Download} onclick={move |()| wanted.set(Some((format, name)))} /> }
    };
    html! {
        <div class="pipeline-exports" role="group" aria-label="Save the system for another solver">
            { for FORMATS.map(button) }
            <span class="hint" role="status">
                { if asked.pending { "Writing…" } else { asked.problems().first().map_or("", |problem| &problem.message) } }
            </span>
        </div>
    }
}
