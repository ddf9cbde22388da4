//! Minimal correction sets as a hitting-set tree (Reiter, 1987), one size at a time.
//!
//! A set that does not correct leaves some constraints that cannot all hold. Any larger set that corrects must take one
//! of those away, so only they are tried as the next member.

use super::graph::{Id, Operation};
use super::{Correction, Corrector, System};
use crate::{Budget, Exhausted, Terms};
use rustc_hash::{FxHashMap, FxHashSet};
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
        let mut corrector = Corrector::new(terms, self);
        if corrector.violated.is_empty() {
            return Ok(());
        }
        let mut failed = vec![Vec::new()];
        let mut known = Known::default();
        for _ in 0..max_size {
            let mut candidates = BTreeSet::new();
            for set in std::mem::take(&mut failed) {
                for member in corrector.conflict(&set, budget)? {
                    let mut larger = set.clone();
                    larger.insert(set.partition_point(|&other| other < member), member);
                    if !known.has_part_of(&larger, member) {
                        candidates.insert(larger);
                    }
                }
                if candidates.len() > MAX_CANDIDATES {
                    return Err(Exhausted::Clauses);
                }
            }
            for members in candidates {
                let Some(values) = corrector.solve(&members, budget)? else {
                    failed.push(members);
                    continue;
                };
                known.add(&members);
                if found(Correction { members, values }).is_break() {
                    return Ok(());
                }
            }
            if failed.is_empty() {
                break;
            }
        }
        Ok(())
    }
}

/// The MCSs found so far, under each of their members.
#[derive(Default)]
struct Known(FxHashMap<usize, Vec<Vec<usize>>>);

impl Known {
    fn add(&mut self, members: &[usize]) {
        members.iter().for_each(|&member| self.0.entry(member).or_default().push(members.to_vec()));
    }

    /// Without its `newest` member the set is known not to correct, so any MCS within it has that member.
    fn has_part_of(&self, set: &[usize], newest: usize) -> bool {
        self.0.get(&newest).is_some_and(|sets| sets.iter().any(|mcs| mcs.iter().all(|member| set.contains(member))))
    }
}

impl Corrector {
    /// Definitions that cannot all stay, given that removing `removed` does not correct.
    fn conflict(&mut self, removed: &[usize], budget: &Budget) -> Result<BTreeSet<usize>, Exhausted> {
        self.free(removed);
        let at_fault = self.untouched_violation().map_or_else(|| self.active.clone(), |violation| vec![violation]);
        let mut conflict: BTreeSet<_> =
            at_fault.iter().filter_map(|requirement| Some(requirement.owner? as usize)).collect();
        let (mut pending, mut seen): (Vec<Id>, _) =
            (at_fault.iter().map(|each| each.vertex).collect(), FxHashSet::default());
        while let Some(id) = pending.pop() {
            budget.spend(1)?;
            if self.member(id).is_none() && seen.insert(id) {
                let operation = self.graph.vertex(id).operation;
                if let Operation::Defined(definition, _) = operation {
                    conflict.insert(definition as usize);
                }
                pending.extend(operation.operands());
            }
        }
        Ok(conflict)
    }
}
