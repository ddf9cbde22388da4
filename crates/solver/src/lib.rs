//! Bit-vector terms, bit-blasting into Varisat, and minimal correction sets. This crate knows no programs.

mod budget;
mod term;

pub use budget::{Budget, Exhausted};
pub use term::{Model, Sort, Term, Terms};
