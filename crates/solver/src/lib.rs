//! Bit-vector terms, bit-blasting into Varisat, and minimal correction sets. This crate knows no programs.
//!
//! [`Terms`] builds formulas, a [`Solver`] decides them, and a [`System`] is one path of a program in
//! single-assignment form, whose minimal correction sets it enumerates. All that can take long runs under a [`Budget`].
//!
//! ```
//! use faultline_solver::{Budget, CorrectionSets, Definition, Sort, System, Term, Terms};
//!
//! // The path `a = 2; b = a + 2;` should have ended with `b == 3`.
//! let (mut terms, int) = (Terms::new(), Sort::bits(32));
//! let (a, b) = (terms.variable("a", int), terms.variable("b", int));
//! let (two, three) = (terms.constant(int, 2), terms.constant(int, 3));
//! let assignments = [(a, two), (b, terms.add(a, two))];
//! let system = System {
//!     hard: vec![terms.eq(b, three)],
//!     soft: assignments.map(|(variable, value)| Definition { variable, value, demand: Term::TRUE }).into(),
//! };
//!
//! // Either assignment could be to blame: the first should give 1, or the second 3.
//! let mut sets = CorrectionSets::new(&terms, &system, 1);
//! let mut found = Vec::new();
//! while let Some(correction) = sets.next(&Budget::unlimited())? {
//!     found.push((correction.members, correction.values));
//! }
//! assert_eq!(found, [(vec![0], vec![1]), (vec![1], vec![3])]);
//! # Ok::<(), faultline_solver::Exhausted>(())
//! ```

mod blast;
mod budget;
mod few;
mod prune;
mod range;
mod solver;
mod system;
mod term;

pub use budget::{Budget, Exhausted};
pub use prune::Pruner;
#[doc(hidden)]
pub use solver::Selector;
pub use solver::{Outcome, Soft, Solver, Statistics, Step, Target};
pub use system::{Correction, CorrectionSets, Corrector, Definition, System, gcd};
pub use term::{Model, Sort, Term, Terms};
