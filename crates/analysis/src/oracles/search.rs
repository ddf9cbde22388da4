//! A bounded search for one run, and the three ways in which it can end.

use crate::check::{Deepening, Depth, Formula, Searched};
use crate::generate::Shapes;
use crate::session::Session;
use faultline_encode::merged::{Inputs, Stream};
use faultline_solver::{Budget, Exhausted, Term};

/// Unless the user chooses a bound, each question gets this one, and so much work.
const USUAL_BOUND: u32 = 4;
const USUAL_WORK: u64 = 60_000_000;

pub(super) enum Finding<T> {
    /// The interpreter has replayed it.
    Found(T),
    Nothing(Depth),
    /// Why not, as a clause.
    Undecided(&'static str),
}

/// What one bound, with one choice of lengths, came to.
pub(super) enum Step<T> {
    Found(T),
    /// The runs that exceed the bound, and those of which the solver knows nothing.
    Nothing {
        cut: Term,
        unsupported: Term,
    },
    /// The solver's run did not replay.
    Doubtful,
}

/// One bound of a search.
pub(super) struct Round<'a> {
    pub(super) formula: Formula,
    /// Every program of the round gets the same.
    pub(super) inputs: Inputs,
    pub(super) shapes: &'a Shapes,
    pub(super) extra: &'a [u32],
    pub(super) bound: u32,
    pub(super) budget: &'a Budget,
}

/// `doing` completes "Ran out of time while ...".
pub(super) fn search<T>(
    session: &Session,
    doing: &str,
    mut ask: impl FnMut(&mut Round) -> Result<Step<T>, Exhausted>,
) -> Finding<T> {
    let shapes = Shapes::of(session);
    let (most, budget) = match session.request.unwind {
        Some(_) => (u32::MAX, session.budget().share(1, 2)),
        None => (USUAL_BOUND, session.budget().limit_work(USUAL_WORK)),
    };
    let (mut deepening, mut found, mut is_doubtful) = (Deepening::new(session, &shapes, &budget), None, false);
    let mut bounded = |bound, extra: &[u32], budget: &Budget| {
        let mut formula = Formula::default();
        let mut inputs = shapes.inputs(&mut formula.terms, extra);
        (inputs.stdin, inputs.nondet, inputs.uninitialised) =
            (Stream::Shared, Stream::Shared, Some(Default::default()));
        let mut round = Round { formula, inputs, shapes: &shapes, extra, bound, budget };
        match ask(&mut round)? {
            Step::Found(it) => found = Some(it),
            Step::Doubtful => is_doubtful = true,
            Step::Nothing { cut, unsupported } => {
                is_doubtful = round.formula.find(&[unsupported], budget)?.is_some();
                if !is_doubtful {
                    return Ok(round.formula.find(&[cut], budget)?.map_or(Searched::Whole, |_| Searched::Cut));
                }
            }
        }
        Ok(Searched::Done)
    };
    while deepening.step(most, &mut bounded) {}
    let depth = deepening.depth;
    if depth.exhausted == Some(Exhausted::Time) {
        session.journal.ran_out(Exhausted::Time, doing);
    }
    match (found, depth.exhausted) {
        (Some(found), _) => Finding::Found(found),
        _ if is_doubtful => Finding::Undecided("the solver cannot follow every run"),
        _ if depth.bound.is_some() => Finding::Nothing(depth),
        (_, Some(Exhausted::Time)) => Finding::Undecided("the solver ran out of time"),
        _ => Finding::Undecided("the solver used up the work allowed; choosing a bound lifts that limit"),
    }
}

/// The bound within which nothing was found, unless there is nothing to find at all.
pub(super) fn bound(depth: Depth) -> Option<u32> {
    depth.bound.filter(|_| !depth.is_exhaustive())
}

/// Ends a sentence that says "no run ...".
pub(super) fn extent(depth: Depth) -> String {
    if depth.is_exhaustive() { "(proved)".to_owned() } else { format!("within the bound (runs {})", depth.limits()) }
}
