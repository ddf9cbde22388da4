//! Pan and zoom. The figure lies in a box that scrolls, so wheels, fingers and scroll bars work as they do anywhere.

use super::scale::Scales;
use crate::browser::SizeWatch;
use faultline_api::{Arrangement, Rect, Room};
use gloo_events::{EventListener, EventListenerOptions};
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, PointerEvent, TouchEvent, WheelEvent};
use yew::NodeRef;

const SMALLEST: f64 = 0.03;
const LARGEST: f64 = 4.0;
const TREE_SHRINK: f64 = 0.65;
/// A press that moves less than this many pixels is a click.
const CLICK_SLACK: f64 = 5.0;
/// The room kept around a node that is brought into view.
const CLEARANCE: f64 = 36.0;

type Point = (f64, f64);

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Zoom {
    /// The whole figure if that can be read, and otherwise as much of it as can.
    #[default]
    Readable,
    Whole,
    Fixed(f64),
}

#[derive(Default)]
pub(super) struct Viewport {
    pub(super) scroller: NodeRef,
    pub(super) svg: NodeRef,
    size: Cell<Point>,
    zoom: Cell<Zoom>,
    scale: Cell<f64>,
    arrangement: Cell<Arrangement>,
    /// What to keep in sight when the window changes its size.
    pub(super) followed: Cell<Option<Rect>>,
    /// Where the mouse was last, while its button is down.
    grip: Cell<Option<Point>>,
    dragged: Cell<bool>,
    /// How far apart two fingers were last.
    spread: Cell<Option<f64>>,
}

/// Listens for as long as it lives.
pub(super) struct Gestures {
    _listeners: Vec<EventListener>,
    _watch: SizeWatch,
}

impl Viewport {
    pub(super) fn show(&self, width: i32, height: i32, arrangement: Arrangement) {
        self.arrangement.set(arrangement);
        self.size.set((width.into(), height.into()));
        self.set_zoom(self.zoom.get());
    }

    /// The space that a drawing has. There is none while the pane is hidden.
    pub(super) fn room(&self) -> Option<Room> {
        let window = self.scroller.cast::<Element>()?.parent_element()?;
        let least = Scales::at(&window).least;
        let length = |pixels: i32| (f64::from(pixels - 1) / least) as i32;
        (window.client_width() > 0)
            .then(|| Room { width: length(window.client_width()), height: length(window.client_height()) })
    }

    pub(super) fn set_zoom(&self, zoom: Zoom) {
        let Some((scroller, svg)) = self.elements() else { return };
        let Some(window) = scroller.parent_element().filter(|window| window.client_width() > 0) else { return };
        let (width, height) = self.size.get();
        let whole = (f64::from(window.client_width() - 1) / width).min(f64::from(window.client_height() - 1) / height);
        let Scales { least, most, is_projected } = Scales::at(&window);
        // A machine or a tree cannot be folded, and means little in part, so it may open smaller than a flowchart.
        let least_whole = match self.arrangement.get() {
            Arrangement::Machine if !is_projected => 0.0,
            Arrangement::Layers if !is_projected => least * TREE_SHRINK,
            _ => least,
        };
        let scale = match zoom {
            Zoom::Readable if whole < least_whole => least,
            Zoom::Readable | Zoom::Whole => whole.min(most),
            Zoom::Fixed(scale) => scale,
        };
        let scale = scale.clamp(SMALLEST.min(whole.max(0.001)), LARGEST);
        self.zoom.set(zoom);
        self.scale.set(scale);
        for (name, length) in [("width", width), ("height", height)] {
            let _ = svg.set_attribute(name, &format!("{:.1}", length * scale));
        }
    }

    /// Zooms about a point of the window, or else about the middle of the box.
    pub(super) fn zoom_by(&self, factor: f64, about: Option<Point>) {
        let Some((scroller, svg)) = self.elements() else { return };
        let (frame, before, old) =
            (scroller.get_bounding_client_rect(), svg.get_bounding_client_rect(), self.scale.get());
        let (x, y) = about.unwrap_or((frame.x() + frame.width() / 2.0, frame.y() + frame.height() / 2.0));
        self.set_zoom(Zoom::Fixed(old * factor));
        let (after, grown) = (svg.get_bounding_client_rect(), self.scale.get() / old);
        scroller
            .scroll_by_with_x_and_y(after.x() + (x - before.x()) * grown - x, after.y() + (y - before.y()) * grown - y);
    }

    /// Scrolls a part of the drawing to the middle, in each direction in which it is not well in sight.
    pub(super) fn reveal(&self, rect: Rect) {
        let Some((scroller, svg)) = self.elements() else { return };
        let (frame, figure, scale) =
            (scroller.get_bounding_client_rect(), svg.get_bounding_client_rect(), self.scale.get());
        let shift = |origin: f64, from: i32, to: i32, room: i32| {
            let (from, to, room) = (origin + f64::from(from) * scale, origin + f64::from(to) * scale, f64::from(room));
            if from < CLEARANCE || to > room - CLEARANCE { (from + to - room) / 2.0 } else { 0.0 }
        };
        scroller.scroll_by_with_x_and_y(
            shift(figure.x() - frame.x(), rect.left, rect.right, scroller.client_width()),
            shift(figure.y() - frame.y(), rect.top, rect.bottom, scroller.client_height()),
        );
    }

    /// Whether the last press was a drag, so that the click that ends it means nothing.
    pub(super) fn was_dragged(&self) -> bool {
        self.dragged.take()
    }

    pub(super) fn listen(self: &Rc<Self>, on_resize: impl Fn(&Self) + 'static) -> Option<Gestures> {
        let (scroller, _) = self.elements()?;
        let on = |name, act: fn(&Self, &Event)| {
            let viewport = self.clone();
            EventListener::new_with_options(
                &scroller,
                name,
                EventListenerOptions::enable_prevent_default(),
                move |event| act(&viewport, event),
            )
        };
        let listeners = vec![
            on("wheel", |it, event| it.wheel(event.unchecked_ref())),
            on("pointerdown", |it, event| it.press(event.unchecked_ref())),
            on("pointermove", |it, event| it.drag(event.unchecked_ref())),
            on("touchstart", |it, _| it.spread.set(None)),
            on("touchmove", |it, event| it.pinch(event.unchecked_ref())),
        ];
        let viewport = self.clone();
        let watch = SizeWatch::new(&scroller.parent_element()?, move || {
            viewport.set_zoom(viewport.zoom.get());
            viewport.followed.get().inspect(|&rect| viewport.reveal(rect));
            on_resize(&viewport);
        });
        Some(Gestures { _listeners: listeners, _watch: watch? })
    }

    /// A pinch on a touchpad also comes as a wheel with Control.
    fn wheel(&self, event: &WheelEvent) {
        if event.ctrl_key() || event.meta_key() {
            event.prevent_default();
            self.zoom_by((-event.delta_y().clamp(-25.0, 25.0) / 120.0).exp(), Some(position(event)));
        }
    }

    fn press(&self, event: &PointerEvent) {
        let is_on_scroll_bar = |(scroller, _): (Element, _)| {
            let (frame, (x, y)) = (scroller.get_bounding_client_rect(), position(event));
            x - frame.x() > scroller.client_width().into() || y - frame.y() > scroller.client_height().into()
        };
        let grips =
            event.pointer_type() == "mouse" && event.button() == 0 && !self.elements().is_some_and(is_on_scroll_bar);
        self.grip.set(grips.then(|| position(event)));
        self.dragged.set(false);
    }

    fn drag(&self, event: &PointerEvent) {
        let (Some(last), Some((scroller, _))) = (self.grip.get(), self.elements()) else { return };
        let now = position(event);
        if event.buttons() == 0 {
            self.grip.set(None);
        } else if self.dragged.get() || (now.0 - last.0).hypot(now.1 - last.1) > CLICK_SLACK {
            self.dragged.set(true);
            self.grip.set(Some(now));
            let _ = scroller.set_pointer_capture(event.pointer_id());
            scroller.scroll_by_with_x_and_y(last.0 - now.0, last.1 - now.1);
        }
    }

    fn pinch(&self, event: &TouchEvent) {
        let finger =
            |index| event.touches().get(index).map(|touch| (f64::from(touch.client_x()), f64::from(touch.client_y())));
        let (Some(a), Some(b)) = (finger(0), finger(1)) else { return };
        event.prevent_default();
        let spread = (a.0 - b.0).hypot(a.1 - b.1).max(1.0);
        if let Some(last) = self.spread.replace(Some(spread)) {
            self.zoom_by(spread / last, Some((a.0.midpoint(b.0), a.1.midpoint(b.1))));
        }
    }

    fn elements(&self) -> Option<(Element, Element)> {
        self.scroller.cast().zip(self.svg.cast())
    }
}

fn position(event: &web_sys::MouseEvent) -> Point {
    (event.client_x().into(), event.client_y().into())
}
