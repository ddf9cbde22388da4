//! The order in which the parts of a graph are folded.

use super::outline::{Outline, Weight};
use std::cmp::Reverse;
use std::ops::Range;

/// Plain statements fold this many at a time, so that those near a finding can stay.
const NODES_A_RUNG: usize = 4;

#[derive(Clone)]
pub(super) enum Rung {
    /// Folds some neighbours that are directly in one group.
    Nodes(Range<usize>),
    /// Folds a whole group.
    Close(usize),
    /// Takes away the frame of a call that only leads on to a deeper one, and folds its own statements.
    Dissolve(usize),
}

/// Every rung, and how many of the first ones hide no finding. What weighs least comes first, and of that what is
/// farthest from a finding.
pub(super) fn ladder(outline: &Outline) -> (Vec<Rung>, usize) {
    let Outline { graph, extents, weights, .. } = outline;
    let has_finding =
        |group: Option<usize>| group.is_none_or(|it| outline.weight(extents[it].clone()) > Weight::Untouched);
    let mut rungs: Vec<(Weight, Range<usize>, Rung)> = Vec::new();

    let indices: Vec<_> = (0..graph.nodes.len()).collect();
    let kind = |&node: &usize| (graph.nodes[node].group, weights[node]);
    for stretch in indices.chunk_by(|a, b| kind(a) == kind(b)) {
        let (group, weight) = kind(&stretch[0]);
        let size = if weight == Weight::Unreached { stretch.len() } else { NODES_A_RUNG };
        if weight == Weight::Unreached || (weight == Weight::Untouched && has_finding(group)) {
            let ranges = stretch.chunks(size).map(|nodes| nodes[0]..nodes[0] + nodes.len());
            rungs.extend(ranges.map(|nodes| (weight, nodes.clone(), Rung::Nodes(nodes))));
        }
    }
    for (group, extent) in extents.iter().enumerate() {
        match outline.weight(extent.clone()) {
            Weight::Vital if is_only_on_the_way(outline, group) => {
                rungs.push((Weight::Deviation, extent.clone(), Rung::Dissolve(group)))
            }
            Weight::Vital => {}
            // The user's own openings do not count here, so that they never cause something else to fold.
            _ if outline.is_group_opened(group) => rungs.push((Weight::Unreached, extent.clone(), Rung::Close(group))),
            weight => rungs.push((weight.max(Weight::Untouched), extent.clone(), Rung::Close(group))),
        }
    }
    rungs.sort_by_cached_key(|(weight, nodes, _)| (*weight, Reverse(distance(weights, *weight, nodes)), nodes.len()));
    let untouched = rungs.partition_point(|(weight, ..)| *weight <= Weight::Untouched);
    (rungs.into_iter().map(|(.., rung)| rung).collect(), untouched)
}

/// How far some nodes are from the nearest that weighs more. The start counts only for members of an MCS, so that a
/// loop full of them keeps its first iterations as well as its last.
fn distance(weights: &[Weight], weight: Weight, nodes: &Range<usize>) -> usize {
    let heavier = (usize::from(weight != Weight::Member)..weights.len())
        .filter(|&node| weights[node] > weight.max(Weight::Untouched));
    heavier.map(|node| nodes.start.saturating_sub(node).max((node + 1).saturating_sub(nodes.end))).min().unwrap_or(0)
}

/// Whether a group is a call inside a call, with nothing vital but in deeper calls.
fn is_only_on_the_way(outline: &Outline, group: usize) -> bool {
    let is_call = |&group: &usize| outline.graph.groups[group].iteration.is_none();
    let is_deeper = |node| outline.around(node).find(is_call) != Some(group);
    let mut vital = outline.extents[group].clone().filter(|&node| outline.weights[node] == Weight::Vital);
    is_call(&group) && outline.graph.groups[group].parent.is_some() && vital.all(is_deeper)
}
