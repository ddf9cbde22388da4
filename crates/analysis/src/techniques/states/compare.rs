//! How the machine differs from the expected one. Two states are the same if they allow the same actions.

use super::expected::Expected;
use super::machine::Enabled;
use super::report::{Arrow, Shown};
use faultline_api::{Remark, RemarkKind};

pub(super) fn differences(shown: &Shown, expected: &Expected) -> Vec<Remark> {
    let (module, mut differences) = (shown.module, Vec::new());
    let scope = module.scope();
    let mut add = |kind, text, edge, action: Option<usize>| {
        differences.push(Remark { kind, text, edge, line: action.map(|action| module.line(action)) });
    };
    for (index, (&state, name)) in shown.states.iter().zip(&shown.names).enumerate() {
        let edge = shown.edges.iter().position(|arrow| arrow.to == index);
        if expected.state(state).is_none() {
            let text = format!("{name}, which allows {}, is not expected.", state.text(&module.names));
            add(RemarkKind::Unexpected, text, edge, None);
        }
        match (shown.is_initial(state), expected.state(state).map(|it| it.initial)) {
            (true, Some(false)) => {
                add(RemarkKind::Unexpected, format!("{name} is initial, which is not expected."), None, None)
            }
            (false, Some(true)) => {
                add(RemarkKind::Missing, format!("No constructor ends in {name}{scope}."), None, None)
            }
            _ => {}
        }
    }
    for state in expected.states.iter().filter(|state| shown.index(state.actions).is_none()) {
        let text =
            format!("{}, which allows {}, is never reached{scope}.", state.name, state.actions.text(&module.names));
        add(RemarkKind::Missing, text, None, None);
    }
    // Edges are compared only from states that both machines have. Any other state has been reported above, and its
    // edges would repeat that many times over.
    for (index, arrow) in shown.edges.iter().enumerate() {
        if is_unexpected(shown, expected, arrow) && expected.state(shown.states[arrow.from]).is_some() {
            let (from, to) = (&shown.names[arrow.from], &shown.names[arrow.to]);
            let can = if arrow.evidence.witness.is_some() { "can" } else { "perhaps can" };
            let text =
                format!("`{}` {can} lead from {from} to {to}, which is not expected.", module.names[arrow.action]);
            add(RemarkKind::Unexpected, text, Some(index), Some(arrow.action));
        }
    }
    let name = |state| expected.state(state).map_or("", |state| &state.name);
    for (from, action, to) in missing(shown, expected).filter(|edge| shown.index(edge.0).is_some()) {
        let text = format!("`{}` never leads from {} to {}{scope}.", module.names[action], name(from), name(to));
        let instead = shown.edges.iter().position(|arrow| (arrow.edge.from, arrow.action) == (Some(from), action));
        add(RemarkKind::Missing, text, instead, Some(action));
    }
    differences
}

pub(super) fn is_unexpected(shown: &Shown, expected: &Expected, arrow: &Arrow) -> bool {
    !expected.edges.contains(&(shown.states[arrow.from], arrow.action, arrow.edge.to))
}

/// The expected edges that the program lacks.
pub(super) fn missing(shown: &Shown, expected: &Expected) -> impl Iterator<Item = (Enabled, usize, Enabled)> {
    let found: rustc_hash::FxHashSet<_> =
        shown.edges.iter().map(|it| (shown.states[it.from], it.action, it.edge.to)).collect();
    expected.edges.iter().copied().filter(move |edge| !found.contains(edge))
}
