//! Whether another input fails in the same way as the one that is being shrunk.

use crate::base::session::Session;
use crate::services::explain;
use crate::services::specification::judges_itself;
use crate::services::unfilled::runs_short_of_input;
use faultline_api::{FailureKind, Field, Problem, TrialOutcome};
use faultline_exec::{Case, Crash, Expected, Failure, Fault, Limits, Machine, Outcome, Pointer};
use faultline_ir::ClassId;
use std::mem::{Discriminant, discriminant};

/// A trial is stopped after ten times the steps of the failing run, and this many more.
const SPARE_STEPS: u64 = 100_000;

/// What two failures must share to be the same.
#[derive(Clone, Copy, PartialEq)]
struct Way {
    pub(super) kind: FailureKind,
    crash: Option<Discriminant<Crash>>,
    exception: Option<ClassId>,
    /// A run that never ends is stopped at no line in particular.
    line: Option<u32>,
}

impl Way {
    pub(super) fn of(session: &Session, machine: &Machine, failure: Failure) -> Self {
        let crash = if let Fault::Crash(crash, _) = failure.fault { Some(crash) } else { None };
        let thrown = if let Some(Crash::Thrown(exception)) = crash { Some(Pointer::to(exception)) } else { None };
        Self {
            kind: explain::kind(machine, failure),
            crash: crash.as_ref().map(discriminant),
            exception: thrown.and_then(|it| machine.memory().class_of(session.program, it)),
            line: (!failure.fault.is_endless()).then(|| session.places.line(failure.at.site)),
        }
    }
}

pub(crate) struct Judge<'a> {
    session: &'a Session<'a>,
    way: Way,
    limits: Limits,
    /// The failing run itself asks for input that is not there, so a trial may too.
    may_run_short: bool,
}

impl<'a> Judge<'a> {
    pub(crate) fn new(session: &'a Session<'a>, failing: &Case) -> Result<Self, Problem> {
        let case = session.judged(Case { expected: Expected::default(), ..failing.clone() });
        let mut machine = session.start(&case, None);
        let Some(failure) = machine.run_quickly(&mut ()).failure() else {
            let (message, help) = match session.reference {
                Some(_) => {
                    ("The reference program does not tell this run from a right one.", "Check it against the test.")
                }
                None => (
                    "A test says what is expected only of its own input, so nothing can judge a smaller one.",
                    "Give a reference program, a contract or an `assert` that this run breaks.",
                ),
            };
            return Err(Problem::error(Field::Source, message).with_help(help));
        };
        let steps = if failure.fault == Fault::StepLimit { u64::MAX } else { 10 * machine.steps() + SPARE_STEPS };
        let limits = Limits { steps: steps.min(session.limits().steps), ..session.limits() };
        let (way, may_run_short) = (Way::of(session, &machine, failure), runs_short_of_input(session, &case, limits));
        Ok(Self { session, way, limits, may_run_short })
    }

    /// With the reason, if it is unresolved.
    pub(crate) fn outcome(&self, case: &Case) -> (TrialOutcome, String) {
        let (session, unresolved) = (self.session, |reason: &str| (TrialOutcome::Unresolved, reason.to_owned()));
        let case = session.judged(Case { expected: Expected::default(), ..case.clone() });
        let mut machine = session.interpreter.start(session.entry, &case, self.limits);
        let outcome = machine.run_quickly(&mut ());
        session.charge(machine.steps());
        let needs_reference = matches!(self.way.kind, FailureKind::WrongResult | FailureKind::WrongOutput);
        match outcome {
            Outcome::Excluded(_) => unresolved("it breaks a precondition or an assumption"),
            Outcome::Cut | Outcome::TooLarge(_) => unresolved("the run could not be finished"),
            Outcome::Passed if needs_reference && case.expected == Expected::default() && !judges_itself(session) => {
                unresolved("the reference program fails on it")
            }
            _ if !self.may_run_short && runs_short_of_input(session, &case, self.limits) => {
                unresolved("a read does not find what it asks for")
            }
            Outcome::Passed => (TrialOutcome::Passes, String::new()),
            Outcome::Failed(failure) if Way::of(session, &machine, failure) == self.way => {
                (TrialOutcome::Fails, String::new())
            }
            Outcome::Failed(failure) => {
                unresolved(&format!("it fails otherwise: {}", explain::message(session, &machine, failure)))
            }
        }
    }
}
