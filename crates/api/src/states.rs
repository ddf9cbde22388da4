//! A class or a module as a state machine, whose states are the sets of actions that may be called.

use crate::{Failure, Graph, Input};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StatesOptions {
    /// The machine that the user had in mind, as it was typed.
    pub expected: String,
    /// The most calls in a sequence, after the constructor.
    pub calls: u32,
}

impl Default for StatesOptions {
    fn default() -> Self {
        Self { expected: String::new(), calls: 128 }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StatesReport {
    pub summary: String,
    /// In the order in which they were found, breadth first.
    pub states: Vec<MachineState>,
    pub edges: Vec<Transition>,
    /// Calls that are allowed, and fail.
    pub faults: Vec<FailingCall>,
    /// Shapes that often mean a fault.
    pub remarks: Vec<Remark>,
    /// From the expected machine, if one was given.
    pub differences: Option<Vec<Remark>>,
    /// The machine, written as an expected one is.
    pub text: String,
    /// Its first nodes are `states`, and its first edges are `edges`.
    pub graph: Graph,
}

impl StatesReport {
    pub fn found_failure(&self) -> bool {
        !self.faults.is_empty() || self.differences.as_ref().is_some_and(|differences| !differences.is_empty())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MachineState {
    /// The expected machine's name for it, or else one such as `S1`.
    pub name: String,
    pub actions: Vec<String>,
    pub initial: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Transition {
    pub from: usize,
    pub action: String,
    pub to: usize,
    /// It could not be ruled out, and no run showed it. It then has no witness.
    pub uncertain: bool,
    pub evidence: CallEvidence,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FailingCall {
    /// A constructor is called in no state.
    pub state: Option<usize>,
    pub action: String,
    /// The arguments, and the fields before the call.
    pub input: Input,
    pub failure: Failure,
    pub evidence: CallEvidence,
}

/// The runs that show an edge or a fault.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CallEvidence {
    /// Names the edge or the fault in a link, whatever its index.
    pub key: String,
    /// One call, from a state that meets the invariant.
    pub witness: Option<MadeCall>,
    /// From a constructor to the witness. It is empty if none was found.
    pub sequence: Vec<MadeCall>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MadeCall {
    /// With its arguments: `add(x = 1)`.
    pub call: String,
    /// Where the function is.
    pub line: u32,
    /// The edge that it takes. A constructor takes none, nor does a call that fails.
    pub edge: Option<usize>,
    /// The state that it ends in, unless it fails.
    pub state: Option<usize>,
    pub fields: Vec<FieldChange>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FieldChange {
    pub name: String,
    /// Empty for a constructor.
    pub before: String,
    pub after: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remark {
    pub kind: RemarkKind,
    pub text: String,
    /// The edge that shows it best.
    pub edge: Option<usize>,
    /// Of the action that it is about.
    pub line: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RemarkKind {
    DeadEnd,
    NeverEnabled,
    SeveralTargets,
    NoReturn,
    /// The program has it, and the expected machine does not.
    Unexpected,
    /// The expected machine has it, and the program does not.
    Missing,
}

/// The edge or the fault that the page shows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ChosenCall {
    /// See [`CallEvidence::key`].
    pub key: String,
    /// The call of its sequence that is shown, from 0. At first it is the last.
    pub step: Option<u32>,
}
