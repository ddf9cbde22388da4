//! Small pieces of English.

use faultline_api::Occurrence;
use yew::{Html, html};

/// `1,545`.
pub(crate) fn number(number: usize) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", self::number(number / 1000), number % 1000) }
}

/// `1 test`, `2 tests`.
pub(crate) fn count(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", number(count), if count == 1 { "" } else { "s" })
}

/// `7`, `7 and 9`, `7, 9 and 13`.
pub(crate) fn list(items: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// `line 7`, `lines 7 and 9`.
pub(crate) fn lines(lines: &[u32]) -> String {
    format!("{} {}", if lines.len() == 1 { "line" } else { "lines" }, list(lines, "and"))
}

/// `line 9`, `line 9 (iteration 3, in max from line 20)`.
pub(crate) fn place(at: &Occurrence) -> String {
    let mut context = Vec::new();
    if !at.iteration.is_empty() {
        context
            .push(format!("iteration\u{a0}{}", at.iteration.iter().map(u32::to_string).collect::<Vec<_>>().join(".")));
    }
    if let Some(call) = at.calls.last() {
        let depth = if at.calls.len() > 1 { format!(", {} calls deep", at.calls.len()) } else { String::new() };
        context.push(format!("in {} from line {}{depth}", call.function, call.line));
    }
    if context.is_empty() { format!("line {}", at.line) } else { format!("line {} ({})", at.line, context.join(", ")) }
}

/// The paper's notation: `{8, 13:2}`.
pub(crate) fn set<'a>(members: impl IntoIterator<Item = &'a Occurrence>) -> String {
    format!("{{{}}}", members.into_iter().map(Occurrence::to_string).collect::<Vec<_>>().join(", "))
}

/// `line 9 (iteration 3) and line 12`, or just `lines 8 and 10` when lines say it all.
pub(crate) fn places(all: &[Occurrence]) -> String {
    if all.iter().all(|at| at.iteration.is_empty() && at.calls.is_empty()) {
        lines(&all.iter().map(|at| at.line).collect::<Vec<_>>())
    } else {
        list(all.iter().map(place), "and")
    }
}

/// The engine's messages put code between backticks.
pub(crate) fn with_code(text: &str) -> Html {
    if text.matches('`').count() % 2 == 1 {
        return text.into();
    }
    let part = |(index, part): (usize, &str)| {
        if index % 2 == 1 {
            html! { <code class="inline">{ part }</code> }
        } else {
            part.into()
        }
    };
    text.split('`').enumerate().map(part).collect()
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_and_lists_read_as_english() {
        assert_eq!([count(1, "test"), count(1_000_045, "test")], ["1 test", "1,000,045 tests"]);
        assert_eq!([lines(&[7]), lines(&[7, 9, 13])], ["line 7", "lines 7, 9 and 13"]);
    }
}
