//! Errors and warnings about what the user gave.

use crate::Range;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    pub severity: Severity,
    pub field: Field,
    pub message: String,
    /// Within the text of `field`.
    pub range: Option<Range>,
    /// The likely cure, in words.
    pub help: Option<String>,
    pub fix: Option<Fix>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Severity {
    Error,
    Warning,
}

/// The part of a request that a problem is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Field {
    Source,
    Entry,
    Input,
    Tests,
    Reference,
    Unwind,
    Options,
    /// The supporting file at this position in the request's list.
    Supporting(u8),
}

impl Field {
    /// The engine refuses a request with more files than this can tell apart.
    pub fn supporting(index: usize) -> Self {
        Self::Supporting(index.try_into().unwrap_or(u8::MAX))
    }
}

/// A cure that one click applies to the text of the problem's field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fix {
    pub label: String,
    /// In order, and not overlapping.
    pub edits: Vec<Edit>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edit {
    pub range: Range,
    pub text: String,
}

impl Problem {
    pub fn error(field: Field, message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, field, message: message.into(), range: None, help: None, fix: None }
    }

    pub fn at(self, range: Range) -> Self {
        Self { range: Some(range), ..self }
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

/// Most refusals have one cause.
impl From<Problem> for Vec<Problem> {
    fn from(problem: Problem) -> Self {
        vec![problem]
    }
}
