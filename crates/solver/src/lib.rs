//! Bit-vector terms, bit-blasting into Varisat, and minimal correction sets. This crate knows no programs.
//!
//! [`Terms`] builds formulas, a [`Solver`] decides them, and a [`System`] is one path of a program in
//! single-assignment form, whose minimal correction sets it enumerates. All that can take long runs under a [`Budget`].

mod blast;
mod budget;
mod prune;
mod range;
mod solver;
mod system;
mod term;

pub use budget::{Budget, Exhausted};
pub use prune::Pruner;
pub use solver::{Outcome, Soft, Solver, Statistics, Step, Target};
pub use system::{Correction, CorrectionSets, Corrector, Definition, System, gcd};
pub use term::{Model, Sort, Term, Terms};
