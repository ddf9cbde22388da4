//! The machine as a graph, with what the expected one has and the program lacks.

use super::compare;
use super::report::Shown;
use faultline_api::{Arrangement, Edge, Graph, Marks, Node, Shape, StatesReport};

const LONGEST_LINE: usize = 20;

pub(super) fn graph(shown: &Shown, report: &StatesReport) -> Graph {
    let (names, expected) = (&shown.module.names, shown.expected);
    let title = format!("The state machine of {}", shown.module.function(shown.module.actions).name);
    let mut graph = Graph { title, arrangement: Arrangement::Machine, ..Graph::default() };
    let mut states = shown.states.clone();
    let node = |name: &str, actions: String, marks| Node {
        label: format!("{name}\n{}", balanced(actions)),
        shape: Shape::Rounded,
        marks,
        ..Node::default()
    };
    for (index, (&state, name)) in states.iter().zip(&shown.names).enumerate() {
        let failed = report.faults.iter().any(|fault| fault.state == Some(index));
        let path = expected.is_some_and(|expected| expected.state(state).is_none());
        graph.nodes.push(node(name, state.text(names), Marks { failed, path, ..Marks::default() }));
    }
    for arrow in &shown.edges {
        let path = expected.is_some_and(|expected| compare::is_unexpected(shown, expected, arrow));
        let marks = Marks { path, idle: arrow.evidence.witness.is_none(), ..Marks::default() };
        graph.edges.push(Edge { from: arrow.from, to: arrow.to, label: names[arrow.action].clone(), marks });
    }
    if let Some(expected) = expected {
        let marks = Marks { detour: true, ..Marks::default() };
        for state in expected.states.iter().filter(|state| shown.index(state.actions).is_none()) {
            states.push(state.actions);
            graph.nodes.push(node(&state.name, state.actions.text(names), marks));
        }
        let index = |wanted| states.iter().position(|&state| state == wanted).unwrap_or_default();
        let edge = |(from, action, to): (_, usize, _)| Edge {
            from: index(from),
            to: index(to),
            label: names[action].clone(),
            marks,
        };
        graph.edges.extend(compare::missing(shown, expected).map(edge));
    }
    for starts in shown.starts.chunk_by(|a, b| a.0.operation == b.0.operation) {
        let from = graph.nodes.len();
        graph.nodes.push(Node {
            label: names[starts[0].0.operation].clone(),
            shape: Shape::Ellipsis,
            ..Node::default()
        });
        for (edge, evidence) in starts {
            let marks = Marks { idle: evidence.witness.is_none(), ..Marks::default() };
            graph.edges.extend(shown.index(edge.to).map(|to| Edge { from, to, label: String::new(), marks }));
        }
    }
    graph
}

/// A long set of actions is broken at the space nearest its middle.
fn balanced(mut text: String) -> String {
    let middle = text.match_indices(' ').map(|(at, _)| at).min_by_key(|at| at.abs_diff(text.len() / 2));
    if let Some(at) = middle.filter(|_| text.len() > LONGEST_LINE) {
        text.replace_range(at..=at, "\n");
    }
    text
}
