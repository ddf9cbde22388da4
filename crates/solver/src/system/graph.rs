//! A system as a data-flow graph, which says what a freed variable reaches and what a constraint depends on.

use super::{Definition, System};
use crate::term::{Binary, Node, Unary};
use crate::{Sort, Term, Terms};
use rustc_hash::FxHashSet;
use std::hash::{Hash, Hasher};

/// An index into [`Graph::vertices`].
pub(super) type Id = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Operation {
    Constant,
    /// The definition's index, and its value.
    Defined(u32, Id),
    Unary(Unary, Id),
    Binary(Binary, Id, Id),
    Ite(Id, Id, Id),
}

impl Operation {
    pub(super) fn operands(self) -> impl Iterator<Item = Id> {
        let (operands, count) = match self {
            Self::Constant => ([0; 3], 0),
            Self::Defined(_, a) | Self::Unary(_, a) => ([a; 3], 1),
            Self::Binary(_, a, b) => ([a, b, b], 2),
            Self::Ite(condition, a, b) => ([condition, a, b], 3),
        };
        operands.into_iter().take(count)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Vertex {
    pub(super) operation: Operation,
    pub(super) sort: Sort,
    /// With nothing removed.
    pub(super) value: u64,
}

/// The values alone tell residuals apart well enough.
impl Hash for Vertex {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.value);
    }
}

impl Vertex {
    /// Its value, given those of its operands, which are among `vertices`.
    #[inline]
    pub(super) fn compute(&self, vertices: &[Vertex], value: impl Fn(Id) -> u64) -> u64 {
        let sort = |id: Id| vertices[id as usize].sort;
        match self.operation {
            Operation::Constant => self.value,
            Operation::Defined(_, a) => value(a),
            Operation::Unary(operator, a) => operator.apply(sort(a), self.sort, value(a)),
            Operation::Binary(operator, a, b) => operator.apply(sort(a), value(a), value(b)),
            Operation::Ite(condition, a, b) => value(if value(condition) != 0 { a } else { b }),
        }
    }
}

/// One conjunct of a hard constraint or a demand.
#[derive(Clone, Copy, Debug)]
pub(super) struct Requirement {
    pub(super) vertex: Id,
    pub(super) holds: bool,
    /// The definition whose removal lifts it.
    pub(super) owner: Option<u32>,
}

impl Requirement {
    pub(super) fn outlasts(&self, removed: &[usize]) -> bool {
        self.owner.is_none_or(|owner| !removed.contains(&(owner as usize)))
    }
}

/// Operands come before their users.
#[derive(Default)]
pub(super) struct Graph {
    pub(super) vertices: Vec<Vertex>,
    /// Each definition's variable.
    pub(super) variables: Vec<Id>,
    /// In the order of their vertices.
    pub(super) requirements: Vec<Requirement>,
    /// For each vertex, where its users and its requirements start.
    starts: Vec<(u32, u32)>,
    users: Vec<Id>,
}

impl Graph {
    pub(super) fn new(terms: &Terms, system: &System) -> Self {
        let graph = Self { vertices: Vec::with_capacity(terms.count()), ..Self::default() };
        let (pending, conjuncts, seen) = Default::default();
        let mut builder = Builder { graph, terms, ids: vec![None; terms.count()], pending, conjuncts, seen };
        (0..).zip(&system.soft).for_each(|(index, definition)| builder.define(index, definition));
        system.hard.iter().for_each(|&hard| builder.require(hard, None));
        builder.graph.index();
        builder.graph
    }

    pub(super) fn vertex(&self, id: Id) -> Vertex {
        self.vertices[id as usize]
    }

    pub(super) fn users(&self, id: Id) -> &[Id] {
        &self.users[self.starts[id as usize].0 as usize..self.starts[id as usize + 1].0 as usize]
    }

    pub(super) fn requirements_on(&self, id: Id) -> &[Requirement] {
        &self.requirements[self.starts[id as usize].1 as usize..self.starts[id as usize + 1].1 as usize]
    }

    fn push(&mut self, vertex: Vertex) -> Id {
        self.vertices.push(vertex);
        self.vertices.len() as Id - 1
    }

    /// A counting sort of the uses, by what they use.
    fn index(&mut self) {
        self.requirements.sort_by_key(|requirement| requirement.vertex);
        let mut ends = vec![(0, 0); self.vertices.len() + 1];
        self.vertices.iter().flat_map(|it| it.operation.operands()).for_each(|used| ends[used as usize].0 += 1);
        self.requirements.iter().for_each(|requirement| ends[requirement.vertex as usize + 1].1 += 1);
        let mut total = (0, 0);
        for end in &mut ends {
            total = (total.0 + end.0, total.1 + end.1);
            *end = total;
        }
        self.users = vec![0; total.0 as usize];
        for (user, vertex) in self.vertices.iter().enumerate() {
            for used in vertex.operation.operands() {
                ends[used as usize].0 -= 1;
                self.users[ends[used as usize].0 as usize] = user as Id;
            }
        }
        self.starts = ends;
    }
}

struct Builder<'a> {
    graph: Graph,
    terms: &'a Terms,
    /// The vertex of each term that has one.
    ids: Vec<Option<Id>>,
    /// Working space.
    pending: Vec<Term>,
    conjuncts: Vec<(Id, bool)>,
    seen: FxHashSet<(Id, bool)>,
}

impl Builder<'_> {
    fn define(&mut self, index: u32, definition: &Definition) {
        let value = self.import(definition.value);
        self.require(definition.demand, Some(index));
        let variable =
            self.graph.push(Vertex { operation: Operation::Defined(index, value), ..self.graph.vertex(value) });
        self.ids[definition.variable.index()] = Some(variable);
        self.graph.variables.push(variable);
    }

    fn import(&mut self, root: Term) -> Id {
        let Self { graph, terms, ids, pending, .. } = self;
        pending.extend(ids[root.index()].is_none().then_some(root));
        while let Some(&term) = pending.last() {
            let node = terms.node(term);
            if let Some(missing) = node.operands().find(|operand| ids[operand.index()].is_none()) {
                pending.push(missing);
                continue;
            }
            let id = |operand: Term| ids[operand.index()].unwrap_or(0);
            let operation = match node {
                Node::Constant(_) | Node::Variable(_) => Operation::Constant,
                Node::Unary(operator, a) => Operation::Unary(operator, id(a)),
                Node::Binary(operator, a, b) => Operation::Binary(operator, id(a), id(b)),
                Node::Ite(condition, a, b) => Operation::Ite(id(condition), id(a), id(b)),
            };
            let vertex = Vertex { operation, sort: terms.sort(term), value: terms.as_constant(term).unwrap_or(0) };
            let value = vertex.compute(&graph.vertices, |operand| graph.vertex(operand).value);
            ids[term.index()] = Some(graph.push(Vertex { value, ..vertex }));
            pending.pop();
        }
        ids[root.index()].unwrap_or(0)
    }

    /// Splits a condition into its conjuncts.
    fn require(&mut self, condition: Term, owner: Option<u32>) {
        if condition == Term::TRUE {
            return;
        }
        let whole = self.import(condition);
        let Self { graph, conjuncts, seen, .. } = self;
        conjuncts.push((whole, true));
        seen.clear();
        while let Some((vertex, holds)) = conjuncts.pop() {
            match (graph.vertex(vertex).operation, holds) {
                (Operation::Constant, _) if (graph.vertex(vertex).value != 0) == holds => {}
                (Operation::Unary(Unary::Not, a), _) => conjuncts.push((a, !holds)),
                _ if !seen.insert((vertex, holds)) => {}
                (Operation::Binary(Binary::And, a, b), true) | (Operation::Binary(Binary::Or, a, b), false) => {
                    conjuncts.extend([(a, holds), (b, holds)]);
                }
                _ => graph.requirements.push(Requirement { vertex, holds, owner }),
            }
        }
    }
}
