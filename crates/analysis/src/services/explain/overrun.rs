//! What is known of a run that met the limit on steps: that it ends later, that it never ends, or neither.

use crate::base::session::{MAX_STEPS, Session};
use crate::base::words::counted;
use faultline_exec::{Case, Interpreter, Limits, Prospect};

/// How many runs may be followed to twice the limit on steps. Few are, since each costs twice as much as the first run.
const FOLLOWED_RUNS: u32 = 3;
/// Any other run is followed for only this many steps. Most runs that come back to the same state do so within them.
const GLANCE: u64 = 50_000;

/// Runs the case again to learn whether it would end. The words that it returns follow "is still running after the
/// limit of 5 million steps".
pub(crate) fn outlook(session: &Session, case: &Case) -> String {
    let limits = session.limits();
    // The first run's record is still in memory, so the two runs together must stay within `MAX_STEPS`.
    let further = (2 * limits.steps).min(MAX_STEPS - limits.steps);
    let is_followed = session.overruns.get() < FOLLOWED_RUNS && further > limits.steps;
    let steps = if is_followed { further.max(GLANCE) } else { GLANCE };
    let interpreter = Interpreter::new(session.program);
    let mut machine = interpreter.start(session.entry, case, Limits { steps, ..limits });
    let prospect = machine.prospect();
    session.charge(machine.steps());
    if prospect != Prospect::Repeats {
        session.overruns.set(session.overruns.get() + 1);
        if limits.steps < MAX_STEPS {
            session.journal.note("To let a run go on for longer, raise Step limit under More options, or `--steps`.");
        }
    }
    match prospect {
        Prospect::Ends(steps) => format!(", though the run would end after {}", in_words(steps)),
        Prospect::Repeats => ", and never ends, as it comes back to the same state".to_owned(),
        Prospect::Unknown => ", and it is not known whether it would end".to_owned(),
    }
}

/// Writes a number of steps, as in "5 million steps" or "1200 steps".
pub(super) fn in_words(steps: u64) -> String {
    const MILLION: u64 = 1_000_000;
    if steps.is_multiple_of(MILLION) {
        format!("{} million steps", steps / MILLION)
    } else {
        counted(steps as usize, "step")
    }
}
