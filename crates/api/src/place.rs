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
    pub line: u32,
    pub column: u32,
    #[serde(skip_serializing_if = "is_zero")]
    pub nth: u32,
}

fn is_zero(number: &u32) -> bool {
    *number == 0
}

impl Occurrence {
    pub fn range(&self) -> Range {
        Range { line: self.line, column: self.column, end_line: self.end_line, end_column: self.end_column }
    }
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
