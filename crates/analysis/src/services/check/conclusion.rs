//! Keeps a verdict and its caveats in one value, so that no code can word the verdict and forget the caveats.

use crate::base::order::Order;
use faultline_api::{Caveat, CheckReport, Expect, Verdict};

#[derive(Clone)]
pub(crate) struct Conclusion {
    verdict: Verdict,
    caveats: Vec<Caveat>,
}

/// How much a summary may claim, in the sentence that comes before its caveats.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Strength {
    /// The program is right for every input, with no caveat at all.
    Proved,
    /// The program is right for every input that the caveats do not set aside.
    Qualified,
    WithinBound,
    /// The summary may not claim that the program is right.
    Nothing,
}

impl Conclusion {
    pub(super) fn new(verdict: Verdict, mut caveats: Vec<Caveat>) -> Self {
        caveats.order_by_key(|caveat| caveat.kind);
        Self { verdict, caveats }
    }

    /// Returns the summary, which is the caller's claim followed by every caveat, and also the caveats as a list.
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
