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
}

impl CorrectionSets {
    pub fn new(terms: &Terms, system: &System, max_size: usize) -> Self {
        let corrector = Corrector::new(terms, system);
        let (sizes_left, failed) = (if corrector.holds() { 0 } else { max_size }, vec![Vec::new()]);
        let (to_extend, candidates, known) = Default::default();
        Self { corrector, sizes_left, to_extend, candidates, failed, known }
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

    fn try_candidates(&mut self, budget: &Budget) -> Result<Option<Correction>, Exhausted> {
        while let Some(members) = self.candidates.pop_first() {
            match self.corrector.solve_minimal(&members, budget) {
                Ok(Some(values)) => {
                    members.iter().for_each(|&member| self.known.entry(member).or_default().push(members.clone()));
                    return Ok(Some(Correction { members, values }));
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
