//! How small and how large a figure is drawn unasked. At a scale of 1, a node's text is 14 pixels high.

use crate::browser::{document, rem, window_width};
use web_sys::Element;

/// Below this, text is hard to read, so a figure is folded, or else scrolls.
const READABLE: f64 = 0.8;
/// How much a small figure may grow on a projector, or when it fills the window.
const GROWTH: f64 = 1.6;
/// Projector mode makes a `rem` this many times its usual size, or more in a window that is wider than
/// [`WIDE_WINDOW`]. Both must agree with `tokens.css`.
const PROJECTOR_TYPE: f64 = 1.25;
const WIDE_WINDOW: f64 = 20.0 / 0.014;

pub(super) struct Scales {
    pub(super) least: f64,
    pub(super) most: f64,
    pub(super) is_projected: bool,
}

impl Scales {
    /// In its pane, a figure is never larger than the least that a projector would make it. So projector mode never
    /// makes its text smaller, though it leaves the figure less room.
    pub(super) fn at(window: &Element) -> Self {
        let is_projected = document().document_element().is_some_and(|root| root.has_attribute("data-projector"));
        let unit = rem() / 16.0;
        if is_projected {
            let least = unit / PROJECTOR_TYPE;
            return Self { least, most: least * GROWTH, is_projected };
        }
        let least_projected = unit.max(window_width() / WIDE_WINDOW);
        let is_filled = matches!(window.closest(".filled-window"), Ok(Some(_)));
        Self { least: READABLE * unit, most: least_projected * if is_filled { GROWTH } else { 1.0 }, is_projected }
    }
}
