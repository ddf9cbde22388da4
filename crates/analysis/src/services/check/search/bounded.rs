//! The questions that the solver is asked at one bound: whether a run fails, and what it means if none does.

use super::{SIDE_WORK, Search};
use crate::services::check::reference;
use crate::services::deepening::Searched;
use crate::services::formula::Formula;
use crate::services::generate::SHORT_RUN;
use faultline_encode::merged::{Encoding, End, Stream, Unfolding};
use faultline_exec::Case;
use faultline_solver::{Budget, Exhausted, Term};
use std::collections::BTreeSet;

impl Search<'_> {
    /// Looks for a failure within one bound, with one choice of lengths.
    pub(super) fn bounded(&mut self, bound: u32, extra: &[u32], budget: &Budget) -> Result<Searched, Exhausted> {
        let (session, mut formula) = (self.session, Formula::default());
        let (terms, work_before) = (&mut formula.terms, budget.spent());
        let mut inputs = self.shapes.inputs(terms, extra);
        if session.reference.is_some() {
            (inputs.stdin, inputs.nondet) = (Stream::Shared, Stream::Shared);
        }
        let encoding = Unfolding::new(&session.interpreter, session.entry, bound).encode(
            terms,
            &mut inputs,
            self.premises.reset(),
            budget,
        )?;
        let (mut failures, mut cut, mut overflowed) = (vec![encoding.fails], encoding.cut, encoding.overflowed);
        if let Some(reference) = session.reference {
            let compared = reference::compare(reference, &encoding, (terms, &mut inputs), bound, budget)?;
            failures = vec![terms.or(encoding.fails, compared.result_differs), compared.pieces_differ];
            cut = terms.any([cut, compared.reference.cut, compared.reference.unsupported]);
            overflowed = terms.or(overflowed, compared.reference.overflowed);
        }
        let counted = if session.request.wrap_around { Term::TRUE } else { terms.not(overflowed) };
        self.nothing.reads_stdin |= encoding.reads_stdin;
        for &failure in &failures {
            let found = formula.find_small(&[failure, counted], &encoding.variables, budget)?;
            if let Some(model) = found
                && !self.replay(encoding.case(&formula.terms, &model))
            {
                self.nothing.doubt = Some("all that decides whether a run passes here, such as the exact text printed");
            }
            if self.failure.is_some() {
                return Ok(Searched::Done);
            }
        }
        self.look_for_allowed(&mut formula, &encoding, &budget.limit_work(SIDE_WORK));
        if counted != Term::TRUE {
            self.look_for_overflow(&mut formula, &encoding, [failures[0], overflowed], &budget.limit_work(SIDE_WORK));
        }
        self.look_for_inexact(&mut formula, &encoding, counted, &budget.limit_work(SIDE_WORK));
        if self.failure.is_some() {
            return Ok(Searched::Done);
        }
        // A caveat is lost if its question runs out of work, so it gets enough to build the circuit once more.
        let for_a_caveat = || budget.limit_work(SIDE_WORK + budget.spent() - work_before);
        if self.nothing.may_never_return {
            self.nothing.may_never_return = !formula.may_hold(&[encoding.returned, counted], &for_a_caveat());
        }
        if let Some(what) = formula.unsupported(&encoding, &[counted], budget)? {
            self.nothing.doubt = Some(what);
        }
        let is_cut = formula.find(&[cut, counted], budget)?.is_some();
        if is_cut || self.shapes.dimensions() > 0 || encoding.inexact != Term::FALSE {
            self.look_for_ends(&mut formula, [encoding.passes, counted], &for_a_caveat());
        }
        Ok(if is_cut { Searched::Cut } else { Searched::Whole })
    }

    fn replay(&mut self, case: Case) -> bool {
        let glimpse = self.glimpse(&case, self.session.limits().steps);
        self.consider(case, glimpse)
    }

    /// Finds out whether any input at all meets the precondition and the assumptions.
    fn look_for_allowed(&mut self, formula: &mut Formula, encoding: &Encoding, budget: &Budget) {
        if !self.nothing.is_possible {
            let allowed = formula.terms.not(encoding.excluded);
            let found = formula.find(&[allowed], budget);
            self.nothing.is_possible = matches!(found, Ok(Some(_)));
            self.nothing.may_be_possible |= found.is_err();
        }
    }

    /// Finds the clauses at which the solver leaves runs out, because their arithmetic needs more than 64 bits. The
    /// interpreter computes in 128 bits, so it can often judge one of those runs.
    fn look_for_inexact(&mut self, formula: &mut Formula, encoding: &Encoding, counted: Term, budget: &Budget) {
        let endings = || encoding.endings.iter().filter(|ending| ending.end == End::Inexact);
        let mut goals = Vec::new();
        for site in endings().map(|ending| ending.at.site).collect::<BTreeSet<_>>() {
            let here = formula.terms.any(endings().filter(|ending| ending.at.site == site).map(|ending| ending.when));
            if !self.nothing.inexact.contains(&site) && formula.may_hold(&[here, counted], budget) {
                self.nothing.inexact.insert(site);
                goals.push([here, counted]);
            }
        }
        if counted != Term::TRUE && self.nothing.overflow_input.is_none() {
            goals.push([encoding.inexact, encoding.overflowed]);
        }
        for goal in &goals {
            self.try_models(formula, encoding, goal, budget);
        }
    }

    /// Replays the smallest model of a goal. It also replays those with the greatest and the least numbers, since that
    /// is where results wrap around.
    fn try_models(&mut self, formula: &mut Formula, encoding: &Encoding, goal: &[Term], budget: &Budget) {
        let Ok(Some(small)) = formula.find_small(goal, &encoding.variables, budget) else { return };
        let extremes =
            [true, false].map(|greatest| formula.extreme(goal, &small, &encoding.variables, greatest, budget));
        for model in std::iter::once(&small).chain(&extremes) {
            let case = encoding.case(&formula.terms, model);
            let glimpse = self.glimpse(&case, SHORT_RUN);
            if self.failure.is_none() && !glimpse.is_long() {
                self.consider(case, glimpse);
            }
        }
    }

    /// Finds out whether any run overflows, and whether one fails because it does.
    fn look_for_overflow(
        &mut self,
        formula: &mut Formula,
        encoding: &Encoding,
        by_overflow: [Term; 2],
        budget: &Budget,
    ) {
        if self.nothing.overflow_input.is_none()
            && let Ok(Some(model)) = formula.find_small(&by_overflow, &encoding.variables, budget)
        {
            self.replay(encoding.case(&formula.terms, &model));
        }
        if !self.nothing.leaves_out_overflow {
            let goal = [by_overflow[1], formula.terms.not(encoding.excluded)];
            self.nothing.leaves_out_overflow = formula.may_hold(&goal, budget);
        }
    }

    /// Finds out whether any run passes within the bound, and whether each premise is true on some run. If not, finding
    /// no failure within the bound shows nothing.
    fn look_for_ends(&mut self, formula: &mut Formula, [passes, counted]: [Term; 2], budget: &Budget) {
        self.nothing.reaches_the_end = self.nothing.reaches_the_end || formula.may_hold(&[passes, counted], budget);
        self.premises.unmet.retain(|premise| !formula.may_hold(&[premise.is_met, counted], budget));
    }
}
