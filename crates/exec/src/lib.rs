//! The interpreter: the one definition of what a program does.
//!
//! A [`Machine`] has an explicit stack, so it can be paused, stepped and cloned. It tells one [`Observer`] what
//! happens, and takes orders to deviate a condition or to replace an assigned value. Whatever a solver claims is
//! replayed here.
//!
//! ```
//! use faultline_exec::{Case, Datum, Interpreter, Limits, Outcome};
//! use faultline_ir::{Dialect, choose_entry, compile};
//!
//! let program = compile("int sign(int x) { if (x > 0) return 1; return 0; }", Dialect::C).program.unwrap();
//! let (interpreter, entry) = (Interpreter::new(&program), choose_entry(&program, None).unwrap());
//! let case = Case { arguments: vec![Datum::Scalar(5)], ..Case::default() };
//!
//! // Pause at the `if`, and let a copy of the machine take the other branch.
//! let mut machine = interpreter.start(entry, &case, Limits::default());
//! let condition = machine.run_to_condition(&mut ()).unwrap();
//! let mut deviated = machine.clone();
//! deviated.deviate(condition);
//!
//! assert_eq!((machine.run(&mut ()), machine.result()), (Outcome::Passed, Some(1)));
//! assert_eq!((deviated.run(&mut ()), deviated.result()), (Outcome::Passed, Some(0)));
//! ```

mod blurred;
mod calls;
mod case;
mod comparison;
mod contents;
mod context;
mod control;
mod evaluate;
pub mod exact;
mod fingerprint;
mod format;
mod frames;
mod heap;
mod instructions;
mod interpreter;
mod io;
mod library;
mod liveness;
mod machine;
mod math;
mod memory;
mod objects;
mod observer;
pub mod ops;
mod outcome;
mod prospect;
mod quick;
mod referents;
mod scan;
mod stack;
mod threads;
mod transfer;

#[doc(hidden)]
pub use blurred::{Blur, BlurredRun, Ending, Flow, Halt};
pub use case::{Case, Datum, Declaration, Expected};
pub use comparison::Comparison;
pub use contents::Contents;
pub use context::{ContextId, Contexts, Nesting, Occurrence};
pub use evaluate::{Applied, MAX_NESTED_CALLS};
#[expect(deprecated, reason = "a released function stays")]
pub use format::format_number;
pub use format::{print_number, print_text, show};

pub use frames::FrameInForce;
pub use heap::{Leak, MAX_BLOCK_BYTES};
pub use interpreter::Interpreter;
pub use machine::{Limits, Machine};
pub use memory::{MAX_ARRAY_CELLS, MAX_LIVE_BLOCKS, Memory, Object, ObjectId, Origin, Pointer};
pub use observer::{Event, Location, Observer};
pub use outcome::{Crash, Failure, Fault, Freed, Limit, Outcome};
pub use prospect::Prospect;
pub use referents::Referent;
pub use scan::Scanner;
pub use stack::{Frame, Next};
pub use threads::ThreadId;
pub use transfer::MAX_NODE_DEPTH;
