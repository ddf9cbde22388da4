//! The kill matrix: for each mutant, the tests on which it does not do what the program does.

use super::Edits;
use crate::base::order::Order;
use crate::base::session::Session;
use crate::services::bench::{Bench, Entry};
use crate::services::explain;
use crate::services::mutate::Mutation;
use faultline_api::{FailureKind, ScoredMutant};
use faultline_exec::{Crash, Datum, Fault, Outcome, Pointer};
use rustc_hash::FxHashMap;

const MAX_FAILING: usize = 20;
const MAX_PASSING: usize = 60;
const MAX_MUTANTS: usize = 600;

pub(crate) struct Matrix {
    /// The names of the tests. The first `failing` of them fail.
    pub(super) tests: Vec<String>,
    pub(super) failing: usize,
    /// They have no scores yet.
    pub(super) mutants: Vec<ScoredMutant>,
}

/// All that a test can see of a run.
#[derive(PartialEq)]
struct Behaviour {
    failure: Option<FailureKind>,
    /// What an exception says, which for a unit test has the value that it got.
    message: Option<String>,
    values: Vec<Option<Datum>>,
    output: Vec<u8>,
}

impl Matrix {
    /// It keeps to the budget of `within`, and says there what it left out.
    pub(crate) fn of(bench: &Bench, edits: Edits, within: &Session) -> Self {
        let session = bench.session;
        let [failing, passing] = [(true, MAX_FAILING), (false, MAX_PASSING)].map(|(fails, most)| {
            let all = Vec::from_iter(bench.entries.iter().filter(|entry| entry.fails == fails));
            Vec::from_iter(all.iter().copied().step_by(all.len().div_ceil(most).max(1)))
        });
        let entries = [&failing[..], &passing].concat();
        let tests = entries.iter().map(|entry| entry.trial.name.clone()).collect();
        let mut matrix = Self { tests, failing: failing.len(), mutants: Vec::new() };
        if failing.is_empty() {
            return matrix;
        }
        let (edits, source) = (in_turns(edits(bench)), session.places.source);
        if entries.len() < bench.entries.len() {
            within.journal.note(format!("The mutants were run on a sample of the {} tests.", bench.entries.len()));
        }
        let own = Vec::from_iter(entries.iter().map(|entry| Behaviour::of(session, entry)));
        for (done, edit) in (0..).zip(&edits) {
            if matrix.mutants.len() == MAX_MUTANTS {
                within
                    .journal
                    .note(format!("Of {} possible mutants, the smallest of each line were run.", edits.len()));
                break;
            }
            session.journal.progress(|| "Running mutants".to_owned(), done, Some(edits.len() as u64));
            if let Err(exhausted) = within.check_budget() {
                within.journal.ran_out(exhausted, "running the mutants");
                break;
            }
            let Some(compilation) = bench.compile(&edit.apply(source)) else { continue };
            let (variant, mut killed_by, mut turns) = (bench.variant(&compilation), Vec::new(), Vec::new());
            for (test, (entry, own)) in entries.iter().zip(&own).enumerate() {
                let behaviour = Behaviour::of(&variant, entry);
                killed_by.extend((behaviour != *own).then_some(test));
                turns.extend((behaviour.failure.is_some() != own.failure.is_some()).then_some(test));
            }
            let description = edit.description(source);
            matrix.mutants.push(ScoredMutant { line: edit.line, description, killed_by, turns, score: 0.0 });
        }
        matrix
    }
}

/// Each line's first edit, then each line's second, and so on. So every line has some mutants if not all can be run.
fn in_turns(mut edits: Vec<Mutation>) -> Vec<Mutation> {
    let mut counts = FxHashMap::<u32, u32>::default();
    edits.order_by_cached_key(|edit| *counts.entry(edit.line).and_modify(|count| *count += 1).or_default());
    edits
}

impl Behaviour {
    fn of(session: &Session, entry: &Entry) -> Self {
        let case = entry.case(session);
        let mut machine = session.interpreter.start(session.entry, &case, entry.limits);
        let outcome = machine.run_quickly(&mut ());
        session.charge(machine.steps());
        let failure = match outcome {
            Outcome::Passed => None,
            Outcome::Failed(failure) => Some(explain::kind(&machine, failure)),
            _ => Some(FailureKind::Crash),
        };
        let message = match outcome.failure().map(|it| it.fault) {
            // How far a run had got when it was stopped says nothing of it.
            Some(fault) if fault.is_endless() => {
                return Self { failure, message: None, values: Vec::new(), output: Vec::new() };
            }
            Some(Fault::Crash(Crash::Thrown(it), _)) => {
                machine.memory().message(session.program, Pointer::to(it).bits())
            }
            _ => None,
        };
        let (function, message) = (session.function(), message.map(|text| machine.memory().java_string(text)));
        let result = machine.result().map(|bits| machine.datum(bits, &function.result));
        let values =
            (0..function.parameters.len()).map(|position| machine.argument(position)).chain([result]).collect();
        Self { failure, message, values, output: machine.output().to_vec() }
    }
}
