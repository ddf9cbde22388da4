//! "Some arguments satisfy `requires`", as a term over the state.
//!
//! Free arguments make the term true only where the action is enabled, but let it be false there too. So each model
//! that calls an action disabled is checked, and if arguments exist they are added to the term as an instance
//! (counterexample-guided instantiation: Reynolds and others, CAV 2015). An instance is a function of the state where
//! it can be, such as `size - 1`, so that a few cover all states.

use super::module::Module;
use super::probe::{Condition, probe};
use super::record::Record;
use faultline_encode::merged::{Inputs, Scene};
use faultline_ir::{Clause, ExprKind, Program, Scalar};
use faultline_solver::{Budget, Exhausted, Model, Outcome, Solver, Sort, Term, Terms};
use rustc_hash::FxHashMap;

/// Past this, an edge that rests on the action being disabled is left uncertain.
const MAX_INSTANCES: usize = 300;
const MAX_COMPARISONS: usize = 16;
const MAX_CELLS_TRIED: usize = 64;

pub(super) struct Guard {
    requires: Condition,
    /// The arguments that `requires` reads, and the variable for its value where it is undecided.
    pub(super) free: Vec<(Term, Scalar)>,
    /// Over the state and `free`. Where `requires` is decided, it is true only if the action is enabled.
    pub(super) enabled: Term,
    /// The two sides of each comparison in `requires`.
    comparisons: Vec<Term>,
    /// The state's variables that `requires` reads.
    read: Vec<Term>,
    instances: usize,
    /// A model of each formula over the arguments that has been solved.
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

    /// Whether the action is enabled in a concrete state, unless that cannot be decided.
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

    /// Checks the claim that the action is disabled in a concrete state. True if it was wrong, and is now ruled out.
    pub(super) fn refute(&mut self, terms: &mut Terms, state: &Model, budget: &Budget) -> Result<bool, Exhausted> {
        if self.free.is_empty() || self.instances == MAX_INSTANCES {
            return Ok(false);
        }
        let Some(mut model) = self.arguments_for(self.requires.holds, terms, state, budget)? else { return Ok(false) };
        self.read.iter().for_each(|&variable| model.set(variable, state.get(variable)));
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

    /// `requires` with each argument in turn replaced by the first candidate that keeps it true in the model.
    fn generalise(&self, terms: &mut Terms, model: &Model) -> Term {
        let mut roots = [&[self.requires.holds][..], &self.comparisons].concat();
        for &(argument, ty) in &self.free {
            let keeps_it_true = |terms: &Terms, candidate: Term| {
                let mut moved = model.clone();
                moved.set(argument, terms.evaluate(candidate, model));
                terms.evaluate(roots[0], &moved) != 0
            };
            let mut candidates = candidates(terms, argument, ty, &roots[1..], model);
            // For `x` in `(\exists int i; ...; a[i] == x)`.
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

/// Terms without `argument` that it could be: 0, the points at which a comparison turns, and its type's ends.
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
            // As if the two sides differed by a linear function of the argument.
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
