//! A trial is an input or a test that is ready to run. Its values have been given the program's types.

mod objects;
pub(crate) mod repeats;
pub(crate) mod values;

use faultline_api::{CheckReport, Expect, Input};
use faultline_exec::Case;

/// One input with what is expected of it, both as people write it and as the interpreter takes it.
#[derive(Clone, Debug)]
pub(crate) struct Trial {
    pub(crate) name: String,
    pub(crate) input: Input,
    pub(crate) expect: Expect,
    pub(crate) case: Case,
}

/// The name of the trial that is the request's own input.
pub(crate) const GIVEN_INPUT: &str = faultline_api::RunResult::GIVEN_INPUT;

/// A verdict on a program, with the trial that fails if there is one.
#[derive(Clone)]
pub(crate) struct Checked {
    pub(crate) report: CheckReport,
    pub(crate) failing: Option<Trial>,
    /// The least bound that would not cut the failing run.
    pub(crate) bound_needed: u32,
}
