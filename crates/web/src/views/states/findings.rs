//! What the machine shows: failing calls, differences from the expected one, and suspicious shapes.

use super::calls;
use super::chosen::{Chosen, choose};
use crate::state::{Analysis, App, Pointed};
use crate::ui::{Mark, Section, Spot, words};
use faultline_api::{CallEvidence, FailingCall, Remark, RemarkKind, Transition};
use yew::prelude::*;

pub(super) fn show(app: &App, analysis: &Analysis) -> Html {
    let Some(report) = super::report(analysis) else { return Html::default() };
    let chosen = Chosen::of(report, &app.request.view);
    let row = |mark: Option<Mark>, text: &str, line: Option<u32>, evidence: Option<&CallEvidence>| {
        let is_chosen = chosen.as_ref().zip(evidence).is_some_and(|(chosen, it)| chosen.evidence.key == it.key);
        let onclick = evidence.map(|evidence| choose(app, &evidence.key, None));
        html! {
            <li>
                <Spot at={line.map(Pointed::Line).unwrap_or_default()} {onclick} chosen={is_chosen}>
                    { mark.map(Mark::html).unwrap_or_default() }<span>{ words::with_code(text) }</span>
                </Spot>
            </li>
        }
    };
    let fault = |fault: &FailingCall| {
        let text = format!("`{}` can fail: {}.", fault.action, fault.failure.message);
        row(Some(Mark::Fail), &text, Some(fault.failure.at.line), Some(&fault.evidence))
    };
    let remark = |remark: &Remark| {
        let is_difference = matches!(remark.kind, RemarkKind::Unexpected | RemarkKind::Missing);
        let mark = if is_difference { Mark::Fail } else { Mark::Warning };
        row(Some(mark), &remark.text, remark.line, remark.edge.map(|edge| &report.edges[edge].evidence))
    };
    let edge = |edge: &Transition| {
        let (from, to) = (&report.states[edge.from].name, &report.states[edge.to].name);
        let text =
            format!("`{}`, from {from} to {to}{}", edge.action, if edge.uncertain { " (uncertain)" } else { "" });
        row(None, &text, edge.evidence.witness.as_ref().map(|call| call.line), Some(&edge.evidence))
    };
    html! {
        <>
            <p class="lead">{ &report.summary }</p>
            { chosen.as_ref().map(|chosen| calls::card(app, report, chosen)).unwrap_or_default() }
            { list("Allowed calls that fail", report.faults.iter().map(fault).collect()) }
            { list("Differences from the expected machine", report.differences.iter().flatten().map(remark).collect()) }
            { list("Worth a look", report.remarks.iter().map(remark).collect()) }
            <Section title="All edges"><ul class="remarks">{ for report.edges.iter().map(edge) }</ul></Section>
            <p class="hint">
                { "A state is the set of actions whose " }<code class="inline">{ "requires" }</code>
                { " can be met there. Choose an edge to see calls that take it." }
            </p>
        </>
    }
}

fn list(title: &'static str, rows: Vec<Html>) -> Html {
    if rows.is_empty() {
        return Html::default();
    }
    html! { <section class="remarks-group" aria-label={title}><h3>{ title }</h3><ul class="remarks">{ for rows }</ul></section> }
}
