//! Guided search: reduced coverage, and algorithmic debugging.

use crate::{Graph, Replay};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CoverOptions {
    pub graph: CoverGraph,
    pub criterion: Criterion,
    /// Lets the solver look for the inputs that the user has not given.
    pub solve: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CoverGraph {
    #[default]
    Call,
    ControlFlow,
    DefUse,
}

impl CoverGraph {
    pub const ALL: [Self; 3] = [Self::Call, Self::ControlFlow, Self::DefUse];
    pub const NAMES: [&str; 3] = ["call", "control-flow", "def-use"];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Criterion {
    #[default]
    Call,
    Statement,
    Branch,
    MultipleCondition,
    DefUse,
}

impl Criterion {
    pub const ALL: [Self; 5] = [Self::Call, Self::Statement, Self::Branch, Self::MultipleCondition, Self::DefUse];
    pub const NAMES: [&str; 5] = ["call", "statement", "branch", "multiple-condition", "def-use"];
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CoverReport {
    pub summary: String,
    /// In the order in which the strategy asks.
    pub tasks: Vec<CoverTask>,
    /// The tasks of full coverage.
    pub components: usize,
    pub graph: Graph,
    pub decisions: Graph,
}

/// A component to cover.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CoverTask {
    pub name: String,
    pub function: String,
    pub line: u32,
    pub status: Coverage,
    /// A sentence for each thing that the criterion asks for, with what became of it.
    pub goals: Vec<String>,
    /// A failing run that covers it, as the text of a request's `tests`.
    pub failing_test: Option<String>,
}

/// A task has the greatest status of its goals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Coverage {
    /// No input covers it, within the bound.
    Infeasible,
    Covered,
    Open,
    Fails,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct DebugOptions {
    /// What the user has said. An answer counts only while its call has the same number and text.
    pub answers: Vec<CallQuestion>,
    /// The function to ask about first.
    pub start: String,
    /// What the culprit should have returned, as typed.
    pub expected: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CallQuestion {
    /// Calls are numbered from 0, as they start.
    pub call: usize,
    /// What the call was given, and what it did.
    pub text: String,
    pub answer: Judgement,
    /// "the reference" or "a contract". Empty for the user.
    pub by: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Judgement {
    Right,
    Wrong,
    #[default]
    Skipped,
}

impl CallQuestion {
    /// "Wrong, says the reference".
    pub fn verdict(&self) -> String {
        let word = ["Right", "Wrong", "Skipped"][self.answer as usize];
        if self.by.is_empty() { word.to_owned() } else { format!("{word}, says {}", self.by) }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DebugReport {
    pub summary: String,
    /// Whether the run is known to fail, and not only taken to.
    pub fails: bool,
    /// Those that have been answered.
    pub questions: Vec<CallQuestion>,
    /// The one that waits for the user.
    pub next: Option<CallQuestion>,
    /// A function's name.
    pub culprit: Option<String>,
    /// How many questions may be left, at worst.
    pub left: usize,
    /// That number, or those asked, beside those of top-down and of divide-and-query.
    pub comparison: String,
    /// The culprit call as the text of a request's `tests`, if it fails by itself.
    pub culprit_test: Option<String>,
    /// Whether only the user can say what the culprit should have returned.
    pub wants_expected: bool,
    /// Of the function in question, or of the culprit.
    pub line: u32,
    /// The step of `replay` at which that call starts.
    pub step: usize,
    pub replay: Replay,
    /// The calls that may still hold the fault.
    pub tree: Graph,
}

impl DebugReport {
    /// The user's answers that still count.
    pub fn answers(&self) -> Vec<CallQuestion> {
        self.questions.iter().filter(|question| question.by.is_empty()).cloned().collect()
    }
}
