//! The textbook algorithms: a selector for each soft constraint, and everything bit-blasted.

use std::ops::ControlFlow;

use super::{Correction, System};
use crate::{Budget, Exhausted, Model, Soft, Solver, Sort, Statistics, Step, Term, Terms};

impl System {
    /// The sets of [`System::correction_sets`] without any shortcut on words, and with whatever values Varisat chose.
    pub fn plain_correction_sets(
        &self,
        terms: &mut Terms,
        max_size: usize,
        budget: &Budget,
        mut found: impl FnMut(Correction) -> ControlFlow<()>,
        log: impl FnMut(Step),
    ) -> Result<Statistics, Exhausted> {
        let (mut solver, selectors) = self.with_selectors(terms);
        let soft: Vec<Soft> = selectors.into_iter().map(|selector| Soft { selector, weight: 1 }).collect();
        let report = |members: &[usize], model: &Model| {
            if members.is_empty() {
                return ControlFlow::Break(());
            }
            let values = members.iter().map(|&member| model.get(self.soft[member].variable)).collect();
            found(Correction { members: members.to_vec(), values })
        };
        solver.logged_correction_sets(terms, &soft, max_size, budget, report, log)?;
        Ok(solver.statistics())
    }

    /// Reports each minimal set of soft constraints that cannot hold with the hard ones (MUS), until `found` breaks.
    pub fn conflicts(
        &self,
        terms: &mut Terms,
        budget: &Budget,
        found: impl FnMut(Vec<usize>) -> ControlFlow<()>,
    ) -> Result<(), Exhausted> {
        let (mut solver, selectors) = self.with_selectors(terms);
        solver.conflicts(terms, &selectors, budget, found)
    }

    /// A solver for the hard constraints, and for each soft one under its selector.
    pub(super) fn with_selectors(&self, terms: &mut Terms) -> (Solver, Vec<Term>) {
        let mut solver = Solver::new();
        self.hard.iter().for_each(|&term| solver.assert(term));
        let selectors: Vec<Term> = self.soft.iter().map(|_| terms.variable("keep", Sort::BOOL)).collect();
        for (definition, &selector) in self.soft.iter().zip(&selectors) {
            let equation = terms.eq(definition.variable, definition.value);
            let constraint = terms.and(equation, definition.demand);
            solver.assert(terms.implies(selector, constraint));
        }
        (solver, selectors)
    }
}
