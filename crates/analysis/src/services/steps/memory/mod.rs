//! The memory that one step leaves, as boxes. However big it is, there are only a few dozen of them.

mod boxes;
mod collections;
mod frames;
mod nodes;
mod slots;

pub(super) use nodes::elements;

use super::{has_entered, is_a_step, variables};
use crate::Refusable;
use crate::base::session::Session;
use faultline_api::{MemoryBox, MemoryQuery};
use faultline_exec::Machine;
use faultline_ir::{Function, Program, Role, Scalar, Span, Spelt, Storage, Type};

/// The state after a step, with the one that the step before it left.
struct Moment<'p> {
    now: Machine<'p>,
    before: Machine<'p>,
    /// It decides which variables of the running function are in scope.
    place: Span,
    /// That of the frame which the step is shown in. A callback that the library has just begun lies deeper.
    depth: usize,
}

pub(crate) fn memory(session: &Session, query: &MemoryQuery) -> Refusable<Vec<MemoryBox>> {
    let case = session.replayed_case(&query.replay)?;
    let moment = moment(session.start_replay(&case, &query.replay), query.step);
    Ok(boxes::boxes(&moment, frames::stack(session, &moment)))
}

fn moment(mut now: Machine, step: usize) -> Moment {
    let (mut place, mut at_return) = (now.frame().function.name_span, None);
    // Setting up the globals and the input is no change that the first step made.
    go_to_step(&mut now);
    for steps_left in (0..step).rev() {
        let Some(span) = go_to_step(&mut now) else { break };
        place = span;
        // What `qsort` moves between two comparisons belongs to no step, so the one after a return shows it.
        at_return = (steps_left == 0 && now.is_at_return()).then(|| now.clone());
        now.step(&mut ());
    }
    let before = at_return.unwrap_or_else(|| now.clone());
    let next = go_to_step(&mut now);
    place = next.or(now.at().map(|at| now.program.sites[at.site].span)).unwrap_or(place);
    let mut depth = now.depth();
    // A return is shown while its frame still stands, as in the table of variables.
    if next.is_some() && !now.is_at_return() {
        now.step(&mut ());
        if has_entered(&now, depth) {
            (place, depth) = (variables::opening(&now), depth + 1);
        }
    }
    Moment { now, before, place, depth }
}

/// Stops before the next step that a person sees, and says where that is.
fn go_to_step(machine: &mut Machine) -> Option<Span> {
    while machine.outcome().is_none() {
        if let Some(at) = machine.at().filter(|_| is_a_step(machine)) {
            return Some(machine.program.sites[at.site].span);
        }
        machine.step(&mut ());
    }
    None
}

/// Whether there would be an arrow to draw.
pub(super) fn has_pointers(program: &Program) -> bool {
    variable_types(program).any(|ty| ty.has_cell(&is_pointer) && !is_always_a_value(ty))
}

/// A string, a box or a constant of an enum.
fn is_always_a_value(ty: &Type) -> bool {
    let is_spelt = |target: &Type| matches!(target, Type::Struct(layout) if layout.spelt != Spelt::ByFields);
    ty.is_string() || matches!(ty, Type::Pointer(target) if is_spelt(target))
}

/// Whether a Java reference is to an object of the user's, or to an array or a collection of them. It recurses no
/// deeper than the type does.
fn leads_to_own_object(ty: &Type) -> bool {
    match ty {
        Type::Pointer(target) => !is_always_a_value(ty) && leads_to_own_object(target),
        Type::Struct(layout) => layout.class.is_some() || layout.fields.iter().any(|it| leads_to_own_object(&it.ty)),
        _ => matches!(ty, Type::Link(_)),
    }
}

/// Whether the arrows are what the program is about. They are not if it only passes arrays and strings around.
pub(super) fn has_links(program: &Program) -> bool {
    if !program.semantics().pointers_are_addresses {
        return variable_types(program).any(leads_to_own_object);
    }
    let is_linked = |ty: &Type| match ty {
        Type::Pointer(target) => {
            !matches!(**target, Type::Number(_) | Type::Char(_) | Type::Pointer(_) | Type::Array(..))
        }
        _ => ty.has_cell(&is_pointer),
    };
    let has_own_pointer = own_functions(program).any(|function| {
        function.locals.iter().any(|(id, local)| {
            local.storage != Storage::Temporary && is_pointer(&local.ty) && !function.parameters.contains(&id)
        })
    });
    variable_types(program).any(is_linked) || has_own_pointer
}

fn own_functions(program: &Program) -> impl Iterator<Item = &Function> {
    program.functions.values().filter(|function| function.role != Role::Library)
}

fn variable_types(program: &Program) -> impl Iterator<Item = &Type> {
    let locals = own_functions(program).flat_map(|function| function.locals.values());
    let globals = program.globals.values().filter(|global| global.is_variable);
    locals.filter(|local| local.storage != Storage::Temporary).map(|local| &local.ty).chain(globals.map(|it| &it.ty))
}

fn is_pointer(ty: &Type) -> bool {
    ty.scalar() == Some(Scalar::Pointer)
}
