//! The runs that the first guesses come from, and what the failing ones among them break.

use super::Setting;
use super::claims::{Break, Claim, Claimed, Role};
use super::points::ProgramPoint;
use crate::Refusable;
use crate::base::order::Order;
use crate::base::session::Session;
use crate::services::generate::{Generator, Glimpse, SHORT_RUN};
use faultline_api::BrokenInvariant;
use faultline_encode::merged::Point;
use faultline_exec::{Case, Limits, Outcome};
use faultline_solver::Budget;

const GENERATING_WORK: u64 = 20_000_000;
const MAX_FAILING: usize = 20;
const MAX_SUSPECTS: usize = 15;

#[derive(Default)]
pub(crate) struct Runs {
    pub(crate) passing: Vec<Case>,
    /// The failing runs. Each has the name of its test, if it comes from one.
    pub(crate) failing: Vec<(Option<String>, Case)>,
    pub(crate) are_given: bool,
}

impl Runs {
    /// Runs the user's tests. If there are none, it runs generated inputs, and the typed input if there is one.
    pub(crate) fn of(session: &Session, setting: &Setting, count: usize) -> Refusable<Self> {
        let trials = session.trials()?;
        if trials.is_empty() || !session.has_tests() {
            let mut runs = Self::generated(session, setting, count, session.budget());
            for trial in trials {
                runs.add(session, None, trial.case, session.limits().steps);
            }
            return Ok(runs);
        }
        let mut runs = Self { are_given: true, ..Self::default() };
        for trial in trials.into_iter().take_while(|_| session.check_budget().is_ok()) {
            runs.add(session, Some(trial.name), trial.case, session.limits().steps);
        }
        Ok(runs)
    }

    /// Runs `count` generated inputs. Repeats are kept, since a bound is believed only when several samples lie on it.
    pub(crate) fn generated(session: &Session, setting: &Setting, count: usize, budget: &Budget) -> Self {
        let (mut runs, budget) = (Self::default(), budget.limit_work(GENERATING_WORK));
        let mut generator = Generator::new(session).within(setting.range);
        for _ in (0..count).take_while(|_| budget.check().is_ok()) {
            let case = generator.allowed_case(&budget);
            if let Some(case) = case.filter(|case| !Glimpse::of(session, case, SHORT_RUN).is_long()) {
                runs.add(session, None, session.judged(case), SHORT_RUN);
            }
        }
        runs
    }

    fn add(&mut self, session: &Session, name: Option<String>, case: Case, steps: u64) {
        let glimpse = Glimpse::of(session, &case, steps);
        match glimpse.outcome {
            _ if glimpse.overflowed && !session.request.wrap_around => {}
            Outcome::Passed => self.passing.push(case),
            Outcome::Failed(_) if self.failing.len() < MAX_FAILING => self.failing.push((name, case)),
            _ => {}
        }
    }

    /// Lists the guesses that some failing run breaks, each with the first run that does. They are sorted by that run,
    /// and then by how early in it they break.
    pub(crate) fn suspects(
        &self,
        claimed: &Claimed,
        points: &[ProgramPoint],
        claims: &[Claim],
    ) -> Vec<BrokenInvariant> {
        let (session, mut found) = (claimed.session, std::collections::BTreeMap::new());
        for (run, (_, case)) in self.failing.iter().enumerate() {
            let breaks = claimed.breaks(case, Limits { steps: SHORT_RUN, ..Limits::default() });
            for (index, broken) in breaks.into_iter().enumerate().filter(|it| claims[it.0].role == Role::Guess) {
                if let Some(broken) = broken {
                    found.entry(index).or_insert((run, broken));
                }
            }
        }
        let mut found: Vec<_> = found.into_iter().collect();
        found.order_by_key(|&(_, (run, broken))| (run, broken.step));
        let suspect = |(index, (run, broken)): (usize, (usize, Break))| {
            let (point, (test, case)) = (&points[claims[index].point], self.failing[run].clone());
            let line = faultline_api::Occurrence {
                line: point.line,
                column: 1,
                end_line: point.line,
                end_column: 1,
                ..Default::default()
            };
            let at = broken.at.filter(|_| point.location.1 != Point::Entry);
            let (at, input) =
                (at.map_or(line, |at| session.occurrence(at)), session.trial_of(String::new(), case).input);
            BrokenInvariant { point: point.name.clone(), text: claims[index].text.clone(), test, input, at }
        };
        found.into_iter().take(MAX_SUSPECTS).map(suspect).collect()
    }
}
