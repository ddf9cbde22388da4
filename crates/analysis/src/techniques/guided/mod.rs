//! Reduced coverage and algorithmic debugging: one search strategy, on two kinds of tree.
//!
//! After Ben-Asher, Breger, Gordon and Farchi (REDBUG, 2005).

mod cover;
mod debug;
mod figure;
mod rivals;
mod strategy;

pub(crate) use cover::cover;
pub(crate) use debug::debug;

use crate::Refusable;
use crate::base::session::Session;
use faultline_api::{Field, Problem, Test};
use faultline_ir::Instr;

/// One test, as the text of a request's `tests`.
fn as_tests(test: Test) -> String {
    serde_json::to_string(&[test]).expect("a test is plain data")
}

fn refuse_threads(session: &Session) -> Refusable<()> {
    let Some(instr) = session.program.instrs().find(|it| matches!(it, Instr::Thread { .. })) else {
        return Ok(());
    };
    let range = session.places.range(session.program.sites[instr.site()].span);
    Err(Problem::error(Field::Source, "Guided search follows one thread, and this program uses more.").at(range).into())
}
