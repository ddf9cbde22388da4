//! One path's constraint system, laid open.

use crate::Occurrence;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pipeline {
    /// In the order of the run. A long list keeps its end.
    pub constraints: Vec<Constraint>,
    pub hard_count: usize,
    pub soft_count: usize,
    /// The plain algorithm's formula.
    pub cnf: Option<CnfSize>,
    /// The plain algorithm's work.
    pub calls: Vec<SolverCall>,
    /// What was left out, if anything was.
    pub cut: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Constraint {
    /// Absent for the input.
    pub at: Option<Occurrence>,
    /// In single-assignment form: `k₁ = k₀ + 2`.
    pub text: String,
    /// A soft constraint's number, from 1. Its selector has the same one.
    pub selector: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CnfSize {
    pub variables: usize,
    pub clauses: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SolverCall {
    /// How many selectors could be off.
    pub at_most: usize,
    /// The selectors that were off in the model, if there was one. Their disjunction is the blocking clause.
    pub off: Option<Vec<usize>>,
}

/// The minimal unsatisfiable subsets of a path's soft constraints.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Conflicts {
    pub conflicts: Vec<Vec<Constraint>>,
    /// Why there may be more.
    pub cut: Option<String>,
}

/// What other tools read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SystemFormat {
    Dimacs,
    Wcnf,
    Smtlib,
}
