//! Decides whether removing one set of definitions makes a system satisfiable.
//!
//! All that the freed variables do not reach keeps its value. On the rest, the cheap ways come first: linear forms, then
//! intervals. Varisat decides what they leave.

use super::graph::{Graph, Id, Operation, Requirement};
use super::{System, intervals, linear};
use crate::{Budget, Exhausted, Outcome, Solver, Target, Term, Terms};

const SHRINKING_WORK: u64 = 100_000;
/// So few are bit-blasted at once: with only some of its overflow tests, a product can pose a problem of factoring.
const FEW_REQUIREMENTS: usize = 16;

pub(super) enum Verdict {
    Corrects(Vec<u64>),
    Fails,
    Unknown,
}

pub struct Corrector {
    pub(super) graph: Graph,
    /// The requirements that are false with nothing removed.
    pub(super) violated: Vec<Requirement>,
    /// The freed variables, and all that depends on them, in order.
    pub(super) reached: Vec<Id>,
    /// For each vertex, its place in `reached`.
    places: Vec<Option<u32>>,
    /// The requirements on `reached` that have not been removed.
    pub(super) active: Vec<Requirement>,
    pub(super) members: Vec<u32>,
}

impl Corrector {
    pub fn new(terms: &Terms, system: &System) -> Self {
        let graph = Graph::new(terms, system);
        let is_violated =
            |requirement: &Requirement| (graph.vertex(requirement.vertex).value != 0) != requirement.holds;
        let violated = graph.requirements.iter().copied().filter(is_violated).collect();
        let places = vec![None; graph.vertices.len()];
        Self { graph, violated, reached: Vec::new(), places, active: Vec::new(), members: Vec::new() }
    }

    /// Values near the old ones for these definitions' variables, with which all else holds, if there are any.
    pub fn solve(&mut self, members: &[usize], budget: &Budget) -> Result<Option<Vec<u64>>, Exhausted> {
        self.free(members);
        budget.spend(self.reached.len() as u64 + 1)?;
        if self.untouched_violation().is_some() {
            return Ok(None);
        }
        let mut verdict = linear::decide(self);
        if let Verdict::Unknown = verdict {
            verdict = intervals::decide(self, budget)?;
        }
        match verdict {
            Verdict::Corrects(values) => Ok(Some(values)),
            Verdict::Fails => Ok(None),
            Verdict::Unknown => self.bit_blast(budget),
        }
    }

    pub(super) fn free(&mut self, members: &[usize]) {
        self.reached.drain(..).for_each(|id| self.places[id as usize] = None);
        self.members = members.iter().map(|&member| member as u32).collect();
        let mut pending: Vec<_> = members.iter().map(|&member| self.graph.variables[member]).collect();
        while let Some(id) = pending.pop() {
            if self.places[id as usize].replace(0).is_none() {
                self.reached.push(id);
                pending.extend(self.graph.users(id));
            }
        }
        self.reached.sort_unstable();
        self.active.clear();
        for (place, &id) in (0..).zip(&self.reached) {
            self.places[id as usize] = Some(place);
            let is_kept =
                |requirement: &&Requirement| requirement.owner.is_none_or(|owner| !self.members.contains(&owner));
            self.active.extend(self.graph.requirements_on(id).iter().filter(is_kept));
        }
    }

    /// A false requirement that the freed variables do not reach.
    pub(super) fn untouched_violation(&self) -> Option<Requirement> {
        let stands = |requirement: &&Requirement| requirement.owner.is_none_or(|owner| !self.members.contains(&owner));
        self.violated.iter().filter(stands).find(|requirement| self.place(requirement.vertex).is_none()).copied()
    }

    pub(super) fn place(&self, id: Id) -> Option<usize> {
        self.places[id as usize].map(|place| place as usize)
    }

    /// Which member a vertex is the variable of.
    pub(super) fn member(&self, id: Id) -> Option<usize> {
        let Operation::Defined(definition, _) = self.graph.vertex(id).operation else { return None };
        self.members.iter().position(|&member| member == definition)
    }

    pub(super) fn freed(&self) -> impl Iterator<Item = super::graph::Vertex> {
        self.members.iter().map(|&member| self.graph.vertex(self.graph.variables[member as usize]))
    }

    /// The active requirements that these values break.
    pub(super) fn broken(&self, values: &[u64]) -> impl Iterator<Item = Requirement> {
        let mut computed = Vec::with_capacity(self.reached.len());
        for &id in &self.reached {
            let operand =
                |operand| self.place(operand).map_or_else(|| self.graph.vertex(operand).value, |place| computed[place]);
            let value = self
                .member(id)
                .map_or_else(|| self.graph.compute(self.graph.vertex(id), operand), |member| values[member]);
            computed.push(value);
        }
        self.active
            .iter()
            .copied()
            .filter(move |each| self.place(each.vertex).is_some_and(|place| (computed[place] != 0) != each.holds))
    }

    /// Starts from the requirements that the old values break, and adds others only once a model breaks them.
    fn bit_blast(&self, budget: &Budget) -> Result<Option<Vec<u64>>, Exhausted> {
        let (mut terms, mut solver) = (Terms::new(), Solver::new());
        let target = |vertex: super::graph::Vertex| Target {
            variable: terms.variable("freed", vertex.sort),
            near: vertex.value,
            signed: vertex.sort.width() > 1,
        };
        let targets: Vec<_> = self.freed().map(target).collect();
        let residual = self.residual(&mut terms, &targets);
        let mut values: Vec<_> = targets.iter().map(|target| target.near).collect();
        let shrinking = budget.limit_work(SHRINKING_WORK);
        loop {
            let broken: Vec<_> = self.broken(&values).collect();
            if broken.is_empty() {
                return Ok(Some(values));
            }
            for requirement in if self.active.len() <= FEW_REQUIREMENTS { self.active.clone() } else { broken } {
                let term = self.place(requirement.vertex).map_or(Term::FALSE, |place| residual[place]);
                solver.assert(if requirement.holds { term } else { terms.not(term) });
            }
            let Outcome::Sat(model) = solver.solve(&terms, &[], budget)? else { return Ok(None) };
            let model = solver.shrink(&mut terms, &[], model, &targets, &shrinking);
            values = targets.iter().map(|target| model.get(target.variable)).collect();
        }
    }

    /// A term for each reached vertex, in which only the freed variables are left.
    fn residual(&self, terms: &mut Terms, freed: &[Target]) -> Vec<Term> {
        let mut images: Vec<Term> = Vec::with_capacity(self.reached.len());
        for &id in &self.reached {
            let vertex = self.graph.vertex(id);
            let mut operands = [Term::FALSE; 3];
            for (image, operand) in operands.iter_mut().zip(vertex.operation.operands()) {
                let known = self.graph.vertex(operand);
                *image =
                    self.place(operand).map_or_else(|| terms.constant(known.sort, known.value), |place| images[place]);
            }
            let [a, b, c] = operands;
            images.push(match vertex.operation {
                Operation::Constant | Operation::Defined(..) => {
                    self.member(id).map_or(a, |member| freed[member].variable)
                }
                Operation::Unary(operator, _) => terms.unary(operator, a, vertex.sort),
                Operation::Binary(operator, ..) => terms.binary(operator, a, b),
                Operation::Ite(..) => terms.ite(a, b, c),
            });
        }
        images
    }
}
