//! `faultline check`.

use super::Command;
use crate::engine::Analysis;
use crate::options::Shared;
use crate::print::{Page, Tone, failure_mark};
use faultline_api::{CheckReport, Findings, Problem, Request, Technique, Verdict};

/// Search for an input that makes the program fail, or show that there is none
#[derive(clap::Args)]
pub(super) struct Check {}

impl Command for Check {
    const NAME: &str = "check";
    const EXAMPLES: &[&str] = &["faultline check AbsMinus.java", "faultline check Minimum.java --unwind 5 --json"];

    fn request(self, shared: &Shared) -> Result<Request, Problem> {
        shared.request(Technique::Check)
    }

    fn print(analysis: &Analysis, page: &mut Page) {
        let Findings::Check(report) = &analysis.report.findings else { return };
        print_verdict(report, page);
        page.listing(&analysis.request.source, report.failure.iter().map(failure_mark));
    }
}

pub(super) fn print_verdict(report: &CheckReport, page: &mut Page) {
    let tone = match report.verdict {
        Verdict::Fails => Tone::Failure,
        Verdict::Holds | Verdict::HoldsWithinBound => Tone::Success,
        Verdict::Unknown => Tone::Warning,
    };
    page.headline(tone, &report.summary);
}
