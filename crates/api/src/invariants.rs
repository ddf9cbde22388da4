//! Likely invariants, and what became of them.

use crate::{Caveat, Edit, Input, LocateReport, Occurrence};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct InvariantOptions {
    /// The user's own. Each is about all of the entry's exits, unless it starts with a point and a colon.
    pub claims: Vec<String>,
    /// Every number of an input lies between these two.
    pub range: Option<(i64, i64)>,
    /// How unlikely chance must be as the explanation of a guess.
    pub confidence: f64,
    /// The most times that guesses are made.
    pub rounds: u32,
    /// Runs LocFaults on the first of the user's claims that is refuted.
    pub locate: bool,
}

impl Default for InvariantOptions {
    fn default() -> Self {
        Self { claims: Vec::new(), range: None, confidence: 0.99, rounds: 8, locate: false }
    }
}

impl InvariantOptions {
    /// Reads `-100..100`.
    pub fn parse_range(text: &str) -> Result<(i64, i64), String> {
        let ends = text.split_once("..").and_then(|(low, high)| low.trim().parse().ok().zip(high.trim().parse().ok()));
        ends.filter(|(low, high)| low <= high)
            .ok_or_else(|| "Give two whole numbers, the lower first: -100..100".into())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct InvariantReport {
    /// It ends with the text of each caveat.
    pub summary: String,
    /// What no status of this report covers.
    #[serde(default)]
    pub caveats: Vec<Caveat>,
    /// By point: the last round's guesses, then those from the user's tests that were refuted.
    pub invariants: Vec<Invariant>,
    pub claims: Vec<Invariant>,
    pub rounds: Vec<Round>,
    /// Guesses from the passing runs that a failing run breaks, the earliest break first.
    pub suspects: Vec<BrokenInvariant>,
    pub located: Option<LocateReport>,
    /// Writes the range of inputs into the program as a precondition. An inserted invariant rests on it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub range_insertion: Option<Edit>,
}

impl InvariantReport {
    /// A refuted guess is no failure of the program's.
    pub fn found_failure(&self) -> bool {
        !self.suspects.is_empty() || self.claims.iter().any(|claim| claim.status == InvariantStatus::Refuted)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Invariant {
    /// `f entry`, `f exit`, `f exit 13` or `f loop 3`.
    pub point: String,
    pub line: u32,
    /// In Daikon's notation, or as the user typed it.
    pub text: String,
    pub status: InvariantStatus,
    /// The input that refutes it.
    pub input: Option<Input>,
    /// The grounds for the status, in a few words.
    pub reason: String,
    /// For a refuted claim, the values of each parameter among the inputs that refute it: `1 <= n <= 7`.
    pub ranges: Vec<String>,
    /// Writes it into the program as a JML or ACSL clause.
    pub insertion: Option<Edit>,
    /// How a claim was read, if it could have meant something else.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reading: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum InvariantStatus {
    Refuted,
    Proved,
    HoldsWithinBound,
    Unknown,
}

/// Guesses were made from some runs, and checked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Round {
    pub runs: usize,
    pub guesses: usize,
    /// The guesses that the round before did not make.
    pub new: Vec<Invariant>,
    pub refuted: Vec<Invariant>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BrokenInvariant {
    pub point: String,
    pub text: String,
    /// The failing run's name, if it is one of the user's tests.
    pub test: Option<String>,
    pub input: Input,
    /// Where that run first breaks it.
    pub at: Occurrence,
}
