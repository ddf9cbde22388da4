//! A program with some edits made. Every statement stays on its line, so two drafts compare line by line.

use super::edits;
use crate::base::session::Session;
use crate::services::mutate::{Kind, Mutation};
use faultline_api::{Caveat, ChangedLine, Repair};
use faultline_syntax::LineIndex;
use std::ops::RangeInclusive;

#[derive(Clone)]
pub(crate) struct Draft {
    pub(crate) source: String,
    pub(crate) edits: Vec<Made>,
}

#[derive(Clone)]
pub(crate) struct Made {
    pub(crate) kind: Kind,
    pub(crate) name: &'static str,
    pub(crate) lines: RangeInclusive<u32>,
    size: u32,
    description: String,
}

/// Splits the source into lines, each of which keeps its line ending.
fn lines(source: &str) -> Vec<&str> {
    let index = LineIndex::new(source);
    (1..=index.line_count()).filter_map(|line| index.line_span(line)).map(|span| span.text(source)).collect()
}

fn line_ending(source: &str) -> &'static str {
    if source.contains("\r\n") { "\r\n" } else { "\n" }
}

impl Draft {
    pub(super) fn new(source: &str) -> Self {
        Self { source: source.to_owned(), edits: Vec::new() }
    }

    pub(super) fn with(&self, edit: &Mutation) -> Self {
        let [old, new] = [edit.span.text(&self.source), &edit.text].map(|text| text.matches('\n').count());
        let ending = line_ending(&self.source);
        let padded = Mutation { text: edit.text.clone() + &ending.repeat(old.saturating_sub(new)), ..edit.clone() };
        let made = Made {
            kind: edit.kind,
            name: edit.name(),
            lines: edit.line..=edit.line + old as u32,
            size: edits::size(edit, &self.source),
            description: edit.description(&self.source),
        };
        Self { source: padded.apply(&self.source), edits: [&self.edits[..], &[made]].concat() }
    }

    /// Returns this draft with the edits that lie within the lines `undone` taken back.
    pub(super) fn without(&self, undone: &RangeInclusive<u32>, original: &str) -> Self {
        let pairs = lines(original).into_iter().zip(lines(&self.source)).zip(1..);
        let source = pairs.map(|((before, after), line)| if undone.contains(&line) { before } else { after }).collect();
        let is_kept = |made: &&Made| !(undone.contains(made.lines.start()) && undone.contains(made.lines.end()));
        Self { source, edits: self.edits.iter().filter(is_kept).cloned().collect() }
    }

    pub(crate) fn size(&self) -> u32 {
        self.edits.iter().map(|made| made.size).sum()
    }

    /// Turns the draft into a repair for the report. A line that the edits left empty is removed from its source.
    pub(super) fn repair(&self, session: &Session, (checked, caveats): (String, Vec<Caveat>)) -> Repair {
        let original = session.places.source;
        let (mut source, mut changes) = (String::new(), Vec::new());
        for ((before, after), line) in lines(original).into_iter().zip(lines(&self.source)).zip(1..) {
            let is_removed = before != after && after.trim().is_empty();
            source += if is_removed { "" } else { after };
            if before != after {
                let [before, after] = [before, after].map(|text| text.trim_end().to_owned());
                changes.push(ChangedLine { line, before, after: (!is_removed).then_some(after) });
            }
        }
        let mut edits: Vec<_> = self.edits.iter().collect();
        edits.sort_by_key(|made| made.lines.start());
        let mut sentences: Vec<_> =
            edits.iter().map(|made| format!("On line {}, {}.", made.lines.start(), made.description)).collect();
        if let Some(header) = self.missing_header(session) {
            let include = format!("#include <{header}>");
            source = format!("{include}{}{source}", line_ending(original));
            sentences.push(format!("Add `{include}` at the top."));
        }
        Repair {
            lines: changes.iter().map(|change| change.line).collect(),
            source,
            summary: sentences.join(" "),
            checked,
            caveats,
            changes,
        }
    }

    /// The header that a compiler would need for a name that the edits bring in.
    fn missing_header(&self, session: &Session) -> Option<&'static str> {
        let (spelling, original) = (session.spelling(), session.places.source);
        let is_new = |name: &&str| self.source.contains(name) && !original.contains(name);
        let of_extremes = spelling.header_of_extremes.filter(|_| spelling.int_extremes.iter().any(is_new));
        of_extremes.or(is_new(&"strcmp(").then_some("string.h")).filter(|header| !original.contains(header))
    }
}
