//! An incremental solver for terms.

mod cases;
mod correction;
mod sat;
mod shrink;

use std::ops::AddAssign;

use rustc_hash::FxHashSet;
use varisat::Lit;

use crate::blast::{Blaster, enough_bits};
use crate::{Budget, Exhausted, Model, Term, Terms};
pub use cases::Selector;
pub use correction::{Soft, Step};
use sat::{Answer, Sat};
pub use shrink::Target;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Sat(Model),
    /// Some assumptions that cannot hold together; none, if the assertions alone cannot.
    Unsat(Vec<Term>),
}

/// The size of the formula that Varisat was given, and how often it was asked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Statistics {
    pub variables: usize,
    pub clauses: usize,
    pub calls: usize,
}

impl AddAssign for Statistics {
    fn add_assign(&mut self, other: Self) {
        self.variables += other.variables;
        self.clauses += other.clauses;
        self.calls += other.calls;
    }
}

pub(crate) struct Cnf {
    pub(crate) variables: usize,
    pub(crate) clauses: Vec<Vec<isize>>,
    pub(crate) selectors: Vec<isize>,
}

/// Use one solver with one [`Terms`]. It stays usable after a budget has run out.
pub struct Solver {
    blaster: Blaster,
    sat: Option<Sat>,
    asserted: Vec<Term>,
    /// Asserted, and not yet bit-blasted.
    pending: Vec<Term>,
    calls: usize,
    is_lazy: bool,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    pub fn new() -> Self {
        Self { blaster: Blaster::new(), sat: None, asserted: Vec::new(), pending: Vec::new(), calls: 0, is_lazy: false }
    }

    /// A solver that, once it is prepared for a goal, builds the costly parts of a formula only as they are needed. That
    /// pays for goals that are mostly refuted.
    #[doc(hidden)]
    pub fn lazy() -> Self {
        Self { is_lazy: true, ..Self::new() }
    }

    /// Demands a boolean term from now on.
    pub fn assert(&mut self, term: Term) {
        self.asserted.push(term);
        self.pending.push(term);
    }

    /// Makes the formula as easy as it can be while the answer about this goal, with the assertions, stays exact.
    ///
    /// Variables that are only compared get few bits. So after another goal or assertion on numbers, the solver may miss
    /// a model until it is prepared again. Returns the most bits that any variable has.
    #[doc(hidden)]
    pub fn prepare_for(&mut self, terms: &Terms, goal: &[Term]) -> u32 {
        let (mut must_start_again, mut widest) = (!self.blaster.is_prepared && !self.blaster.is_empty(), 0);
        for (variable, needed) in enough_bits(terms, &[&self.asserted, goal].concat()) {
            let is_blasted = self.blaster.has_blasted(variable);
            let unprepared = if is_blasted { terms.sort(variable).width() } else { needed };
            let width = self.blaster.widths.entry(variable).or_insert(unprepared);
            must_start_again |= is_blasted && *width < needed;
            *width = needed.max(*width);
            widest = widest.max(*width);
        }
        if must_start_again {
            self.blaster.widths = std::mem::replace(&mut self.blaster, Blaster::new()).widths;
            (self.sat, self.pending) = (None, self.asserted.clone());
        }
        self.blaster.is_prepared = true;
        if self.is_lazy {
            self.blaster.laziness.get_or_insert_default();
        }
        widest
    }

    /// Whether the assertions can hold together with `assumptions`, which are forgotten afterwards.
    pub fn solve(&mut self, terms: &Terms, assumptions: &[Term], budget: &Budget) -> Result<Outcome, Exhausted> {
        let literals = self.literals(terms, assumptions, budget)?;
        loop {
            let values = match self.ask(&literals, budget)? {
                Answer::Sat(values) => values,
                Answer::Unsat(core) => {
                    let core = FxHashSet::from_iter(core);
                    let in_core = assumptions.iter().zip(&literals).filter(|(_, literal)| core.contains(literal));
                    return Ok(Outcome::Unsat(in_core.map(|(&term, _)| term).collect()));
                }
            };
            let holds = &|literal| is_true(&values, literal);
            let model = self.blaster.model(holds);
            if self.blaster.accepts(terms, [&self.asserted, assumptions], (&model, holds), budget)? {
                return Ok(Outcome::Sat(model));
            }
        }
    }

    pub fn statistics(&self) -> Statistics {
        let circuit = &self.blaster.circuit;
        Statistics { variables: circuit.variables(), clauses: circuit.clauses(), calls: self.calls }
    }

    /// The clauses, and the literal of each of `booleans`, in DIMACS's numbering.
    pub(crate) fn into_cnf(mut self, terms: &Terms, booleans: &[Term], budget: &Budget) -> Result<Cnf, Exhausted> {
        let numbered = |literals: &[Lit]| literals.iter().map(|literal| literal.to_dimacs()).collect();
        let selectors = numbered(&self.literals(terms, booleans, budget)?);
        let clauses = self.blaster.circuit.seal().iter().flat_map(|batch| batch.iter()).map(numbered).collect();
        Ok(Cnf { variables: self.blaster.circuit.variables(), clauses, selectors })
    }

    /// Bit-blasts the pending assertions, and then `booleans`.
    fn literals(&mut self, terms: &Terms, booleans: &[Term], budget: &Budget) -> Result<Vec<Lit>, Exhausted> {
        for &term in &self.pending {
            self.blaster.literal(terms, term, budget)?;
        }
        while let Some(&term) = self.pending.last() {
            let literal = self.blaster.literal(terms, term, budget)?;
            self.blaster.circuit.clause(&[literal]);
            self.pending.pop();
        }
        booleans.iter().map(|&term| self.blaster.literal(terms, term, budget)).collect()
    }

    /// A model, or else a core.
    fn solve_literals(&mut self, assumed: &[Lit], budget: &Budget) -> Result<Result<Model, FxHashSet<Lit>>, Exhausted> {
        debug_assert!(!self.is_lazy, "a lazy solver's models must be checked against terms");
        Ok(match self.ask(assumed, budget)? {
            Answer::Sat(values) => Ok(self.blaster.model(&|literal| is_true(&values, literal))),
            Answer::Unsat(core) => Err(core.into_iter().collect()),
        })
    }

    fn ask(&mut self, assumed: &[Lit], budget: &Budget) -> Result<Answer, Exhausted> {
        budget.check()?;
        self.calls += 1;
        let mut sat = self.sat.take().unwrap_or_else(Sat::new);
        let answer = sat.solve(&mut self.blaster.circuit, assumed, budget)?;
        self.sat = Some(sat);
        Ok(answer)
    }
}

fn is_true(values: &[bool], literal: Lit) -> bool {
    values[literal.index()] == literal.is_positive()
}
