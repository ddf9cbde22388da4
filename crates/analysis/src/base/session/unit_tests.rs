//! JUnit's tests among a request's files. They all start in one function, whose argument says which to run.

use super::Session;
use crate::base::trial::Trial;
use faultline_api::{Request, SupportingFile};
use faultline_exec::{Case, Datum, Event, Machine, Pointer};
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
    request.supporting.push(SupportingFile { name: TESTS_FILE.to_owned(), source });
    Cow::Owned(request)
}

/// The request that runs this JUnit class, in the place of whatever else judges the program.
pub(crate) fn under_unit_tests(request: &Request, class: &str) -> Request {
    let (tests, input, stdin, test, reference) = Default::default();
    let mut request = Request { entry: TEST_ENTRY.to_owned(), tests, input, stdin, test, reference, ..request.clone() };
    request.supporting.retain(|file| !faultline_api::is_unit_tests(&file.source));
    request.supporting.push(SupportingFile { name: TESTS_FILE.to_owned(), source: class.to_owned() });
    request
}

/// The function that runs a program's tests, unless the request asks for other runs.
pub(super) fn entry(request: &Request, program: &Program) -> Option<FuncId> {
    let is_meant = request.entry.trim() == TEST_ENTRY || super::entry::leaves_entry_open(request);
    // A function of the user's may have the same name, but only the real one has no text.
    let is_runner = |it: &faultline_ir::Function| it.name == TEST_ENTRY && it.name_span.range().is_empty();
    program.entries().find(|(_, it)| is_meant && !program.tests.is_empty() && is_runner(it)).map(|it| it.0)
}

impl Session<'_> {
    pub(crate) fn runs_unit_tests(&self) -> bool {
        self.program.runs_tests(self.entry)
    }

    /// Whether the user gave tests, in a table or in JUnit.
    pub(crate) fn has_tests(&self) -> bool {
        self.runs_unit_tests() || !self.request.tests.trim().is_empty()
    }

    pub(crate) fn unit_trials(&self) -> Vec<Trial> {
        let runs =
            self.unit_runs.get_or_init(|| (0..self.program.tests.len()).map(|test| self.run_for(test)).collect());
        self.program.tests.iter().zip(runs).map(|(name, &run)| self.trial_of(name.clone(), case_of(run))).collect()
    }

    /// The number of the run that stands for a test.
    ///
    /// Java gives no order to a hash table whose keys have no `hashCode`, so a test must pass with any. Two opposite
    /// ones are tried, after Shi and others, "Detecting Assumptions on Deterministic Implementations of
    /// Non-deterministic Specifications" (ICST 2016).
    pub(super) fn run_for(&self, test: usize) -> usize {
        let Some(fails) = self.fails_if_it_asks_for_a_hash(test) else { return test };
        let mirrored = test + self.program.tests.len();
        let mirrored_fails = self.fails_run(mirrored);
        if fails != mirrored_fails {
            self.journal.note(format!(
                "`{}` passes or fails by the order of objects that have no `hashCode`, which Java leaves open. A run \
                 that fails is shown.",
                self.program.tests[test]
            ));
        }
        if mirrored_fails && !fails { mirrored } else { test }
    }

    /// Whether a test fails in the usual order, if it gets to the place where the two orders part. Most never do.
    fn fails_if_it_asks_for_a_hash(&self, test: usize) -> Option<bool> {
        let switch = Pointer::to(self.program.mirrors_hashes?.into());
        let (case, mut asks) = (case_of(test), false);
        let mut machine = self.start(&case, None);
        let outcome = machine.run_covering(&mut |event, _: &Machine| asks |= event == Event::Load(switch));
        self.charge(machine.steps());
        asks.then(|| outcome.failure().is_some())
    }

    fn fails_run(&self, number: usize) -> bool {
        let case = case_of(number);
        let mut machine = self.start(&case, None);
        let outcome = machine.run_quickly(&mut ());
        self.charge(machine.steps());
        outcome.failure().is_some()
    }
}

fn case_of(number: usize) -> Case {
    Case { arguments: vec![Datum::Scalar(number as u64)], ..Case::default() }
}
