//! Edited programs that are made quickly, and are fit only for running tests.

use super::Session;
use super::compile::{Compilation, supporting};
use faultline_ir::{Patched, Patcher};

pub(crate) struct Patching {
    patcher: Patcher,
    compilation: Compilation,
}

impl Patching {
    /// It is `None` if the session's program is not of a kind that can be patched.
    pub(crate) fn of(session: &Session) -> Option<Self> {
        let source = session.places.source;
        let (patcher, program) = Patcher::new(source, session.compile_for(source, []))?;
        let entry = super::entry::counterpart(&program, session.function())?;
        let compilation = Compilation { source: source.to_owned(), program, entry, warnings: Vec::new() };
        Some(Self { patcher, compilation })
    }

    /// The program of an edited text, or what keeps it from being made in this way.
    pub(crate) fn patch(&mut self, session: &Session, edited: &str) -> Result<&Compilation, Patched> {
        let files = supporting(session.request, session.program.dialect);
        match self.patcher.patch(&mut self.compilation.program, edited, &files) {
            Patched::Done => Ok(&self.compilation),
            other => Err(other),
        }
    }
}
