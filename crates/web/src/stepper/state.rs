//! What one step shows: its statement, the variables of each frame, and the output so far.

use crate::ui::{Mark, words};
use faultline_api::order::Order;
use faultline_api::{Caller, Effect, Step, Variable};
use web_sys::Element;
use yew::prelude::*;

/// `other` is the step of the run beside it, if there is one. Where both stand at one place, the variables that
/// differ are marked.
pub(super) fn show(step: &Step, other: Option<&Step>) -> Html {
    let comparable = other.filter(|other| other.at == step.at).map_or(&[][..], |other| &other.variables);
    html! {
        <>
            { statement(step) }
            <div class="stepper-row">
                if let (Some(function), false) = (step.stack.last(), step.callers.is_empty()) {
                    <span class="stepper-place">{ function }</span>
                }
                { variables("Variables", &step.variables, comparable) }
            </div>
            { output(step) }
            <div class="stepper-callers">{ for step.callers.iter().map(caller) }</div>
            if step.unlisted_callers > 0 {
                <p class="stepper-place">{ format!("And {} further out.", words::count(step.unlisted_callers, "call")) }</p>
            }
        </>
    }
}

pub(super) fn statement(step: &Step) -> Html {
    let effect = match &step.effect {
        Effect::Plain | Effect::Ended { .. } => html! {},
        Effect::Tested { value, deviated: false } => html! { <span>{ format!("is {value}") }</span> },
        Effect::Tested { value, deviated: true } => html! {
            <span class="stepper-deviated">{ Mark::Deviation.html() }{ format!("is {value}, but is deviated to {}", !value) }</span>
        },
        Effect::Returned(value) => html! { <span>{ "returns " }<code>{ value }</code></span> },
    };
    html! {
        <p class="stepper-statement">
            if let Effect::Ended { failed, summary } = &step.effect {
                <span>{ if *failed { Mark::Fail.html() } else { html! {} } }{ words::with_code(summary) }</span>
            } else {
                <span class="stepper-place">{ words::capitalised(&words::place(&step.at)) }</span>
                <code>{ &step.text }</code>
                { effect }
                if let Some(place) = &step.called_from {
                    <span class="stepper-place stepper-origin">{ words::with_code(&format!("Called from {place}")) }</span>
                }
            }
        </p>
    }
}

pub(super) fn output(step: &Step) -> Html {
    html! { if !step.output.is_empty() { <Output text={step.output.clone()} /> } }
}

fn caller(Caller { function, line, variables: own }: &Caller) -> Html {
    html! {
        <div class="stepper-row" data-caller={function.clone()}>
            <span class="stepper-place">{ format!("{function}, at line {line}") }</span>
            { variables(&format!("Variables of {function}"), own, &[]) }
        </div>
    }
}

/// Long values come last, so that they push nothing out of sight.
fn variables(label: &str, all: &[Variable], others: &[Variable]) -> Html {
    let mut sorted: Vec<_> = all.iter().collect();
    sorted.order_by_key(|variable| variable.brief.is_some());
    let differs = |own: &Variable| others.iter().any(|other| other.name == own.name && other.value != own.value);
    html! {
        <ul class="stepper-variables" aria-label={label.to_owned()}>
            for variable in sorted {
                <Value key={variable.name.as_str()} variable={variable.clone()} differs={differs(variable)} />
            }
        </ul>
    }
}

#[derive(PartialEq, Properties)]
struct ValueProps {
    variable: Variable,
    differs: bool,
}

#[component]
fn Value(ValueProps { variable, differs }: &ValueProps) -> Html {
    let unfolded = use_state(|| false);
    let (is_unfolded, Variable { name, value, was, brief, written, .. }) = (*unfolded, variable);
    let change = match (written, was) {
        (Some(written), _) => Some(format!(" (now {name}{written})")),
        (None, Some(was)) if !was.is_empty() && brief.is_none() => Some(format!(" (was {was})")),
        _ => None,
    };
    let is_changed = was.is_some() || written.is_some();
    html! {
        <li class={classes!(is_changed.then_some("changed"), differs.then_some("differs"))} data-variable={name.clone()}>
            if let Some(brief) = brief {
                <button type="button" aria-expanded={is_unfolded.to_string()} onclick={move |_| unfolded.set(!is_unfolded)}>
                    { format!("{name} = {}", if is_unfolded { value } else { brief }) }
                </button>
            } else {
                { format!("{name} = {value}") }
            }
            if let Some(change) = change { <span class="stepper-was">{ change }</span> }
            if *differs { <span class="visually-hidden">{ ", unlike in the other run" }</span> }
        </li>
    }
}

#[derive(PartialEq, Properties)]
struct OutputProps {
    text: String,
}

/// It keeps its last line in sight, as a terminal does.
#[component]
fn Output(OutputProps { text }: &OutputProps) -> Html {
    let screen = use_node_ref();
    use_effect_with((screen.clone(), text.clone()), |(screen, _)| {
        screen.cast::<Element>().inspect(|screen| screen.set_scroll_top(screen.scroll_height()));
    });
    html! {
        <div class="stepper-row">
            <span class="stepper-place">{ "Output" }</span>
            <samp ref={screen} tabindex="0">{ text }</samp>
        </div>
    }
}
