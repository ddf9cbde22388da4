//! Small pieces of English.

pub(crate) use faultline_api::paper::set;

use faultline_api::Occurrence;
use faultline_draw::subscript_runs;
use std::collections::BTreeMap;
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

/// `line 9`, `line 9, iteration 3`.
pub(crate) fn place(at: &Occurrence) -> String {
    let when = at.when().map(|when| format!(", {}", when.replace('`', ""))).unwrap_or_default();
    format!("line {}{when}", at.line)
}

/// `lines 8 and 10`, or `line 9 twice`. [`when`] says which iterations and calls are meant.
pub(crate) fn places(all: &[Occurrence]) -> String {
    let mut counts = BTreeMap::<u32, usize>::new();
    for at in all {
        *counts.entry(at.line).or_default() += 1;
    }
    let repeated = |(line, count): (&u32, &usize)| match count {
        1 => line.to_string(),
        2 => format!("{line} twice"),
        _ => format!("{line} {count}\u{a0}times"),
    };
    format!("{} {}", if counts.len() == 1 { "line" } else { "lines" }, list(counts.iter().map(repeated), "and"))
}

/// The iterations and the calls of a finding, apart from what it says.
pub(crate) fn when<'a>(all: impl IntoIterator<Item = &'a Occurrence>) -> Html {
    html! { if let Some(text) = faultline_api::when(all) { <span class="hint when">{ with_code(&text) }</span> } }
}

/// The engine's messages put code between backticks.
pub(crate) fn with_code(text: &str) -> Html {
    if text.matches('`').count() % 2 == 1 {
        return text.into();
    }
    let part = |(index, part): (usize, &str)| {
        if index % 2 == 1 {
            html! { <code class={yew::classes!("inline", part.contains("->").then_some("unbroken"))}>{ part }</code> }
        } else if part.contains("->") {
            part.split_inclusive(' ').map(unbroken_at_arrows).collect()
        } else {
            part.into()
        }
    };
    text.split('`').enumerate().map(part).collect()
}

/// A browser takes the `-` of `p->next` for a hyphen, and would end a line with it.
fn unbroken_at_arrows(word: &str) -> Html {
    if word.contains("->") {
        html! { <span class="unbroken">{ word }</span> }
    } else {
        word.into()
    }
}

/// With its subscripts lowered, as in the graph.
pub(crate) fn formula(text: &str) -> Html {
    let run = |(is_low, run): (bool, String)| {
        if is_low {
            html! { <sub>{ run }</sub> }
        } else {
            html! { { run } }
        }
    };
    subscript_runs(text).into_iter().map(run).collect()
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
