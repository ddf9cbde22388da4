//! The picture of memory at one step. The worker draws it, and this puts it into the page.

use crate::browser::{SizeWatch, rem};
use crate::engine::use_query;
use faultline_api::{Answer, MemoryQuery, Query, Replay, Request};
use std::rc::Rc;
use web_sys::{Element, ScrollIntoViewOptions, ScrollLogicalPosition};
use yew::prelude::*;

/// A width is rounded down to this many pixels, so that dragging a divider asks for few pictures.
const WIDTH_STEP: i32 = 20;

#[derive(PartialEq, Properties)]
pub(super) struct MemoryProps {
    pub(super) request: Rc<Request>,
    pub(super) replay: Replay,
    pub(super) step: usize,
}

#[component]
pub(super) fn Memory(MemoryProps { request, replay, step }: &MemoryProps) -> Html {
    let (canvas, places) = (use_node_ref(), use_mut_ref(String::new));
    let width = use_width(&canvas);
    // New places alone are no reason to ask again.
    let query = use_memo((replay.clone(), *step, width), |(replay, step, width)| {
        let query = MemoryQuery { replay: replay.clone(), step: *step, width: *width, places: places.borrow().clone() };
        (*width > 0).then_some(Query::Memory(query))
    });
    let asked = use_query(request, Option::clone(&query));
    let picture = if let Some(Answer::Memory(picture)) = asked.latest() { Some(picture) } else { None };
    if let Some(picture) = picture {
        places.borrow_mut().clone_from(&picture.places);
    }
    use_effect_with((canvas.clone(), picture.map(|it| it.markup.clone()).unwrap_or_default()), |(canvas, markup)| {
        canvas.cast::<Element>().inspect(|canvas| draw(canvas, markup));
    });
    html! {
        <div class="memory" role="group" aria-label="Memory" tabindex="0" aria-live="off" aria-busy={asked.pending.to_string()}>
            <div class={classes!("memory-canvas", asked.pending.then_some("stale"))} aria-hidden="true" ref={canvas} />
            <ul class="visually-hidden">
                for sentence in picture.map_or(&[][..], |it| &it.description) { <li>{ sentence }</li> }
            </ul>
            if let Some(problem) = asked.problems().first() { <p class="hint">{ &problem.message }</p> }
        </div>
    }
}

/// What the step changed is brought into sight, and an object before a variable.
fn draw(canvas: &Element, markup: &str) {
    canvas.set_inner_html(markup);
    let find = |selector| canvas.query_selector(selector).ok().flatten();
    if let Some(changed) = find(":is(.allocated, .variable) .changed").or_else(|| find(".memory-slot.changed")) {
        let options = ScrollIntoViewOptions::new();
        options.set_block(ScrollLogicalPosition::Nearest);
        changed.scroll_into_view_with_scroll_into_view_options(&options);
    }
}

/// The width of an element, in a picture's pixels. It keeps its last value while the element is hidden.
#[hook]
fn use_width(node: &NodeRef) -> i32 {
    let width = use_state_eq(|| 0);
    let (node, setter) = (node.clone(), width.setter());
    use_effect_with((), move |()| {
        let watch = node.cast::<Element>().and_then(|element| {
            SizeWatch::new(&element.clone(), move || {
                let pixels = (f64::from(element.client_width()) * 16.0 / rem()) as i32;
                if pixels > 0 {
                    setter.set(pixels / WIDTH_STEP * WIDTH_STEP);
                }
            })
        });
        move || drop(watch)
    });
    *width
}
