//! Lets one technique run another as part of its work, without adding to its own report.

use super::Session;
use faultline_api::Request;
use faultline_solver::Budget;

/// The result of work that was done aside.
pub(crate) struct Aside<T> {
    pub(crate) result: T,
    /// Why the work did not finish, if it was cut short.
    pub(crate) cut: Option<String>,
    pub(crate) milliseconds: f64,
}

impl Session<'_> {
    /// Does `work` on this program with a budget of its own. It adds nothing to this session's report.
    pub(crate) fn aside<T>(&self, request: &Request, budget: Budget, work: impl FnOnce(&Session) -> T) -> Aside<T> {
        let (journal, start) = (self.journal.aside(budget), self.budget().elapsed());
        let (reference, checked) = (self.reference, self.checked);
        let result = work(&Session { request, journal: &journal, reference, checked, ..self.at(self.entry) });
        let milliseconds = self.budget().elapsed().saturating_sub(start).as_secs_f64() * 1000.0;
        Aside { result, cut: journal.record().cut, milliseconds }
    }
}
