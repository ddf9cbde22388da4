//! Leaves out the costly parts of a formula, until a model shows that they matter.
//!
//! A run reads few of an array's hundred cells, and most proofs do not rest on what a quotient is. So a costly term
//! first gets a *stand-in*, which is a word of fresh bits. That only allows more models, so a goal that has none even
//! then is refuted. A model is checked by evaluating the goal, and the stand-ins that misled the solver get their
//! circuits. See Niemetz, Preiner and Biere, "Turbo-Charging Lemmas on Demand with Don't Care Reasoning" (FMCAD 2014).

use super::twins::is_hard;
use super::{Blaster, words};
use crate::term::{Binary, Node};
use crate::{Budget, Exhausted, Model, Sort, Term, Terms};
use rustc_hash::{FxHashMap, FxHashSet};
use varisat::Lit;

/// A formula with fewer costly terms is built whole. Its wrong models would be charged more work than they save, and a
/// search under a limit on work would stop at a lower bound.
const LEAST_COSTLY: usize = 400;
/// Under a misleading choice, only the side that the model takes is built. After this many wrong models both are, or
/// the solver might try an array's cells one by one.
const SPARING_ROUNDS: usize = 24;

#[derive(Default)]
pub(crate) struct Laziness {
    /// How many costly terms the goals so far have had.
    costly: usize,
    /// The terms whose words are not yet tied to those of their operands.
    stand_ins: FxHashSet<Term>,
    wrong_models: usize,
}

impl Laziness {
    pub(super) fn count(&mut self, terms: &Terms, term: Term) {
        self.costly += usize::from(is_costly(terms, term));
    }
}

/// Whether a term is a choice between numbers, a comparison of two unknowns, or a hard product or quotient.
fn is_costly(terms: &Terms, term: Term) -> bool {
    match terms.node(term) {
        // The normal form of an equation looks through this kind of choice, and needs its operands' words.
        Node::Ite(condition, ..) if matches!(terms.node(condition), Node::Binary(Binary::MulOverflows, ..)) => false,
        Node::Ite(..) => terms.sort(term) != Sort::BOOL,
        Node::Binary(Binary::Equal | Binary::SignedLess | Binary::UnsignedLess, a, b) => {
            terms.sort(a) != Sort::BOOL && terms.as_constant(a).or(terms.as_constant(b)).is_none()
        }
        _ => is_hard(terms, term),
    }
}

impl Blaster {
    pub(super) fn puts_off(&self, terms: &Terms, term: Term) -> bool {
        self.laziness.as_ref().is_some_and(|it| it.costly >= LEAST_COSTLY)
            && is_costly(terms, term)
            && !self.ranges[&term].is_point()
    }

    pub(super) fn add_stand_in(&mut self, terms: &Terms, term: Term) {
        let word = self.fresh_word(terms, term);
        self.words.insert(term, word);
        self.laziness.get_or_insert_default().stand_ins.insert(term);
        self.link_twins(terms, term);
    }

    /// Whether a model of the circuit really meets the goals. If not, the circuit grows, so that it is not found again.
    pub(crate) fn accepts(
        &mut self,
        terms: &Terms,
        goals: [&[Term]; 2],
        (model, holds): (&Model, &dyn Fn(Lit) -> bool),
        budget: &Budget,
    ) -> Result<bool, Exhausted> {
        let Some(laziness) = self.laziness.as_mut().filter(|it| !it.stand_ins.is_empty()) else { return Ok(true) };
        let goals = goals.concat();
        let values = terms.evaluate_cone(&goals, model);
        if goals.iter().all(|goal| values[goal] == 1) {
            return Ok(true);
        }
        budget.spend(values.len() as u64)?;
        laziness.wrong_models += 1;
        let is_sparing = laziness.wrong_models < SPARING_ROUNDS;
        let (mut pending, mut seen) = (self.misleading(terms, goals, &values, holds), FxHashSet::default());
        debug_assert!(!pending.is_empty(), "a circuit disagrees with the evaluation of its term");
        while let Some(term) = pending.pop() {
            if !seen.insert(term) {
                continue;
            }
            self.replace_stand_in(terms, term, budget)?;
            let followed = match terms.node(term) {
                Node::Ite(condition, a, b) if is_sparing => {
                    vec![condition, if values[&condition] == 1 { a } else { b }]
                }
                node => node.operands().collect(),
            };
            pending.extend(followed.into_iter().filter(|&operand| !is_hard(terms, operand)));
        }
        Ok(false)
    }

    /// The stand-ins through which the solver came to believe goals that are false. There is at least one, since a
    /// circuit gives a wrong value only if one of the operands that it used has a wrong value.
    fn misleading(
        &self,
        terms: &Terms,
        mut pending: Vec<Term>,
        values: &FxHashMap<Term, u64>,
        holds: &dyn Fn(Lit) -> bool,
    ) -> Vec<Term> {
        let believed = |term| words::value(&self.words[&term], holds);
        let is_wrong = |term| believed(term) != values[&term];
        let (mut misleading, mut seen) = (Vec::new(), FxHashSet::default());
        while let Some(term) = pending.pop() {
            if !seen.insert(term) || !is_wrong(term) {
                continue;
            }
            let is_stand_in = self.laziness.as_ref().is_some_and(|it| it.stand_ins.contains(&term));
            match terms.node(term) {
                // A multiplier is the costliest of all, so it waits until its operands are right.
                node if is_hard(terms, term) && node.operands().any(is_wrong) => pending.extend(node.operands()),
                _ if is_stand_in => misleading.push(term),
                Node::Ite(condition, a, b) => pending.extend([condition, if believed(condition) == 1 { a } else { b }]),
                node => pending.extend(node.operands()),
            }
        }
        misleading
    }

    /// Gives a term its circuit, if it has only a stand-in.
    fn replace_stand_in(&mut self, terms: &Terms, term: Term, budget: &Budget) -> Result<(), Exhausted> {
        if !self.laziness.as_ref().is_some_and(|it| it.stand_ins.contains(&term)) {
            return Ok(());
        }
        terms.node(term).operands().try_for_each(|operand| self.build(terms, operand, budget))?;
        let (before, word) = (self.circuit.clauses(), self.blast_narrowly(terms, term));
        let mut pairs = Vec::from_iter(word.iter().zip(&self.words[&term]));
        pairs.dedup();
        for (&built, &standing_in) in pairs {
            self.circuit.clause(&[built, !standing_in]);
            self.circuit.clause(&[!built, standing_in]);
        }
        self.laziness.get_or_insert_default().stand_ins.remove(&term);
        self.link_equation(terms, term);
        self.charge_clauses_since(before, budget)
    }
}
