//! A class or a module as a state machine, whose states are the sets of actions that are enabled.
//!
//! After de Caso, Braberman, Garbervetsky and Uchitel, "Program Abstractions for Behaviour Validation" (ICSE 2011).
//! The paper asks a model checker about each candidate state. Here a solver enumerates the targets of each call, and
//! the interpreter replays them. No formula covers heaps of every shape, so a module with one is explored by runs.

mod compare;
mod enabled;
mod evidence;
mod expected;
mod explore;
mod figure;
mod history;
mod machine;
mod module;
mod operation;
mod probe;
mod reached;
mod record;
mod remarks;
mod replay;
mod report;
mod sequences;
mod system;
mod unrolled;
mod writes;

use crate::Refusable;
use crate::base::session::Session;
use expected::Expected;
use faultline_api::{Field, Findings, Problem, StatesOptions, StatesReport};
use faultline_ir::Type;
use machine::Machine;
use module::Module;
use system::System;

const MAX_CALLS: u32 = 2000;

pub(crate) fn states(session: &Session, options: &StatesOptions) -> Refusable<StatesReport> {
    if options.calls > MAX_CALLS {
        return Err(Problem::error(Field::Options, format!("A sequence can have at most {MAX_CALLS} calls.")).into());
    }
    let (module, journal) = (Module::of(session)?, session.journal);
    let expected = Expected::parse(&options.expected, module.action_names())?;
    let mut machine = Machine::default();
    note_null_arguments(&module);
    if module.has_heap {
        journal.stage("Explore", || sequences::explore(&module, &mut machine, options.calls as usize));
        return Ok(report::report(&module, &machine, expected.as_ref()));
    }
    let mut system = match journal.stage("Encode", || System::of(&module)) {
        Ok(system) => system,
        Err(exhausted) => {
            journal.ran_out(exhausted, "turning the actions into formulas");
            return Ok(report::report(&module, &machine, None));
        }
    };
    note_scope(&system);
    let show =
        |machine: &Machine| session.stream(|| Findings::States(Box::new(report::report(&module, machine, None))));
    journal.stage("Explore", || explore::explore(&mut system, &mut machine, &show));
    journal.stage("Find sequences", || sequences::find(&mut system, &mut machine, options.calls as usize));
    journal.stage("Shrink witnesses", || explore::shrink_witnesses(&mut system, &mut machine));
    Ok(report::report(&module, &machine, expected.as_ref()))
}

fn note_null_arguments(module: &Module) {
    let is_pointer = |ty: &Type| matches!(ty, Type::Pointer(_));
    let is_opaque = |ty: &Type| matches!(ty, Type::Pointer(to) if to.cells().is_none() || to.has_cell(&is_pointer));
    for function in (0..module.operations.len()).map(|it| module.function(it)) {
        for local in function.parameter_locals() {
            let (name, of) = (&local.name, &function.name);
            let target = local.ty.part(0);
            if !module.session.program.semantics().pointers_are_addresses {
                if *target == Type::Void {
                    module.session.journal.note(format!("No object can be made up for `{name}` of `{of}`."));
                } else if target.is_object() && target.has_cell(&is_pointer) {
                    module.session.journal.note(format!("`{name}` of `{of}` was tried only with null inside."));
                }
            } else if is_opaque(&local.ty) {
                module.session.journal.note(format!("`{name}` of `{of}` was tried only as null, or with null inside."));
            }
        }
    }
}

/// Adds notes that say which states and runs the machine leaves out, or takes for granted.
fn note_scope(system: &System) {
    let (module, session) = (system.module, system.module.session);
    if session.program.invariants.is_empty() {
        session.journal.note("There is no `invariant`, so the fields may hold any values before a call.");
    }
    if system.state.has_free_lengths() || system.operations.iter().any(|it| it.arguments.has_free_lengths()) {
        session.journal.note(format!("Arrays whose length can vary were tried with up to {} elements.", module.room));
    }
    if !session.request.wrap_around && system.operations.iter().any(|it| it.may_overflow()) {
        session
            .journal
            .note("Calls in which a signed number overflows are left out. Allow wrap-around to include them.");
    }
}
