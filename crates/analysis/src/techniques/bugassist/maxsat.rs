//! MaxSAT by linear search, as in the paper. It finds all the diagnoses of one size before the next. Each one that is
//! found is forbidden from then on, along with its supersets.

use super::search::{Search, depth};
use faultline_solver::{Exhausted, Outcome, Solver, Term, Terms};
use std::ops::RangeInclusive;

/// A solver, and how many of the search's copies and diagnoses it has been told of.
#[derive(Default)]
struct Oracle {
    solver: Solver,
    copies: usize,
    diagnoses: usize,
}

impl Search<'_> {
    pub(super) fn by_maxsat(&mut self, sizes: RangeInclusive<usize>) -> Result<(), Exhausted> {
        let mut oracle = Oracle::default();
        for size in sizes {
            // A round may add a copy of the program, and so more selectors. So the search stops only after a round
            // whose size was enough to free every selector.
            if !self.wants(size) || (oracle.copies > 0 && size > self.selectors.freed.len()) {
                break;
            }
            // Later iterations are allowed one at a time, so that diagnoses in earlier iterations are found first.
            let mut latest = Some(0);
            while let Some(allowed) = latest {
                self.enumerate(&mut oracle, size, allowed)?;
                latest = self.selectors.freed.keys().map(depth).filter(|&other| other > allowed).min();
            }
        }
        Ok(())
    }

    /// Finds the diagnoses of `size` members, none of which lies past the `latest` iteration.
    fn enumerate(&mut self, oracle: &mut Oracle, size: usize, latest: u32) -> Result<(), Exhausted> {
        while !self.is_full() {
            self.show_news();
            self.update(oracle);
            let (terms, freed) = (&mut self.terms, &self.selectors.freed);
            let late = terms.any(freed.iter().filter(|(member, _)| depth(member) > latest).map(|(_, &term)| term));
            let limits = [at_most(terms, freed.values().copied(), size), terms.not(late)];
            let Outcome::Sat(model) = oracle.solver.solve(terms, &limits, self.budget)? else { break };
            let members: Vec<_> =
                freed.iter().filter(|(_, term)| model.get(**term) != 0).map(|(member, _)| member.clone()).collect();
            if members.is_empty() {
                break;
            }
            self.propose(members)?;
        }
        Ok(())
    }

    fn update(&mut self, oracle: &mut Oracle) {
        let kept: Vec<_> = self.settled().into_iter().map(|selector| (selector, Term::FALSE)).collect();
        for &(_, goal) in &self.copies[oracle.copies..] {
            oracle.solver.assert(self.terms.substitute(&[goal], &kept)[0]);
        }
        // All that is asked besides the copies is about selectors, which are never narrowed.
        if oracle.copies < self.copies.len() {
            oracle.solver.prepare_for(&self.terms, &[]);
        }
        for members in &self.found[oracle.diagnoses..] {
            let selector = |member| self.selectors.freed.get(member).copied().unwrap_or(Term::FALSE);
            let all = self.terms.all(members.iter().map(selector));
            oracle.solver.assert(self.terms.not(all));
        }
        (oracle.copies, oracle.diagnoses) = (self.copies.len(), self.found.len());
    }
}

/// A term that is true when at most `most` of the flags are. It is built as a sequential counter (Sinz, CP 2005).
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
