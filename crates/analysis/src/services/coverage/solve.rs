//! Finds inputs for open goals by bounded model checking, or shows that there are none.

use super::Ledger;
use super::flow::defined;
use super::goals::{Goal, by_site};
use crate::base::session::Session;
use crate::services::deepening::{Deepening, Searched};
use crate::services::formula::Formula;
use crate::services::generate::Shapes;
use faultline_encode::merged::{Hooks, Point, Scene, Step, Unfolding};
use faultline_ir::{ExprId, Instr, LocalId, SiteId};
use faultline_solver::{Budget, Exhausted, Term, Terms};
use std::collections::{BTreeMap, BTreeSet};

pub(crate) fn solve(session: &Session, ledger: &mut Ledger) {
    let shapes = Shapes::of(session);
    let mut search = Search { session, shapes: &shapes, ledger, doubted: BTreeSet::new(), reads_stdin: false };
    let mut deepening = Deepening::new(session, &shapes, session.budget());
    while !search.ledger.open().is_empty()
        && deepening.step(u32::MAX, |bound, extra, budget| search.bounded(bound, extra, budget))
    {}
    let depth = deepening.depth;
    if let Some(exhausted) = depth.exhausted {
        session.journal.ran_out(exhausted, "looking for inputs");
    }
    let input = if search.reads_stdin { "well-formed input" } else { "input" };
    let reason = match depth.limits() {
        limits if limits.is_empty() => format!("no {input} does"),
        limits => format!("no {input} does, among runs {limits}"),
    };
    for goal in search.ledger.open() {
        if depth.bound.is_some() && !search.doubted.contains(goal) {
            search.ledger.rule_out(goal, &reason);
        }
    }
}

struct Search<'a, 'g> {
    session: &'a Session<'a>,
    shapes: &'a Shapes,
    ledger: &'a mut Ledger<'g>,
    /// The goals that may be reachable even if the solver finds no input for them, so that they must not be ruled out.
    doubted: BTreeSet<&'g Goal>,
    reads_stdin: bool,
}

impl Search<'_, '_> {
    fn bounded(&mut self, bound: u32, extra: &[u32], budget: &Budget) -> Result<Searched, Exhausted> {
        let (session, mut formula, open) = (self.session, Formula::default(), self.ledger.open());
        let mut watch = Watch::new(session, &open);
        let mut inputs = self.shapes.inputs(&mut formula.terms, extra);
        let unfolding = Unfolding::new(&session.interpreter, session.entry, bound);
        let encoding = unfolding.encode(&mut formula.terms, &mut inputs, &mut watch, budget)?;
        self.reads_stdin |= encoding.reads_stdin;
        let (allowed, exact) = (formula.terms.not(encoding.excluded), formula.terms.not(encoding.overflowed));
        for &goal in &open {
            let Some(&meets) = watch.meets.get(goal).filter(|_| self.ledger.is_open(goal)) else { continue };
            let mut wanted = vec![meets, allowed];
            let Some(mut model) = formula.find(&wanted, budget)? else { continue };
            if !formula.prefer(exact, &mut wanted, &mut model, budget) && !session.request.wrap_around {
                session.journal.note("An input that the solver found may overflow: it found no other.");
            }
            let model = formula.smallest(wanted, model, &encoding.variables, budget);
            let case = encoding.case(&formula.terms, &model);
            self.ledger.run(session, &session.trial_of(String::new(), case.clone()));
            self.ledger.solved.push(case);
            self.doubted.insert(goal);
        }
        if self.ledger.open().is_empty() {
            return Ok(Searched::Done);
        }
        if formula.find(&[encoding.unsupported], budget)?.is_some() {
            self.doubted.extend(open);
        }
        Ok(if formula.find(&[encoding.cut], budget)?.is_some() { Searched::Cut } else { Searched::Whole })
    }
}

/// Builds, for each goal, the condition under which a run meets it.
#[derive(Default)]
struct Watch<'g> {
    goals: BTreeMap<Option<SiteId>, Vec<&'g Goal>>,
    meets: BTreeMap<&'g Goal, Term>,
    /// The variable that each assigned expression goes to, and those that each statement reads from input.
    targets: BTreeMap<ExprId, LocalId>,
    scanned: BTreeMap<SiteId, Vec<LocalId>>,
    values: BTreeMap<ExprId, Term>,
    /// For each depth of call and each variable there, the condition under which each of its definitions is the latest
    /// one.
    last: BTreeMap<(usize, LocalId), BTreeMap<Option<SiteId>, Term>>,
    depth: usize,
}

impl<'g> Watch<'g> {
    fn new(session: &Session, goals: &[&'g Goal]) -> Self {
        let mut watch = Self { goals: by_site(goals.iter().copied()), ..Self::default() };
        for instr in session.program.instrs() {
            match *instr {
                Instr::Assign { value, .. } => watch.targets.extend(defined(instr).pop().map(|local| (value, local))),
                _ => watch.scanned.entry(instr.site()).or_default().extend(defined(instr)),
            }
        }
        watch
    }

    fn note(
        &mut self,
        terms: &mut Terms,
        site: Option<SiteId>,
        reached: Term,
        holds: impl Fn(&Self, &mut Terms, &Goal) -> Term,
    ) {
        for goal in self.goals.get(&site).cloned().unwrap_or_default() {
            let holds = holds(self, terms, goal);
            let (here, meets) = (terms.and(reached, holds), self.meets.entry(goal).or_insert(Term::FALSE));
            *meets = terms.or(*meets, here);
        }
    }

    fn define(&mut self, terms: &mut Terms, local: LocalId, site: SiteId, reached: Term) {
        let last = self.last.entry((self.depth, local)).or_insert_with(|| [(None, Term::TRUE)].into());
        last.entry(Some(site)).or_insert(Term::FALSE);
        for (&definition, is_last) in last {
            let is_this = terms.boolean(definition == Some(site));
            *is_last = terms.ite(reached, is_this, *is_last);
        }
    }
}

impl Hooks for Watch<'_> {
    fn assigned(&mut self, terms: &mut Terms, step: Step, value: Term) -> Term {
        if let Some(&local) = self.targets.get(&step.expr) {
            self.define(terms, local, step.at.site, step.reached);
        }
        value
    }

    fn condition(&mut self, terms: &mut Terms, step: Step, value: Term) -> Term {
        self.note(terms, Some(step.at.site), step.reached, |watch, terms, goal| {
            let Goal::Decide(_, wanted, way) = goal else { return Term::FALSE };
            let operands = way.iter().map(|(expr, wanted)| (watch.values.get(expr).copied(), *wanted));
            operands.chain([(Some(value), *wanted)]).fold(Term::TRUE, |all, (value, wanted)| {
                let agrees = value.map_or(Term::FALSE, |value| if wanted { value } else { terms.not(value) });
                terms.and(all, agrees)
            })
        });
        value
    }

    fn expression(&mut self, _: &mut Terms, step: Step, value: Term) -> Term {
        self.values.insert(step.expr, value);
        value
    }

    fn point(&mut self, scene: &mut Scene, point: Point) {
        let (reached, function, depth) = (scene.reached(), scene.function(), scene.depth());
        self.depth = depth;
        match point {
            Point::Entry => {
                self.last.retain(|key, _| key.0 < depth);
                self.note(scene.terms(), None, reached, |_, terms, goal| terms.boolean(*goal == Goal::Enter(function)));
            }
            Point::Before(at) => {
                self.note(scene.terms(), Some(at.site), reached, |watch, terms, goal| match goal {
                    Goal::Carry(_, pair) => match watch.last.get(&(depth, pair.local)) {
                        Some(last) => last.get(&pair.defined).copied().unwrap_or(Term::FALSE),
                        None => terms.boolean(pair.defined.is_none()),
                    },
                    _ => terms.boolean(matches!(goal, Goal::Reach(_))),
                });
                for local in self.scanned.get(&at.site).cloned().unwrap_or_default() {
                    self.define(scene.terms(), local, at.site, reached);
                }
            }
            _ => {}
        }
    }
}
