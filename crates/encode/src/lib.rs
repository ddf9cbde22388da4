//! Programs to bit-vector terms, along one path or with all paths merged.
//!
//! This example merges all paths, and has the solver find the one input that breaks an assertion.
//!
//! ```
//! use faultline_encode::merged::{Inputs, Unfolding};
//! use faultline_exec::{Case, Datum, Interpreter};
//! use faultline_ir::{Dialect, choose_entry, compile};
//! use faultline_solver::{Budget, Outcome, Solver, Terms};
//!
//! let program = compile("void check(int x) { assert(x + 2 != 9); }", Dialect::C).program.unwrap();
//! let (interpreter, entry) = (Interpreter::new(&program), choose_entry(&program, None).unwrap());
//! let (mut terms, budget) = (Terms::new(), Budget::unlimited());
//!
//! // The inputs have the shape of this case, with a variable in place of each number.
//! let shape = Case { arguments: vec![Datum::Scalar(0)], ..Case::default() };
//! let mut inputs = Inputs::shaped_like(&mut terms, &program, entry, &shape);
//! let encoding = Unfolding::new(&interpreter, entry, 1).encode(&mut terms, &mut inputs, &mut (), &budget).unwrap();
//!
//! let found = Solver::new().solve(&terms, &[encoding.fails], &budget).unwrap();
//! let Outcome::Sat(model) = found else { panic!("some input fails") };
//! assert_eq!(encoding.case(&terms, &model).arguments, [Datum::Scalar(7)]);
//! ```

mod exact;
pub mod merged;
pub mod ops;
pub mod path;
