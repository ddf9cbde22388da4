//! Terms with the solver that has seen them, and the search for a model that people can read.

use faultline_encode::merged::{Encoding, End};
use faultline_encode::ops;
use faultline_ir::{CompareOp, Scalar};
use faultline_solver::{Budget, Exhausted, Model, Outcome, Pruner, Selector, Solver, Target, Term, Terms};

/// The ranges into which `smallest` tries to fit all of a model's numbers, the narrowest first.
const RANGES: [(i128, i128); 6] = [(0, 1), (-1, 1), (-4, 4), (-16, 16), (-128, 128), (-32_768, 32_768)];
const FIRST_BITS: u32 = 5;
const FIRST_RANGE: (i128, i128) = (-1 << (FIRST_BITS - 1), (1 << (FIRST_BITS - 1)) - 1);
const MAX_SHRUNK: usize = 32;
const SHRINKING_WORK: u64 = 10_000_000;
/// A goal with at most this many variables is first tried on ranges of values, for about as long as it takes to make
/// the clauses of one product.
const FEW_VARIABLES: usize = 2;
const PRUNING_WORK: u64 = 100_000;
/// A goal that has a [`Selector`] is decided case by case once it has taken this much work as a whole.
const WORK_BEFORE_CASES: u64 = 5_000_000;

pub(crate) struct Formula {
    pub(crate) terms: Terms,
    solver: Solver,
}

impl Default for Formula {
    fn default() -> Self {
        Self { terms: Terms::new(), solver: Solver::lazy() }
    }
}

impl Formula {
    /// Finds a model in which every term of `goal` is true, if there is one.
    pub(crate) fn find(&mut self, goal: &[Term], budget: &Budget) -> Result<Option<Model>, Exhausted> {
        if self.ranges_refute(goal, budget) {
            return Ok(None);
        }
        self.prepare_for(goal);
        self.find_whole_or_by_cases(goal, budget)
    }

    /// Most goals are quicker as a whole, since their cases have much in common. So that is tried first.
    fn find_whole_or_by_cases(&mut self, goal: &[Term], budget: &Budget) -> Result<Option<Model>, Exhausted> {
        let can_outlast_a_first_try = budget.check_room(2 * WORK_BEFORE_CASES).is_ok();
        let Some(selector) = can_outlast_a_first_try.then(|| Selector::of(&self.terms, goal)).flatten() else {
            return self.find_unprepared(goal, budget);
        };
        if let Ok(answer) = self.find_unprepared(goal, &budget.limit_work(WORK_BEFORE_CASES)) {
            return Ok(answer);
        }
        budget.check()?;
        selector.solve(&self.terms, goal, budget)
    }

    /// Whether interval arithmetic shows that the goal has no model. A bound on loops leaves a counter only a few
    /// values, and that is far quicker to see in ranges than in the bits of a product.
    fn ranges_refute(&mut self, goal: &[Term], budget: &Budget) -> bool {
        if goal.contains(&Term::FALSE) {
            return true;
        }
        if self.terms.free_variables(goal).len() > FEW_VARIABLES {
            return false;
        }
        let all = self.terms.all(goal.iter().copied());
        Pruner::new(&self.terms, all, &[]).decide(&budget.share(1, 4).limit_work(PRUNING_WORK)) == Ok(Some(false))
    }

    /// Returns the most bits that a variable of the goal has been given, for this goal or an earlier one.
    fn prepare_for(&mut self, goal: &[Term]) -> u32 {
        if goal.contains(&Term::FALSE) { 0 } else { self.solver.prepare_for(&self.terms, goal) }
    }

    /// Like [`Self::find`], but it looks only among the numbers that earlier goals needed, so it may miss a model.
    fn find_unprepared(&mut self, goal: &[Term], budget: &Budget) -> Result<Option<Model>, Exhausted> {
        if goal.contains(&Term::FALSE) {
            return Ok(None);
        }
        Ok(match self.solver.solve(&self.terms, goal, budget)? {
            Outcome::Sat(model) => Some(model),
            Outcome::Unsat(_) => None,
        })
    }

    /// Whether the goal may have a model. It is false only if the solver shows that there is none, so running out of
    /// budget counts as true.
    pub(crate) fn may_hold(&mut self, goal: &[Term], budget: &Budget) -> bool {
        !matches!(self.find(goal, budget), Ok(None))
    }

    /// Names something that the solver cannot follow, if a run that meets the conditions gets to any.
    pub(crate) fn unsupported(
        &mut self,
        encoding: &Encoding,
        conditions: &[Term],
        budget: &Budget,
    ) -> Result<Option<&'static str>, Exhausted> {
        let model = self.find(&[&[encoding.unsupported], conditions].concat(), budget)?;
        let end = model.and_then(|model| Some(encoding.ending(&self.terms, &model)?.end));
        Ok(if let Some(End::Unsupported(what)) = end { Some(what) } else { None })
    }

    /// Finds a model of the goal, if there is one, and makes its variables as near to zero as a little work allows.
    pub(crate) fn find_small(
        &mut self,
        goal: &[Term],
        variables: &[(Term, Scalar)],
        budget: &Budget,
    ) -> Result<Option<Model>, Exhausted> {
        if self.ranges_refute(goal, budget) {
            return Ok(None);
        }
        // Most faults show on small numbers, and the solver finds those sooner.
        let has_larger = self.prepare_for(goal) > FIRST_BITS;
        let small = has_larger.then(|| {
            let narrow = [goal, &[in_range(&mut self.terms, variables, Some(FIRST_RANGE))]].concat();
            self.find_unprepared(&narrow, &budget.share(1, 4).limit_work(SHRINKING_WORK))
        });
        let model = match small {
            Some(Ok(Some(model))) => Some(model),
            _ => self.find_whole_or_by_cases(goal, budget)?,
        };
        Ok(model.map(|model| self.smallest(goal.to_vec(), model, variables, budget)))
    }

    /// Makes the numbers in a model of the goal smaller, as far as a little work allows. It first narrows the range of
    /// all the numbers together, and then shrinks them one by one.
    pub(crate) fn smallest(
        &mut self,
        mut goal: Vec<Term>,
        mut model: Model,
        variables: &[(Term, Scalar)],
        budget: &Budget,
    ) -> Model {
        let budget = budget.limit_work(SHRINKING_WORK);
        let mentioned = self.terms.free_variables(&goal);
        let (variables, idle): (Vec<_>, Vec<_>) =
            variables.iter().copied().partition(|it| mentioned.binary_search(&it.0).is_ok());
        for range in RANGES {
            let small = in_range(&mut self.terms, &variables, Some(range));
            if self.prefer_unprepared(small, &mut goal, &mut model, &budget) {
                break;
            }
        }
        let (floats, integers): (Vec<_>, Vec<_>) =
            variables.into_iter().take(MAX_SHRUNK).partition(|it| it.1.is_floating());
        for float in floats {
            for round in [0, 1, -1, 2] {
                let is_round = in_range(&mut self.terms, &[float], Some((round, round)));
                if self.prefer(is_round, &mut goal, &mut model, &budget) {
                    break;
                }
            }
        }
        let targets: Vec<_> =
            integers.into_iter().map(|(variable, ty)| Target { variable, near: 0, signed: ty.is_signed() }).collect();
        let mut model = self.solver.shrink(&mut self.terms, &goal, model, &targets, &budget);
        for (variable, _) in idle {
            model.set(variable, 0);
        }
        model
    }

    /// Moves a model's integers to the greatest, or else the least, values of their types, where the goal allows.
    pub(crate) fn extreme(
        &mut self,
        goal: &[Term],
        model: &Model,
        variables: &[(Term, Scalar)],
        greatest: bool,
        budget: &Budget,
    ) -> Model {
        let (mut goal, mut model) = (goal.to_vec(), model.clone());
        for &variable in variables.iter().filter(|it| matches!(it.1, Scalar::Int { .. })).take(MAX_SHRUNK) {
            let end = if greatest { variable.1.range().1 } else { variable.1.range().0 };
            let is_at_end = in_range(&mut self.terms, &[variable], Some((end, end)));
            self.prefer(is_at_end, &mut goal, &mut model, budget);
        }
        model
    }

    /// Tries to add `wish` to a goal that `model` satisfies, and returns whether it could. If so, `model` satisfies the
    /// wish too. If not, the goal and the model are left as they were.
    pub(crate) fn prefer(&mut self, wish: Term, goal: &mut Vec<Term>, model: &mut Model, budget: &Budget) -> bool {
        if self.terms.evaluate(wish, model) == 0 && budget.check().is_ok() {
            self.prepare_for(&[goal, &[wish][..]].concat());
        }
        self.prefer_unprepared(wish, goal, model, budget)
    }

    fn prefer_unprepared(&mut self, wish: Term, goal: &mut Vec<Term>, model: &mut Model, budget: &Budget) -> bool {
        goal.push(wish);
        if self.terms.evaluate(wish, model) != 0 {
            return true;
        }
        if budget.check().is_ok()
            && let Ok(Some(better)) = self.find_unprepared(goal, &budget.share(1, 2))
        {
            *model = better;
            return true;
        }
        goal.pop();
        false
    }
}

/// A term that is true when every variable lies in the range, if one is given. Boolean variables are left out.
pub(crate) fn in_range(terms: &mut Terms, variables: &[(Term, Scalar)], range: Option<(i128, i128)>) -> Term {
    let Some((low, high)) = range else { return Term::TRUE };
    let mut all = Term::TRUE;
    for &(variable, ty) in variables.iter().filter(|variable| variable.1 != Scalar::Bool) {
        let (least, greatest) = if ty.is_floating() { (low, high) } else { ty.range() };
        if high < least || greatest < low {
            return Term::FALSE;
        }
        for (op, end) in [(CompareOp::GreaterOrEqual, low.max(least)), (CompareOp::LessOrEqual, high.min(greatest))] {
            let bits = if ty.is_floating() { faultline_exec::ops::from_f64(ty, end as f64) } else { end as u64 };
            let end = ops::constant(terms, ty, bits);
            let inside = ops::compare(terms, op, ty, variable, end);
            all = terms.and(all, inside);
        }
    }
    all
}
