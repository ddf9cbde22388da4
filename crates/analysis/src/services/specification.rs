//! Questions about the entry's specification: the contracts, assertions and reference that say how a run must behave.

use crate::base::session::Session;
use faultline_api::{Caveat, CaveatKind};
use faultline_ir::{ExprId, ExprKind, LogicOp, Program, SiteKind, Terminator, Unchecked};

fn has_terminator(session: &Session, is_wanted: fn(&Terminator) -> bool) -> bool {
    let reachable = session.program.reachable_from(session.entry);
    let mut blocks = reachable.iter().flat_map(|&id| session.program.functions[id].blocks.values());
    blocks.any(|block| is_wanted(&block.terminator))
}

pub(crate) fn has_error_call(session: &Session) -> bool {
    has_terminator(session, |terminator| matches!(terminator, Terminator::Error { .. }))
}

/// Whether a run could pass by calling `exit`, and so never meet the entry's postcondition.
pub(crate) fn can_skip_postcondition(session: &Session) -> bool {
    let is_exit = |terminator: &Terminator| matches!(terminator, Terminator::Exit { .. });
    !session.function().ensures.is_empty() && has_terminator(session, is_exit)
}

/// Whether the program has contracts, assertions or error calls that can make a run fail without crashing. Those in
/// functions that the entry never calls do not count.
pub(crate) fn judges_itself(session: &Session) -> bool {
    *session.judges_itself.get_or_init(|| {
        let reachable = session.program.reachable_from(session.entry);
        // What a function takes for granted of its objects is never checked.
        let is_assumed = |id, function| session.program.functions[function].assumed.iter().any(|it| it.site == id);
        let mut sites = session.program.sites.iter().filter(|&(id, site)| match site.kind {
            SiteKind::Requires => site.function != session.entry && !is_assumed(id, site.function),
            kind => kind.is_contract() || kind == SiteKind::Assertion,
        });
        session.runs_unit_tests()
            || sites.any(|(_, site)| reachable.contains(&site.function))
            || has_error_call(session)
    })
}

/// Whether anything but a crash can make a run fail.
pub(crate) fn has_specification(session: &Session) -> bool {
    session.reference.is_some() || judges_itself(session)
}

/// Whether there are inputs beyond the tests on which more than a crash is wrong. A JUnit test has only its own run.
pub(crate) fn judges_other_inputs(session: &Session) -> bool {
    has_specification(session) && !session.runs_unit_tests()
}

/// The premises of an implication. For `a ==> b ==> c` they are `a` and `b`.
pub(crate) fn premises(program: &Program, mut claim: ExprId) -> Vec<ExprId> {
    let mut premises = Vec::new();
    while let ExprKind::Logic { op: LogicOp::Implies, left, right, .. } = program.exprs[claim].kind {
        premises.push(left);
        claim = right;
    }
    premises
}

/// A caveat for each part of the specification that was not checked. Every verdict needs them, even a failure, since
/// the failing input may break a precondition that was not checked.
pub(crate) fn unchecked(session: &Session) -> Vec<Caveat> {
    let caveat = |it: &Unchecked| format!("Line {}: {}", session.places.range(it.span).line, it.text);
    session.program.unchecked.iter().map(|it| Caveat::new(CaveatKind::Unchecked, caveat(it))).collect()
}

pub(crate) fn no_specification() -> Caveat {
    Caveat::new(CaveatKind::NoSpecification, "No contract or assertion says what it should return or print.")
}
