//! What makes a repair believable when there is little to judge it by: one test, one run, or only a crash.
//!
//! Many edits pass a single test by chance. So an edited program is also run on generated inputs, beside the original.
//! Nothing says what those runs should give, but they show whether the edit has wrecked the program to pass.

use super::edits::{is_comparison, is_literal};
use crate::base::session::Session;
use crate::services::bench::Bench;
use crate::services::generate::{self, SHORT_RUN};
use crate::services::mutate::{Mutation, Outline};
use crate::services::specification::has_specification;
use crate::services::unfilled::runs_short_of_input;
use faultline_api::{Input, Test};
use faultline_exec::{Case, Datum, Event, Limits, Machine, Outcome};
use faultline_solver::Budget;
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;

const SAMPLES: usize = 60;
const WORK_FOR_SAMPLES: u64 = 1_000_000;
/// With this many inputs, a loop that went round twice on one of them should still do so on one.
const ENOUGH_INPUTS: usize = 5;

/// Why an edit that passes is not offered as a repair.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Doubt {
    /// It may still point to the faulty line, since the fault could be a wrong number, or show on other inputs too.
    Fitted,
    /// It stops a loop or a computation from doing anything, or reads past the input, and so says nothing of its line.
    Wrecks,
}

/// What a run that ends well gives: its result, its output, and what it leaves in its arguments.
type Behaviour = (Option<Datum>, Vec<u8>, Vec<Datum>);

/// For the line of each loop, the highest iteration whose test some run has reached.
type Loops = BTreeMap<u32, u32>;

/// What the original program does on other inputs.
pub(super) struct Habits {
    /// The generated inputs on which it ran well.
    runs: Vec<(Input, Behaviour)>,
    loops: Loops,
    /// No failing run gives a wrong answer, so nothing suggests that any answer is wrong.
    must_keep_answers: bool,
}

/// Whether there is so little to judge by that an edit could easily pass by chance.
pub(super) fn is_evidence_thin(bench: &Bench) -> bool {
    let session = bench.session;
    let has_one_run = session.function().parameters.is_empty()
        && bench.entries.iter().all(|entry| entry.trial.input.0.is_empty())
        && !session.takes_values_as_it_runs();
    let judged: FxHashSet<_> =
        bench.entries.iter().filter(|it| !it.trial.expect.is_empty()).map(|it| &it.trial.case).collect();
    has_one_run || (judged.len() <= 1 && !has_specification(session))
}

/// Whether an edit puts a number in place of a literal that could as well have been any other. The usual slips are
/// not: starting from the wrong one of -1, 0 and 1, or a bound that is off by one.
pub(super) fn is_arbitrary_number(outline: &Outline, edit: &Mutation) -> bool {
    let literal = outline.spots.iter().find(|spot| spot.expr.span == edit.span && is_literal(outline, spot.expr));
    let number = |text: &str| text.trim_end_matches(['f', 'F', 'l', 'L', 'u', 'U']).parse::<f64>().ok();
    let (Some(spot), Some(new)) = (literal, number(&edit.text)) else { return false };
    let is_off_by_one = number(outline.text(edit.span)).is_some_and(|old| (old - new).abs() == 1.0);
    let is_a_usual_slip = [-1.0, 0.0, 1.0].contains(&new) || (is_off_by_one && spot.parent.is_some_and(is_comparison));
    !is_a_usual_slip
}

impl Habits {
    pub(super) fn of(bench: &Bench, budget: &Budget) -> Self {
        let (session, mut loops, mut runs) = (bench.session, Loops::new(), Vec::new());
        for entry in &bench.entries {
            watch(session, &entry.trial.case, &mut loops);
        }
        for case in generate::cases(session, SAMPLES, &budget.limit_work(WORK_FOR_SAMPLES)) {
            let mut own_loops = loops.clone();
            if let Some(behaviour) = watch(session, &case, &mut own_loops) {
                loops = own_loops;
                runs.push((session.trial_of(String::new(), case).input, behaviour));
            }
        }
        let must_keep_answers = bench.failing().next().is_some() && bench.failing().all(|entry| entry.breaks_down);
        Self { runs, loops, must_keep_answers }
    }

    /// On how many of the other inputs an edited program that passes the tests does something else, or what speaks
    /// against it.
    pub(super) fn judge(&self, bench: &Bench, variant: &Session) -> Result<usize, Doubt> {
        let mut loops = Loops::new();
        for entry in &bench.entries {
            watch(variant, &entry.case(variant), &mut loops);
        }
        let run = |(input, _): &(Input, Behaviour)| {
            let trial = variant.trial(Test { input: input.clone(), ..Test::default() }).ok()?;
            watch(variant, &trial.case, &mut loops)
        };
        let now: Vec<_> = self.runs.iter().map(run).collect();

        // Reaching the test of iteration 2 means that the body has run once.
        let enough = if self.runs.len() < ENOUGH_INPUTS { 2 } else { 3 };
        let stops_a_loop =
            self.loops.iter().any(|(line, &most)| loops.get(line).copied().unwrap_or(0) < most.min(enough));
        let answers = |all: FxHashSet<&Behaviour>| all.len();
        let has_one_answer =
            answers(self.runs.iter().map(|run| &run.1).collect()) > 2 && answers(now.iter().flatten().collect()) == 1;
        // A true repair may well crash on a few odd inputs, such as an empty array.
        let mostly_fails = 2 * now.iter().flatten().count() < now.len();
        let short = Limits { steps: SHORT_RUN, ..variant.limits() };
        let reads_too_much = bench.entries.iter().any(|entry| {
            runs_short_of_input(variant, &entry.case(variant), short)
                && !runs_short_of_input(bench.session, &entry.trial.case, short)
        });
        if stops_a_loop || has_one_answer || mostly_fails || reads_too_much {
            return Err(Doubt::Wrecks);
        }
        let changed = self.runs.iter().zip(&now).filter(|((_, before), now)| now.as_ref() != Some(before)).count();
        if self.must_keep_answers && changed > 0 { Err(Doubt::Fitted) } else { Ok(changed) }
    }

    /// The most runs that a repair may change, if another gets by with changing only `fewest`. One wrong answer shows
    /// that some others are wrong too, but is no reason to change more of them than need be.
    pub(super) fn most_changed(&self, fewest: usize) -> usize {
        fewest + (self.runs.len() / 4).max(ENOUGH_INPUTS)
    }
}

/// Runs a case, and notes how far its loops go. Gives what the run did, unless it failed, overflowed or read a variable
/// that had no value.
fn watch(session: &Session, case: &Case, loops: &mut Loops) -> Option<Behaviour> {
    let limits = Limits { steps: SHORT_RUN, ..session.limits() };
    let (mut machine, mut is_sound) = (session.interpreter.start(session.entry, case, limits), true);
    let mut deepest = BTreeMap::new();
    let outcome = machine.run(&mut |event, machine: &Machine| match event {
        Event::Overflow(_) | Event::Uninitialised { .. } => is_sound = false,
        Event::LoopHead(id) => {
            let (frame, iteration) = (machine.frame(), machine.contexts().iteration(machine.frame().context));
            let most = deepest.entry(frame.function.loops[id].span).or_default();
            *most = iteration.unwrap_or(1).max(*most);
        }
        _ => {}
    });
    session.charge(machine.steps());
    for (span, iteration) in deepest {
        let most = loops.entry(session.places.range(span).line).or_default();
        *most = iteration.max(*most);
    }
    (outcome == Outcome::Passed && is_sound).then(|| {
        let result = machine.result().map(|bits| machine.datum(bits, &session.function().result));
        let arguments = (0..case.arguments.len()).filter_map(|position| machine.argument(position));
        (result, machine.output().to_vec(), arguments.filter(|datum| matches!(datum, Datum::List(_))).collect())
    })
}
