//! The suspects and the chosen path, in the editor.

use super::likeliest::SHOWN_AT_FIRST;
use super::{report, selection::Selection};
use crate::editor::Marks;
use crate::state::Analysis;
use crate::ui::Mark;
use crate::views::options::Options;
use crate::views::verdict;
use faultline_api::{LocateOptions, LocateReport, Ranked, View};
use std::collections::BTreeSet;

pub(super) fn draw(analysis: &Analysis, view: &View, marks: &mut Marks) {
    for &line in LocateOptions::of(&analysis.request).iter().flat_map(|options| &options.trust) {
        marks.gutter(line, Mark::Trusted, "Trusted: never blamed. Click to suspect it again.");
        marks.shade(line, Mark::Trusted, 0.25);
    }
    let Some(report) = report(analysis) else { return };
    let Some(selection) = Selection::of(report, view) else { return };
    if let Some(failure) = &report.check.failure {
        verdict::mark_failure(failure, marks);
    }
    for &line in report.paths.iter().take(1).flat_map(|failing| &failing.lines) {
        marks.gutter(line, Mark::Path, "On the failing path");
    }
    // Until the user chooses a path, the one on show is only the first of several, and must not look like the answer.
    let is_chosen = view.path.is_some() || view.mcs.is_some() || view.reveal.is_some() || report.steered.is_some();
    let members = selection.members();
    let deviated = selection.deviations.iter().map(|it| (&it.at, Mark::Deviation, "Deviated: sent the other way"));
    let corrected = members.iter().map(|it| (&it.at, Mark::Mcs, "In a minimal correction set"));
    let mut marked = BTreeSet::new();
    for (at, mark, title) in deviated.chain(corrected) {
        marked.insert(at.line);
        if is_chosen { marks.span(at.range(), mark, title) } else { marks.gutter(at.line, mark, title) }
    }
    for member in selection.chosen.iter().flat_map(|set| &set.members) {
        marks.note(member.at.line, Mark::Mcs, format!("{}: {} → {}", member.target, member.was, member.value));
    }
    if view.reveal.is_none() {
        suspects(report, &marked, marks);
    }

    let first_member = members.first().map(|member| member.at.line);
    let last_deviation = selection.deviations.last().map(|deviation| deviation.at.line);
    let on_path = first_member.filter(|_| selection.chosen.is_some()).or(last_deviation).or(first_member);
    let likeliest = view.line.or(likeliest(report).first().map(|ranked| ranked.line));
    if let Some(line) = likeliest.filter(|_| !is_chosen).or(on_path) {
        marks.scroll_to(line);
    }
}

fn likeliest(report: &LocateReport) -> &[Ranked] {
    let ranking = report.likeliest.as_ref().map_or(&[][..], |likeliest| &likeliest.ranking);
    &ranking[..ranking.len().min(SHOWN_AT_FIRST)]
}

/// Tints the likeliest lines, and gives a mark to every suspect that has none yet.
fn suspects(report: &LocateReport, marked: &BTreeSet<u32>, marks: &mut Marks) {
    let likeliest = likeliest(report);
    for ranked in likeliest {
        marks.shade(ranked.line, Mark::Suspect, (ranked.score.0 / likeliest[0].score.0).powi(2));
    }
    for ranked in likeliest.iter().chain(&report.ranking).filter(|ranked| !marked.contains(&ranked.line)) {
        marks.gutter(ranked.line, Mark::Suspect, "A suspect, though not on the path that is shown");
    }
}
