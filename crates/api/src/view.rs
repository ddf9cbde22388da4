//! What the page shows of an answer.

use crate::Occurrence;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct View {
    /// The deviations of the chosen path: none for the failing path. At first the smallest MCD is chosen.
    pub path: Option<Vec<Occurrence>>,
    /// The members of the chosen MCS. At first all of the path's are marked.
    pub mcs: Option<Vec<Occurrence>>,
    /// In a lecture, how many steps of the findings have been revealed. Otherwise all are shown.
    pub reveal: Option<u32>,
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
}
