//! The combined ranking and BugAssist's diagnoses, for people.

use crate::commands::check::print_verdict;
use crate::commands::repair::print_repair;
use crate::print::{Page, Tone, one_line, spans};
use faultline_api::{
    BugAssistReport, DiagnoseReport, Likeliest, Method, OutputDifference, PieceVerdict, Repair, Suspect, visible,
};

/// The lines whose reasons are printed without `--all`.
const EXPLAINED: usize = 5;

/// The same, when LocFaults' findings are still to follow.
const EXPLAINED_BRIEFLY: usize = 3;

pub(super) fn print_combined(report: &DiagnoseReport, source: &str, page: &mut Page) {
    print_verdict(&report.check, page);
    print_suspects(&report.suspects, EXPLAINED, source, page);
    report.output.iter().for_each(|output| print_output(output, page));
    print_smallest(&report.repairs, page);
    if page.shows_all() {
        print_methods(&report.methods, page);
    }
}

pub(super) fn print_likeliest(likeliest: &Likeliest, source: &str, page: &mut Page) {
    print_suspects(&likeliest.suspects, EXPLAINED_BRIEFLY, source, page);
    likeliest.cut.iter().for_each(|cut| page.item(1, Tone::Warning, cut));
    print_smallest(&likeliest.repairs, page);
}

fn print_suspects(suspects: &[Suspect], at_first: usize, source: &str, page: &mut Page) {
    if !suspects.is_empty() {
        page.heading("Where to look, likeliest first");
    }
    let lines: Vec<_> = faultline_api::source_lines(source).collect();
    let shown = if page.shows_all() { suspects.len() } else { at_first };
    for suspect in suspects.iter().take(shown) {
        let text = lines.get((suspect.line as usize).wrapping_sub(1)).copied().unwrap_or_default();
        page.item(1, Tone::Suspect, &format!("line {}: {}", suspect.line, one_line(text)));
        suspect.reasons.iter().for_each(|reason| page.item(3, Tone::Plain, reason));
    }
    if suspects.len() > shown {
        page.item(1, Tone::Faint, &format!("… and {} more (--all prints them)", suspects.len() - shown));
    }
}

fn print_smallest(repairs: &[Repair], page: &mut Page) {
    if let Some(smallest) = repairs.first() {
        page.heading("The smallest repair");
        print_repair(page, smallest);
    }
}

pub(super) fn print_bugassist(report: &BugAssistReport, page: &mut Page) {
    print_verdict(&report.check, page);
    if report.check.failure.is_some() {
        page.heading(if report.diagnoses.is_empty() {
            "No diagnosis was found."
        } else {
            "A change to any of these could mend every failing test"
        });
        page.each(&report.diagnoses, "set", |page, diagnosis| page.item(1, Tone::Suspect, &diagnosis.in_words()));
        print_methods(&report.methods, page);
    }
}

fn print_output(output: &OutputDifference, page: &mut Page) {
    page.heading("The output, piece by piece");
    let first_wrong = output.pieces.iter().position(|piece| piece.verdict != PieceVerdict::Right).unwrap_or(0);
    let rows = output.pieces[first_wrong.saturating_sub(2)..].iter().map(|piece| {
        let line = piece.at.as_ref().map(|at| at.line.to_string()).unwrap_or_default();
        vec![line, visible(&piece.printed), visible(&piece.expected), piece.verdict.name().to_owned()]
    });
    page.table(&["line", "printed", "expected", ""], rows);
}

fn print_methods(methods: &[Method], page: &mut Page) {
    for method in methods {
        let blamed =
            if method.lines.is_empty() { "no line".to_owned() } else { spans("line", method.lines.iter().copied()) };
        page.heading(&format!("{} blames {blamed}", method.name));
        method.findings.iter().for_each(|finding| page.item(1, Tone::Plain, finding));
        page.item(1, Tone::Faint, &format!("{}; {:.0} ms", method.size, method.milliseconds));
        method.cut.iter().for_each(|cut| page.item(1, Tone::Warning, cut));
    }
}
