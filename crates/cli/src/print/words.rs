//! Small pieces of wording.

use faultline_api::Occurrence;
use std::collections::BTreeSet;

/// The most characters of a quotation that share a line with other text.
const LONGEST_QUOTE: usize = 100;

/// Whether a terminal would obey it, or reorder the text around it.
pub(crate) fn is_harmful(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// With a visible stand-in for each such character, so that columns stay as they were. Tabs stay.
pub(crate) fn harmless(text: &str) -> String {
    const CONTROL_PICTURES: u32 = 0x2400;
    let stand_in = |c: char| match c {
        '\t' => c,
        ..' ' => char::from_u32(CONTROL_PICTURES + u32::from(c)).unwrap_or(char::REPLACEMENT_CHARACTER),
        _ if is_harmful(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(stand_in).collect()
}

/// Source or a value, fit to be quoted within a line.
pub(crate) fn one_line(text: &str) -> String {
    let line = harmless(&text.split_whitespace().collect::<Vec<_>>().join(" "));
    match line.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line,
    }
}

/// "1 test", "2 tests".
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// "iteration 2", "iterations 1–4, 7".
pub(crate) fn spans(noun: &str, numbers: impl IntoIterator<Item = u32>) -> String {
    let numbers: Vec<_> = BTreeSet::from_iter(numbers).into_iter().collect();
    let runs = numbers.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, _, .., last] => format!("{first}–{last}"),
        _ => run.iter().map(u32::to_string).collect::<Vec<_>>().join(", "),
    });
    let plural = if numbers.len() == 1 { "" } else { "s" };
    format!("{noun}{plural} {}", one_line(&runs.collect::<Vec<_>>().join(", ")))
}

/// "line 13, iteration 2.1, called from line 20".
pub(crate) fn place(at: &Occurrence) -> String {
    let mut words = format!("line {}", at.line);
    if !at.iteration.is_empty() {
        words += &format!(", iteration {}", at.iteration.iter().map(u32::to_string).collect::<Vec<_>>().join("."));
    }
    match at.calls.as_slice() {
        [] => words,
        [only] if only.line == 0 => format!("{words}, in call {} from outside", only.round),
        [only] => format!("{words}, called from line {}", only.line),
        [.., last] => format!("{words}, called from line {} at depth {}", last.line, at.calls.len()),
    }
}

#[test]
fn runs_of_numbers_are_joined() {
    assert_eq!(spans("iteration", [7, 1, 2, 3, 4, 2, 9, 10]), "iterations 1–4, 7, 9, 10");
    assert_eq!(spans("line", [3, 3]), "line 3");
}
