//! Minimal correction sets by increasing size (Liffiton and Sakallah, Algorithms for Computing Minimal
//! Unsatisfiable Subsets of Constraints, 2008), and one minimal unsatisfiable subset after another (Liffiton, Previti,
//! Malik and Marques-Silva, Fast, Flexible MUS Enumeration, 2016).

use std::ops::ControlFlow;

use varisat::Lit;

use super::{Outcome, Solver};
use crate::blast::bit;
use crate::{Budget, Exhausted, Model, Sort, Term, Terms};

/// A boolean term that should hold, and the cost of giving it up.
#[derive(Clone, Copy, Debug)]
pub struct Soft {
    pub selector: Term,
    pub weight: u64,
}

/// What the enumeration of correction sets did. Members are indices of soft constraints.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// The formula is ready.
    Encoded { variables: usize, clauses: usize },
    /// Varisat was asked to drop at most `size` constraints, and dropped these, if it could.
    Call { size: usize, dropped: Option<Vec<usize>> },
    /// From now on one of these must be kept.
    Block { members: Vec<usize> },
}

type Found = (Vec<usize>, Model);

impl Solver {
    /// Reports every minimal set of at most `max_size` selectors without which the others can hold, with a model.
    ///
    /// Smaller sets come first; those of one size come lightest first, and then in the order of `soft`. If all the
    /// selectors can hold, the one answer is the empty set. The solver is left as it was, so it can be asked again
    /// after more assertions. If the budget runs out, the sets found until then are still reported.
    pub fn correction_sets(
        &mut self,
        terms: &mut Terms,
        soft: &[Soft],
        max_size: usize,
        budget: &Budget,
        found: impl FnMut(&[usize], &Model) -> ControlFlow<()>,
    ) -> Result<(), Exhausted> {
        self.logged_correction_sets(terms, soft, max_size, budget, found, |_| {})
    }

    pub(crate) fn logged_correction_sets(
        &mut self,
        terms: &Terms,
        soft: &[Soft],
        max_size: usize,
        budget: &Budget,
        mut found: impl FnMut(&[usize], &Model) -> ControlFlow<()>,
        mut log: impl FnMut(Step),
    ) -> Result<(), Exhausted> {
        let selectors: Vec<Term> = soft.iter().map(|soft| soft.selector).collect();
        let kept = self.literals(terms, &selectors, budget)?;
        let statistics = self.statistics();
        log(Step::Encoded { variables: statistics.variables, clauses: statistics.clauses });
        // Blocking clauses hold only under this literal, so they lapse when the enumeration ends.
        let blocking = self.blaster.circuit.fresh();
        let mut exceeded = vec![bit(true); kept.len() + 1];
        for size in 0..=max_size.min(soft.len()) {
            let too_many = self.count_one_more(&kept, &mut exceeded);
            let mut sets: Vec<Found> = Vec::new();
            let ending = loop {
                let model = match self.solve_literals(&[blocking, !too_many], budget) {
                    Ok(Ok(model)) => model,
                    Ok(Err(core)) => {
                        log(Step::Call { size, dropped: None });
                        break Ok(core.contains(&!too_many));
                    }
                    Err(reason) => break Err(reason),
                };
                let values = terms.evaluate_all(&selectors, &model);
                let members: Vec<usize> = (0..soft.len()).filter(|&index| values[index] == 0).collect();
                let clause: Vec<Lit> = members.iter().map(|&member| kept[member]).chain([!blocking]).collect();
                self.blaster.circuit.clause(&clause);
                log(Step::Call { size, dropped: Some(members.clone()) });
                log(Step::Block { members: members.clone() });
                sets.push((members, model));
            };
            let weight = |members: &[usize]| members.iter().map(|&index| u128::from(soft[index].weight)).sum::<u128>();
            sets.sort_by(|(a, _), (b, _)| (weight(a), a).cmp(&(weight(b), b)));
            if sets.iter().try_for_each(|(members, model)| found(members, model)).is_break() || !ending? {
                break;
            }
        }
        Ok(())
    }

    /// Adds a row to a sequential counter (Sinz, 2005). If `exceeded[i]` said that at least k of the first i
    /// selectors are dropped, it now says so of k + 1. Returns its last entry.
    fn count_one_more(&mut self, kept: &[Lit], exceeded: &mut [Lit]) -> Lit {
        let circuit = &mut self.blaster.circuit;
        let mut so_far = bit(false);
        for (entry, &kept) in exceeded.iter_mut().zip(kept) {
            let reached_here = circuit.and(*entry, !kept);
            *entry = so_far;
            so_far = circuit.or(so_far, reached_here);
        }
        so_far
    }

    /// Reports each minimal set of `selectors` that cannot hold together, until `found` breaks.
    pub(crate) fn conflicts(
        &mut self,
        terms: &mut Terms,
        selectors: &[Term],
        budget: &Budget,
        mut found: impl FnMut(Vec<usize>) -> ControlFlow<()>,
    ) -> Result<(), Exhausted> {
        // The models of `unexplored` are the subsets not yet ruled out. Varisat prefers false, so they are large.
        let mut unexplored = Solver::new();
        let left_out: Vec<Term> = selectors.iter().map(|_| terms.variable("left out", Sort::BOOL)).collect();
        while let Outcome::Sat(seed) = unexplored.solve(terms, &[], budget)? {
            let subset: Vec<usize> = (0..selectors.len()).filter(|&index| seed.get(left_out[index]) == 0).collect();
            let literals: Vec<Term> = match self.core(terms, selectors, &subset, budget)? {
                Some(core) => {
                    let conflict = self.minimise(terms, selectors, core, budget)?;
                    let one_left_out = conflict.iter().map(|&index| left_out[index]).collect();
                    if found(conflict).is_break() {
                        break;
                    }
                    one_left_out
                }
                None => {
                    let correction = self.grow(terms, selectors, subset, budget)?;
                    correction.into_iter().map(|index| terms.not(left_out[index])).collect()
                }
            };
            unexplored.assert(terms.any(literals));
        }
        Ok(())
    }

    /// Members of `subset` that cannot hold together, if there are any.
    fn core(
        &mut self,
        terms: &Terms,
        selectors: &[Term],
        subset: &[usize],
        budget: &Budget,
    ) -> Result<Option<Vec<usize>>, Exhausted> {
        let assumptions: Vec<Term> = subset.iter().map(|&index| selectors[index]).collect();
        let literals = self.literals(terms, &assumptions, budget)?;
        let Err(core) = self.solve_literals(&literals, budget)? else { return Ok(None) };
        Ok(Some(subset.iter().zip(literals).filter(|(_, literal)| core.contains(literal)).map(|(&i, _)| i).collect()))
    }

    fn minimise(
        &mut self,
        terms: &Terms,
        selectors: &[Term],
        mut core: Vec<usize>,
        budget: &Budget,
    ) -> Result<Vec<usize>, Exhausted> {
        let mut needed = 0;
        while needed < core.len() {
            let without = [&core[..needed], &core[needed + 1..]].concat();
            match self.core(terms, selectors, &without, budget)? {
                Some(smaller) => core = smaller,
                None => needed += 1,
            }
        }
        Ok(core)
    }

    /// Extends a satisfiable `subset` as far as it goes, and returns the selectors that stay outside.
    fn grow(
        &mut self,
        terms: &Terms,
        selectors: &[Term],
        mut subset: Vec<usize>,
        budget: &Budget,
    ) -> Result<Vec<usize>, Exhausted> {
        let mut outside: Vec<usize> =
            (0..selectors.len()).filter(|index| subset.binary_search(index).is_err()).collect();
        for index in std::mem::take(&mut outside) {
            subset.push(index);
            if self.core(terms, selectors, &subset, budget)?.is_some() {
                outside.extend(subset.pop());
            }
        }
        Ok(outside)
    }
}
