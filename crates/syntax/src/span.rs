//! Places in the source: byte offsets inside the engine, lines and columns at its edge.

use std::ops::Range;

/// A half-open range of byte offsets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(start: u32, end: u32) -> Self {
        Span { start, end }
    }

    /// The empty span at `offset`.
    pub fn at(offset: u32) -> Self {
        Span::new(offset, offset)
    }

    /// The smallest span that covers both.
    pub fn to(self, other: Span) -> Self {
        Span::new(self.start.min(other.start), self.end.max(other.end))
    }

    /// Where this span of a piece of text lies, once the piece is put at `offset` in a longer one.
    pub(crate) fn shifted(self, offset: u32) -> Self {
        Self::new(self.start + offset, self.end + offset)
    }

    pub fn contains(self, other: Span) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The text under the span, or nothing if the span is not of this source.
    pub fn text(self, source: &str) -> &str {
        source.get(self.range()).unwrap_or_default()
    }

    /// The part of `text` that lies between what it has in common with `other` at either end.
    #[doc(hidden)]
    pub fn of_difference(text: &str, other: &str) -> Self {
        let (text, other) = (text.as_bytes(), other.as_bytes());
        let start = text.iter().zip(other).take_while(|(a, b)| a == b).count();
        let kept = text[start..].iter().rev().zip(other[start..].iter().rev()).take_while(|(a, b)| a == b).count();
        Self::new(start as u32, (text.len() - kept) as u32)
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        Span::new(range.start as u32, range.end as u32)
    }
}

/// A line and a column in characters, both counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

/// Converts byte offsets in logarithmic time. A line ends at LF, CRLF or a lone CR.
#[derive(Clone, Debug)]
pub struct LineIndex {
    line_starts: Vec<u32>,
    wide: Vec<WideChar>,
    len: u32,
}

/// A character of several bytes, and how far bytes have run ahead of other units by its end.
#[derive(Clone, Copy, Debug, Default)]
struct WideChar {
    end: u32,
    ahead_of_chars: u32,
    ahead_of_utf16: u32,
}

impl LineIndex {
    pub fn new(source: &str) -> Self {
        let mut index = LineIndex { line_starts: vec![0], wide: Vec::new(), len: source.len() as u32 };
        let bytes = source.as_bytes();
        let breaks = memchr::memchr2_iter(b'\n', b'\r', bytes).filter(|&at| !bytes[at..].starts_with(b"\r\n"));
        index.line_starts.extend(breaks.map(|at| at as u32 + 1));
        if !source.is_ascii() {
            for (start, c) in source.char_indices().filter(|(_, c)| !c.is_ascii()) {
                let last = index.wide.last().copied().unwrap_or_default();
                index.wide.push(WideChar {
                    end: (start + c.len_utf8()) as u32,
                    ahead_of_chars: last.ahead_of_chars + c.len_utf8() as u32 - 1,
                    ahead_of_utf16: last.ahead_of_utf16 + (c.len_utf8() - c.len_utf16()) as u32,
                });
            }
        }
        index
    }

    /// The line that holds `offset`, counted from 1.
    pub fn line(&self, offset: u32) -> u32 {
        self.line_starts.partition_point(|&start| start <= offset) as u32
    }

    pub fn line_count(&self) -> u32 {
        self.line_starts.len() as u32
    }

    /// The whole of a line, with its ending.
    pub fn line_span(&self, line: u32) -> Option<Span> {
        let start = *self.line_starts.get((line as usize).checked_sub(1)?)?;
        Some(Span::new(start, self.line_starts.get(line as usize).copied().unwrap_or(self.len)))
    }

    pub fn position(&self, offset: u32) -> Position {
        let chars_before = |offset| offset - self.last_wide(offset).ahead_of_chars;
        let line = self.line(offset);
        Position { line, column: chars_before(offset) - chars_before(self.line_starts[line as usize - 1]) + 1 }
    }

    /// The offset in UTF-16 code units, which is how a browser counts.
    pub fn utf16(&self, offset: u32) -> u32 {
        offset - self.last_wide(offset).ahead_of_utf16
    }

    fn last_wide(&self, offset: u32) -> WideChar {
        let before = self.wide.partition_point(|c| c.end <= offset);
        self.wide[..before].last().copied().unwrap_or_default()
    }
}
