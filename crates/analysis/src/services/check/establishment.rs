//! The invariants that a search assumes, although nothing ever makes them true.

use crate::base::session::Session;
use faultline_api::{Caveat, CaveatKind};
use faultline_exec::Case;
use faultline_ir::{Clause, FunctionKind};

/// Gives a caveat for each invariant of the entry that the initial values break and no constructor has to establish.
pub(super) fn caveats(session: &Session) -> Vec<Caveat> {
    let (program, case) = (session.program, Case::default());
    let has_constructor = |clause: &Clause| {
        let constructors = program.functions.values().filter(|it| it.kind == FunctionKind::Constructor);
        constructors
            .flat_map(|it| program.invariants_of(it))
            .any(|own| program.sites[own.site].span == program.sites[clause.site].span)
    };
    // A class with objects always has a constructor, and its invariants mean nothing without an object.
    let is_of_objects = |clause: &Clause| session.function().invariants.iter().any(|own| own.site == clause.site);
    let mut clauses =
        program.invariants_of(session.function()).filter(|it| !has_constructor(it) && !is_of_objects(it)).peekable();
    if clauses.peek().is_none() {
        return Vec::new();
    }
    let Some(machine) = session.initialised(&case) else { return Vec::new() };
    let caveat = |clause: &Clause| {
        let line = session.places.line(clause.site);
        let text = format!(
            "The invariant on line {line} is assumed, but nothing establishes it: the initial values break it."
        );
        Caveat::new(CaveatKind::Unchecked, text)
    };
    clauses
        .filter(|clause| !machine.evaluate(clause.condition, None, &mut ()).is_ok_and(|value| value != 0))
        .map(caveat)
        .collect()
}
