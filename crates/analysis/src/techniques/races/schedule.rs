//! Runs the threads under a schedule that depends on a seed alone.

use super::record::Recorder;
use super::trace::Trace;
use crate::base::session::Session;
use faultline_api::Problem;
use faultline_exec::{Case, Event, Machine, Observer, Outcome};
use faultline_solver::Exhausted;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// A turn lasts up to 2^k steps, where k is drawn from 0 up to this number. Short turns split statements, and long ones
/// let a thread get ahead.
const LONGEST_TURN: u32 = 5;
/// The most operations in a trace, which limits its memory. The detectors' work grows with the number of threads, so a
/// run with many threads is allowed fewer.
const MAX_OPS: usize = 1_500_000;
const FEW_THREADS: usize = 32;
const TURNS_A_CHECK: usize = 256;

pub(super) struct Run<'m> {
    pub(super) trace: Trace,
    /// The schedule. Each turn is a thread and the number of steps that it took.
    pub(super) turns: Vec<(u32, u32)>,
    pub(super) machine: Machine<'m>,
    pub(super) end: End,
    pub(super) warnings: Vec<Problem>,
}

#[derive(Clone, Copy)]
pub(super) enum End {
    Finished(Outcome),
    TooLong,
    OutOf(Exhausted),
}

/// Runs a case under the schedule of a seed. Each turn goes to one of the threads that can run, with equal chance.
pub(super) fn run<'m>(session: &'m Session, case: &'m Case, seed: u64, watcher: &mut impl Observer) -> Run<'m> {
    // Every random range is of `u32`. `usize` has another width in a browser, and could give other numbers there.
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let (mut machine, mut recorder) = (session.start(case, None), Recorder::new(session));
    let mut turns: Vec<(u32, u32)> = Vec::new();
    let mut picks = 0;
    let end = loop {
        let runnable = machine.runnable_threads();
        if let Some(&thread) = runnable.get(random.random_range(0..runnable.len().max(1) as u32) as usize) {
            machine.switch_to(thread);
        }
        let longest = 1u32 << random.random_range(0..=LONGEST_TURN);
        let thread = machine.thread_id().0;
        let steps =
            take_turn(&mut machine, random.random_range(1..=longest), &mut |event: Event, machine: &Machine| {
                watcher.observe(event.clone(), machine);
                recorder.observe(event, machine);
            });
        match turns.last_mut() {
            Some((last, taken)) if *last == thread => *taken += steps,
            _ => turns.push((thread, steps)),
        }
        picks += 1;
        match machine.outcome() {
            Some(outcome) => break End::Finished(outcome),
            None if weight(&recorder.trace) > MAX_OPS => break End::TooLong,
            None if picks % TURNS_A_CHECK != 0 => {}
            None => match session.check_budget() {
                Ok(()) => {}
                Err(exhausted) => break End::OutOf(exhausted),
            },
        }
    };
    session.charge(machine.steps());
    Run { warnings: recorder.warnings().collect(), trace: recorder.trace, turns, machine, end }
}

/// About how much work a trace is for the detectors.
pub(super) fn weight(trace: &Trace) -> usize {
    trace.ops.len() * trace.threads.len().div_ceil(FEW_THREADS)
}

/// Lets the current thread take up to `steps` steps. Returns how many it took, which is fewer if it has to wait or the
/// run ends.
fn take_turn(machine: &mut Machine, steps: u32, observer: &mut dyn Observer) -> u32 {
    let thread = machine.thread_id();
    for taken in 1..=steps {
        let outcome = machine.step_finely(observer);
        if outcome.is_some() || machine.thread_id() != thread {
            return taken;
        }
    }
    steps
}

impl Run<'_> {
    /// The run's failure, if it has one. A run that seems never to end does not count, since a thread may be meant to
    /// loop for ever.
    pub(super) fn failure(&self) -> Option<faultline_exec::Failure> {
        let End::Finished(outcome) = self.end else { return None };
        outcome.failure().filter(|failure| !failure.fault.is_endless())
    }
}
