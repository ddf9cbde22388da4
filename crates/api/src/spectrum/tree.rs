//! The reachability tree: the paths, with their common beginnings shared. Merging makes it a graph.

use super::Scores;
use crate::{Edge, Graph, Marks, Node, Occurrence, Shape};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tree {
    pub nodes: Vec<TreeNode>,
    pub edges: Vec<TreeEdge>,
    /// Which paths were too many to draw.
    pub cut: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TreeNode {
    pub label: String,
    /// A leaf has none.
    pub at: Option<Occurrence>,
    /// A failing path goes through it, or ends in it.
    pub failing: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TreeEdge {
    pub from: usize,
    pub to: usize,
    /// Among the spectrum's.
    pub element: usize,
    /// The way that a condition went.
    pub outcome: Option<bool>,
    pub failing: bool,
}

impl Tree {
    /// With each edge's score on it.
    pub fn graph(&self, scores: &Scores) -> Graph {
        let node = |(index, node): (usize, &TreeNode)| Node {
            label: node.label.clone(),
            shape: match self.edges.iter().find(|edge| edge.from == index) {
                None => Shape::Rounded,
                Some(edge) if edge.outcome.is_some() => Shape::Condition,
                Some(_) => Shape::Box,
            },
            at: node.at.clone(),
            marks: Marks { path: node.failing, failed: node.failing && node.at.is_none(), ..Marks::default() },
            ..Node::default()
        };
        let edge = |edge: &TreeEdge| {
            let outcome = edge.outcome.map_or("", |outcome| if outcome { "true " } else { "false " });
            let score = scores.elements.get(edge.element).map(|score| score.rounded(2)).unwrap_or_default();
            let (label, marks) = (format!("{outcome}{score}"), Marks { path: edge.failing, ..Marks::default() });
            Edge { from: edge.from, to: edge.to, label: label.trim_end().to_owned(), marks }
        };
        Graph {
            title: "The reachability tree, with each edge's score".to_owned(),
            nodes: self.nodes.iter().enumerate().map(node).collect(),
            edges: self.edges.iter().map(edge).collect(),
            cut: self.cut.clone(),
            ..Graph::default()
        }
    }
}
