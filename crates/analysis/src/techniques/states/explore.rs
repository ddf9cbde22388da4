//! Finds the states breadth first. The solver enumerates the targets of each call, blocking those that it has found.

use super::machine::{Behaviour, Edge, Enabled, Machine};
use super::operation::Move;
use super::system::{Question, System, Targets};
use faultline_solver::{Budget, Exhausted, Solver, Term};

pub(super) const MAX_STATES: usize = 200;
/// The work allowed for one operation in one state. If it runs out, every state that the operation might lead to is
/// drawn as an uncertain target.
const QUESTION_WORK: u64 = 100_000_000;

pub(super) fn explore(system: &mut System, machine: &mut Machine, show: &dyn Fn(&Machine)) {
    let (module, session) = (system.module, system.module.session);
    // Each operation has its own solver, so that no solver has to satisfy the circuits of the other operations.
    let mut solvers: Vec<_> = module.operations.iter().map(|_| Solver::new()).collect();
    for (action, solver) in solvers[..module.actions].iter_mut().enumerate() {
        system.rule_out_failures(action, solver);
    }
    let mut from = None;
    for done in 0.. {
        let operations: Vec<_> =
            from.map_or_else(|| module.constructors().collect(), |it: Enabled| it.actions().collect());
        for operation in operations {
            let mut expansion =
                Expansion { system, machine, solver: &mut solvers[operation], from, operation, targets: Vec::new() };
            if let Err(exhausted) = session.check_budget().and_then(|()| expansion.run()) {
                return session.journal.ran_out(exhausted, &format!("following `{}`", module.names[operation]));
            }
            if machine.states.len() > MAX_STATES {
                return session.journal.cut(too_many_states());
            }
        }
        let Some(&next) = machine.states.get_index(done) else { break };
        from = Some(next);
        session.journal.progress(|| "Exploring the states".to_owned(), done as u64, Some(machine.states.len() as u64));
        show(machine);
    }
    machine.is_whole = true;
}

pub(super) fn too_many_states() -> String {
    format!(
        "The machine has more than the limit of {MAX_STATES} states. Hide some actions, or strengthen the invariant."
    )
}

/// The search for all that one operation can do in one state.
struct Expansion<'e, 'a> {
    system: &'e mut System<'a>,
    machine: &'e mut Machine,
    solver: &'e mut Solver,
    from: Option<Enabled>,
    operation: usize,
    targets: Vec<Enabled>,
}

impl Expansion<'_, '_> {
    fn run(&mut self) -> Result<(), Exhausted> {
        let session = self.system.module.session;
        let share = || session.budget().share(1, 4).limit_work(QUESTION_WORK);
        if self.find_edges(&share()).is_err() {
            self.note("was too hard for the solver, so all that it might do is drawn as uncertain");
            *self.solver = Solver::new();
            self.enumerate(&self.system.operations[self.operation].anything.clone(), session.budget())?;
        }
        if self.find_faults(&share()).is_err() {
            self.note("may fail in ways that the solver could not decide");
        }
        session.check_budget()
    }

    fn find_edges(&mut self, budget: &Budget) -> Result<(), Exhausted> {
        let operation = &self.system.operations[self.operation];
        let (exact, loose) = (operation.exact.clone(), operation.loose.clone());
        self.enumerate(&exact, budget)?;
        for how in &loose {
            self.enumerate(how, budget)?;
        }
        Ok(())
    }

    fn enumerate(&mut self, how: &Move, budget: &Budget) -> Result<(), Exhausted> {
        let (from, operation) = (self.from, self.operation);
        while self.machine.states.len() <= MAX_STATES
            && let Some((model, to)) =
                self.system.ask(self.solver, &Question::avoiding(from, how, &self.targets), budget)?
        {
            self.targets.push(to);
            self.machine.allow(Behaviour::Edge(Edge { from, operation, to }));
            self.replay(&model);
        }
        Ok(())
    }

    fn find_faults(&mut self, budget: &Budget) -> Result<(), Exhausted> {
        let operation = self.operation;
        for (site, when) in self.system.operations[operation].failures.clone() {
            let fault = Behaviour::Fault { operation, site };
            if self.machine.behaviours.contains_key(&fault) {
                continue;
            }
            let is_possible = self.is_possible(when, budget)?;
            // That replayed the solver's call, so the machine now has the fault if the run really failed there.
            if is_possible && !self.machine.behaviours.contains_key(&fault) {
                let line = self.system.module.session.places.line(site);
                self.note(&format!("may fail on line {line}, though no run showed it"));
            }
        }
        if self.is_possible(self.system.operations[operation].lost, budget)? {
            let bound = self.system.module.bound;
            self.note(&format!("has runs that the solver cannot follow within the bound of {bound}, and a failure in those may be missed"));
        }
        Ok(())
    }

    /// Whether some call meets the condition. If one does, it is replayed, so that the machine records what it did.
    fn is_possible(&mut self, when: Term, budget: &Budget) -> Result<bool, Exhausted> {
        let found = self.system.ask(self.solver, &Question::whether(self.from, when), budget)?;
        let Some((model, _)) = found else { return Ok(false) };
        self.replay(&model);
        Ok(true)
    }

    fn replay(&mut self, model: &faultline_solver::Model) {
        if let Some(witness) = self.system.replay(self.system.call(self.operation, model)) {
            self.machine.show(witness);
        }
    }

    fn note(&self, what: &str) {
        let module = self.system.module;
        module.session.journal.note(format!("`{}` {what}.", module.names[self.operation]));
    }
}

/// Makes the question that asks for a call which shows this behaviour within the bound.
pub(super) fn question<'q>(
    system: &System,
    behaviour: Behaviour,
    from: Option<Enabled>,
    exact: &'q Move,
) -> Question<'q> {
    match behaviour {
        Behaviour::Edge(edge) => {
            let target = Targets { after: &exact.after, wanted: Some(edge.to), blocked: &[] };
            Question { target: Some(target), ..Question::whether(edge.from, exact.when) }
        }
        Behaviour::Fault { operation, site } => {
            let failure = system.operations[operation].failures.iter().find(|failure| failure.0 == site);
            Question::whether(from, failure.map_or(Term::FALSE, |failure| failure.1))
        }
    }
}

/// Makes the numbers in witnesses small, so that they are easy to read. A witness that ends a sequence is left alone.
pub(super) fn shrink_witnesses(system: &mut System, machine: &mut Machine) {
    let budget = system.module.session.budget().share(1, 2).limit_work(QUESTION_WORK);
    for (&behaviour, evidence) in machine.behaviours.iter_mut().filter(|it| it.1.sequence.is_empty()) {
        let Some(witness) = &mut evidence.witness else { continue };
        let (operation, from) = (witness.call.operation, witness.from);
        let exact = system.operations[operation].exact.clone();
        let small = [system.operations[operation].inputs(&system.state), system.state.variables.clone()].concat();
        let question = Question { small: &small, ..question(system, behaviour, from, &exact) };
        if let Ok(Some((model, _))) = system.ask(&mut Solver::new(), &question, &budget)
            && let Some(smaller) = system.replay(system.call(operation, &model)).filter(|it| it.behaviour == behaviour)
        {
            *witness = smaller;
        }
    }
}
