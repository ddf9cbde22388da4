//! Matches the user's inputs and tests with the program that they are for.

mod bind;
mod expectation;
mod unbind;

pub(super) use bind::is_field;

use super::Session;
use crate::Refusable;
use crate::base::suite;
use crate::base::trial::{GIVEN_INPUT, Trial};
use faultline_api::{Expect, Field, Input, Problem, Replay, Test};
use faultline_exec::{Case, Expected, Machine, Outcome};

impl Session<'_> {
    /// The request's input if it has one, then its tests.
    pub(crate) fn trials(&self) -> Refusable<Vec<Trial>> {
        let request = self.request;
        let mut trials = Vec::new();
        if !request.input.trim().is_empty() || !request.stdin.is_empty() {
            let stdin = Some(request.stdin.clone()).filter(|text| !text.is_empty());
            let input =
                if request.input.trim().is_empty() { Input::default() } else { suite::parse_input(&request.input)? };
            let test = Test { name: GIVEN_INPUT.to_owned(), input, stdin, expect: Expect::default() };
            trials.push(self.trial(test).map_err(|message| Problem::error(Field::Input, message))?);
        }
        if !request.tests.trim().is_empty() {
            let signature = self.signature();
            let suite = suite::parse_suite(&request.tests, &signature)?;
            if let Some(note) = suite.note {
                self.journal.note(note);
            }
            let is_only_a_result = |test: &Test| test.expect.result.is_some() && test.expect.stdout.is_none();
            if signature.has_exit_status && signature.prints && suite.tests.iter().all(is_only_a_result) {
                let problem = Problem::error(Field::Tests, "The tests expect an exit status of `main`, and no output.");
                let help = "If they mean what it prints, call the column `expected output`, or in JSON `stdout`.";
                self.journal.warn_of(problem.with_help(help));
            }
            for test in suite.tests {
                let name = test.name.clone();
                trials.push(
                    self.trial(test)
                        .map_err(|message| Problem::error(Field::Tests, format!("Test {name}: {message}")))?,
                );
            }
        }
        if self.runs_unit_tests() && trials.is_empty() {
            if self.program.functions.values().any(|it| it.specified && self.program.is_own(it.span)) {
                self.journal
                    .note("Contracts are checked only on the tests' runs. To search, name a method as the entry.");
            }
            return Ok(self.unit_trials());
        } else if !self.runs_unit_tests() && !self.program.tests.is_empty() {
            self.journal.note("The JUnit tests are not run, as another function or other runs are asked for.");
        }
        // A typed input that a test has too is judged as that test is.
        if let [typed, tests @ ..] = trials.as_mut_slice()
            && typed.name == GIVEN_INPUT
            && typed.expect.is_empty()
            && let Some(twin) = tests.iter().find(|test| test.input == typed.input)
        {
            *typed = Trial { name: GIVEN_INPUT.to_owned(), ..twin.clone() };
        }
        Ok(trials)
    }

    /// Binds a test to this program. `Err` says what in it does not fit.
    pub(crate) fn trial(&self, test: Test) -> Result<Trial, String> {
        let input = Input(test.input.0.into_iter().map(|(name, value)| (name, suite::resolved(value))).collect());
        let mut case = bind::bind(self, &input)?;
        if let Some(stdin) = test.stdin {
            case.stdin = stdin.into_bytes();
        }
        case.expected = expectation::bind(self, test.expect)?;
        Ok(self.trial_of(test.name, case))
    }

    /// Names a case that the engine made, and lets the reference say what is expected of it.
    pub(crate) fn trial_of(&self, name: String, case: Case) -> Trial {
        let case = self.judged(case);
        Trial { name, input: unbind::unbind(self, &case), expect: expectation::unbind(self, &case.expected), case }
    }

    /// An input as people read it, with characters in quotes where JSON has their numbers.
    pub(crate) fn spelled(&self, input: &Input) -> Input {
        unbind::spelled(self, input)
    }

    /// If a case expects nothing, makes it expect what the reference does. The reference's own run must pass for that.
    pub(crate) fn judged(&self, mut case: Case) -> Case {
        let Some(reference) = self.reference.filter(|_| case.expected == Expected::default()) else { return case };
        let shared = Case { globals: Vec::new(), uninitialised: Default::default(), ..case.clone() };
        let mut machine = reference.start(&shared, None);
        if machine.run_quickly(&mut ()) == Outcome::Passed {
            let function = reference.function();
            let result = machine.result().filter(|_| function.name != "main");
            case.expected.result = result.map(|bits| machine.datum(bits, &function.result));
            if result.is_none() || !machine.output().is_empty() {
                expectation::expect_output(&mut case.expected, machine.output(), self.request.compare);
            }
        } else {
            self.journal
                .note("The reference program itself does not pass on some inputs. Only the contract judges those.");
        }
        self.charge(machine.steps());
        case
    }

    /// The case of a run that a report named.
    pub(crate) fn replayed_case(&self, replay: &Replay) -> Refusable<Case> {
        let test = Test { input: replay.input.clone(), expect: replay.expect.clone(), ..Test::default() };
        Ok(self.trial(test).map_err(|message| Problem::error(Field::Input, message))?.case)
    }

    /// A machine at the start of a run that a report named. Deviations that name no condition of this program are left
    /// out.
    pub(crate) fn start_replay<'m>(&'m self, case: &'m Case, replay: &Replay) -> Machine<'m> {
        let mut machine = self.start(case, replay.unwind);
        for at in replay.deviations.iter().filter_map(|at| self.condition(at)) {
            machine.deviate(at);
        }
        machine
    }
}
