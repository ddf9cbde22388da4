//! The spectrum of tests: which lines each one runs.

use crate::base::session::Session;
use crate::base::trial::Trial;
use crate::services::explain;
use faultline_api::{CoveringRun, Element, Spectrum};
use faultline_exec::{Event, Limits, Machine, Outcome};
use faultline_ir::{Instr, Role, Site, SiteId, SiteKind};
use std::collections::BTreeSet;

/// The statements and conditions that do something. Contracts, closing braces and bare declarations do not,
/// and a nondeterministic value is only part of its statement.
pub(super) fn executable_sites(session: &Session) -> BTreeSet<SiteId> {
    let program = session.program;
    let is_bare = |instr: &&Instr| matches!(instr, Instr::Declare { zeroed: false, .. } | Instr::Nondet { .. });
    let blocks = program.functions.values().flat_map(|function| function.blocks.values());
    let sites = blocks.flat_map(|block| {
        block.instrs.iter().filter(|instr| !is_bare(instr)).map(Instr::site).chain(block.terminator.site())
    });
    let does_something = |site: &Site| {
        let is_annotation = matches!(site.kind, SiteKind::Ghost | SiteKind::Bookkeeping) || site.kind.is_contract();
        site.kind != SiteKind::End
            && !is_annotation
            && program.is_own(site.span)
            && program.functions[site.function].role == Role::Code
    };
    sites.filter(|&site| does_something(&program.sites[site])).collect()
}

/// The lines that have an executable site, in increasing order.
pub(crate) fn executable_lines(session: &Session) -> Vec<u32> {
    let lines: BTreeSet<_> = executable_sites(session).into_iter().map(|site| session.places.line(site)).collect();
    lines.into_iter().collect()
}

/// Runs the trials, until the budget runs out, and records the lines that each covers. A trial that the precondition
/// excludes says nothing about the program, and is left out.
pub(crate) fn of_trials(session: &Session, trials: &[Trial]) -> Spectrum {
    of_runs(session, &Vec::from_iter(trials.iter().map(|trial| (trial, session.limits().steps))))
}

/// The same, with a limit on steps for each trial.
pub(crate) fn of_runs(session: &Session, trials: &[(&Trial, u64)]) -> Spectrum {
    let (journal, lines, sites) = (session.journal, executable_lines(session), executable_sites(session));
    let texts: Vec<_> = faultline_api::source_lines(session.places.source).collect();
    let element =
        |&line: &u32| Element { line, text: texts.get(line as usize - 1).unwrap_or(&"").trim_end().to_owned() };
    let row = |site| lines.binary_search(&session.places.line(site)).ok().filter(|_| sites.contains(&site));
    let rows: Vec<_> = session.program.sites.keys().map(row).collect();
    let (mut runs, mut excluded) = (Vec::new(), 0);
    for (done, &(trial, steps)) in trials.iter().enumerate() {
        if let Err(exhausted) = session.check_budget() {
            journal.ran_out(exhausted, &format!("running test {} of {}", done + 1, trials.len()));
            break;
        }
        journal.progress(|| "Running the tests".to_owned(), done as u64, Some(trials.len() as u64));
        let mut machine = session.interpreter.start(session.entry, &trial.case, Limits { steps, ..session.limits() });
        let mut covered = vec![false; lines.len()];
        let outcome = machine.run_covering(&mut |event, _: &Machine| {
            if let Event::Step(at) = event
                && let Some(row) = rows[at.site.as_u32() as usize]
            {
                covered[row] = true;
            }
        });
        session.charge(machine.steps());
        match outcome {
            Outcome::Passed | Outcome::Failed(_) => runs.push(CoveringRun {
                name: trial.name.clone(),
                passed: outcome == Outcome::Passed,
                input: Some(trial.input.to_string()),
                covers: (0..).zip(covered).filter_map(|(row, covered)| covered.then_some(row)).collect(),
            }),
            Outcome::TooLarge(limit) => journal.cut(explain::too_large(session, &machine, limit)),
            Outcome::Excluded(_) | Outcome::Cut => excluded += 1,
        }
    }
    if excluded > 0 {
        journal.note(format!("Tests that break the precondition or an assumption are left out: {excluded} of them."));
    }
    Spectrum { elements: lines.iter().map(element).collect(), runs }
}
