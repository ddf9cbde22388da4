//! What folding needs to know of a graph: where its groups lie, what matters in it, and what the user has opened.

use super::ladder::Rung;
use faultline_api::{Graph, Node, Occurrence, PictureQuery};
use std::iter::successors;
use std::ops::Range;

/// How much a node matters, least first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Weight {
    Unreached,
    Untouched,
    /// A member of an MCS.
    Member,
    /// A deviation after the first.
    Deviation,
    /// It is never folded: the start, a verdict, a failure, the first deviation, or the occurrence in focus.
    Vital,
}

pub(super) struct Outline<'a> {
    pub(super) graph: &'a Graph,
    query: &'a PictureQuery,
    /// The nodes of each group.
    pub(super) extents: Vec<Range<usize>>,
    pub(super) weights: Vec<Weight>,
}

impl<'a> Outline<'a> {
    /// Gives nothing unless the graph shows a run, leads only forwards, and has each group's nodes next to each other.
    pub(super) fn new(graph: &'a Graph, query: &'a PictureQuery) -> Option<Self> {
        if !graph.nodes.first()?.marks.path || graph.edges.iter().any(|edge| edge.to <= edge.from) {
            return None;
        }
        let mut outline = Self { graph, query, extents: vec![0..0; graph.groups.len()], weights: Vec::new() };
        let first_deviation = graph.nodes.iter().position(|node| node.marks.deviated);
        let last_reached = graph.nodes.iter().rposition(|node| !node.marks.idle);
        for (index, node) in graph.nodes.iter().enumerate() {
            for group in outline.around(index) {
                let extent = &mut outline.extents[group];
                let start = if extent.end == 0 { index } else { extent.start };
                *extent = (extent.end == 0 || extent.end == index).then_some(start..index + 1)?;
            }
            let is_landmark = [Some(0), first_deviation, last_reached].contains(&Some(index));
            outline.weights.push(match node.marks {
                marks if is_landmark || marks.failed || outline.focus_in(node).is_some() => Weight::Vital,
                marks if marks.deviated => Weight::Deviation,
                marks if marks.mcs => Weight::Member,
                marks if marks.idle => Weight::Unreached,
                _ => Weight::Untouched,
            });
        }
        outline.extents.iter().all(|extent| !extent.is_empty()).then_some(outline)
    }

    /// The groups around a node, innermost first.
    pub(super) fn around(&self, node: usize) -> impl Iterator<Item = usize> + use<'a> {
        let graph = self.graph;
        successors(graph.nodes[node].group, |&group| graph.groups[group].parent)
    }

    pub(super) fn weight(&self, nodes: Range<usize>) -> Weight {
        self.weights[nodes].iter().copied().max().unwrap_or(Weight::Unreached)
    }

    fn focus_in(&self, node: &Node) -> Option<&Occurrence> {
        let holds =
            |focus| node.fold.as_ref().map_or(node.at.as_ref() == Some(focus), |fold| fold.holds.contains(focus));
        self.query.focus.as_ref().filter(|&focus| holds(focus))
    }

    /// Names a node as a group's key names a group, so that the user can ask for it to stay open. A node that has no
    /// place in the source goes by the one before it.
    pub(super) fn node_key(&self, node: usize) -> String {
        let group = self.around(node).find_map(|group| self.graph.groups[group].key.as_deref());
        let at = self.graph.nodes[..=node].iter().rev().find_map(|node| node.at.as_ref());
        format!("{}/at {}", group.unwrap_or_default(), at.map(|at| format!("{at}@{}", at.column)).unwrap_or_default())
    }

    pub(super) fn group_key(&self, group: usize) -> String {
        self.graph.groups[group].key.clone().unwrap_or_else(|| self.node_key(self.extents[group].start))
    }

    pub(super) fn is_group_opened(&self, group: usize) -> bool {
        !self.query.opened.is_empty() && self.query.opened.contains(&self.group_key(group))
    }

    /// Whether a rung would hide something that the user has opened.
    pub(super) fn is_opened(&self, rung: &Rung) -> bool {
        let nodes = match rung {
            _ if self.query.opened.is_empty() => return false,
            Rung::Nodes(nodes) => nodes.clone(),
            Rung::Close(group) | Rung::Dissolve(group) => self.extents[*group].clone(),
        };
        nodes.into_iter().any(|node| {
            self.graph.nodes[node].group.is_some_and(|group| self.is_group_opened(group))
                || self.query.opened.contains(&self.node_key(node))
        })
    }
}
