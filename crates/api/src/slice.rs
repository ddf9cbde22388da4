//! Slices: the lines that one place depends on, or that depend on it.

use crate::{CheckReport, Ranked, Replay};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SliceOptions {
    /// The line whose last occurrence the slice starts from. Without one, it starts from the failure.
    pub at: Option<u32>,
    /// Only the value that this variable has once the line has run, in place of all that the line reads.
    pub variable: String,
    pub kind: SliceKind,
    pub forward: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SliceKind {
    #[default]
    Dynamic,
    Relevant,
    Static,
}

impl SliceKind {
    pub const ALL: [Self; 3] = [Self::Dynamic, Self::Relevant, Self::Static];

    pub fn name(self) -> &'static str {
        ["dynamic", "relevant", "static"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.name() == name)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SliceReport {
    /// It is absent if the slice needs no run.
    pub check: Option<CheckReport>,
    /// The run that was sliced, or whose failure the slice starts from.
    pub replay: Option<Replay>,
    pub summary: String,
    /// Says which run was sliced, if a line was chosen. That need not be the run that fails.
    pub run: Option<String>,
    /// The lines that it starts from.
    pub criterion: Vec<u32>,
    /// In increasing order.
    pub lines: Vec<u32>,
    pub arrows: Vec<Arrow>,
    /// Each line scores 1 over one more than the fewest arrows between it and the criterion.
    pub ranking: Vec<Ranked>,
}

impl SliceReport {
    /// The fewest arrows between a line and the criterion.
    pub fn distance(&self, line: u32) -> Option<u32> {
        let ranked = self.ranking.iter().find(|ranked| ranked.line == line)?;
        Some((1.0 / ranked.score.0 - 1.0).round() as u32)
    }

    /// "reads from 6, 10; runs under 8".
    pub fn dependences_of(&self, line: u32) -> String {
        let clause = |kind: Dependence| {
            let arrows = self.arrows.iter().filter(|arrow| arrow.to == line && arrow.kind == kind);
            let lines: Vec<_> = arrows.map(|arrow| arrow.from.to_string()).collect();
            (!lines.is_empty()).then(|| format!("{} {}", kind.words(), lines.join(", ")))
        };
        Vec::from_iter(Dependence::ALL.into_iter().filter_map(clause)).join("; ")
    }
}

/// Line `to` depends on line `from`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Arrow {
    pub from: u32,
    pub to: u32,
    pub kind: Dependence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Dependence {
    /// It reads what the other wrote.
    Data,
    /// It runs under the other's condition, or in its call.
    Control,
    /// It reads what the branch that the other did not take could have written.
    Potential,
}

impl Dependence {
    pub const ALL: [Self; 3] = [Self::Data, Self::Control, Self::Potential];

    /// Completes "Line 9 … line 7".
    pub fn words(self) -> &'static str {
        ["reads from", "runs under", "could have been changed by the other branch of"][self as usize]
    }
}

/// "Where did this come from?", asked of something that a step shows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OriginQuery {
    pub replay: Replay,
    /// Counted from 0.
    pub step: usize,
    pub of: Shown,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shown {
    /// A variable of the running function, or of the one that waits this many calls further out.
    Variable { name: String, outward: usize },
    /// One element of such a variable, which is an array of numbers or characters.
    Element { name: String, outward: usize, index: u32 },
    /// The byte of the output so far that has this many after it.
    Output { from_end: usize },
}
