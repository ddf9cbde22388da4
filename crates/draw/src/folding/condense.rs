//! Makes the graph in which each folded stretch is one node.

use super::ladder::Rung;
use super::outline::{Outline, Weight};
use faultline_api::order::Order;
use faultline_api::{Edge, Fold, Graph, Group, Iterations, Marks, Node, Occurrence, Shape};
use std::ops::Range;

/// Fewer statements than this take no more room than their fold would.
const FEWEST_NODES: usize = 3;
/// How many iterations or calls one click opens.
const OPENED_AT_ONCE: usize = 3;

/// A node, or a closed group.
struct Atom {
    nodes: Range<usize>,
    closed: Option<usize>,
    /// The innermost frame around it that is still drawn.
    frame: Option<usize>,
    /// The innermost call around it that has lost its frame, if no frame lies in between.
    dissolved: Option<usize>,
    is_folded: bool,
    iterations: Option<Iterations>,
}

struct Condenser<'a> {
    outline: &'a Outline<'a>,
    graph: &'a Graph,
    is_folded: Vec<bool>,
    is_closed: Vec<bool>,
    is_dissolved: Vec<bool>,
}

pub(super) fn condense(outline: &Outline, rungs: &[Rung]) -> Graph {
    let graph = outline.graph;
    let unset = |count| vec![false; count];
    let (is_folded, is_closed, is_dissolved) =
        (unset(graph.nodes.len()), unset(graph.groups.len()), unset(graph.groups.len()));
    let mut condenser = Condenser { outline, graph, is_folded, is_closed, is_dissolved };
    for rung in rungs {
        match rung {
            Rung::Nodes(nodes) => condenser.is_folded[nodes.clone()].fill(true),
            Rung::Close(group) => condenser.is_closed[*group] = true,
            Rung::Dissolve(group) => condenser.is_dissolved[*group] = true,
        }
    }
    condenser.graph()
}

impl Condenser<'_> {
    fn graph(&self) -> Graph {
        let (groups, group_indices) = self.frames();
        let atoms = self.atoms();
        let (mut nodes, mut node_indices, mut rest) = (Vec::new(), Vec::new(), &atoms[..]);
        while let Some(first) = rest.first() {
            let (stretch, later) = rest.split_at(self.stretch_length(rest));
            let node = match stretch {
                [only] if only.closed.is_none() => self.graph.nodes[only.nodes.start].clone(),
                _ => self.fold(stretch),
            };
            node_indices.resize(span(stretch).end, nodes.len());
            nodes.push(Node { group: first.frame.and_then(|group| group_indices[group]), ..node });
            rest = later;
        }
        let edges = self.edges(&nodes, &node_indices);
        Graph { title: self.graph.title.clone(), nodes, edges, groups, cut: self.graph.cut.clone(), ..*self.graph }
    }

    /// The groups that keep their frames, and for each old group the new index of the innermost of those.
    fn frames(&self) -> (Vec<Group>, Vec<Option<usize>>) {
        let (mut groups, mut indices, mut is_hidden) = (Vec::new(), Vec::<Option<usize>>::new(), Vec::new());
        for (index, group) in self.graph.groups.iter().enumerate() {
            let parent = group.parent.and_then(|parent| indices[parent]);
            is_hidden.push(self.is_closed[index] || group.parent.is_some_and(|parent| is_hidden[parent]));
            if is_hidden[index] || self.is_dissolved[index] {
                indices.push(parent);
            } else {
                indices.push(Some(groups.len()));
                groups.push(Group { parent, ..group.clone() });
            }
        }
        (groups, indices)
    }

    fn atoms(&self) -> Vec<Atom> {
        let (mut atoms, mut next) = (Vec::new(), 0);
        while let Some(node) = self.graph.nodes.get(next) {
            let closed = self.outline.around(next).filter(|&group| self.is_closed[group]).last();
            let parent = closed.map_or(node.group, |group| self.graph.groups[group].parent);
            let frame =
                std::iter::successors(parent, |&it| self.graph.groups[it].parent).find(|&it| !self.is_dissolved[it]);
            let dissolved = parent.filter(|&group| self.is_dissolved[group]);
            let nodes = closed.map_or(next..next + 1, |group| self.outline.extents[group].clone());
            let iterations = match closed {
                Some(group) => self.graph.groups[group].iteration.map(|it| Iterations { first: it, last: it }),
                None => node.fold.as_ref().and_then(|fold| fold.iterations),
            };
            let is_folded = closed.is_some() || dissolved.is_some() || iterations.is_some() || self.is_folded[next];
            let is_folded = is_folded && self.outline.weight(nodes.clone()) < Weight::Vital;
            next = nodes.end;
            atoms.push(Atom { nodes, closed, frame, dissolved, is_folded, iterations });
        }
        atoms
    }

    /// How many of these atoms, from the first on, become one node. The runs must enter them in one place, and leave
    /// them for one place, unless they are iterations.
    fn stretch_length(&self, atoms: &[Atom]) -> usize {
        let joined = (1..atoms.len()).take_while(|&count| self.can_join(&atoms[..count], &atoms[count])).count();
        let is_worth_it = |stretch: &[Atom]| {
            let nodes = span(stretch);
            let leaving = self.graph.edges.iter().filter(|edge| nodes.contains(&edge.from) && edge.to >= nodes.end);
            let mut exits = leaving.filter(|edge| !edge.marks.idle).map(|edge| edge.to);
            let first_exit = exits.next();
            stretch[0].iterations.is_some() || (nodes.len() >= FEWEST_NODES && exits.all(|to| Some(to) == first_exit))
        };
        (2..=joined + 1).rfind(|&count| is_worth_it(&atoms[..count])).unwrap_or(1)
    }

    fn can_join(&self, stretch: &[Atom], next: &Atom) -> bool {
        let (first, last) = (&stretch[0], &stretch[stretch.len() - 1]);
        let is_plain = |atom: &Atom| atom.iterations.is_none() && (atom.closed.is_none() || atom.dissolved.is_some());
        let is_alike = match last.iterations.zip(next.iterations) {
            Some((before, after)) => before.last + 1 == after.first && !self.is_last_test(next),
            None => is_plain(last) && is_plain(next),
        };
        let is_reached = |atom: &Atom| !self.graph.nodes[atom.nodes.start].marks.idle;
        // An edge that no run takes may be lost in a fold, but only if it comes out of another.
        let enters_midway = |edge: &Edge| {
            let from = &self.graph.nodes[edge.from];
            let is_hidden = self.is_folded[edge.from] || from.group.is_some_and(|group| self.is_dissolved[group]);
            edge.to == next.nodes.start && edge.from < first.nodes.start && !(edge.marks.idle && is_hidden)
        };
        // An arm that no run takes goes with its test, since it would mean nothing on the side of a fold.
        let is_dead_arm = is_reached(first) && self.outline.weight(next.nodes.clone()) == Weight::Unreached;
        first.is_folded
            && (next.is_folded || is_dead_arm)
            && first.frame == next.frame
            && is_alike
            && (is_reached(first) || !is_reached(next))
            && !self.graph.edges.iter().any(enters_midway)
    }

    fn is_last_test(&self, atom: &Atom) -> bool {
        atom.closed.is_some_and(|group| self.graph.groups[group].key.is_none())
    }

    fn fold(&self, stretch: &[Atom]) -> Node {
        let (first, last, nodes) = (&stretch[0], &stretch[stretch.len() - 1], &self.graph.nodes[span(stretch)]);
        let iterations =
            first.iterations.zip(last.iterations).map(|(first, last)| Iterations { last: last.last, ..first });
        let mut fold = Fold { opens: self.keys(stretch), iterations, ..Fold::default() };
        let mut marks = Marks { idle: true, ..Marks::default() };
        for node in nodes {
            let Marks { path, detour, deviated, mcs, idle, .. } = node.marks;
            marks = Marks {
                path: marks.path || path,
                detour: marks.detour || detour,
                deviated: marks.deviated || deviated,
                mcs: marks.mcs || mcs,
                idle: marks.idle && idle,
                failed: false,
            };
            match &node.fold {
                Some(inner) => fold.holds.extend(inner.holds.iter().cloned()),
                None => fold.holds.extend(node.at.clone().filter(|_| mcs || deviated)),
            }
            fold.members += node.fold.as_ref().map_or(usize::from(mcs), |inner| inner.members);
        }
        let (title, at) = match (iterations, stretch) {
            (Some(_), [only]) if self.is_last_test(only) => ("last test".to_owned(), nodes[0].at.clone()),
            (Some(iterations), _) => (iterations.to_string(), nodes[0].at.clone()),
            (None, [Atom { closed: Some(group), .. }]) => {
                let Group { label, note, .. } = &self.graph.groups[*group];
                (format!("{label} {note}").trim_end().to_owned(), nodes[0].at.clone())
            }
            (None, _) => (title_of_statements(stretch, nodes), None),
        };
        Node { label: fold.label(&title), shape: Shape::Stack, at, marks, fold: Some(fold), ..Node::default() }
    }

    /// What a click on the fold asks to have open.
    fn keys(&self, stretch: &[Atom]) -> Vec<String> {
        let keys = |atom: &Atom| match (atom.dissolved.or(atom.closed), &self.graph.nodes[atom.nodes.start].fold) {
            (Some(group), _) => vec![self.outline.group_key(group)],
            (None, Some(fold)) if atom.iterations.is_some() => fold.opens.clone(),
            (None, _) => vec![self.outline.node_key(atom.nodes.start)],
        };
        let mut keys: Vec<_> = stretch.iter().flat_map(keys).collect();
        keys.dedup();
        if stretch.iter().all(|atom| atom.iterations.is_some() || atom.dissolved.is_some())
            && keys.len() > OPENED_AT_ONCE + 1
        {
            keys.truncate(OPENED_AT_ONCE);
        }
        keys
    }

    /// A fold that a run passes through keeps an edge that no run takes only if nothing else leads to its target.
    fn edges(&self, nodes: &[Node], indices: &[usize]) -> Vec<Edge> {
        let moved = self.graph.edges.iter().map(|edge| {
            let (from, to) = (indices[edge.from], indices[edge.to]);
            let label = if nodes[from].fold.is_some() { String::new() } else { edge.label.clone() };
            Edge { from, to, label, marks: edge.marks }
        });
        let is_spare = |edge: &Edge| edge.marks.idle && nodes[edge.from].fold.is_some() && !nodes[edge.from].marks.idle;
        let (spare, needed): (Vec<_>, Vec<_>) = moved.filter(|edge| edge.from != edge.to).partition(is_spare);
        let mut edges: Vec<Edge> = Vec::new();
        for edge in needed {
            let is_twin = |other: &&mut Edge| (other.from, other.to, &other.label) == (edge.from, edge.to, &edge.label);
            match edges.iter_mut().rev().take_while(|other| other.from == edge.from).find(is_twin) {
                Some(Edge { marks, .. }) => {
                    marks.path |= edge.marks.path;
                    marks.detour |= edge.marks.detour;
                    marks.idle &= edge.marks.idle;
                }
                None => edges.push(edge),
            }
        }
        for edge in spare.into_iter().rev() {
            if edges.iter().all(|other| other.to != edge.to) {
                edges.push(edge);
            }
        }
        edges.order_by_key(|edge| (edge.from, edge.label != "true", edge.to));
        edges
    }
}

fn span(stretch: &[Atom]) -> Range<usize> {
    stretch[0].nodes.start..stretch[stretch.len() - 1].nodes.end
}

/// "lines 9–14", or "lines 6–9, in 7 calls".
fn title_of_statements(stretch: &[Atom], nodes: &[Node]) -> String {
    // A contract's clauses, and the call that led here, stand elsewhere and would make the range misleading.
    let places = nodes.iter().filter(|node| node.shape != Shape::Rounded).filter_map(|node| node.at.as_ref());
    let mut calls: Vec<_> = stretch.iter().filter_map(|atom| atom.dissolved).collect();
    calls.dedup();
    let function = |at: &Occurrence| at.calls.last().map(|call| call.function.clone());
    let last = places.clone().next_back();
    let is_own = |at: &&Occurrence| {
        last.is_some_and(|last| if calls.len() > 1 { function(at) == function(last) } else { at.calls == last.calls })
    };
    let lines = places.filter(is_own).map(|at| at.line);
    let title = match lines.clone().min().zip(lines.max()) {
        Some((first, last)) if first < last => format!("lines {first}–{last}"),
        Some((line, _)) => format!("line {line}"),
        None => format!("{} steps", nodes.len()),
    };
    match calls.len() {
        0 => title,
        1 => format!("{title}, in a call"),
        count => format!("{title}, in {count} calls"),
    }
}
