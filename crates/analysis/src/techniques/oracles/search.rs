//! A bounded search for one run, and the three ways in which it can end.

use crate::base::session::Session;
use crate::services::deepening::{Deepening, Depth, Searched};
use crate::services::formula::Formula;
use crate::services::generate::Shapes;
use faultline_encode::merged::{Inputs, Stream};
use faultline_solver::{Budget, Exhausted, Term};

/// Unless the user chooses a bound, each question is searched up to this bound, and with at most `USUAL_WORK`.
const USUAL_BOUND: u32 = 4;
const USUAL_WORK: u64 = 25_000_000;

pub(super) enum Finding<T> {
    /// A run was found, and the interpreter has replayed it.
    Found(T),
    Nothing(Depth),
    /// The search could not decide. The text says why, as a clause that can go in a sentence.
    Undecided(&'static str),
}

/// The result of searching with one bound and one choice of array lengths.
pub(super) enum Step<T> {
    Found(T),
    Nothing(Gaps),
    /// The solver's run did not replay, for this reason.
    Doubtful(&'static str),
}

/// Terms that say which runs a search that found nothing has covered, and which it has missed.
pub(super) struct Gaps {
    /// True of the runs that the search has covered.
    pub(super) seen: Term,
    pub(super) cut: Term,
    pub(super) unsupported: Term,
}

pub(super) const CANNOT_FOLLOW: &str = "the solver cannot follow every run";

/// What a search works with for one bound and one choice of array lengths.
pub(super) struct Round<'a> {
    pub(super) formula: Formula,
    /// The inputs. Every program that is encoded in this round gets the same ones, so that their runs can be compared.
    pub(super) inputs: Inputs,
    pub(super) shapes: &'a Shapes,
    pub(super) extra: &'a [u32],
    pub(super) bound: u32,
    pub(super) budget: &'a Budget,
}

/// Calls `ask` with ever larger bounds until it finds a run or the search ends. `doing` completes the sentence "Ran out
/// of time while ...".
pub(super) fn search<T>(
    session: &Session,
    (doing, budget): (&str, &Budget),
    mut ask: impl FnMut(&mut Round) -> Result<Step<T>, Exhausted>,
) -> Finding<T> {
    let (shapes, is_chosen) = (Shapes::of(session), session.request.unwind.is_some());
    // One hard question must leave time for the others, and for the mutants.
    let budget = budget.share(1, 2);
    let budget = if is_chosen { budget } else { budget.limit_work(USUAL_WORK) };
    let (mut deepening, mut state) =
        (Deepening::new(session, &shapes, &budget), State { found: None, doubt: None, saw_a_run: false });
    // As long as every run exceeds the bound, finding nothing proves nothing, so the bound may grow past the usual one.
    loop {
        let most = if is_chosen || !state.saw_a_run { u32::MAX } else { USUAL_BOUND };
        let has_tried = deepening.step(most, |bound, extra, budget| {
            let mut round = Round::new(&shapes, extra, bound, budget);
            state.record(ask(&mut round)?, &mut round)
        });
        if !has_tried {
            break;
        }
    }
    let depth = deepening.depth;
    if depth.exhausted == Some(Exhausted::Time) {
        session.journal.ran_out(Exhausted::Time, doing);
    }
    match (state.found, state.doubt, depth.exhausted) {
        (Some(found), ..) => Finding::Found(found),
        (_, Some(doubt), _) => Finding::Undecided(doubt),
        _ if depth.bound.is_some() && state.saw_a_run => Finding::Nothing(depth),
        (.., Some(Exhausted::Time)) => Finding::Undecided("the solver ran out of time"),
        (.., None) if !depth.gave_up => Finding::Undecided("no run ends well within the bound"),
        _ => Finding::Undecided("the solver used up the work allowed; choosing a bound lifts that limit"),
    }
}

impl<'a> Round<'a> {
    fn new(shapes: &'a Shapes, extra: &'a [u32], bound: u32, budget: &'a Budget) -> Self {
        let mut formula = Formula::default();
        let mut inputs = shapes.inputs(&mut formula.terms, extra);
        (inputs.stdin, inputs.nondet, inputs.uninitialised) =
            (Stream::Shared, Stream::Shared, Some(Default::default()));
        Self { formula, inputs, shapes, extra, bound, budget }
    }

    fn allows(&mut self, condition: Term) -> Result<bool, Exhausted> {
        Ok(self.formula.find(&[condition], self.budget)?.is_some())
    }
}

struct State<T> {
    found: Option<T>,
    doubt: Option<&'static str>,
    saw_a_run: bool,
}

impl<T> State<T> {
    fn record(&mut self, step: Step<T>, round: &mut Round) -> Result<Searched, Exhausted> {
        match step {
            Step::Found(found) => self.found = Some(found),
            // A larger bound may still give a run that replays.
            Step::Doubtful(doubt) => (self.doubt, self.saw_a_run) = (Some(doubt), true),
            Step::Nothing(Gaps { seen, cut, unsupported }) => {
                if round.allows(unsupported)? {
                    self.doubt = Some(CANNOT_FOLLOW);
                }
                let is_cut = round.allows(cut)?;
                self.saw_a_run = self.saw_a_run || round.allows(seen)?;
                return Ok(if is_cut { Searched::Cut } else { Searched::Whole });
            }
        }
        Ok(if self.found.is_some() { Searched::Done } else { Searched::Cut })
    }
}

/// The bound within which nothing was found. It is `None` if the search covered every run, so that no bound applies.
pub(super) fn bound(depth: Depth) -> Option<u32> {
    depth.bound.filter(|_| !depth.is_exhaustive())
}

/// Says how far the search went, in words that end a sentence of the form "no run ...".
pub(super) fn extent(depth: Depth) -> String {
    if depth.is_exhaustive() { "(proved)".to_owned() } else { format!("within the bound (runs {})", depth.limits()) }
}
