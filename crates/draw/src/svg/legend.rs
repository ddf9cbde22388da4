//! What the marks of a figure mean.

use super::edge::arrow;
use super::node::{DEVIATED, FAILED, MCS, placed};
use faultline_api::{Arrangement, Graph, Marks};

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
    let uses = |mark: fn(Marks) -> bool| graph.nodes.iter().any(|node| mark(node.marks));
    let middle = LegendEntry::HEIGHT / 2;
    let line = |class| (arrow(class, &[(0, middle), (LINE_WIDTH, middle)]), LINE_WIDTH);
    let badge = |badge| (placed(badge, middle, middle), LegendEntry::HEIGHT);
    let edge_uses = |mark: fn(Marks) -> bool| uses(mark) || graph.edges.iter().any(|edge| mark(edge.marks));
    let call = |class| (format!(r#"<g class="figure-call {class}">{}</g>"#, line("").0), LINE_WIDTH);
    let of_machine = [
        (true, call("figure-start"), "from a constructor"),
        (edge_uses(|marks| marks.idle), call("uncertain"), "? uncertain"),
        (edge_uses(|marks| marks.path), call("unexpected"), "! not expected"),
        (edge_uses(|marks| marks.detour), call("missing"), "expected, but missing"),
        (uses(|marks| marks.failed), badge(FAILED), "a call can fail"),
    ];
    let of_run = [
        (uses(|marks| marks.path), line(" on-path"), "failing path"),
        (uses(|marks| marks.failed), badge(FAILED), "fails here"),
        (uses(|marks| marks.deviated), badge(DEVIATED), "deviated"),
        (uses(|marks| marks.detour), line(" on-detour"), "deviated path"),
        (uses(|marks| marks.mcs), badge(MCS), "MCS"),
    ];
    if graph.arrangement == Arrangement::Machine { of_machine } else { of_run }
        .into_iter()
        .filter_map(|(used, (swatch, width), text)| used.then_some(LegendEntry { swatch, width, text }))
        .collect()
}
