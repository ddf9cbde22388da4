//! The machine in the order and with the names that people see, and the report that is made of it.

use super::expected::Expected;
use super::machine::{Behaviour, Edge, Enabled, Evidence, Machine};
use super::module::Module;
use super::{compare, figure, remarks};
use crate::base::order::Order;
use crate::base::words::counted;
use faultline_api::{MachineState, StatesReport, Transition};

/// A machine, ready to be shown.
pub(super) struct Shown<'s> {
    pub(super) module: &'s Module<'s>,
    pub(super) machine: &'s Machine,
    pub(super) expected: Option<&'s Expected>,
    /// The states in breadth-first order. Of two targets of one call, the one that allows more actions comes first.
    pub(super) states: Vec<Enabled>,
    pub(super) names: Vec<String>,
    /// The actions' edges, sorted by state, action and target.
    pub(super) edges: Vec<Arrow<'s>>,
    /// The constructors' edges, which lead to the initial states.
    pub(super) starts: Vec<(Edge, &'s Evidence)>,
}

/// An action's edge, between states that are known by their index.
pub(super) struct Arrow<'s> {
    pub(super) from: usize,
    pub(super) action: usize,
    pub(super) to: usize,
    pub(super) edge: Edge,
    pub(super) evidence: &'s Evidence,
}

pub(super) fn report(module: &Module, machine: &Machine, expected: Option<&Expected>) -> StatesReport {
    // An unfinished machine is not compared with the expected one, since all that is yet to be found would be a
    // difference.
    let shown = Shown::new(module, machine, expected.filter(|_| machine.is_whole));
    let state = |(index, &state): (usize, &Enabled)| MachineState {
        name: shown.names[index].clone(),
        actions: state.names(&module.names),
        initial: shown.is_initial(state),
    };
    let edge = |arrow: &Arrow| Transition {
        from: arrow.from,
        action: module.names[arrow.action].clone(),
        to: arrow.to,
        uncertain: arrow.evidence.witness.is_none(),
        evidence: shown.evidence(Behaviour::Edge(arrow.edge), arrow.evidence),
    };
    let mut report = StatesReport {
        states: shown.states.iter().enumerate().map(state).collect(),
        edges: shown.edges.iter().map(edge).collect(),
        faults: shown.faults(),
        remarks: if machine.is_whole { remarks::remarks(&shown) } else { Vec::new() },
        differences: shown.expected.map(|expected| compare::differences(&shown, expected)),
        text: shown.text(),
        ..StatesReport::default()
    };
    (report.summary, report.graph) =
        (summary(&report, machine.is_whole, module.scope()), figure::graph(&shown, &report));
    report
}

impl<'s> Shown<'s> {
    fn new(module: &'s Module, machine: &'s Machine, expected: Option<&'s Expected>) -> Self {
        let mut all: Vec<_> = machine.edges().collect();
        // The targets are sorted because the solver finds them in an arbitrary order, which would change a state's name
        // from version to version.
        all.order_by_cached_key(|(edge, _)| {
            let actions: Vec<_> = edge.to.actions().collect();
            (edge.operation, std::cmp::Reverse(actions.len()), actions)
        });
        let mut shown = Self {
            module,
            machine,
            expected,
            states: Vec::new(),
            names: Vec::new(),
            edges: Vec::new(),
            starts: Vec::new(),
        };
        for from in std::iter::once(None).chain((0..machine.states.len()).map(Some)) {
            let source = from.and_then(|from| shown.states.get(from).copied());
            for &(edge, evidence) in
                all.iter().filter(|(edge, _)| edge.from == source && from.is_some() == source.is_some())
            {
                let to = match shown.index(edge.to) {
                    Some(known) => known,
                    None => shown.add_state(edge.to),
                };
                match from {
                    Some(from) => shown.edges.push(Arrow { from, action: edge.operation, to, edge, evidence }),
                    None => shown.starts.push((edge, evidence)),
                }
            }
        }
        shown
    }

    fn add_state(&mut self, state: Enabled) -> usize {
        let given = self.expected.and_then(|expected| expected.state(state)).map(|it| it.name.clone());
        let mut own = format!("S{}", self.states.len() + 1);
        while self.expected.iter().flat_map(|it| &it.states).any(|other| other.name.eq_ignore_ascii_case(&own)) {
            own.push('\'');
        }
        self.names.push(given.unwrap_or(own));
        self.states.push(state);
        self.states.len() - 1
    }

    pub(super) fn index(&self, state: Enabled) -> Option<usize> {
        self.states.iter().position(|&other| other == state)
    }

    pub(super) fn is_initial(&self, state: Enabled) -> bool {
        self.starts.iter().any(|(edge, _)| edge.to == state)
    }

    fn text(&self) -> String {
        let (names, mut text) = (&self.names, String::new());
        for (&state, name) in self.states.iter().zip(names) {
            let start = if self.is_initial(state) { "start " } else { "" };
            text += &format!("{start}{name} = {}\n", state.text(&self.module.names));
        }
        for Arrow { from, action, to, .. } in &self.edges {
            text += &format!("{} --{}--> {}\n", names[*from], self.module.names[*action], names[*to]);
        }
        text
    }
}

fn summary(report: &StatesReport, is_whole: bool, scope: &str) -> String {
    let size = format!("{} and {}", counted(report.states.len(), "state"), counted(report.edges.len(), "edge"));
    let mut summary = match report.edges.iter().filter(|edge| edge.uncertain).count() {
        _ if !is_whole => format!("So far the machine has {size}."),
        _ if report.states.is_empty() => {
            format!("No constructor returns with the invariant true{scope}, so there is no state.")
        }
        0 => format!("The machine has {size}{scope}."),
        uncertain => format!("The machine has {size}, {uncertain} of them uncertain."),
    };
    if !report.faults.is_empty() {
        summary += &format!(" {} can fail.", counted(report.faults.len(), "allowed call"));
    }
    match report.differences.as_ref().map(Vec::len) {
        Some(0) => summary + " It is the machine that you expected.",
        Some(count) => format!("{summary} It differs from the expected one in {}.", counted(count, "way")),
        None => summary,
    }
}
