//! Builds a term over the state which says that an action is enabled: some arguments satisfy its `requires`.
//!
//! The arguments are left as free variables. The term is then true only where the action is enabled, but the solver can
//! also make it false there by choosing bad arguments. So each model that calls an action disabled is checked. If good
//! arguments exist, they are added to the term as an instance (counterexample-guided instantiation: Reynolds and
//! others, CAV 2015). Where possible an instance is a function of the state, such as `size - 1`, so that a few
//! instances cover all states.

use super::module::Module;
use super::probe::{Condition, probe};
use super::record::Record;
use faultline_encode::merged::{Inputs, Scene};
use faultline_ir::{Clause, ExprKind, Program, Scalar};
use faultline_solver::{Budget, Exhausted, Model, Outcome, Solver, Sort, Term, Terms};
use rustc_hash::FxHashMap;

/// The most instances that a guard may get. After that, an edge that relies on the action being disabled is left
/// uncertain.
const MAX_INSTANCES: usize = 300;
const MAX_COMPARISONS: usize = 16;
const MAX_CELLS_TRIED: usize = 64;

pub(super) struct Guard {
    requires: Condition,
    /// The arguments that `requires` reads. If `requires` can be undecided, there is also a variable that guesses its
    /// value.
    pub(super) free: Vec<(Term, Scalar)>,
    /// A term over the state and `free`. Wherever `requires` is decided, it is true only if the action is enabled.
    pub(super) enabled: Term,
    /// The two sides of each comparison in `requires`.
    comparisons: Vec<Term>,
    /// The state's variables that `requires` reads.
    read: Vec<Term>,
    instances: usize,
    /// A cache of the formulas over the arguments that have been solved, each with its model if it has one.
    solved: FxHashMap<Term, Option<Model>>,
}

impl Guard {
    pub(super) fn of(module: &Module, action: usize, state: &Record, terms: &mut Terms) -> Result<Self, Exhausted> {
        let (session, clauses) = (module.session, &module.function(action).requires);
        let arguments = Record::arguments(module, action, terms);
        let mut inputs = Inputs::default();
        (inputs.arguments, inputs.globals) = (arguments.values.clone(), module.globals(state.values.clone()));
        let look = |scene: &mut Scene| {
            (Condition::of(scene, clauses, session.request.wrap_around), sides(session.program, clauses, scene))
        };
        let (mut requires, comparisons) = probe(module.unfolding(action), terms, inputs, session.budget(), look)?
            .unwrap_or((Condition::FALSE, Vec::new()));
        let mut mentioned = terms.free_variables(&[requires.holds, requires.undecided]);
        if arguments.variables.iter().any(|argument| mentioned.binary_search(&argument.0).is_ok()) {
            requires.holds = terms.and(requires.holds, arguments.domain);
            requires.undecided = terms.and(requires.undecided, arguments.domain);
            mentioned = terms.free_variables(&[requires.holds, requires.undecided]);
        }
        let is_mentioned = |variable: &Term| mentioned.binary_search(variable).is_ok();
        let guess = terms.variable("guess", Sort::BOOL);
        let guessed = terms.and(guess, requires.undecided);
        let free = arguments.variables.into_iter().filter(|argument| is_mentioned(&argument.0));
        Ok(Self {
            requires,
            free: free.chain((guessed != Term::FALSE).then_some((guess, Scalar::Bool))).collect(),
            enabled: terms.or(requires.holds, guessed),
            comparisons,
            read: state.terms().into_iter().filter(is_mentioned).collect(),
            instances: 0,
            solved: FxHashMap::default(),
        })
    }

    /// Whether the action is enabled in a concrete state. The answer is `None` if that cannot be decided.
    pub(super) fn decide(
        &mut self,
        terms: &mut Terms,
        state: &Model,
        budget: &Budget,
    ) -> Result<Option<bool>, Exhausted> {
        if self.free.is_empty() {
            return Ok(Some(terms.evaluate(self.requires.holds, state) != 0));
        }
        if self.arguments_for(self.requires.holds, terms, state, budget)?.is_some() {
            return Ok(Some(true));
        }
        Ok(self.arguments_for(self.requires.undecided, terms, state, budget)?.is_none().then_some(false))
    }

    /// Checks the claim that the action is disabled in a concrete state. If the claim is wrong, it adds an instance
    /// that rules it out and returns true.
    pub(super) fn refute(&mut self, terms: &mut Terms, state: &Model, budget: &Budget) -> Result<bool, Exhausted> {
        if self.free.is_empty() || self.instances == MAX_INSTANCES {
            return Ok(false);
        }
        let Some(mut model) = self.arguments_for(self.requires.holds, terms, state, budget)? else { return Ok(false) };
        for &variable in &self.read {
            model.set(variable, state.get(variable));
        }
        let instance = self.generalise(terms, &model);
        self.enabled = terms.or(self.enabled, instance);
        self.instances += 1;
        Ok(true)
    }

    fn arguments_for(
        &mut self,
        condition: Term,
        terms: &mut Terms,
        state: &Model,
        budget: &Budget,
    ) -> Result<Option<Model>, Exhausted> {
        let values: Vec<_> = self.read.iter().map(|&it| (it, terms.constant(terms.sort(it), state.get(it)))).collect();
        let condition = terms.substitute(&[condition], &values)[0];
        if condition == Term::FALSE || terms.evaluate(condition, &Model::default()) != 0 {
            return Ok((condition != Term::FALSE).then(Model::default));
        }
        if let Some(known) = self.solved.get(&condition) {
            return Ok(known.clone());
        }
        let model = if let Outcome::Sat(model) = Solver::new().solve(terms, &[condition], budget)? {
            Some(model)
        } else {
            None
        };
        self.solved.insert(condition, model.clone());
        Ok(model)
    }

    /// Makes an instance of `requires` that has no arguments left. Each argument in turn is replaced by the first
    /// candidate that keeps `requires` true in the model.
    fn generalise(&self, terms: &mut Terms, model: &Model) -> Term {
        let mut roots = [&[self.requires.holds][..], &self.comparisons].concat();
        for &(argument, ty) in &self.free {
            let keeps_it_true = |terms: &Terms, candidate: Term| {
                let mut moved = model.clone();
                moved.set(argument, terms.evaluate(candidate, model));
                terms.evaluate(roots[0], &moved) != 0
            };
            let mut candidates = candidates(terms, argument, ty, &roots[1..], model);
            // The state's own cells are candidates too, as `x` needs in `(\exists int i; ...; a[i] == x)`.
            candidates
                .extend(self.read.iter().filter(|&&it| terms.sort(it) == terms.sort(argument)).take(MAX_CELLS_TRIED));
            let chosen = candidates.into_iter().find(|&candidate| keeps_it_true(terms, candidate));
            let chosen = chosen.unwrap_or_else(|| terms.constant(terms.sort(argument), model.get(argument)));
            roots = terms.substitute(&roots, &[(argument, chosen)]);
        }
        roots[0]
    }
}

/// The operands of the comparisons outside quantifiers, in pairs.
fn sides(program: &Program, clauses: &[Clause], scene: &mut Scene) -> Vec<Term> {
    let is_bound = |id| matches!(program.exprs[id].kind, ExprKind::Bound(_));
    let all = clauses.iter().flat_map(|clause| program.subexpressions(clause.condition));
    let pairs = all.filter_map(|id| match program.exprs[id].kind {
        ExprKind::Compare(_, left, right) if program.exprs[left].ty != Scalar::Pointer => {
            (!program.subexpressions(id).any(is_bound)).then_some([left, right])
        }
        _ => None,
    });
    pairs.take(MAX_COMPARISONS).flatten().map(|side| scene.evaluate(side).value).collect()
}

/// Terms to try in place of `argument`, none of which mentions it. They are 0 and 1, the values around which a
/// comparison changes its answer, and the two ends of its type.
fn candidates(terms: &mut Terms, argument: Term, ty: Scalar, comparisons: &[Term], model: &Model) -> Vec<Term> {
    let sort = terms.sort(argument);
    let [zero, one] = [0, 1].map(|number| terms.constant(sort, number));
    let [at_zero, at_one] = [zero, one].map(|value| terms.substitute(comparisons, &[(argument, value)]));
    let mut candidates = vec![zero, one];
    for ((pair, at_zero), at_one) in comparisons.chunks(2).zip(at_zero.chunks(2)).zip(at_one.chunks(2)) {
        let turn = if pair == at_zero {
            continue;
        } else if pair.contains(&argument) {
            at_zero[usize::from(pair[0] == argument)]
        } else {
            // Solve for the argument as if the difference between the two sides were a linear function of it.
            let (gap, next) = (terms.sub(at_zero[1], at_zero[0]), terms.sub(at_one[1], at_one[0]));
            let slope = terms.sub(gap, next);
            let (wide, slope) = (terms.sort(slope), terms.evaluate(slope, model));
            let turn = match wide.signed(slope) {
                1 => gap,
                -1 => terms.neg(gap),
                2..=64 | -64..=-2 => {
                    let slope = terms.constant(wide, slope);
                    terms.sdiv(gap, slope)
                }
                _ => continue,
            };
            terms.resize(turn, sort, ty.is_signed())
        };
        candidates.extend([turn, terms.add(turn, one), terms.sub(turn, one)]);
    }
    let ends = match ty {
        Scalar::Float | Scalar::Double => {
            [f64::INFINITY, f64::NEG_INFINITY].map(|it| faultline_exec::ops::from_f64(ty, it))
        }
        _ => [ty.range().1 as u64, ty.range().0 as u64],
    };
    candidates.extend(ends.map(|end| terms.constant(sort, end)));
    candidates
}
