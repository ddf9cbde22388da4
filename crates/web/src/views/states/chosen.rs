//! Which edge or fault is shown, and which call of its sequence.

use crate::graph::Stop;
use crate::state::{Action, App, Pane};
use faultline_api::{CallEvidence, ChosenCall, FailingCall, MadeCall, StatesReport, View};
use yew::Callback;

#[derive(Clone, Copy)]
pub(super) enum Subject<'r> {
    Edge(usize),
    Fault(&'r FailingCall),
}

pub(super) struct Chosen<'r> {
    pub(super) subject: Subject<'r>,
    pub(super) evidence: &'r CallEvidence,
    /// The sequence, or else the witness alone.
    pub(super) calls: &'r [MadeCall],
    pub(super) step: usize,
}

impl<'r> Chosen<'r> {
    /// What the link chose, or else what is most likely to be wrong.
    pub(super) fn of(report: &'r StatesReport, view: &View) -> Option<Self> {
        let edge = |edge: usize| (Subject::Edge(edge), &report.edges[edge].evidence);
        let remarked = report.differences.iter().flatten().chain(&report.remarks).filter_map(|remark| remark.edge);
        let faults = report.faults.iter().map(|fault| (Subject::Fault(fault), &fault.evidence));
        let all: Vec<_> = faults.chain(remarked.chain(0..report.edges.len()).map(edge)).collect();
        let asked = view.call.as_ref().and_then(|call| Some((all.iter().find(|it| it.1.key == call.key)?, call.step)));
        let (&(subject, evidence), step) = asked.or_else(|| Some((all.first()?, None)))?;
        let calls = if evidence.sequence.is_empty() { evidence.witness.as_slice() } else { &evidence.sequence };
        let last = calls.len().saturating_sub(1);
        Some(Self { subject, evidence, calls, step: step.map_or(last, |step| last.min(step as usize)) })
    }

    pub(super) fn call(&self) -> Option<&'r MadeCall> {
        self.calls.get(self.step)
    }

    /// What to ring in the figure: the call's edge, and the state that it ends or fails in.
    pub(super) fn stops(&self) -> Vec<Stop> {
        let (edge, state) = match (self.call(), self.subject) {
            (Some(call), Subject::Fault(fault)) => (call.edge, call.state.or(fault.state)),
            (Some(call), Subject::Edge(_)) => (call.edge, call.state),
            (None, Subject::Edge(edge)) => (Some(edge), None),
            (None, Subject::Fault(fault)) => (None, fault.state),
        };
        edge.map(Stop::Edge).into_iter().chain(state.map(Stop::Node)).collect()
    }
}

pub(super) fn choose(app: &App, key: &str, step: Option<usize>) -> Callback<()> {
    let call = ChosenCall { key: key.to_owned(), step: step.map(|step| step as u32) };
    app.callback(move |app, ()| {
        let call = call.clone();
        app.edit(|request| request.view.call = Some(call));
        app.dispatch(Action::Show(Pane::Findings));
    })
}
