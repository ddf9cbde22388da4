//! BugAssist (Jose and Majumdar, PLDI 2011), with CFaults' many tests (Orvalho, Janota and Manquinho, FM 2024).
//!
//! The whole unfolded program is one formula, in which each line has a selector. A diagnosis is a minimal set of
//! selectors to turn off so that every failing test can pass.

mod export;
mod maxsat;
mod search;
mod selectors;
mod tree;

pub(crate) use export::export;
pub(crate) use search::{Diagnosed, diagnose};

use crate::Refusable;
use crate::base::order::Order;
use crate::base::session::Session;
use crate::base::trial::Checked;
use crate::services::bench::Subject;
use crate::services::{bound, check};
use faultline_api::{BugAssistOptions, BugAssistReport, Diagnosis, Findings, Method, Ranked, Score};
use std::collections::BTreeMap;

/// Runs BugAssist. `compare` describes its diagnoses beside what other techniques find on the failing trial. The caller
/// hands that in, since one technique may not use another.
pub(crate) fn bugassist(
    session: &Session,
    options: &BugAssistOptions,
    compare: fn(&Session, &Checked, &Diagnosed) -> Vec<Method>,
) -> Refusable<BugAssistReport> {
    check::warn_of_missing_lines(session, &options.trust);
    let Subject { checked, bench } = Subject::new(session)?;
    let check = checked.report.clone();
    let mut report = BugAssistReport { check, diagnoses: Vec::new(), ranking: Vec::new(), methods: Vec::new() };
    let Some(trial) = &checked.failing else { return Ok(report) };
    let needed = bench.failing().find(|entry| entry.trial.case == trial.case).and_then(|entry| entry.bound_needed);
    bound::refuse_too_small(session.request.unwind, needed)?;
    let show = |diagnoses: Vec<Diagnosis>| {
        let so_far = || BugAssistReport { ranking: ranking(&diagnoses), diagnoses, ..report.clone() };
        session.stream(|| Findings::BugAssist(Box::new(so_far())));
    };
    // A search that takes all its time still leaves some for the comparison.
    let diagnosed = search::diagnose_in_view(&bench, options, false, &session.budget().share(19, 20), Some(&show));
    if let Some(cut) = &diagnosed.cut {
        session.journal.cut(cut);
    }
    if !session.request.wrap_around {
        session.journal.note("New values that would overflow are left out. Turn on wrap-around to allow them.");
    }
    report.methods = compare(session, &checked, &diagnosed);
    Ok(BugAssistReport { ranking: diagnosed.ranking(), diagnoses: diagnosed.diagnoses, ..report })
}

impl Diagnosed {
    pub(crate) fn ranking(&self) -> Vec<Ranked> {
        ranking(&self.diagnoses)
    }
}

/// Ranks the lines. A line whose smallest diagnosis has `n` members scores `1 / n`.
fn ranking(diagnoses: &[Diagnosis]) -> Vec<Ranked> {
    let mut sizes = BTreeMap::new();
    for diagnosis in diagnoses {
        for &line in &diagnosis.lines {
            sizes.entry(line).or_insert(diagnosis.lines.len());
        }
    }
    let mut lines: Vec<_> = sizes.into_iter().collect();
    lines.order_by_key(|&(_, size)| size);
    lines.into_iter().map(|(line, size)| Ranked { line, score: Score(1.0 / size as f64) }).collect()
}
