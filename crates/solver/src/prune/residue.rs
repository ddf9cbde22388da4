//! What is left of a formula once some of its parts are known.

use super::graph::{Graph, Id, Operation, Value};
use super::guards::Guard;
use crate::Sort;
use crate::range::Range;

/// The vertices of a graph that the goal still depends on in some box. Those with one possible value count as constants.
///
/// It is only a view of the graph, since most residues are too little smaller to be worth a copy.
pub(super) struct Residue<'a> {
    graph: &'a Graph,
    values: &'a [Value],
    keeps_originals: bool,
    /// The vertices that are left, the latest first.
    kept: Vec<Id>,
}

impl<'a> Residue<'a> {
    /// `values` are those of the graph's vertices in the box.
    pub(super) fn of(graph: &'a Graph, values: &'a [Value], keeps_originals: bool) -> Self {
        let mut residue = Self { graph, values, keeps_originals, kept: Vec::with_capacity(values.len()) };
        let mut matters = vec![false; values.len()];
        for &(id, _) in &graph.requirements {
            matters[residue.source(id) as usize] = true;
        }
        for id in (0..values.len() as Id).rev() {
            if matters[id as usize] {
                residue.kept.push(id);
                residue.operation(id).renamed(|operand| {
                    matters[operand as usize] = true;
                    operand
                });
            }
        }
        residue
    }

    /// The vertices that are left, oldest first.
    pub(super) fn vertices(&self) -> impl ExactSizeIterator<Item = Id> {
        self.kept.iter().rev().copied()
    }

    /// What a vertex computes in the box. Each operand is the first vertex that is known to have its value.
    #[inline(always)]
    pub(super) fn operation(&self, id: Id) -> Operation {
        let range = self.values[id as usize].range;
        match self.graph.vertices[id as usize].0 {
            _ if range.is_point() => Operation::Constant(range.0),
            Operation::Variable(number, _) if !self.keeps_originals => Operation::Variable(number, None),
            other => other.renamed(|operand| self.source(operand)),
        }
    }

    pub(super) fn sort(&self, id: Id) -> Sort {
        self.graph.vertices[id as usize].1
    }

    fn source(&self, id: Id) -> Id {
        self.values[id as usize].source
    }

    /// Copies what is left. The copy can replace the whole graph in any box inside this one.
    pub(super) fn to_graph(&self) -> Graph {
        const DROPPED: Id = Id::MAX;
        let mut new_ids = vec![DROPPED; self.values.len()];
        let (mut vertices, mut guards) = (Vec::with_capacity(self.kept.len()), Vec::with_capacity(self.kept.len()));
        for id in self.vertices() {
            guards.push(match self.graph.guards[id as usize] {
                Guard::When(condition) if self.values[condition as usize].range == Range::TRUE => Guard::Always,
                Guard::When(condition) => match new_ids[self.source(condition) as usize] {
                    DROPPED => Guard::Never,
                    new_id => Guard::When(new_id),
                },
                other => other,
            });
            new_ids[id as usize] = vertices.len() as Id;
            vertices.push((self.operation(id).renamed(|operand| new_ids[operand as usize]), self.sort(id)));
        }
        let renamed = |&(id, wanted): &(Id, bool)| (new_ids[self.source(id) as usize], wanted);
        let mut requirements: Vec<_> = self.graph.requirements.iter().map(renamed).collect();
        super::graph::sort_requirements(&mut requirements);
        Graph { vertices, requirements, guards }
    }
}
