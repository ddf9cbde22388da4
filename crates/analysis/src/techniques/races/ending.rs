//! How a run ended, and in a deadlock who waits for whom.

use super::names::{self, Names};
use super::schedule::{End, Run};
use crate::base::session::Session;
use crate::base::trial::values;
use crate::base::words::counted;
use crate::services::explain;
use faultline_api::Wait;
use faultline_exec::{Fault, Machine, Next, Outcome, Pointer, ThreadId};
use faultline_ir::{Instr, ThreadOp};

/// Says in a sentence how a run ended. If it was not followed to its end, the report is also marked as incomplete.
pub(super) fn describe(session: &Session, run: &Run) -> String {
    let cut = match run.end {
        End::Finished(Outcome::Passed | Outcome::Cut) => return passed(session, run),
        End::Finished(Outcome::Excluded(at)) => return explain::excluded(session, at),
        End::Finished(Outcome::Failed(failure)) if !failure.fault.is_endless() => {
            return format!("The run fails: {}.", explain::message(session, &run.machine, failure));
        }
        End::Finished(Outcome::Failed(failure)) => {
            format!("The run was stopped: {}.", explain::message(session, &run.machine, failure))
        }
        End::Finished(Outcome::TooLarge(limit)) => explain::too_large(session, &run.machine, limit),
        End::TooLong => format!(
            "The run was stopped after {} accesses and lock operations, which is all that a trace holds. Shorten its loops.",
            run.trace.ops.len()
        ),
        End::OutOf(exhausted) => session.journal.explain(exhausted, "running the threads"),
    };
    session.journal.cut(cut);
    "The run was not followed to its end.".to_owned()
}

fn passed(session: &Session, run: &Run) -> String {
    let (function, mut machine) = (session.function(), run.machine.clone());
    let shown =
        |bits| values::shown(&machine.datum(bits, &function.result), &function.result, session.program.semantics());
    let ending = match machine.result() {
        Some(bits) => format!("`{}` returns {}", function.name, shown(bits)),
        None => "The run ends".to_owned(),
    };
    let mut unfinished = 0;
    for id in (1..run.trace.threads.len() as u32).map(ThreadId) {
        if machine.switch_to(id) && !machine.thread_has_ended() {
            unfinished += 1;
        }
    }
    match unfinished {
        0 => format!("{ending}."),
        left => format!("{ending} with {} unfinished, which ends the process.", counted(left, "thread")),
    }
}

pub(super) fn waits(session: &Session, run: &Run, names: Names) -> Vec<Wait> {
    if run.failure().is_none_or(|failure| failure.fault != Fault::Deadlock) {
        return Vec::new();
    }
    let mut machine = run.machine.clone();
    // The main thread comes last, since it mostly waits only for the others.
    let threads = (1..run.trace.threads.len() as u32).chain([0]);
    let mut waits = Vec::new();
    for id in threads.map(ThreadId) {
        if machine.switch_to(id) {
            waits.extend(wait(session, &machine, names));
        }
    }
    waits
}

fn wait(session: &Session, machine: &Machine, names: Names) -> Option<Wait> {
    let Next::Instr(&Instr::Thread { site, op }) = machine.frame().next() else { return None };
    let (thread, value) = (machine.thread_id(), |expr| machine.evaluate(expr, None, &mut ()).ok());
    let awaited = match op {
        ThreadOp::Join { handle } => format!("{} to end", names::thread(value(handle)? as u32)),
        ThreadOp::Lock { mutex } => {
            let mutex = Pointer::from_bits(value(mutex)?);
            let &(_, holder) = machine.held_locks().iter().find(|(held, _)| *held == mutex)?;
            let mut other = machine.clone();
            let holder = match names::thread(holder.0) {
                _ if holder == thread => "it holds itself".to_owned(),
                name if other.switch_to(holder) && other.thread_has_ended() => format!("{name} never unlocked"),
                name => format!("{name} holds"),
            };
            format!("`{}`, which {holder}", names.at(mutex)?)
        }
        _ => return None,
    };
    let range = session.places.range(session.program.sites[site].span);
    let text = format!("{} waits on line {} for {awaited}", names::thread(thread.0), range.line);
    Some(Wait { thread: thread.0, range, text })
}
