//! The parts of a figure that can be pointed at, and their elements.

use crate::state::Pointed;
use faultline_api::{Arrangement, Drawing, Graph, Node, Occurrence, Rect};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, SvgElement};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stop {
    Node(usize),
    /// The title of a group that can be closed.
    Group(usize),
    /// Of a state machine.
    Edge(usize),
}

impl Stop {
    /// The one that an event happened in.
    pub(super) fn of(event: &Event) -> Option<Self> {
        Self::around(&event.target()?.dyn_into().ok()?)
    }

    pub(super) fn around(element: &Element) -> Option<Self> {
        let element = element.closest("[data-node], [data-group], [data-edge]").ok()??;
        let index = |name| element.get_attribute(name)?.parse().ok();
        let others = || index("data-group").map(Self::Group).or_else(|| index("data-edge").map(Self::Edge));
        index("data-node").map(Self::Node).or_else(others)
    }

    pub(super) fn element(self, figure: &Element) -> Option<SvgElement> {
        let selector = match self {
            Self::Node(index) => format!("[data-node='{index}']"),
            Self::Edge(index) => format!("[data-edge='{index}']"),
            Self::Group(index) => format!("[data-group='{index}']"),
        };
        figure.query_selector(&selector).ok()??.dyn_into().ok()
    }

    pub(super) fn rect(self, drawing: &Drawing) -> Option<Rect> {
        match self {
            Self::Node(index) => drawing.nodes.get(index).copied(),
            Self::Edge(index) => {
                let (x, y) = drawing.edges.get(index)?.label;
                Some(Rect { left: x, top: y, right: x, bottom: y })
            }
            Self::Group(index) => {
                drawing.groups.get(index).map(|&frame| Rect { right: frame.left, bottom: frame.top, ..frame })
            }
        }
    }

    pub(super) fn node(self, graph: &Graph) -> Option<&Node> {
        let Self::Node(index) = self else { return None };
        graph.nodes.get(index)
    }

    /// What stands for it in the next drawing: a fold's frame, a frame's fold, or the same occurrence.
    pub(super) fn carried_over(self, old: &Graph, new: &Graph) -> Option<Self> {
        let node = |wanted: &dyn Fn(&Node) -> bool| new.nodes.iter().position(wanted).map(Self::Node);
        match self {
            Self::Edge(_) => None,
            Self::Group(group) => {
                let first = old.nodes.iter().position(|node| node.group == Some(group))?;
                (0..=first.min(new.nodes.len().checked_sub(1)?))
                    .rfind(|&index| new.nodes[index].fold.is_some())
                    .map(Self::Node)
            }
            Self::Node(index) => {
                let old = old.nodes.get(index)?;
                let opened = old.fold.as_ref().and_then(|fold| fold.opens.first());
                let frame = opened.and_then(|key| new.groups.iter().position(|group| group.key.as_ref() == Some(key)));
                frame.map(Self::Group).or_else(|| node(&|node| node.at == old.at))
            }
        }
    }
}

/// In the order of reading: a group's title comes before its first node, and a state before its edges.
pub(super) fn in_order(drawing: &Drawing) -> Vec<Stop> {
    let graph = &drawing.graph;
    let mut stops = Vec::new();
    for (index, node) in graph.nodes.iter().enumerate() {
        let around = std::iter::successors(node.group, |&group| graph.groups[group].parent);
        let titled = around.filter(|&group| group < drawing.groups.len() && graph.groups[group].key.is_some());
        let new: Vec<_> = titled.map(Stop::Group).filter(|title| !stops.contains(title)).collect();
        stops.extend(new.into_iter().rev().chain([Stop::Node(index)]));
        if graph.arrangement == Arrangement::Machine {
            let leaving =
                graph.edges.iter().enumerate().filter(|(_, edge)| edge.from == index && !edge.label.is_empty());
            stops.extend(leaving.map(|(edge, _)| Stop::Edge(edge)));
        }
    }
    stops
}

/// The node that is this very occurrence.
pub(super) fn showing(graph: &Graph, at: &Occurrence) -> Option<usize> {
    graph.nodes.iter().position(|node| node.fold.is_none() && node.at.as_ref() == Some(at))
}

/// That node, or else the fold that hides it.
pub(super) fn standing_for(graph: &Graph, at: &Occurrence) -> Option<usize> {
    let hides = |node: &Node| node.fold.as_ref().is_some_and(|fold| fold.holds.contains(at));
    showing(graph, at).or_else(|| graph.nodes.iter().position(hides))
}

pub(super) fn is_pointed_at(node: &Node, pointed: &Pointed) -> bool {
    occurrences(node).any(|at| pointed.covers(at))
}

pub(super) fn occurrences(node: &Node) -> impl Iterator<Item = &Occurrence> {
    node.at.iter().chain(node.fold.iter().flat_map(|fold| &fold.holds))
}
