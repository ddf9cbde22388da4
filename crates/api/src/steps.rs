//! A window on the steps of a run.

use crate::{Occurrence, Replay};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StepsQuery {
    pub replay: Replay,
    /// Counted from 0.
    pub start: usize,
    pub count: usize,
}

/// A run that a person can choose to step through.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NamedRun {
    pub name: String,
    pub replay: Replay,
    pub fails: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Steps {
    pub start: usize,
    /// Of the whole run.
    pub total: usize,
    pub steps: Vec<Step>,
    /// The numbers of the steps that are deviated.
    pub deviated: Vec<usize>,
    /// The program has pointers or references, so a picture of its memory would have arrows.
    #[serde(default)]
    pub has_pointers: bool,
    /// It does more with them than pass arrays and strings around, so that picture says more than its variables do.
    #[serde(default)]
    pub has_links: bool,
}

/// A statement, a condition or the end of the run, with the state that it leaves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub at: Occurrence,
    /// Its source.
    pub text: String,
    pub effect: Effect,
    /// Those in scope, the globals last.
    pub variables: Vec<Variable>,
    /// The functions that are running, outermost first. Of a deep stack, only the innermost.
    pub stack: Vec<String>,
    /// The end of what has been printed.
    pub output: String,
    /// The functions that wait for the running one, innermost first. Of a very deep stack, only the innermost.
    #[serde(default)]
    pub callers: Vec<Caller>,
    /// How many more functions are waiting.
    #[serde(default)]
    pub unlisted_callers: usize,
    /// The line of a test or of another file that has called the program, as in "line 4 of Main.java: `f(2)`".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub called_from: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Caller {
    pub function: String,
    /// Of the call that it waits at.
    pub line: u32,
    /// Its own, without the globals.
    pub variables: Vec<Variable>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Effect {
    /// The variables and the output say it all.
    Plain,
    /// A deviated condition has `value`, and the run goes the other way.
    Tested {
        value: bool,
        deviated: bool,
    },
    Returned(String),
    /// The last step, with a sentence on how the run ended.
    Ended {
        failed: bool,
        summary: String,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Variable {
    pub name: String,
    /// `?` if it was never given one.
    pub value: String,
    /// What it was, if this step changed it. Empty if the step made it.
    pub was: Option<String>,
    /// The start of a long value, to show in its place.
    #[serde(default)]
    pub brief: Option<String>,
    /// The cell that this step wrote, if the value is a long array: `[57] = 3`.
    #[serde(default)]
    pub written: Option<String>,
    /// How many elements it has, if it is an array of numbers or characters.
    #[serde(default)]
    pub elements: u32,
}
