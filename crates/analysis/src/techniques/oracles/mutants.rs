//! Makes the mutants, and runs each on the pool under every oracle.

use super::oracle::Kind;
use super::search::Finding;
use super::study::Study;
use super::subject::{Run, Subject};
use super::suite::{Sample, Suite};
use crate::base::order::Order;
use crate::base::session::Session;
use crate::services::contract_text::relied_on;
use crate::services::mutate::{self, Mutation, Parsed};
use faultline_exec::{Case, Outcome};
use faultline_ir::Span;
use rand::{SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

/// A mutant is taken to be endless once it has run `SLOWDOWN` times the program's steps, and `SPARE_STEPS` more.
const SLOWDOWN: u64 = 8;
const SPARE_STEPS: u64 = 200;
/// The first time that a mutant seems endless, it is run again with this many spare steps. If it then ends, its later
/// runs get as many.
pub(super) const PATIENCE: u64 = 20_000;

pub(super) struct Tried {
    pub(super) mutation: Mutation,
    pub(super) subject: Subject,
    /// The mutant's runs, one for each input of the pool.
    pub(super) trials: Vec<Compared>,
    /// The solver's answer. It is asked only about a mutant that behaves as the program does on the whole pool.
    pub(super) solved: Option<Finding<(Case, Compared)>>,
}

/// A mutant's run beside the program's.
pub(super) struct Compared {
    pub(super) run: Run,
    /// For each oracle, whether it fails the mutant's run and passes the program's.
    pub(super) kills: Vec<bool>,
    pub(super) is_correct: bool,
    /// A caller could tell the two runs apart.
    pub(super) shows: bool,
}

impl Compared {
    pub(super) fn new(study: &Study, mutant: &Subject, sample: &Sample, spare_steps: u64) -> Self {
        let (own, run) = (&sample.run, study.run(mutant, &sample.case, SLOWDOWN * sample.run.steps + spare_steps));
        // A run that an assumption rules out does not count, so no oracle fails it.
        let is_run = !matches!(run.outcome, Outcome::Excluded(_));
        let fails = |kind: &Kind| is_run && !study.passes(kind, &run, Some(own)) && study.passes(kind, own, Some(own));
        let is_correct = !fails(&Kind::Specification);
        let differs = run.printed != own.printed || study.differing_output(&run, own).is_some();
        let shows = !is_correct || is_run && differs;
        Self { kills: study.oracles.iter().map(|oracle| fails(&oracle.kind)).collect(), is_correct, shows, run }
    }

    pub(super) fn seems_endless(&self) -> bool {
        self.run.fault().is_some_and(|fault| fault.is_endless())
    }
}

impl Tried {
    pub(super) fn is_equivalent(&self) -> bool {
        matches!(self.solved, Some(Finding::Nothing(_)))
    }

    /// The tests on which an oracle kills it.
    pub(super) fn killers(&self, oracle: usize, suite: &Suite) -> impl Iterator<Item = usize> {
        (0..suite.tests).filter(move |&test| self.trials[test].kills[oracle])
    }
}

/// Makes and runs at most `most` mutants, and returns them in the order of the source.
pub(super) fn try_all(study: &Study, suite: &Suite, most: usize) -> Vec<Tried> {
    let (session, mut tried) = (study.session, Vec::new());
    let (source, mut candidates) = (session.places.source, candidates(session));
    candidates.shuffle(&mut ChaCha8Rng::seed_from_u64(session.request.seed));
    let total = candidates.len();
    for mutation in candidates {
        if tried.len() == most {
            session.journal.note(format!("These {most} mutants are a sample, of {total} possible edits."));
            break;
        }
        session.journal.progress(|| "Running mutants".to_owned(), tried.len() as u64, Some(total.min(most) as u64));
        let subject = Subject::compile(session, &mutation.apply(source), &study.typed, &study.variables);
        let Some(subject) = subject.ok().filter(|it| it.conditions.len() == study.original.conditions.len()) else {
            continue;
        };
        let trials = run_pool(study, suite, &subject);
        if let Err(exhausted) = session.check_budget() {
            session.journal.ran_out(exhausted, "running the mutants");
            break;
        }
        tried.push(Tried { mutation, subject, trials, solved: None });
    }
    if total == 0 {
        session.journal.note("No mutation operator applies to this program, so power cannot be measured.");
    }
    tried.order_by(|a, b| (a.mutation.span, &a.mutation.text).cmp(&(b.mutation.span, &b.mutation.text)));
    tried
}

fn run_pool(study: &Study, suite: &Suite, mutant: &Subject) -> Vec<Compared> {
    let (mut spare_steps, mut was_patient) = (SPARE_STEPS, false);
    let mut trials = Vec::new();
    for sample in suite.pool.iter().take_while(|_| study.session.check_budget().is_ok()) {
        let mut compared = Compared::new(study, mutant, sample, spare_steps);
        if compared.seems_endless() && !was_patient {
            was_patient = true;
            compared = Compared::new(study, mutant, sample, PATIENCE);
            spare_steps = if compared.seems_endless() { SPARE_STEPS } else { PATIENCE };
        }
        trials.push(compared);
    }
    trials
}

/// The name that mutation testing has for an edit. Repair's other edits are not among its operators.
pub(super) fn operator(kind: mutate::Kind) -> Option<&'static str> {
    use mutate::Kind::*;
    Some(match kind {
        Relational => "relational operator",
        Arithmetic => "arithmetic operator",
        Logical => "logical operator",
        Constant | InitialValue => "constant",
        Index => "index",
        Variable => "variable",
        Negation => "negated condition",
        Statement => "deleted statement",
        Branch | Order | Term | Type | Text => return None,
    })
}

/// The edits of the code that the entry may run. Code that its contract relies on is spared.
fn candidates(session: &Session) -> Vec<Mutation> {
    let (source, mut spared) = (session.places.source, relied_on(session));
    spared.extend(uncalled(session));
    let mut all = mutate::mutations(&Parsed::of(session, source).outline());
    all.retain(|it| operator(it.kind).is_some() && !spared.iter().any(|span| span.contains(it.span)));
    all
}

fn uncalled(session: &Session) -> Vec<Span> {
    let program = session.program;
    let called = program.called_from([session.entry, program.initialiser]);
    program.functions.iter().filter(|(id, _)| !called.contains(id)).map(|(_, function)| function.span).collect()
}
