//! Prints a ranking by mutants.

use crate::commands::check::print_verdict;
use crate::print::{Page, Tone};
use faultline_api::MutationReport;

pub(super) fn print(report: &MutationReport, source: &str, page: &mut Page) {
    print_verdict(&report.check, page);
    page.heading(&report.summary);
    let (Some(best), Some(working)) = (report.ranking.first(), report.workings.first()) else { return };
    page.ranking(source, &report.ranking);
    page.heading(&format!("Why line {} scores {}", best.line, best.score.rounded(3)));
    page.item(1, Tone::Plain, &working.counts);
    page.item(1, Tone::Plain, &format!("{} = {}", report.method.title(), working.formula.join(" = ")));
}
