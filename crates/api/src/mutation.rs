//! Ranking lines by what their mutants do to the tests.

use crate::{CheckReport, Ranked};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct MutationOptions {
    pub method: MutationMethod,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum MutationMethod {
    #[default]
    Metallaxis,
    Muse,
}

impl MutationMethod {
    pub const ALL: [Self; 2] = [Self::Metallaxis, Self::Muse];

    pub fn name(self) -> &'static str {
        ["metallaxis", "muse"][self as usize]
    }

    pub fn title(self) -> &'static str {
        ["Metallaxis", "MUSE"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|method| method.name() == name)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MutationReport {
    pub check: CheckReport,
    pub method: MutationMethod,
    pub summary: String,
    /// The names of the tests. The first `failing` of them fail.
    pub tests: Vec<String>,
    pub failing: usize,
    /// By line, and on each line the most telling first.
    pub mutants: Vec<ScoredMutant>,
    pub ranking: Vec<Ranked>,
    /// For each line of the ranking, how it gets its score.
    pub workings: Vec<Working>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScoredMutant {
    pub line: u32,
    /// "change `y` to `x`".
    pub description: String,
    /// The tests that kill it, by their positions.
    pub killed_by: Vec<usize>,
    /// Those of them that it turns from failing to passing, or the reverse.
    pub turns: Vec<usize>,
    pub score: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Working {
    /// A sentence that gives the counts.
    pub counts: String,
    /// The formula in letters, and then with the counts in it.
    pub formula: [String; 2],
}
