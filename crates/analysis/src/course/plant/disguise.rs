//! Gives a program other names and constants. Every line keeps its number.

use faultline_syntax::Dialect;
use std::collections::BTreeMap;

#[derive(Clone, Default)]
pub(super) struct Disguise {
    pub(super) names: BTreeMap<String, String>,
    pub(super) constants: Vec<(Constant, u64)>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Constant {
    pub(super) value: u64,
    /// The line that gives it a name. Without one, it changes wherever it stands.
    pub(super) line: Option<u32>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Setting {
    Code,
    Contract,
    Comment,
}

/// A name or a number, outside any string.
pub(super) struct Word<'a> {
    pub(super) text: &'a str,
    pub(super) start: usize,
    pub(super) line: u32,
    pub(super) setting: Setting,
}

impl Disguise {
    pub(super) fn apply(&self, source: &str, dialect: Dialect) -> String {
        let (mut text, mut done) = (String::new(), 0);
        for word in words(source, dialect) {
            if let Some(other) = self.other(&word) {
                text.extend([&source[done..word.start], &other]);
                done = word.start + word.text.len();
            }
        }
        text + &source[done..]
    }

    /// A comment keeps its English, but its numbers follow the code's.
    fn other(&self, word: &Word) -> Option<String> {
        let is_comment = word.setting == Setting::Comment;
        let stands_here = |constant: &Constant| is_comment || constant.line.is_none_or(|line| line == word.line);
        let number = self.constants.iter().find(|(it, _)| it.value.to_string() == word.text && stands_here(it));
        number.map(|(_, value)| value.to_string()).or(self.names.get(word.text).filter(|_| !is_comment).cloned())
    }

    /// For a sentence that quotes code from this line between backticks.
    pub(super) fn apply_to_quotes(&self, sentence: &str, line: u32, dialect: Dialect) -> String {
        let above = "\n".repeat(line as usize - 1);
        let part = |(index, part): (usize, &str)| match index % 2 {
            0 => part.to_owned(),
            _ => self.apply(&format!("{above}{part}"), dialect).split_off(above.len()),
        };
        sentence.split('`').enumerate().map(part).collect::<Vec<_>>().join("`")
    }
}

/// The words of contracts, such as `\result`, keep their backslash, and a number keeps its point.
pub(super) fn words(source: &str, dialect: Dialect) -> Vec<Word<'_>> {
    let comments = faultline_syntax::parse(source, dialect).0.comments;
    let (mut comments, mut words) = (comments.iter().peekable(), Vec::new());
    let (mut start, mut line) = (0, 1);
    while let Some(first) = source[start..].chars().next() {
        while comments.next_if(|comment| comment.end as usize <= start).is_some() {}
        let setting = match comments.peek().filter(|comment| comment.start as usize <= start) {
            Some(comment) if comment.text(source).get(2..3) == Some("@") => Setting::Contract,
            Some(_) => Setting::Comment,
            None => Setting::Code,
        };
        let rest = &source[start..];
        let is_word = first.is_alphanumeric() || matches!(first, '_' | '\\');
        let length = match first {
            _ if is_word => word_length(rest, first),
            '"' | '\'' if setting == Setting::Code => literal_length(rest, first),
            '#' if rest[1..].trim_start().starts_with("include") => rest.find('\n').unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        if is_word {
            words.push(Word { text: &rest[..length], start, line, setting });
        }
        line += rest[..length].matches('\n').count() as u32;
        start += length;
    }
    words
}

fn word_length(text: &str, first: char) -> usize {
    let is_fraction = |at: usize| first.is_ascii_digit() && text[at + 1..].starts_with(|c: char| c.is_ascii_digit());
    let goes_on = |at, letter: char| letter.is_alphanumeric() || letter == '_' || (letter == '.' && is_fraction(at));
    text.char_indices().skip(1).find(|&(at, letter)| !goes_on(at, letter)).map_or(text.len(), |(at, _)| at)
}

fn literal_length(text: &str, quote: char) -> usize {
    let mut letters = text.char_indices().skip(1);
    while let Some((at, letter)) = letters.next() {
        if letter == '\\' {
            letters.next();
        } else if letter == quote || letter == '\n' {
            return at + 1;
        }
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strings_and_prose_keep_their_words() {
        let source = |sum: &str, limit: u32| {
            format!(
                "#include <sum.h>\n#define N {limit}\n// The sum, up to {limit}.\n//@ ensures \\sum == {sum};\n\
             void f() {{ int {sum} = 10 + 10.5; printf(\"sum \\\" %d\", {sum}); }}"
            )
        };
        let constants = vec![(Constant { value: 10, line: Some(2) }, 12)];
        let disguise = Disguise { names: [("sum".into(), "sum_oak".into())].into(), constants };
        assert_eq!(disguise.apply(&source("sum", 10), Dialect::C), source("sum_oak", 12));
    }
}
