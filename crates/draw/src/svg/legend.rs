//! What the marks of a figure mean.

use super::edge::arrow;
use super::node::{DEVIATED, FAILED, MCS, placed};
use faultline_api::{Graph, Marks};

pub struct LegendEntry {
    /// SVG elements, in a box of [`Self::WIDTH`] by [`Self::HEIGHT`].
    pub swatch: String,
    pub text: &'static str,
}

impl LegendEntry {
    pub const WIDTH: i32 = 30;
    pub const HEIGHT: i32 = 18;
}

/// An entry for each mark that the graph uses.
pub fn legend(graph: &Graph) -> Vec<LegendEntry> {
    let uses = |mark: fn(Marks) -> bool| graph.nodes.iter().any(|node| mark(node.marks));
    let middle = LegendEntry::HEIGHT / 2;
    let line = |class| arrow(class, &[(0, middle), (LegendEntry::WIDTH, middle)]);
    let badge = |badge| placed(badge, LegendEntry::WIDTH - middle, middle);
    let entries = [
        (uses(|marks| marks.path), line(" on-path"), "failing path"),
        (uses(|marks| marks.failed), badge(FAILED), "fails here"),
        (uses(|marks| marks.deviated), badge(DEVIATED), "deviated"),
        (uses(|marks| marks.detour), line(" on-detour"), "deviated path"),
        (uses(|marks| marks.mcs), badge(MCS), "in an MCS"),
    ];
    entries.into_iter().filter_map(|(used, swatch, text)| used.then_some(LegendEntry { swatch, text })).collect()
}
