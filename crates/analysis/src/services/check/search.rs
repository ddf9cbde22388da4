//! The search for a failing input: a few runs, then bounded model checking, then induction.

use super::premises::Premises;
use super::reference;
use crate::base::session::Session;
use crate::base::trial::Trial;
use crate::services::deepening::SHALLOW_BOUND;
use crate::services::deepening::{Deepening, Depth, Searched};
use crate::services::formula::Formula;
use crate::services::generate::{self, Generator, Glimpse, SHORT_RUN, Shapes};
use crate::services::induction;
use crate::services::shrink::{Attempt, shrink};
use crate::services::specification::{can_skip_postcondition, has_error_call};
use crate::services::unfilled::runs_short_of_input;
use faultline_encode::merged::{Encoding, End, Stream, Unfolding};
use faultline_exec::{Case, Event, Failure, Limit, Limits, Machine, Outcome, Prospect};
use faultline_ir::{Effect, Instr, SiteId};
use faultline_solver::{Budget, Exhausted, Term};
use std::collections::BTreeSet;
use std::mem::discriminant;

const QUICK_RUNS: usize = 100;
const SHRINKING_TRIALS: usize = 400;
const QUICK_WORK: u64 = 400_000;
/// Generated inputs grow. Only this many of the first are so small that a run past the limit on steps means an endless
/// loop.
const TINY_RUNS: usize = 20;
const MAX_LONG_RUNS: usize = 2;
/// How far a run on a larger input is followed, to see whether it goes round in a circle.
const CIRCLING_STEPS: u64 = 100_000;
/// The work allowed for a question whose answer only adds to the summary.
const SIDE_WORK: u64 = 5_000_000;

#[expect(clippy::large_enum_variant, reason = "a search makes only one")]
pub(crate) enum Found {
    /// A failing input, which the interpreter has replayed.
    Failure(Box<Trial>),
    Nothing(NoFailure),
}

#[derive(Default)]
pub(crate) struct NoFailure {
    pub(crate) proof: Option<Proof>,
    pub(crate) depth: Depth,
    /// Set if the solver's finding no failure proves nothing. It completes the sentence "The solver cannot follow ...".
    pub(crate) doubt: Option<&'static str>,
    /// An input that passes, but reads a cell of a block that nothing has written.
    pub(super) reads_unwritten: Option<Case>,
    /// Only well-formed standard input was considered.
    pub(crate) reads_stdin: bool,
    /// Some run was seen to meet the precondition and the assumptions.
    pub(super) is_possible: bool,
    /// The solver gave up on deciding whether any run meets them.
    pub(super) may_be_possible: bool,
    /// Some run that counts may end within the bound.
    pub(super) reaches_the_end: bool,
    /// The program can exit before the entry's postcondition, and no run has been seen to get that far.
    pub(super) may_never_return: bool,
    /// The postconditions whose premise no run within the bound meets.
    pub(super) untested: Vec<SiteId>,
    /// Runs that overflow may exist, and were left out.
    pub(super) leaves_out_overflow: bool,
    /// The clauses whose arithmetic needs more than 64 bits on some run, which was left out.
    pub(super) inexact: BTreeSet<SiteId>,
    pub(super) overflow_input: Option<Case>,
    /// An input whose run needs more memory than it may have. If there is one, nothing can be said about all runs.
    pub(super) too_large: Option<Case>,
}

/// Why no run at all can fail.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Proof {
    OnlyRun,
    /// No run exceeds the bound.
    Unfolding,
    Induction,
}

/// Searches for a failing input. It writes no note and no cut to the journal, so it can also be used on variants of the
/// user's program.
pub(crate) fn search(session: &Session, budget: &Budget) -> Found {
    let shapes = Shapes::of(session);
    let mut search = Search::new(session, &shapes);
    search.run(budget);
    // A failure that needs no two arguments to be the same object is the easier one to understand.
    if search.failure.as_ref().is_some_and(|case| !case.aliases.is_empty()) {
        let shapes = shapes.distinct();
        let mut apart = Search::new(session, &shapes);
        let mut deepening = Deepening::new(session, &shapes, &budget.share(1, 2).limit_work(SIDE_WORK));
        while deepening.step(u32::MAX, |bound, extra, budget| apart.bounded(bound, extra, budget)) {}
        search.failure = apart.failure.or(search.failure);
    }
    search.nothing.untested = search.premises.unmet.iter().map(|premise| premise.clause).collect();
    match search.failure {
        Some(case) => Found::Failure(Box::new(session.trial_of(String::new(), case))),
        None => Found::Nothing(search.nothing),
    }
}

/// Whether an effect can make two runs with the same arguments differ.
fn can_vary(effect: Effect) -> bool {
    match effect {
        Effect::DrawsValue | Effect::ReadsStdin | Effect::StartsThread(_) | Effect::Synchronises => true,
        Effect::MakesLocalObject
        | Effect::MakesArray
        | Effect::MakesBlock
        | Effect::FreesBlock
        | Effect::Calls(_)
        | Effect::ClosesStdin
        | Effect::Prints
        | Effect::Returns
        | Effect::MayEndRun => false,
    }
}

struct Search<'a> {
    session: &'a Session<'a>,
    shapes: &'a Shapes,
    premises: Premises,
    failure: Option<Case>,
    nothing: NoFailure,
}

impl<'a> Search<'a> {
    fn new(session: &'a Session<'a>, shapes: &'a Shapes) -> Self {
        let nothing = NoFailure { may_never_return: can_skip_postcondition(session), ..NoFailure::default() };
        Self { session, shapes, premises: Premises::of(session), failure: None, nothing }
    }

    fn run(&mut self, budget: &Budget) {
        let (session, journal) = (self.session, self.session.journal);
        let long_runs = journal.stage("Try inputs", || self.try_inputs(budget));
        let mut deepening = Deepening::new(session, self.shapes, budget);
        let mut deepen = |search: &mut Self, most| {
            while journal.stage("Model check", || {
                deepening.step(most, |bound, extra, budget| search.bounded(bound, extra, budget))
            }) {}
            search.nothing.depth = deepening.depth;
            if deepening.depth.is_exhaustive() && search.nothing.doubt.is_none() {
                search.nothing.proof = Some(Proof::Unfolding);
            }
        };
        if self.is_open() {
            deepen(self, SHALLOW_BOUND);
        }
        for case in long_runs {
            if self.is_open() && budget.check().is_ok() {
                journal.stage("Try inputs", || self.try_to_the_end(case));
            }
        }
        // Induction unfolds at least as much as the first bound does.
        let is_too_costly = self.nothing.depth.gave_up && self.nothing.depth.bound.is_none();
        if self.is_open() && self.nothing.doubt.is_none() && session.reference.is_none() && !is_too_costly {
            let is_safe = journal.stage("Induction", || induction::is_safe(session, self.shapes, budget));
            if is_safe {
                self.nothing.proof = Some(Proof::Induction);
                journal.stage("Try inputs", || self.try_larger_inputs(budget));
            }
        }
        if self.is_open() {
            deepen(self, u32::MAX);
        }
    }

    fn is_open(&self) -> bool {
        self.failure.is_none() && self.nothing.proof.is_none()
    }

    /// Runs some generated inputs, and returns the tiny ones whose runs were too long to finish here.
    fn try_inputs(&mut self, budget: &Budget) -> Vec<Case> {
        let (mut generator, quick) = (Generator::new(self.session), budget.limit_work(QUICK_WORK));
        let (mut seen, mut long_runs) = (Vec::new(), Vec::new());
        for drawn in (0..QUICK_RUNS).take_while(|_| quick.check().is_ok()) {
            let Some(case) = generator.case().filter(|case| !seen.contains(case)) else { continue };
            let glimpse = self.glimpse(&case, SHORT_RUN);
            if !glimpse.is_long() {
                self.consider(case.clone(), glimpse);
            } else if drawn < TINY_RUNS && long_runs.len() < MAX_LONG_RUNS {
                long_runs.push(case.clone());
            }
            if !self.is_open() {
                break;
            }
            seen.push(case);
        }
        // If no generated input met the precondition, the solver is asked for one. Such a precondition often allows
        // only one input.
        if !self.nothing.is_possible
            && long_runs.is_empty()
            && let Some(case) = generator.allowed_case(budget)
            && let glimpse = self.glimpse(&case, SHORT_RUN)
            && !glimpse.is_long()
        {
            self.consider(case, glimpse);
        }
        long_runs
    }

    /// Induction says nothing of runs that never end or that overflow, so more inputs are tried for those.
    fn try_larger_inputs(&mut self, budget: &Budget) {
        let budget = budget.limit_work(SIDE_WORK);
        let cases = generate::cases(self.session, QUICK_RUNS, &budget.share(1, 2));
        for case in cases.into_iter().take_while(|_| budget.check().is_ok()) {
            let glimpse = self.glimpse(&case, SHORT_RUN);
            if !glimpse.is_long() {
                self.consider(case, glimpse);
            } else if !has_error_call(self.session) && self.repeats(&case) {
                self.try_to_the_end(case);
            }
            if self.failure.is_some() {
                return;
            }
        }
    }

    /// Whether a run soon comes back to a state that it was in, which shows it endless however large its input.
    fn repeats(&self, case: &Case) -> bool {
        let (session, limits) = (self.session, Limits { steps: CIRCLING_STEPS, ..self.session.limits() });
        let mut machine = session.interpreter.start(session.entry, case, limits);
        let prospect = machine.prospect();
        session.charge(machine.steps());
        prospect == Prospect::Repeats
    }

    /// Runs an input up to the full limit on steps. In a program with an error call, a run that does not end is no
    /// failure: such a task asks only whether the error is reached, and often loops for ever by design.
    fn try_to_the_end(&mut self, case: Case) {
        let glimpse = self.glimpse(&case, self.session.limits().steps);
        if !(glimpse.is_long() && has_error_call(self.session)) {
            self.consider(case, glimpse);
        }
    }

    fn glimpse(&self, case: &Case, steps: u64) -> Glimpse {
        let glimpse = Glimpse::of(self.session, case, steps);
        let is_judged = self.session.reference.is_some_and(|reference| {
            glimpse.outcome == Outcome::Passed && Glimpse::of(reference, case, steps).outcome == Outcome::Passed
        });
        if is_judged { Glimpse::of(self.session, &self.session.judged(case.clone()), steps) } else { glimpse }
    }

    fn counts(&self, glimpse: Glimpse) -> bool {
        glimpse.outcome.failure().is_some() && (self.session.request.wrap_around || !glimpse.overflowed)
    }

    /// A smaller input that fails too, though perhaps in another way.
    fn shrunk(&self, case: Case) -> Case {
        let (session, mut trials) = (self.session, 0..SHRINKING_TRIALS);
        let limits = Limits { steps: SHORT_RUN, ..session.limits() };
        let (text, failure) = (case.stdin.clone(), self.glimpse(&case, SHORT_RUN).outcome.failure());
        let way = |it: Failure| (it.at.site, discriminant(&it.fault));
        shrink(session, case, &mut |Attempt { case, .. }| {
            let glimpse = trials.next().map(|_| self.glimpse(case, SHORT_RUN))?;
            // Text that has been cut could fail merely for lacking what the program reads.
            let is_well_formed = || {
                glimpse.outcome.failure().map(way) == failure.map(way) && !runs_short_of_input(session, case, limits)
            };
            Some(self.counts(glimpse) && !glimpse.is_long() && (case.stdin == text || is_well_formed()))
        })
    }

    /// Keeps an input if it fails. Returns whether it does.
    fn consider(&mut self, case: Case, glimpse: Glimpse) -> bool {
        self.nothing.is_possible |= !matches!(glimpse.outcome, Outcome::Excluded(_));
        if self.nothing.may_never_return && glimpse.outcome == Outcome::Passed {
            self.nothing.may_never_return = !self.returns(&case);
        }
        if glimpse.outcome == Outcome::Passed && glimpse.read_unwritten {
            self.nothing.reads_unwritten.get_or_insert_with(|| case.clone());
        }
        if let Outcome::TooLarge(Limit::ContractSteps | Limit::ContractNumber) = glimpse.outcome {
            // Nothing is noted here. The solver meets this input too, and reports it as past the bound or left out.
        } else if let Outcome::TooLarge(Limit::Unmodelled(gap)) = glimpse.outcome {
            self.nothing.doubt = Some(gap.name());
        } else if let Outcome::TooLarge(_) = glimpse.outcome {
            self.nothing.too_large.get_or_insert(case);
        } else if self.counts(glimpse) {
            self.failure = Some(if glimpse.is_long() { case } else { self.shrunk(case) });
        } else if glimpse.outcome.failure().is_some() {
            self.nothing.leaves_out_overflow = true;
            self.nothing.overflow_input.get_or_insert(case);
        } else if glimpse.outcome == Outcome::Passed && self.is_only_run(&case) {
            self.nothing.proof = Some(Proof::OnlyRun);
        }
        glimpse.outcome.failure().is_some()
    }

    fn returns(&self, case: &Case) -> bool {
        let (mut machine, mut returns) = (self.session.start(case, None), false);
        machine.run(&mut |event, machine: &Machine| {
            returns |=
                machine.depth() == 0 && matches!(event, Event::Leave { function, .. } if function == machine.entry());
        });
        self.session.charge(machine.steps());
        returns
    }

    /// Whether this is the program's only possible run, because it depends on nothing that could have been otherwise.
    fn is_only_run(&self, case: &Case) -> bool {
        let mut effects = self.session.program.instrs().flat_map(Instr::effects);
        let has_input = !case.arguments.is_empty() || !case.globals.is_empty();
        if has_input || self.session.reference.is_some() || effects.any(can_vary) {
            return false;
        }
        let mut reads_unset = false;
        self.session
            .start(case, None)
            .run(&mut |event, _: &Machine| reads_unset |= matches!(event, Event::Uninitialised { .. }));
        !reads_unset || !self.session.program.semantics().unset_variables_hold_anything
    }

    /// Looks for a failure within one bound, with one choice of lengths.
    fn bounded(&mut self, bound: u32, extra: &[u32], budget: &Budget) -> Result<Searched, Exhausted> {
        let (session, mut formula) = (self.session, Formula::default());
        let terms = &mut formula.terms;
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
        if self.nothing.may_never_return {
            self.nothing.may_never_return =
                !formula.may_hold(&[encoding.returned, counted], &budget.limit_work(SIDE_WORK));
        }
        if let Some(model) = formula.find(&[encoding.unsupported, counted], budget)?
            && let Some(End::Unsupported(what)) = encoding.ending(&formula.terms, &model).map(|ending| ending.end)
        {
            self.nothing.doubt = Some(what);
        }
        let is_cut = formula.find(&[cut, counted], budget)?.is_some();
        if is_cut || self.shapes.dimensions() > 0 || encoding.inexact != Term::FALSE {
            self.look_for_ends(&mut formula, [encoding.passes, counted], &budget.limit_work(SIDE_WORK));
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
