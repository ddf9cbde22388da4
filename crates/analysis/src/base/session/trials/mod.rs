//! Matches the user's inputs and tests with the program that they are for.

mod bind;
mod unbind;

use super::Session;
use crate::Refusable;
use crate::base::suite;
use crate::base::trial::{GIVEN_INPUT, Trial, values};
use faultline_api::{Expect, Field, Input, Problem, Replay, Test};
use faultline_exec::{Case, Expected, Machine, Outcome};
use faultline_ir::Type;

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
            let suite = suite::parse_suite(&request.tests)?;
            if let Some(note) = suite.skipped {
                self.journal.note(note);
            }
            for test in suite.tests {
                let name = test.name.clone();
                trials.push(
                    self.trial(test)
                        .map_err(|message| Problem::error(Field::Tests, format!("Test {name}: {message}")))?,
                );
            }
        }
        Ok(trials)
    }

    /// Binds a test to this program. `Err` says what in it does not fit.
    pub(crate) fn trial(&self, test: Test) -> Result<Trial, String> {
        let mut case = bind::bind(self, &test.input)?;
        if let Some(stdin) = test.stdin {
            case.stdin = stdin.into_bytes();
        }
        let result = test.expect.result.as_ref().map(|value| match &self.function().result {
            Type::Void => Err(format!("A result is expected, but `{}` returns nothing.", self.function().name)),
            ty => values::datum(value, ty, None).map_err(|reason| format!("The expected result {reason}.")),
        });
        case.expected = Expected { result: result.transpose()?, stdout: test.expect.stdout.map(String::into_bytes) };
        Ok(self.trial_of(test.name, case))
    }

    /// Names a case that the engine made, and lets the reference say what is expected of it.
    pub(crate) fn trial_of(&self, name: String, case: Case) -> Trial {
        let case = self.judged(case);
        let ty = &self.function().result;
        let expect = Expect {
            result: case.expected.result.as_ref().map(|datum| values::json(datum, ty, self.program.semantics())),
            stdout: case.expected.stdout.as_deref().map(|bytes| String::from_utf8_lossy(bytes).into_owned()),
        };
        Trial { name, input: unbind::unbind(self, &case), expect, case }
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
            case.expected.stdout =
                (result.is_none() || !machine.output().is_empty()).then(|| machine.output().to_vec());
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
