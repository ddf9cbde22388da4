//! Stepping through a run, both ways. The editor and the graph follow, through the focus.

use crate::engine::use_query;
use crate::state::{Look, use_focus};
use crate::ui::{Button, Icon, Mark, words};
use faultline_api::{Answer, Effect, Query, Replay, Request, Step, StepsQuery, Variable};
use std::rc::Rc;
use web_sys::{HtmlElement, HtmlInputElement};
use yew::prelude::*;

/// Three of these are fetched at a time, so the next step either way is already at hand.
const PAGE: usize = 40;
const LEAP: isize = 10;

/// The number of the step that is shown. A reducer loses no key press, even one that comes before the next render.
#[derive(PartialEq)]
struct Position(usize);

#[derive(Clone, Copy)]
enum Move {
    To(usize),
    By(isize),
}

impl Reducible for Position {
    /// With the number of the last step.
    type Action = (Move, usize);

    fn reduce(self: Rc<Self>, (wanted, last): Self::Action) -> Rc<Self> {
        let to = match wanted {
            Move::To(to) => to,
            Move::By(by) => self.0.saturating_add_signed(by),
        };
        Rc::new(Self(to.min(last)))
    }
}

#[derive(PartialEq, Properties)]
pub(crate) struct StepperProps {
    pub(crate) request: Rc<Request>,
    pub(crate) replay: Replay,
    /// The step to start at.
    #[prop_or_default]
    pub(crate) first: usize,
    pub(crate) on_close: Callback<()>,
}

#[component]
pub(crate) fn Stepper(props: &StepperProps) -> Html {
    let position = use_reducer_eq(|| Position(0));
    let restart = position.dispatcher();
    use_effect_with((props.replay.clone(), props.request.source.clone(), props.first), move |&(.., first)| {
        restart.dispatch((Move::To(first), first))
    });
    let Position(index) = *position;
    let query =
        StepsQuery { replay: props.replay.clone(), start: (index / PAGE).saturating_sub(1) * PAGE, count: 3 * PAGE };
    let asked = use_query(&props.request, Some(Query::Steps(query)));
    let steps = if let Some(Answer::Steps(steps)) = asked.latest() { Some(steps) } else { None };
    let step = steps.and_then(|steps| steps.steps.get(index.checked_sub(steps.start)?));
    let last = steps.map_or(0, |steps| steps.total.saturating_sub(1));
    let deviation =
        steps.and_then(|steps| steps.deviated.iter().find(|&&at| at > index).or(steps.deviated.first())).copied();
    let root = use_followed(step);

    let go = Callback::from(move |to: Move| position.dispatch((to, last)));
    let onkeydown = {
        let (go, on_close) = (go.clone(), props.on_close.clone());
        move |event: KeyboardEvent| {
            match event.key().as_str() {
                _ if event.alt_key() || event.ctrl_key() || event.meta_key() => return,
                "ArrowRight" | "ArrowDown" => go.emit(Move::By(1)),
                "ArrowLeft" | "ArrowUp" => go.emit(Move::By(-1)),
                "PageDown" => go.emit(Move::By(LEAP)),
                "PageUp" => go.emit(Move::By(-LEAP)),
                "Home" => go.emit(Move::To(0)),
                "End" => go.emit(Move::To(last)),
                "Escape" => on_close.emit(()),
                _ => return,
            }
            event.prevent_default();
            event.stop_propagation();
        }
    };
    // These are never disabled, since a disabled button would drop the keyboard's focus.
    let button = |label: &'static str, icon: Icon, to: Move| html! { <Button {label} {icon} icon_only=true quiet=true onclick={go.reform(move |()| to)} /> };
    let slide =
        |event: InputEvent| Move::To(event.target_unchecked_into::<HtmlInputElement>().value_as_number() as usize);
    let count = format!("{} of {}", words::number(index + 1), words::number(last + 1));
    html! {
        <section class="stepper" aria-label="Steps of the run" tabindex="-1" ref={root} {onkeydown}>
            <div class="stepper-controls">
                { button("First step", Icon::First, Move::To(0)) }
                { button("Previous step", Icon::Previous, Move::By(-1)) }
                { button("Next step", Icon::Next, Move::By(1)) }
                { button("Last step", Icon::Last, Move::To(last)) }
                <input type="range" aria-label="Step" aria-valuetext={count.clone()} min="0" max={last.to_string()} value={index.to_string()} oninput={go.reform(slide)} />
                <span class="stepper-count">{ count }</span>
                if let Some(to) = deviation { { button("Go to the deviation", Icon::Target, Move::To(to)) } }
                <Button label="Close the steps" icon={Icon::Close} icon_only=true quiet=true onclick={&props.on_close} />
            </div>
            <div class="stepper-state" role="group" aria-label="This step" aria-live="polite" tabindex="0">
                if let Some(step) = step {
                    { state(step) }
                } else {
                    <p class="hint">{ asked.problems().first().map_or("Running…", |problem| &problem.message) }</p>
                }
            </div>
        </section>
    }
}

/// Tells the other panes where the run stands, and takes the keyboard's focus at first.
#[hook]
fn use_followed(step: Option<&Step>) -> NodeRef {
    let (root, focus) = (use_node_ref(), use_focus().dispatcher());
    use_effect_with(step.map(|step| step.at.clone()), {
        let focus = focus.clone();
        move |at| at.iter().for_each(|at| focus.dispatch(Look::Step(Some(at.clone()))))
    });
    use_effect_with(root.clone(), move |root| {
        let _ = root.cast::<HtmlElement>().map(|root| root.focus());
        move || focus.dispatch(Look::Step(None))
    });
    root
}

fn state(step: &Step) -> Html {
    let effect = match &step.effect {
        Effect::Plain | Effect::Ended { .. } => html! {},
        Effect::Tested { value, deviated: false } => html! { <span>{ format!("is {value}") }</span> },
        Effect::Tested { value, deviated: true } => html! {
            <span class="stepper-deviated">{ Mark::Deviation.html() }{ format!("is {value}, but is deviated to {}", !value) }</span>
        },
        Effect::Returned(value) => html! { <span>{ "returns " }<code>{ value }</code></span> },
    };
    html! {
        <>
            <p class="stepper-statement">
                if let Effect::Ended { failed, summary } = &step.effect {
                    <span>{ if *failed { Mark::Fail.html() } else { html! {} } }{ summary }</span>
                } else {
                    <span class="stepper-place">{ words::capitalised(&words::place(&step.at)) }</span>
                    <code>{ &step.text }</code>
                    { effect }
                }
            </p>
            <ul class="stepper-variables" aria-label="Variables">{ for step.variables.iter().map(variable) }</ul>
            if step.stack.len() > 1 {
                <p class="stepper-row"><span class="stepper-place">{ "Calls" }</span><code>{ step.stack.join(" › ") }</code></p>
            }
            if !step.output.is_empty() {
                <p class="stepper-row"><span class="stepper-place">{ "Output" }</span><samp>{ &step.output }</samp></p>
            }
        </>
    }
}

fn variable(variable: &Variable) -> Html {
    html! {
        <li class={classes!(variable.was.is_some().then_some("changed"))} data-variable={variable.name.clone()}>
            { format!("{} = {}", variable.name, variable.value) }
            if let Some(was) = variable.was.as_ref().filter(|was| !was.is_empty()) {
                <span class="stepper-was">{ format!(" (was {was})") }</span>
            }
        </li>
    }
}
