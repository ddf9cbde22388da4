//! Delta debugging: a failing input, or a set of changes, made as small as it can be.

use crate::{CheckReport, Expect, Input};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ShrinkOptions {
    /// What is shrunk is the difference from the reference program, and not the input.
    pub changes: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShrinkReport {
    /// The failure that it starts from.
    pub check: CheckReport,
    pub summary: String,
    /// The smallest input that was found to fail in the same way.
    pub input: Option<Input>,
    /// What the reference program expects of that input.
    pub expect: Expect,
    /// The changed lines that are to blame. Where a line was removed, it is the one after the gap.
    pub lines: Vec<u32>,
    /// In the order in which they were run. Of very many, only the first.
    pub trials: Vec<ShrinkTrial>,
    pub trial_count: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShrinkTrial {
    pub input: Input,
    pub outcome: TrialOutcome,
    /// Why it is unresolved.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub reason: String,
    /// What is being taken away, such as "words" or "elements of a".
    pub unit: String,
    /// Into how many parts those were divided. It is 0 when a number is moved towards 0.
    pub granularity: usize,
    /// What the round began with, as runs of text that were kept or removed.
    pub pieces: Vec<TrialPiece>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TrialPiece {
    pub text: String,
    pub kept: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TrialOutcome {
    Fails,
    Passes,
    Unresolved,
}

impl TrialOutcome {
    pub fn name(self) -> &'static str {
        ["fails", "passes", "unresolved"][self as usize]
    }
}

impl ShrinkTrial {
    /// Its outcome, with the reason if there is one.
    pub fn verdict(&self) -> String {
        let name = self.outcome.name();
        if self.reason.is_empty() { name.to_owned() } else { format!("{name}: {}", self.reason) }
    }

    /// "words, n = 4".
    pub fn round(&self) -> String {
        if self.granularity == 0 { self.unit.clone() } else { format!("{}, n = {}", self.unit, self.granularity) }
    }
}
