//! A graph of the program's components, with a spanning tree.

use super::flow::Flow;
use crate::base::session::Session;
use faultline_api::CoverGraph;
use faultline_ir::{FuncId, SiteId};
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
    pub(crate) fn of(session: &Session, graph: CoverGraph) -> Self {
        let program = session.program;
        let flows: BTreeMap<_, _> = program.functions.iter().map(|(id, it)| (id, Flow::of(program, it))).collect();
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
        Self { flows, all, parents, edges }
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
