//! Bounded model checking of call sequences: a constructor, some actions of the solver's choice, and then one more.

use super::explore::question;
use super::machine::{Behaviour, Call, Edge};
use super::record::paired;
use super::system::{Question, System};
use faultline_exec::Datum;
use faultline_ir::Scalar;
use faultline_solver::{Budget, Exhausted, Model, Solver, Sort, Term};

#[derive(Default)]
pub(super) struct Unrolled {
    solver: Solver,
    /// One layer for each call of the sequence: first the constructor, and then each action.
    layers: Vec<Layer>,
}

struct Layer {
    choices: Vec<Choice>,
    /// True when all the calls up to and including this one are allowed, and return.
    runs: Term,
    after: Vec<Term>,
    inputs: Vec<(Term, Scalar)>,
}

/// One operation that a layer may call. The layer calls its last choice whose `chosen` is true. The first choice's is
/// always true.
struct Choice {
    operation: usize,
    chosen: Term,
    /// Each variable of the operation, with its copy in this layer.
    copies: Vec<(Term, Term)>,
}

impl Unrolled {
    /// Starts sequences from a state with these fields, so that they need no constructor.
    pub(super) fn starting_in(system: &mut System, fields: &[Datum]) -> Self {
        let (values, terms) = (system.state.model(fields).unwrap_or_default(), &mut system.terms);
        let after = system.state.terms().into_iter().map(|it| terms.constant(terms.sort(it), values.get(it))).collect();
        Self {
            layers: vec![Layer { choices: Vec::new(), runs: Term::TRUE, after, inputs: Vec::new() }],
            ..Self::default()
        }
    }

    /// Finds a sequence with this many actions whose last call shows the behaviour. The result is empty if there is
    /// none.
    pub(super) fn sequence(
        &mut self,
        system: &mut System,
        behaviour: Behaviour,
        actions: usize,
        budget: &Budget,
    ) -> Result<Vec<Call>, Exhausted> {
        let (Behaviour::Edge(Edge { operation, .. }) | Behaviour::Fault { operation, .. }) = behaviour;
        if (operation < system.module.actions) != (actions > 0) {
            return Ok(Vec::new());
        }
        while self.layers.len() < actions {
            budget.check()?;
            self.layers.push(Layer::after(self.layers.last(), system));
        }
        let (layers, exact) = (&self.layers[..actions], system.operations[operation].exact.clone());
        let mut small = system.operations[operation].inputs(&system.state);
        small.extend(layers.iter().flat_map(|layer| &layer.inputs));
        let mut question = Question { small: &small, ..question(system, behaviour, None, &exact) };
        if let Some(last) = layers.last() {
            let same: Vec<_> =
                paired(&system.state.variables, &last.after).iter().map(|it| system.terms.eq(it.0, it.1)).collect();
            question.when = system.terms.all([question.when, last.runs].into_iter().chain(same));
        }
        let Some((model, _)) = system.ask(&mut self.solver, &question, budget)? else { return Ok(Vec::new()) };
        Ok(layers
            .iter()
            .filter_map(|layer| layer.call(system, &model))
            .chain([system.call(operation, &model)])
            .collect())
    }
}

impl Layer {
    fn after(previous: Option<&Self>, system: &mut System) -> Self {
        let operations = if previous.is_some() { 0..system.module.actions } else { system.module.constructors() };
        let before = previous.map(|it| paired(&system.state.variables, &it.after)).unwrap_or_default();
        let (terms, state) = (&mut system.terms, system.state.terms());
        let mut layer = Self { choices: Vec::new(), runs: Term::FALSE, after: state.clone(), inputs: Vec::new() };
        for operation in operations.filter(|&it| system.operations[it].exact.when != Term::FALSE) {
            let exact = &system.operations[operation].exact;
            let roots = [&[exact.when][..], &exact.after].concat();
            let own = terms.free_variables(&roots).into_iter().filter(|it| state.binary_search(it).is_err());
            let copies: Vec<_> = own.map(|it| (it, terms.variable("input", terms.sort(it)))).collect();
            let copied = terms.substitute(&roots, &[&before[..], &copies].concat());
            let chosen = if layer.choices.is_empty() { Term::TRUE } else { terms.variable("chosen", Sort::BOOL) };
            layer.runs = terms.ite(chosen, copied[0], layer.runs);
            for (cell, &new) in layer.after.iter_mut().zip(&copied[1..]) {
                *cell = terms.ite(chosen, new, *cell);
            }
            for (input, ty) in system.operations[operation].inputs(&system.state) {
                layer.inputs.extend(copies.iter().find(|copy| copy.0 == input).map(|copy| (copy.1, ty)));
            }
            layer.choices.push(Choice { operation, chosen, copies });
        }
        layer.runs = terms.and(layer.runs, previous.map_or(Term::TRUE, |previous| previous.runs));
        layer
    }

    /// The call that a model chooses in this layer. Its fields mean nothing, since the replay supplies the state.
    fn call(&self, system: &System, model: &Model) -> Option<Call> {
        let is_chosen = |choice: &&Choice| system.terms.evaluate(choice.chosen, model) != 0;
        let choice = self.choices.iter().rfind(is_chosen)?;
        Some(system.call(choice.operation, &choice.copies.iter().map(|&(own, copy)| (own, model.get(copy))).collect()))
    }
}
