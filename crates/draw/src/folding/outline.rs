//! What folding needs to know of a graph: where its groups lie, what matters in it, and what the user has opened.

use super::ladder::Rung;
use faultline_api::{Graph, Node, Occurrence, PictureQuery};
use std::iter::successors;
use std::ops::Range;

/// Of the one iteration that is kept open whatever it costs.
const MOST_KEPT_NODES: usize = 8;

/// How much a node matters, least first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Weight {
    Unreached,
    Untouched,
    /// A member of an MCS.
    Member,
    /// A deviation after the first.
    Deviation,
    /// It is never folded: the start, a verdict, a failure, the first deviation, the occurrence in focus, or one turn
    /// of a loop.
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
        if outline.extents.iter().any(Range::is_empty) {
            return None;
        }
        outline.keep_one_iteration();
        Some(outline)
    }

    /// A picture of a loop should show its body at least once. If no iteration is sure to stay open, the last of those
    /// that weigh most is made so.
    fn keep_one_iteration(&mut self) {
        let groups = self.graph.groups.iter().enumerate();
        let whole = groups.filter(|(_, it)| it.iteration.is_some() && it.key.is_some() && !it.is_opened_by_user);
        let Some((weight, group)) = whole.map(|(group, _)| (self.weight(self.extents[group].clone()), group)).max()
        else {
            return;
        };
        let own: Vec<_> =
            self.extents[group].clone().filter(|&node| self.graph.nodes[node].group == Some(group)).collect();
        if weight < Weight::Vital {
            own.into_iter().take(MOST_KEPT_NODES).for_each(|node| self.weights[node] = Weight::Vital);
        }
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

    /// The innermost call around a node.
    pub(super) fn call_around(&self, node: usize) -> Option<usize> {
        self.around(node).find(|&group| self.graph.groups[group].iteration.is_none())
    }

    /// Names a node as a group's key names a group, so that the user can ask for it to stay open. Its line counts from
    /// the start of its group, so that typing above that changes nothing. A node that has no place in the source goes
    /// by the one before it.
    pub(super) fn node_key(&self, node: usize) -> String {
        let group = self.around(node).find_map(|group| self.graph.groups[group].key.as_deref()).unwrap_or_default();
        let start = self.graph.nodes[node].group.map_or(0, |group| self.extents[group].start);
        let mut places = self.graph.nodes[start..=node].iter().filter_map(|node| node.at.as_ref());
        let Some(first) = places.next() else { return format!("{group}/at start") };
        let at = places.next_back().unwrap_or(first);
        let iteration = self.graph.nodes[node].group.and_then(|group| self.graph.groups[group].iteration).unwrap_or(0);
        format!("{group}/at {}:{}:{iteration}", i64::from(at.line) - i64::from(first.line), at.column)
    }

    pub(super) fn group_key(&self, group: usize) -> String {
        self.graph.groups[group].key.clone().unwrap_or_else(|| self.node_key(self.extents[group].start))
    }

    fn is_group_opened(&self, group: usize) -> bool {
        !self.query.opened.is_empty() && self.query.opened.contains(&self.group_key(group))
    }

    /// Whether a rung would hide something that the user has opened.
    pub(super) fn is_opened(&self, rung: &Rung) -> bool {
        let is_opened = |node: usize| {
            self.graph.nodes[node].group.is_some_and(|group| self.is_group_opened(group))
                || self.query.opened.contains(&self.node_key(node))
        };
        match *rung {
            _ if self.query.opened.is_empty() => false,
            Rung::Nodes(ref nodes) => nodes.clone().any(is_opened),
            Rung::Close(group) => self.extents[group].clone().any(is_opened),
            // A deeper call stays in sight when this one loses its frame.
            Rung::Dissolve(group) => {
                self.extents[group].clone().filter(|&it| self.call_around(it) == Some(group)).any(is_opened)
            }
        }
    }
}
