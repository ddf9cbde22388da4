//! A figure's legend.

use super::edge::{arrow, class};
use super::machine::looks;
use super::node::{DEVIATED, FAILED, MCS, placed};
use crate::signs::{Sign, signs};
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
    let entry = |(sign, text)| {
        let (swatch, width) = match sign {
            Sign::Line(pen) => (line(class(pen)), LINE_WIDTH),
            Sign::Call(marks) => {
                let classes = Some(looks(marks).0).filter(|it| !it.is_empty()).unwrap_or(" figure-start".to_owned());
                (format!(r#"<g class="figure-call{classes}">{}</g>"#, line("")), LINE_WIDTH)
            }
            Sign::DeviatedValue => {
                (r#"<text class="figure-deviated-value" y="13">(…)</text>"#.to_owned(), LINE_WIDTH + 2)
            }
            Sign::Mcs => badge(MCS),
            Sign::Deviated => badge(DEVIATED),
            Sign::Failed => badge(FAILED),
        };
        LegendEntry { swatch, width, text }
    };
    signs(graph).into_iter().map(entry).collect()
}
