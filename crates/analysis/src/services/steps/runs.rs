//! The runs that can be stepped through, and where two of them part.

use super::is_a_step;
use crate::Refusable;
use crate::base::session::Session;
use crate::base::trial::Trial;
use crate::services::run;
use faultline_api::{NamedRun, Replay};
use faultline_exec::{Machine, Occurrence};

/// How many failing runs are listed, and how many others.
const MOST_OF_A_KIND: usize = 50;
/// A long suite is not run to its end only to fill the list.
const MOST_STEPS: u64 = 20_000_000;

pub(crate) fn runs(session: &Session, wanted: &str) -> Refusable<Vec<NamedRun>> {
    let (mut runs, mut steps) = (Vec::<NamedRun>::new(), 0);
    for Trial { name, input, expect, case } in run::given_trials(session)? {
        if name != wanted && steps > MOST_STEPS {
            continue;
        }
        let mut machine = session.start(&case, None);
        let fails = machine.run_quickly(&mut ()).failure().is_some();
        steps += machine.steps();
        if name == wanted || runs.iter().filter(|run| run.fails == fails).count() < MOST_OF_A_KIND {
            runs.push(NamedRun { name, replay: Replay { input, expect, ..Replay::default() }, fails });
        }
    }
    Ok(runs)
}

/// Takes two runs forward a step at a time, until they stand at different places or only one has ended.
pub(crate) fn parting(session: &Session, [first, second]: &[Replay; 2]) -> Refusable<Option<usize>> {
    let cases = [session.replayed_case(first)?, session.replayed_case(second)?];
    let mut machines = [session.start_replay(&cases[0], first), session.start_replay(&cases[1], second)];
    let mut shared = 0usize;
    loop {
        match machines.each_mut().map(take_step) {
            [None, None] => return Ok(None),
            [one, other] if one != other => return Ok(Some(shared.saturating_sub(1))),
            _ => shared += 1,
        }
    }
}

/// Goes on past the next step that a person sees, and says which that was.
fn take_step(machine: &mut Machine) -> Option<Occurrence> {
    while machine.outcome().is_none() {
        let at = machine.at().filter(|_| is_a_step(machine));
        machine.step(&mut ());
        if at.is_some() {
            return at;
        }
    }
    None
}
