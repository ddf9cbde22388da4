//! The cases of a contract, as messages and figures name them.

use super::Session;
use faultline_ir::{SiteId, SiteKind};

impl Session<'_> {
    /// Names the innermost case that a clause belongs to, as `behaviour "free"` or as `case from line 4`.
    pub(crate) fn case_of(&self, clause: SiteId) -> Option<String> {
        let site = &self.program.sites[clause];
        let belongs_to_one =
            matches!(site.kind, SiteKind::Requires | SiteKind::Ensures) && !self.asks_for_a_case(clause);
        let mut cases = self.program.functions[site.function].cases.iter().filter(|_| belongs_to_one);
        let case = cases.rfind(|case| case.span.contains(site.span))?;
        Some(match &case.name {
            Some(name) => format!("behaviour \"{name}\""),
            None => format!("case from line {}", self.places.range(case.span).line),
        })
    }

    /// Whether a clause is the precondition which says that at least one case must apply. Such a clause is recognised
    /// by its span, which runs across the cases.
    pub(crate) fn asks_for_a_case(&self, clause: SiteId) -> bool {
        let site = &self.program.sites[clause];
        let mut cases = self.program.functions[site.function].cases.iter().filter(|case| case.name.is_none());
        site.kind == SiteKind::Requires
            && cases.any(|case| site.span.start < case.span.end && case.span.end <= site.span.end)
    }
}
