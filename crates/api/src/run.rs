//! Runs of the program, and how they fail.

use crate::{Caveat, Comparison, Expect, Input, Occurrence, Value};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RunReport {
    pub runs: Vec<RunResult>,
    /// What passing does not cover.
    #[serde(default)]
    pub caveats: Vec<Caveat>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunResult {
    pub name: String,
    /// It does not fail.
    pub passed: bool,
    /// Nothing says what this run should do, so only a crash could have failed it.
    #[serde(default)]
    pub unjudged: bool,
    pub result: Option<Value>,
    /// The result as the program would write it, if it is a character.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub character: Option<String>,
    pub stdout: String,
    /// What the arrays and pointers among the arguments hold at the end, each under [`crate::after`] its name. They
    /// are given only for a function that returns nothing, or when the test expects one.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub arguments: IndexMap<String, Value>,
    pub failure: Option<Failure>,
    /// Why the run says nothing: its input breaks a precondition or an assumption. That is no failure.
    pub excluded: Option<String>,
}

impl RunResult {
    /// The name of the run on the request's own input.
    pub const GIVEN_INPUT: &str = "input";

    /// The result as it is typed in a test.
    pub fn returned(&self) -> Option<String> {
        self.character.clone().or_else(|| self.result.as_ref().map(crate::typed))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    pub kind: FailureKind,
    /// The check that failed, or where the run stopped.
    pub at: Occurrence,
    /// A clause that completes "Fails for this input: ...".
    pub message: String,
    /// If only white space is wrong with the output, the strictest comparison that would accept it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub passes_by: Option<Comparison>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FailureKind {
    Postcondition,
    /// Of a function that the program calls.
    Precondition,
    Assertion,
    ErrorCall,
    WrongResult,
    WrongOutput,
    BadIndex,
    DivisionByZero,
    /// A null or dangling pointer, a negative size, input that cannot be read.
    Crash,
    Deadlock,
    StepLimit,
    DepthLimit,
    OutputLimit,
    BlockLimit,
}

impl FailureKind {
    /// Whether a limit stopped the run, which therefore seems endless.
    pub fn is_limit(self) -> bool {
        matches!(self, Self::StepLimit | Self::DepthLimit | Self::OutputLimit | Self::BlockLimit)
    }
}

/// Names one run exactly, so that a query can make it again without a search.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Replay {
    pub input: Input,
    pub expect: Expect,
    pub deviations: Vec<Occurrence>,
    /// Without it, only the limit on steps ends the run.
    pub unwind: Option<u32>,
}
