//! What a technique draws on the program. `www/editor/marks.ts` reads the same shapes.

use crate::ui::Mark;
use faultline_api::{Field, Problem, Range, Severity};
use serde::Serialize;

#[derive(Clone, Default, PartialEq, Serialize)]
pub(crate) struct Marks {
    gutter: Vec<Glyph>,
    spans: Vec<Span>,
    notes: Vec<Note>,
    shades: Vec<Shade>,
    scroll_to: Option<u32>,
}

#[derive(Clone, PartialEq, Serialize)]
struct Glyph {
    line: u32,
    class: &'static str,
    outline: &'static str,
    title: String,
}

#[derive(Clone, PartialEq, Serialize)]
struct Span {
    range: Range,
    class: &'static str,
    title: String,
}

#[derive(Clone, PartialEq, Serialize)]
struct Note {
    line: u32,
    class: &'static str,
    text: String,
}

#[derive(Clone, PartialEq, Serialize)]
struct Shade {
    line: u32,
    class: &'static str,
    strength: f64,
}

impl Marks {
    /// Puts a mark beside a line. The title says in words what it means.
    pub(crate) fn gutter(&mut self, line: u32, mark: Mark, title: &str) {
        if !self.gutter.iter().any(|glyph| glyph.line == line && glyph.class == mark.class()) {
            self.gutter.push(Glyph { line, class: mark.class(), outline: mark.outline(), title: title.into() });
        }
    }

    /// Highlights a stretch of text, and marks its line.
    pub(crate) fn span(&mut self, range: Range, mark: Mark, title: &str) {
        self.gutter(range.line, mark, title);
        if !self.spans.iter().any(|span| span.range == range && span.class == mark.class()) {
            self.spans.push(Span { range, class: mark.class(), title: title.into() });
        }
    }

    /// Writes a few words at the end of a line, in the mark's colour.
    pub(crate) fn note(&mut self, line: u32, mark: Mark, text: String) {
        self.notes.push(Note { line, class: mark.class(), text });
    }

    /// Tints a whole line in the mark's colour, with a strength from 0 to 1.
    pub(crate) fn shade(&mut self, line: u32, mark: Mark, strength: f64) {
        self.shades.push(Shade { line, class: mark.class(), strength });
    }

    /// Takes the colour out of a line that does not matter.
    pub(crate) fn fade(&mut self, line: u32) {
        self.shades.push(Shade { line, class: "is-faded", strength: 0.0 });
    }

    /// Brings a line into view, unless the user is typing.
    pub(crate) fn scroll_to(&mut self, line: u32) {
        self.scroll_to = Some(line);
    }

    /// Underlines the problems of one text.
    pub(crate) fn underline(&mut self, problems: &[Problem], field: Field) {
        for problem in problems.iter().filter(|problem| problem.field == field) {
            if let Some(range) = problem.range {
                let mark = if problem.severity == Severity::Error { Mark::Error } else { Mark::Warning };
                self.span(range, mark, &problem.message);
            }
        }
    }
}
