//! The whole module as terms, and the one question that is asked of it: is there such a call?

use super::enabled::Guard;
use super::machine::{Call, Enabled};
use super::module::Module;
use super::operation::{Move, Operation};
use super::probe::{Condition, probe};
use super::record::{Record, paired};
use crate::services::formula::in_range;
use faultline_encode::merged::Inputs;
use faultline_exec::Datum;
use faultline_ir::Scalar;
use faultline_solver::{Budget, Exhausted, Model, Outcome, Solver, Target, Term, Terms};

const MAX_SHRUNK: usize = 24;
const RULING_OUT_WORK: u64 = 10_000_000;
const SHRINKING_WORK: u64 = 2_000_000;

pub(super) struct System<'a> {
    pub(super) module: &'a Module<'a>,
    pub(super) terms: Terms,
    /// The state before a call.
    pub(super) state: Record,
    /// The module's invariant, over `state`. It is also true where the invariant cannot be decided.
    invariant: Term,
    guards: Vec<Guard>,
    /// Each free variable of a guard, paired with a second one to use in the state after a call.
    later: Vec<(Term, Term)>,
    pub(super) operations: Vec<Operation>,
}

/// Asks for a call of one operation.
pub(super) struct Question<'q> {
    /// The state in which the call is made. It is `None` for a constructor.
    pub(super) from: Option<Enabled>,
    pub(super) when: Term,
    pub(super) target: Option<Targets<'q>>,
    /// The variables to bring near zero.
    pub(super) small: &'q [(Term, Scalar)],
}

/// Where a call is to end.
pub(super) struct Targets<'q> {
    pub(super) after: &'q [Term],
    pub(super) wanted: Option<Enabled>,
    pub(super) blocked: &'q [Enabled],
}

impl<'q> Question<'q> {
    pub(super) fn whether(from: Option<Enabled>, when: Term) -> Self {
        Self { from, when, target: None, small: &[] }
    }

    pub(super) fn avoiding(from: Option<Enabled>, how: &'q Move, blocked: &'q [Enabled]) -> Self {
        Self { target: Some(Targets { after: &how.after, wanted: None, blocked }), ..Self::whether(from, how.when) }
    }
}

impl<'a> System<'a> {
    pub(super) fn of(module: &'a Module<'a>) -> Result<Self, Exhausted> {
        let (session, mut terms) = (module.session, Terms::new());
        let state = Record::state(module, &mut terms);
        let mut inputs = Inputs::default();
        inputs.globals = module.globals(state.values.clone());
        let condition = probe(module.unfolding(0), &mut terms, inputs, session.budget(), |scene| {
            Condition::of(scene, &session.program.invariants, session.request.wrap_around)
        })?;
        let Condition { holds, undecided } = condition.unwrap_or(Condition::FALSE);
        let possible = terms.or(holds, undecided);
        let invariant = terms.and(state.domain, possible);
        let guards = (0..module.actions).map(|action| Guard::of(module, action, &state, &mut terms));
        let guards = guards.collect::<Result<Vec<_>, _>>()?;
        let free = guards.iter().flat_map(|guard| &guard.free);
        let later = free.map(|&(variable, _)| (variable, terms.variable("later", terms.sort(variable)))).collect();
        let operations = (0..module.operations.len())
            .map(|it| Operation::of(module, it, &state, invariant, &mut terms, session.budget()));
        let operations = operations.collect::<Result<_, _>>()?;
        Ok(Self { module, terms, state, invariant, guards, later, operations })
    }

    /// Finds a model of the question, and returns it with the set of actions that are enabled after its call.
    pub(super) fn ask(
        &mut self,
        solver: &mut Solver,
        question: &Question,
        budget: &Budget,
    ) -> Result<Option<(Model, Enabled)>, Exhausted> {
        loop {
            let (goal, bits) = self.goal(question);
            if goal.contains(&Term::FALSE) {
                return Ok(None);
            }
            let Outcome::Sat(model) = solver.solve(&self.terms, &goal, budget)? else { return Ok(None) };
            let model = self.shrink(solver, goal, model, question.small, budget);
            let reached: Enabled = self.terms.evaluate_all(&bits, &model).into_iter().map(|bit| bit != 0).collect();
            let mut is_wrong = false;
            if let Some(from) = question.from {
                is_wrong = self.refute(from, &model, budget)?;
            }
            if let Some(target) = &question.target {
                let after = self.state.terms().into_iter().zip(self.terms.evaluate_all(target.after, &model)).collect();
                is_wrong |= self.refute(reached, &after, budget)?;
            }
            if !is_wrong {
                return Ok(Some((model, reached)));
            }
        }
    }

    /// Drops an action's failures that cannot happen in any state, which saves asking about them in each state.
    pub(super) fn rule_out_failures(&mut self, action: usize, solver: &mut Solver) {
        let budget = self.module.session.budget().share(1, 8).limit_work(RULING_OUT_WORK);
        let is_ruled_out = |solver: &mut Solver, when| {
            matches!(solver.solve(&self.terms, &[self.invariant, when], &budget), Ok(Outcome::Unsat(_)))
        };
        self.operations[action].failures.retain(|&(_, when)| !is_ruled_out(solver, when));
    }

    /// Returns the terms that the solver must satisfy, and for each action a term that says it is enabled after the
    /// call.
    fn goal(&mut self, question: &Question) -> (Vec<Term>, Vec<Term>) {
        let (terms, mut goal) = (&mut self.terms, vec![question.when]);
        let before: Vec<_> = self.guards.iter().map(|guard| guard.enabled).collect();
        if let Some(from) = question.from {
            goal.extend([self.invariant, from.term(terms, &before)]);
        }
        let Some(target) = question.target.as_ref().filter(|_| question.when != Term::FALSE) else {
            return (goal, Vec::new());
        };
        let after =
            terms.substitute(&before, &[paired(&self.state.variables, target.after), self.later.clone()].concat());
        goal.extend(target.wanted.map(|wanted| wanted.term(terms, &after)));
        for blocked in target.blocked {
            let lands_there = blocked.term(terms, &after);
            goal.push(terms.not(lands_there));
        }
        (goal, after)
    }

    /// Whether a concrete state enables some action that `claimed` leaves out. Each such guard is refined, so that the
    /// solver does not make that mistake again.
    fn refute(&mut self, claimed: Enabled, state: &Model, budget: &Budget) -> Result<bool, Exhausted> {
        let mut is_wrong = false;
        for (_, guard) in self.guards.iter_mut().enumerate().filter(|(action, _)| !claimed.contains(*action)) {
            is_wrong |= guard.refute(&mut self.terms, state, budget)?;
        }
        Ok(is_wrong)
    }

    fn shrink(
        &mut self,
        solver: &mut Solver,
        mut goal: Vec<Term>,
        mut model: Model,
        small: &[(Term, Scalar)],
        budget: &Budget,
    ) -> Model {
        if small.is_empty() {
            return model;
        }
        let budget = budget.limit_work(SHRINKING_WORK);
        for range in [(0, 1), (-4, 16)] {
            goal.push(in_range(&mut self.terms, small, Some(range)));
            if let Ok(Outcome::Sat(smaller)) = solver.solve(&self.terms, &goal, &budget) {
                model = smaller;
                break;
            }
            goal.pop();
        }
        let integers = small.iter().filter(|it| !it.1.is_floating()).take(MAX_SHRUNK);
        let targets: Vec<_> =
            integers.map(|&(variable, ty)| Target { variable, near: 0, signed: ty.is_signed() }).collect();
        solver.shrink(&mut self.terms, &goal, model, &targets, &budget)
    }

    /// The set of actions that these field values enable, or `None` if that cannot be decided.
    pub(super) fn classify(&mut self, fields: &[Datum], budget: &Budget) -> Option<Enabled> {
        let state = self.state.model(fields)?;
        self.guards.iter_mut().map(|guard| guard.decide(&mut self.terms, &state, budget).ok().flatten()).collect()
    }

    /// The call that a model stands for.
    pub(super) fn call(&self, operation: usize, model: &Model) -> Call {
        let mut case = self.operations[operation].case(&self.terms, model);
        if operation < self.module.actions {
            case.globals = self.module.globals(self.state.concrete(model, &self.terms));
        }
        Call { operation, case, earlier: Default::default() }
    }
}
