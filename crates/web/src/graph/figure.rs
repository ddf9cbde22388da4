//! Shows any drawing, with its legend and tools, linked to the other panes.
//!
//! The elements come from `faultline_draw`, which escapes all text, so the page and a saved file look alike.
//! Pointing only sets attributes on them, and costs no more in a graph of hundreds of nodes.

use super::footer::Footer;
use super::stops::{self, Stop};
use super::viewport::{Viewport, Zoom};
use crate::browser::document;
use crate::state::{Look, Pointed, use_app, use_focus};
use crate::ui::{Button, Icon};
use faultline_api::{Drawing, Occurrence, Room};
use faultline_draw::markup;
use gloo_timers::callback::Timeout;
use std::cell::Cell;
use std::rc::Rc;
use web_sys::{Element, SvgElement};
use yew::prelude::*;

const ZOOM_STEP: f64 = 1.25;
const RESIZE_PAUSE_MS: u32 = 60;

#[derive(PartialEq, Properties)]
pub(crate) struct FigureProps {
    /// Absent until the first has come.
    pub(crate) drawing: Option<Rc<Drawing>>,
    /// What to say until then.
    pub(crate) notice: AttrValue,
    /// Told how much space there is for a drawing.
    pub(crate) on_room: Callback<Room>,
    /// The program that it is drawn from. When that changes, the view stays where it is.
    pub(crate) source: AttrValue,
    /// Of saved files, without an extension.
    pub(crate) name: AttrValue,
    /// The occurrence to ring, and to keep in sight.
    #[prop_or_default]
    pub(crate) current: Option<Occurrence>,
    /// What else to ring. The first is kept in sight.
    #[prop_or_default]
    pub(crate) chosen: Vec<Stop>,
    /// A change brings `current` back into sight.
    #[prop_or_default]
    pub(crate) turn: usize,
    /// Told of a click or Enter.
    #[prop_or_default]
    pub(crate) on_activate: Callback<Stop>,
    /// Whether a click on a condition does anything.
    #[prop_or_default]
    pub(crate) steers: bool,
    /// A newer drawing is on its way.
    #[prop_or_default]
    pub(crate) pending: bool,
    /// More tools.
    #[prop_or_default]
    pub(crate) children: Html,
}

#[component]
pub(crate) fn Figure(props: &FigureProps) -> Html {
    let blank = use_memo((), |()| Drawing { width: 1, height: 1, ..Drawing::default() });
    let (drawing, is_drawn) = (props.drawing.as_ref().unwrap_or(&blank), props.drawing.is_some());
    let viewport = use_memo((), |()| Viewport::default());
    let focus = use_focus();
    use_room(&viewport, &props.on_room);
    use_drawn(&viewport, drawing, &props.source);
    use_lit(&viewport, drawing, props, &focus.pointed);
    use_chosen(&viewport, drawing, &props.chosen);

    let point = {
        let (drawing, focus) = (drawing.clone(), focus.dispatcher());
        Callback::from(move |stop: Option<Stop>| {
            let node = stop.and_then(|stop| stop.node(&drawing.graph)).filter(|node| node.at.is_some());
            let pointed = node.map(|node| Pointed::Occurrences(stops::occurrences(node).cloned().collect()));
            focus.dispatch(Look::Point(pointed.unwrap_or_default()));
        })
    };
    let activate = props.on_activate.clone();
    let onclick = {
        let (viewport, activate) = (viewport.clone(), activate.clone());
        move |event: MouseEvent| {
            if let (false, Some(stop)) = (viewport.was_dragged(), Stop::of(&event)) {
                activate.emit(stop);
            }
        }
    };
    let onkeydown = {
        let (viewport, drawing) = (viewport.clone(), drawing.clone());
        move |event: KeyboardEvent| key(&event, &viewport, &drawing, &activate)
    };
    html! {
        <section class={classes!("figure-view", props.steers.then_some("steers"))} aria-busy={props.pending.to_string()}>
            <div class="figure-window">
                <div class="figure-scroller" ref={&viewport.scroller}>
                    <svg
                        data-graph={is_drawn.then_some("")}
                        display={(!is_drawn).then_some("none")}
                        ref={&viewport.svg}
                        viewBox={format!("0 0 {} {}", drawing.width, drawing.height)}
                        tabindex="0"
                        role="group"
                        aria-label={format!("{}. Up and Down move between its parts, Enter chooses one, and plus and minus zoom.", drawing.graph.title)}
                        onpointerover={point.reform(|event: PointerEvent| Stop::of(&event))}
                        onpointerleave={point.reform(|_| None)}
                        onfocusin={point.reform(|event: FocusEvent| Stop::of(&event))}
                        onfocusout={point.reform(|_| None)}
                        {onclick}
                        {onkeydown}
                    />
                    if !is_drawn { <p class="figure-notice hint">{ &props.notice }</p> }
                </div>
            </div>
            <Footer drawing={drawing} name={&props.name} can_save={is_drawn}>
                { props.children.clone() }{ zoom_buttons(&viewport) }
            </Footer>
        </section>
    }
}

/// Listens for gestures, and says how much room there is. While a pane is being dragged, that waits for a pause.
#[hook]
fn use_room(viewport: &Rc<Viewport>, on_room: &Callback<Room>) {
    let (viewport, on_room) = (viewport.clone(), on_room.clone());
    use_effect_with((), move |()| {
        let (waiting, is_first) = (Cell::new(None), Cell::new(true));
        let gestures = viewport.listen(move |viewport| {
            let (Some(room), on_room) = (viewport.room(), on_room.clone()) else { return };
            let pause = if is_first.replace(false) { 0 } else { RESIZE_PAUSE_MS };
            waiting.set(Some(Timeout::new(pause, move || on_room.emit(room))));
        });
        move || drop(gestures)
    });
}

/// Puts the drawing into the page. The zoom and the keyboard's place survive a new drawing of the same program.
#[hook]
fn use_drawn(viewport: &Rc<Viewport>, drawing: &Rc<Drawing>, source: &AttrValue) {
    let previous = use_mut_ref(|| None::<(Rc<Drawing>, String, AttrValue)>);
    let (viewport, program, source) = (viewport.clone(), use_app().program_id.clone(), source.clone());
    use_effect_with(drawing.clone(), move |drawing| {
        let Some(svg) = viewport.svg.cast::<SvgElement>() else { return };
        let focused = document().active_element().filter(|active| svg.contains(Some(active)));
        let stop = focused.as_ref().and_then(Stop::around);
        svg.set_inner_html(&markup(drawing));
        viewport.show(drawing.width, drawing.height, drawing.graph.arrangement);
        let old = previous.replace(Some((drawing.clone(), program.clone(), source.clone())));
        let old = old.filter(|(old, old_program, _)| *old_program == program && !old.nodes.is_empty());
        if old.is_none() {
            viewport.set_zoom(Zoom::Readable);
            drawing.nodes.first().inspect(|&&first| viewport.reveal(first));
        }
        let deviation = |drawing: &Drawing| drawing.graph.nodes.iter().position(|node| node.marks.deviated);
        let deviated = |drawing: &Drawing| deviation(drawing).map(|node| drawing.graph.nodes[node].at.clone());
        match old.as_ref().zip(stop).and_then(|((old, ..), stop)| stop.carried_over(&old.graph, &drawing.graph)) {
            Some(stop) => move_to(stop, &viewport, drawing),
            None if focused.is_some() => focus_in_place(&svg),
            None if old
                .is_some_and(|(old, _, old_source)| old_source != source || deviated(&old) == deviated(drawing)) => {}
            None => deviation(drawing).into_iter().for_each(|node| viewport.reveal(drawing.nodes[node])),
        }
    });
}

/// Lights what is pointed at, and rings the current occurrence.
#[hook]
fn use_lit(viewport: &Rc<Viewport>, drawing: &Rc<Drawing>, props: &FigureProps, pointed: &Pointed) {
    let lit = viewport.clone();
    use_effect_with((drawing.clone(), pointed.clone()), move |(drawing, pointed)| {
        let nodes = drawing.graph.nodes.iter().enumerate().filter(|(_, node)| stops::is_pointed_at(node, pointed));
        flag(&lit, "data-lit", nodes.map(|(index, _)| Stop::Node(index)))
    });
    let ringed = viewport.clone();
    use_effect_with((drawing.clone(), props.current.clone()), move |(drawing, current)| {
        flag(
            &ringed,
            "data-current",
            current.iter().filter_map(|at| stops::standing_for(&drawing.graph, at)).map(Stop::Node),
        )
    });
    let (viewport, drawing) = (viewport.clone(), drawing.clone());
    // The stepper's place is followed into each new drawing. A finding that was jumped to is shown only once.
    let followed = (props.turn == 0).then(|| drawing.clone());
    let node = props.current.as_ref().and_then(|at| stops::standing_for(&drawing.graph, at));
    use_effect_with(
        (
            props.current.clone(),
            props.turn,
            node.is_some_and(|node| drawing.graph.nodes[node].fold.is_none()),
            followed,
        ),
        move |(.., followed)| {
            viewport.followed.set(node.map(|node| drawing.nodes[node]).filter(|_| followed.is_some()));
            node.inspect(|&node| viewport.reveal(drawing.nodes[node]));
        },
    );
}

#[hook]
fn use_chosen(viewport: &Rc<Viewport>, drawing: &Rc<Drawing>, chosen: &[Stop]) {
    let viewport = viewport.clone();
    use_effect_with((drawing.clone(), chosen.to_vec()), move |(drawing, chosen)| {
        chosen.first().and_then(|stop| stop.rect(drawing)).inspect(|&rect| viewport.reveal(rect));
        flag(&viewport, "aria-current", chosen.iter().copied())
    });
}

/// Gives some parts an attribute, and returns what takes it away again.
fn flag<I: Iterator<Item = Stop>>(viewport: &Viewport, name: &'static str, stops: I) -> Box<dyn FnOnce()> {
    let svg = viewport.svg.cast::<Element>();
    let elements: Vec<_> = stops.filter_map(|stop| stop.element(svg.as_ref()?)).collect();
    elements
        .iter()
        .for_each(|element| drop(element.set_attribute(name, if name.starts_with("aria") { "true" } else { "" })));
    Box::new(move || elements.iter().for_each(|element| drop(element.remove_attribute(name))))
}

fn key(event: &KeyboardEvent, viewport: &Viewport, drawing: &Drawing, activate: &Callback<Stop>) {
    if event.ctrl_key() || event.meta_key() || event.alt_key() {
        return;
    }
    let (order, here) = (stops::in_order(drawing), Stop::of(event));
    let place = order.iter().position(|&stop| Some(stop) == here);
    let go = |to: Option<&Stop>| to.into_iter().for_each(|&stop| move_to(stop, viewport, drawing));
    match event.key().as_str() {
        "ArrowDown" => go(order.get(place.map_or(0, |place| place + 1))),
        "ArrowUp" => go(order.get(place.unwrap_or(order.len()).saturating_sub(1))),
        "Home" => go(order.first()),
        "End" => go(order.last()),
        "Enter" | " " if let Some(stop) = here => activate.emit(stop),
        "+" | "=" => viewport.zoom_by(ZOOM_STEP, None),
        "-" => viewport.zoom_by(1.0 / ZOOM_STEP, None),
        "0" => viewport.set_zoom(Zoom::Whole),
        _ => return,
    }
    event.prevent_default();
    event.stop_propagation();
}

fn move_to(stop: Stop, viewport: &Viewport, drawing: &Drawing) {
    if let Some(element) = viewport.svg.cast::<Element>().and_then(|svg| stop.element(&svg)) {
        focus_in_place(&element);
    }
    stop.rect(drawing).inspect(|&rect| viewport.reveal(rect));
}

fn focus_in_place(element: &SvgElement) {
    let options = web_sys::FocusOptions::new();
    options.set_prevent_scroll(true);
    let _ = element.focus_with_options(&options);
}

fn zoom_buttons(viewport: &Rc<Viewport>) -> Html {
    let button = |label: &'static str, icon: Icon, act: fn(&Viewport)| {
        let viewport = viewport.clone();
        html! { <Button {label} {icon} icon_only=true quiet=true onclick={move |()| act(&viewport)} /> }
    };
    html! {
        <>
            { button("Zoom in", Icon::Add, |it| it.zoom_by(ZOOM_STEP, None)) }
            { button("Zoom out", Icon::Subtract, |it| it.zoom_by(1.0 / ZOOM_STEP, None)) }
            { button("Fit the whole graph", Icon::Fit, |it| it.set_zoom(Zoom::Whole)) }
        </>
    }
}
