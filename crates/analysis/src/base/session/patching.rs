//! Edited programs that are made quickly, and are fit only for running tests.

use super::Session;
use super::compile::Compilation;
use faultline_ir::{Patched, Patcher};

pub(crate) struct Patching {
    patcher: Patcher,
    compilation: Compilation,
}

impl Patching {
    /// Prepares for edits of `source`, which is the session's program or a variant of it. It is `None` if the program is
    /// not of a kind that can be patched.
    pub(crate) fn of(session: &Session, source: &str) -> Option<Self> {
        let (patcher, program) = Patcher::new(source, session.compile_for(source, []))?;
        let entry = super::entry::counterpart(&program, session.function())?;
        let compilation = Compilation { source: source.to_owned(), program, entry, warnings: Vec::new() };
        Some(Self { patcher, compilation })
    }

    /// The text that edits are taken to start from.
    pub(crate) fn source(&self) -> &str {
        &self.compilation.source
    }

    /// The program of an edited text, or what keeps it from being made in this way.
    pub(crate) fn patch(&mut self, edited: &str) -> Result<&Compilation, Patched> {
        match self.patcher.patch(&mut self.compilation.program, edited) {
            Patched::Done => Ok(&self.compilation),
            other => Err(other),
        }
    }
}
