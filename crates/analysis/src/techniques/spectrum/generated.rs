//! Tests that the engine makes. The contract, the assertions and the reference judge them.

use super::paths::bounds;
use super::unfolded::{Shape, Unfolded};
use crate::base::session::Session;
use crate::base::trial::Trial;
use crate::services::generate::{self, Glimpse, SHORT_RUN, Shapes};
use faultline_exec::Case;
use faultline_ir::ExprId;
use faultline_solver::{Exhausted, Term};
use std::collections::BTreeMap;

/// The most tests to keep whose runs seem endless. Each is followed up to the limit on steps, which is slow.
const MAX_LONG_RUNS: usize = 2;

/// Makes distinct random tests from the request's seed. Those that overflow are left out, unless wrap-around is
/// allowed.
pub(super) fn random(session: &Session, count: usize) -> Vec<Trial> {
    let (mut kept, mut long_runs) = (Vec::new(), 0);
    for case in generate::cases(session, count, &session.budget().share(1, 2)) {
        let glimpse = Glimpse::of(session, &case, SHORT_RUN);
        long_runs += usize::from(glimpse.is_long());
        if (session.request.wrap_around || !glimpse.overflowed) && (!glimpse.is_long() || long_runs <= MAX_LONG_RUNS) {
            kept.push(case);
        }
    }
    named(session, kept)
}

/// Makes tests that send each condition each way that it can go within the bound. They include one that fails and one
/// that passes, if there are such inputs.
pub(super) fn for_branches(session: &Session) -> Vec<Trial> {
    let (shapes, mut suite) = (Shapes::of(session), Suite::default());
    for bound in bounds(session) {
        suite.is_cut = false;
        if let Err(exhausted) = Shape::all(&shapes, bound).try_for_each(|shape| suite.extend(session, &shape)) {
            session.journal.ran_out(exhausted, "making a test for each branch");
            break;
        }
        if !suite.is_cut || [true, false].iter().all(|&passed| suite.met.contains(&Goal::Verdict(passed))) {
            break;
        }
    }
    if suite.is_cut {
        session.journal.note("Branches that only a run past the bound takes have no test.");
    }
    named(session, suite.cases)
}

fn named(session: &Session, cases: Vec<Case>) -> Vec<Trial> {
    (1..).zip(cases).map(|(number, case)| session.trial_of(format!("g{number}"), case)).collect()
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Goal {
    Verdict(bool),
    Branch(ExprId, bool),
}

#[derive(Default)]
struct Suite {
    cases: Vec<Case>,
    met: Vec<Goal>,
    is_cut: bool,
}

impl Suite {
    fn extend(&mut self, session: &Session, shape: &Shape) -> Result<(), Exhausted> {
        // Half of the budget is kept for running the tests.
        let budget = session.budget().share(1, 2);
        let Unfolded { mut formula, encoding, moves, passes, fails, counted, .. } =
            Unfolded::new(session, shape, false, &budget)?;
        let mut goals = BTreeMap::from([(Goal::Verdict(false), fails), (Goal::Verdict(true), passes)]);
        for possible in moves {
            if let Some((atom, outcome)) = possible.step.decision {
                let taken = goals.entry(Goal::Branch(atom, outcome)).or_insert(Term::FALSE);
                *taken = formula.terms.or(*taken, possible.when);
            }
        }
        let ends = formula.terms.or(passes, fails);
        for (goal, &term) in &goals {
            if !self.met.contains(goal)
                && let Some(model) = formula.find_small(&[term, ends, counted], &encoding.variables, &budget)?
            {
                self.cases.push(encoding.case(&formula.terms, &model));
                self.met.extend(goals.iter().filter(|it| formula.terms.evaluate(*it.1, &model) != 0).map(|it| *it.0));
            }
        }
        self.is_cut = self.is_cut || formula.find(&[encoding.cut, counted], &budget)?.is_some();
        Ok(())
    }
}
