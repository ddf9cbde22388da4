//! Single statements and conditions of a run, written as the graph writes them.

use super::walker::{Role, Walker};
use crate::Refusable;
use crate::base::session::Session;
use faultline_api::{Occurrence, Replay};
use faultline_exec::Next;
use faultline_ir::{FunctionKind, Instr, SiteId, Terminator, notation::Notation};

/// A text is empty if its run never gets there, or if the time ran out first.
pub(crate) fn formulas(session: &Session, runs: &[(Replay, Vec<Occurrence>)]) -> Refusable<Vec<Vec<String>>> {
    runs.iter().map(|(replay, wanted)| of_run(session, replay, wanted)).collect()
}

fn of_run(session: &Session, replay: &Replay, wanted: &[Occurrence]) -> Refusable<Vec<String>> {
    let case = session.replayed_case(replay)?;
    let mut walker = Walker::new(session.start_replay(&case, replay), Role::Deviating);
    let mut notation = Notation::new(session.program);
    let mut texts = vec![String::new(); wanted.len()];
    let mut missing: Vec<_> =
        wanted.iter().enumerate().filter_map(|(index, at)| Some((index, session.resolve(at)?))).collect();
    if session.check_budget().is_err() {
        return Ok(texts);
    }
    while walker.is_running() && !missing.is_empty() {
        let frame = walker.machine.frame();
        missing.retain(|&(index, at)| {
            let text = (at.context == frame.context).then(|| text(&notation, frame.next(), at.site)).flatten();
            text.map(|text| texts[index] = text).is_none()
        });
        if walker.machine.is_at_return() && frame.function.kind == FunctionKind::Initialiser {
            walker.step();
            notation.start(session.entry);
        } else {
            walker.step_unseen(&mut notation);
        }
    }
    session.charge(walker.machine.steps());
    Ok(texts)
}

/// What the next step does at `site`, which may be one argument of a call.
fn text(notation: &Notation, next: Next, site: SiteId) -> Option<String> {
    match next {
        Next::Instr(Instr::Call { callee, arguments, .. }) => {
            let position = arguments.iter().position(|argument| argument.site == site)?;
            notation.argument(*callee, position, arguments[position].value)
        }
        _ if next.site() != Some(site) => None,
        Next::Instr(instr) => notation.instruction(instr),
        Next::Terminator(Terminator::ShortCircuit { .. }) => None,
        Next::Terminator(terminator) => notation.terminator(terminator),
    }
}
