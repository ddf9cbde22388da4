//! `faultline check`.

use super::Command;
use crate::engine::Analysis;
use crate::options::Shared;
use crate::print::{Page, Tone, failure_mark};
use faultline_api::{Caveat, CheckReport, Failure, Findings, Problem, Request, Standing, Technique, Verdict};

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
    let (heading, claim) = (report.heading(), Caveat::strip(&report.summary, &report.caveats));
    // A failure, or a proof with nothing against it, needs no more words than its own.
    if report.verdict == Verdict::Fails || heading.standing == Standing::Holds {
        page.headline(tone(heading.standing), claim);
    } else {
        page.headline(tone(heading.standing), &format!("{}.", heading.text));
        page.item(1, Tone::Plain, claim);
    }
    if report.verdicts.len() > 1 {
        for function in &report.verdicts {
            let row = format!("{}, line {}: {}", function.name, function.line, function.in_brief(report));
            page.item(1, tone(function.heading().standing), &row);
        }
    }
    page.caveats(1, &report.caveats);
    report.failure.iter().for_each(|failure| offer_comparison(failure, page));
    if let [only] = report.runs.as_slice()
        && only.unjudged
        && only.passed
    {
        super::run::print_answer(only, page);
        page.gap();
        page.item(0, Tone::Plain, "If that is wrong, say what is right with --tests, and the fault can be located.");
    }
}

pub(super) fn offer_comparison(failure: &Failure, page: &mut Page) {
    if let Some(comparison) = failure.passes_by {
        page.item(
            1,
            Tone::Plain,
            &format!("If that white space does not matter, add `--compare {}`.", comparison.name()),
        );
    }
}

fn tone(standing: Standing) -> Tone {
    match standing {
        Standing::Fails => Tone::Failure,
        Standing::Doubtful => Tone::Warning,
        Standing::Holds => Tone::Success,
    }
}
