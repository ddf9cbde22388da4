//! Turns each technique's findings into points for lines. The manual quotes these numbers, so keep the two in step.

use super::ledger::{Ledger, Source};
use crate::base::words::listed;
use crate::services::mutate::Kind;
use crate::services::printout::Misprints;
use crate::techniques::repair::{Searched, Survey};
use faultline_api::{Diagnosis, Failure, FailureKind, LocateReport, Metric, Spectrum, USUAL_EXPONENT, visible};
use faultline_exec::Crash;
use faultline_ir::PrintPiece;

const REPAIR: f64 = 8.0;
const MISPRINT: f64 = 8.0;
/// The points for a print that is only sometimes unwanted or misworded. They are few, since the fault may lie in a
/// condition that leads to the print.
const OCCASIONAL_MISPRINT: f64 = 1.0;
const SAME_WORDING: f64 = 6.0;
const WRONG_VALUE: f64 = 0.5;
const UNINITIALISED: f64 = 4.0;
const STUCK_READ: f64 = 3.0;
const UNSET_FIELD: f64 = 3.0;
const FREED_TOO_SOON: f64 = 2.0;
/// The points for the `malloc` of a block that is overrun. The index is more often wrong, so they only put it ahead of
/// the lines that are merely run.
const OVERRUN: f64 = 0.25;
/// The same, if the block ends within an element, which no right size does.
const CUT_BLOCK: f64 = 3.0;
const PARTIAL_REPAIR: f64 = 3.0;
const DIAGNOSIS: f64 = 2.0;
const CRASH: f64 = 1.0;
const CORRECTION: f64 = 1.0;

/// Credits each line that a failing run goes through with its Ochiai score, which is between 0 and 1.
pub(super) fn of_spectrum(ledger: &mut Ledger, spectrum: &Spectrum) {
    let counts = spectrum.counts(&[]);
    for (element, &runs) in spectrum.elements.iter().zip(&counts.elements).filter(|(_, runs)| runs.failing > 0) {
        let reason = match (counts.all.failing, counts.all.passing) {
            (1, 0) => "The failing run goes through it".to_owned(),
            (failing, 0) => format!("It runs in {}", share(runs.failing, failing, "failing test")),
            (failing, passing) => format!(
                "It runs in {}, and in {}",
                share(runs.failing, failing, "failing test"),
                share(runs.passing, passing, "passing test")
            ),
        };
        ledger.credit(
            element.line,
            Source::Spectrum,
            Metric::Ochiai.score(runs, counts.all, USUAL_EXPONENT),
            reason + ".",
        );
    }
}

fn share(part: u32, all: u32, noun: &str) -> String {
    match (part, all) {
        (0, _) => format!("no {noun}"),
        (_, 1) => format!("the {noun}"),
        _ if part == all => format!("every {noun}"),
        _ => format!("{part} of {all} {noun}s"),
    }
}

pub(super) fn of_runs(ledger: &mut Ledger, survey: &Survey, failure: Option<&Failure>) {
    let places = &ledger.session.places;
    for &name in &survey.uninitialised {
        let reason =
            format!("`{}` is declared here without a value, and is read before it gets one.", places.quote(name));
        ledger.credit(places.range(name).line, Source::Warning, UNINITIALISED, reason);
    }
    for &site in &survey.stuck {
        ledger.credit(
            places.line(site),
            Source::Warning,
            STUCK_READ,
            "This read does not find what it asks for, and leaves a variable as it was.",
        );
    }
    if let Some(failure) =
        failure.filter(|it| matches!(it.kind, FailureKind::BadIndex | FailureKind::DivisionByZero | FailureKind::Crash))
    {
        ledger.credit(failure.at.line, Source::Warning, CRASH, "The run crashes here.");
    }
}

/// Credits the lines that made or freed a block with which something goes wrong later.
pub(super) fn of_heap(ledger: &mut Ledger, survey: &Survey) {
    let (program, places) = (ledger.session.program, &ledger.session.places);
    let mut credit = |site, points, reason: String| {
        if program.is_own(program.sites[site].span) {
            ledger.credit(places.line(site), Source::Warning, points, reason);
        }
    };
    for &(made, read) in &survey.unset_fields {
        credit(made, UNSET_FIELD, format!("It makes a block whose `{}` is read before it is set.", places.quote(read)));
    }
    for &(site, crash) in &survey.crashes {
        let (blamed, points, verb, sequel) = match crash {
            Crash::UseAfterFree(block) => (block.freed, FREED_TOO_SOON, "frees", "then uses"),
            Crash::SecondFree(block) => (block.freed, FREED_TOO_SOON, "frees", "frees again"),
            Crash::OutsideBlock { made, is_cut, .. } => {
                (made, if is_cut { CUT_BLOCK } else { OVERRUN }, "makes", "overruns")
            }
            _ => continue,
        };
        let user = match program.is_own(program.sites[site].span) {
            true => format!("line {}", places.line(site)),
            false => "a supporting file".to_owned(),
        };
        credit(blamed, points, format!("It {verb} a block that {user} {sequel}."));
    }
}

pub(super) fn of_output(ledger: &mut Ledger, survey: &Survey) {
    let (program, places) = (ledger.session.program, &ledger.session.places);
    for (&site, demands) in &survey.misprints.sites {
        let mut credit = |points, reason: &str| ledger.credit(places.line(site), Source::Output, points, reason);
        if demands.is_stray() {
            credit(MISPRINT, "The tests leave out what it prints. Remove it, or add its text to them.");
        } else if demands.unwanted > 0 {
            credit(OCCASIONAL_MISPRINT, "It sometimes prints when nothing is expected.");
        }
        if demands.misled > 0 {
            credit(WRONG_VALUE, "It prints a wrong answer, which may come from further up.");
        }
        if let Some((printed, expected)) = &demands.example {
            let reason = match (visible(printed), visible(expected)) {
                (printed, expected) if printed.is_empty() => format!("What it prints lacks `{expected}`."),
                (printed, expected) if expected.is_empty() => format!("It prints `{printed}`, which is not expected."),
                (printed, expected) => format!("It prints `{printed}` where the tests have `{expected}`."),
            };
            credit(if demands.is_misworded() { MISPRINT } else { OCCASIONAL_MISPRINT }, &reason);
        }
    }
    let misworded = Misprints::prints(program)
        .filter(|(site, _)| survey.misprints.sites.get(site).is_some_and(|it| it.is_misworded()));
    for (site, pieces) in misworded {
        let idle = Misprints::prints(program).filter(|(other, _)| !survey.misprints.sites.contains_key(other));
        for (other, _) in idle.filter(|(_, others)| is_worded_alike(pieces, others)) {
            let reason =
                format!("No test runs it, but it has the same text as line {}, which is wrong.", places.line(site));
            ledger.credit(places.line(other), Source::Output, SAME_WORDING, reason);
        }
    }
}

fn is_worded_alike(a: &[PrintPiece], b: &[PrintPiece]) -> bool {
    let alike = |pair: (&PrintPiece, &PrintPiece)| match pair {
        (PrintPiece::Text(a), PrintPiece::Text(b)) => a == b,
        (PrintPiece::Value { format: a, .. }, PrintPiece::Value { format: b, .. }) => a == b,
        _ => false,
    };
    a.len() == b.len() && a.iter().zip(b).all(alike)
}

/// Credits the lines that repairs edit. The smallest repair earns full points, and a bigger one earns fewer in
/// proportion. If no repair was found, the edits that came nearest earn some points instead. So do those
/// that pass but are not believable.
pub(super) fn of_repairs(ledger: &mut Ledger, searched: &Searched) {
    let achievement = &searched.achievement;
    for made in searched.fitted.iter().flat_map(|draft| &draft.edits) {
        let reason = format!("An edit here {achievement}, though perhaps by chance.");
        ledger.credit(*made.lines.start(), Source::Repair, PARTIAL_REPAIR, reason);
    }
    let Some(smallest) = searched.found.first().map(|mended| mended.draft.size()) else {
        for made in searched.nearest.iter().flat_map(|draft| &draft.edits).filter(|made| made.kind != Kind::Text) {
            let reason = format!("A small edit here ({}) makes more tests pass.", made.name);
            ledger.credit(*made.lines.start(), Source::Repair, PARTIAL_REPAIR, reason);
        }
        return;
    };
    for mended in &searched.found {
        let points = REPAIR * f64::from(smallest) / f64::from(mended.draft.size());
        for &line in &mended.repair.lines {
            let together = together(&mended.repair.lines, line);
            ledger.credit(line, Source::Repair, points, format!("A small edit here{together} {achievement}."));
        }
    }
}

pub(super) fn of_diagnoses(ledger: &mut Ledger, diagnoses: &[Diagnosis]) {
    for diagnosis in diagnoses {
        for &line in &diagnosis.lines {
            let reason =
                format!("BugAssist: a change here{} could mend every failing test.", together(&diagnosis.lines, line));
            ledger.credit(line, Source::Diagnosis, DIAGNOSIS / diagnosis.lines.len() as f64, reason);
        }
    }
}

/// The words ", together with line 7," for the members of `lines` other than `line`. It is empty if there are none.
fn together(lines: &[u32], line: u32) -> String {
    let others: Vec<_> = lines.iter().filter(|&&other| other != line).map(u32::to_string).collect();
    match others.len() {
        0 => String::new(),
        1 => format!(", together with line {},", others[0]),
        _ => format!(", together with lines {},", listed(&others, "and")),
    }
}

/// Credits the lines of LocFaults' deviations and correction sets. A set counts only if a replay has confirmed it.
pub(super) fn of_paths(ledger: &mut Ledger, located: &LocateReport) {
    for path in &located.paths {
        for deviation in &path.deviations {
            let points = CORRECTION / path.deviations.len() as f64;
            ledger.credit(deviation.at.line, Source::Path, points, format!("LocFaults: {}", path.summary));
        }
        for mcs in path.mcs.iter().filter(|mcs| mcs.confirmed) {
            let points = CORRECTION / mcs.members.len() as f64;
            for member in &mcs.members {
                ledger.credit(member.at.line, Source::Path, points, format!("LocFaults: {}", mcs.summary));
            }
        }
    }
}
