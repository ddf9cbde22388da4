//! The program, its specification and its oracles, and what each of these says of a run.

use super::oracle::{self, Condition, Kind, Oracle};
use super::outputs::{Output, Source};
use super::subject::{Run, Subject, has_assertions};
use super::variables::Variables;
use crate::Refusable;
use crate::base::session::Session;
use crate::base::trial::values;
use faultline_api::{Field, Input, OracleOptions, Problem};
use faultline_exec::{Case, Expected};
use faultline_ir::{Instr, Type};
use std::ops::Range;

pub(super) struct Study<'a> {
    pub(super) session: &'a Session<'a>,
    pub(super) oracles: Vec<Oracle>,
    pub(super) typed: Vec<Condition>,
    pub(super) variables: Variables,
    pub(super) outputs: Vec<Output>,
    pub(super) prints: bool,
    pub(super) original: Subject,
    pub(super) reference: Option<Subject>,
}

impl<'a> Study<'a> {
    pub(super) fn new(session: &'a Session<'a>, texts: &[String]) -> Refusable<Self> {
        let (program, entry) = (session.program, session.entry);
        let (variables, outputs) = (Variables::of(program, entry), Output::all(session));
        let prints = program.instrs().any(|instr| matches!(instr, Instr::Print { .. }));
        refuse_unfit(session, prints || outputs.iter().any(|output| output.is_changed))?;
        let mut texts: Vec<_> = texts.iter().filter(|text| !text.trim().is_empty()).cloned().collect();
        if texts.is_empty() {
            texts = oracle::offered(session, has_assertions(program, entry));
        }
        let (mut typed, mut oracles) = (Vec::new(), Vec::new());
        for text in &texts {
            oracles.push(oracle::parse(session, &variables, text, &mut typed)?);
        }
        if !oracles.iter().any(|oracle| matches!(oracle.kind, Kind::Specification)) {
            let [.., specification] = OracleOptions::NAMED;
            oracles.push(oracle::parse(session, &variables, specification, &mut typed)?);
        }
        let original = Subject::compile(session, session.places.source, &typed, &variables)?;
        let reference = session.reference.map(|it| Subject::new(it.program.clone(), it.entry, Vec::new(), &variables));
        Ok(Self { session, oracles, typed, variables, outputs, prints, original, reference })
    }

    /// The conditions that are the contract.
    pub(super) fn contract(&self) -> Range<usize> {
        self.typed.len()..self.original.conditions.len()
    }

    /// Whether a correct run must have the expected outputs.
    pub(super) fn is_specified_by_program(&self) -> bool {
        !self.session.runs_unit_tests() && (self.reference.is_some() || self.contract().is_empty())
    }

    pub(super) fn specification(&self) -> String {
        let sentence = match (self.contract().is_empty(), &self.reference) {
            _ if self.session.runs_unit_tests() => "A run is correct if it passes its JUnit test.",
            (false, None) => "A run is correct if it meets the contract.",
            (false, Some(_)) => "A run is correct if it meets the contract and agrees with the reference.",
            (true, Some(_)) => "A run is correct if it agrees with the reference.",
            (true, None) => {
                "With no `ensures` clause and no reference, a run is correct if it agrees with this program."
            }
        };
        sentence.to_owned()
    }

    /// Whether an output has an expected value. With a reference, only some do: it has globals of its own, and may use
    /// its arguments as scratch space.
    pub(super) fn is_expected(&self, output: &Output) -> bool {
        self.reference.is_none()
            || match output.source {
                Source::Result => true,
                Source::Argument(_) => self.session.function().result == Type::Void,
                Source::Global(_) => false,
            }
    }

    pub(super) fn run(&self, subject: &Subject, case: &Case, steps: u64) -> Run {
        let run = subject.run(case, &self.outputs, steps, None);
        self.session.charge(run.steps);
        run
    }

    /// The expected run: the program's own, with the outputs of the reference if there is one. It is `None` if the run
    /// that gives the outputs does not end well.
    pub(super) fn expected(&self, case: &Case, own: &Run, steps: u64) -> Option<Run> {
        let Some(reference) = &self.reference else { return own.ends_well().then(|| own.clone()) };
        let shared = Case { globals: Vec::new(), ..case.clone() };
        let comparable = self.outputs.iter().take_while(|output| self.is_expected(output)).count();
        let Run { outcome, outputs, printed, overflowed, .. } =
            reference.run(&shared, &self.outputs[..comparable], steps, None);
        Some(Run { outcome, outputs, printed, overflowed, ..own.clone() }).filter(Run::ends_well)
    }

    /// The first output, among the `wanted`, in which two runs differ.
    fn difference(&self, a: &Run, b: &Run, wanted: impl Fn(&Output) -> bool) -> Option<usize> {
        self.outputs.iter().zip(a.outputs.iter().zip(&b.outputs)).position(|(output, values)| {
            wanted(output) && !matches!(values, (Some(a), Some(b)) if a.matches(b, &output.ty)) && values.0 != values.1
        })
    }

    pub(super) fn differing_output(&self, a: &Run, b: &Run) -> Option<usize> {
        self.difference(a, b, |_| true)
    }

    pub(super) fn has_expected_outputs(&self, run: &Run, expected: &Run) -> bool {
        run.printed == expected.printed && self.difference(run, expected, |it| self.is_expected(it)).is_none()
    }

    /// Whether an oracle passes a run. If there is no `expected` run, every comparison with it counts as passed.
    pub(super) fn passes(&self, oracle: &Kind, run: &Run, expected: Option<&Run>) -> bool {
        let all_hold = |conditions: Range<usize>| run.holds[conditions].iter().all(|&holds| holds);
        let agrees = || expected.is_none_or(|expected| self.has_expected_outputs(run, expected));
        run.ends_well()
            && match oracle {
                Kind::Assertions => run.meets_assertions,
                Kind::Conditions(conditions) => all_hold(conditions.clone()),
                Kind::Specification if self.session.runs_unit_tests() => run.meets_assertions,
                Kind::Specification => all_hold(self.contract()) && (!self.is_specified_by_program() || agrees()),
                Kind::Expected { outputs, variables } => {
                    let is_same = |&it: &usize| expected.is_none_or(|other| other.histories[it] == run.histories[it]);
                    (!outputs || agrees()) && variables.iter().all(is_same)
                }
            }
    }

    pub(super) fn counts(&self, run: &Run) -> bool {
        !run.overflowed || self.session.request.wrap_around
    }

    pub(super) fn input(&self, case: &Case) -> Input {
        // A case that expects nothing would make `trial_of` run the reference, so this one is made to expect something.
        let expected = Expected { stdout: Some(Vec::new()), ..Expected::default() };
        self.session.trial_of(String::new(), Case { expected, ..case.clone() }).input
    }

    pub(super) fn output(&self, run: &Run) -> Input {
        let semantics = self.session.program.semantics();
        let values = self.outputs.iter().zip(&run.outputs).filter(|(output, _)| output.is_changed);
        let named =
            values.filter_map(|(it, value)| Some((it.name.clone(), values::json(value.as_ref()?, &it.ty, semantics))));
        Input(named.collect())
    }
}

fn refuse_unfit(session: &Session, has_outputs: bool) -> Result<(), Problem> {
    let (program, function) = (session.program, session.function());
    if program.instrs().any(|instr| matches!(instr, Instr::Thread { .. })) {
        let message = "Oracles are compared on programs with one thread, whose input decides the run.";
        return Err(Problem::error(Field::Source, message));
    }
    if has_outputs || session.runs_unit_tests() {
        return Ok(());
    }
    let message = format!("Oracles need an output to judge, and `{}` has none.", function.name);
    let help = "Choose an entry that returns a value, prints, or changes an array or a field. Give it an `ensures` \
        clause or a reference program, to say which runs are correct.";
    Err(Problem::error(Field::Source, message).with_help(help))
}

/// Names an input within a sentence, as in "for i = 0, j = 1".
pub(super) fn for_input(input: &Input) -> String {
    if input.0.is_empty() {
        "with no input".to_owned()
    } else {
        format!("for `{}`", values::shortened(&input.to_string()))
    }
}
