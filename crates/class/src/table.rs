//! CSV, in and out. No text that a student wrote can become a formula.

/// Tells a spreadsheet that the names are UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";
const MAX_CELL: usize = 1000;
/// A sheet may have a title and notes above its heading.
const MOST_ROWS_ABOVE: usize = 10;

pub(crate) struct Table {
    /// In lower case.
    pub(crate) heading: Vec<String>,
    /// Each with the number of the line that it starts on. Blank rows are left out.
    pub(crate) rows: Vec<(usize, Vec<String>)>,
}

/// Finds the heading, and so the separator, as the row in which most titles are known.
pub(crate) fn read(text: &str, is_known: impl Fn(&str) -> bool) -> Option<Table> {
    let text = text.trim_start_matches(BYTE_ORDER_MARK).replace("\r\n", "\n").replace('\r', "\n");
    let title = |cell: &String| cell.to_lowercase().replace('_', " ").trim_end_matches(':').to_owned();
    let mut best: Option<(usize, u8, usize)> = None;
    for separator in [b',', b';', b'\t'] {
        for (index, (_, cells)) in rows(&text, separator).take(MOST_ROWS_ABOVE).enumerate() {
            let known = cells.iter().filter(|cell| is_known(&title(cell))).count();
            if known > best.map_or(0, |(most, ..)| most) {
                best = Some((known, separator, index));
            }
        }
    }
    let (_, separator, above) = best?;
    let mut rows = rows(&text, separator).skip(above);
    Some(Table { heading: rows.next()?.1.iter().map(title).collect(), rows: rows.collect() })
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = (usize, Vec<String>)> {
    let reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    // Records of any length, read from text in memory, cannot fail.
    let rows = reader.into_records().flatten().map(|record| {
        let start = record.position().map_or((0, 1), |at| (at.byte() as usize, at.line() as usize));
        let blank_lines = text.as_bytes()[start.0..].iter().take_while(|&&byte| byte == b'\n').count();
        (start.1 + blank_lines, record.iter().map(|cell| cell.trim().to_owned()).collect::<Vec<_>>())
    });
    rows.filter(|(_, cells)| cells.iter().any(|cell| !cell.is_empty()))
}

/// A cell under the title `link` is kept whole, since a part of one is of no use.
pub(crate) fn write(heading: Vec<String>, rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let link = heading.iter().position(|title| title == "link");
    let mut writer = csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(Vec::new());
    for record in [heading].into_iter().chain(rows) {
        let safe =
            |(index, text): (usize, &String)| cell(text, if Some(index) == link { usize::MAX } else { MAX_CELL });
        writer.write_record(record.iter().enumerate().map(safe)).expect("memory takes every row");
    }
    BYTE_ORDER_MARK.to_owned() + &String::from_utf8_lossy(&writer.into_inner().expect("memory needs no flush"))
}

/// On one line. A spreadsheet may split at `;` too, so a sign after one is disarmed like a sign at the start.
fn cell(text: &str, room: usize) -> String {
    let line: String = inert(&text.split_whitespace().collect::<Vec<_>>().join(" ")).chars().take(room).collect();
    let disarm = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    line.split_inclusive(';').map(disarm).collect()
}

/// Without the characters that steer a terminal or turn text around.
pub(crate) fn inert(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'), "\u{fffd}")
}

#[test]
fn no_cell_is_a_formula() {
    let cells = [("=1+1", "'=1+1"), ("\t@SUM(A1)", "'@SUM(A1)"), ("a;-2", "a;'-2"), ("Zoë\n- B", "Zoë - B")];
    for (text, safe) in cells {
        assert_eq!(cell(text, MAX_CELL), safe);
    }
}
