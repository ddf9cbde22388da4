//! Keeps track of which goals runs have met, and which the solver has ruled out.

use super::goals::{self, Goal};
use crate::base::session::Session;
use crate::base::trial::{GIVEN_INPUT, Trial, values};
use faultline_api::{Coverage, Test};
use faultline_exec::Case;
use std::collections::BTreeMap;

/// What has become of each goal.
pub(crate) struct Ledger<'g> {
    goals: &'g [Goal],
    settled: BTreeMap<&'g Goal, Settled>,
    /// The inputs that the solver found.
    pub(super) solved: Vec<Case>,
}

pub(crate) struct Settled {
    pub(crate) status: Coverage,
    pub(crate) reason: String,
    pub(crate) failing_test: Option<Test>,
}

impl<'g> Ledger<'g> {
    pub(crate) fn new(goals: &'g [Goal]) -> Self {
        Self { goals, settled: BTreeMap::new(), solved: Vec::new() }
    }

    pub(crate) fn settled(&self, goal: &Goal) -> Option<&Settled> {
        self.settled.get(goal)
    }

    pub(crate) fn is_open(&self, goal: &Goal) -> bool {
        !self.settled.contains_key(goal)
    }

    pub(crate) fn open(&self) -> Vec<&'g Goal> {
        self.goals.iter().filter(|goal| self.is_open(goal)).collect()
    }

    /// Runs a trial and records the goals that it meets. A failing run replaces a passing one that met the same goal. A
    /// trial with no name is one that the solver found.
    pub(crate) fn run(&mut self, session: &Session, trial: &Trial) {
        let (outcome, met) = goals::met(session, &trial.case, self.goals);
        let fails = outcome.failure().is_some();
        let (status, ending) = if fails { (Coverage::Fails, ", and that run fails") } else { (Coverage::Covered, "") };
        let input = values::shortened(&trial.input.to_string());
        let reason = match trial.name.as_str() {
            "" | GIVEN_INPUT if input.is_empty() => "covered by the run with no input".to_owned(),
            "" => format!("covered by `{input}`, which the solver found"),
            GIVEN_INPUT => format!("covered by `{input}`"),
            name => format!("covered by test “{name}”"),
        } + ending;
        for goal in met {
            if self.settled.get(goal).is_none_or(|old| old.status < status) {
                let test = || Test {
                    name: "failing".to_owned(),
                    input: trial.input.clone(),
                    stdin: None,
                    expect: trial.expect.clone(),
                };
                let failing_test = fails.then(test);
                self.settled.insert(goal, Settled { status, reason: reason.clone(), failing_test });
            }
        }
    }

    pub(super) fn rule_out(&mut self, goal: &'g Goal, reason: &str) {
        self.settled
            .insert(goal, Settled { status: Coverage::Infeasible, reason: reason.to_owned(), failing_test: None });
    }
}
