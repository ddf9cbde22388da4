//! MaxSAT by linear search: all the ways to free one line, then two, each blocked with its supersets once found.
//!
//! The formula starts with the copy of one failing test. Another's is added only when a candidate cannot mend it.

use super::selectors::{Member, Selectors};
use crate::check::Formula;
use crate::goal;
use crate::repair::{Bench, Entry};
use crate::session::Session;
use faultline_api::{BugAssistOptions, Diagnosis};
use faultline_solver::{Budget, Exhausted, Term, Terms};

const MAX_DIAGNOSES: usize = 500;

pub(crate) struct Diagnosed {
    /// Smallest first, then by their last iteration and their lines.
    pub(crate) diagnoses: Vec<Diagnosis>,
    /// Of the failing tests, how many have a copy in the formula, and how many there are.
    pub(crate) copies: (usize, usize),
    pub(crate) selectors: usize,
    pub(crate) terms: usize,
    pub(crate) milliseconds: f64,
    /// Why there may be more.
    pub(crate) cut: Option<String>,
}

struct Search<'a> {
    session: &'a Session<'a>,
    budget: &'a Budget,
    formula: Formula,
    selectors: Selectors<'a>,
    /// The copies' goals, and the clauses that block what has been found.
    hard: Vec<Term>,
    /// The failing tests that have a copy, and those that have none.
    copied: Vec<&'a Entry>,
    waiting: Vec<&'a Entry>,
    found: Vec<Vec<Member>>,
}

/// With `smallest_only`, it stops after the first size that has a diagnosis.
pub(crate) fn diagnose(bench: &Bench, options: &BugAssistOptions, smallest_only: bool, budget: &Budget) -> Diagnosed {
    let (session, start) = (bench.session, budget.elapsed());
    let (waiting, selectors) = (bench.failing().collect::<Vec<_>>(), Selectors::open(session, options));
    let failing = waiting.len();
    let mut search = Search {
        session,
        budget,
        formula: Formula::default(),
        selectors,
        hard: Vec::new(),
        copied: Vec::new(),
        waiting,
        found: Vec::new(),
    };
    let ended = session.journal.stage("BugAssist", || search.run(options.mcs_size as usize, smallest_only));
    let cut = match ended {
        Err(exhausted) => Some(session.journal.explain(exhausted, "looking for diagnoses")),
        Ok(()) if search.found.len() >= MAX_DIAGNOSES => {
            Some(format!("Stopped at {MAX_DIAGNOSES} diagnoses. Lower the size of sets, or trust some lines."))
        }
        Ok(()) => None,
    };
    search.found.sort_by_key(|members| (members.len(), members.iter().map(depth).max(), members.clone()));
    let diagnosis = |members: Vec<Member>| {
        let (lines, iterations) = members.into_iter().unzip();
        Diagnosis { lines, iterations: if options.per_iteration { iterations } else { Vec::new() } }
    };
    Diagnosed {
        diagnoses: search.found.into_iter().map(diagnosis).collect(),
        copies: (search.copied.len(), failing),
        selectors: search.selectors.freed.len(),
        terms: search.formula.terms.count(),
        milliseconds: budget.elapsed().saturating_sub(start).as_secs_f64() * 1000.0,
        cut,
    }
}

/// The iteration of the outermost loop, or 0.
fn depth(member: &Member) -> u32 {
    member.1.first().copied().unwrap_or(0)
}

impl Search<'_> {
    fn run(&mut self, most: usize, smallest_only: bool) -> Result<(), Exhausted> {
        if self.waiting.is_empty() {
            return Ok(());
        }
        self.add_copy(0)?;
        if most > 0 {
            self.try_each_alone()?;
        }
        for size in 2..=most {
            // A round may add a copy, and with it selectors. So only a round that had room for all is the last.
            let has_tried_all = size > 2 && size > self.selectors.freed.len();
            if has_tried_all || (smallest_only && !self.found.is_empty()) {
                break;
            }
            // Letting later iterations in by turns weighs the earlier ones lighter.
            let mut latest = Some(0);
            while let Some(allowed) = latest {
                self.enumerate(size, allowed)?;
                latest = self.selectors.freed.keys().map(depth).filter(|&other| other > allowed).min();
            }
        }
        Ok(())
    }

    /// With one member freed, the rest of the program folds away. So many small questions beat one large one.
    fn try_each_alone(&mut self) -> Result<(), Exhausted> {
        let mut members: Vec<_> = self.selectors.freed.keys().cloned().collect();
        members.sort_by_key(depth);
        for (done, member) in (0..).zip(&members) {
            self.session.journal.progress(|| "Freeing each line".to_owned(), done, Some(members.len() as u64));
            let alone = std::slice::from_ref(member);
            if self.found.len() < MAX_DIAGNOSES && self.can_mend(self.copied[0], alone)? {
                match self.unmended(alone)? {
                    // The test that rules one candidate out is likely to rule out the next.
                    Some(index) => self.waiting[..=index].rotate_right(1),
                    None => self.keep(alone.to_vec()),
                }
            }
        }
        Ok(())
    }

    /// Finds the diagnoses of `size` members, none of which lies past the `latest` iteration.
    fn enumerate(&mut self, size: usize, latest: u32) -> Result<(), Exhausted> {
        while self.found.len() < MAX_DIAGNOSES {
            self.session.journal.progress(|| "Looking for diagnoses".to_owned(), self.found.len() as u64, None);
            let (terms, freed) = (&mut self.formula.terms, &self.selectors.freed);
            let late = terms.any(freed.iter().filter(|(member, _)| depth(member) > latest).map(|(_, &term)| term));
            let limits = [at_most(terms, freed.values().copied(), size), terms.not(late)];
            let Some(model) = self.formula.find(&[&self.hard[..], &limits].concat(), self.budget)? else { break };
            let members: Vec<_> =
                freed.iter().filter(|(_, term)| model.get(**term) != 0).map(|(member, _)| member.clone()).collect();
            match self.unmended(&members)? {
                Some(index) => self.add_copy(index)?,
                None => self.keep(members),
            }
        }
        Ok(())
    }

    fn keep(&mut self, members: Vec<Member>) {
        let all = self.formula.terms.all(members.iter().map(|member| self.selectors.freed[member]));
        self.hard.push(self.formula.terms.not(all));
        self.found.extend(Some(members).filter(|members| !members.is_empty()));
    }

    /// A test without a copy that freeing these members cannot mend.
    fn unmended(&self, members: &[Member]) -> Result<Option<usize>, Exhausted> {
        for (index, entry) in self.waiting.iter().enumerate() {
            if !self.can_mend(entry, members)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    /// A short way out is far cheaper to find, so a small bound is tried before a large one.
    fn can_mend(&self, entry: &Entry, members: &[Member]) -> Result<bool, Exhausted> {
        let full = goal::bound(self.session, entry);
        for bound in [goal::usual_bound(entry)].into_iter().filter(|&usual| usual < full).chain([full]) {
            self.budget.check()?;
            let (mut formula, mut selectors) = (Formula::default(), self.selectors.fixed(members));
            let passes = goal::passes(self.session, entry, bound, &mut formula.terms, &mut selectors, self.budget)?;
            if formula.find(&[passes], self.budget)?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn add_copy(&mut self, index: usize) -> Result<(), Exhausted> {
        let entry = self.waiting.remove(index);
        self.copied.push(entry);
        self.hard.push(goal::passes(
            self.session,
            entry,
            goal::bound(self.session, entry),
            &mut self.formula.terms,
            &mut self.selectors,
            self.budget,
        )?);
        Ok(())
    }
}

/// A sequential counter (Sinz, CP 2005).
fn at_most(terms: &mut Terms, flags: impl Iterator<Item = Term>, most: usize) -> Term {
    // `exceeds[n]`: more than `n` of the flags so far are true.
    let mut exceeds = vec![Term::FALSE; most + 1];
    for flag in flags {
        for count in (0..=most).rev() {
            let one_more = terms.and(flag, count.checked_sub(1).map_or(Term::TRUE, |fewer| exceeds[fewer]));
            exceeds[count] = terms.or(exceeds[count], one_more);
        }
    }
    terms.not(exceeds[most])
}
