//! A verdict and its caveats as one value, so that nothing can put the one into words without the others.

use faultline_api::{Caveat, CheckReport, Expect, Verdict};

#[derive(Clone)]
pub(crate) struct Conclusion {
    verdict: Verdict,
    caveats: Vec<Caveat>,
}

/// What may be claimed ahead of the caveats.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Strength {
    /// Of every input, with no caveat at all.
    Proved,
    /// Of all that the caveats leave.
    Qualified,
    WithinBound,
    /// No claim that the program is right.
    Nothing,
}

impl Conclusion {
    pub(super) fn new(verdict: Verdict, mut caveats: Vec<Caveat>) -> Self {
        caveats.sort_by_key(|caveat| caveat.kind);
        Self { verdict, caveats }
    }

    /// The caller's claim and then every caveat, with the caveats again as data.
    pub(crate) fn worded(self, claim: impl FnOnce(Strength) -> String) -> (String, Vec<Caveat>) {
        let claim = claim(match self.verdict {
            Verdict::Holds if self.caveats.is_empty() => Strength::Proved,
            Verdict::Holds => Strength::Qualified,
            Verdict::HoldsWithinBound => Strength::WithinBound,
            Verdict::Fails | Verdict::Unknown => Strength::Nothing,
        });
        (Caveat::append(claim, &self.caveats), self.caveats)
    }

    pub(super) fn into_report(self, claim: impl FnOnce(Strength) -> String) -> CheckReport {
        let verdict = self.verdict;
        let (summary, caveats) = self.worded(claim);
        CheckReport {
            verdict,
            caveats,
            summary,
            verdicts: Vec::new(),
            input: None,
            expect: Expect::default(),
            test: None,
            failure: None,
            bound: None,
            overflow_input: None,
            other_input: None,
            runs: Vec::new(),
        }
    }
}
