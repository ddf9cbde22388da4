//! Oracles: which failures each would notice, by proof and on mutants.

mod criteria;
mod findings;
mod matrix;
mod options;
mod survivors;

use super::{Figure, TechniqueView};
use crate::editor::Marks;
use crate::graph::Drawn;
use crate::state::{Analysis, App};
use crate::ui::{Mark, words};
use faultline_api::{Findings, Mutant, OracleOptions, OracleReport, Survival, Technique, View};
use std::collections::BTreeMap;
use yew::prelude::*;

pub(super) const VIEW: TechniqueView = TechniqueView {
    name: "Oracles",
    purpose: "Would the tests notice a fault?",
    needs: "a function with a result, and at best an `ensures` clause or a reference",
    fits: |analysis| !analysis.report.complete || report(analysis).is_some_and(|report| !report.oracles.is_empty()),
    example: "Distance.java",
    lesson: "oracles.md",
    start: || Technique::Oracles(OracleOptions::default()),
    options: options::main,
    more_options: options::more,
    figures: &[
        Figure { name: "Kills", show: |_, analysis| html! { <matrix::Matrix analysis={analysis.clone()} /> } },
        Figure { name: "Power", show: power },
        Figure { name: "Criteria", show: criteria::show },
    ],
    findings: findings::show,
    marks,
    ..TechniqueView::BARE
};

fn report(analysis: &Analysis) -> Option<&OracleReport> {
    let Findings::Oracles(report) = &analysis.report.findings else { return None };
    Some(report)
}

fn chosen_oracle(report: &OracleReport, view: &View) -> usize {
    report.oracles.iter().position(|oracle| oracle.text == view.oracle).unwrap_or(0)
}

fn chosen_mutant<'r>(report: &'r OracleReport, view: &View) -> Option<&'r Mutant> {
    report.mutants.iter().find(|mutant| key(mutant) == view.mutant)
}

/// Names a mutant in a link.
fn key(mutant: &Mutant) -> String {
    let range = mutant.range;
    format!("{}:{}-{}:{} {}", range.line, range.column, range.end_line, range.end_column, mutant.replacement)
}

fn choose_oracle(app: &App, text: &str) -> Callback<()> {
    let text = text.to_owned();
    app.on(move |request, ()| request.view.oracle.clone_from(&text))
}

/// Choosing it again lets it go.
fn choose_mutant(app: &App, mutant: &Mutant) -> Callback<()> {
    let key = key(mutant);
    app.on(move |request, ()| {
        request.view.mutant = if request.view.mutant == key { String::new() } else { key.clone() }
    })
}

fn percent(share: f64) -> String {
    format!("{}%", (share * 100.0).round() as u32)
}

/// A share, as a bar and in figures.
fn bar(share: f64) -> Html {
    html! {
        <span class="oracle-bar">
            <svg aria-hidden="true"><rect width={percent(share)} height="100%" /></svg>
            <span>{ percent(share) }</span>
        </span>
    }
}

fn power(_: &App, analysis: &Analysis) -> Html {
    let Some(report) = report(analysis).filter(|report| !report.graph.nodes.is_empty()) else { return Html::default() };
    html! {
        <section class="oracle-figure">
            <Drawn request={&analysis.request} graph={report.graph.clone()} />
            <footer tabindex="0" role="group" aria-label="How the oracles compare">
                for sentence in &report.comparisons { <p>{ words::with_code(sentence) }</p> }
                <p class="hint">
                    { "An arrow leads to a less powerful oracle. Only complete ones are ranked: one that always fails would win." }
                </p>
            </footer>
        </section>
    }
}

/// The chosen mutant's edit, and the lines on which the chosen oracle lets mutants live.
fn marks(analysis: &Analysis, view: &View, marks: &mut Marks) {
    let Some(report) = report(analysis) else { return };
    let (oracle, chosen, mut by_line) = (chosen_oracle(report, view), chosen_mutant(report, view), BTreeMap::new());
    for mutant in &report.mutants {
        if mutant.fates[oracle].survival.is_some_and(|survival| survival != Survival::Equivalent) {
            *by_line.entry(mutant.line).or_insert(0) += 1;
        }
    }
    for (line, count) in by_line.into_iter().filter(|(line, _)| chosen.is_none_or(|mutant| mutant.line != *line)) {
        marks.gutter(line, Mark::Warning, &words::count(count, "surviving mutant"));
    }
    if let Some(mutant) = chosen {
        let edit = mutant.description.replace('`', "");
        marks.span(mutant.range, Mark::Deviation, &format!("The mutant: {edit}"));
        marks.note(mutant.line, Mark::Deviation, edit);
    }
}
