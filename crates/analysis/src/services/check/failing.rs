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
/// Choosing the function may take the time that is left divided by this number.
const SHARE: u32 = 3;

/// Chooses the first function in which a search finds a failure, trying the usual entry and then the other checked
/// functions. If none fails, the usual entry is kept.
pub(super) fn function(session: &Session) -> FuncId {
    let mut candidates = checked_functions(session.program);
    candidates.retain(|&id| id != session.entry);
    if candidates.is_empty() {
        return session.entry;
    }
    candidates.insert(0, session.entry);
    let all = match session.request.technique {
        // An exercise gets no time limit, since its marks must be the same on any machine.
        Technique::Exercise(_) => Budget::with_clock(|| Duration::ZERO),
        _ => session.budget().share(1, SHARE),
    };
    for (index, &id) in candidates.iter().enumerate() {
        let budget = all.share(1, (candidates.len() - index) as u32).limit_work(WORK);
        let searched =
            session.aside(session.request, budget, |aside| on_function(aside, id, |it| search(it, it.budget())));
        if matches!(searched.result, Found::Failure(_)) {
            return id;
        }
    }
    session.entry
}
