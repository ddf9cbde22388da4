//! Dynamic and relevant slices of a trace.
//!
//! A relevant slice (Gyimóthy, Beszédes and Forgács, 1999) also has each branch that ran between a write and its read,
//! and whose other side could have written the same variable.

use super::{INPUT, Instance, NodeId, Trace};
use crate::services::dependence::Variable;
use crate::services::dependence::lines::{Edge, Sliced};
use faultline_api::Dependence::{Control, Data, Potential};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;
use std::ops::Range;

/// The runs of one branch that did not take one side, in order.
type Omissions = std::collections::BTreeSet<NodeId>;

/// The branches that could have changed each variable. Those with the same side share a list, so a loop costs no more for
/// having many variables.
#[derive(Default)]
struct Chances {
    lists: Vec<Omissions>,
    of_variable: FxHashMap<Instance, Vec<usize>>,
}

impl Chances {
    fn of(trace: &Trace) -> Self {
        let (mut chances, mut sides, mut lists) = (Self::default(), FxHashMap::default(), FxHashMap::default());
        for &(node, side, call) in &trace.untaken {
            let at = trace.nodes[node as usize].at;
            let written =
                sides.entry((at, side)).or_insert_with(|| trace.effects.written_on_side(at.function, at.block, side));
            // Each call has locals of its own, and all calls share the rest.
            for owner in [Some(call), None] {
                let is_owned = |it: &&Variable| matches!(it, Variable::Local(_)) == owner.is_some();
                if !written.iter().any(|it| is_owned(&it)) {
                    continue;
                }
                let list = *lists.entry((at, side, owner)).or_insert_with(|| {
                    for &variable in written.iter().filter(is_owned) {
                        chances
                            .of_variable
                            .entry((variable, owner.unwrap_or(INPUT)))
                            .or_default()
                            .push(chances.lists.len());
                    }
                    chances.lists.push(Omissions::new());
                    chances.lists.len() - 1
                });
                chances.lists[list].insert(node);
            }
        }
        chances
    }

    /// Removes the branches that ran in a stretch of the run and could have changed a variable, and gives them.
    fn take(&mut self, variable: Instance, stretch: Range<NodeId>) -> Vec<NodeId> {
        let mut taken = Vec::new();
        for &list in self.of_variable.get(&variable).into_iter().flatten().filter(|_| !stretch.is_empty()) {
            taken.extend(self.lists[list].extract_if(stretch.clone(), |_| true));
        }
        taken
    }

    fn latest(&self, variable: Instance, stretch: Range<NodeId>) -> impl Iterator<Item = NodeId> {
        let lists = self.of_variable.get(&variable).into_iter().flatten();
        lists.filter_map(move |&list| {
            self.lists[list].range(..stretch.end).next_back().copied().filter(|it| stretch.contains(it))
        })
    }
}

impl Trace<'_> {
    pub(crate) fn slice(&self, roots: &[NodeId], is_relevant: bool, is_forward: bool) -> Sliced {
        let edges = if is_forward { self.forward(roots, is_relevant) } else { self.backward(roots, is_relevant) };
        Sliced::of(&|node| self.nodes[node as usize].line, roots, &edges, is_forward)
    }

    /// The edges from a node to the branches that let it run, and to the writers of what it reads.
    fn edges_of(&self, reader: NodeId) -> impl Iterator<Item = Edge> {
        let data = self.reads_of(reader).iter().map(move |read| Edge { reader, source: read.source, kind: Data });
        let node = &self.nodes[reader as usize];
        let control = [node.parent, node.survived].map(|source| Edge { reader, source, kind: Control });
        data.chain(control).filter(|edge| edge.source != INPUT)
    }

    /// Each variable that a node reads, with the stretch of the run since it was written.
    fn stretches_of(&self, reader: NodeId) -> impl Iterator<Item = (Instance, Range<NodeId>)> {
        let misprint = self.misprint.filter(|it| it.1 == reader).map(|it| ((Variable::Output, INPUT), it.0..reader));
        self.reads_of(reader).iter().filter_map(move |read| Some((read.of?, read.source..reader))).chain(misprint)
    }

    fn backward(&self, roots: &[NodeId], is_relevant: bool) -> Vec<Edge> {
        let mut chances = if is_relevant { Chances::of(self) } else { Chances::default() };
        let (mut edges, mut pending) = (Vec::new(), VecDeque::from_iter(roots.iter().copied()));
        let mut is_seen = vec![false; self.nodes.len()];
        while let Some(reader) = pending.pop_front() {
            if std::mem::replace(&mut is_seen[reader as usize], true) {
                continue;
            }
            let known = edges.len();
            edges.extend(self.edges_of(reader));
            for (variable, stretch) in self.stretches_of(reader) {
                edges.extend(chances.take(variable, stretch).into_iter().map(|source| Edge {
                    reader,
                    source,
                    kind: Potential,
                }));
            }
            pending.extend(edges[known..].iter().map(|edge| edge.source));
        }
        edges
    }

    fn forward(&self, roots: &[NodeId], is_relevant: bool) -> Vec<Edge> {
        let (mut edges, mut reached) = (Vec::new(), FxHashSet::from_iter(roots.iter().copied()));
        let all = if is_relevant { Chances::of(self) } else { Chances::default() };
        let mut lists_of = FxHashMap::<NodeId, Vec<usize>>::default();
        for (list, branches) in all.lists.iter().enumerate() {
            branches.iter().for_each(|&branch| lists_of.entry(branch).or_default().push(list));
        }
        // Only the branches that are in the slice are put back.
        let mut chances = Chances { lists: vec![Omissions::new(); all.lists.len()], ..all };
        for reader in roots.iter().copied().min().unwrap_or(INPUT)..self.nodes.len() as NodeId {
            let known = edges.len();
            edges.extend(self.edges_of(reader).filter(|edge| reached.contains(&edge.source)));
            for (variable, stretch) in self.stretches_of(reader) {
                edges.extend(chances.latest(variable, stretch).map(|source| Edge { reader, source, kind: Potential }));
            }
            reached.extend((edges.len() > known).then_some(reader));
            for &list in lists_of.get(&reader).into_iter().flatten().filter(|_| reached.contains(&reader)) {
                chances.lists[list].insert(reader);
            }
        }
        edges
    }
}
