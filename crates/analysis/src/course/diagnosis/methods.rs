//! Runs LocFaults as one technique among several, and summarises the findings of LocFaults and of BugAssist.

use crate::Refusable;
use crate::base::session::{Aside, Session};
use crate::base::trial::Checked;
use crate::base::words::counted;
use crate::techniques::bugassist::Diagnosed;
use crate::techniques::locfaults;
use faultline_api::{Diagnosis, LocateOptions, LocateReport, Method, when};
use faultline_solver::Budget;
use std::collections::BTreeSet;

const MAX_FINDINGS: usize = 8;
/// What LocFaults may spend when it is only shown beside BugAssist.
const LOCFAULTS_WORK: u64 = 20_000_000;

/// Summarises BugAssist's diagnoses, and beside them what LocFaults finds on the same failing trial.
pub(crate) fn beside_locfaults(session: &Session, checked: &Checked, diagnosed: &Diagnosed) -> Vec<Method> {
    let located = locfaults(session, checked, session.budget().share(1, 2).limit_work(LOCFAULTS_WORK));
    vec![of_bugassist(diagnosed), of_locfaults(&located)]
}

/// Runs LocFaults, with its default options, on the failure that a check has found.
pub(crate) fn locfaults(session: &Session, checked: &Checked, budget: Budget) -> Aside<Refusable<LocateReport>> {
    let work = |aside: &Session| locfaults::explain(aside, &LocateOptions::default(), checked.clone());
    session.journal.stage("LocFaults", || session.aside(session.request, budget, work))
}

pub(crate) fn of_locfaults(located: &Aside<Refusable<LocateReport>>) -> Method {
    let (paths, ranking) =
        located.result.as_ref().map_or((&[][..], &[][..]), |report| (&report.paths, &report.ranking));
    let mut lines: Vec<_> = ranking.iter().map(|ranked| ranked.line).collect();
    lines.sort_unstable();
    let findings = paths.iter().take(MAX_FINDINGS).map(|path| {
        let set = |mcs: &faultline_api::Mcs| {
            format!("{{{}}}", mcs.members.iter().map(|member| member.at.to_string()).collect::<Vec<_>>().join(", "))
        };
        // Sets that differ only in their calls are written alike, so each is listed once.
        let mut seen = BTreeSet::new();
        let mut distinct = path.mcs.iter().map(set).filter(|text| seen.insert(text.clone()));
        let sets: Vec<_> = distinct.by_ref().take(MAX_FINDINGS).collect();
        let more = if distinct.next().is_some() { ", …" } else { "" };
        let when = when(path.deviations.iter().map(|deviation| &deviation.at));
        let summary = when.map_or_else(|| path.summary.clone(), |when| format!("{} {when}", path.summary));
        if sets.is_empty() { summary } else { format!("{summary} Correction sets: {}{more}", sets.join(", ")) }
    });
    Method {
        name: "LocFaults".to_owned(),
        lines,
        findings: findings.collect(),
        size: format!("{} of one test, a formula each", counted(paths.len(), "path")),
        milliseconds: located.milliseconds,
        cut: why_cut(located),
    }
}

pub(crate) fn of_bugassist(diagnosed: &Diagnosed) -> Method {
    let mut lines: Vec<_> = diagnosed.ranking().iter().map(|ranked| ranked.line).collect();
    lines.sort_unstable();
    let groups = diagnosed.diagnoses.chunk_by(|a, b| a.lines.len() == b.lines.len()).map(|group| {
        let sets: Vec<_> = group.iter().take(MAX_FINDINGS).map(Diagnosis::in_words).collect();
        let more =
            if group.len() > sets.len() { format!("; or {} more", group.len() - sets.len()) } else { String::new() };
        format!("Changing {} could be enough: {}{more}.", counted(group[0].lines.len(), "line"), sets.join("; "))
    });
    let (copies, failing) = (diagnosed.copies.0, counted(diagnosed.copies.1, "failing test"));
    Method {
        name: "BugAssist".to_owned(),
        lines,
        findings: groups.collect(),
        size: match copies {
            0 => format!("{}, each tried alone on {failing}", counted(diagnosed.selectors, "selector")),
            _ => format!(
                "{} and {}, in copies for {copies} of {failing}",
                counted(diagnosed.terms, "term"),
                counted(diagnosed.selectors, "selector"),
            ),
        },
        milliseconds: diagnosed.milliseconds,
        cut: diagnosed.cut.clone(),
    }
}

/// Why a technique did not finish: either its budget ran out, or it refused the request.
pub(super) fn why_cut<T>(aside: &Aside<Refusable<T>>) -> Option<String> {
    let refusal = aside.result.as_ref().err().and_then(|problems| problems.first());
    aside.cut.clone().or(refusal.map(|problem| problem.message.clone()))
}
