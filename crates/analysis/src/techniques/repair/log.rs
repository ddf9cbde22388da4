//! The record of the search: each edited program that was run, and what became of it.

use super::draft::Draft;
use crate::base::trial::GIVEN_INPUT;
use crate::base::trial::values::shortened;
use crate::services::bench::Bench;
use faultline_api::{Ruling, TriedEdit};

/// After this many attempts, only those that pass the tests are kept.
const MOST_KEPT: usize = 1000;

#[derive(Default)]
pub(super) struct Log {
    pub(super) attempts: Vec<TriedEdit>,
    pub(super) tried: u64,
}

impl Log {
    /// Notes a draft that fails the test with this index on the bench.
    pub(super) fn rejected(&mut self, draft: &Draft, bench: &Bench, test: usize) {
        if self.attempts.len() < MOST_KEPT {
            self.note(draft, Ruling::Rejected, Some(name_of(bench, test)));
        } else {
            self.tried += 1;
        }
    }

    /// Notes a draft that passes the tests which there were. `counterexample` is one that it has added to them.
    pub(super) fn passed(&mut self, draft: &Draft, ruling: Ruling, bench: &Bench, counterexample: Option<usize>) {
        self.note(draft, ruling, counterexample.map(|test| name_of(bench, test)));
    }

    /// Corrects the ruling of those that seemed to be repairs, and were dropped for better ones.
    pub(super) fn settle(&mut self, offered: &[String]) {
        let dropped =
            self.attempts.iter_mut().filter(|it| it.ruling == Ruling::Repair && !offered.contains(&it.summary));
        dropped.for_each(|attempt| attempt.ruling = Ruling::Outdone);
    }

    fn note(&mut self, draft: &Draft, ruling: Ruling, test: Option<String>) {
        let line = draft.edits.last().map_or(0, |made| made.line);
        self.tried += 1;
        self.attempts.push(TriedEdit { line, edits: draft.edits.len() as u32, summary: draft.summary(), ruling, test });
    }
}

/// A test of the user's goes by its name, and an input that Faultline found by its values.
fn name_of(bench: &Bench, test: usize) -> String {
    let (session, trial) = (bench.session, &bench.entries[test].trial);
    if test < bench.given && session.has_tests() && trial.name != GIVEN_INPUT {
        return format!("test “{}”", trial.name);
    }
    match shortened(&session.spelled(&trial.input).to_string()) {
        input if input.is_empty() => "the only run".to_owned(),
        input => format!("on `{input}`"),
    }
}
