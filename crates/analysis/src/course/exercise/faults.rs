//! Faults for a course: mutants of a correct program that have been seen to fail.

use super::{metered, slips, with_variant};
use crate::Refusable;
use crate::base::order::Order;
use crate::base::session::Session;
use crate::base::trial::Trial;
use crate::services::check::search::{Found, search};
use crate::services::contract_text::relied_on;
use crate::services::mutate::{Mutation, Parsed, Slip, mutations};
use crate::services::run::run_one;
use crate::services::specification::judges_other_inputs;
use faultline_api::{Input, Request};
use rand::{SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use std::collections::{BTreeMap, BTreeSet};

/// The steps spent on showing that one program fails.
const SEARCH_WORK: u64 = 5_000_000;

/// Finds an input that fails, with a description of what goes wrong. The tests are tried first.
pub(crate) fn failing_input(session: &Session) -> Refusable<Option<(Input, String)>> {
    let failure = |trial: &Trial| Some((trial.input.clone(), run_one(session, trial)?.result.failure?.message));
    let trials = session.trials()?;
    let given = trials.iter().take_while(|_| session.check_budget().is_ok()).find_map(failure);
    // If the tests are the whole specification, no other input is looked for.
    if given.is_some() || !(judges_other_inputs(session) || trials.is_empty()) {
        return Ok(given);
    }
    Ok(match search(session, &session.budget().limit_work(SEARCH_WORK)) {
        Found::Failure(trial) => failure(&trial),
        Found::Nothing(_) => None,
    })
}

/// An input on which a mutant fails, by what judges the `correct` program.
pub(crate) fn exposing_input(correct: &Request, mutant: &str) -> Option<Input> {
    let found = metered(correct, |session| with_variant(session, mutant, failing_input)?);
    found.ok().flatten().map(|(input, _)| input)
}

/// The mutations to try, shuffled by the seed. The order takes each line in turn, so that students who sit next to each
/// other get different faults.
pub(crate) fn candidates(session: &Session) -> Vec<Mutation> {
    let (source, reserved) = (session.places.source, relied_on(session));
    let parsed = Parsed::of(session, source);
    let outline = parsed.outline();
    let mut all = mutations(&outline);
    slips::add_to(&mut all, &outline);
    // A student answers with one line, so a fault must stay within one. Of two that are exchanged, either is right.
    let fits = |it: &Mutation| it.span.text(source).matches('\n').count() <= usize::from(it.slip == Some(Slip::Order));
    all.retain(|it| fits(it) && !reserved.iter().any(|span| span.contains(it.span)));
    all.shuffle(&mut ChaCha8Rng::seed_from_u64(session.request.seed));
    let mut taken = BTreeMap::<u32, u32>::new();
    let mut turns = Vec::new();
    for mutation in all {
        let count = taken.entry(mutation.line).or_default();
        turns.push((*count, mutation));
        *count += 1;
    }
    turns.order_by_key(|(turn, _)| *turn);
    turns.into_iter().map(|(_, mutation)| mutation).collect()
}

/// Remembers the mutants that were tried. Those that differ only in white space are the same.
#[derive(Default)]
pub(crate) struct Seen(BTreeSet<String>);

impl Seen {
    pub(crate) fn is_new(&mut self, mutant: &str) -> bool {
        self.0.insert(mutant.split_whitespace().collect())
    }
}
