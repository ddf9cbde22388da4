//! Remarks on the shapes in a machine that the paper's users found to be signs of a fault.

use super::machine::Behaviour;
use super::report::Shown;
use crate::base::words::listed;
use faultline_api::{Remark, RemarkKind};

pub(super) fn remarks(shown: &Shown) -> Vec<Remark> {
    [several_targets(shown), no_return(shown), dead_ends(shown), never_returns(shown), never_enabled(shown)].concat()
}

fn names(shown: &Shown, states: impl Iterator<Item = usize>, conjunction: &str) -> String {
    listed(&states.map(|state| shown.names[state].as_str()).collect::<Vec<_>>(), conjunction)
}

/// Remarks on each action that can lead from one state to several. There is one remark for each action, which describes
/// the first such state and mentions the others.
fn several_targets(shown: &Shown) -> Vec<Remark> {
    let calls = || shown.edges.chunk_by(|a, b| (a.from, a.action) == (b.from, b.action)).filter(|it| it.len() > 1);
    let remark = |action: usize| {
        let mut forks = calls().filter(|fork| fork[0].action == action);
        let (first, others) = (forks.next()?, forks.map(|fork| fork[0].from).collect::<Vec<_>>());
        let (name, from) = (&shown.module.names[action], &shown.names[first[0].from]);
        let mut text = format!("`{name}` leads from {from} to {}", names(shown, first.iter().map(|it| it.to), "or"));
        text += &match others.len() {
            0 => ".".to_owned(),
            1..=3 => format!(", and forks in {} too.", names(shown, others.into_iter(), "and")),
            more => format!(", and forks in {more} more states."),
        };
        let edge = shown.edges.iter().position(|it| it.edge == first[first.len() - 1].edge);
        Some(Remark { kind: RemarkKind::SeveralTargets, text, edge, line: Some(shown.module.line(action)) })
    };
    (0..shown.module.actions).filter_map(remark).collect()
}

/// Remarks on the states that can be left but never returned to.
fn no_return(shown: &Shown) -> Vec<Remark> {
    let mut successors = vec![Vec::new(); shown.states.len()];
    for arrow in shown.edges.iter().filter(|it| it.from != it.to) {
        successors[arrow.from].push(arrow.to);
    }
    let remark = |state: usize| {
        let (mut pending, mut seen) = (successors[state].clone(), vec![false; successors.len()]);
        while let Some(next) = pending.pop() {
            if !seen[next] {
                seen[next] = true;
                pending.extend(&successors[next]);
            }
        }
        let edge = shown.edges.iter().position(|it| it.from == state && it.to != state).filter(|_| !seen[state])?;
        let text = format!("Once {} is left, nothing leads back to it{}.", shown.names[state], shown.module.scope());
        Some(Remark { kind: RemarkKind::NoReturn, text, edge: Some(edge), line: None })
    };
    (0..shown.states.len()).filter_map(remark).collect()
}

fn dead_ends(shown: &Shown) -> Vec<Remark> {
    let remark = |(state, name): (usize, &String)| {
        let leaving = || shown.edges.iter().filter(|arrow| arrow.from == state);
        let why = match leaving().next() {
            None if shown.states[state].actions().next().is_none() => "no action is enabled there",
            None => "none of its actions returns",
            Some(_) if shown.states.len() > 1 && leaving().all(|arrow| arrow.to == state) => {
                "no action leads out of it"
            }
            Some(_) => return None,
        };
        let edge = shown.edges.iter().position(|arrow| arrow.to == state);
        let scope = if shown.states[state].actions().next().is_some() { shown.module.scope() } else { "" };
        Some(Remark {
            kind: RemarkKind::DeadEnd,
            text: format!("{name} is a dead end: {why}{scope}."),
            edge,
            line: None,
        })
    };
    shown.names.iter().enumerate().filter_map(remark).collect()
}

/// Remarks on each action that is enabled but has neither an edge nor a fault. It would otherwise vanish from the
/// machine.
fn never_returns(shown: &Shown) -> Vec<Remark> {
    let is_seen = |action: usize| {
        shown.machine.behaviours.keys().any(|behaviour| match *behaviour {
            Behaviour::Edge(edge) => edge.operation == action,
            Behaviour::Fault { operation, .. } => operation == action,
        })
    };
    let remark = |action: usize| Remark {
        kind: RemarkKind::DeadEnd,
        text: format!(
            "`{}` is enabled, but has no edge: each call exits, runs for ever or is left out{}.",
            shown.module.names[action],
            shown.module.scope()
        ),
        edge: None,
        line: Some(shown.module.line(action)),
    };
    let is_lost = |&action: &usize| shown.states.iter().any(|it| it.contains(action)) && !is_seen(action);
    (0..shown.module.actions).filter(is_lost).map(remark).collect()
}

fn never_enabled(shown: &Shown) -> Vec<Remark> {
    let is_bounded = !shown.module.has_heap && shown.module.fields.iter().any(|field| field.shape.is_none());
    let scope = if is_bounded {
        format!(" with arrays of up to {} elements", shown.module.room)
    } else {
        shown.module.scope().to_owned()
    };
    let remark = |action: usize| Remark {
        kind: RemarkKind::NeverEnabled,
        text: format!("`{}` is never enabled{scope}.", shown.module.names[action]),
        edge: None,
        line: Some(shown.module.line(action)),
    };
    let is_idle = |&action: &usize| !shown.states.is_empty() && shown.states.iter().all(|it| !it.contains(action));
    (0..shown.module.actions).filter(is_idle).map(remark).collect()
}
