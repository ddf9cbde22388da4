//! Coverage criteria: the goals that each sets, which runs meet them, and inputs for those that no run meets.

mod components;
mod flow;
pub(crate) mod goals;
mod ledger;
mod solve;
mod suites;

pub(crate) use components::{Component, Components};
pub(crate) use ledger::{Ledger, Settled};
pub(crate) use solve::solve;
pub(crate) use suites::{Goals, inputs_to_cover};
