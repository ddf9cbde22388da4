//! Uses the solver to find an input that meets a precondition which random inputs are unlikely to meet.

use super::{Numbers, Shapes};
use crate::base::session::Session;
use crate::services::formula::{Formula, in_range};
use faultline_encode::merged::{Encoding, Hooks, Inputs, Point, Scene, Unfolding};
use faultline_exec::Case;
use faultline_solver::{Budget, Term, Terms};
use rand::seq::SliceRandom;

const WORK: u64 = 2_000_000;
const MAX_WISHES: usize = 24;
const QUANTIFIED: u32 = 32;

/// Records the term for "the precondition is met", and stops the encoding there, since the body is not needed.
struct Entered(Term);

impl Hooks for Entered {
    fn point(&mut self, scene: &mut Scene, point: Point) {
        if point == Point::Entry && scene.depth() == 0 {
            self.0 = scene.reached();
            scene.assume(Term::FALSE);
        }
    }
}

/// Encodes a run only as far as the entry's body. Returns the encoding, and the term for "the precondition is met".
pub(super) fn encode(
    session: &Session,
    terms: &mut Terms,
    inputs: &mut Inputs,
    budget: &Budget,
) -> Option<(Encoding, Term)> {
    let (unfolding, mut entered) =
        (Unfolding::new(&session.interpreter, session.entry, QUANTIFIED), Entered(Term::FALSE));
    let encoding = unfolding.encode(terms, inputs, &mut entered, budget).ok()?;
    Some((encoding, entered.0))
}

/// Finds arguments that meet the precondition and are close to `wish`. The numbers of `wish` are taken in a random
/// order, and each is kept if the precondition still allows it.
pub(super) fn nearest(
    session: &Session,
    shapes: &Shapes,
    wish: &Case,
    numbers: &mut Numbers,
    budget: &Budget,
) -> Option<Case> {
    let (function, budget) = (session.function(), budget.limit_work(WORK));
    // Without a precondition there is nothing for the solver to meet.
    session.program.preconditions(function).next()?;
    let mut formula = Formula::default();
    let mut inputs = shapes.inputs_like(&mut formula.terms, wish);
    let (encoding, entered) = encode(session, &mut formula.terms, &mut inputs, &budget)?;
    let wished = Inputs::given(&mut formula.terms, session.program, session.entry, wish);
    let mut wishes = Vec::new();
    for ((&parameter, free), wished) in function.parameters.iter().zip(&inputs.arguments).zip(&wished.arguments) {
        let [free, wished] = [free, wished].map(|data| data.numbers(&function.locals[parameter].ty));
        wishes.extend(free.iter().zip(wished).map(|(free, wished)| formula.terms.eq(free.0, wished.0)));
    }
    wishes.shuffle(&mut numbers.random);
    let ranged = in_range(&mut formula.terms, &encoding.variables, numbers.range);
    let mut goal = vec![entered, formula.terms.not(encoding.overflowed), ranged];
    let mut model = formula.find(&goal, &budget).ok()??;
    for wish in wishes.into_iter().take(MAX_WISHES) {
        formula.prefer(wish, &mut goal, &mut model, &budget);
    }
    let model = formula.smallest(goal, model, &encoding.variables, &budget);
    Some(encoding.case(&formula.terms, &model))
}
