//! Predicate abstraction, refined by counterexamples.
//!
//! After Graf and Saïdi (CAV 1997) and Clarke et al. (CEGAR, CAV 2000). An assignment may give any value that leaves
//! the predicates as true or as false as its real value would. As in "Abstractions from Proofs" (Henzinger et al.,
//! POPL 2004), a predicate belongs to a place: here it is a term over the assignments that reach that place.

use faultline_solver::{Budget, Exhausted, Term, Terms};
use rustc_hash::FxHashSet;

pub(super) struct Abstraction {
    /// The variable that stands for each assignment's value, and that value.
    definitions: Vec<(Term, Term)>,
    predicates: FxHashSet<Term>,
    /// The abstraction as a term: each predicate has the same value as its weakest precondition.
    pub(super) constraint: Term,
    /// A term that says that every assignment gives its real value, so that the run is one of the real program.
    pub(super) exact: Term,
}

impl Abstraction {
    /// Starts with the program's own conditions as the predicates. With no definitions, nothing is abstracted.
    pub(super) fn new(terms: &mut Terms, definitions: Vec<(Term, Term)>, conditions: &[Term]) -> Self {
        let equations: Vec<_> = definitions.iter().map(|&(variable, value)| terms.eq(variable, value)).collect();
        let exact = terms.all(equations);
        let mut abstraction = Self { definitions, predicates: FxHashSet::default(), constraint: Term::TRUE, exact };
        abstraction.track(terms, conditions);
        abstraction
    }

    /// Adds predicates, and returns the weakest preconditions of those that read an assignment.
    fn track(&mut self, terms: &mut Terms, predicates: &[Term]) -> Vec<Term> {
        let mut preconditions = Vec::new();
        for (&predicate, before) in predicates.iter().zip(terms.substitute(predicates, &self.definitions)) {
            if before != predicate {
                preconditions.push(before);
                if self.predicates.insert(predicate) {
                    let kept = terms.eq(predicate, before);
                    self.constraint = terms.and(self.constraint, kept);
                }
            }
        }
        preconditions
    }

    /// Adds these conditions' weakest preconditions, back to the input. Returns how many of them are new.
    pub(super) fn refine(
        &mut self,
        terms: &mut Terms,
        conditions: &[Term],
        budget: &Budget,
    ) -> Result<usize, Exhausted> {
        let (known, mut predicates) = (self.predicates.len(), conditions.to_vec());
        while !predicates.is_empty() {
            budget.spend(terms.count() as u64)?;
            budget.check_clauses(terms.count())?;
            predicates = self.track(terms, &predicates);
        }
        Ok(self.predicates.len() - known)
    }
}
