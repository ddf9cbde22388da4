//! A graph that is being written, node after node.

use crate::base::order::Order;
use faultline_api::{Arrangement, Edge, Graph, Marks, Node, Shape};

/// More nodes than this are not drawn.
const MAX_NODES: usize = 900;
pub(super) const ELLIPSIS: &str = "···";

/// An edge that has left a node, and waits for the node that it leads to.
#[derive(Clone)]
pub(super) struct Tail {
    pub(super) from: usize,
    pub(super) label: &'static str,
    pub(super) marks: Marks,
}

pub(super) struct Sheet {
    pub(super) graph: Graph,
}

impl Sheet {
    pub(super) fn new(title: String) -> Self {
        Self { graph: Graph { title, arrangement: Arrangement::Flowchart, ..Graph::default() } }
    }

    pub(super) fn add(&mut self, node: Node, tails: Vec<Tail>) -> usize {
        let to = self.graph.nodes.len();
        self.graph.nodes.push(node);
        for tail in tails {
            self.connect(tail, to);
        }
        to
    }

    pub(super) fn connect(&mut self, Tail { from, label, marks }: Tail, to: usize) {
        self.graph.edges.push(Edge { from, to, label: label.to_owned(), marks });
    }

    pub(super) fn is_full(&self) -> bool {
        self.graph.nodes.len() >= MAX_NODES
    }

    /// Ends a graph that is too big with an ellipsis.
    pub(super) fn cut_short(&mut self, tails: Vec<Tail>, group: Option<usize>) {
        self.graph.cut = Some(format!("The graph stops after {MAX_NODES} nodes."));
        self.add(Node { label: ELLIPSIS.to_owned(), shape: Shape::Ellipsis, group, ..Node::default() }, tails);
    }

    pub(super) fn finish(mut self) -> Graph {
        // A condition's true edge comes first, which keeps it on the left.
        self.graph.edges.order_by_key(|edge| (edge.from, edge.label != "true", edge.to));
        for edge in std::mem::take(&mut self.graph.edges) {
            match self.graph.edges.last_mut() {
                Some(kept) if (edge.from, edge.to, &edge.label) == (kept.from, kept.to, &kept.label) => {
                    kept.marks.path |= edge.marks.path;
                    kept.marks.detour |= edge.marks.detour;
                }
                _ => self.graph.edges.push(edge),
            }
        }
        self.graph
    }
}
