//! Runs one call in the interpreter, and says what it did.

use super::history::{self, History};
use super::machine::{Behaviour, Call, Edge, Enabled, Witness};
use super::module::Module;
use super::system::System;
use crate::base::session::Session;
use faultline_exec::{Case, Datum, Event, Limits, Machine, Next, Outcome, Pointer};
use faultline_ir::Terminator;

/// The limit on steps for a call that the solver chose. A call that takes longer is not used as evidence.
pub(super) const REPLAY_STEPS: u64 = 200_000;

/// The point of a run at which some earlier calls have been made. Any number of calls can each go on from there.
pub(super) struct Start<'a> {
    module: &'a Module<'a>,
    session: &'a Session<'a>,
    machine: Machine<'a>,
    has_overflowed: bool,
}

impl Start<'_> {
    /// Makes the earlier calls, and does `work` from where they lead. `steps` is the limit for each call.
    pub(super) fn after<T>(module: &Module, earlier: &History, steps: u64, work: impl FnOnce(&Start) -> T) -> T {
        let limits = Limits { steps: steps * (1 + earlier.len() as u64), ..Limits::default() };
        history::after(module, earlier, |session| {
            let (case, mut has_overflowed) = (Case::default(), false);
            let mut machine = session.interpreter.start(session.entry, &case, limits);
            // With no earlier calls, the initialiser is left to each call, whose case it may read.
            if !earlier.is_empty() {
                machine.hurry_to_entry(&mut |event, _: &Machine| has_overflowed |= matches!(event, Event::Overflow(_)));
            }
            work(&Start { module, session, machine, has_overflowed })
        })
    }

    /// Runs a call, and lets `look` see the interpreter's machine as it ended. Returns `None` if the run overflowed and
    /// wrap-around is not allowed.
    pub(super) fn run<T>(&self, call: &Call, look: impl FnOnce(&Session, &Machine) -> Option<T>) -> Option<T> {
        let Self { module, session, .. } = *self;
        let without_fields = module.has_heap.then(|| Case { globals: Vec::new(), ..call.case.clone() });
        let case = without_fields.as_ref().unwrap_or(&call.case);
        let (mut machine, mut overflowed) =
            (self.machine.redirected(module.operations[call.operation], case), self.has_overflowed);
        machine.run_quickly(&mut |event: Event, _: &Machine| overflowed |= matches!(event, Event::Overflow(_)));
        session.charge(machine.steps());
        if overflowed && !session.request.wrap_around { None } else { look(session, &machine) }
    }
}

/// Runs one call after its earlier ones, as [`Start::run`] does.
pub(super) fn run<T>(
    module: &Module,
    call: &Call,
    steps: u64,
    look: impl FnOnce(&Session, &Machine) -> Option<T>,
) -> Option<T> {
    Start::after(module, &call.earlier, steps, |start| start.run(call, look))
}

pub(super) fn fields(module: &Module, machine: &Machine) -> Vec<Datum> {
    let value = |id: faultline_ir::GlobalId| machine.datum_at(Pointer::to(id.into()), &machine.program.globals[id].ty);
    module.fields.iter().map(|field| value(field.id)).collect()
}

/// Runs a call in the state `from`, and returns what it did and the fields that it left. `classify` names the state in
/// which it returns. Returns `None` if it neither returns nor fails.
pub(super) fn observe(
    start: &Start,
    (from, call): (Option<Enabled>, Call),
    classify: impl FnOnce(&Machine, &[Datum]) -> Option<Enabled>,
) -> Option<(Witness, Vec<Datum>)> {
    let (module, operation) = (start.module, call.operation);
    let (behaviour, after) = start.run(&call, |session, machine| {
        let after = fields(module, machine);
        let has_exited = matches!(machine.frame().next(), Next::Terminator(Terminator::Exit { .. }));
        let behaviour = match machine.outcome()? {
            Outcome::Passed if !has_exited => Behaviour::Edge(Edge { from, operation, to: classify(machine, &after)? }),
            Outcome::Failed(failure) if !failure.fault.is_endless() => {
                Behaviour::Fault { operation, site: failure.at.site }
            }
            Outcome::Failed(_) if module.has_heap => {
                let name = &module.names[operation];
                session.journal.note(format!("Calls of `{name}` that take long, or never end, are left out."));
                return None;
            }
            _ => return None,
        };
        Some((behaviour, after))
    })?;
    Some((Witness { from, call, behaviour }, after))
}

impl System<'_> {
    /// Runs a call that the solver chose, and returns what it did. The state that it starts in is worked out from its
    /// fields, and not taken on trust from the solver.
    pub(super) fn replay(&mut self, call: Call) -> Option<Witness> {
        let is_action = call.operation < self.module.actions;
        let from = if is_action { Some(self.classify(&call.fields(), self.module.session.budget())?) } else { None };
        let (module, earlier) = (self.module, call.earlier.clone());
        let (witness, _) = Start::after(module, &earlier, REPLAY_STEPS, |start| {
            observe(start, (from, call), |_, after| self.classify(after, module.session.budget()))
        })?;
        Some(witness)
    }
}
