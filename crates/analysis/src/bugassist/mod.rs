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
use crate::diagnosis::methods;
use crate::repair::Subject;
use crate::session::Session;
use faultline_api::{BugAssistOptions, BugAssistReport, Field, Problem, Ranked, Score};
use std::collections::BTreeMap;

/// What LocFaults may spend, to be shown alongside.
const LOCFAULTS_WORK: u64 = 20_000_000;

pub(crate) fn bugassist(session: &Session, options: &BugAssistOptions) -> Refusable<BugAssistReport> {
    let Subject { check, failing, bench } = Subject::new(session)?;
    let mut report = BugAssistReport { check, diagnoses: Vec::new(), ranking: Vec::new(), methods: Vec::new() };
    let Some(trial) = failing else { return Ok(report) };
    let needed = bench.failing().find(|entry| entry.trial.case == trial.case).and_then(|entry| entry.bound_needed);
    if let Some((given, needed)) = session.request.unwind.zip(needed).filter(|(given, needed)| given < needed) {
        let message = format!("A bound of {given} is too small: the failing run needs {needed}.");
        return Err(Problem::error(Field::Unwind, message)
            .with_help(format!("Raise the bound to {needed} or more, or leave it out."))
            .into());
    }
    let diagnosed = diagnose(&bench, options, false, session.budget());
    if let Some(cut) = &diagnosed.cut {
        session.journal.cut(cut);
    }
    if !session.request.wrap_around {
        session.journal.note("New values that would overflow are left out. Turn on wrap-around to allow them.");
    }
    let located = methods::locfaults(session, &trial, session.budget().share(1, 2).limit_work(LOCFAULTS_WORK));
    report.methods = vec![methods::of_bugassist(&diagnosed), methods::of_locfaults(&located)];
    Ok(BugAssistReport { ranking: diagnosed.ranking(), diagnoses: diagnosed.diagnoses, ..report })
}

impl Diagnosed {
    /// A line scores the reciprocal of the size of its smallest diagnosis.
    pub(crate) fn ranking(&self) -> Vec<Ranked> {
        let mut sizes = BTreeMap::new();
        for diagnosis in &self.diagnoses {
            for &line in &diagnosis.lines {
                sizes.entry(line).or_insert(diagnosis.lines.len());
            }
        }
        let mut lines: Vec<_> = sizes.into_iter().collect();
        lines.sort_by_key(|&(_, size)| size);
        lines.into_iter().map(|(line, size)| Ranked { line, score: Score(1.0 / size as f64) }).collect()
    }
}
