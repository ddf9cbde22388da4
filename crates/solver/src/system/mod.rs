//! One path of a program as a constraint system in single-assignment form, after Bekkouche, Collavizza and Rueher
//! (LocFaults, SAC 2015).

mod export;
mod plain;

use std::ops::ControlFlow;

use crate::{Budget, Exhausted, Model, Outcome, Solver, Statistics, Target, Term, Terms};

/// The soft constraint `variable == value && demand`. `value` and `demand` mention only earlier variables.
#[derive(Clone, Copy, Debug)]
pub struct Definition {
    pub variable: Term,
    pub value: Term,
    /// A boolean, such as "the divisor is not zero", that is dropped with the equation.
    pub demand: Term,
}

/// Every variable has one definition, so with nothing removed each has the value that it had on the run.
#[derive(Clone, Debug, Default)]
pub struct System {
    pub hard: Vec<Term>,
    /// In program order.
    pub soft: Vec<Definition>,
}

/// A minimal correction set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Correction {
    /// Indices into [`System::soft`], ascending.
    pub members: Vec<usize>,
    /// Bits for the members' variables that satisfy the rest of the system, near their old values.
    pub values: Vec<u64>,
}

impl System {
    /// Whether the run breaks a constraint. If not, there is nothing to correct and no set is reported.
    pub fn is_violated(&self, terms: &Terms) -> bool {
        let mut model = Model::default();
        for definition in &self.soft {
            model.set(definition.variable, terms.evaluate(definition.value, &model));
        }
        terms.evaluate_all(&self.hard, &model).contains(&0)
    }

    /// Reports every minimal correction set of at most `max_size` members, smallest first and then in program order.
    pub fn correction_sets(
        &self,
        terms: &mut Terms,
        max_size: usize,
        budget: &Budget,
        found: impl FnMut(Correction) -> ControlFlow<()>,
    ) -> Result<Statistics, Exhausted> {
        self.plain_correction_sets(terms, max_size, budget, found, |_| {})
    }

    /// Reports up to `count` different values for the variables of `members` that satisfy the rest of the system
    /// and the booleans in `extra`, nearest to the old values first.
    pub fn witnesses(
        &self,
        terms: &mut Terms,
        members: &[usize],
        extra: &[Term],
        count: usize,
        budget: &Budget,
        mut found: impl FnMut(&[u64]) -> ControlFlow<()>,
    ) -> Result<(), Exhausted> {
        let mut solver = Solver::new();
        self.hard.iter().chain(extra).for_each(|&term| solver.assert(term));
        for (_, d) in self.soft.iter().enumerate().filter(|(index, _)| !members.contains(index)) {
            solver.assert(terms.eq(d.variable, d.value));
            solver.assert(d.demand);
        }
        let targets: Vec<Target> =
            members.iter().map(|&m| Target { variable: self.soft[m].variable, near: 0, signed: true }).collect();
        for _ in 0..count {
            let Outcome::Sat(model) = solver.solve(terms, &[], budget)? else { break };
            let model: Model = solver.shrink(terms, &[], model, &targets, budget);
            let values: Vec<u64> = targets.iter().map(|target| model.get(target.variable)).collect();
            if found(&values).is_break() {
                break;
            }
            let mut differs = Term::FALSE;
            for (target, value) in targets.iter().zip(values) {
                let value = terms.constant(terms.sort(target.variable), value);
                let other = terms.ne(target.variable, value);
                differs = terms.or(differs, other);
            }
            solver.assert(differs);
        }
        Ok(())
    }
}
