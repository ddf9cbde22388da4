//! A graph of the program's components, with a spanning tree.

use super::flow::Flow;
use crate::base::session::Session;
use faultline_api::{CoverGraph, Criterion};
use faultline_ir::{FuncId, Role, SiteId};
use faultline_solver::Exhausted;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use std::collections::{BTreeMap, BTreeSet};

/// A node of the graph. With a site it is a statement. Without one it stands for a whole function in the call graph,
/// and for the function's entry in the other graphs.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Component {
    pub(crate) function: FuncId,
    pub(crate) site: Option<SiteId>,
}

pub(crate) struct Components {
    pub(crate) flows: BTreeMap<FuncId, Flow>,
    /// The components that can be reached from the entry, in breadth-first order.
    pub(crate) all: IndexSet<Component, FxBuildHasher>,
    pub(crate) parents: Vec<usize>,
    pub(crate) edges: Vec<(usize, usize)>,
}

impl Components {
    /// Returns `None`, and marks the report as incomplete, if the program is too large for its data flow to be followed.
    pub(crate) fn of(session: &Session, graph: CoverGraph, criterion: Criterion) -> Option<Self> {
        let (program, mut flows) = (session.program, BTreeMap::new());
        let has_pairs = graph == CoverGraph::DefUse || criterion == Criterion::DefUse;
        for (id, function) in
            program.functions.iter().filter(|(id, it)| it.role != Role::Library || *id == session.entry)
        {
            match Flow::of(program, function, has_pairs, session.budget()) {
                Ok(flow) => drop(flows.insert(id, flow)),
                Err(Exhausted::Candidates) => {
                    let (name, cure) = (&function.name, "Choose another graph and criterion, or split it");
                    session.journal.cut(format!("`{name}` has too many pairs of a definition and a use. {cure}."));
                    return None;
                }
                Err(exhausted) => {
                    session.journal.ran_out(exhausted, "following the flow of the program");
                    return None;
                }
            }
        }
        let mut successors = BTreeMap::<_, BTreeSet<_>>::new();
        for (&function, flow) in &flows {
            let here = |site| Component { function, site };
            let mut link = |from, to| successors.entry(here(from)).or_default().insert(to);
            for &(site, callee) in &flow.calls {
                link(Some(site).filter(|_| graph != CoverGraph::Call), Component { function: callee, site: None });
            }
            for (from, to) in within(flow, graph) {
                link(from, here(Some(to)));
            }
        }
        let mut all = IndexSet::from_iter([Component { function: session.entry, site: None }]);
        let (mut parents, mut edges, mut from) = (vec![0], Vec::new(), 0);
        while let Some(component) = all.get_index(from) {
            for &next in successors.get(component).into_iter().flatten() {
                let (to, is_new) = all.insert_full(next);
                if is_new {
                    parents.push(from);
                }
                edges.push((from, to));
            }
            from += 1;
        }
        Some(Self { flows, all, parents, edges })
    }
}

/// The edges inside one function. A statement that no earlier definition reaches hangs from the function's entry.
fn within(flow: &Flow, graph: CoverGraph) -> Vec<(Option<SiteId>, SiteId)> {
    match graph {
        CoverGraph::Call => Vec::new(),
        CoverGraph::ControlFlow => flow.follows.iter().copied().collect(),
        CoverGraph::DefUse => {
            let fed: BTreeSet<_> =
                flow.pairs.iter().filter(|it| it.defined < Some(it.used)).map(|it| it.used).collect();
            let sources = flow.statements.difference(&fed).map(|&site| (None, site));
            sources.chain(flow.pairs.iter().map(|pair| (pair.defined, pair.used))).collect()
        }
    }
}
