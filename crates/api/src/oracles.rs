//! Test oracles: how each stands to the specification, and which mutants it kills.

use crate::{Caveat, Graph, Input, Range};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct OracleOptions {
    /// Each is a predicate, `watch` and some variables, or one of [`Self::NAMED`]. With none, those that the program
    /// offers are compared.
    pub oracles: Vec<String>,
    /// How many tests are made up when the user gives none. Covering the program may take more.
    pub generate: u32,
    /// Of more mutants than this, a sample is taken.
    pub mutants: u32,
}

impl Default for OracleOptions {
    fn default() -> Self {
        Self { oracles: Vec::new(), generate: 6, mutants: 100 }
    }
}

impl OracleOptions {
    /// The oracles that go by a name.
    pub const NAMED: [&str; 5] = ["no crash", "assertions", "invariants", "expected result", "specification"];
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OracleReport {
    /// It ends with the text of each caveat.
    pub summary: String,
    /// What no proof or equivalence of this report covers.
    #[serde(default)]
    pub caveats: Vec<Caveat>,
    /// What makes a run correct, in a sentence.
    pub specification: String,
    /// An input on which the program itself is not correct.
    pub failing_input: Option<Input>,
    pub oracles: Vec<JudgedOracle>,
    /// The columns of the kill matrix.
    pub tests: Vec<OracleTest>,
    pub mutants: Vec<Mutant>,
    /// The mutants that are not known to be equivalent. Scores are out of this many.
    pub killable: usize,
    /// The complete oracles, each above those that it is more powerful than.
    pub graph: Graph,
    /// How each two complete oracles compare.
    pub comparisons: Vec<String>,
    pub criteria: Vec<CriterionScores>,
    /// What the comparison of the criteria shows.
    pub criteria_summary: String,
    pub watch: Option<WatchAdvice>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct JudgedOracle {
    /// As it was typed.
    pub text: String,
    /// What it checks, unless the text says so.
    pub meaning: String,
    /// Every run that it passes is correct. Absent if that was not decided.
    pub sound: Option<bool>,
    /// It passes every correct run. Absent if that was not decided.
    pub complete: Option<bool>,
    pub soundness: Grounds,
    pub completeness: Grounds,
    /// Equivalent mutants do not count.
    pub killed: usize,
    /// The mutation score, from 0 to 1.
    pub score: f64,
    /// The chance that it fails a mutant on a test, both drawn at random.
    pub chance: f64,
    /// The coverage criteria under this oracle, best first: `branch > statement`.
    pub criteria: String,
}

impl JudgedOracle {
    /// "perfect", "complete, not sound" and so on.
    pub fn standing(&self) -> &'static str {
        match (self.complete, self.sound) {
            (Some(true), Some(true)) => "perfect",
            (Some(true), Some(false)) => "complete, not sound",
            (Some(false), Some(true)) => "sound, not complete",
            (Some(false), Some(false)) => "neither sound nor complete",
            (Some(true), None) => "complete; soundness undecided",
            (Some(false), None) => "not complete; soundness undecided",
            (None, Some(true)) => "sound; completeness undecided",
            (None, Some(false)) => "not sound; completeness undecided",
            (None, None) => "undecided",
        }
    }
}

/// Why an oracle is, or is not, sound or complete.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Grounds {
    pub text: String,
    /// A "yes" that was shown only up to this bound.
    pub bound: Option<u32>,
    /// The run behind a "no".
    pub witness: Option<OracleWitness>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OracleWitness {
    pub input: Input,
    /// `\result`, and whatever else the run changes.
    pub output: Input,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OracleTest {
    pub name: String,
    pub input: Input,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mutant {
    pub line: u32,
    /// The mutant has `replacement` in place of this.
    pub range: Range,
    pub replacement: String,
    pub operator: String,
    pub description: String,
    /// The two pieces of code that `description` quotes, if the edit changes code. It is absent if the edit only adds or
    /// only removes some.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub change: Option<CodeChange>,
    /// The solver found that no input changes what it does, within `bound` if there is one.
    pub equivalent: bool,
    pub bound: Option<u32>,
    /// One for each oracle.
    pub fates: Vec<Fate>,
}

/// Code before and after an edit, each on one line and cut short if it is long.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CodeChange {
    pub before: String,
    pub after: String,
}

impl CodeChange {
    pub fn new(before: String, after: String) -> Self {
        Self { before, after }
    }
}

/// What becomes of a mutant under one oracle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fate {
    /// The tests, by index, on which the oracle fails the mutant and passes the program.
    pub killed_by: Vec<usize>,
    /// Absent if it is killed.
    pub survival: Option<Survival>,
    pub text: String,
    /// What differs, where the oracle does not look.
    pub variable: Option<String>,
    /// An input on which the oracle was seen to kill this survivor.
    pub killing_input: Option<Input>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Survival {
    NotReached,
    SameState,
    /// The state differs, but not where the oracle looks.
    Unnoticed,
    Equivalent,
}

impl Survival {
    pub fn name(self) -> &'static str {
        match self {
            Self::NotReached => "not reached",
            Self::SameState => "state never differs",
            Self::Unnoticed => "differs unnoticed",
            Self::Equivalent => "equivalent",
        }
    }
}

/// Means over many minimal suites that meet one coverage criterion.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CriterionScores {
    pub name: String,
    pub goals: usize,
    /// The goals for which an input was found.
    pub covered: usize,
    pub tests: f64,
    /// One for each oracle.
    pub scores: Vec<f64>,
}

/// The few variables that add most to the expected result.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WatchAdvice {
    pub variables: Vec<String>,
    /// The oracle that watches them, as it is typed.
    pub oracle: String,
    pub killed: usize,
    pub text: String,
}
