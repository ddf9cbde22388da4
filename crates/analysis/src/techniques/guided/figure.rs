//! Trees as graphs, folded to a size that can be read.

use super::strategy::Strategy;
use crate::base::order::Order;
use crate::base::session::Session;
use faultline_api::{Edge, Graph, Node, Occurrence, Range, Shape};
use faultline_ir::Span;

const MAX_SHOWN: usize = 31;
const MAX_CHILDREN: usize = 6;

pub(super) fn place(session: &Session, span: Span) -> Occurrence {
    let Range { line, column, end_line, end_column } = session.places.range(span);
    Occurrence { line, column, end_line, end_column, ..Occurrence::default() }
}

pub(super) fn edge(from: usize, to: usize, label: &str) -> Edge {
    Edge { from, to, label: label.to_owned(), ..Edge::default() }
}

/// Shows the `wanted` nodes and those nearest to the root. `draw` gives a node, and the label of the edge above it.
pub(super) fn folded(
    title: &str,
    parents: &[usize],
    wanted: &[usize],
    draw: impl Fn(usize) -> (Node, &'static str),
) -> Graph {
    let is_shown = shown(parents, wanted);
    let mut graph = Graph { title: title.to_owned(), ..Graph::default() };
    // Each node's place in the graph, or that of its nearest ancestor that is shown.
    let (mut place, mut hidden) = (vec![0; parents.len()], Vec::new());
    for (node, &parent) in parents.iter().enumerate() {
        if !is_shown[node] {
            place[node] = place[parent];
            hidden[place[node]] += 1;
            continue;
        }
        let (drawn, label) = draw(node);
        place[node] = graph.nodes.len();
        graph.nodes.push(drawn);
        hidden.push(0usize);
        if node > 0 {
            graph.edges.push(edge(place[parent], place[node], if is_shown[parent] { label } else { "…" }));
        }
    }
    for (holder, count) in hidden.into_iter().enumerate().filter(|&(_, count)| count > 0) {
        graph.edges.push(edge(holder, graph.nodes.len(), ""));
        graph.nodes.push(Node { label: format!("{count} more"), shape: Shape::Stack, ..Node::default() });
    }
    graph
}

fn shown(parents: &[usize], wanted: &[usize]) -> Vec<bool> {
    let (mut depth, mut children) = (vec![0; parents.len()], vec![0; parents.len()]);
    let mut nearest: Vec<_> = (1..parents.len()).collect();
    for &node in &nearest {
        depth[node] = depth[parents[node]] + 1;
    }
    nearest.order_by_key(|&node| depth[node]);
    let (mut is_shown, is_small) = (vec![false; parents.len()], parents.len() <= MAX_SHOWN);
    is_shown[0] = true;
    let mut room = if is_small { MAX_SHOWN } else { MAX_SHOWN / 2 - 1 };
    for node in nearest {
        children[parents[node]] += 1;
        is_shown[node] = room > 0 && is_shown[parents[node]] && (is_small || children[parents[node]] <= MAX_CHILDREN);
        room -= usize::from(is_shown[node]);
    }
    for &node in wanted.iter().take(MAX_SHOWN) {
        is_shown[node] = true;
    }
    is_shown
}

pub(super) fn decisions(strategy: &Strategy, name: impl Fn(usize) -> Node) -> Graph {
    let (mut all, mut parents) = (vec![(strategy.first(), "")], vec![0]);
    let mut next = 0;
    while let Some(&(decision, _)) = all.get(next) {
        if let Some([inside, elsewhere]) = strategy.after(decision) {
            all.extend([(inside, "yes"), (elsewhere, "no")]);
            parents.extend([next; 2]);
        }
        next += 1;
    }
    folded("The strategy's decision tree", &parents, &[], |index| {
        let (decision, label) = all[index];
        let node = name(decision.node);
        let asking = |node: Node| Node { label: format!("under {}?", node.label), shape: Shape::Condition, ..node };
        (if decision.left > 0 { asking(node) } else { node }, label)
    })
}
