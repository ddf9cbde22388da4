//! Shows any drawing, with its legend and tools, linked to the other panes.
//!
//! The elements come from `faultline_draw`, which escapes all text, so the page and a saved file look alike.
//! Pointing only sets attributes on them, and costs no more in a graph of hundreds of nodes.

use super::export;
use super::stops::{self, Stop};
use super::viewport::{Viewport, Zoom};
use crate::browser::document;
use crate::state::{Look, Pointed, use_focus};
use crate::ui::{Button, Icon};
use faultline_api::{Arrangement, Drawing, Occurrence};
use faultline_draw::{LegendEntry, legend, markup};
use std::rc::Rc;
use web_sys::{Element, SvgElement};
use yew::prelude::*;

const ZOOM_STEP: f64 = 1.25;

#[derive(PartialEq, Properties)]
pub(crate) struct FigureProps {
    pub(crate) drawing: Rc<Drawing>,
    /// Of saved files, without an extension.
    pub(crate) name: AttrValue,
    /// What is drawn. The zoom is kept for as long as this is the same.
    #[prop_or_default]
    pub(crate) subject: AttrValue,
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
    let drawing = &props.drawing;
    let viewport = use_memo((), |()| Viewport::default());
    let focus = use_focus();
    use_drawn(&viewport, props);
    use_lit(&viewport, props, &focus.pointed);
    use_chosen(&viewport, props);

    let point = {
        let (drawing, focus) = (drawing.clone(), focus.dispatcher());
        Callback::from(move |stop: Option<Stop>| {
            let node = stop.and_then(|stop| stop.node(&drawing.graph)).filter(|node| node.at.is_some());
            let pointed = node.map(|node| Pointed::Occurrences(stops::occurrences(node).cloned().collect()));
            focus.dispatch(Look::Point(pointed.unwrap_or_default()));
        })
    };
    let activate = {
        let (viewport, drawing, on_activate) = (viewport.clone(), drawing.clone(), props.on_activate.clone());
        Callback::from(move |stop: Stop| {
            if matches!(stop, Stop::Group(_)) || stop.node(&drawing.graph).is_some_and(|node| node.fold.is_some()) {
                viewport.hold();
            }
            on_activate.emit(stop);
        })
    };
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
                        data-graph=""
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
                </div>
                <div class="figure-zoom" role="group" aria-label="View">{ props.children.clone() }{ zoom_buttons(&viewport) }</div>
            </div>
            <Footer drawing={drawing} name={&props.name} />
        </section>
    }
}

/// Puts the drawing into the page. The keyboard's place survives a new drawing.
#[hook]
fn use_drawn(viewport: &Rc<Viewport>, props: &FigureProps) {
    let previous = use_mut_ref(|| None::<(Rc<Drawing>, AttrValue)>);
    let shown = viewport.clone();
    use_effect_with(props.drawing.clone(), {
        let subject = props.subject.clone();
        move |drawing| {
            let Some(svg) = shown.svg.cast::<SvgElement>() else { return };
            let focused = document().active_element().filter(|active| svg.contains(Some(active)));
            let stop = focused.as_ref().and_then(Stop::around);
            svg.set_inner_html(&markup(drawing));
            shown.show(drawing.width, drawing.height, drawing.graph.arrangement == Arrangement::Machine);
            let old = previous.replace(Some((drawing.clone(), subject.clone())));
            if old.as_ref().is_none_or(|(_, old)| *old != subject) {
                shown.set_zoom(Zoom::Readable);
                drawing.nodes.first().inspect(|&&first| shown.reveal(first));
            }
            let deviation = |drawing: &Drawing| drawing.graph.nodes.iter().position(|node| node.marks.deviated);
            let deviated = |drawing: &Drawing| deviation(drawing).map(|node| drawing.graph.nodes[node].at.clone());
            match old.as_ref().zip(stop).and_then(|((old, _), stop)| stop.carried_over(&old.graph, &drawing.graph)) {
                Some(stop) => move_to(stop, &shown, drawing),
                None if focused.is_some() => focus_in_place(&svg),
                None if old.is_some_and(|(old, _)| deviated(&old) == deviated(drawing)) => {}
                None => deviation(drawing).into_iter().for_each(|node| shown.reveal(drawing.nodes[node])),
            }
        }
    });
    let listening = viewport.clone();
    use_effect_with((), move |()| {
        let gestures = listening.listen();
        move || drop(gestures)
    });
}

/// Lights what is pointed at, and rings the current occurrence.
#[hook]
fn use_lit(viewport: &Rc<Viewport>, props: &FigureProps, pointed: &Pointed) {
    let lit = viewport.clone();
    use_effect_with((props.drawing.clone(), pointed.clone()), move |(drawing, pointed)| {
        let nodes = drawing.graph.nodes.iter().enumerate().filter(|(_, node)| stops::is_pointed_at(node, pointed));
        flag(&lit, "data-lit", nodes.map(|(index, _)| Stop::Node(index)))
    });
    let ringed = viewport.clone();
    use_effect_with((props.drawing.clone(), props.current.clone()), move |(drawing, current)| {
        flag(
            &ringed,
            "data-current",
            current.iter().filter_map(|at| stops::standing_for(&drawing.graph, at)).map(Stop::Node),
        )
    });
    let (viewport, drawing) = (viewport.clone(), props.drawing.clone());
    let node = props.current.as_ref().and_then(|at| stops::standing_for(&drawing.graph, at));
    use_effect_with(
        (props.current.clone(), props.turn, node.is_some_and(|node| drawing.graph.nodes[node].fold.is_none())),
        move |_| {
            node.inspect(|&node| viewport.reveal(drawing.nodes[node]));
        },
    );
}

#[hook]
fn use_chosen(viewport: &Rc<Viewport>, props: &FigureProps) {
    let viewport = viewport.clone();
    use_effect_with((props.drawing.clone(), props.chosen.clone()), move |(drawing, chosen)| {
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

#[derive(PartialEq, Properties)]
struct FooterProps {
    drawing: Rc<Drawing>,
    name: AttrValue,
}

/// The legend, and the buttons that save the figure.
#[component]
fn Footer(FooterProps { drawing, name }: &FooterProps) -> Html {
    let failed = use_state_eq(|| false);
    let entry = |entry: LegendEntry| {
        let (width, height) = (entry.width, LegendEntry::HEIGHT);
        let swatch = format!(r#"<svg viewBox="0 0 {width} {height}" aria-hidden="true">{}</svg>"#, entry.swatch);
        html! { <li>{ Html::from_html_unchecked(swatch.into()) }{ entry.text }</li> }
    };
    let save_svg = {
        let (drawing, name) = (drawing.clone(), name.clone());
        move |()| export::save_svg(&name, &drawing)
    };
    let save_png = {
        let (drawing, name, failed) = (drawing.clone(), name.clone(), failed.setter());
        move |()| {
            let (drawing, name, failed) = (drawing.clone(), name.clone(), failed.clone());
            wasm_bindgen_futures::spawn_local(
                async move { failed.set(export::save_png(&name, &drawing).await.is_err()) },
            );
        }
    };
    html! {
        <div class="figure-footer">
            <ul class="figure-legend" aria-label="Legend">
                { for legend(&drawing.graph).into_iter().map(entry) }
                if let Some(cut) = &drawing.graph.cut { <li>{ cut }</li> }
                if *failed { <li><span role="alert">{ "This browser could not make a PNG. Save the SVG instead." }</span></li> }
            </ul>
            <div class="figure-save" role="group" aria-label="Save the graph">
                <Button label="SVG" icon={Icon::Download} quiet=true onclick={save_svg} />
                <Button label="PNG" icon={Icon::Download} quiet=true onclick={save_png} />
            </div>
        </div>
    }
}
