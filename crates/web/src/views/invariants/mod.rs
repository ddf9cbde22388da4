//! Invariants: what the runs suggest is always true, and what the solver says to that.

mod findings;
mod options;
mod rounds;
mod row;

use super::{Figure, TechniqueView};
use crate::editor::Marks;
use crate::state::Analysis;
use crate::ui::Mark;
use faultline_api::{Findings, Invariant, InvariantOptions, InvariantReport, InvariantStatus, Technique, View};
use std::collections::BTreeMap;

pub(super) const VIEW: TechniqueView = TechniqueView {
    name: "Invariants",
    purpose: "What is always true of it?",
    needs: "a function that can be run on many inputs",
    fits: |analysis| report(analysis).is_some_and(|report| report.invariants.len() + report.claims.len() > 0),
    example: "Total.java",
    lesson: "invariants.md",
    top_level: true,
    start: || Technique::Invariants(InvariantOptions::default()),
    options: options::main,
    more_options: options::more,
    figures: &[Figure { name: "Rounds", show: rounds::show }],
    findings: findings::show,
    marks,
    follow_edit: options::follow_edit,
    ..TechniqueView::BARE
};

fn report(analysis: &Analysis) -> Option<&InvariantReport> {
    let Findings::Invariants(report) = &analysis.report.findings else { return None };
    Some(report)
}

fn verdict(status: InvariantStatus) -> (Mark, &'static str) {
    match status {
        InvariantStatus::Proved => (Mark::Pass, "proved"),
        InvariantStatus::Refuted => (Mark::Fail, "refuted"),
        InvariantStatus::HoldsWithinBound => (Mark::Warning, "holds within the bound"),
        InvariantStatus::Unknown => (Mark::Warning, "unknown"),
    }
}

/// Each point's line shows its first invariant, and its marks list them all.
fn marks(analysis: &Analysis, _: &View, marks: &mut Marks) {
    let Some(report) = report(analysis) else { return };
    let mut by_line = BTreeMap::<u32, Vec<&Invariant>>::new();
    for invariant in report.claims.iter().chain(&report.invariants) {
        by_line.entry(invariant.line).or_default().push(invariant);
    }
    for (line, invariants) in by_line {
        for mark in [Mark::Pass, Mark::Warning, Mark::Fail] {
            let alike = invariants.iter().filter(|it| verdict(it.status).0 == mark);
            let texts: Vec<_> = alike.map(|it| format!("{} ({})", it.text, verdict(it.status).1)).collect();
            if !texts.is_empty() {
                marks.gutter(line, mark, &texts.join("\n"));
            }
        }
        let (first, (mark, word)) = (invariants[0], verdict(invariants[0].status));
        marks.note(line, mark, format!("{}: {word}", first.text));
    }
}
