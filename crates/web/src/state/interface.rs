//! What the program takes and gives, which the page needs before there is anything to analyse.

use super::State;
use crate::engine::use_query;
use faultline_api::{Answer, Interface, Query};
use std::rc::Rc;
use yew::prelude::*;

/// While an edit leaves the program unreadable, the last answer stands, so that no field vanishes under the user's hands.
#[hook]
pub(super) fn use_interface(state: &State) -> Option<Rc<Interface>> {
    let analysed = state.analysis.as_ref().filter(|_| !state.is_stale()).map(|analysis| &analysis.request);
    let request = analysed.unwrap_or(&state.settled);
    let asked = use_query(request, (!request.source.trim().is_empty()).then_some(Query::Interface));
    let known = use_mut_ref(|| None::<(String, Rc<Interface>)>);
    let mut known = known.borrow_mut();
    known.take_if(|(program_id, _)| *program_id != state.program_id);
    if let Some(Answer::Interface(found)) = asked.answer()
        && request.source == state.request.source
        && known.as_ref().is_none_or(|(_, old)| **old != *found)
    {
        *known = Some((state.program_id.clone(), Rc::new(found.clone())));
    }
    known.as_ref().map(|(_, interface)| interface.clone())
}
