//! Decides whether removing one set of definitions makes a system satisfiable.
//!
//! Removing a definition *frees* its variable. A value that does not depend on a freed variable stays as it was on the
//! run, so only the rest, the [`Residual`], has to be solved. The cheap ways are tried first: linear forms, then orders,
//! then branch and prune, then trying values. Varisat decides what they leave open.

use super::graph::{Graph, Id, Operation, Requirement, Vertex};
use super::residual::{Images, Residual};
use super::{System, bisection, linear, orders};
use crate::prune::{self, Verdict};
use crate::{Budget, Exhausted, Outcome, Solver, Target, Terms};
use rustc_hash::FxHashMap;

const SHRINKING_WORK: u64 = 100_000;
/// Up to this many requirements are all bit-blasted at once. Adding them one by one can be much slower, because a
/// product that has only some of its overflow tests can pose a problem of factoring.
const FEW_REQUIREMENTS: usize = 16;
/// The verdict on a residual with more vertices than this is not kept, because such a residual seldom comes twice.
const LARGEST_REMEMBERED: usize = 200;
const MOST_REMEMBERED: usize = 2_000;

pub struct Corrector {
    graph: Graph,
    /// The requirements that are false with nothing removed.
    violated: Vec<Requirement>,
    /// The freed variables, and all that depends on them, in order.
    reached: Vec<Id>,
    /// The requirements on `reached` that have not been removed.
    active: Vec<Requirement>,
    residual: Residual,
    decided: FxHashMap<Residual, Option<Vec<u64>>>,
    /// Working space, which is empty between calls.
    pending: Frontier,
    images: Images,
}

impl Corrector {
    pub fn new(terms: &Terms, system: &System) -> Self {
        let graph = Graph::new(terms, system);
        let is_violated = |each: &Requirement| (graph.vertex(each.vertex).value != 0) != each.holds;
        Self {
            violated: graph.requirements.iter().copied().filter(is_violated).collect(),
            reached: Vec::new(),
            active: Vec::new(),
            residual: Residual::default(),
            decided: FxHashMap::default(),
            pending: Frontier(vec![0; graph.vertices.len().div_ceil(64)]),
            images: Images::new(&graph),
            graph,
        }
    }

    /// Looks for values of these definitions' variables that satisfy the rest of the system. It prefers values near
    /// those of the run.
    pub fn solve(&mut self, members: &[usize], budget: &Budget) -> Result<Option<Vec<u64>>, Exhausted> {
        if self.reaches_every_violation(members, budget)? { self.decide(budget) } else { Ok(None) }
    }

    /// Like [`Self::solve`], for ascending `members` of which no smaller part corrects. Such a set corrects only if
    /// every member makes a difference, so it is rejected at once if its first member cannot.
    pub(super) fn solve_minimal(&mut self, members: &[usize], budget: &Budget) -> Result<Option<Vec<u64>>, Exhausted> {
        let lifts_violation = |member: &usize| self.violated.iter().any(|each| !each.outlasts(&[*member]));
        let is_first_needed = members.len() < 2 || members.first().is_some_and(lifts_violation);
        let may_correct =
            self.reaches_every_violation(members, budget)? && (is_first_needed || self.residual.first_matters());
        if may_correct { self.decide(budget) } else { Ok(None) }
    }

    /// Whether every broken requirement depends on a member or is removed with one. If so, this also builds their
    /// residual.
    fn reaches_every_violation(&mut self, members: &[usize], budget: &Budget) -> Result<bool, Exhausted> {
        self.free(members);
        budget.spend(self.reached.len() as u64 + 1)?;
        if self.untouched_violation(members).is_some() {
            return Ok(false);
        }
        self.residual.rebuild(&self.graph, members, &self.reached, &self.active, &mut self.images);
        Ok(true)
    }

    fn decide(&mut self, budget: &Budget) -> Result<Option<Vec<u64>>, Exhausted> {
        let by_sums = linear::decide(&self.residual);
        if let Verdict::Solved(values) = by_sums {
            return Ok(Some(values));
        }
        let is_small = self.residual.vertices.len() <= LARGEST_REMEMBERED;
        if is_small && let Some(values) = self.decided.get(&self.residual) {
            return Ok(values.clone());
        }
        let verdict = match by_sums {
            Verdict::Unknown if orders::refutes(&self.residual, budget)? => Verdict::Impossible,
            Verdict::Unknown => branch_and_prune(&self.residual, budget)?,
            _ => return Ok(None),
        };
        let values = match verdict {
            Verdict::Solved(values) => Some(values),
            Verdict::Impossible => None,
            Verdict::Unknown => match bisection::solve(&self.residual, budget)? {
                Some(value) => Some(vec![value]),
                None => bit_blast(&self.residual, budget)?,
            },
        };
        if is_small {
            if self.decided.len() == MOST_REMEMBERED {
                self.decided.clear();
            }
            self.decided.insert(self.residual.clone(), values.clone());
        }
        Ok(values)
    }

    /// Whether the system is satisfied with nothing removed.
    pub(super) fn holds(&self) -> bool {
        self.violated.is_empty()
    }

    /// Definitions that cannot all stay, given that removing `removed` does not correct.
    pub(super) fn conflict(&mut self, removed: &[usize], budget: &Budget) -> Result<Vec<usize>, Exhausted> {
        self.free(removed);
        let untouched = self.untouched_violation(removed);
        let at_fault = if untouched.is_some() { untouched.as_slice() } else { &self.active };
        let mut conflict: Vec<_> = at_fault.iter().filter_map(|each| Some(each.owner? as usize)).collect();
        at_fault.iter().for_each(|each| self.pending.insert(each.vertex));
        let (mut below, mut visited) = (self.graph.vertices.len() as Id - 1, 0);
        while let Some(id) = self.pending.pop_last(below) {
            (below, visited) = (id, visited + 1);
            let operation = self.graph.vertex(id).operation;
            match operation {
                Operation::Defined(definition, _) if removed.contains(&(definition as usize)) => continue,
                Operation::Defined(definition, _) => conflict.push(definition as usize),
                _ => {}
            }
            operation.operands().for_each(|operand| self.pending.insert(operand));
        }
        conflict.sort_unstable();
        conflict.dedup();
        budget.spend(visited).map(|()| conflict)
    }

    fn free(&mut self, members: &[usize]) {
        self.reached.clear();
        self.active.clear();
        members.iter().for_each(|&member| self.pending.insert(self.graph.variables[member]));
        while let Some(id) = self.pending.pop_first(self.reached.last().copied().unwrap_or(0)) {
            self.reached.push(id);
            for &requirement in self.graph.requirements_on(id) {
                if requirement.outlasts(members) {
                    self.active.push(requirement);
                }
            }
            self.graph.users(id).iter().for_each(|&user| self.pending.insert(user));
        }
    }

    /// A false requirement that the freed variables do not reach.
    fn untouched_violation(&self, members: &[usize]) -> Option<Requirement> {
        let is_untouched = |each: &Requirement| self.reached.binary_search(&each.vertex).is_err();
        self.violated.iter().copied().find(|each| each.outlasts(members) && is_untouched(each))
    }
}

/// The vertices that wait to be visited, as one bit for each. They come out in order without being sorted.
struct Frontier(Vec<u64>);

impl Frontier {
    fn insert(&mut self, id: Id) {
        self.0[id as usize / 64] |= 1 << (id % 64);
    }

    /// Takes the lowest vertex. The caller knows that no waiting vertex is lower than `least`.
    fn pop_first(&mut self, least: Id) -> Option<Id> {
        let word = (least as usize / 64..self.0.len()).find(|&word| self.0[word] != 0)?;
        Some(self.take(word, self.0[word].trailing_zeros()))
    }

    /// Takes the highest vertex. The caller knows that no waiting vertex is higher than `greatest`.
    fn pop_last(&mut self, greatest: Id) -> Option<Id> {
        let word = (0..=greatest as usize / 64).rfind(|&word| self.0[word] != 0)?;
        Some(self.take(word, self.0[word].ilog2()))
    }

    fn take(&mut self, word: usize, bit: u32) -> Id {
        self.0[word] ^= 1 << bit;
        word as Id * 64 + bit
    }
}

fn branch_and_prune(residual: &Residual, budget: &Budget) -> Result<Verdict, Exhausted> {
    let old = residual.freed().iter().map(|variable| (variable.sort, variable.value));
    let is_solution = |values: &[u64]| {
        // The first guess is always the run's own values, for which each vertex is known already.
        let are_old = values.iter().zip(residual.freed()).all(|(&value, variable)| value == variable.value);
        if are_old { residual.broken_on_the_run().next().is_none() } else { residual.is_met_by(values) }
    };
    prune::nearest_solution(&residual.graph_for_pruning(), old, is_solution, budget)
}

/// Starts from the requirements that the old values break, and adds others only once a model breaks them.
fn bit_blast(residual: &Residual, budget: &Budget) -> Result<Option<Vec<u64>>, Exhausted> {
    let (mut terms, mut solver) = (Terms::new(), Solver::new());
    let target = |vertex: &Vertex| Target {
        variable: terms.variable("freed", vertex.sort),
        near: vertex.value,
        signed: vertex.sort.width() > 1,
    };
    let targets: Vec<_> = residual.freed().iter().map(target).collect();
    let images = residual.terms(&mut terms, targets.iter().map(|target| target.variable));
    let mut values: Vec<_> = targets.iter().map(|target| target.near).collect();
    let shrinking = budget.limit_work(SHRINKING_WORK);
    loop {
        let broken: Vec<_> = residual.broken(&values).collect();
        if broken.is_empty() {
            return Ok(Some(values));
        }
        let all = &residual.requirements;
        for &(id, holds) in if all.len() <= FEW_REQUIREMENTS { all } else { &broken } {
            let term = images[id as usize];
            solver.assert(if holds { term } else { terms.not(term) });
        }
        let Outcome::Sat(model) = solver.solve(&terms, &[], budget)? else { return Ok(None) };
        let model = solver.shrink(&mut terms, &[], model, &targets, &shrinking);
        // Values that a deadline left half shrunk would depend on the machine.
        budget.check().or_else(|exhausted| if exhausted == Exhausted::Time { Err(exhausted) } else { Ok(()) })?;
        values = targets.iter().map(|target| model.get(target.variable)).collect();
    }
}
