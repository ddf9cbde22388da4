//! The order in which the parts of a graph are folded.

use super::outline::{Outline, Weight};
use faultline_api::Group;
use faultline_api::order::Order;
use std::cmp::Reverse;
use std::ops::Range;

/// Plain statements fold this many lines at a time, so that those near a finding can stay.
const LINES_A_RUNG: usize = 4;

#[derive(Clone)]
pub(super) enum Rung {
    /// Folds some neighbours that are directly in one group.
    Nodes(Range<usize>),
    /// Folds a whole group.
    Close(usize),
    /// Takes away the frame of a call that only leads on to a deeper one, and folds its own statements.
    Dissolve(usize),
}

/// Every rung, with the weight of what it hides. What weighs least comes first, and of that what is farthest from a
/// finding.
pub(super) fn ladder(outline: &Outline) -> Vec<(Weight, Rung)> {
    let Outline { graph, extents, weights, .. } = outline;
    let has_finding =
        |group: Option<usize>| group.is_none_or(|it| outline.weight(extents[it].clone()) > Weight::Untouched);
    let mut rungs: Vec<(Weight, Range<usize>, Rung)> = Vec::new();

    let indices: Vec<_> = (0..graph.nodes.len()).collect();
    let kind = |&node: &usize| (graph.nodes[node].group, weights[node]);
    for stretch in indices.chunk_by(|a, b| kind(a) == kind(b)) {
        let (group, weight) = kind(&stretch[0]);
        if weight == Weight::Unreached {
            rungs.push(rung_of(weight, stretch));
        } else if weight == Weight::Untouched && has_finding(group) {
            // The statements of one line, such as an array's initialiser, fold together.
            let line = |&node: &usize| graph.nodes[node].at.as_ref().map(|at| at.line);
            let lines: Vec<_> = stretch.chunk_by(|a, b| line(a) == line(b)).collect();
            rungs.extend(lines.chunks(LINES_A_RUNG).map(|lines| rung_of(weight, &lines.concat())));
        }
    }
    for (group, extent) in extents.iter().enumerate() {
        match outline.weight(extent.clone()) {
            Weight::Vital if is_only_on_the_way(outline, group) => {
                rungs.push((Weight::Deviation, extent.clone(), Rung::Dissolve(group)))
            }
            Weight::Vital => {}
            // The user's own openings do not count here, so that they never cause something else to fold.
            _ if graph.groups[group].is_opened_by_user => {
                rungs.push((Weight::Unreached, extent.clone(), Rung::Close(group)))
            }
            weight => rungs.push((weight.max(Weight::Untouched), extent.clone(), Rung::Close(group))),
        }
    }
    // The test that ends a loop says less than any of its iterations, however near to a finding it is.
    let is_last_test = |rung: &Rung| matches!(*rung, Rung::Close(group) if graph.groups[group].key.is_none());
    rungs.order_by_cached_key(|(weight, nodes, rung)| {
        (*weight, !is_last_test(rung), Reverse(distance(weights, *weight, nodes)), nodes.len())
    });
    rungs.into_iter().map(|(weight, _, rung)| (weight, rung)).collect()
}

fn rung_of(weight: Weight, neighbours: &[usize]) -> (Weight, Range<usize>, Rung) {
    let nodes = neighbours[0]..neighbours[0] + neighbours.len();
    (weight, nodes.clone(), Rung::Nodes(nodes))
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
    let Group { iteration, parent, .. } = outline.graph.groups[group];
    let mut vital = outline.extents[group].clone().filter(|&node| outline.weights[node] == Weight::Vital);
    iteration.is_none() && parent.is_some() && vital.all(|node| outline.call_around(node) != Some(group))
}
