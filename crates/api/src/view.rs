//! What the page shows of an answer.

use crate::Occurrence;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct View {
    /// The deviations of the chosen path: none for the failing path. At first the smallest MCD is chosen.
    pub path: Option<Vec<Occurrence>>,
    /// The members of the chosen MCS. At first all of the path's are marked.
    pub mcs: Option<Vec<Occurrence>>,
    /// In a lecture, how many steps of the findings have been revealed. Otherwise all are shown.
    pub reveal: Option<u32>,
    /// In a lecture, the user's own deviations are on show, in place of the last step's.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub guessing: bool,
    /// The graph's nodes show the values of the run.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub values: bool,
    /// The name of the middle pane's tab. At first it is the technique's first figure.
    pub figure: String,
    /// The findings of any technique wait behind a button.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
    /// The text of the oracle whose survivors are listed. At first it is the first one.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub oracle: String,
    /// The chosen mutant, by its place and what it puts there.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub mutant: String,
    /// How a spectrum is scored.
    pub scoring: crate::Scoring,
    /// The edge or the fault of a state machine that is chosen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub call: Option<crate::ChosenCall>,
    /// The line of a ranking that is opened, to show why it has its place or how to mend it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// The groups of the graph that the user has unfolded, and those that the user has folded.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub opened: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub closed: Vec<String>,
    /// The form for a new test is open, though the page would not have offered it by itself.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub adding_test: bool,
    /// What the user has typed in that form about what the run should do, by the title of its column.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub answers: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub tests_as_text: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub failing_tests_only: bool,
}
