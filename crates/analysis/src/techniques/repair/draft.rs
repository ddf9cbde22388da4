//! A program with some edits made. Every statement stays on its line, so two drafts compare line by line.

use super::edits::{Edit, LINE_BREAK};
use crate::base::order::Order;
use crate::base::session::Session;
use crate::base::words::words;
use faultline_api::{Caveat, ChangedLine, Repair};
use faultline_syntax::LineIndex;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// The functions of C that an edit may bring in, each with its header.
const HEADERS: [(&str, &str); 3] = [("strcmp", "string.h"), ("fabs", "math.h"), ("abs", "stdlib.h")];

#[derive(Clone)]
pub(crate) struct Draft {
    pub(crate) source: String,
    pub(crate) edits: Vec<Made>,
}

#[derive(Clone)]
pub(crate) struct Made {
    pub(crate) name: &'static str,
    /// Where the fault would lie, if this edit is its cure.
    pub(crate) line: u32,
    pub(super) lines: RangeInclusive<u32>,
    pub(crate) makes_room: bool,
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

    pub(super) fn with(&self, edit: &Edit) -> Self {
        let (mut source, ending) = (self.source.clone(), line_ending(&self.source));
        let (mut parts, main) = (Vec::from_iter(&edit.parts), edit.main());
        let (mut first, mut last) = (main.line, main.line);
        // A change moves the text after it, so the last is made first.
        parts.order_by_key(|part| part.span);
        for part in parts.into_iter().rev() {
            let [old, new] = [part.span.text(&self.source), &part.text].map(|text| text.matches('\n').count());
            source.replace_range(part.span.range(), &(part.text.clone() + &ending.repeat(old.saturating_sub(new))));
            (first, last) = (first.min(part.line), last.max(part.line + old as u32));
        }
        let made = Made {
            name: main.name(),
            line: main.line,
            lines: first..=last,
            makes_room: edit.makes_room,
            size: edit.size,
            description: edit.description(&self.source),
        };
        Self { source, edits: [&self.edits[..], &[made]].concat() }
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

    /// A sentence for each edit, from the top of the program down.
    pub(super) fn summary(&self) -> String {
        let mut edits: Vec<_> = self.edits.iter().collect();
        edits.order_by_key(|made| made.line);
        Vec::from_iter(edits.iter().map(|made| format!("On line {}, {}.", made.line, made.description))).join(" ")
    }

    /// Turns the draft into a repair for the report. A line that the edits left empty is removed from its source.
    pub(super) fn repair(&self, session: &Session, (checked, caveats): (String, Vec<Caveat>)) -> Repair {
        let original = session.places.source;
        let (mut source, mut changes) = (String::new(), Vec::new());
        for ((before, after), line) in lines(original).into_iter().zip(lines(&self.source)).zip(1..) {
            let is_removed = before != after && after.trim().is_empty();
            let after =
                if before == after { after.to_owned() } else { after.replace(LINE_BREAK, line_ending(original)) };
            source += if is_removed { "" } else { &after };
            if before != after {
                let [before, after] = [before, &after].map(|text| text.trim_end().to_owned());
                changes.push(ChangedLine { line, before, after: (!is_removed).then_some(after) });
            }
        }
        let mut summary = self.summary();
        for header in self.missing_headers(session) {
            let include = format!("#include <{header}>");
            source = format!("{include}{}{source}", line_ending(original));
            summary += &format!(" Add `{include}` at the top.");
        }
        Repair { lines: changes.iter().map(|change| change.line).collect(), source, summary, checked, caveats, changes }
    }

    /// The headers that a compiler would need for the names that the edits bring in.
    fn missing_headers(&self, session: &Session) -> BTreeSet<&'static str> {
        let (spelling, original) = (session.spelling(), session.places.source);
        let Some(of_extremes) = spelling.header_of_extremes else { return BTreeSet::new() };
        let has = |source: &str, name: &str| words(source).any(|word| word == name);
        let known = HEADERS.into_iter().chain(spelling.int_extremes.map(|name| (name, of_extremes)));
        let needed = known
            .filter(|(name, header)| has(&self.source, name) && !has(original, name) && !original.contains(header));
        needed.map(|(_, header)| header).collect()
    }
}
