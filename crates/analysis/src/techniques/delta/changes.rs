//! Finds the fewest changed lines that make a passing version fail, as in Zeller, "Yesterday, My Program Worked" (1999).

use super::MAX_LISTED;
use crate::base::session::{Compilation, Session};
use crate::base::trial::Trial;
use crate::base::words::{counted, listed};
use crate::services::explain;
use crate::services::shrink::{ddmin, pieces};
use faultline_api::{FailureKind, Field, Problem, ShrinkReport, ShrinkTrial, Test, TrialOutcome};
use faultline_exec::Outcome;
use similar::{Algorithm, DiffTag, capture_diff_slices};

/// A line of the reference, of the program, or of both.
struct Row<'a> {
    old: Option<&'a str>,
    new: Option<&'a str>,
    /// In the program. For a line that was removed, it is that of the line after the gap.
    line: u32,
    is_changed: bool,
}

pub(super) fn shrink(session: &Session, failing: &Trial, report: &mut ShrinkReport) -> Result<(), Problem> {
    let refusal = |message: &str| Problem::error(Field::Reference, message);
    let reference = session.reference.filter(|it| it.language() == session.language());
    let reference = reference.ok_or_else(|| {
        refusal("Changes are shrunk from a reference program in the same language. Give a version that passes as the reference.")
    })?;
    let rows = rows(reference.places.source, session.places.source);
    let changes = Vec::from_iter((0..rows.len()).filter(|&row| rows[row].is_changed));
    let kind = report.check.failure.as_ref().map(|failure| failure.kind);
    let outcome = |kept: &[usize]| {
        let is_made = |row: usize| !rows[row].is_changed || kept.iter().any(|&change| changes[change] == row);
        let lines = rows.iter().enumerate().filter_map(|(index, row)| if is_made(index) { row.new } else { row.old });
        run_mixture(session, failing, kind, &Vec::from_iter(lines).join("\n"))
    };
    match outcome(&[]) {
        (TrialOutcome::Passes, _) => {}
        (TrialOutcome::Fails, _) => {
            return Err(refusal("The reference program fails on this input too, so no change is to blame."));
        }
        (TrialOutcome::Unresolved, reason) => {
            return Err(refusal(&format!("The reference program cannot take the program's place, as {reason}.")));
        }
    }
    let units = Vec::from_iter(
        changes.iter().map(|&row| format!("{}{} ", if rows[row].new.is_none() { "−" } else { "" }, rows[row].line)),
    );
    let kept = ddmin(changes.len(), &mut |kept, granularity| {
        session.check_budget().map_err(|exhausted| session.journal.ran_out(exhausted, "shrinking the changes")).ok()?;
        let (outcome, reason) = outcome(kept);
        report.trial_count += 1;
        if report.trials.len() < MAX_LISTED {
            let (input, unit, pieces) = (failing.input.clone(), "changed lines".to_owned(), pieces(&units, kept));
            report.trials.push(ShrinkTrial { input, outcome, reason, unit, granularity, pieces });
        }
        Some(outcome == TrialOutcome::Fails)
    });
    let blamed = || kept.iter().map(|&change| &rows[changes[change]]);
    report.lines = blamed().map(|row| row.line).collect();
    report.lines.dedup();
    let deed = |row: &Row| match (row.old, row.new) {
        (Some(old), None) => format!("removing `{}` before line {}", old, row.line),
        (None, _) => format!("adding line {}", row.line),
        (Some(old), Some(new)) => format!("changing line {} from `{}` to `{}`", row.line, old, new),
    };
    let (all, deeds) = (counted(changes.len(), "changed line"), listed(&Vec::from_iter(blamed().map(deed)), "and"));
    report.summary = format!("Of {all}, {deeds} is enough to make the reference fail.");
    (report.input, report.expect) = (Some(failing.input.clone()), failing.expect.clone());
    Ok(())
}

/// Lines that differ only in their indentation are the same. Within a stretch that differs, lines are paired in order.
fn rows<'a>(old: &'a str, new: &'a str) -> Vec<Row<'a>> {
    let ((_, old), (numbers, new)) = (lines_with_code(old), lines_with_code(new));
    let mut rows = Vec::new();
    for (tag, before, after) in capture_diff_slices(Algorithm::Myers, &old, &new).iter().map(|it| it.as_tag_tuple()) {
        for offset in 0..before.len().max(after.len()) {
            let line = numbers.get((after.start + offset).min(after.end)).or(numbers.last()).copied().unwrap_or(1);
            let (old, new) = (old[before.clone()].get(offset).copied(), new[after.clone()].get(offset).copied());
            rows.push(Row { old, new, line, is_changed: tag != DiffTag::Equal });
        }
    }
    rows
}

/// Their numbers and their texts. An empty line or a comment would otherwise be paired with a statement.
fn lines_with_code(source: &str) -> (Vec<u32>, Vec<&str>) {
    let is_comment = |text: &str| {
        let inside = text
            .strip_prefix("//")
            .or_else(|| text.strip_prefix("/*")?.strip_suffix("*/").filter(|it| !it.contains("*/")));
        inside.is_some_and(|inside| !inside.trim_start().starts_with('@'))
    };
    (1..)
        .zip(faultline_api::source_lines(source).map(str::trim))
        .filter(|(_, text)| !text.is_empty() && !is_comment(text))
        .unzip()
}

/// Lines move from one mixture to another, so a failure need only be of the same kind.
fn run_mixture(session: &Session, failing: &Trial, kind: Option<FailureKind>, source: &str) -> (TrialOutcome, String) {
    let unresolved = |reason: &str| (TrialOutcome::Unresolved, reason.to_owned());
    let Ok(compilation) = Compilation::of_variant(session, source) else { return unresolved("it does not compile") };
    let mixture = Session::new(session.request, &compilation, session.journal, None);
    let test = Test { input: failing.input.clone(), expect: failing.expect.clone(), ..Test::default() };
    let Ok(trial) = mixture.trial(test) else { return unresolved("the input does not fit it") };
    let mut machine = mixture.start(&trial.case, None);
    let outcome = machine.run_quickly(&mut ());
    session.charge(machine.steps());
    match outcome {
        Outcome::Passed => (TrialOutcome::Passes, String::new()),
        Outcome::Failed(failure) if Some(explain::kind(&machine, failure)) == kind => {
            (TrialOutcome::Fails, String::new())
        }
        Outcome::Failed(_) => unresolved("it fails otherwise"),
        _ => unresolved("the run could not be finished"),
    }
}
