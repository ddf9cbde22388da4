//! Rank: the lines that failing runs cover more than passing runs do.

mod findings;
mod matrix;
mod options;
pub(super) mod scored;
mod tree;

use super::{Figure, TechniqueView};
use crate::editor::Marks;
use crate::state::Analysis;
use crate::ui::Mark;
use faultline_api::{Findings, RankOptions, RankReport, Ranked, Score, Technique, View};
use yew::prelude::*;

pub(super) const VIEW: TechniqueView = TechniqueView {
    name: "Rank",
    purpose: "Which lines do the failing tests have in common?",
    needs: "some runs that fail and some that pass: tests, or a contract to judge inputs by",
    fits: super::fails,
    asks_for_tests: true,
    example: "Mid.c",
    lesson: "spectrum.md",
    top_level: true,
    start: || Technique::Rank(RankOptions::default()),
    options: options::main,
    more_options: options::more,
    figures: &[
        Figure { name: "Spectrum", show: |_, analysis| spectrum(analysis) },
        Figure { name: "Tree", show: tree::show },
    ],
    findings: |_, analysis| html! { <findings::Suspects analysis={analysis.clone()} /> },
    marks,
    on_line: Some(options::toggle_faulty),
    follow_edit: |request, lines| {
        let faulty = &mut request.view.scoring.faulty;
        *faulty = faulty.iter().filter_map(|&line| lines.follow(line)).collect();
    },
    ..TechniqueView::BARE
};

pub(super) fn spectrum(analysis: &Analysis) -> Html {
    html! { <matrix::Matrix analysis={analysis.clone()} /> }
}

fn report(analysis: &Analysis) -> Option<&RankReport> {
    let Findings::Rank(report) = &analysis.report.findings else { return None };
    Some(report)
}

/// How dark a score is drawn, from 0 to 1. The scale has one hue, so it reads the same without colour vision.
fn heat(Score(score): Score, ranking: &[Ranked]) -> f64 {
    let best = ranking.iter().map(|ranked| ranked.score.0).find(|score| score.is_finite()).unwrap_or(1.0);
    let room = if ranking.first().is_some_and(|first| first.score.0.is_infinite()) { 0.6 } else { 1.0 };
    match score {
        f64::INFINITY => 1.0,
        ..=0.0 => 0.0,
        _ => room * (score / best).min(1.0).powi(3),
    }
}

/// The same in the style sheet's five steps, since the security policy forbids inline styles.
pub(super) fn tint(score: Score, ranking: &[Ranked]) -> String {
    ((heat(score, ranking) * 5.0).round() as u8).to_string()
}

fn marks(analysis: &Analysis, view: &View, marks: &mut Marks) {
    let Some(report) = report(analysis) else { return };
    let scores = report.spectrum.scores(&view.scoring);
    mark_scores(&scores.ranking, marks);
    for &line in &view.scoring.faulty {
        marks.gutter(line, Mark::Fail, "Marked as the real fault. Click to unmark it.");
    }
}

pub(super) fn mark_scores(ranking: &[Ranked], marks: &mut Marks) {
    for ranked in ranking.iter().filter(|ranked| ranked.score.0 > 0.0) {
        marks.shade(ranked.line, Mark::Mcs, heat(ranked.score, ranking));
        marks.note(ranked.line, Mark::Pass, ranked.score.rounded(2));
    }
}
