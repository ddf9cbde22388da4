//! A system as a data-flow graph, which says what a freed variable reaches and what a constraint depends on.

use super::System;
use crate::term::{Binary, Node, Unary};
use crate::{Sort, Term, Terms};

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Vertex {
    pub(super) operation: Operation,
    pub(super) sort: Sort,
    /// With nothing removed.
    pub(super) value: u64,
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
        let (mut graph, mut ids) = (Self::default(), vec![None; terms.count()]);
        for (index, definition) in (0..).zip(&system.soft) {
            let value = graph.import(terms, definition.value, &mut ids);
            let demand = graph.import(terms, definition.demand, &mut ids);
            graph.require(demand, Some(index));
            let variable =
                graph.push(Vertex { operation: Operation::Defined(index, value), ..graph.vertices[value as usize] });
            ids[definition.variable.index()] = Some(variable);
            graph.variables.push(variable);
        }
        for &hard in &system.hard {
            let hard = graph.import(terms, hard, &mut ids);
            graph.require(hard, None);
        }
        graph.index();
        graph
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

    fn import(&mut self, terms: &Terms, root: Term, ids: &mut [Option<Id>]) -> Id {
        if let Some(known) = ids[root.index()] {
            return known;
        }
        for term in terms.cone(&[root], |term| ids[term.index()].is_some()) {
            let id = |operand: Term| ids[operand.index()].unwrap_or(0);
            let operation = match terms.node(term) {
                Node::Constant(_) | Node::Variable(_) => Operation::Constant,
                Node::Unary(operator, a) => Operation::Unary(operator, id(a)),
                Node::Binary(operator, a, b) => Operation::Binary(operator, id(a), id(b)),
                Node::Ite(condition, a, b) => Operation::Ite(id(condition), id(a), id(b)),
            };
            let vertex = Vertex { operation, sort: terms.sort(term), value: terms.as_constant(term).unwrap_or(0) };
            let value = vertex.compute(&self.vertices, |operand| self.vertex(operand).value);
            ids[term.index()] = Some(self.push(Vertex { value, ..vertex }));
        }
        ids[root.index()].unwrap_or(0)
    }

    /// Splits a condition into its conjuncts.
    fn require(&mut self, condition: Id, owner: Option<u32>) {
        let (mut pending, mut seen) = (vec![(condition, true)], rustc_hash::FxHashSet::default());
        while let Some((vertex, holds)) = pending.pop() {
            match (self.vertex(vertex).operation, holds) {
                (Operation::Constant, _) if (self.vertex(vertex).value != 0) == holds => {}
                _ if !seen.insert((vertex, holds)) => {}
                (Operation::Unary(Unary::Not, a), _) => pending.push((a, !holds)),
                (Operation::Binary(Binary::And, a, b), true) | (Operation::Binary(Binary::Or, a, b), false) => {
                    pending.extend([(a, holds), (b, holds)]);
                }
                _ => self.requirements.push(Requirement { vertex, holds, owner }),
            }
        }
    }

    fn index(&mut self) {
        self.requirements.sort_by_key(|requirement| requirement.vertex);
        let uses = (0..)
            .zip(&self.vertices)
            .flat_map(|(user, vertex)| vertex.operation.operands().map(move |used| (used, user)));
        let mut uses: Vec<(Id, Id)> = uses.collect();
        uses.sort_unstable();
        let start = |id| {
            let users = uses.partition_point(|&(used, _)| used < id);
            (users as u32, self.requirements.partition_point(|requirement| requirement.vertex < id) as u32)
        };
        self.starts = (0..=self.vertices.len() as Id).map(start).collect();
        self.users = uses.into_iter().map(|(_, user)| user).collect();
    }
}
