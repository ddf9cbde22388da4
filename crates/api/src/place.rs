//! Places in the source, and on a run.

use serde::{Deserialize, Serialize};
use std::fmt;

/// A stretch of text. Lines and columns count characters from 1, and the end is just past the last one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Range {
    pub line: u32,
    pub column: u32,
    pub end_line: u32,
    pub end_column: u32,
}

/// A statement or a condition, in one iteration of each loop and one chain of calls.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default)]
pub struct Occurrence {
    pub line: u32,
    pub column: u32,
    pub end_line: u32,
    pub end_column: u32,
    /// Tells apart statements that have one range, as those of a macro do.
    #[serde(skip_serializing_if = "is_zero")]
    pub nth: u32,
    /// Counted from 1, outermost loop first, the callers' loops included.
    pub iteration: Vec<u32>,
    /// Outermost first. Empty in the entry function.
    pub calls: Vec<Call>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default)]
pub struct Call {
    /// The function called.
    pub function: String,
    /// It is 0 for a call from a `main` that is in a supporting file.
    pub line: u32,
    pub column: u32,
    #[serde(skip_serializing_if = "is_zero")]
    pub nth: u32,
    /// If a library function such as `qsort` makes the call, which of its calls this is, from 1.
    #[serde(skip_serializing_if = "is_zero")]
    pub round: u32,
}

fn is_zero(number: &u32) -> bool {
    *number == 0
}

impl Occurrence {
    pub fn range(&self) -> Range {
        Range { line: self.line, column: self.column, end_line: self.end_line, end_column: self.end_column }
    }

    /// The iterations and the call that tell it from others on its line, such as "iteration 2, in `max` called from
    /// line 9". It is `None` outside every loop and call.
    pub fn when(&self) -> Option<String> {
        let mut parts = Vec::new();
        match self.iteration.as_slice() {
            [] => {}
            [only] => parts.push(format!("iteration {only}")),
            [outer, inner] => parts.push(format!("iteration {inner} of the inner loop and {outer} of the outer")),
            [.., outer, inner] => {
                parts.push(format!("iteration {inner} of the innermost loop and {outer} of the one around it"))
            }
        }
        if let Some(Call { function, line, round, .. }) = self.calls.last() {
            let depth = self.calls.iter().filter(|call| call.function == *function).count();
            let recursion = if depth > 1 { format!(", at depth {depth} of its recursion") } else { String::new() };
            parts.push(match round {
                0 => format!("in `{function}` called from line {line}{recursion}"),
                _ if *line == 0 => format!("in `{function}`, which is call {round} into the program"),
                _ => format!("in call {round} of `{function}` by the library, for line {line}"),
            });
        }
        (!parts.is_empty()).then(|| parts.join(", "))
    }
}

/// Says when each of these happens, in a sentence that stands apart from a finding about them. It is `None` if their
/// lines say it all.
pub fn when<'a>(occurrences: impl IntoIterator<Item = &'a Occurrence>) -> Option<String> {
    let places = occurrences.into_iter().filter_map(|at| Some(format!("Line {}: {}.", at.line, at.when()?)));
    Some(places.collect::<Vec<_>>().join(" ")).filter(|text| !text.is_empty())
}

/// The paper's short form: `13:2.1` is line 13, in iterations 2 and 1.
impl fmt::Display for Occurrence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.line)?;
        for (depth, iteration) in self.iteration.iter().enumerate() {
            write!(f, "{}{iteration}", if depth == 0 { ':' } else { '.' })?;
        }
        Ok(())
    }
}

/// The lines of a program, as the engine counts them. Unlike [`str::lines`], it also ends a line at a lone `\r`.
pub fn source_lines(source: &str) -> impl Iterator<Item = &str> {
    source.lines().flat_map(|line| line.split('\r'))
}

/// The text of a line, counted from 1, without the white space around it. It is empty if there is no such line.
pub fn line_text(source: &str, line: u32) -> &str {
    source_lines(source).nth((line as usize).wrapping_sub(1)).unwrap_or_default().trim()
}

#[test]
fn each_kind_of_line_ending_ends_one_line() {
    let source = "a\r b\r\n\nc\n";
    assert_eq!([0, 1, 2, 3, 4, 5].map(|line| line_text(source, line)), ["", "a", "b", "", "c", ""]);
}
