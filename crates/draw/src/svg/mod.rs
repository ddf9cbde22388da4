//! Writes a drawing as SVG. The page shows [`markup`] under `figure.css`; a file carries that sheet inside it.

mod edge;
mod legend;
mod machine;
mod node;

pub(crate) use edge::shaft;
pub use legend::{LegendEntry, legend};

use crate::{label, parts};
use faultline_api::{Arrangement, Drawing, Group, Rect};

const LEGEND_ROW: i32 = 22;
const LEGEND_MARGIN: i32 = 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Theme {
    #[default]
    Light,
    Dark,
}

/// The page's design tokens, light and dark. A file spells them out, since most editors of SVG know no variables.
pub(crate) const TOKENS: [(&str, &str, &str); 13] = [
    ("paper", "#fffefc", "#1b1e23"),
    ("well", "#f1efe9", "#262a31"),
    ("rule", "#e0ddd4", "#32373f"),
    ("stroke", "#8a8983", "#79808b"),
    ("ink", "#22262d", "#e7e5df"),
    ("ink-soft", "#5a5f68", "#a9adb5"),
    ("path", "#b3261e", "#ff9187"),
    ("path-wash", "#fcedea", "#3a2426"),
    ("deviation", "#1b5cb8", "#8ab8ff"),
    ("deviation-wash", "#e6effc", "#1f2f49"),
    ("mcs", "#875500", "#f2bd5a"),
    ("mcs-wash", "#fdf0cd", "#3b301a"),
    ("font-code", FONTS, FONTS),
];
const FONTS: &str = "Menlo, 'DejaVu Sans Mono', Consolas, monospace";

/// A file that stands alone, with a legend under the figure.
pub fn svg(drawing: &Drawing, theme: Theme) -> String {
    let mut style = include_str!("figure.css").to_owned();
    for (name, light, dark) in TOKENS {
        style = style.replace(&format!("var(--{name})"), if theme == Theme::Light { light } else { dark });
    }
    let entries = legend(&drawing.graph)
        .into_iter()
        .map(|entry| (node::placed(&entry.swatch, (legend::LINE_WIDTH - entry.width) / 2, 0), entry.text.to_owned()));
    let rows: Vec<_> = entries.chain(drawing.graph.cut.clone().map(|cut| (String::new(), cut))).collect();
    let (mut width, mut height, mut key) = (drawing.width, drawing.height, String::new());
    for (swatch, text) in &rows {
        let indent = if swatch.is_empty() { 0 } else { legend::LINE_WIDTH + 8 };
        key += &format!(
            r#"<g transform="translate({LEGEND_MARGIN} {height})">{swatch}<text class="figure-caption" x="{indent}" y="13">{}</text></g>"#,
            escaped(text)
        );
        width = width.max(2 * LEGEND_MARGIN + indent + text.chars().count() as i32 * 73 / 10);
        height += LEGEND_ROW;
    }
    height += if rows.is_empty() { 0 } else { LEGEND_MARGIN / 2 };
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" data-graph="" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<title>{}</title>
<style>{}</style>
<rect class="figure-paper" width="{width}" height="{height}"/>
<g transform="translate({} 0)">{}</g>
{key}
</svg>
"#,
        escaped(&drawing.graph.title),
        style.replace('\n', " "),
        (width - drawing.width) / 2,
        markup(drawing),
    )
}

/// The figure's elements. A node has its index in `data-node`, and a group's title has its own in `data-group`.
/// A machine's edge has its own in `data-edge`.
pub fn markup(drawing: &Drawing) -> String {
    let graph = &drawing.graph;
    if graph.arrangement == Arrangement::Machine {
        return machine::markup(drawing);
    }
    let mut parts: Vec<_> = drawing.groups.iter().map(|&rect| rectangle("figure-frame", rect, 9)).collect();
    parts.extend(edge::edges(drawing));
    for (index, (group, &frame)) in graph.groups.iter().zip(&drawing.groups).enumerate() {
        parts.push(title(index, group, frame, parts::title_places(drawing, index)));
    }
    parts.extend(
        graph
            .nodes
            .iter()
            .zip(&drawing.nodes)
            .enumerate()
            .map(|(index, (it, &rect))| node::node(index, it, rect, graph.passes)),
    );
    parts.join("\n")
}

fn title(index: usize, group: &Group, frame: Rect, places: [(i32, i32); 2]) -> String {
    let text = |(x, y), text: &str| {
        format!(r#"<text class="figure-caption" x="{x}" y="{y}">{}</text>"#, rich(&label::caption(text)))
    };
    let ([(x, y), _], mut texts) = (places, text(places[0], &group.label));
    if !group.note.is_empty() {
        texts += &text(places[1], &group.note);
    }
    if group.key.is_none() {
        return texts;
    }
    format!(
        r#"<g class="figure-title" data-group="{index}" tabindex="-1" role="button" aria-expanded="true"><title>{}</title>{}<path class="figure-sign" d="M{} {}l4 4 4-4"/>{texts}</g>"#,
        escaped(format!("{} {}", group.label, group.note).trim_end()),
        rectangle(
            "figure-target",
            Rect { left: frame.left + 3, top: y - 15, right: frame.right - 3, bottom: y + 7 },
            5
        ),
        x - 14,
        y - 6,
    )
}

pub(crate) fn rectangle(class: &str, rect: Rect, radius: i32) -> String {
    let Rect { left, top, .. } = rect;
    format!(
        r#"<rect class="{class}" x="{left}" y="{top}" width="{}" height="{}" rx="{radius}"/>"#,
        rect.width(),
        rect.height()
    )
}

/// Text that is safe in an element or an attribute. What XML cannot hold becomes a space.
pub(crate) fn escaped(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;");
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}

/// Text with its subscripts lowered, since those of a fixed-width font are tiny and far apart.
fn rich(text: &str) -> String {
    let runs = label::subscript_runs(text).into_iter().enumerate().map(|(index, (is_low, run))| {
        let text = escaped(&run);
        match (is_low, index) {
            (true, _) => format!(r#"<tspan class="figure-subscript" dy="3">{text}</tspan>"#),
            (false, 0) => text,
            (false, _) => format!(r#"<tspan dy="-3">{text}</tspan>"#),
        }
    });
    runs.collect()
}
