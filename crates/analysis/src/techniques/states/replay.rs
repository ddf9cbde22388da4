//! Runs one call in the interpreter, and says what it did.

use super::machine::{Behaviour, Call, Edge, Enabled, Witness};
use super::module::Module;
use super::system::System;
use faultline_exec::{Datum, Event, Limits, Machine, Next, Outcome, Pointer};
use faultline_ir::Terminator;

/// For a call that the solver chose. One that takes longer shows nothing.
pub(super) const REPLAY_STEPS: u64 = 200_000;

/// The run as it ended, unless it overflowed where that is left out.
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
    /// What a call in the state `from` does, and the fields that it leaves. `None` if it neither returns nor fails.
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

    /// Likewise for a model's call, whose first state is worked out afresh.
    pub(super) fn replay(&mut self, call: Call) -> Option<Witness> {
        let is_action = call.operation < self.module.actions;
        let from = if is_action { Some(self.classify(&call.fields(), self.module.session.budget())?) } else { None };
        Some(self.observe(from, call, REPLAY_STEPS)?.0)
    }
}
