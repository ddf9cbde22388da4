//! Which function to rank, debug or set questions on, when the request names none.

use super::on_function;
use super::search::{Found, search};
use crate::base::session::{Session, checked_functions};
use faultline_api::Technique;
use faultline_ir::FuncId;
use faultline_solver::Budget;
use std::time::Duration;

/// What the search of one function may spend.
const WORK: u64 = 20_000_000;
/// The choice gets one part in this many of the time.
const SHARE: u32 = 3;

/// The usual entry, unless no failure is found in it and one is found in a checked function.
pub(super) fn function(session: &Session) -> FuncId {
    let mut candidates = checked_functions(session.program);
    candidates.retain(|&id| id != session.entry);
    if candidates.is_empty() {
        return session.entry;
    }
    candidates.insert(0, session.entry);
    let all = match session.request.technique {
        // A mark must be the same on any machine.
        Technique::Exercise(_) => Budget::with_clock(|| Duration::ZERO),
        _ => session.budget().share(1, SHARE),
    };
    let fails = |&(index, &id): &(usize, &FuncId)| {
        let budget = all.share(1, (candidates.len() - index) as u32).limit_work(WORK);
        let searched =
            session.aside(session.request, budget, |aside| on_function(aside, id, |it| search(it, it.budget())));
        matches!(searched.result, Found::Failure(_))
    };
    candidates.iter().enumerate().find(fails).map_or(session.entry, |(_, &id)| id)
}
