//! Delimited text to rows of cells.

use faultline_syntax::Span;

pub(super) struct Row {
    pub(super) cells: Vec<String>,
    /// Its first line.
    pub(super) span: Span,
}

/// The rows that hold something. Lines end in LF.
pub(super) fn rows(text: &str, delimiter: char) -> impl Iterator<Item = Row> {
    let mut reader = csv::ReaderBuilder::new();
    let reader = reader.has_headers(false).flexible(true).delimiter(delimiter as u8).from_reader(text.as_bytes());
    // Reading cannot fail: the text is in memory and is UTF-8, and rows may differ in length.
    let rows = reader.into_records().flatten().map(move |record| {
        let after = text.floor_char_boundary(record.position().map_or(0, |position| position.byte() as usize));
        let rest = text[after..].trim_start_matches('\n');
        let start = text.len() - rest.len();
        Row {
            cells: rejoined(&record, delimiter),
            span: Span::from(start..start + rest.find('\n').unwrap_or(rest.len())),
        }
    });
    rows.filter(|row| !row.cells.iter().all(|cell| is_blank_or_rule(cell)))
}

/// A Markdown table has a row of `---` under its head.
fn is_blank_or_rule(cell: &str) -> bool {
    let cell = cell.trim();
    cell.is_empty() || (cell.contains("---") && cell.chars().all(|c| c == '-' || c == ':'))
}

/// Mends what strict CSV cuts apart: `[1, 2]` with no quotes around it, and a quoted cell with a space before it.
fn rejoined(record: &csv::StringRecord, delimiter: char) -> Vec<String> {
    let mut cells = Vec::new();
    let mut pieces = record.iter();
    while let Some(first) = pieces.next() {
        let is_list = first.trim_start().starts_with(['[', '{']);
        let is_quoted = first.starts_with(' ') && first.trim_start().starts_with('"');
        let count = |piece: &str, marks: &[char]| piece.matches(marks).count() as isize;
        let still_open = |open: isize, piece: &str| match (is_list, is_quoted) {
            (true, _) => open + count(piece, &['[', '{']) - count(piece, &[']', '}']),
            (_, true) => (open + count(piece, &['"'])) % 2,
            _ => 0,
        };
        let (mut cell, mut open) = (first.to_string(), still_open(0, first));
        while let Some(piece) = (open > 0).then(|| pieces.next()).flatten() {
            cell.push(delimiter);
            cell.push_str(piece);
            open = still_open(open, piece);
        }
        let unquoted = cell.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).filter(|_| is_quoted);
        cells.push(unquoted.map(|inner| inner.replace("\"\"", "\"")).unwrap_or(cell));
    }
    cells
}
