//! Source text, with findings underlined.

use super::{Page, Tone, harmless, painted};
use faultline_api::{Failure, Range};
use std::collections::{BTreeMap, BTreeSet};
use unicode_width::UnicodeWidthStr;

/// How many lines are shown on each side of a marked one.
const CONTEXT: usize = 1;
/// A longer line is shown only around each mark.
const LONGEST_LINE: usize = 160;
const LEAD_IN: usize = 40;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Mark {
    /// One of several lines is underlined on the first.
    pub(crate) range: Range,
    pub(crate) tone: Tone,
    pub(crate) label: String,
}

const FAILS_HERE: &str = "fails here";

pub(crate) fn failure_mark(failure: &Failure) -> Mark {
    Mark { range: failure.at.range(), tone: Tone::Failure, label: FAILS_HERE.into() }
}

fn is_empty(range: Range) -> bool {
    (range.line, range.column) == (range.end_line, range.end_column)
}

impl Page {
    /// The marked lines and their neighbours. Without marks, nothing.
    pub(crate) fn listing(&mut self, source: &str, marks: impl IntoIterator<Item = Mark>) {
        self.gap();
        self.excerpt(source, marks);
        self.gap();
    }

    pub(super) fn excerpt(&mut self, source: &str, marks: impl IntoIterator<Item = Mark>) {
        let text = source.replace("\r\n", "\n");
        let lines: Vec<_> = text.split(['\n', '\r']).collect();
        let mut marked: BTreeMap<usize, BTreeSet<Mark>> = BTreeMap::new();
        // A failure in another file has an empty place, at the end of this one.
        let is_elsewhere = |mark: &Mark| mark.label == FAILS_HERE && is_empty(mark.range);
        let marks = marks.into_iter().filter(|mark| !is_elsewhere(mark));
        for mark in marks.filter(|mark| (1..=lines.len()).contains(&(mark.range.line as usize))) {
            marked.entry(mark.range.line as usize).or_default().insert(mark);
        }
        let shown = shown_lines(marked.keys().copied(), &lines);
        let digits = shown.last().map_or(0, |last| last.to_string().len());
        let gutter = |label: &str, rule| painted(Tone::Faint.style(), &format!("  {label:>digits$} {rule}"));

        for &number in &shown {
            if shown.first() != Some(&number) && !shown.contains(&(number - 1)) {
                self.text += &format!("{}\n", gutter("", '┆'));
            }
            for (index, row) in rows(lines[number - 1], marked.remove(&number).unwrap_or_default()).iter().enumerate() {
                let label = if index == 0 { number.to_string() } else { String::new() };
                self.text += format!("{} {row}", gutter(&label, '│')).trim_end();
                self.text.push('\n');
            }
        }
    }
}

fn shown_lines(marked: impl Iterator<Item = usize>, lines: &[&str]) -> BTreeSet<usize> {
    let has_text = |number: usize| lines.get(number.wrapping_sub(1)).is_some_and(|line| !line.trim().is_empty());
    let around = |line: usize| (line - CONTEXT..=line + CONTEXT).filter(move |&near| near == line || has_text(near));
    let mut shown: BTreeSet<_> = marked.flat_map(around).collect();
    // A gap of one line takes as much room as the line.
    let bridges: Vec<_> = shown.iter().filter(|&line| shown.contains(&(line + 2))).map(|line| line + 1).collect();
    shown.extend(bridges);
    shown
}

/// A line, and under it a row for each mark.
fn rows(line: &str, marks: BTreeSet<Mark>) -> Vec<String> {
    let characters: Vec<_> = line.trim_end().chars().collect();
    let column = |column: u32| (column as usize).saturating_sub(1).min(characters.len());
    let text = |from: usize, to: usize| {
        let part: String = characters[from..to.clamp(from, characters.len())].iter().collect();
        harmless(&part).replace('\t', "    ")
    };
    let ellipsis = |cut: bool| if cut { "…" } else { "" };
    let window = |from: usize| {
        let to = from + LONGEST_LINE;
        format!("{}{}{}", ellipsis(from > 0), text(from, to), ellipsis(to < characters.len()))
    };

    let (mut rows, mut in_view) = (Vec::new(), None);
    for Mark { range, tone, label } in marks {
        let start = column(range.column);
        let end = if range.end_line > range.line { characters.len() } else { column(range.end_column) };
        let from = match in_view.unwrap_or(0) {
            from if start < from + LONGEST_LINE => from,
            _ => start - LEAD_IN,
        };
        if in_view.replace(from) != Some(from) {
            rows.push(window(from));
        }
        let indent = " ".repeat(ellipsis(from > 0).width() + text(from, start).width());
        let stroke = if matches!(tone, Tone::Failure | Tone::Warning) { "^" } else { "~" };
        let underline = stroke.repeat(text(start, end.min(from + LONGEST_LINE)).width().max(1));
        let label = if label.is_empty() { label } else { format!(" {}{label}", tone.sign()) };
        rows.push(indent + &painted(tone.style().bold(), &(underline + &label)));
    }
    if rows.is_empty() { vec![window(0)] } else { rows }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn underlined(line: &str, column: u32, end_column: u32) -> Vec<String> {
        let range = Range { line: 1, column, end_line: 1, end_column };
        let rows = rows(line, [Mark { range, tone: Tone::Failure, label: String::new() }].into());
        rows.iter().map(|row| anstream::adapter::strip_str(row).to_string()).collect()
    }

    #[test]
    fn the_underline_follows_tabs_and_wide_characters() {
        assert_eq!(underlined("\t字 = x;", 6, 7), ["    字 = x;", "         ^"]);
    }

    #[test]
    fn a_long_line_is_shown_around_its_mark() {
        let rows = underlined(&format!("{0}x{0}", "-".repeat(5000)), 5001, 5002);
        assert_eq!(rows[0].chars().position(|c| c == 'x'), rows[1].find('^'));
        assert_eq!(rows[0].chars().count(), LONGEST_LINE + 2);
    }

    #[test]
    fn a_mark_past_the_end_points_at_the_end() {
        assert_eq!(underlined("int x", 9, 2), ["int x", "     ^"]);
    }
}
