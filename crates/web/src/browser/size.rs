//! The sizes of elements and of type, as the browser has laid them out.

use super::{document, window};
use wasm_bindgen::{JsCast, closure::Closure};
use web_sys::{Element, ResizeObserver};

/// Watches an element for as long as it lives.
pub(crate) struct SizeWatch {
    observer: ResizeObserver,
    _on_change: Closure<dyn Fn()>,
}

impl SizeWatch {
    /// `on_change` is also called once at the start.
    pub(crate) fn new(element: &Element, on_change: impl Fn() + 'static) -> Option<Self> {
        let on_change = Closure::<dyn Fn()>::new(on_change);
        let observer = ResizeObserver::new(on_change.as_ref().unchecked_ref()).ok()?;
        observer.observe(element);
        Some(Self { observer, _on_change: on_change })
    }
}

impl Drop for SizeWatch {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}

/// How many pixels the style sheets' `rem` is. It is 16 unless the user or projector mode has made it more.
pub(crate) fn rem() -> f64 {
    let size = || {
        let style = window().get_computed_style(&document().document_element()?).ok()??;
        // `str::parse` would add a second parser of floats to the download.
        serde_json::from_str::<f64>(style.get_property_value("font-size").ok()?.trim_end_matches("px")).ok()
    };
    size().filter(|&size| size > 0.0).unwrap_or(16.0)
}

pub(crate) fn window_width() -> f64 {
    window().inner_width().ok().and_then(|width| width.as_f64()).unwrap_or_default()
}
