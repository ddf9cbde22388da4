//! The largest set of claims that is inductive.
//!
//! After Flanagan and Leino, "Houdini, an Annotation Assistant for ESC/Java" (FME 2001): assume every claim at the loop
//! heads, drop those that then cannot be shown, and repeat. The program is encoded once, with a switch on each assumption.

use crate::services::formula::{Formula, in_range};
use crate::services::inference::Setting;
use crate::services::inference::claims::Claimed;
use faultline_encode::merged::{Hooks, Point, Scene, Unfolding};
use faultline_solver::{Budget, Exhausted, Sort, Term};

const QUESTION_WORK: u64 = 8_000_000;
/// The work allowed for asking whether a proof is hopeless already.
const HOPE_WORK: u64 = 4_000_000;

/// One reading of a claim. Each claim has two. The strict reading also says that computing the claim does not overflow,
/// which a proof often needs.
struct Candidate {
    claim: usize,
    is_strict: bool,
    assumed: Term,
    broken: Term,
}

struct Annotate<'a> {
    claimed: &'a Claimed<'a>,
    candidates: Vec<Candidate>,
}

impl Hooks for Annotate<'_> {
    fn point(&mut self, scene: &mut Scene, point: Point) {
        let wraps = self.claimed.session.request.wrap_around;
        for candidate in &mut self.candidates {
            let (location, condition) = self.claimed.conditions[candidate.claim];
            if location != (scene.function(), point) {
                continue;
            }
            let (reached, overflowed, claim) = (scene.reached(), scene.overflowed(), scene.evaluate(condition));
            let (overflowed, overflows) =
                if wraps { (Term::FALSE, Term::FALSE) } else { (overflowed, claim.overflows) };
            let (is_hypothesis, terms) = (scene.is_hypothesis(), scene.terms());
            let is_true = [claim.value, terms.not(claim.crashes), terms.not(claim.cut)];
            let (is_true, fits) = (terms.all(is_true), terms.not(overflows));
            let holds = if candidate.is_strict { terms.and(is_true, fits) } else { terms.or(is_true, overflows) };
            if is_hypothesis {
                // A claim is cut if it follows a pointer that the loop has changed. To assume that it is not would
                // rule out every run, and so prove anything.
                let may_hold = terms.or(holds, claim.cut);
                let assumption = terms.implies(candidate.assumed, may_hold);
                scene.assume(assumption);
            } else {
                let breaks = [reached, terms.not(overflowed), terms.not(holds)];
                let breaks = terms.all(breaks);
                candidate.broken = terms.or(candidate.broken, breaks);
            }
        }
    }
}

/// The program under k-induction, with only inductive claims assumed.
pub(crate) struct Induction {
    formula: Formula,
    candidates: Vec<Candidate>,
    in_range: Term,
    /// True of the runs that count: those with no signed overflow, or all of them if wrap-around is allowed.
    counted: Term,
    fails: Term,
    /// True of the runs that the encoding does not follow to their end.
    uncovered: Term,
}

impl Induction {
    /// Encodes the program and keeps the claims that are inductive. Returns `None` if the encoding does not cover every
    /// run, as happens with unbounded recursion.
    pub(crate) fn new(
        setting: &Setting,
        claimed: &Claimed,
        claims: &[usize],
        k: u32,
        budget: &Budget,
    ) -> Result<Option<Self>, Exhausted> {
        let Some(mut induction) = Self::encode(setting, claimed, claims, k, budget)? else { return Ok(None) };
        while induction.drop_some(budget)? {}
        Ok(induction.is_impossible(induction.uncovered, budget)?.then_some(induction))
    }

    /// Whether induction shows that no run fails, with those of the claims that are inductive.
    pub(super) fn is_safe(setting: &Setting, claimed: &Claimed, k: u32, budget: &Budget) -> Result<bool, Exhausted> {
        let claims: Vec<_> = (0..claimed.conditions.len()).collect();
        let Some(mut induction) = Self::encode(setting, claimed, &claims, k, budget)? else { return Ok(false) };
        let (fails, uncovered) = (induction.fails, induction.uncovered);
        let spoils_the_proof = induction.formula.terms.or(fails, uncovered);
        // Dropping a claim only allows more runs. So if one spoils the proof now, the hard questions can be spared.
        let mut can_tell = !claims.is_empty();
        loop {
            if can_tell {
                match induction.is_impossible(spoils_the_proof, &budget.limit_work(HOPE_WORK)) {
                    Ok(false) => return Ok(false),
                    answer => can_tell = answer.is_ok(),
                }
            }
            if !induction.drop_some(budget)? {
                return Ok(can_tell || induction.is_impossible(spoils_the_proof, budget)?);
            }
        }
    }

    fn encode(
        setting: &Setting,
        claimed: &Claimed,
        claims: &[usize],
        k: u32,
        budget: &Budget,
    ) -> Result<Option<Self>, Exhausted> {
        let (session, mut formula) = (claimed.session, Formula::default());
        let terms = &mut formula.terms;
        let readings = claims.iter().flat_map(|&claim| [(claim, true), (claim, false)]);
        let candidate = |(claim, is_strict)| Candidate {
            claim,
            is_strict,
            assumed: terms.variable("assumed", Sort::BOOL),
            broken: Term::FALSE,
        };
        let mut annotate = Annotate { claimed, candidates: readings.map(candidate).collect() };
        let Some(mut inputs) = setting.shapes.unbounded_inputs(terms) else { return Ok(None) };
        let unfolding = Unfolding { induction: Some(k), ..Unfolding::new(&session.interpreter, session.entry, 1) };
        let encoding = unfolding.encode(terms, &mut inputs, &mut annotate, budget)?;
        let counted = if session.request.wrap_around { Term::TRUE } else { terms.not(encoding.overflowed) };
        let (in_range, uncovered) = (
            in_range(terms, &encoding.variables, setting.range),
            terms.any([encoding.cut, encoding.unsupported, encoding.inexact]),
        );
        let (candidates, fails) = (annotate.candidates, encoding.fails);
        Ok((uncovered != Term::TRUE).then_some(Self { formula, candidates, in_range, counted, fails, uncovered }))
    }

    /// Whether the claims that are left rule out every run that counts and meets a condition.
    fn is_impossible(&mut self, condition: Term, budget: &Budget) -> Result<bool, Exhausted> {
        Ok(self.find(&[condition, self.counted], budget)?.is_none())
    }

    fn find(&mut self, goal: &[Term], budget: &Budget) -> Result<Option<faultline_solver::Model>, Exhausted> {
        let assumed = self.candidates.iter().map(|candidate| candidate.assumed);
        let goal: Vec<_> = assumed.chain([self.in_range]).chain(goal.iter().copied()).collect();
        self.formula.find(&goal, budget)
    }

    /// Drops some candidates, or returns false if all are inductive. A candidate that is too hard to prove is dropped
    /// too, which is safe because it only means that less is assumed.
    fn drop_some(&mut self, budget: &Budget) -> Result<bool, Exhausted> {
        let broken: Vec<_> = self.candidates.iter().map(|candidate| candidate.broken).collect();
        let any = self.formula.terms.any(broken.iter().copied());
        if self.drop_broken(any, budget).is_err() {
            for &one in &broken {
                budget.check()?;
                let is_kept = self.candidates.iter().any(|candidate| candidate.broken == one);
                if is_kept && self.drop_broken(one, budget).is_err() {
                    self.candidates.retain(|candidate| candidate.broken != one);
                }
            }
        }
        Ok(self.candidates.len() < broken.len())
    }

    fn drop_broken(&mut self, broken: Term, budget: &Budget) -> Result<(), Exhausted> {
        if let Some(model) = self.find(&[broken], &budget.limit_work(QUESTION_WORK))? {
            let each: Vec<_> = self.candidates.iter().map(|candidate| candidate.broken).collect();
            let values = self.formula.terms.evaluate_all(&each, &model);
            for (candidate, is_broken) in std::mem::take(&mut self.candidates).into_iter().zip(values) {
                if is_broken == 0 {
                    self.candidates.push(candidate);
                }
            }
        }
        Ok(())
    }

    pub(crate) fn proved(&self) -> impl Iterator<Item = usize> {
        self.candidates.iter().map(|candidate| candidate.claim)
    }
}
