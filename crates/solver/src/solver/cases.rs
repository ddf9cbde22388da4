//! Decides a goal one case at a time, if an input only selects among its parts, as the choice from a menu does.
//!
//! Where the arms of a `switch` meet again, every cell that one of them writes becomes a choice, and Varisat has to see
//! through all of those bit by bit. With the input fixed, they fold away before any clause is made.

use super::{Outcome, Solver};
use crate::term::{Binary, Node};
use crate::{Budget, Exhausted, Model, Sort, Term, Terms};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// With fewer cases too little folds away, and with more the part that they share is solved too often.
const CASES: RangeInclusive<usize> = 3..=16;

/// A variable of a goal that is only ever compared with constants.
pub struct Selector {
    variable: Term,
    /// Each test of the variable for equality, with its constant.
    tests: Vec<(Term, Term)>,
}

impl Selector {
    /// The selector with the most cases, if the goal has one.
    pub fn of(terms: &Terms, goal: &[Term]) -> Option<Self> {
        let mut uses: BTreeMap<Term, Option<Vec<(Term, Term)>>> = BTreeMap::new();
        let is_constant = |term| terms.as_constant(term).is_some();
        let is_number = |&term: &Term| terms.name(term).is_some() && terms.sort(term) != Sort::BOOL;
        for term in terms.cone(goal, |_| false) {
            for variable in terms.node(term).operands().filter(is_number) {
                let tests = uses.entry(variable).or_insert(Some(Vec::new()));
                match terms.node(term) {
                    Node::Binary(Binary::Equal, _, constant) if is_constant(constant) => {
                        tests.iter_mut().for_each(|tests| tests.push((term, constant)));
                    }
                    Node::Binary(Binary::SignedLess | Binary::UnsignedLess, a, b)
                        if is_constant(a) || is_constant(b) => {}
                    _ => *tests = None,
                }
            }
        }
        let selectors = uses.into_iter().filter_map(|(variable, tests)| Some(Self { variable, tests: tests? }));
        selectors.filter(|it| CASES.contains(&it.tests.len())).max_by_key(|it| it.tests.len())
    }

    /// Finds a model of the goal, if there is one.
    pub fn solve(&self, terms: &Terms, goal: &[Term], budget: &Budget) -> Result<Option<Model>, Exhausted> {
        for &(_, constant) in &self.tests {
            let mut terms = terms.clone();
            let case = terms.substitute(goal, &[(self.variable, constant)]);
            if let Some(mut model) = solve_case(&terms, &case, budget)? {
                model.set(self.variable, terms.evaluate(constant, &model));
                return Ok(Some(model));
            }
        }
        let all_false: Vec<_> = self.tests.iter().map(|&(test, _)| (test, Term::FALSE)).collect();
        let mut terms = terms.clone();
        let mut otherwise = terms.substitute(goal, &all_false);
        otherwise.extend(self.tests.iter().map(|&(test, _)| terms.not(test)));
        solve_case(&terms, &otherwise, budget)
    }
}

fn solve_case(terms: &Terms, goal: &[Term], budget: &Budget) -> Result<Option<Model>, Exhausted> {
    // This pays for copying the terms and folding them.
    budget.spend(terms.count() as u64)?;
    if goal.contains(&Term::FALSE) {
        return Ok(None);
    }
    let mut solver = Solver::lazy();
    solver.prepare_for(terms, goal);
    Ok(match solver.solve(terms, goal, budget)? {
        Outcome::Sat(model) => Some(model),
        Outcome::Unsat(_) => None,
    })
}
