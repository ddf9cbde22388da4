//! Turns each technique's findings into evidence against lines, with a strength from 0 to 1. The manual quotes these
//! numbers, so keep the two in step.

use super::ledger::Ledger;
use crate::base::words::listed;
use crate::services::dependence::listed_line;
use crate::services::printout::Misprints;
use crate::techniques::repair::{Searched, Survey};
use faultline_api::{
    Diagnosis, Evidence, Failure, FailureKind, LocateReport, Metric, Spectrum, USUAL_EXPONENT, visible,
};
use faultline_exec::Crash;
use faultline_ir::PrintPiece;
use std::collections::BTreeSet;

const FULL: f64 = 1.0;
/// The size of the smallest edits that are common. A repair of four times that size has half the strength.
const SMALLEST_EDIT: f64 = 2.0;
/// The share of a repair's strength for a line that it changes only to make way for code from another.
const SIDE_EFFECT: f64 = 0.9;
/// The share for each of the two lines that a longer array speaks against: its declaration, and the line that overruns it.
const ROOM_OR_INDEX: f64 = 0.5;
const BY_CHANCE: f64 = 0.5;
const SAME_WORDING: f64 = 0.75;
/// For a print that is only sometimes unwanted or misworded. It is weak, since the fault may lie in a condition that
/// leads to the print.
const OCCASIONAL_MISPRINT: f64 = 0.4;
const WRONG_VALUE: f64 = 0.1;
const OVERFLOW: f64 = 0.5;
const CRASH: f64 = 0.25;
/// For the `malloc` of a block that is overrun, unless it ends within an element. The index is more often wrong.
const OVERRUN: f64 = 0.1;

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
            Evidence::Spectrum,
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

pub(super) fn of_slice(ledger: &mut Ledger, lines: &[u32]) {
    for &line in lines {
        ledger.credit(line, Evidence::Slice, FULL, "The failure depends on it.");
    }
}

pub(super) fn of_runs(ledger: &mut Ledger, survey: &Survey, failure: Option<&Failure>) {
    let places = &ledger.session.places;
    for &name in &survey.uninitialised {
        let reason =
            format!("`{}` is declared here without a value, and is read before it gets one.", places.quote(name));
        ledger.credit(places.range(name).line, Evidence::Warning, FULL, reason);
    }
    for &site in &survey.stuck {
        ledger.credit(
            places.line(site),
            Evidence::Warning,
            FULL,
            "This read does not find what it asks for, and leaves a variable as it was.",
        );
    }
    let program = ledger.session.program;
    for &code in survey.overflows.iter().filter(|&&code| program.is_own(code)) {
        let reason = format!("`{}` overflows on a failing run.", places.quote(code));
        ledger.credit(places.range(code).line, Evidence::Warning, OVERFLOW, reason);
    }
    // A crash in the library is reported at the call, and only that of the run which is shown is known.
    let shown = failure
        .filter(|it| matches!(it.kind, FailureKind::BadIndex | FailureKind::DivisionByZero | FailureKind::Crash));
    let others =
        survey.crashes.iter().filter(|(site, crash)| program.is_own_site(*site) && !matches!(crash, Crash::Thrown(_)));
    for line in shown.map(|failure| failure.at.line).into_iter().chain(others.map(|&(site, _)| places.line(site))) {
        ledger.credit(line, Evidence::Warning, CRASH, "A run crashes here.");
    }
}

/// Credits the lines that made or freed a block with which something goes wrong later.
pub(super) fn of_heap(ledger: &mut Ledger, survey: &Survey) {
    let (program, places) = (ledger.session.program, &ledger.session.places);
    let mut credit = |site, strength, reason: String| {
        if program.is_own_site(site) {
            ledger.credit(places.line(site), Evidence::Warning, strength, reason);
        }
    };
    for &(made, read) in &survey.unset_fields {
        credit(made, FULL, format!("It makes a block whose `{}` is read before it is set.", places.quote(read)));
    }
    for &(site, crash) in &survey.crashes {
        let (blamed, strength, verb, sequel) = match crash {
            Crash::UseAfterFree(block) => (block.freed, FULL, "frees", "then uses"),
            Crash::SecondFree(block) => (block.freed, FULL, "frees", "frees again"),
            Crash::OutsideBlock { made, is_cut, .. } => {
                (made, if is_cut { FULL } else { OVERRUN }, "makes", "overruns")
            }
            _ => continue,
        };
        let user = match program.is_own_site(site) {
            true => format!("line {}", places.line(site)),
            false => "a supporting file".to_owned(),
        };
        credit(blamed, strength, format!("It {verb} a block that {user} {sequel}."));
    }
}

pub(super) fn of_output(ledger: &mut Ledger, survey: &Survey) {
    let (program, places) = (ledger.session.program, &ledger.session.places);
    for (&site, demands) in &survey.misprints.sites {
        let mut credit = |strength, reason: &str| ledger.credit(places.line(site), Evidence::Output, strength, reason);
        if demands.is_stray() {
            credit(FULL, "The tests leave out what it prints. Remove it, or add its text to them.");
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
            credit(if demands.is_misworded() { FULL } else { OCCASIONAL_MISPRINT }, &reason);
        }
    }
    let misworded = Misprints::prints(program)
        .filter(|(site, _)| survey.misprints.sites.get(site).is_some_and(|it| it.is_misworded()));
    for (site, pieces) in misworded {
        let idle = Misprints::prints(program).filter(|(other, _)| !survey.misprints.sites.contains_key(other));
        for (other, _) in idle.filter(|(_, others)| is_worded_alike(pieces, others)) {
            let reason =
                format!("No test runs it, but it has the same text as line {}, which is wrong.", places.line(site));
            ledger.credit(places.line(other), Evidence::Output, SAME_WORDING, reason);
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

/// Credits the lines that repairs edit. A repair is weaker in proportion if there is a smaller one, and all are weaker if
/// even the smallest is big.
pub(super) fn of_repairs(ledger: &mut Ledger, searched: &Searched, survey: &Survey) {
    let Some(smallest) = searched.found.first().map(|mended| f64::from(mended.draft.size())) else { return };
    let lines_that_run = BTreeSet::from_iter(survey.order.iter().map(|&site| listed_line(ledger.session, site)));
    for mended in &searched.found {
        let strength = smallest / f64::from(mended.draft.size()) * (SMALLEST_EDIT / smallest).min(FULL).sqrt();
        for &line in &mended.repair.lines {
            let share = match mended.draft.edits.iter().rfind(|made| made.line == line) {
                Some(made) if made.makes_room => ROOM_OR_INDEX,
                Some(_) => FULL,
                None if lines_that_run.contains(&line) => SIDE_EFFECT,
                None => continue,
            };
            let reason = format!("A small edit here{} {}.", together(&mended.repair.lines, line), searched.achievement);
            ledger.credit(line, Evidence::Repair, strength * share, reason);
        }
        if mended.draft.edits.iter().any(|made| made.makes_room) {
            let overruns = survey
                .crashes
                .iter()
                .filter(|(_, crash)| matches!(crash, Crash::BadIndex { .. } | Crash::OutsideBlock { .. }));
            for &(site, _) in overruns {
                let reason = "It goes past the end of an array. Either its index is wrong, or the array is too short.";
                ledger.credit(ledger.session.places.line(site), Evidence::Repair, strength * ROOM_OR_INDEX, reason);
            }
        }
    }
}

/// Where several lines have a repair of the smallest size, credits the one that runs first. An edit further on may only
/// make up for what has gone wrong before.
pub(super) fn of_earliest_repair(ledger: &mut Ledger, searched: &Searched, survey: &Survey) {
    let Some(smallest) = searched.found.first().map(|mended| mended.draft.size()) else { return };
    let rivals = searched.found.iter().take_while(|mended| mended.draft.size() == smallest);
    // The edits that the runs dictate come first in a draft, and are the same in all of them.
    let lines = BTreeSet::from_iter(rivals.filter_map(|mended| Some(mended.draft.edits.last()?.line)));
    let mut run = survey.order.iter().map(|&site| ledger.session.places.line(site));
    if let Some(first) = run.find(|line| lines.len() > 1 && lines.contains(line)) {
        ledger.credit(first, Evidence::Earliest, FULL, "Of the lines with a repair that small, it runs first.");
    }
}

/// Credits the lines of edits that help without being a repair, and of those that pass but are not believable.
pub(super) fn of_progress(ledger: &mut Ledger, searched: &Searched) {
    for made in searched.fitted.iter().flat_map(|draft| &draft.edits) {
        let reason = format!("An edit here {}, though perhaps by chance.", searched.achievement);
        ledger.credit(made.line, Evidence::Progress, BY_CHANCE, reason);
    }
    for (progress, made) in
        searched.helpful.iter().filter_map(|(progress, draft)| Some((progress, draft.edits.last()?)))
    {
        let effect =
            if progress.mended > 0.0 { "mends a failing test" } else { "brings the failing runs nearer to passing" };
        let cost = if progress.broken > 0.0 { ", but breaks another test" } else { "" };
        let reason = format!("A small edit here ({}) {effect}{cost}.", made.name);
        let strength = f64::midpoint(progress.mended, progress.gain) * (FULL - progress.broken);
        ledger.credit(made.line, Evidence::Progress, strength, reason);
    }
}

pub(super) fn of_diagnoses(ledger: &mut Ledger, diagnoses: &[Diagnosis]) {
    for diagnosis in diagnoses {
        for &line in &diagnosis.lines {
            let reason =
                format!("BugAssist: a change here{} could mend every failing test.", together(&diagnosis.lines, line));
            ledger.credit(line, Evidence::Diagnosis, FULL / diagnosis.lines.len() as f64, reason);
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
            let strength = FULL / path.deviations.len() as f64;
            ledger.credit(deviation.at.line, Evidence::Correction, strength, format!("LocFaults: {}", path.summary));
        }
        for mcs in path.mcs.iter().filter(|mcs| mcs.confirmed) {
            let strength = FULL / mcs.members.len() as f64;
            for member in &mcs.members {
                ledger.credit(member.at.line, Evidence::Correction, strength, format!("LocFaults: {}", mcs.summary));
            }
        }
    }
}
