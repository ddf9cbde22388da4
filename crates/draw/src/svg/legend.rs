//! A figure's legend.

use super::edge::{arrow, class};
use super::machine::looks;
use super::node::{DEVIATED, FAILED, MCS, placed};
use crate::keys::{Key, keys};
use faultline_api::Graph;

pub(super) const LINE_WIDTH: i32 = 24;

pub struct LegendEntry {
    /// SVG elements, in a box of `width` by [`Self::HEIGHT`].
    pub swatch: String,
    pub width: i32,
    pub text: &'static str,
}

impl LegendEntry {
    pub const HEIGHT: i32 = 18;
}

/// An entry for each mark that the graph uses.
pub fn legend(graph: &Graph) -> Vec<LegendEntry> {
    let middle = LegendEntry::HEIGHT / 2;
    let line = |class| arrow(class, &[(0, middle), (LINE_WIDTH, middle)]);
    let badge = |badge| (placed(badge, middle, middle), LegendEntry::HEIGHT);
    let entry = |(key, text)| {
        let (swatch, width) = match key {
            Key::Line(pen) => (line(class(pen)), LINE_WIDTH),
            Key::Call(marks) => {
                let classes = Some(looks(marks).0).filter(|it| !it.is_empty()).unwrap_or(" figure-start".to_owned());
                (format!(r#"<g class="figure-call{classes}">{}</g>"#, line("")), LINE_WIDTH)
            }
            Key::Mcs => badge(MCS),
            Key::Deviated => badge(DEVIATED),
            Key::Failed => badge(FAILED),
        };
        LegendEntry { swatch, width, text }
    };
    keys(graph).into_iter().map(entry).collect()
}
