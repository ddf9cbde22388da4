//! The part of a system that depends on the freed variables. Everything else keeps its value, and becomes a constant.
//!
//! An assignment that only copies a value is left out. So when a sort moves one value from cell to cell, freeing any of
//! those moves can give the same residual, which is then solved only once.

use super::graph::{Graph, Id, Operation, Requirement, Vertex};
use crate::range::Range;
use crate::{Term, Terms, prune};

/// Operands come before their users. The freed variables are the first vertices, and the only ones that are `Defined`.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Residual {
    pub(super) vertices: Vec<Vertex>,
    pub(super) freed: usize,
    /// Each vertex that must be true, or false.
    pub(super) requirements: Vec<(Id, bool)>,
}

/// Working space for [`Residual::rebuild`], which leaves it empty.
pub(super) struct Images {
    /// For each vertex of the graph, its vertex in the residual.
    of: Vec<Option<Id>>,
    /// The vertices of the graph that have become constants.
    constants: Vec<Id>,
}

impl Images {
    pub(super) fn new(graph: &Graph) -> Self {
        Self { of: vec![None; graph.vertices.len()], constants: Vec::new() }
    }
}

impl Residual {
    /// Makes this the residual of `members`, on which the vertices in `reached` depend.
    pub(super) fn rebuild(
        &mut self,
        graph: &Graph,
        members: &[usize],
        reached: &[Id],
        active: &[Requirement],
        images: &mut Images,
    ) {
        self.vertices.clear();
        self.freed = members.len();
        for (place, &member) in (0..).zip(members) {
            let variable = graph.variables[member];
            self.vertices.push(Vertex { operation: Operation::Defined(place, place), ..graph.vertex(variable) });
            images.of[variable as usize] = Some(place);
        }
        for &id in reached {
            if images.of[id as usize].is_none() {
                images.of[id as usize] = Some(self.import(graph, graph.vertex(id), images));
            }
        }
        self.requirements.clear();
        self.requirements.extend(active.iter().filter_map(|each| Some((images.of[each.vertex as usize]?, each.holds))));
        for &id in reached {
            images.of[id as usize] = None;
        }
        images.constants.drain(..).for_each(|id| images.of[id as usize] = None);
    }

    fn import(&mut self, graph: &Graph, vertex: Vertex, images: &mut Images) -> Id {
        let mut image = |id: Id| {
            *images.of[id as usize].get_or_insert_with(|| {
                images.constants.push(id);
                self.push(Vertex { operation: Operation::Constant, ..graph.vertex(id) })
            })
        };
        let operation = match vertex.operation {
            Operation::Defined(_, value) => return image(value),
            Operation::Constant => Operation::Constant,
            Operation::Unary(operator, a) => Operation::Unary(operator, image(a)),
            Operation::Binary(operator, a, b) => Operation::Binary(operator, image(a), image(b)),
            Operation::Ite(condition, a, b) => Operation::Ite(image(condition), image(a), image(b)),
        };
        self.push(Vertex { operation, ..vertex })
    }

    fn push(&mut self, vertex: Vertex) -> Id {
        self.vertices.push(vertex);
        self.vertices.len() as Id - 1
    }

    pub(super) fn vertex(&self, id: Id) -> Vertex {
        self.vertices[id as usize]
    }

    pub(super) fn freed(&self) -> &[Vertex] {
        &self.vertices[..self.freed]
    }

    /// All but the freed variables.
    pub(super) fn computed(&self) -> &[Vertex] {
        &self.vertices[self.freed..]
    }

    /// Whether a new value for the first freed variable could help. It can if a broken requirement depends on that
    /// variable, or if some operation combines it with another freed variable. Otherwise it might as well keep its value.
    pub(super) fn first_matters(&self) -> bool {
        const FIRST: u8 = 1;
        const OTHER: u8 = 2;
        let mut sources = vec![OTHER; self.freed];
        sources[0] = FIRST;
        for vertex in self.computed() {
            match vertex.operation.operands().fold(0, |all, operand| all | sources[operand as usize]) {
                both if both == FIRST | OTHER => return true,
                source => sources.push(source),
            }
        }
        self.broken_on_the_run().any(|(id, _)| sources[id as usize] == FIRST)
    }

    /// The requirements that the old values break.
    pub(super) fn broken_on_the_run(&self) -> impl Iterator<Item = (Id, bool)> {
        self.requirements.iter().copied().filter(|&(id, holds)| (self.vertex(id).value != 0) != holds)
    }

    /// The value of each vertex, given those of the freed variables.
    pub(super) fn evaluate(&self, values: &[u64]) -> Vec<u64> {
        let mut known = Vec::with_capacity(self.vertices.len());
        known.extend_from_slice(values);
        for vertex in self.computed() {
            known.push(vertex.compute(&self.vertices, |operand| known[operand as usize]));
        }
        known
    }

    /// The requirements that these values of the freed variables break.
    pub(super) fn broken(&self, values: &[u64]) -> impl Iterator<Item = (Id, bool)> {
        let known = self.evaluate(values);
        self.requirements.iter().copied().filter(move |&(id, holds)| (known[id as usize] != 0) != holds)
    }

    pub(super) fn is_met_by(&self, values: &[u64]) -> bool {
        self.broken(values).next().is_none()
    }

    /// Returns this residual in the form that branch and prune works on. Each vertex keeps its index.
    pub(super) fn graph_for_pruning(&self) -> prune::Graph {
        let translate = |vertex: &Vertex| match vertex.operation {
            Operation::Constant => prune::Operation::Constant(Range::of_bits(vertex.sort, vertex.value).0),
            Operation::Defined(number, _) => prune::Operation::Variable(number, None),
            Operation::Unary(operator, a) => prune::Operation::Unary(operator, a),
            Operation::Binary(operator, a, b) => prune::Operation::Binary(operator, a, b),
            Operation::Ite(condition, a, b) => prune::Operation::Ite(condition, a, b),
        };
        let vertices = self.vertices.iter().map(|vertex| (translate(vertex), vertex.sort)).collect();
        prune::Graph::new(vertices, self.requirements.clone())
    }

    /// A term for each vertex, given those of the freed variables.
    pub(super) fn terms(&self, terms: &mut Terms, freed: impl Iterator<Item = Term>) -> Vec<Term> {
        let mut images: Vec<Term> = freed.collect();
        for vertex in self.computed() {
            let image = |id: Id| images[id as usize];
            images.push(match vertex.operation {
                Operation::Constant | Operation::Defined(..) => terms.constant(vertex.sort, vertex.value),
                Operation::Unary(operator, a) => terms.unary(operator, image(a), vertex.sort),
                Operation::Binary(operator, a, b) => terms.binary(operator, image(a), image(b)),
                Operation::Ite(condition, a, b) => terms.ite(image(condition), image(a), image(b)),
            });
        }
        images
    }
}
