//! Minimal correction sets as a hitting-set tree (Reiter, 1987), one size at a time.
//!
//! A set that does not correct leaves some constraints that cannot all hold. Any larger set that corrects must take one
//! of those away, so only they are tried as the next member.

use super::{Correction, Corrector, System};
use crate::{Budget, Exhausted, Terms};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::ops::ControlFlow;

const MAX_CANDIDATES: usize = 3_000_000;

impl System {
    /// Each MCS of at most `max_size` members, smallest first and then in order. A system that holds has none.
    pub fn correction_sets(
        &self,
        terms: &Terms,
        max_size: usize,
        budget: &Budget,
        mut found: impl FnMut(Correction) -> ControlFlow<()>,
    ) -> Result<(), Exhausted> {
        let mut sets = CorrectionSets::new(terms, self, max_size);
        while sets.next(budget)?.is_some_and(|correction| found(correction).is_continue()) {}
        Ok(())
    }
}

/// The sets of [`System::correction_sets`], one at a time. When a budget has run out, it can go on under another.
pub struct CorrectionSets {
    corrector: Corrector,
    /// How many more members a set may have than those being tried.
    sizes_left: usize,
    /// Sets of the last size that do not correct, and are yet to be given another member.
    to_extend: Vec<Vec<usize>>,
    /// Sets of this size: those yet to be tried, and those that do not correct.
    candidates: BTreeSet<Vec<usize>>,
    failed: Vec<Vec<usize>>,
    /// The MCSs found so far, under each of their members.
    known: FxHashMap<usize, Vec<Vec<usize>>>,
    /// The most work that one set may take, and how many sets were given up for needing more.
    patience: Option<u64>,
    undecided: usize,
}

impl CorrectionSets {
    pub fn new(terms: &Terms, system: &System, max_size: usize) -> Self {
        let corrector = Corrector::new(terms, system);
        let (sizes_left, failed) = (if corrector.holds() { 0 } else { max_size }, vec![Vec::new()]);
        let (to_extend, candidates, known) = Default::default();
        Self { corrector, sizes_left, to_extend, candidates, failed, known, patience: None, undecided: 0 }
    }

    /// Gives up on any set that takes more than this much work, and goes on with the next. No larger set that holds it
    /// is tried, since that might not be minimal.
    pub fn with_patience(self, work: u64) -> Self {
        Self { patience: Some(work), ..self }
    }

    /// How many sets have been given up.
    pub fn undecided(&self) -> usize {
        self.undecided
    }

    /// `None` once there are no more.
    pub fn next(&mut self, budget: &Budget) -> Result<Option<Correction>, Exhausted> {
        loop {
            self.extend(budget)?;
            if let Some(correction) = self.try_candidates(budget)? {
                return Ok(Some(correction));
            }
            if self.sizes_left == 0 || self.failed.is_empty() {
                return Ok(None);
            }
            self.sizes_left -= 1;
            self.to_extend = std::mem::take(&mut self.failed);
        }
    }

    fn extend(&mut self, budget: &Budget) -> Result<(), Exhausted> {
        while let Some(set) = self.to_extend.last() {
            if self.candidates.len() > MAX_CANDIDATES {
                return Err(Exhausted::Candidates);
            }
            for member in self.corrector.conflict(set, budget)? {
                // Without its newest member the set is known not to correct, so any MCS within it has that member.
                let is_part = |mcs: &Vec<usize>| mcs.iter().all(|other| *other == member || set.contains(other));
                if !self.known.get(&member).is_some_and(|sets| sets.iter().any(is_part)) {
                    let (before, after) = set.split_at(set.partition_point(|&other| other < member));
                    self.candidates.insert([before, &[member], after].concat());
                }
            }
            self.to_extend.pop();
        }
        Ok(())
    }

    fn rule_out_supersets(&mut self, members: &[usize]) {
        for &member in members {
            self.known.entry(member).or_default().push(members.to_vec());
        }
    }

    fn try_candidates(&mut self, budget: &Budget) -> Result<Option<Correction>, Exhausted> {
        while let Some(members) = self.candidates.pop_first() {
            let limited = self.patience.map(|work| budget.limit_work(work));
            match self.corrector.solve_minimal(&members, limited.as_ref().unwrap_or(budget)) {
                Ok(Some(values)) => {
                    self.rule_out_supersets(&members);
                    return Ok(Some(Correction { members, values }));
                }
                Err(Exhausted::Work | Exhausted::Clauses) if limited.is_some() && budget.check().is_ok() => {
                    self.rule_out_supersets(&members);
                    self.undecided += 1;
                }
                Ok(None) if self.sizes_left > 0 => self.failed.push(members),
                Ok(None) => {}
                Err(exhausted) => {
                    self.candidates.insert(members);
                    return Err(exhausted);
                }
            }
        }
        Ok(None)
    }
}
