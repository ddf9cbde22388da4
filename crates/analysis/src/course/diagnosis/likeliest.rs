//! LocFaults for a person: its findings first, and then the few lines that all the evidence makes likeliest.

use super::diagnose_within;
use crate::Refusable;
use crate::base::session::Session;
use crate::services::check;
use crate::techniques::locfaults;
use faultline_api::{DiagnoseReport, Likeliest, LocateOptions, LocateReport};

/// What the search for repairs may spend here, which is about a second. The diagnosis alone gives it longer.
const REPAIR_WORK: u64 = 25_000_000;

pub(crate) fn locate(session: &Session, options: &LocateOptions) -> Refusable<LocateReport> {
    let checked = check::failure_to_explain(session)?;
    if !options.with_likeliest || checked.failing.is_none() {
        return locfaults::explain(session, options, checked);
    }
    let report = locfaults::explain(session, options, checked.clone())?;
    locfaults::show_now(session, &report);
    let diagnose =
        || session.aside(session.request, session.budget().clone(), |it| diagnose_within(it, checked, REPAIR_WORK));
    let diagnosed = session.journal.stage("Other evidence", diagnose);
    let likeliest = Likeliest { cut: diagnosed.cut, ..untrusted(diagnosed.result?, &options.trust) };
    Ok(LocateReport { likeliest: Some(likeliest), ..report })
}

fn untrusted(diagnosed: DiagnoseReport, trusted: &[u32]) -> Likeliest {
    let DiagnoseReport { mut ranking, mut suspects, mut repairs, output, .. } = diagnosed;
    ranking.retain(|ranked| !trusted.contains(&ranked.line));
    suspects.retain(|suspect| !trusted.contains(&suspect.line));
    repairs.retain(|repair| repair.lines.iter().all(|line| !trusted.contains(line)));
    Likeliest { ranking, suspects, repairs, output, cut: None }
}
