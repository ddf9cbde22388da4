//! Builds the reachability tree of some paths, and a spectrum whose elements are the program's edges.

use super::lines::executable_sites;
use super::paths::{Path, Paths};
use super::unfolded::Move;
use crate::base::order::Order;
use crate::base::session::Session;
use faultline_api::{CoveringRun, Element, Spectrum, Tree, TreeEdge, TreeNode};
use faultline_exec::Occurrence;
use faultline_ir::{ExprId, SiteId};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;
use std::cmp::Reverse;
use std::collections::BTreeSet;

/// A path is not drawn if it would give the tree more nodes than this.
const MAX_DRAWN: usize = 250;

pub(super) fn build(session: &Session, paths: &Paths, merge: bool) -> (Spectrum, Tree) {
    let edges = Edges::of(session, paths);
    let mut sorted: Vec<_> = paths.iter().collect();
    sorted.order_by_cached_key(|(path, _)| {
        let outcomes = path.moves.iter().filter_map(|step| step.decision.map(|it| Reverse(it.1)));
        (outcomes.collect::<Vec<_>>(), path.passed)
    });
    let (mut graph, mut ends) =
        (Reachability { merge, ..Reachability::default() }, IndexMap::<_, _, FxBuildHasher>::default());
    for (path, input) in sorted {
        ends.entry(graph.add(path)).or_insert((path.passed, input));
    }
    let run = |(number, (&end, &(passed, input))): (usize, (&usize, &(bool, &Option<String>)))| {
        let covers: BTreeSet<_> = graph.leading_to(end).into_iter().map(|step| edges.index(step.1) as u32).collect();
        CoveringRun { name: format!("p{number}"), passed, input: input.clone(), covers: covers.into_iter().collect() }
    };
    let spectrum = Spectrum { elements: edges.elements(), runs: (1..).zip(&ends).map(run).collect() };
    if merge {
        session.journal.note("Paths are merged, so each run covers every edge that leads to its end.");
    }
    let tree = graph.draw(&edges, &ends.keys().copied().zip(&spectrum.runs).collect::<Vec<_>>());
    (spectrum, tree)
}

/// An edge of the program as it is written. It has a line and a site. If it leaves a condition, it also has that
/// condition, and a flag that is set on the false edge.
type Edge = (u32, SiteId, Option<(ExprId, bool)>);

/// All the program's edges, in the order of their lines.
struct Edges<'a> {
    session: &'a Session<'a>,
    all: Vec<Edge>,
}

impl<'a> Edges<'a> {
    /// Collects an edge for both outcomes of each condition that some path decides, and one for every other statement.
    fn of(session: &'a Session<'a>, paths: &Paths) -> Self {
        let (mut all, mut others) = (BTreeSet::new(), executable_sites(session));
        for step in paths.keys().flat_map(|path| &path.moves) {
            let (line, site) = (session.places.line(step.at.site), step.at.site);
            others.remove(&site);
            all.extend([false, true].map(|is_false| (line, site, step.decision.map(|it| (it.0, is_false)))));
        }
        all.extend(others.into_iter().map(|site| (session.places.line(site), site, None)));
        Self { session, all: all.into_iter().collect() }
    }

    fn index(&self, Move { at, decision }: Move) -> usize {
        let edge = (self.session.places.line(at.site), at.site, decision.map(|(atom, outcome)| (atom, !outcome)));
        self.all.partition_point(|other| *other < edge)
    }

    fn text(&self, site: SiteId, atom: Option<ExprId>) -> String {
        atom.map_or_else(|| self.session.places.site_text(site), |atom| self.session.places.expr_text(atom))
    }

    fn elements(&self) -> Vec<Element> {
        let element = |&(line, site, decision): &Edge| {
            let text = self.text(site, decision.map(|it| it.0));
            Element { line, text: if decision.is_some_and(|it| it.1) { format!("!({text})") } else { text } }
        };
        self.all.iter().map(element).collect()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Place {
    Before(Occurrence, Option<ExprId>),
    End { passed: bool, failure: Option<Occurrence> },
}

/// A node that an edge leaves, and the edge.
type Step = (usize, Move);

#[derive(Default)]
struct Reachability {
    merge: bool,
    /// The nodes, each with all the steps that lead to it. A node is known by its place and, unless paths are merged,
    /// by the step that led there.
    nodes: IndexMap<(Place, Option<Step>), IndexSet<Step, FxBuildHasher>, FxBuildHasher>,
}

impl Reachability {
    /// Adds a path to the graph, and returns the node at which it ends.
    fn add(&mut self, path: &Path) -> usize {
        let mut last = None;
        for &step in &path.moves {
            last = Some((self.node(Place::Before(step.at, step.decision.map(|it| it.0)), last), step));
        }
        self.node(Place::End { passed: path.passed, failure: path.failure }, last)
    }

    fn node(&mut self, place: Place, last: Option<Step>) -> usize {
        let entry = self.nodes.entry((place, last.filter(|_| !self.merge)));
        let index = entry.index();
        entry.or_default().extend(last);
        index
    }

    /// Every edge from which the node `end` can be reached, as the node it leaves, its move, and the node it enters.
    fn leading_to(&self, end: usize) -> Vec<(usize, Move, usize)> {
        let (mut edges, mut seen, mut waiting) = (Vec::new(), BTreeSet::from([end]), vec![end]);
        while let Some(to) = waiting.pop() {
            for &(from, step) in &self.nodes[to] {
                edges.push((from, step, to));
                if seen.insert(from) {
                    waiting.push(from);
                }
            }
        }
        edges
    }

    /// Draws as many paths as there is room for. It takes failing and passing ones in turn, so that both kinds are
    /// shown.
    fn draw(&self, edges: &Edges, ends: &[(usize, &CoveringRun)]) -> Tree {
        let mut turns = [0, 0];
        let mut in_turn = Vec::new();
        for &(end, run) in ends {
            turns[usize::from(run.passed)] += 1;
            in_turn.push((turns[usize::from(run.passed)], end, run));
        }
        in_turn.order_by_key(|&(turn, _, run)| (turn, run.passed));
        let (mut kept, mut failing, mut drawn) = (BTreeSet::new(), BTreeSet::new(), 0);
        for (_, end, run) in in_turn {
            let nodes: BTreeSet<_> = self.leading_to(end).iter().map(|edge| edge.0).chain([end]).collect();
            if kept.len() + nodes.difference(&kept).count() <= MAX_DRAWN {
                failing.extend(nodes.iter().copied().filter(|_| !run.passed));
                kept.extend(nodes);
                drawn += 1;
            }
        }
        let cut =
            (drawn < ends.len()).then(|| format!("Only {drawn} of {} paths fit here. All are scored.", ends.len()));
        let (kept, mut tree) = (Vec::from_iter(kept), Tree { cut, ..Tree::default() });
        for (to, (&(place, _), steps)) in kept.iter().filter_map(|&node| self.nodes.get_index(node)).enumerate() {
            let failing = failing.contains(&kept[to]);
            let (label, at) = match place {
                Place::Before(at, atom) => (edges.text(at.site, atom), Some(edges.session.occurrence(at))),
                Place::End { .. } => (ends.iter().filter(|it| it.0 == kept[to]).map(|it| leaf(it.1)).collect(), None),
            };
            tree.nodes.push(TreeNode { label, at, failing });
            tree.edges.extend(steps.iter().map(|&(from, step)| {
                let from = kept.partition_point(|&node| node < from);
                TreeEdge { from, to, element: edges.index(step), outcome: step.decision.map(|it| it.1), failing }
            }));
        }
        tree
    }
}

fn leaf(run: &CoveringRun) -> String {
    let verdict = if run.passed { "is safe" } else { "fails" };
    format!("{} {}", run.name, if run.input.is_some() { verdict } else { "is spurious" })
}
