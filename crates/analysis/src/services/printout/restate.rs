//! The expected output, written with the white space that a run printed wherever the comparison does not mind which.
//!
//! Comparing the output with that text exactly then shows only the differences that count.

use faultline_exec::{Comparison, Machine};
use std::borrow::Cow;

/// `None` if the run's case expects no output.
pub(crate) fn expected_output<'a>(ended: &Machine<'a>) -> Option<Cow<'a, [u8]>> {
    let expected = &ended.case().expected;
    let wanted = expected.stdout.as_deref()?;
    Some(match expected.comparison {
        Comparison::Exact => Cow::Borrowed(wanted),
        Comparison::Lines => Cow::Owned(by_lines(wanted, ended.output())),
        Comparison::Words => Cow::Owned(by_words(wanted, ended.output())),
    })
}

/// Where the output of a run that has ended first differs from what is expected.
pub(crate) fn first_wrong_byte(ended: &Machine) -> Option<usize> {
    Some(ended.output().iter().zip(&*expected_output(ended)?).take_while(|(got, wanted)| got == wanted).count())
}

fn trailing_space(text: &[u8]) -> &[u8] {
    &text[text.trim_ascii_end().len()..]
}

/// Each line ends as the printed line with its number does, or as the last one if there are fewer.
fn by_lines(wanted: &[u8], printed: &[u8]) -> Vec<u8> {
    let is_break = |byte: &u8| *byte == b'\n';
    let ending = trailing_space(printed);
    let last_line_end = ending.split(is_break).next().unwrap_or_default();
    let mut line_ends: Vec<_> = printed.trim_ascii_end().split(is_break).map(trailing_space).collect();
    line_ends.pop();
    let mut text = Vec::new();
    for (index, line) in wanted.split(is_break).enumerate() {
        if index > 0 {
            text.extend(*line_ends.get(index - 1).unwrap_or(&last_line_end));
            text.push(b'\n');
        }
        text.extend(line);
    }
    text.extend(ending);
    text
}

/// Each gap between two words is the printed gap with its number, or the last one if there are fewer.
fn by_words(wanted: &[u8], printed: &[u8]) -> Vec<u8> {
    let pieces = printed.trim_ascii().chunk_by(|a, b| a.is_ascii_whitespace() == b.is_ascii_whitespace());
    let gaps: Vec<_> = pieces.filter(|piece| piece[0].is_ascii_whitespace()).collect();
    let content = printed.trim_ascii_end();
    let mut text = content[..content.len() - content.trim_ascii_start().len()].to_vec();
    for (index, word) in wanted.split(|&byte| byte == b' ').enumerate() {
        if index > 0 {
            text.extend(gaps.get(index - 1).or(gaps.last()).copied().unwrap_or(b" "));
        }
        text.extend(word);
    }
    text.extend(trailing_space(printed));
    text
}

#[test]
fn only_the_differences_that_count_are_left() {
    assert_eq!(by_lines(b"1\n2\n3", b"1 \n5 \n"), b"1 \n2 \n3 \n");
    assert_eq!(by_words(b"1 2 3", b" 1\t5\n"), b" 1\t2\t3\n");
}
