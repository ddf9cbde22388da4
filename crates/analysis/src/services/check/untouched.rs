//! Finds the functions that never run the code which an edit changed, so that they need not be checked again.

use super::reach::callees;
use crate::base::session::Session;
use faultline_ir::{CallForm, FuncId, Function, FunctionKind, Span};
use std::collections::BTreeSet;

/// The untouched functions of the edited program. There are none unless the whole edit lies within one function.
pub(super) fn untouched(original: &Session, edited: &Session) -> BTreeSet<FuncId> {
    let (program, changed) = (edited.program, Span::of_difference(edited.places.source, original.places.source));
    // A lambda is a function too, so several may share the changed text.
    let overlaps = |it: &Function| {
        let has_own_text = !it.is_standard() && it.kind != FunctionKind::Initialiser;
        has_own_text && it.span.start <= changed.end && changed.start <= it.span.end
    };
    // A constructor also decides which objects an input may hold, and a macro outlives the function that defines it.
    let keeps_edits_to_itself = |it: &Function| {
        let is_constructor = it.kind == FunctionKind::Constructor || it.form == CallForm::Constructor;
        !is_constructor && !it.span.text(edited.places.source).contains('#')
    };
    let holds_the_edit = |it: &Function| {
        let is_inside = it.name_span.end < changed.start && changed.end < it.span.end;
        is_inside && overlaps(it) && it.kind != FunctionKind::Nested && keeps_edits_to_itself(it)
    };
    if !program.functions.values().any(holds_the_edit) {
        return BTreeSet::new();
    }
    let mut untouched: Vec<_> =
        program.functions.iter().filter(|(_, it)| !overlaps(it)).map(|(id, it)| (id, callees(program, it))).collect();
    loop {
        let ids: BTreeSet<_> = untouched.iter().map(|(id, _)| *id).collect();
        untouched.retain(|(_, callees)| callees.is_subset(&ids));
        if !ids.contains(&program.initialiser) {
            return BTreeSet::new();
        } else if untouched.len() == ids.len() {
            // When a function is the entry, a collection in its input is built by calls that its code does not show.
            return ids.into_iter().filter(|&id| program.functions[id].adapters.is_empty()).collect();
        }
    }
}
