//! Asks the solver for inputs that break claims, within a bound.
//!
//! After Denmat, Gotlieb and Ducassé, "Proving or Disproving Likely Invariants with Constraint Reasoning" (WLPE 2005),
//! with bit-blasting in the place of their finite domains.

use crate::services::check::are_met;
use crate::services::deepening::{Deepening, Searched};
use crate::services::formula::{Formula, in_range};
use crate::services::inference::Setting;
use crate::services::inference::claims::{Claim, Claimed, Proof, Role, Verdict};
use crate::services::specification::premises;
use faultline_encode::merged::{Encoding, Hooks, Inputs, Point, Scene, Unfolding};
use faultline_exec::Limits;
use faultline_solver::{Budget, Exhausted, Term};

/// The work allowed for one question about all the claims at once. If it is not enough, they are asked about one by
/// one, and each of the user's own claims may then take its share of the budget.
const QUESTION_WORK: u64 = 16_000_000;

/// The unfolded program, with the condition under which it breaks each claim.
pub(super) struct Breaking {
    pub(super) formula: Formula,
    pub(super) inputs: Inputs,
    pub(super) encoding: Encoding,
    pub(super) broken: Vec<Term>,
    /// For each claim, a term that is true when the run reaches the claim's point with its premises true.
    tested: Vec<Term>,
    /// True of the runs that claims are about: those that are not excluded, stay in the range, and do not overflow
    /// unless wrap-around is allowed.
    pub(super) counted: Term,
    /// True when the run, or a quantifier in a claim, goes past the bound.
    cut: Term,
}

struct Watch<'a> {
    claimed: &'a Claimed<'a>,
    is_wanted: &'a dyn Fn(usize) -> bool,
    broken: Vec<Term>,
    tested: Vec<Term>,
    cut: Term,
}

impl Hooks for Watch<'_> {
    fn point(&mut self, scene: &mut Scene, point: Point) {
        for (index, &(location, condition)) in self.claimed.conditions.iter().enumerate() {
            if location != (scene.function(), point) || !(self.is_wanted)(index) {
                continue;
            }
            let is_met = are_met(scene, &premises(self.claimed.session.program, condition));
            self.tested[index] = scene.terms().or(self.tested[index], is_met);
            let (reached, claim, terms) = (scene.reached(), scene.evaluate(condition), scene.terms());
            let overflows = if self.claimed.session.request.wrap_around { Term::FALSE } else { claim.overflows };
            let (is_false, excused) = (terms.not(claim.value), terms.or(overflows, claim.cut));
            let breaks = [reached, terms.or(is_false, claim.crashes), terms.not(excused)];
            let (breaks, cut) = (terms.all(breaks), terms.and(reached, claim.cut));
            (self.broken[index], self.cut) = (terms.or(self.broken[index], breaks), terms.or(self.cut, cut));
        }
    }
}

impl Breaking {
    pub(super) fn new(
        setting: &Setting,
        claimed: &Claimed,
        is_wanted: &dyn Fn(usize) -> bool,
        (bound, extra): (u32, &[u32]),
        budget: &Budget,
    ) -> Result<Self, Exhausted> {
        let (session, mut formula) = (claimed.session, Formula::default());
        let (terms, broken) = (&mut formula.terms, vec![Term::FALSE; claimed.conditions.len()]);
        let (mut inputs, mut watch) = (
            setting.shapes.inputs(terms, extra),
            Watch { claimed, is_wanted, tested: broken.clone(), broken, cut: Term::FALSE },
        );
        let encoding = Unfolding::new(&session.interpreter, session.entry, bound).encode(
            terms,
            &mut inputs,
            &mut watch,
            budget,
        )?;
        let overflowed = if session.request.wrap_around { Term::FALSE } else { encoding.overflowed };
        let counted =
            [terms.not(overflowed), terms.not(encoding.excluded), in_range(terms, &encoding.variables, setting.range)];
        let (counted, cut) = (terms.all(counted), terms.or(encoding.cut, watch.cut));
        Ok(Self { formula, inputs, encoding, broken: watch.broken, tested: watch.tested, counted, cut })
    }

    /// Refutes claims of the group, one input after another, until the solver finds no input that breaks another.
    fn refute(
        &mut self,
        claimed: &Claimed,
        claims: &mut [Claim],
        group: &[usize],
        bound: u32,
        budget: &Budget,
    ) -> Result<(), Exhausted> {
        loop {
            let open: Vec<_> = group.iter().copied().filter(|&index| is_open(&claims[index])).collect();
            let goal = [self.formula.terms.any(open.iter().map(|&index| self.broken[index])), self.counted];
            let Some(model) = self.formula.find_small(&goal, &self.encoding.variables, budget)? else { return Ok(()) };
            claimed.refute(claims, &self.encoding.case(&self.formula.terms, &model), Limits::unwinding(Some(bound)));
            for index in open {
                if is_open(&claims[index]) && self.formula.terms.evaluate(self.broken[index], &model) != 0 {
                    claims[index].verdict = Verdict::Doubtful("this run as the interpreter does");
                }
            }
        }
    }
}

fn is_open(claim: &Claim) -> bool {
    matches!(claim.verdict, Verdict::Open(_))
}

/// Searches for runs that break the claims of one role, raising the bound as far as `most`. If no run exceeds the
/// bound, the claims that no run breaks are proved.
pub(super) fn deepen(
    setting: &Setting,
    claimed: &Claimed,
    claims: &mut [Claim],
    role: Role,
    deepening: &mut Deepening,
    most: u32,
) {
    loop {
        let group: Vec<_> =
            (0..claims.len()).filter(|&index| claims[index].role == role && is_open(&claims[index])).collect();
        let search =
            |bound, extra: &[u32], budget: &Budget| search(setting, claimed, claims, &group, (bound, extra), budget);
        if group.is_empty() || !deepening.step(most, search) {
            return;
        }
        let depth = deepening.depth;
        for &index in &group {
            if is_open(&claims[index]) {
                claims[index].verdict =
                    if depth.is_exhaustive() { Verdict::Proved(Proof::Unfolding) } else { Verdict::Open(Some(depth)) };
            }
        }
    }
}

fn search(
    setting: &Setting,
    claimed: &Claimed,
    claims: &mut [Claim],
    group: &[usize],
    (bound, extra): (u32, &[u32]),
    budget: &Budget,
) -> Result<Searched, Exhausted> {
    let is_wanted = |index| group.contains(&index) && is_open(&claims[index]);
    let mut breaking = Breaking::new(setting, claimed, &is_wanted, (bound, extra), budget)?;
    setting.reads_stdin.set(setting.reads_stdin.get() || breaking.encoding.reads_stdin);
    // One hard claim must not hold up the others.
    if breaking.refute(claimed, claims, group, bound, &budget.limit_work(QUESTION_WORK)).is_err() {
        for &index in group {
            let own = if claims[index].role == Role::Typed {
                budget.share(1, group.len() as u32)
            } else {
                budget.limit_work(QUESTION_WORK / 2)
            };
            let answer = breaking.refute(claimed, claims, &[index], bound, &own);
            budget.check()?;
            if let (Err(_), Verdict::Open(depth)) = (answer, &claims[index].verdict) {
                claims[index].verdict = Verdict::Stuck(*depth);
            }
        }
    }
    let Breaking { mut formula, encoding, tested, counted, cut, .. } = breaking;
    for &index in group {
        let claim = &mut claims[index];
        if claim.role == Role::Typed && !claim.is_settled() && !claim.is_tested {
            claim.is_tested = formula.may_hold(&[tested[index], counted], &budget.limit_work(QUESTION_WORK / 2));
        }
    }
    if let Some(what) = formula.unsupported(&encoding, &[counted], budget)? {
        for claim in claims.iter_mut().filter(|claim| is_open(claim)) {
            claim.verdict = Verdict::Doubtful(what);
        }
    }
    if !group.iter().any(|&index| is_open(&claims[index])) {
        return Ok(Searched::Done);
    }
    Ok(if formula.find(&[cut, counted], budget)?.is_some() { Searched::Cut } else { Searched::Whole })
}
