//! Proof by exhaustion: if there are only a few inputs, each is run.
//!
//! A precondition such as `0 <= n <= 30` is common in teaching, and the products and recursions that go with it are
//! what the solver is worst at.

use super::{Proof, Search};
use crate::services::generate::Domain;
use faultline_exec::Outcome;
use faultline_ir::{Effect, Instr};
use faultline_solver::Budget;

const WORK: u64 = 10_000_000;
/// What it costs to make an input and to start its run.
const WORK_A_RUN: u64 = 100;
/// A run that takes more steps spoils the proof. It may only be long, since its input need not be small.
const MAX_STEPS: u64 = 1_000_000;

impl Search<'_> {
    /// Runs every input, if there are few. A user who sets a bound has asked for the bounded search instead.
    pub(super) fn try_every_input(&mut self, budget: &Budget) {
        if self.session.request.unwind.is_some() || !self.can_be_proved_by_runs() {
            return;
        }
        let budget = budget.share(1, 3).limit_work(WORK);
        let Some(domain) = Domain::of(self.session, self.shapes, &budget) else { return };
        let (mut runs, mut overflowed, mut is_proof) = (0, false, true);
        for case in domain.cases() {
            let glimpse = self.glimpse(&case, MAX_STEPS);
            let is_judged = matches!(glimpse.outcome, Outcome::Passed | Outcome::Excluded(_) | Outcome::Failed(_));
            if glimpse.is_long() {
                self.try_if_circling(case);
            } else if is_judged {
                self.consider(case, glimpse);
            }
            if !self.is_open() || budget.spend(WORK_A_RUN).is_err() {
                return;
            }
            // Even when there can be no proof, a later input may still fail.
            is_proof &= is_judged && !glimpse.is_long() && !glimpse.read_unset;
            runs += usize::from(!matches!(glimpse.outcome, Outcome::Excluded(_)));
            overflowed |= glimpse.overflowed;
        }
        if !is_proof {
            return;
        }
        self.nothing.proof = Some(Proof::Exhaustion { runs });
        // Until now, a run that a bound cut short was taken to be possible.
        (self.nothing.is_possible, self.nothing.may_be_possible) = (runs > 0, false);
        self.nothing.leaves_out_overflow |= overflowed && !self.session.request.wrap_around;
        // The interpreter has judged the runs whose numbers were too large for the solver.
        self.nothing.inexact.clear();
    }

    /// Whether a passing run shows that its arguments and globals can never fail.
    pub(super) fn can_be_proved_by_runs(&self) -> bool {
        self.session.reference.is_none() && !self.session.program.instrs().flat_map(Instr::effects).any(can_vary)
    }
}

/// Whether an effect can make two runs with the same arguments differ.
fn can_vary(effect: Effect) -> bool {
    match effect {
        Effect::DrawsValue | Effect::ReadsStdin | Effect::StartsThread(_) | Effect::Synchronises => true,
        Effect::MakesLocalObject
        | Effect::MakesArray
        | Effect::MakesBlock
        | Effect::FreesBlock
        | Effect::Calls(_)
        | Effect::ClosesStdin
        | Effect::Prints
        | Effect::Returns
        | Effect::MayEndRun => false,
    }
}
