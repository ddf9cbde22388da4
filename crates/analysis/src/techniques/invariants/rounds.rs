//! Guess, check, add the refuting inputs to the runs, and guess again.

use super::{ranges, refute, report};
use crate::Refusable;
use crate::base::order::Order;
use crate::base::session::Session;
use crate::services::deepening::Deepening;
use crate::services::generate::{self, SHORT_RUN};
use crate::services::induction::{Induction, PROOF_WORK};
use crate::services::inference::claims::{Claim, Claimed, Proof, Role, Verdict};
use crate::services::inference::infer::Rules;
use crate::services::inference::points::ProgramPoint;
use crate::services::inference::runs::Runs;
use crate::services::inference::samples::Samples;
use crate::services::inference::{Setting, guesses};
use faultline_api::{Caveat, Findings, Invariant, InvariantOptions, InvariantReport, Round};
use faultline_exec::{Case, Limits};

const GENERATED_RUNS: usize = 120;
/// Most wrong guesses are refuted within this bound. So proofs and deeper searches wait for a round in which none is.
const QUICK_BOUND: u32 = 4;
/// The work that one round may spend on refuting guesses. There is no such limit if the user chose the bound.
const SEARCH_WORK: u64 = 200_000_000;

/// Runs the rounds. Returns the report, and the user's claims with their verdicts.
pub(super) fn refine(
    session: &Session,
    setting: &Setting,
    points: &[ProgramPoint],
    options: &InvariantOptions,
    mut typed: Vec<Claim>,
) -> Refusable<(InvariantReport, Vec<Claim>)> {
    Claimed::with(session, points, &mut typed, |_, _| ())?;
    let runs = session.journal.stage("Run", || Runs::of(session, setting, GENERATED_RUNS))?;
    let has_runs = !(runs.passing.is_empty() && runs.failing.is_empty());
    let mut refinement = Refinement {
        session,
        setting,
        points,
        typed,
        samples: Samples::new(points),
        runs,
        history: Vec::new(),
        report: InvariantReport { caveats: report::caveats(session, setting, has_runs), ..InvariantReport::default() },
    };
    let Refinement { samples, runs, .. } = &mut refinement;
    session.journal.stage("Infer", || {
        let passing = runs.passing.iter().take_while(|_| session.check_budget().is_ok());
        for case in passing {
            samples.add(session, case, session.limits().steps);
        }
    });
    let rules = Rules { confidence: options.confidence, constants: &generate::constants(session.program) };
    for round in 1..=options.rounds {
        session.journal.progress(|| format!("Round {round} of guessing"), round.into(), None);
        if !refinement.round(rules, round == options.rounds)? || session.check_budget().is_err() {
            break;
        }
    }
    if refinement.samples.is_full() {
        session.journal.note("The runs were so long that guesses were made from a part of them.");
    }
    refinement.finish()
}

struct Refinement<'a> {
    session: &'a Session<'a>,
    setting: &'a Setting<'a>,
    points: &'a [ProgramPoint],
    typed: Vec<Claim>,
    runs: Runs,
    samples: Samples<'a>,
    /// The shown guesses of each round, with their verdicts.
    history: Vec<Vec<Claim>>,
    report: InvariantReport,
}

impl Refinement<'_> {
    /// Guesses from the samples so far, and checks the guesses. Returns whether one was refuted, in which case another
    /// round may guess better.
    fn round(&mut self, rules: Rules, is_last: bool) -> Refusable<bool> {
        let (session, points, is_first) = (self.session, self.points, self.history.is_empty());
        let mut claims = session.journal.stage("Infer", || guesses::guess(session, points, &self.samples, rules));
        let earlier = |claim: &Claim| self.history.iter().flatten().rfind(|old| old.is_same(claim) && old.is_settled());
        for claim in &mut claims {
            claim.verdict = earlier(claim).map_or(Verdict::Open(None), |old| old.verdict.clone());
        }
        claims.retain(|claim| claim.refutation().is_none());
        claims.append(&mut self.typed);
        let mut suspects = Vec::new();
        Claimed::with(session, points, &mut claims, |claimed, claims| {
            if is_first {
                suspects = self.runs.suspects(claimed, points, claims);
            }
            self.check(claimed, claims, is_last);
        })?;
        self.report.suspects.append(&mut suspects);
        self.typed = claims.extract_if(.., |claim| claim.role == Role::Typed).collect();
        claims.retain(|claim| claim.role == Role::Guess);
        let mut refuting: Vec<&Case> = Vec::new();
        for case in claims.iter().filter_map(Claim::refutation) {
            if !refuting.contains(&case) {
                refuting.push(case);
            }
        }
        let (runs, goes_on) = (self.samples.runs, !refuting.is_empty());
        for case in refuting {
            self.samples.add(session, case, SHORT_RUN);
        }
        self.record(runs, claims);
        session.stream(|| Findings::Invariants(Box::new(self.report.clone())));
        Ok(goes_on)
    }

    /// Tries to refute or prove each claim. The user's claims get a search of their own, so that hard guesses cannot
    /// use up their budget.
    fn check(&self, claimed: &Claimed, claims: &mut [Claim], is_last: bool) {
        let (session, setting, journal) = (claimed.session, self.setting, self.session.journal);
        let is_chosen = session.request.unwind.is_some();
        let budget = if is_chosen { session.budget().share(1, 2) } else { session.budget().limit_work(SEARCH_WORK) };
        let mut deepening = Deepening::new(session, setting.shapes, &budget);
        journal.stage("Refute", || {
            refute::deepen(setting, claimed, claims, Role::Guess, &mut deepening, 1);
            self.show_guesses(claims);
            refute::deepen(setting, claimed, claims, Role::Guess, &mut deepening, QUICK_BOUND);
        });
        if !is_last && claims.iter().any(|claim| claim.role == Role::Guess && claim.refutation().is_some()) {
            return;
        }
        let mut typed_deepening = Deepening::new(session, setting.shapes, session.budget());
        journal.stage("Refute", || {
            refute::deepen(setting, claimed, claims, Role::Typed, &mut typed_deepening, QUICK_BOUND);
            self.try_runs(claimed, claims);
        });
        journal.stage("Induction", || self.prove(claimed, claims));
        journal.stage("Refute", || {
            refute::deepen(setting, claimed, claims, Role::Typed, &mut typed_deepening, u32::MAX);
            deepening.renew(&if is_chosen {
                session.budget().clone()
            } else {
                session.budget().limit_work(SEARCH_WORK)
            });
            refute::deepen(setting, claimed, claims, Role::Guess, &mut deepening, u32::MAX);
        });
    }

    /// Proofs and deeper searches take most of the time, so the guesses are shown before them.
    fn show_guesses(&self, claims: &[Claim]) {
        self.session.journal.end_quiet();
        self.session.stream(|| {
            let invariants = self.described(claims.iter().filter(|claim| claim.role == Role::Guess));
            let summary = "These are the guesses so far. They are not yet fully checked.".to_owned();
            let summary = Caveat::append(summary, &self.report.caveats);
            Findings::Invariants(Box::new(InvariantReport { invariants, summary, ..self.report.clone() }))
        });
    }

    /// Tries the claims on the runs that we already have. Those are not limited by a bound, so they may refute a claim
    /// that the solver cannot.
    fn try_runs(&self, claimed: &Claimed, claims: &mut [Claim]) {
        let is_typed_open = claims.iter().any(|claim| claim.role == Role::Typed && !claim.is_settled());
        let passing = self.runs.passing.iter().filter(|_| is_typed_open);
        let cases = self.runs.failing.iter().map(|run| &run.1).chain(passing);
        // If the user gave a range, only generated inputs are tried, since only they are known to lie in it.
        let is_generated = !self.runs.are_given && self.session.request.input.trim().is_empty();
        for case in cases
            .filter(|_| self.setting.range.is_none() || is_generated)
            .take_while(|_| self.session.check_budget().is_ok())
        {
            claimed.refute(claims, case, Limits { steps: SHORT_RUN, ..Limits::default() });
        }
    }

    fn prove(&self, claimed: &Claimed, claims: &mut [Claim]) {
        let budget = self.session.budget().share(1, 2).limit_work(PROOF_WORK);
        for k in 0..=1 {
            let standing: Vec<_> = (0..claims.len()).filter(|&index| claims[index].refutation().is_none()).collect();
            if claims.iter().all(|claim| claim.is_settled() || claim.role == Role::Lemma) {
                return;
            }
            let Ok(Some(induction)) = Induction::new(self.setting, claimed, &standing, k, &budget) else { return };
            for index in induction.proved() {
                if !claims[index].is_settled() {
                    claims[index].verdict = Verdict::Proved(Proof::Induction);
                }
            }
        }
    }

    fn described<'c>(&self, claims: impl Iterator<Item = &'c Claim>) -> Vec<Invariant> {
        claims.map(|claim| report::invariant(self.session, self.setting, &self.points[claim.point], claim)).collect()
    }

    fn record(&mut self, runs: usize, guesses: Vec<Claim>) {
        let is_new =
            |claim: &&Claim| self.history.last().is_some_and(|last| last.iter().all(|old| !old.is_same(claim)));
        let new = self.described(guesses.iter().filter(is_new));
        let refuted = self.described(guesses.iter().filter(|claim| claim.refutation().is_some()));
        self.report.rounds.push(Round { runs, guesses: guesses.len(), new, refuted });
        let first = self.history.first().into_iter().flatten();
        let misled = first.filter(|claim| self.runs.are_given && claim.refutation().is_some());
        let mut listed: Vec<_> = guesses.iter().chain(misled).collect();
        listed.order_by_key(|claim| (claim.point, claim.refutation().is_some()));
        (self.report.invariants, self.report.claims) =
            (self.described(listed.into_iter()), self.described(self.typed.iter()));
        self.report.summary = Caveat::append(report::summary(&self.report, self.runs.are_given), &self.report.caveats);
        self.history.push(guesses);
    }

    fn finish(mut self) -> Refusable<(InvariantReport, Vec<Claim>)> {
        let (setting, described) = (self.setting, &mut self.report.claims);
        Claimed::with(self.session, self.points, &mut self.typed, |claimed, claims| {
            for index in (0..claims.len()).filter(|&index| claims[index].refutation().is_some()) {
                described[index].ranges = ranges::of_refutations(setting, claimed, index);
            }
        })?;
        if described.iter().any(|claim| !claim.ranges.is_empty()) {
            self.session
                .journal
                .note(format!("The ranges of refuting inputs are over runs within a bound of {}.", ranges::BOUND));
        }
        Ok((self.report, self.typed))
    }
}
