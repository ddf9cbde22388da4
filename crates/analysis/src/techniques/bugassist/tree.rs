//! Finds diagnoses of several members with a tree of hitting sets (Reiter, 1987).
//!
//! When a set cannot mend some test, the failure yields a conflict. That is a group of selectors of which every
//! diagnosis must free at least one, so only those are tried as the set's next member. Sets are decided by
//! reasoning on ranges of values, which needs no bit-blasting. At the first that ranges cannot decide, the tree gives up.

use super::search::{Search, depth};
use super::selectors::Member;
use crate::base::order::Order;
use faultline_solver::{Exhausted, Pruner, Term};
use std::collections::{BTreeMap, BTreeSet};

/// The tree also gives up past either of these limits, since one large question for Varisat is then cheaper than many
/// small ones. The second is about what a term of the formula costs once it is turned into clauses and solved.
const MAX_CANDIDATES: usize = 20_000;
const MAX_WORK_A_TERM: u64 = 400;

/// A set of selectors, in ascending order.
type Set = Vec<Term>;

struct Tree<'s, 'a> {
    search: &'s mut Search<'a>,
    settled: Set,
    /// The selectors that a set may hold.
    members: BTreeMap<Term, Member>,
    /// A pruner for each copy of the program. It decides a set by reasoning on ranges of values.
    pruners: Vec<Pruner>,
    conflicts: Vec<Set>,
    diagnoses: Vec<Set>,
    /// The work that had been done when the tree began.
    work_before: u64,
}

enum Verdict {
    Mends,
    /// The set cannot mend some test. The number is the index of a conflict with which it shares no selector.
    Fails(usize),
    TooHard,
}

impl Search<'_> {
    /// Finds the diagnoses of 2 to `most` members, or returns the size at which it gave up.
    pub(super) fn grow_tree(&mut self, most: usize) -> Result<Option<usize>, Exhausted> {
        let (members, pruners, conflicts, diagnoses) = Default::default();
        let (settled, work_before) = (self.settled(), self.budget.spent());
        let mut tree = Tree { search: self, settled, members, pruners, conflicts, diagnoses, work_before };
        let mut level = vec![Set::new()];
        for size in 0..=most {
            if level.is_empty() || !tree.search.wants(size) {
                break;
            }
            let Some(next) = tree.next_level(level, size < most)? else { return Ok(Some(size.max(2))) };
            level = next;
        }
        Ok(None)
    }
}

impl Tree<'_, '_> {
    /// Tries the sets of one size, those in the earliest iterations first, and returns the sets of the next size.
    /// Returns `None` if the tree should give up.
    fn next_level(&mut self, mut level: Vec<Set>, grows: bool) -> Result<Option<Vec<Set>>, Exhausted> {
        level.order_by_cached_key(|set| set.iter().map(|selector| depth(&self.members[selector])).max());
        let mut next = BTreeSet::new();
        for set in level {
            let is_within = |diagnosis: &Set| diagnosis.iter().all(|selector| set.contains(selector));
            if self.search.is_full() || self.diagnoses.iter().any(is_within) {
                continue;
            }
            match self.judge(&set)? {
                Verdict::Mends => self.diagnoses.push(set),
                Verdict::Fails(conflict) if grows => next.extend(self.conflicts[conflict].iter().map(|&selector| {
                    let mut larger = set.clone();
                    larger.insert(set.partition_point(|&other| other < selector), selector);
                    larger
                })),
                Verdict::Fails(_) => {}
                Verdict::TooHard => return Ok(None),
            }
            let work = self.search.budget.spent() - self.work_before;
            if next.len() > MAX_CANDIDATES || work > MAX_WORK_A_TERM * self.search.terms.count() as u64 {
                return Ok(None);
            }
        }
        Ok(Some(next.into_iter().collect()))
    }

    fn judge(&mut self, set: &Set) -> Result<Verdict, Exhausted> {
        self.search.budget.spend(self.conflicts.len() as u64)?;
        let is_missed = |conflict: &Set| set.iter().all(|selector| conflict.binary_search(selector).is_err());
        if let Some(known) = self.conflicts.iter().rposition(is_missed) {
            return Ok(Verdict::Fails(known));
        }
        let mut copy = 0;
        loop {
            match self.mends(set, copy)? {
                Some(true) if !set.is_empty() => copy += 1,
                Some(false) => return Ok(self.learn(set, self.pruners[copy].blamed())),
                _ => return Ok(Verdict::TooHard),
            }
            if copy == self.search.copies.len() {
                let mut members: Vec<_> = set.iter().map(|selector| self.members[selector].clone()).collect();
                members.order();
                if self.search.propose(members)? {
                    return Ok(Verdict::Mends);
                }
            }
        }
    }

    fn learn(&mut self, set: &Set, mut conflict: Set) -> Verdict {
        conflict.retain(|selector| self.members.contains_key(selector) && !set.contains(selector));
        self.conflicts.push(conflict);
        Verdict::Fails(self.conflicts.len() - 1)
    }

    /// Whether freeing a set mends a copy. The answer is `None` if ranges cannot decide it.
    fn mends(&mut self, set: &Set, copy: usize) -> Result<Option<bool>, Exhausted> {
        let Search { terms, selectors, copies, budget, refuted_alone, .. } = &mut *self.search;
        if copy == self.pruners.len() {
            let open = selectors.freed.iter().filter(|(_, selector)| !self.settled.contains(selector));
            self.members = open.map(|(member, &selector)| (selector, member.clone())).collect();
            let mut pruner = Pruner::new(terms, copies[copy].1, &selectors.originals);
            pruner.set(self.settled.iter().map(|&selector| (selector, false)));
            pruner.commit();
            self.pruners.push(pruner);
        }
        self.pruners[copy].set(selectors.freed.values().map(|selector| (*selector, set.contains(selector))));
        // Each member has been tried alone already, and ranges would do no better a second time.
        if let [selector] = &set[..]
            && let Some(refutation) = refuted_alone.get(&self.members[selector])
            && std::ptr::eq(refutation.test, copies[copy].0)
        {
            return Ok(refutation.by_ranges.then_some(false));
        }
        self.pruners[copy].decide(budget)
    }
}
