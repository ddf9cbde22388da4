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
        refusal("Changes are shrunk from a reference program in the same language: a version that passes.")
    })?;
    let rows = rows(reference.places.source, session.places.source);
    let changes = Vec::from_iter((0..rows.len()).filter(|&row| rows[row].is_changed));
    let kind = report.check.failure.as_ref().map(|failure| failure.kind);
    let outcome = |kept: &[usize]| {
        let is_made = |row: usize| !rows[row].is_changed || kept.iter().any(|&change| changes[change] == row);
        let lines = rows.iter().enumerate().filter_map(|(index, row)| if is_made(index) { row.new } else { row.old });
        run_mixture(session, failing, kind, &Vec::from_iter(lines).join("\n"))
    };
    if outcome(&[]).0 != TrialOutcome::Passes {
        return Err(refusal("The reference program does not pass on this input, so no change is to blame."));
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
        (Some(old), None) => format!("removing `{}` before line {}", old.trim(), row.line),
        (None, _) => format!("adding line {}", row.line),
        _ => format!("changing line {}", row.line),
    };
    let (all, deeds) = (counted(changes.len(), "changed line"), listed(&Vec::from_iter(blamed().map(deed)), "and"));
    report.summary = format!("Of {all}, {deeds} is enough to make the reference fail.");
    (report.input, report.expect) = (Some(failing.input.clone()), failing.expect.clone());
    Ok(())
}

/// Lines that differ only in their indentation are the same. Within a stretch that differs, lines are paired in order.
fn rows<'a>(old: &'a str, new: &'a str) -> Vec<Row<'a>> {
    let [old, new] = [old, new].map(|source| Vec::from_iter(source.lines()));
    let [bare_old, bare_new] = [&old, &new].map(|lines| Vec::from_iter(lines.iter().map(|line| line.trim())));
    let mut rows = Vec::new();
    for (tag, before, after) in
        capture_diff_slices(Algorithm::Myers, &bare_old, &bare_new).iter().map(|it| it.as_tag_tuple())
    {
        for offset in 0..before.len().max(after.len()) {
            let line = (after.start + offset).min(after.end).min(new.len().saturating_sub(1)) as u32 + 1;
            let (old, new) = (old[before.clone()].get(offset).copied(), new[after.clone()].get(offset).copied());
            let is_blank = [old, new].iter().flatten().all(|text| text.trim().is_empty());
            rows.push(Row { old, new, line, is_changed: tag != DiffTag::Equal && !is_blank });
        }
    }
    rows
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
