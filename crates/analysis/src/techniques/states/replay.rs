//! Runs one call in the interpreter, and says what it did.

use super::machine::{Behaviour, Call, Edge, Enabled, Witness};
use super::module::Module;
use super::system::System;
use faultline_exec::{Datum, Event, Limits, Machine, Next, Outcome, Pointer};
use faultline_ir::Terminator;

/// The limit on steps for a call that the solver chose. A call that takes longer is not used as evidence.
pub(super) const REPLAY_STEPS: u64 = 200_000;

/// Runs a call, and returns the interpreter's machine as it ended. Returns `None` if the run overflowed and wrap-around
/// is not allowed.
pub(super) fn run<'m>(module: &'m Module, call: &'m Call, steps: u64) -> Option<Machine<'m>> {
    let (session, limits) = (module.session, Limits { steps, ..Limits::default() });
    let mut machine = session.interpreter.start(module.operations[call.operation], &call.case, limits);
    let mut overflowed = false;
    machine.run(&mut |event: Event, _: &Machine| overflowed |= matches!(event, Event::Overflow(_)));
    session.charge(machine.steps());
    (!overflowed || session.request.wrap_around).then_some(machine)
}

pub(super) fn fields(module: &Module, machine: &Machine) -> Vec<Datum> {
    let value = |id: faultline_ir::GlobalId| machine.datum_at(Pointer::to(id.into()), &machine.program.globals[id].ty);
    module.fields.iter().map(|field| value(field.id)).collect()
}

impl System<'_> {
    /// Runs a call in the state `from`, and returns what it did and the fields that it left. Returns `None` if it
    /// neither returns nor fails.
    pub(super) fn observe(&mut self, from: Option<Enabled>, call: Call, steps: u64) -> Option<(Witness, Vec<Datum>)> {
        let (module, operation) = (self.module, call.operation);
        let machine = run(module, &call, steps)?;
        let after = fields(module, &machine);
        let has_exited = matches!(machine.frame().next(), Next::Terminator(Terminator::Exit { .. }));
        let behaviour = match machine.outcome()? {
            Outcome::Passed if !has_exited => {
                Behaviour::Edge(Edge { from, operation, to: self.classify(&after, module.session.budget())? })
            }
            Outcome::Failed(failure) if !failure.fault.is_endless() => {
                Behaviour::Fault { operation, site: failure.at.site }
            }
            _ => return None,
        };
        drop(machine);
        Some((Witness { from, call, behaviour }, after))
    }

    /// Runs a call that the solver chose, and returns what it did. The state that it starts in is worked out from its
    /// fields, and not taken on trust from the solver.
    pub(super) fn replay(&mut self, call: Call) -> Option<Witness> {
        let is_action = call.operation < self.module.actions;
        let from = if is_action { Some(self.classify(&call.fields(), self.module.session.budget())?) } else { None };
        Some(self.observe(from, call, REPLAY_STEPS)?.0)
    }
}
