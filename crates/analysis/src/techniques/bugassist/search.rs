//! Searches for diagnoses, the smallest first. It tries each line alone, then grows a tree of hitting sets, and turns
//! to MaxSAT if the tree stalls.
//!
//! Only the larger sets need the formula with selectors. It starts with a copy of the program for one failing test. A
//! copy for another test is added only when a candidate cannot mend that test.

use super::selectors::{Member, Selectors};
use crate::base::order::Order;
use crate::base::session::Session;
use crate::services::bench::{Bench, Entry};
use crate::services::bound;
use crate::services::goal::{self, Goal};
use faultline_api::{BugAssistOptions, Diagnosis};
use faultline_solver::{Budget, Exhausted, Outcome, Pruner, Solver, Term, Terms};
use std::cell::Cell;
use std::collections::BTreeMap;

const MAX_DIAGNOSES: usize = 500;
/// What one test may take when a member is first tried alone. That is some tens of milliseconds.
const FIRST_PATIENCE: u64 = 1_000_000;
/// Each report costs a copy of the runs, so later diagnoses are shown only now and then.
const SHOWN_ONE_BY_ONE: usize = 3;
/// Until the whole analysis has done this much work, which is a few milliseconds, nobody is waiting.
const QUICK_WORK: u64 = 100_000;

pub(crate) struct Diagnosed {
    /// The diagnoses, sorted by size, then by their last iteration, and then by their lines.
    pub(crate) diagnoses: Vec<Diagnosis>,
    /// How many failing tests have a copy in the formula, and how many failing tests there are.
    pub(crate) copies: (usize, usize),
    pub(crate) selectors: usize,
    pub(crate) terms: usize,
    pub(crate) milliseconds: f64,
    /// Why the search stopped early, if it did. There may then be more diagnoses.
    pub(crate) cut: Option<String>,
}

/// Why some members are no diagnosis.
#[derive(Clone, Copy)]
pub(super) struct Refutation<'a> {
    /// A test that they cannot mend.
    pub(super) test: &'a Entry,
    /// Whether reasoning on ranges showed that, without Varisat.
    pub(super) by_ranges: bool,
}

pub(super) struct Search<'a> {
    pub(super) session: &'a Session<'a>,
    pub(super) budget: &'a Budget,
    pub(super) terms: Terms,
    pub(super) selectors: Selectors<'a>,
    /// The failing tests that have a copy in the formula, each with the term that says it passes. The other failing
    /// tests are `waiting`.
    pub(super) copies: Vec<(&'a Entry, Term)>,
    waiting: Vec<&'a Entry>,
    pub(super) found: Vec<Vec<Member>>,
    tried_alone: usize,
    pub(super) refuted_alone: BTreeMap<Member, Refutation<'a>>,
    smallest_only: bool,
    per_iteration: bool,
    /// Told of the diagnoses so far.
    show: Option<&'a dyn Fn(Vec<Diagnosis>)>,
    /// Whether the failing run, or one of the first diagnoses, has yet to be shown.
    has_news: Cell<bool>,
}

/// Finds the diagnoses of the bench's failing tests. With `smallest_only`, it stops after the first size that has one.
pub(crate) fn diagnose(bench: &Bench, options: &BugAssistOptions, smallest_only: bool, budget: &Budget) -> Diagnosed {
    diagnose_in_view(bench, options, smallest_only, budget, None)
}

pub(super) fn diagnose_in_view(
    bench: &Bench,
    options: &BugAssistOptions,
    smallest_only: bool,
    budget: &Budget,
    show: Option<&dyn Fn(Vec<Diagnosis>)>,
) -> Diagnosed {
    let (session, start) = (bench.session, budget.elapsed());
    let (waiting, selectors) = (bench.failing().collect::<Vec<_>>(), Selectors::open(session, options));
    let failing = waiting.len();
    let mut search = Search {
        session,
        budget,
        terms: Terms::new(),
        selectors,
        copies: Vec::new(),
        waiting,
        found: Vec::new(),
        tried_alone: 0,
        refuted_alone: BTreeMap::new(),
        smallest_only,
        per_iteration: options.per_iteration,
        show,
        has_news: Cell::new(failing > 0),
    };
    let ended = session.journal.stage("BugAssist", || search.run(options.mcs_size as usize));
    search.show_news_unless_quick();
    let cut = match ended {
        Err(exhausted) => Some(session.journal.explain(exhausted, "looking for diagnoses")),
        Ok(()) if search.is_full() => {
            Some(format!("Stopped at {MAX_DIAGNOSES} diagnoses. Lower the size of sets, or trust some lines."))
        }
        Ok(()) => None,
    };
    Diagnosed {
        diagnoses: search.diagnoses(),
        copies: (search.copies.len(), failing),
        selectors: search.selectors.freed.len().max(search.tried_alone),
        terms: search.terms.count(),
        milliseconds: budget.elapsed().saturating_sub(start).as_secs_f64() * 1000.0,
        cut,
    }
}

/// The iteration of the outermost loop around a member, or 0 if the member has no iterations.
pub(super) fn depth(member: &Member) -> u32 {
    member.1.first().copied().unwrap_or(0)
}

impl<'a> Search<'a> {
    fn run(&mut self, most: usize) -> Result<(), Exhausted> {
        if self.waiting.is_empty() {
            // The time may have run out before the failing tests were known.
            return self.budget.check();
        }
        self.show_news_unless_quick();
        if most > 0 {
            self.try_each_alone()?;
        }
        if most < 2 || !self.wants(2) {
            return Ok(());
        }
        self.add_copy(0)?;
        match self.grow_tree(most)? {
            Some(stalled) => self.by_maxsat(stalled..=most),
            None => Ok(()),
        }
    }

    fn diagnoses(&self) -> Vec<Diagnosis> {
        let mut found = self.found.clone();
        found.order_by_key(|members| (members.len(), members.iter().map(depth).max(), members.clone()));
        let diagnosis = |members: Vec<Member>| {
            let (lines, iterations) = members.into_iter().unzip();
            Diagnosis { lines, iterations: if self.per_iteration { iterations } else { Vec::new() } }
        };
        found.into_iter().map(diagnosis).collect()
    }

    fn keep(&mut self, diagnosis: Vec<Member>) {
        self.found.push(diagnosis);
        if self.found.len() <= SHOWN_ONE_BY_ONE {
            self.has_news.set(true);
            self.show_news_unless_quick();
        } else if let Some(show) = self.show {
            show(self.diagnoses());
        }
    }

    /// This comes before each call of Varisat, which may overstay the timeout. A host then has only what it was shown.
    pub(super) fn show_news(&self) {
        if let Some(show) = self.show.filter(|_| self.has_news.take()) {
            self.session.journal.send_next_partial();
            show(self.diagnoses());
        }
    }

    fn show_news_unless_quick(&self) {
        if self.budget.spent() > QUICK_WORK {
            self.show_news();
        }
    }

    pub(super) fn is_full(&self) -> bool {
        self.found.len() >= MAX_DIAGNOSES
    }

    /// Whether to go on to sets of a size that has not been tried.
    pub(super) fn wants(&self, size: usize) -> bool {
        !self.is_full() && (!self.smallest_only || self.found.iter().all(|members| members.len() >= size))
    }

    /// Finds the diagnoses of one member, by asking about each member separately. With only one freed, the rest of the
    /// program folds to constants, so these many small questions are quicker than one large one.
    fn try_each_alone(&mut self) -> Result<(), Exhausted> {
        let mut members = self.members_met_by(self.waiting[0])?;
        members.order_by_key(depth);
        let quickest = self.waiting[0];
        self.tried_alone = members.len();
        // A hard member is put off until the others have had their turn, so that it hides no easy diagnosis.
        let mut hard = Vec::new();
        for (done, member) in (0..).zip(&members) {
            self.session.journal.progress(|| "Freeing each line".to_owned(), done, Some(members.len() as u64));
            if self.try_alone(member, FIRST_PATIENCE).is_err() {
                self.budget.check()?;
                hard.push(member);
            }
        }
        for (done, member) in (0..).zip(&hard) {
            self.session.journal.progress(|| "Freeing the harder lines".to_owned(), done, Some(hard.len() as u64));
            self.try_alone(member, u64::MAX)?;
        }
        // The quickest test gets the first copy, as that makes the smallest formula.
        self.waiting.order_by_key(|entry| !std::ptr::eq(*entry, quickest));
        Ok(())
    }

    /// Keeps a member if it is a diagnosis on its own. Each test may take `patience` work.
    fn try_alone(&mut self, member: &Member, patience: u64) -> Result<(), Exhausted> {
        let alone = std::slice::from_ref(member);
        if !self.is_full() {
            match self.unmended(alone, patience)? {
                Some((index, refutation)) => {
                    // The test that rules out one candidate is likely to rule out the next, so it moves to the front.
                    self.waiting[..=index].rotate_right(1);
                    self.refuted_alone.insert(member.clone(), refutation);
                }
                None => self.keep(alone.to_vec()),
            }
        }
        Ok(())
    }

    /// The members that a test's run gets to as the program is written. Freeing any other alone changes nothing.
    fn members_met_by(&self, entry: &Entry) -> Result<Vec<Member>, Exhausted> {
        let (bound, mut selectors) =
            (bound::for_test(self.session.request.unwind, entry.bound_needed), self.selectors.watching());
        goal::of_test(self.session, entry, bound, &mut Terms::new(), &mut selectors, self.budget)?;
        Ok(selectors.freed.into_keys().collect())
    }

    /// The selectors that are a diagnosis on their own. No larger diagnosis frees them, since it would not be minimal.
    pub(super) fn settled(&self) -> Vec<Term> {
        self.found
            .iter()
            .filter(|members| members.len() == 1)
            .filter_map(|members| self.selectors.freed.get(&members[0]).copied())
            .collect()
    }

    /// Takes a set that mends every copy, and tries it on the other failing tests. If it mends them too, it is kept as
    /// a diagnosis and the answer is true. Otherwise a test that it does not mend gets a copy.
    pub(super) fn propose(&mut self, members: Vec<Member>) -> Result<bool, Exhausted> {
        self.session.journal.progress(|| "Looking for diagnoses".to_owned(), self.found.len() as u64, None);
        let unmended = self.unmended(&members, u64::MAX)?;
        match unmended {
            Some((index, _)) => self.add_copy(index)?,
            None => self.keep(members),
        }
        Ok(unmended.is_none())
    }

    /// Finds a waiting test that cannot be mended by freeing these members, and returns its index too.
    fn unmended(&self, members: &[Member], patience: u64) -> Result<Option<(usize, Refutation<'a>)>, Exhausted> {
        for (index, entry) in self.waiting.iter().enumerate() {
            if let Some(refutation) = self.refute(entry, members, &self.budget.limit_work(patience))? {
                return Ok(Some((index, refutation)));
            }
        }
        Ok(None)
    }

    /// Returns `None` if freeing these members can make the test pass. A short passing run is far cheaper to find, so a
    /// small bound is tried before a large one.
    fn refute(
        &self,
        entry: &'a Entry,
        members: &[Member],
        budget: &Budget,
    ) -> Result<Option<Refutation<'a>>, Exhausted> {
        let mut by_ranges = true;
        let full = bound::for_test(self.session.request.unwind, entry.bound_needed);
        for bound in [bound::usual(entry.bound_needed)].into_iter().filter(|&usual| usual < full).chain([full]) {
            self.show_news_unless_quick();
            budget.check()?;
            let (mut terms, mut selectors) = (Terms::new(), self.selectors.fixed(members));
            let Goal { passes, is_cut } =
                goal::of_test(self.session, entry, bound, &mut terms, &mut selectors, budget)?;
            let pruned = Pruner::new(&terms, passes, &selectors.originals).decide(budget)?;
            if pruned.map_or_else(|| self.is_satisfiable(&terms, passes, budget), Ok)? {
                return Ok(None);
            }
            by_ranges &= pruned.is_some();
            if !is_cut {
                break;
            }
        }
        Ok(Some(Refutation { test: entry, by_ranges }))
    }

    fn is_satisfiable(&self, terms: &Terms, goal: Term, budget: &Budget) -> Result<bool, Exhausted> {
        self.show_news();
        let mut solver = Solver::new();
        solver.assert(goal);
        solver.prepare_for(terms, &[]);
        Ok(matches!(solver.solve(terms, &[], budget)?, Outcome::Sat(_)))
    }

    fn add_copy(&mut self, index: usize) -> Result<(), Exhausted> {
        let entry = self.waiting.remove(index);
        let bound = bound::for_test(self.session.request.unwind, entry.bound_needed);
        let passes =
            goal::of_test(self.session, entry, bound, &mut self.terms, &mut self.selectors, self.budget)?.passes;
        self.copies.push((entry, passes));
        Ok(())
    }
}
