//! The part of the search that runs inputs, whether they were generated or come from the solver.

use super::{Proof, SIDE_WORK, Search};
use crate::services::generate::{self, Generator, Glimpse, SHORT_RUN};
use crate::services::shrink::{Attempt, shrink};
use crate::services::specification::has_error_call;
use crate::services::unfilled::runs_short_of_input;
use faultline_exec::{Case, Event, Failure, Limit, Limits, Machine, Outcome, Prospect};
use faultline_solver::Budget;
use std::mem::discriminant;

const QUICK_RUNS: usize = 100;
const SHRINKING_TRIALS: usize = 400;
const QUICK_WORK: u64 = 400_000;
/// Generated inputs grow. Only this many of the first are so small that a run past the limit on steps means an endless
/// loop.
const TINY_RUNS: usize = 20;
const MAX_LONG_RUNS: usize = 2;
/// How far a run on a larger input is followed, to see whether it goes round in a circle.
const CIRCLING_STEPS: u64 = 100_000;

impl Search<'_> {
    /// Runs some generated inputs, and returns the tiny ones whose runs were too long to finish here.
    pub(super) fn try_inputs(&mut self, budget: &Budget) -> Vec<Case> {
        let (mut generator, quick) = (Generator::new(self.session), budget.limit_work(QUICK_WORK));
        let (mut seen, mut long_runs) = (Vec::new(), Vec::new());
        for drawn in (0..QUICK_RUNS).take_while(|_| quick.check().is_ok()) {
            let Some(case) = generator.case().filter(|case| !seen.contains(case)) else { continue };
            let glimpse = self.glimpse(&case, SHORT_RUN);
            if !glimpse.is_long() {
                self.consider(case.clone(), glimpse);
            } else if drawn < TINY_RUNS && long_runs.len() < MAX_LONG_RUNS {
                long_runs.push(case.clone());
            }
            if !self.is_open() {
                break;
            }
            seen.push(case);
        }
        // If no generated input met the precondition, the solver is asked for one. Such a precondition often allows
        // only one input.
        if !self.nothing.is_possible
            && long_runs.is_empty()
            && let Some(case) = generator.allowed_case(budget)
            && let glimpse = self.glimpse(&case, SHORT_RUN)
            && !glimpse.is_long()
        {
            self.consider(case, glimpse);
        }
        long_runs
    }

    /// Induction says nothing of runs that never end or that overflow, so more inputs are tried for those.
    pub(super) fn try_larger_inputs(&mut self, budget: &Budget) {
        let budget = budget.limit_work(SIDE_WORK);
        let cases = generate::cases(self.session, QUICK_RUNS, &budget.share(1, 2));
        for case in cases.into_iter().take_while(|_| budget.check().is_ok()) {
            let glimpse = self.glimpse(&case, SHORT_RUN);
            if !glimpse.is_long() {
                self.consider(case, glimpse);
            } else {
                self.try_if_circling(case);
            }
            if self.failure.is_some() {
                return;
            }
        }
    }

    /// Keeps an input whose run soon comes back to a state that it was in, which shows it endless however large the input.
    pub(super) fn try_if_circling(&mut self, case: Case) {
        if has_error_call(self.session) {
            return;
        }
        let (session, limits) = (self.session, Limits { steps: CIRCLING_STEPS, ..self.session.limits() });
        let mut machine = session.interpreter.start(session.entry, &case, limits);
        let prospect = machine.prospect();
        session.charge(machine.steps());
        if prospect == Prospect::Repeats {
            self.try_to_the_end(case);
        }
    }

    /// Runs an input up to the full limit on steps. In a program with an error call, a run that does not end is no
    /// failure: such a task asks only whether the error is reached, and often loops for ever by design.
    pub(super) fn try_to_the_end(&mut self, case: Case) {
        let glimpse = self.glimpse(&case, self.session.limits().steps);
        if !(glimpse.is_long() && has_error_call(self.session)) {
            self.consider(case, glimpse);
        }
    }

    pub(super) fn glimpse(&self, case: &Case, steps: u64) -> Glimpse {
        let glimpse = Glimpse::of(self.session, case, steps);
        let is_judged = self.session.reference.is_some_and(|reference| {
            glimpse.outcome == Outcome::Passed && Glimpse::of(reference, case, steps).outcome == Outcome::Passed
        });
        if is_judged { Glimpse::of(self.session, &self.session.judged(case.clone()), steps) } else { glimpse }
    }

    fn counts(&self, glimpse: Glimpse) -> bool {
        glimpse.outcome.failure().is_some() && (self.session.request.wrap_around || !glimpse.overflowed)
    }

    /// A smaller input that fails too, though perhaps in another way.
    fn shrunk(&self, case: Case) -> Case {
        let (session, mut trials) = (self.session, 0..SHRINKING_TRIALS);
        let limits = Limits { steps: SHORT_RUN, ..session.limits() };
        let (text, failure) = (case.stdin.clone(), self.glimpse(&case, SHORT_RUN).outcome.failure());
        let way = |it: Failure| (it.at.site, discriminant(&it.fault));
        shrink(session, case, &mut |Attempt { case, .. }| {
            let glimpse = trials.next().map(|_| self.glimpse(case, SHORT_RUN))?;
            // Text that has been cut could fail merely for lacking what the program reads.
            let is_well_formed = || {
                glimpse.outcome.failure().map(way) == failure.map(way) && !runs_short_of_input(session, case, limits)
            };
            Some(self.counts(glimpse) && !glimpse.is_long() && (case.stdin == text || is_well_formed()))
        })
    }

    /// Keeps an input if it fails. Returns whether it does.
    pub(super) fn consider(&mut self, case: Case, glimpse: Glimpse) -> bool {
        self.nothing.is_possible |= !matches!(glimpse.outcome, Outcome::Excluded(_));
        if self.nothing.may_never_return && glimpse.outcome == Outcome::Passed {
            self.nothing.may_never_return = !self.returns(&case);
        }
        if glimpse.outcome == Outcome::Passed && glimpse.read_unwritten {
            self.nothing.reads_unwritten.get_or_insert_with(|| case.clone());
        }
        if let Outcome::TooLarge(Limit::ContractSteps | Limit::ContractNumber) = glimpse.outcome {
            // Nothing is noted here. The solver meets this input too, and reports it as past the bound or left out.
        } else if let Outcome::TooLarge(Limit::Unmodelled(gap)) = glimpse.outcome {
            self.nothing.doubt = Some(gap.name());
        } else if let Outcome::TooLarge(_) = glimpse.outcome {
            self.nothing.too_large.get_or_insert(case);
        } else if self.counts(glimpse) {
            self.failure = Some(if glimpse.is_long() { case } else { self.shrunk(case) });
        } else if glimpse.outcome.failure().is_some() {
            self.nothing.leaves_out_overflow = true;
            self.nothing.overflow_input.get_or_insert(case);
        } else if glimpse.outcome == Outcome::Passed && self.is_only_run(&case, glimpse) {
            self.nothing.proof = Some(Proof::OnlyRun);
        }
        glimpse.outcome.failure().is_some()
    }

    fn returns(&self, case: &Case) -> bool {
        let (mut machine, mut returns) = (self.session.start(case, None), false);
        machine.run(&mut |event, machine: &Machine| {
            returns |=
                machine.depth() == 0 && matches!(event, Event::Leave { function, .. } if function == machine.entry());
        });
        self.session.charge(machine.steps());
        returns
    }

    /// Whether this is the program's only possible run, because it depends on nothing that could have been otherwise.
    fn is_only_run(&self, case: &Case, glimpse: Glimpse) -> bool {
        case.arguments.is_empty() && case.globals.is_empty() && !glimpse.read_unset && self.can_be_proved_by_runs()
    }
}
