//! Stepping through a run, both ways, alone or beside another. The editor and the graph follow, through the focus.

mod memory;
mod origin;
mod runs;
mod state;

use crate::browser::{Claim, use_clicker};
use crate::engine::use_query;
use crate::state::{Look, Stepping, use_focus};
use crate::ui::{Button, Icon, words};
use faultline_api::{Answer, Query, Replay, Step};
use memory::Memory;
use runs::{Offered, Window, chooser, use_runs, use_window};
use std::rc::Rc;
use web_sys::{HtmlElement, HtmlInputElement};
use yew::prelude::*;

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
            Move::By(by) => self.0.min(last).saturating_add_signed(by),
        };
        Rc::new(Self(to.min(last)))
    }
}

#[derive(PartialEq, Properties)]
pub(crate) struct StepperProps {
    pub(crate) stepping: Rc<Stepping>,
    /// While its pane is hidden, it leaves the clicker to a lesson or a reveal.
    pub(crate) is_in_sight: bool,
    pub(crate) on_close: Callback<()>,
}

#[component]
pub(crate) fn Stepper(StepperProps { stepping, is_in_sight, on_close }: &StepperProps) -> Html {
    let (position, picked, beside) = (use_reducer_eq(|| Position(0)), use_state_eq(|| None), use_state_eq(|| None));
    let (root, wants_memory) = (use_node_ref(), use_state_eq(|| None));
    use_effect_with(Rc::as_ptr(stepping), {
        let (position, picked, beside) = (position.dispatcher(), picked.setter(), beside.setter());
        let (root, stepping) = (root.clone(), stepping.clone());
        move |_| {
            position.dispatch((Move::To(stepping.first_step), stepping.first_step));
            picked.set(None);
            beside.set(None);
            let _ = root.cast::<HtmlElement>().map(|root| root.focus());
            // While this holds on to it, no other can have its address.
            move || drop(stepping)
        }
    });
    let (runs, no_runs) = use_runs(stepping);
    let chosen = picked.or(runs.iter().rposition(|it| it.name == stepping.name)).unwrap_or(0);
    let (run, other) = (runs.get(chosen), beside.and_then(|index: usize| runs.get(index)));
    let windows = [use_window(&stepping.request, run, position.0), use_window(&stepping.request, other, position.0)];
    let last = windows.iter().filter_map(Window::last).max();
    let (index, last) = (position.0.min(last.unwrap_or(usize::MAX)), last.unwrap_or(position.0));
    let [step, other_step] = windows.each_ref().map(|window| window.step(index));
    let replays: Rc<[_]> = run.into_iter().chain(other).map(|it| it.replay.clone()).collect();
    use_followed(&replays, step);
    let pair = <[_; 2]>::try_from(replays.to_vec()).ok().map(Box::new);
    let parting = use_query(&stepping.request, pair.map(Query::Parting));

    let go = Callback::from(move |to: Move| position.dispatch((to, last)));
    use_clicker(is_in_sight.then(|| go.reform(Move::By)), Claim::Stepper);
    let deviated = windows[0].steps().map_or(&[][..], |steps| &steps.deviated);
    let deviation = deviated.iter().find(|&&at| at > index).or(deviated.first()).copied();
    // These are never disabled, since a disabled button would drop the keyboard's focus.
    let button = |label: &'static str, icon: Icon, to: Move| html! { <Button {label} {icon} icon_only=true quiet=true onclick={go.reform(move |()| to)} /> };
    let slide =
        |event: InputEvent| Move::To(event.target_unchecked_into::<HtmlInputElement>().value_as_number() as usize);
    let count = format!("{} of {}", words::number(index + 1), words::number(last + 1));
    // A run's steps are gone while another's are fetched, and the pane should not change its shape meanwhile.
    let pointers = use_mut_ref(|| (false, false));
    windows[0].steps().inspect(|steps| *pointers.borrow_mut() = (steps.has_pointers, steps.has_links));
    let (has_pointers, has_links) = *pointers.borrow();
    let shows_memory = has_pointers && wants_memory.unwrap_or(has_links);
    let side = |run: Option<&Offered>, window: &Window, step: Option<&Step>, other: Option<&Step>| {
        let hint = || html! { <p class="hint">{ window.problem().or(no_runs.as_deref().filter(|_| runs.is_empty())).unwrap_or("Running…") }</p> };
        match run.filter(|_| shows_memory && window.problem().is_none()) {
            Some(run) => html! {
                <>
                    { step.map_or_else(hint, state::statement) }
                    <Memory request={stepping.request.clone()} replay={run.replay.clone()} step={index} />
                    { step.map(state::output) }
                </>
            },
            None => step.map_or_else(hint, |step| state::show(step, other)),
        }
    };
    html! {
        <section class={classes!("stepper", shows_memory.then_some("with-memory"))} aria-label="Steps of the run" tabindex="-1" ref={root} onkeydown={keys(&go, on_close)}>
            <div class="stepper-controls">
                { button("First step", Icon::First, Move::To(0)) }
                { button("Previous step", Icon::Previous, Move::By(-1)) }
                { button("Next step", Icon::Next, Move::By(1)) }
                { button("Last step", Icon::Last, Move::To(last)) }
                <input type="range" aria-label="Step" aria-valuetext={count.clone()} min="0" max={last.to_string()} value={index.to_string()} oninput={go.reform(slide)} />
                <span class="stepper-count">{ count }</span>
                if let Some(to) = deviation { { button("Go to the deviation", Icon::Target, Move::To(to)) } }
                <Button label="Close the steps" icon={Icon::Close} icon_only=true quiet=true onclick={on_close} />
            </div>
            <div class="stepper-runs">
                { chooser("Run", &runs, Some(chosen), None, Callback::from(move |index| picked.set(index))) }
                if runs.len() > 1 {
                    { chooser("Beside", &runs, *beside, Some("no other run"), Callback::from(move |index| beside.set(index))) }
                }
                if let Some(run) = run {
                    <origin::Origin
                        request={stepping.request.clone()}
                        replay={run.replay.clone()}
                        {index}
                        offered={step.map(origin::offered).unwrap_or_default()}
                        on_found={go.reform(Move::To)}
                    />
                }
                if has_pointers {
                    <Button label="Memory" pressed={shows_memory} onclick={move |()| wants_memory.set(Some(!shows_memory))} />
                }
            </div>
            if let Some(&Answer::Parting(at)) = parting.answer() { { where_they_part(at, index, &go) } }
            <div class="stepper-sides" tabindex="0" role="group" aria-label="This step" aria-live="polite">
                <div class="stepper-state">{ side(run, &windows[0], step, other_step) }</div>
                if other.is_some() {
                    <div class="stepper-state" role="group" aria-label="The run beside it">{ side(other, &windows[1], other_step, step) }</div>
                }
            </div>
        </section>
    }
}

fn where_they_part(at: Option<usize>, index: usize, go: &Callback<Move>) -> Html {
    html! {
        <p class="stepper-parting">
            if let Some(at) = at {
                { if at == index { "The runs part here, after step " } else { "The runs part after step " } }
                { words::number(at + 1) }{ "." }
                <Button label="Go there" quiet=true onclick={go.reform(move |()| Move::To(at))} />
            } else {
                { "Both runs take the same path to the end." }
            }
        </p>
    }
}

/// The keys that work only while the focus is in the stepper. A clicker's keys work wherever it is.
fn keys(go: &Callback<Move>, on_close: &Callback<()>) -> Callback<KeyboardEvent> {
    let (go, on_close) = (go.clone(), on_close.clone());
    Callback::from(move |event: KeyboardEvent| {
        let is_in_list =
            event.target_dyn_into::<HtmlElement>().is_some_and(|it| it.matches("select, samp") == Ok(true));
        match event.key().as_str() {
            _ if event.alt_key() || event.ctrl_key() || event.meta_key() => return,
            "ArrowDown" if !is_in_list => go.emit(Move::By(1)),
            "ArrowUp" if !is_in_list => go.emit(Move::By(-1)),
            "Escape" => on_close.emit(()),
            _ => return,
        }
        event.prevent_default();
    })
}

/// Tells the other panes which run this is, and where it stands.
#[hook]
fn use_followed(replays: &Rc<[Replay]>, step: Option<&Step>) {
    let focus = use_focus().dispatcher();
    use_effect_with(replays.clone(), {
        let focus = focus.clone();
        move |replays| focus.dispatch(Look::Runs(replays.clone()))
    });
    use_effect_with(step.map(|step| step.at.clone()), {
        let focus = focus.clone();
        move |at| at.iter().for_each(|at| focus.dispatch(Look::Step(Some(at.clone()))))
    });
    use_effect_with((), move |()| {
        move || [Look::Step(None), Look::Runs(Rc::default())].into_iter().for_each(|look| focus.dispatch(look))
    });
}
