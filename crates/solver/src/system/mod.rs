//! One path of a program as a constraint system in single-assignment form, after Bekkouche, Collavizza and Rueher
//! (LocFaults, SAC 2015).

mod bisection;
mod corrector;
mod enumerate;
mod export;
mod graph;
mod linear;
mod orders;
mod plain;
mod residual;

pub use corrector::Corrector;
pub use enumerate::CorrectionSets;
pub use linear::gcd;

use crate::Term;

/// The soft constraint `variable == value && demand`. `value` and `demand` mention only earlier variables.
#[derive(Clone, Copy, Debug)]
pub struct Definition {
    pub variable: Term,
    pub value: Term,
    /// A boolean, such as "the divisor is not zero", that is dropped with the equation.
    pub demand: Term,
}

/// Every variable has one definition, so with nothing removed each has the value that it had on the run.
#[derive(Clone, Debug, Default)]
pub struct System {
    pub hard: Vec<Term>,
    /// In program order.
    pub soft: Vec<Definition>,
}

/// A minimal correction set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Correction {
    /// Indices into [`System::soft`], ascending.
    pub members: Vec<usize>,
    /// Bits for the members' variables that satisfy the rest of the system, near their old values.
    pub values: Vec<u64>,
}
