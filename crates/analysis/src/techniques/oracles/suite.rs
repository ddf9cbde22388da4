//! The tests, and a larger pool of inputs from which coverage suites and killing inputs are drawn.

use super::oracle::Kind;
use super::study::{Study, for_input};
use super::subject::Run;
use crate::Refusable;
use crate::base::order::Order;
use crate::base::session::Session;
use crate::base::words::counted;
use crate::services::coverage::{Goals, inputs_to_cover};
use crate::services::generate::{self, SHORT_RUN};
use faultline_api::{Criterion, Field, Input, OracleTest, Problem};
use faultline_exec::{Case, Expected, Outcome};
use faultline_ir::SiteId;
use std::collections::BTreeSet;

const POOL: usize = 32;
const GENERATING_WORK: u64 = 20_000_000;
const COVERING_WORK: u64 = 5_000_000;

/// An input on which the program is correct. Only on such an input can a mutant's fault be told from the program's own.
pub(super) struct Sample {
    name: String,
    pub(super) case: Case,
    pub(super) run: Run,
    reached: BTreeSet<SiteId>,
}

pub(super) struct Suite {
    /// All the samples. The first `tests` of them are the tests.
    pub(super) pool: Vec<Sample>,
    pub(super) tests: usize,
    pub(super) failing_input: Option<Input>,
}

/// Why an input cannot be a sample.
pub(super) enum Unfit {
    Fails,
    /// The run is excluded by a precondition or an assumption, overflows, or takes too long.
    Outside,
}

impl Sample {
    pub(super) fn new(study: &Study, name: String, case: &Case, steps: u64) -> Result<Self, Unfit> {
        let mut reached = BTreeSet::new();
        let case = Case { uninitialised: Default::default(), ..case.clone() };
        let run = study.original.run(&case, &study.outputs, steps, Some(&mut reached));
        study.session.charge(run.steps);
        let is_generated = name.is_empty();
        let is_doubtful = is_generated && (!study.counts(&run) || run.fault().is_some_and(|it| it.is_endless()));
        if is_doubtful || !matches!(run.outcome, Outcome::Passed | Outcome::Failed(_)) {
            return Err(Unfit::Outside);
        }
        let expected = study.expected(&case, &run, steps);
        if !study.passes(&Kind::Specification, &run, expected.as_ref()) {
            return Err(Unfit::Fails);
        }
        Ok(Self { name, case: Case { expected: Expected::default(), ..case }, run, reached })
    }
}

impl Suite {
    pub(super) fn new(study: &Study, wanted: usize) -> Refusable<Self> {
        let session = study.session;
        let mut suite = Self { pool: Vec::new(), tests: 0, failing_input: None };
        let trials = session.trials()?;
        for trial in trials.iter().take_while(|_| session.check_budget().is_ok()) {
            suite.add(study, trial.name.clone(), &trial.case, study.session.limits().steps);
        }
        let given = suite.pool.len();
        if given < trials.len() {
            let left_out = counted(trials.len() - given, "test");
            session.journal.note(format!("Left out: {left_out} that the program does not pass."));
        }
        if !session.runs_unit_tests() {
            suite.add_generated(study, wanted);
        }
        suite.tests = given;
        if given == 0 || !session.has_tests() {
            suite.choose(session, wanted);
        }
        let failure =
            suite.failing_input.as_ref().map(|input| format!("The program itself fails {}.", for_input(input)));
        if suite.tests == 0 && session.check_budget().is_ok() {
            let problem =
                Problem::error(Field::Tests, "Mutants need a test that the program passes, and none was found.");
            return Err(problem.with_help(failure.unwrap_or("Give some tests.".to_owned())).into());
        }
        if let Some(failure) = failure {
            session.journal.note(format!("{failure} Mutants are tried only where it is correct."));
        }
        Ok(suite)
    }

    fn add_generated(&mut self, study: &Study, wanted: usize) {
        let session = study.session;
        for case in generate::cases(session, POOL.max(wanted), &session.budget().limit_work(GENERATING_WORK)) {
            self.add(study, String::new(), &case, SHORT_RUN);
        }
        for case in inputs_to_cover(session, self.cases(), session.budget().share(1, 4).limit_work(COVERING_WORK)) {
            self.add(study, String::new(), &case, SHORT_RUN);
        }
    }

    fn add(&mut self, study: &Study, name: String, case: &Case, steps: u64) {
        if name.is_empty() && self.cases().any(|known| known == case) {
            return;
        }
        match Sample::new(study, name, case, steps) {
            Ok(sample) => self.pool.push(sample),
            Err(Unfit::Fails) => _ = self.failing_input.get_or_insert_with(|| study.input(case)),
            Err(Unfit::Outside) => {}
        }
    }

    /// Chooses the tests from the pool. It takes each input that adds coverage, and then others spread evenly over the
    /// pool until there are `wanted` of them.
    fn choose(&mut self, session: &Session, wanted: usize) {
        let goals = Goals::new(session, Criterion::MultipleCondition);
        let (mut chosen, mut covered) = ((0..self.tests).collect::<BTreeSet<_>>(), BTreeSet::new());
        for (index, case) in self.cases().enumerate() {
            let before = covered.len();
            covered.extend(goals.met(session, case));
            if covered.len() > before {
                chosen.insert(index);
            }
        }
        let others: Vec<_> = (0..self.pool.len()).filter(|index| !chosen.contains(index)).collect();
        let more = wanted.saturating_sub(chosen.len()).min(others.len());
        chosen.extend((1..=more).map(|nth| others[nth * others.len() / more - 1]));
        let mut pool: Vec<_> = std::mem::take(&mut self.pool).into_iter().enumerate().collect();
        pool.order_by_key(|(index, _)| !chosen.contains(index));
        (self.pool, self.tests) = (pool.into_iter().map(|(_, sample)| sample).collect(), chosen.len());
    }

    pub(super) fn cases(&self) -> impl Iterator<Item = &Case> {
        self.pool.iter().map(|sample| &sample.case)
    }

    pub(super) fn reaches(&self, site: SiteId) -> bool {
        self.pool[..self.tests].iter().any(|test| test.reached.contains(&site))
    }

    pub(super) fn described(&self, study: &Study) -> Vec<OracleTest> {
        let described = |(test, number): (&Sample, usize)| OracleTest {
            name: if test.name.is_empty() { format!("t{number}") } else { test.name.clone() },
            input: study.input(&test.case),
        };
        self.pool[..self.tests].iter().zip(1..).map(described).collect()
    }
}
