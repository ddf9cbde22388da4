//! Moving a model towards values that a person would pick.

use super::{Outcome, Solver};
use crate::{Budget, Exhausted, Model, Sort, Term, Terms};

/// A value that a variable should be close to.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    pub variable: Term,
    pub near: u64,
    pub signed: bool,
}

impl Target {
    fn number(&self, sort: Sort, bits: u64) -> i128 {
        if self.signed { sort.signed(bits).into() } else { (bits & sort.mask()).into() }
    }

    fn distance(&self, sort: Sort, model: &Model) -> i128 {
        (self.number(sort, model.get(self.variable)) - self.number(sort, self.near)).abs()
    }

    /// That the variable is at most `below` under the target, and at most `above` over it.
    fn within(&self, terms: &mut Terms, below: i128, above: i128) -> Term {
        let sort = terms.sort(self.variable);
        let (least, greatest) = if self.signed { (sort.least(), sort.greatest()) } else { (0, sort.mask().into()) };
        let near = self.number(sort, self.near);
        let ends = [(near - below).max(least), (near + above).min(greatest)];
        let [low, high] = ends.map(|end| terms.constant(sort, end as u64));
        let at_most = if self.signed { Terms::sle } else { Terms::ule };
        let bounds = [at_most(terms, low, self.variable), at_most(terms, self.variable, high)];
        terms.all(bounds)
    }
}

impl Solver {
    /// Improves a `model` of `assumptions`: each target in turn gets as close as the earlier ones allow, from above
    /// if there is a tie. When the budget runs out, the best model so far is returned.
    pub fn shrink(
        &mut self,
        terms: &mut Terms,
        assumptions: &[Term],
        mut model: Model,
        targets: &[Target],
        budget: &Budget,
    ) -> Model {
        let mut assumptions = assumptions.to_vec();
        for target in targets {
            if self.approach(terms, &assumptions, &mut model, target, budget).is_err() {
                break;
            }
            let value = terms.constant(terms.sort(target.variable), model.get(target.variable));
            assumptions.push(terms.eq(target.variable, value));
        }
        model
    }

    fn approach(
        &mut self,
        terms: &mut Terms,
        assumptions: &[Term],
        model: &mut Model,
        target: &Target,
        budget: &Budget,
    ) -> Result<(), Exhausted> {
        let sort = terms.sort(target.variable);
        let mut attempt = |model: &mut Model, below, above| {
            let range = target.within(terms, below, above);
            let Outcome::Sat(closer) = self.solve(terms, &[assumptions, &[range]].concat(), budget)? else {
                return Ok(false);
            };
            *model = closer;
            Ok(true)
        };
        // A variable that a precondition pins takes one call. Otherwise small distances are likely, so gallop up
        // from zero before bisecting.
        let first = target.distance(sort, model);
        let mut least = if first > 0 && !attempt(model, first - 1, first - 1)? { first } else { 0 };
        while least < target.distance(sort, model) {
            let reach = (least * 4).min((least + target.distance(sort, model) - 1) / 2);
            if !attempt(model, reach, reach)? {
                least = reach + 1;
            }
        }
        if target.number(sort, model.get(target.variable)) < target.number(sort, target.near) {
            attempt(model, 0, least)?;
        }
        Ok(())
    }
}
