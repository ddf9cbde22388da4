//! Where a spectrum's runs come from, and how they are scored.

use super::{Metric, USUAL_EXPONENT};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RankOptions {
    pub runs: RunSource,
    /// The most random tests, or the most paths of each verdict.
    pub most: u32,
    /// Merges paths where their branches meet.
    pub merge: bool,
}

impl Default for RankOptions {
    fn default() -> Self {
        Self { runs: RunSource::Tests, most: 100, merge: false }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RunSource {
    /// The user's. Without any, random ones stand in.
    #[default]
    Tests,
    Random,
    /// Tests that the solver makes, to take each branch.
    Branches,
    Paths,
    /// The paths of a predicate abstraction.
    Predicates,
}

impl RunSource {
    pub const ALL: [Self; 5] = [Self::Tests, Self::Random, Self::Branches, Self::Paths, Self::Predicates];

    pub fn title(self) -> &'static str {
        ["Your tests", "Random tests", "Branch tests", "Paths", "Abstract paths"][self as usize]
    }

    pub fn is_paths(self) -> bool {
        matches!(self, Self::Paths | Self::Predicates)
    }

    /// What one run is called.
    pub fn noun(self) -> &'static str {
        if self.is_paths() { "path" } else { "test" }
    }
}

/// All that can change without running anything again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scoring {
    pub metric: Metric,
    /// DStar's.
    pub exponent: u32,
    /// The names of the runs that are switched off.
    pub off: Vec<String>,
    /// The lines that are known to be at fault.
    pub faulty: Vec<u32>,
}

impl Default for Scoring {
    fn default() -> Self {
        Self { metric: Metric::default(), exponent: USUAL_EXPONENT, off: Vec::new(), faulty: Vec::new() }
    }
}
