//! A drawing as a TikZ picture, with the same places as on the screen and the light theme's colours.

use super::text::code;
use crate::label::{self, TIP};
use crate::parts::{self, Inscription, Writing};
use crate::signs::{Sign, signs};
use crate::strokes::{Pen, Point, straightened, strokes};
use crate::svg::TOKENS;
use faultline_api::order::Order;
use faultline_api::{Arrangement, Drawing, Marks, Node, Rect, Shape};
use std::collections::BTreeSet;

/// At this many points to a pixel, a letter of 10-point typewriter type is as wide as the layout takes it to be.
const POINTS: f64 = 0.625;
/// TeX measures nothing longer than 16,383 points, so a larger drawing is shrunk to this.
const LONGEST_SIDE: f64 = 8000.0;
const LEGEND_ROW: i32 = 20;

const STYLES: &str = r"line join=round, >=stealth,
  every node/.style={inner sep=0pt, anchor=base west, text=fl-ink, font=\ttfamily\fontsize{10}{12}\selectfont},
  small/.style={text=fl-ink-soft, font=\ttfamily\fontsize{8}{10}\selectfont},
  frame/.style={draw=fl-rule, fill=fl-well, fill opacity=0.45, rounded corners=5pt},
  plain/.style={draw=fl-ink-soft, fill=fl-paper},
  idle/.style={draw=fl-stroke, fill=fl-paper, densely dotted},
  failed/.style={draw=fl-path, fill=fl-path-wash, thick},
  deviated/.style={draw=fl-deviation, fill=fl-deviation-wash, thick},
  mcs/.style={draw=fl-mcs, fill=fl-mcs-wash, thick},
  way/.style={->, draw=fl-stroke},
  run/.style={way, draw=fl-ink, very thick},
  failing/.style={run, draw=fl-path},
  detour/.style={run, draw=fl-deviation, densely dashed},
  sign/.style={draw=fl-paper, thick, line cap=round}";

const MCS: &str = r"\fill[fl-mcs] (0,-8) -- (8,0) -- (0,8) -- (-8,0) -- cycle;";
const DEVIATED: &str = r"\fill[fl-deviation] (0,0) circle[radius=8]; \draw[sign] (0,-5) -- (0,-1) -- (-3,2) -- (-3,4) (0,-1) -- (3,2) -- (3,4);";
const FAILED: &str = r"\fill[fl-path] (0,0) circle[radius=8]; \draw[sign] (-3,-3) -- (3,3) (3,-3) -- (-3,3);";

/// A file with one `tikzpicture`, which has the legend under the figure.
pub fn tikz(drawing: &Drawing) -> String {
    let graph = &drawing.graph;
    let mut sheet = Sheet {
        shrink: (LONGEST_SIDE / POINTS / f64::from(drawing.width.max(drawing.height))).min(1.0),
        lines: Vec::new(),
    };
    for (index, (group, &frame)) in graph.groups.iter().zip(&drawing.groups).enumerate() {
        sheet.draw("frame", &sheet.rectangle(frame));
        for (place, text) in parts::title_places(drawing, index).into_iter().zip([&group.label, &group.note]) {
            sheet.write("small", place, &label::caption(text));
        }
    }
    if graph.arrangement == Arrangement::Machine {
        sheet.calls(drawing)
    } else {
        sheet.edges(drawing)
    }
    let mut nodes: Vec<_> = graph.nodes.iter().zip(&drawing.nodes).collect();
    // A marked line of a block comes last, so that its neighbours do not cover its outline.
    nodes.order_by_key(|(node, _)| node.marks.mcs || node.marks.failed);
    nodes.into_iter().for_each(|(node, &rect)| sheet.node(node, rect));
    sheet.legend(drawing);

    let colours = TOKENS.iter().filter_map(|(name, light, _)| Some((name, light.strip_prefix('#')?.to_uppercase())));
    let colours: String =
        colours.map(|(name, code)| format!("\\definecolor{{fl-{name}}}{{HTML}}{{{code}}}%\n")).collect();
    let body = format!(
        "{colours}\\begin{{tikzpicture}}[x={POINTS}pt, y=-{POINTS}pt, {STYLES}]\n{}\n\\end{{tikzpicture}}",
        sheet.lines.join("\n")
    );
    super::file("tikz", &body)
}

struct Sheet {
    shrink: f64,
    lines: Vec<String>,
}

impl Sheet {
    fn at(&self, (x, y): Point) -> String {
        let [x, y] = [x, y].map(|length| (f64::from(length) * self.shrink * 10.0).round() / 10.0);
        format!("({x},{y})")
    }

    fn rectangle(&self, rect: Rect) -> String {
        format!("{} rectangle {}", self.at((rect.left, rect.top)), self.at((rect.right, rect.bottom)))
    }

    fn draw(&mut self, style: &str, path: &str) {
        self.lines.push(format!(r"\draw[{style}] {path};"));
    }

    fn write(&mut self, style: &str, place: Point, text: &str) {
        let scale = if self.shrink < 1.0 { format!(", scale={:.3}", self.shrink) } else { String::new() };
        if !text.is_empty() {
            self.lines.push(format!(r"\node[{style}{scale}] at {} {{{}}};", self.at(place), code(text)));
        }
    }

    fn mark(&mut self, mark: &str, place: Point) {
        self.lines.push(format!(
            r"\begin{{scope}}[shift={{{}}}, scale={:.3}] {mark} \end{{scope}}",
            self.at(place),
            self.shrink
        ));
    }

    /// Between two points that share neither coordinate runs a curve, upright at both ends.
    fn line(&mut self, style: &str, points: &[Point]) {
        let points = straightened(points);
        let Some(&first) = points.first() else { return };
        let (mut path, mut is_square) = (self.at(first), true);
        for pair in points.windows(2) {
            let ((from_x, from_y), (x, y)) = (pair[0], pair[1]);
            if from_x == x || from_y == y {
                path += &format!(" -- {}", self.at((x, y)));
            } else {
                let [leaving, arriving] = [from_x, x].map(|x| self.at((x, from_y.midpoint(y))));
                path += &format!(" .. controls {leaving} and {arriving} .. {}", self.at((x, y)));
                is_square = false;
            }
        }
        self.draw(&if is_square { format!("{style}, rounded corners=2pt") } else { style.to_owned() }, &path);
    }

    fn edges(&mut self, drawing: &Drawing) {
        for (pen, points) in strokes(drawing) {
            self.line(style_of(pen), &points);
        }
        for (edge, route) in drawing.graph.edges.iter().zip(&drawing.edges) {
            self.write("small, anchor=base", (route.label.0, route.label.1 + 4), &label::caption(&edge.label));
        }
    }

    /// The edges of a state machine.
    fn calls(&mut self, drawing: &Drawing) {
        let (is_ring, mut drawn) = (crate::ring::suits(&drawing.graph), BTreeSet::new());
        for (edge, route) in drawing.graph.edges.iter().zip(&drawing.edges) {
            let style = call_style(edge.marks, edge.label.is_empty());
            match route.points[..] {
                _ if !drawn.insert(&route.points) => {}
                [tail, bend, head] if is_ring => {
                    let [first, second] =
                        [tail, head].map(|(x, y)| self.at(((x + 2 * bend.0) / 3, (y + 2 * bend.1) / 3)));
                    self.draw(
                        style,
                        &format!("{} .. controls {first} and {second} .. {}", self.at(tail), self.at(head)),
                    );
                }
                _ => self.line(style, &route.points),
            }
            if !edge.label.is_empty() {
                self.write("anchor=base", (route.label.0, route.label.1 + 5), &label::call(edge));
            }
        }
    }

    fn node(&mut self, node: &Node, rect: Rect) {
        let marks = node.marks;
        let styles = [(marks.deviated, "deviated"), (marks.mcs, "mcs"), (marks.failed, "failed"), (marks.idle, "idle")];
        let style = styles.into_iter().find_map(|(is_set, style)| is_set.then_some(style)).unwrap_or("plain");
        let Rect { left, top, right, bottom } = rect;
        match node.shape {
            Shape::Ellipsis => {}
            Shape::Box => self.draw(style, &self.rectangle(rect)),
            Shape::Rounded => {
                self.draw(&format!("{style}, rounded corners={:.1}pt", 8.0 * self.shrink), &self.rectangle(rect))
            }
            Shape::Stack => parts::cards(rect).into_iter().for_each(|card| self.draw(style, &self.rectangle(card))),
            Shape::Condition => {
                let (middle, from, to) = (rect.centre().1, left + TIP, right - TIP);
                let corners = [(left, middle), (from, top), (to, top), (right, middle), (to, bottom), (from, bottom)];
                self.draw(style, &format!("{} -- cycle", corners.map(|corner| self.at(corner)).join(" -- ")));
            }
        }
        for Inscription { writing, text, x, y } in parts::inscriptions(node, rect) {
            let style = match writing {
                Writing::LineNumber => "small",
                Writing::Label => "anchor=base west",
                Writing::CentredLabel => "anchor=base",
                Writing::Value => "text=fl-ink-soft",
                Writing::DeviatedValue => "text=fl-deviation",
                Writing::Correction => "text=fl-mcs",
            };
            if writing == Writing::Value {
                self.draw("fl-stroke", &format!("{} -- {}", self.at((x - 6, y - 12)), self.at((x - 6, y + 4))));
            }
            self.write(style, (x, y), &text);
        }
        let badges = [(marks.mcs, MCS), (marks.deviated, DEVIATED), (marks.failed, FAILED)];
        for (nth, (_, badge)) in (0..).zip(badges.into_iter().filter(|(is_set, _)| *is_set)) {
            self.mark(badge, parts::mark_place(node.shape, rect, nth));
        }
    }

    /// The entries follow one another, and wrap at the width of the drawing.
    fn legend(&mut self, drawing: &Drawing) {
        let (mut x, mut y) = (12, drawing.height + LEGEND_ROW / 2);
        for (sign, text) in signs(&drawing.graph) {
            let width = label::caption_width(text) + 44;
            if x > 12 && x + width > drawing.width {
                (x, y) = (12, y + LEGEND_ROW);
            }
            match sign {
                Sign::Line(pen) => self.line(style_of(pen), &[(x, y), (x + 24, y)]),
                Sign::Call(marks) => self.line(call_style(marks, marks == Marks::default()), &[(x, y), (x + 24, y)]),
                Sign::DeviatedValue => self.write("small, text=fl-deviation", (x + 2, y + 4), "(…)"),
                Sign::Mcs => self.mark(MCS, (x + 14, y)),
                Sign::Deviated => self.mark(DEVIATED, (x + 14, y)),
                Sign::Failed => self.mark(FAILED, (x + 14, y)),
            }
            self.write("small", (x + 30, y + 4), text);
            x += width;
        }
        self.write("small", (12, y + LEGEND_ROW + 4), drawing.graph.cut.as_deref().unwrap_or_default());
    }
}

fn style_of(pen: Pen) -> &'static str {
    match pen {
        Pen::Plain => "way",
        Pen::FailingPath => "failing",
        Pen::Path => "run",
        Pen::Detour => "detour",
    }
}

fn call_style(marks: Marks, is_start: bool) -> &'static str {
    match marks {
        Marks { path: true, .. } => "failing",
        Marks { detour: true, .. } => "detour, dotted",
        Marks { idle: true, .. } => "way, dashed",
        _ if is_start => "run",
        _ => "way",
    }
}
