//! Lists all the inputs of an entry, if its types and its precondition allow only a few.

use super::{Shapes, precondition};
use crate::base::session::Session;
use crate::services::formula::{Formula, in_range};
use faultline_encode::merged::Encoding;
use faultline_exec::Case;
use faultline_ir::Scalar;
use faultline_solver::{Budget, Model, Term};
use std::ops::RangeInclusive;

/// The most combinations of values that are listed.
const MAX_SIZE: i128 = 10_000;
const WORK: u64 = 500_000;

/// A number of the input, with its type.
type Variable = (Term, Scalar);

/// A range for each number of the input. The solver has shown that the precondition allows nothing outside them.
pub(crate) struct Domain {
    formula: Formula,
    encoding: Encoding,
    /// False of the inputs that are known to break the precondition.
    may_be_allowed: Term,
    ranges: Vec<RangeInclusive<i128>>,
}

impl Domain {
    /// Returns `None` if there may be many inputs, or if they vary in shape.
    pub(crate) fn of(session: &Session, shapes: &Shapes, budget: &Budget) -> Option<Self> {
        if shapes.dimensions() > 0 || shapes.nodes_at(0).is_some() {
            return None;
        }
        let (mut formula, budget) = (Formula::default(), budget.limit_work(WORK));
        let mut inputs = shapes.inputs(&mut formula.terms, &[]);
        let (encoding, entered) = precondition::encode(session, &mut formula.terms, &mut inputs, &budget)?;
        let (may_be_allowed, variables) = (formula.terms.not(encoding.excluded), encoding.variables.clone());
        // If no run gets to the body, the encoding may have stopped in an initialiser, before it listed the variables.
        if entered == Term::FALSE || variables.iter().any(|(_, ty)| ty.is_floating()) {
            return None;
        }
        let example = formula.find(&[may_be_allowed], &budget).ok()??;
        let (mut domain, mut size) = (Self { formula, encoding, may_be_allowed, ranges: Vec::new() }, 1);
        for variable in variables {
            let range = domain.range(variable, &example, MAX_SIZE / size, &budget)?;
            size *= width(&range);
            domain.ranges.push(range);
        }
        Some(domain)
    }

    /// Every input that may meet the precondition, with the least numbers first.
    pub(crate) fn cases(&self) -> impl Iterator<Item = Case> {
        let (terms, size) = (&self.formula.terms, self.ranges.iter().map(width).product());
        let models = (0..size).map(|position| self.model_at(position));
        let allowed = models.filter(|model| terms.evaluate(self.may_be_allowed, model) != 0);
        allowed.map(|model| self.encoding.case(terms, &model))
    }

    /// Reads a position as a number with one digit for each range.
    fn model_at(&self, mut position: i128) -> Model {
        let mut model = Model::default();
        for (&(variable, ty), range) in self.encoding.variables.iter().zip(&self.ranges) {
            model.set(variable, ty.cast(range.start() + position % width(range)));
            position /= width(range);
        }
        model
    }

    /// The values that a variable may have, unless there are more than `most`. `example` is an allowed input.
    fn range(
        &mut self,
        variable: Variable,
        example: &Model,
        most: i128,
        budget: &Budget,
    ) -> Option<RangeInclusive<i128>> {
        let (term, ty) = variable;
        let range = if ty == Scalar::Bool {
            0..=1
        } else {
            let (known, (least, greatest)) = (ty.integer(example.get(term)), ty.range());
            let below = reach(most, |gap| self.allows(variable, (least, known - gap), budget))?;
            let above = reach(most, |gap| self.allows(variable, (known + gap, greatest), budget))?;
            known - below..=known + above
        };
        (width(&range) <= most).then_some(range)
    }

    /// Whether the variable may lie between two numbers. It may if the solver cannot tell.
    fn allows(&mut self, variable: Variable, between: (i128, i128), budget: &Budget) -> bool {
        let is_between = in_range(&mut self.formula.terms, &[variable], Some(between));
        self.formula.may_hold(&[self.may_be_allowed, is_between], budget)
    }
}

fn width(range: &RangeInclusive<i128>) -> i128 {
    range.end() - range.start() + 1
}

/// Finds by bisection how far values reach in one direction. Returns `None` if they reach as far as `too_far`.
fn reach(mut too_far: i128, mut reaches: impl FnMut(i128) -> bool) -> Option<i128> {
    if reaches(too_far) {
        return None;
    }
    let mut reached = 0;
    while reached + 1 < too_far {
        let middle = reached.midpoint(too_far);
        if reaches(middle) {
            reached = middle;
        } else {
            too_far = middle;
        }
    }
    Some(reached)
}
