//! Runs the tests on edited programs, and gives up on each as early as it can.

use crate::Refusable;
use crate::base::order::Order;
use crate::base::session::{Compilation, Session};
use crate::base::trial::{Checked, Trial};
use crate::services::check;
use crate::services::printout::{Distances, Printout, expected_output};
use faultline_api::{FailureKind, RunResult, Test};
use faultline_exec::{Case, Event, Fault, Limits, Location, Machine, Observer, Outcome};
use std::borrow::Cow;

/// An edited program may take `STEP_FACTOR` times the steps of the original, and `SPARE_STEPS` more.
const STEP_FACTOR: u64 = 10;
const SPARE_STEPS: u64 = 10_000;
/// A run that seems not to end is given this many steps, once the edit has mended another test.
const PATIENT_STEPS: u64 = 2_000_000;
const SPARE_OUTPUT: usize = 200;

const WRONG_RESULT: u32 = 10;
const CRASH: u32 = 20;
const UNINITIALISED_READ: u32 = 1;

/// A trial, and how the original program did on it.
pub(crate) struct Entry {
    pub(crate) trial: Trial,
    pub(crate) fails: bool,
    /// The run fails by a crash or by not ending, and so gives no answer at all.
    pub(crate) breaks_down: bool,
    /// The run reaches the limit on steps, but another test shows a fault in some other way. So this one may only be
    /// long, and an edited program that does not finish it either is not rejected for that.
    pub(crate) may_be_long: bool,
    /// The limits for an edited program. They are generous for a run that ends, but an endless run soon reaches them.
    pub(crate) limits: Limits,
    /// The least bound that does not cut the run. It is `None` for a run that never ends.
    pub(crate) bound_needed: Option<u32>,
    pub(crate) overflows: bool,
    steps: u64,
    distances: Distances,
}

/// A failure, with all the tests that judge an explanation of it.
pub(crate) struct Subject<'a> {
    pub(crate) checked: Checked,
    pub(crate) bench: Bench<'a>,
}

impl<'a> Subject<'a> {
    pub(crate) fn new(session: &'a Session<'a>) -> Refusable<Self> {
        Self::of(session, check::failure_to_explain(session)?)
    }

    /// The same, for a failure that has been found already.
    pub(crate) fn of(session: &'a Session<'a>, checked: Checked) -> Refusable<Self> {
        let mut trials = session.trials()?;
        if trials.is_empty() {
            trials.extend(checked.failing.clone());
        }
        Ok(Self { bench: Bench::new(session, trials, &checked.report.runs), checked })
    }
}

pub(crate) struct Bench<'a> {
    pub(crate) session: &'a Session<'a>,
    /// The tests. The failing ones come first, and within each group the quickest.
    pub(crate) entries: Vec<Entry>,
    /// How many entries there were at the start. The later ones are counterexamples to edited programs.
    pub(crate) given: usize,
    /// The order in which the entries are tried. The test that last rejected a program comes first.
    order: Vec<usize>,
}

impl<'a> Bench<'a> {
    /// Trials that a precondition rules out are left out. `runs` are the results of the trials, as far as they have
    /// been run.
    pub(crate) fn new(session: &'a Session<'a>, trials: Vec<Trial>, runs: &[RunResult]) -> Self {
        let kind = |index: usize| Some(runs.get(index)?.failure.as_ref()?.kind);
        let in_time = trials.into_iter().enumerate().take_while(|_| session.budget().check().is_ok());
        let entries = in_time.filter_map(|(index, trial)| {
            let is_cut = kind(index) == Some(FailureKind::StepLimit);
            let entry = entry(session, trial, is_cut || kind(index) == Some(FailureKind::DepthLimit))?;
            Some(Entry { may_be_long: is_cut, ..entry })
        });
        let mut entries: Vec<_> = entries.collect();
        if entries.iter().all(|entry| entry.may_be_long || !entry.fails) {
            entries.iter_mut().for_each(|entry| entry.may_be_long = false);
        }
        entries.order_by_key(|entry| (!entry.fails, entry.steps));
        Self { session, given: entries.len(), order: (0..entries.len()).collect(), entries }
    }

    /// Adds a counterexample to some edited program.
    pub(crate) fn add(&mut self, trial: Trial) {
        if let Some(entry) = entry(self.session, trial, false) {
            self.order.insert(0, self.entries.len());
            self.entries.push(entry);
        }
    }

    pub(crate) fn failing(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| entry.fails)
    }

    /// An edited program, if it compiles.
    pub(crate) fn compile(&self, source: &str) -> Option<Compilation> {
        Compilation::of_variant(self.session, source).ok()
    }

    pub(crate) fn variant<'v>(&self, compilation: &'v Compilation) -> Session<'v>
    where
        'a: 'v,
    {
        Session::new(self.session.request, compilation, self.session.journal, self.session.reference)
    }

    /// How far a program is from passing every test, where 0 means that it passes. If that is `bound` or more, the error
    /// is the index of the test that shows it. A test that may only be long is not run to its end here.
    pub(crate) fn distance(&mut self, variant: &Session, bound: u32) -> Result<u32, usize> {
        let (mut total, mut unfinished, mut has_mended) = (0, Vec::new(), false);
        for position in 0..self.order.len() {
            let (test, entry) = (self.order[position], &self.entries[self.order[position]]);
            let (distance, is_unfinished) = entry.distance(variant, entry.limits, bound - total);
            has_mended |= entry.fails && distance == 0;
            if is_unfinished && (has_mended || entry.may_be_long) {
                unfinished.extend((!entry.may_be_long).then_some(test));
                continue;
            }
            total += distance;
            if total >= bound {
                // Move this test to the front, unless it was merely slow. A slow run gets more steps only after another
                // test has been mended, so it must stay behind those.
                if bound == 1 && !is_unfinished {
                    self.order[..=position].rotate_right(1);
                }
                return Err(test);
            }
        }
        for (test, entry) in unfinished.into_iter().map(|index| (index, &self.entries[index])) {
            let patience = if total == 0 { PATIENT_STEPS.min(variant.limits().steps) } else { 0 };
            let steps = entry.limits.steps.max(patience);
            total += entry.distance(variant, Limits { steps, ..entry.limits }, bound - total).0;
            if total >= bound {
                return Err(test);
            }
        }
        Ok(total)
    }

    /// From now on, an edited program must finish every test.
    pub(crate) fn insist_on_every_test(&mut self) {
        self.entries.iter_mut().for_each(|entry| entry.may_be_long = false);
    }

    /// Runs the tests that may only be long, up to the full limit on steps, and returns those that a program does not
    /// finish. The error is one that it finishes with a wrong answer.
    pub(crate) fn unfinished(&self, variant: &Session) -> Result<Vec<usize>, usize> {
        let mut unfinished = Vec::new();
        for (test, entry) in self.entries.iter().enumerate().filter(|(_, entry)| entry.may_be_long) {
            match entry.distance(variant, Limits { steps: variant.limits().steps, ..entry.limits }, 1) {
                (0, _) => {}
                (_, true) => unfinished.push(test),
                (_, false) => return Err(test),
            }
        }
        Ok(unfinished)
    }

    /// The index of a test that a program fails, if there is one.
    pub(crate) fn refuter(&self, variant: &Session) -> Option<usize> {
        self.order
            .iter()
            .copied()
            .find(|&index| !self.entries[index].may_be_long && self.distance_on(variant, &[index], 1).is_none())
    }

    /// The same as `distance`, over some of the tests.
    pub(crate) fn distance_on(&self, variant: &Session, chosen: &[usize], bound: u32) -> Option<u32> {
        chosen.iter().map(|&index| &self.entries[index]).try_fold(0, |total, entry| {
            Some(total + entry.distance(variant, entry.limits, bound - total).0).filter(|&total| total < bound)
        })
    }
}

fn entry(session: &Session, trial: Trial, is_known_endless: bool) -> Option<Entry> {
    let most = session.limits();
    let steps = if is_known_endless { SPARE_STEPS.min(most.steps) } else { most.steps };
    let mut machine = session.interpreter.start(session.entry, &trial.case, Limits { steps, ..most });
    let mut overflows = false;
    let outcome = machine.run_quickly(&mut |event, _: &Machine| overflows |= matches!(event, Event::Overflow(_)));
    let is_endless = outcome.failure().is_some_and(|failure| failure.fault.is_endless());
    let (steps, written) = if is_endless { (0, 0) } else { (machine.steps(), machine.output().len()) };
    let limits = Limits {
        steps: (steps * STEP_FACTOR + SPARE_STEPS).min(most.steps),
        output_bytes: trial
            .case
            .expected
            .stdout
            .as_ref()
            .map_or(most.output_bytes, |wanted| wanted.len() + written + SPARE_OUTPUT),
        ..most
    };
    let (fails, bound_needed) = (outcome != Outcome::Passed, (!is_endless).then(|| machine.bound_needed()));
    matches!(outcome, Outcome::Passed | Outcome::Failed(_)).then_some(Entry {
        trial,
        fails,
        breaks_down: is_endless || outcome.failure().is_some_and(|failure| matches!(failure.fault, Fault::Crash(..))),
        may_be_long: false,
        limits,
        bound_needed,
        overflows: overflows && !is_endless,
        steps,
        distances: Distances::default(),
    })
}

impl Entry {
    pub(crate) fn is_endless(&self) -> bool {
        self.bound_needed.is_none()
    }

    /// The case, for an edited program. A case sets variables by their ids, which an edit may change, so it may have to
    /// be bound again.
    pub(crate) fn case(&self, variant: &Session) -> Cow<'_, Case> {
        let Trial { case, input, expect, .. } = &self.trial;
        if case.globals.is_empty() && case.uninitialised.is_empty() {
            return Cow::Borrowed(case);
        }
        let rebound = variant.trial(Test { input: input.clone(), expect: expect.clone(), ..Test::default() });
        rebound.map_or(Cow::Borrowed(case), |trial| Cow::Owned(trial.case))
    }

    /// Returns how badly a program does on this test, and whether it was stopped for taking too many steps. Once the
    /// distance is known to be at least `enough`, it is not worked out exactly.
    fn distance(&self, variant: &Session, limits: Limits, enough: u32) -> (u32, bool) {
        let case = self.case(variant);
        let mut machine = variant.interpreter.start(variant.entry, &case, limits);
        let mut seen = Seen { printout: (enough > 1).then(Printout::default), reads_unset_local: false };
        let outcome = match enough {
            1 => machine.run_quickly_until_astray(&mut seen),
            _ => Some(machine.run_quickly(&mut seen)),
        };
        let mut penalty = if seen.reads_unset_local { UNINITIALISED_READ } else { 0 };
        // The result is ignored, since the caller that loops over candidates checks the budget.
        let _ = variant.budget().spend(machine.unskipped_steps());
        let fault = outcome.and_then(Outcome::failure).map(|failure| failure.fault);
        penalty += match (outcome, fault) {
            (Some(Outcome::Passed), _) => return (penalty, false),
            (_, Some(Fault::WrongOutput)) => 1,
            (_, Some(Fault::WrongResult | Fault::Postcondition)) => WRONG_RESULT,
            _ => CRASH,
        };
        if penalty < enough
            && let Some(expected) = &expected_output(&machine)
        {
            let printing = &variant.program.semantics().printing;
            let printout = seen.printout.unwrap_or_default();
            let (cost, work) = self.distances.of(&printout, printing, [machine.output(), expected], enough - penalty);
            variant.charge(work);
            penalty += cost;
        }
        (penalty, fault == Some(Fault::StepLimit))
    }
}

/// What a distance needs to know of a run. It is no closure, since a closure would copy every event.
struct Seen {
    /// It is kept only if the outputs may have to be aligned.
    printout: Option<Printout>,
    reads_unset_local: bool,
}

impl Observer for Seen {
    fn observe(&mut self, event: Event, machine: &Machine) {
        match (&event, &mut self.printout) {
            (Event::Uninitialised { location: Location::Local(_), .. }, _) => self.reads_unset_local = true,
            (Event::Output { .. }, Some(printout)) => printout.observe(event, machine),
            _ => {}
        }
    }
}
