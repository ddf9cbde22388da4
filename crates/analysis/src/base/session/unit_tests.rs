//! JUnit's tests among a request's files. They all start in one function, whose argument says which to run.

use super::Session;
use crate::base::trial::Trial;
use faultline_api::Request;
use faultline_exec::{Case, Datum};
use faultline_ir::{FuncId, Program};
use faultline_syntax::TEST_ENTRY;
use std::borrow::Cow;

/// The name under which a class that was given as the tests is among the supporting files.
pub(super) const TESTS_FILE: &str = "the tests";

/// The request with its tests among its supporting files, if they are a JUnit class.
pub(crate) fn with_tests_as_code(request: &Request) -> Cow<'_, Request> {
    if !faultline_api::is_unit_tests(&request.tests) {
        return Cow::Borrowed(request);
    }
    let mut request = request.clone();
    let source = std::mem::take(&mut request.tests);
    request.supporting.push(faultline_api::SupportingFile { name: TESTS_FILE.to_owned(), source });
    Cow::Owned(request)
}

/// The function that runs a program's tests, unless the request asks for other runs.
pub(super) fn entry(request: &Request, program: &Program) -> Option<FuncId> {
    let is_meant = request.entry.trim() == TEST_ENTRY || super::entry::leaves_entry_open(request);
    program.entries().find(|(_, it)| is_meant && !program.tests.is_empty() && it.name == TEST_ENTRY).map(|it| it.0)
}

impl Session<'_> {
    pub(crate) fn runs_unit_tests(&self) -> bool {
        !self.program.tests.is_empty() && self.function().name == TEST_ENTRY
    }

    pub(super) fn unit_trials(&self) -> Vec<Trial> {
        let trial = |(number, name): (u64, &String)| {
            self.trial_of(name.clone(), Case { arguments: vec![Datum::Scalar(number)], ..Case::default() })
        };
        (0..).zip(&self.program.tests).map(trial).collect()
    }
}
