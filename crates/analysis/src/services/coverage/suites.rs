//! The goals of a criterion over the whole program, for techniques that build test suites of their own.

use super::components::{Component, Components};
use super::goals::{self, Goal};
use super::{Ledger, solve};
use crate::base::order::Order;
use crate::base::session::Session;
use faultline_api::{CoverGraph, Criterion};
use faultline_exec::Case;
use faultline_solver::Budget;

/// Every goal of a criterion. The list is sorted, so that a goal's index can be found by binary search.
pub(crate) struct Goals(Vec<Goal>);

impl Goals {
    pub(crate) fn new(session: &Session, criterion: Criterion) -> Self {
        let Some(components) = Components::of(session, CoverGraph::Call, criterion) else { return Self(Vec::new()) };
        let of = |it: &Component| goals::of(session.program, &components.flows[&it.function], *it, true, criterion);
        let mut all: Vec<_> = components.all.iter().flat_map(of).collect();
        all.order();
        all.dedup();
        Self(all)
    }

    pub(crate) fn count(&self) -> usize {
        self.0.len()
    }

    /// The goals that a run meets, by index.
    pub(crate) fn met(&self, session: &Session, case: &Case) -> Vec<usize> {
        goals::met(session, case, &self.0).1.into_iter().filter_map(|goal| self.0.binary_search(goal).ok()).collect()
    }
}

/// Asks the solver for inputs that cover the combinations of conditions that `cases` miss, until the budget runs out.
pub(crate) fn inputs_to_cover<'c>(
    session: &Session,
    cases: impl Iterator<Item = &'c Case>,
    budget: Budget,
) -> Vec<Case> {
    let Goals(mut open) = Goals::new(session, Criterion::MultipleCondition);
    for case in cases {
        if open.is_empty() {
            break;
        }
        let met = goals::met(session, case, &open).1;
        open = open.iter().filter(|goal| !met.contains(goal)).cloned().collect();
    }
    let mut ledger = Ledger::new(&open);
    session.aside(session.request, budget, |session| solve(session, &mut ledger));
    ledger.solved
}
