//! Splits delimited text into rows of cells. A CSV library would not say which cells were quoted, which matters here.

use faultline_syntax::Span;
use std::borrow::Cow;
use std::ops::Range;

pub(super) struct Row<'a> {
    pub(super) cells: Vec<Written<'a>>,
    /// The span of the row's first line.
    pub(super) span: Span,
    /// Whether a cell opens a quote and does not close it properly, and so has swallowed the lines that follow.
    pub(super) has_open_quote: bool,
    /// The text of the whole table.
    source: &'a str,
}

/// A cell as it stands in the text.
#[derive(Clone)]
pub(super) struct Written<'a> {
    /// The cell's text, without the quotes around it.
    pub(super) text: Cow<'a, str>,
    pub(super) is_quoted: bool,
    place: Range<usize>,
}

/// Splits `source` into rows, and leaves out the blank ones. Every line of `source` must end in LF, not CRLF.
pub(super) fn rows(source: &str, delimiter: char) -> impl Iterator<Item = Row<'_>> {
    all_rows(source, delimiter)
        .filter(|row| row.cells.iter().any(|cell| cell.is_quoted || !cell.text.trim().is_empty()))
}

/// Like [`rows`], with the blank ones.
pub(super) fn all_rows(source: &str, delimiter: char) -> impl Iterator<Item = Row<'_>> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let line = source.get(start..)?.split('\n').next()?;
        let span = Span::from(start..start + line.len());
        let mut row = Row { cells: Vec::new(), span, has_open_quote: false, source };
        loop {
            let cell = cell_at(source, start, delimiter);
            let end = cell.place.end;
            row.has_open_quote |= cell.has_open_quote();
            row.cells.push(cell);
            start = end + 1;
            if !source[end..].starts_with(delimiter) {
                return Some(row);
            }
        }
    })
}

fn cell_at(source: &str, start: usize, delimiter: char) -> Written<'_> {
    let end_after = |at: usize| source[at..].find([delimiter, '\n']).map_or(source.len(), |length| at + length);
    let plain = |end: usize| Written { text: source[start..end].into(), is_quoted: false, place: start..end };
    let Some(inside) = source[start..].trim_start_matches(' ').strip_prefix('"') else {
        return plain(end_after(start));
    };
    let Some(length) = closing_quote(inside) else { return plain(source.len()) };
    let after = source.len() - inside.len() + length + 1;
    let end = end_after(after);
    if !source[after..end].trim().is_empty() {
        return plain(end);
    }
    Written { text: inside[..length].replace("\"\"", "\"").into(), is_quoted: true, place: start..end }
}

/// Finds the quote that ends a quoted cell. That is the first one that is not doubled, since `""` stands for a quote.
fn closing_quote(inside: &str) -> Option<usize> {
    let mut at = 0;
    loop {
        at += inside[at..].find('"')?;
        if !inside[at + 1..].starts_with('"') {
            return Some(at);
        }
        at += 2;
    }
}

impl Written<'_> {
    fn has_open_quote(&self) -> bool {
        let inside = self.text.trim_start_matches(' ').strip_prefix('"').filter(|_| !self.is_quoted);
        inside.is_some_and(|inside| inside.contains('\n') || closing_quote(inside).is_none())
    }
}

impl Row<'_> {
    /// The text in a column. If the row is too short to have that column, the text is empty.
    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| &cell.text)
    }

    /// The cells that hold something, trimmed.
    pub(super) fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| cell.text.trim()).filter(|cell| !cell.is_empty())
    }

    /// Joins again the pieces of an unquoted list such as `[1, 2]`, which the delimiter has cut apart. In a column of
    /// text a bracket may be an ordinary character, so there pieces are joined only if the row has more than `width`
    /// cells.
    pub(super) fn with_lists_joined(mut self, width: usize, holds_values: impl Fn(usize) -> bool) -> Self {
        let pieces = std::mem::take(&mut self.cells);
        let (ends, mut first) = (list_ends(&pieces), 0);
        while let Some(piece) = pieces.get(first) {
            let column = self.cells.len();
            let is_too_long = column + pieces.len() - first > width;
            let last = ends[first].filter(|_| holds_values(column) || is_too_long).unwrap_or(first);
            let place = piece.place.start..pieces[last].place.end;
            let list = || Written { text: self.source[place.clone()].into(), is_quoted: false, place: place.clone() };
            self.cells.push(if last == first { piece.clone() } else { list() });
            first = last + 1;
        }
        self
    }
}

/// For each piece that opens with a bracket, the piece that closes it. Brackets in a quoted piece do not count.
fn list_ends(pieces: &[Written]) -> Vec<Option<usize>> {
    let (mut ends, mut open) = (vec![None; pieces.len()], Vec::new());
    for (index, piece) in pieces.iter().enumerate().filter(|(_, piece)| !piece.is_quoted) {
        for (at, bracket) in piece.text.trim_start().match_indices(['[', '{', ']', '}']) {
            if matches!(bracket, "[" | "{") {
                open.push((at == 0).then_some(index));
            } else if let Some(Some(first)) = open.pop() {
                ends[first] = Some(index);
            }
        }
    }
    ends
}
