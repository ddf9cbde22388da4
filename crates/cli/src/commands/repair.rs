//! `faultline repair`.

use super::Command;
use super::check::print_verdict;
use crate::engine::Analysis;
use crate::options::Shared;
use crate::print::{Page, Tone, count};
use faultline_api::{Caveat, Findings, Problem, RepairReport, Request, Ruling, Technique};

/// The edits that are listed without `--all`.
const FIRST_ATTEMPTS: usize = 5;

/// Search for small edits that make every test pass, and the contract hold
#[derive(clap::Args)]
pub(super) struct Repair {}

impl Command for Repair {
    const NAME: &str = "repair";
    const EXAMPLES: &[&str] =
        &["faultline repair AbsMinus.java", "faultline repair Middle.c --tests Middle.tests.json"];

    fn request(self, shared: &Shared) -> Result<Request, Problem> {
        shared.request(Technique::Repair)
    }

    fn print(analysis: &Analysis, page: &mut Page) {
        let Findings::Repair(report) = &analysis.report.findings else { return };
        print_verdict(&report.check, page);
        if !report.repairs.is_empty() {
            page.heading(&format!("{}, smallest first", count(report.repairs.len(), "repair")));
            page.each(&report.repairs, "repair", print_repair);
        } else if report.check.failure.is_some() {
            page.heading(&format!("No repair was found among {}.", count(report.tried as usize, "edit")));
            page.item(1, Tone::Faint, "`faultline locate --method combined` shows where to look.");
        }
        if !report.attempts.is_empty() {
            print_search(report, page);
        }
    }
}

fn print_search(report: &RepairReport, page: &mut Page) {
    page.heading(&format!("The search ran {}", count(report.tried as usize, "edited program")));
    let shown = if page.shows_all() { report.attempts.len() } else { FIRST_ATTEMPTS };
    // The rivals of the smallest repair teach the most.
    let (mut attempts, best) = (Vec::from_iter(&report.attempts), report.repairs.first());
    if !page.shows_all() {
        attempts.sort_by_key(|attempt| !best.is_some_and(|best| best.lines.contains(&attempt.line)));
    }
    for attempt in attempts.into_iter().take(shown) {
        let tone = match attempt.ruling {
            Ruling::Repair => Tone::Success,
            Ruling::Rejected | Ruling::Refuted => Tone::Failure,
            Ruling::Doubted | Ruling::Outdone | Ruling::TooBig => Tone::Warning,
        };
        page.item(1, tone, &format!("{} {}", attempt.summary, attempt.outcome()));
    }
    let (listed, unlisted) = (report.attempts.len(), report.tried as usize - report.attempts.len());
    if listed > shown {
        page.item(1, Tone::Faint, &format!("… and {} more (--all prints them)", listed - shown));
    }
    if unlisted > 0 {
        page.item(1, Tone::Faint, &format!("{unlisted} later ones failed a test, and are not listed."));
    }
}

pub(super) fn print_repair(page: &mut Page, repair: &faultline_api::Repair) {
    page.gap();
    let is_doubtful = repair.caveats.iter().any(Caveat::is_grave);
    page.item(1, if is_doubtful { Tone::Warning } else { Tone::Success }, &repair.summary);
    for change in &repair.changes {
        for (position, (sign, code)) in change.rows().into_iter().enumerate() {
            let number = if position == 0 { change.line.to_string() } else { String::new() };
            page.verbatim(&format!("  {number:>4} {sign} {code}"));
        }
    }
    page.item(2, Tone::Faint, Caveat::strip(&repair.checked, &repair.caveats));
    page.caveats(2, &repair.caveats);
}
