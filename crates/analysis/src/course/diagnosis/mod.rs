//! "Where is my bug?": every technique's evidence in one ranking, and the techniques side by side.

mod compare;
mod evidence;
mod intricacy;
mod ledger;
mod likeliest;
mod methods;
mod weights;

pub(crate) use compare::compare;
pub(crate) use likeliest::locate;
pub(crate) use methods::beside_locfaults;

use crate::Refusable;
use crate::base::order::Order;
use crate::base::session::Session;
use crate::base::trial::Checked;
use crate::services::bench::{Bench, Subject};
use crate::services::{check, printout};
use crate::techniques::repair::{self, Survey};
use crate::techniques::{bugassist, slicing, spectrum};
use faultline_api::{BugAssistOptions, DiagnoseReport, Findings, Spectrum};
use faultline_solver::Exhausted;
use ledger::Ledger;

/// What each technique may spend. Work, unlike time, gives the same answer on every machine.
const REPAIR_WORK: u64 = 120_000_000;
const SOLVER_WORK: u64 = 4_000_000;
/// How far a run that is known not to end is followed, to see which lines it covers.
const ENDLESS_STEPS: u64 = 200_000;

/// Ranks the lines by the evidence of all the techniques. A teacher's report uses this for each submission too.
pub(crate) fn diagnose(session: &Session) -> Refusable<DiagnoseReport> {
    diagnose_within(session, check::failure_to_explain(session)?, REPAIR_WORK)
}

fn diagnose_within(session: &Session, checked: Checked, repair_work: u64) -> Refusable<DiagnoseReport> {
    let Subject { checked, mut bench } = Subject::of(session, checked)?;
    let mut report = DiagnoseReport {
        check: checked.report.clone(),
        ranking: Vec::new(),
        suspects: Vec::new(),
        output: None,
        repairs: Vec::new(),
        methods: Vec::new(),
    };
    let mut ledger = Ledger::new(&bench);
    let show = |ledger: &Ledger, report: &mut DiagnoseReport| {
        (report.ranking, report.suspects) = ledger.ranking();
        session.stream(|| Findings::Diagnose(Box::new(report.clone())));
    };

    let survey = Survey::new(&bench, session);
    evidence::of_spectrum(&mut ledger, &cover(session, &bench, ENDLESS_STEPS));
    evidence::of_slice(&mut ledger, &slice(session, &bench));
    evidence::of_runs(&mut ledger, &survey, report.check.failure.as_ref());
    evidence::of_heap(&mut ledger, &survey);
    evidence::of_output(&mut ledger, &survey);
    let shown = checked.failing.as_ref().and_then(|trial| bench.failing().find(|entry| entry.trial.case == trial.case));
    report.output = shown.and_then(|entry| printout::difference(session, &entry.trial.case, entry.limits));
    show(&ledger, &mut report);

    let searched = repair::search(&mut bench, &session.budget().share(2, 3).limit_work(repair_work));
    evidence::of_repairs(&mut ledger, &searched, &survey);
    evidence::of_earliest_repair(&mut ledger, &searched, &survey);
    evidence::of_progress(&mut ledger, &searched);
    match searched.exhausted {
        Some(Exhausted::Time) => session.journal.ran_out(Exhausted::Time, "trying edits"),
        Some(_) => session.journal.note("Not every edit was tried. The repair technique goes on for longer."),
        None => {}
    }
    let mut found = searched.found;
    report.repairs = found.iter().map(|mended| mended.repair.clone()).collect();
    show(&ledger, &mut report);

    if checked.failing.is_some() {
        let budget = session.budget().share(1, 2).limit_work(SOLVER_WORK);
        let diagnosed = bugassist::diagnose(&bench, &BugAssistOptions::default(), true, &budget);
        evidence::of_diagnoses(&mut ledger, &diagnosed.diagnoses);
        report.methods.push(methods::of_bugassist(&diagnosed));
        let located = methods::locfaults(session, &checked, session.budget().share(1, 2).limit_work(SOLVER_WORK));
        if let Ok(found) = &located.result {
            evidence::of_paths(&mut ledger, found);
        }
        report.methods.push(methods::of_locfaults(&located));
    }
    show(&ledger, &mut report);
    // Among repairs of one size, that of the likeliest line comes first.
    let place = |line: &u32| report.ranking.iter().position(|ranked| ranked.line == *line);
    found.order_by_key(|mended| (mended.draft.size(), mended.repair.lines.iter().filter_map(place).min()));
    report.repairs = found.into_iter().map(|mended| mended.repair).collect();
    Ok(report)
}

fn cover(session: &Session, bench: &Bench, endless_steps: u64) -> Spectrum {
    let most = session.limits().steps;
    let runs = bench.entries.iter().map(|it| (&it.trial, if it.is_endless() { most.min(endless_steps) } else { most }));
    spectrum::of_runs(session, &Vec::from_iter(runs))
}

/// The lines of the quickest failing run's relevant slice. There are none if that run is too long to trace.
fn slice(session: &Session, bench: &Bench) -> Vec<u32> {
    let sliced = |aside: &Session| {
        let quickest = bench.failing().next()?;
        slicing::of_known_failure(aside, &quickest.trial.case, quickest.is_endless())
    };
    session.aside(session.request, session.budget().share(1, 4), sliced).result.unwrap_or_default().lines
}
