//! The chosen edge or fault: its sequence of calls, and the fields around each.

use super::chosen::{Chosen, Subject, choose};
use crate::state::{App, Pointed};
use crate::ui::{Button, Icon, Mark, Spot, words};
use faultline_api::{FieldChange, MadeCall, StatesReport};
use yew::prelude::*;

/// How many calls of a sequence are listed at once.
const WINDOW: usize = 7;
const UNCERTAIN: &str = "This edge is uncertain. The solver could not rule it out, and no run showed it. A higher \
                         loop bound or time limit may settle it.";
const UNREACHED: &str = "These values meet the invariant, but no sequence of calls was found that gives them. If \
                         none can, the invariant is too weak.";

pub(super) fn card(app: &App, report: &StatesReport, chosen: &Chosen) -> Html {
    let name = |state: usize| report.states[state].name.as_str();
    let title = match chosen.subject {
        Subject::Edge(edge) => {
            let edge = &report.edges[edge];
            format!("`{}`, from {} to {}", edge.action, name(edge.from), name(edge.to))
        }
        Subject::Fault(fault) => {
            format!("`{}` fails{}", fault.action, fault.state.map(|it| format!(" in {}", name(it))).unwrap_or_default())
        }
    };
    let hint = match (chosen.call(), chosen.evidence.sequence.len()) {
        (None, _) => UNCERTAIN,
        (_, 0) => UNREACHED,
        _ => "",
    };
    html! {
        <InSight subject={chosen.evidence.key.clone()}>
            <div class="calls-title">
                <h3>{ words::with_code(&title) }</h3>
                { if chosen.calls.len() > 1 { buttons(app, chosen) } else { Html::default() } }
            </div>
            { sequence(app, report, chosen) }
            <div aria-live="polite">{ chosen.call().map(fields).unwrap_or_default() }</div>
            if !hint.is_empty() { <p class="hint">{ hint }</p> }
        </InSight>
    }
}

fn buttons(app: &App, chosen: &Chosen) -> Html {
    let (step, last) = (chosen.step, chosen.calls.len() - 1);
    // At an end a button does nothing, and is not disabled, which would lose the keyboard's place.
    let button = |label: &'static str, icon: Icon, to: usize| {
        html! { <Button {label} {icon} icon_only=true quiet=true onclick={choose(app, &chosen.evidence.key, Some(to))} /> }
    };
    html! {
        <div class="calls-buttons" role="group" aria-label="Step through the calls">
            { button("First call", Icon::First, 0) }
            { button("Previous call", Icon::Previous, step.saturating_sub(1)) }
            { button("Next call", Icon::Next, last.min(step + 1)) }
            { button("Last call", Icon::Last, last) }
        </div>
    }
}

fn sequence(app: &App, report: &StatesReport, chosen: &Chosen) -> Html {
    let first = chosen.step.saturating_sub(WINDOW / 2).min(chosen.calls.len().saturating_sub(WINDOW));
    let row = |(step, call): (usize, &MadeCall)| {
        let onclick = choose(app, &chosen.evidence.key, Some(step));
        html! {
            <li key={step}>
                <Spot at={Pointed::Line(call.line)} {onclick} chosen={step == chosen.step}>
                    <span class="calls-number">{ step + 1 }</span>
                    <code>{ &call.call }</code>
                    <span class="calls-state">{ match call.state {
                        Some(state) => format!("→ {}", report.states[state].name).into(),
                        None => html! { <>{ Mark::Fail.html() }{ " fails" }</> },
                    } }</span>
                </Spot>
            </li>
        }
    };
    let rows: Html = chosen.calls.iter().enumerate().skip(first).take(WINDOW).map(row).collect();
    html! {
        <>
            <ol class="calls">{ rows }</ol>
            if chosen.calls.len() > WINDOW { <p class="hint">{ format!("Call {} of {}", chosen.step + 1, chosen.calls.len()) }</p> }
        </>
    }
}

fn fields(call: &MadeCall) -> Html {
    let row = |FieldChange { name, before, after }: &FieldChange| {
        html! {
            <tr class={classes!((before != after).then_some("changed"))}>
                <th scope="row">{ name }</th>
                <td>{ if before.is_empty() { "–" } else { before } }</td>
                <td>{ after }</td>
            </tr>
        }
    };
    html! {
        <table class="calls-fields">
            <thead><tr><th scope="col">{ "Field" }</th><th scope="col">{ "Before" }</th><th scope="col">{ "After" }</th></tr></thead>
            <tbody>{ for call.fields.iter().map(row) }</tbody>
        </table>
    }
}

#[derive(PartialEq, Properties)]
struct InSightProps {
    subject: String,
    children: Html,
}

/// Scrolls into view when its subject changes, since what chose it may be far below.
#[component]
fn InSight(props: &InSightProps) -> Html {
    let (node, is_new) = (use_node_ref(), use_mut_ref(|| true));
    let card = node.clone();
    use_effect_with(props.subject.clone(), move |_| {
        if let (false, Some(pane)) =
            (is_new.replace(false), card.cast::<web_sys::Element>().and_then(|it| it.parent_element()))
        {
            pane.set_scroll_top(0);
        }
    });
    html! { <section class="calls-card" aria-label="The chosen call" ref={node}>{ props.children.clone() }</section> }
}
