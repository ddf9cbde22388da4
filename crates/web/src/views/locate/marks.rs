//! The chosen path, in the editor.

use super::{report, selection::Selection};
use crate::editor::Marks;
use crate::state::Analysis;
use crate::ui::Mark;
use crate::views::options::Options;
use crate::views::verdict;
use faultline_api::{LocateOptions, View};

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
    for deviation in selection.deviations {
        marks.span(deviation.at.range(), Mark::Deviation, "Deviated: sent the other way");
    }
    let members = selection.members();
    let first_member = members.first().map(|member| &member.at);
    let last_deviation = selection.deviations.last().map(|deviation| &deviation.at);
    if let Some(at) = first_member.filter(|_| selection.chosen.is_some()).or(last_deviation).or(first_member) {
        marks.scroll_to(at.line);
    }
    for member in members {
        marks.span(member.at.range(), Mark::Mcs, "In a minimal correction set");
    }
    for member in selection.chosen.iter().flat_map(|set| &set.members) {
        marks.note(member.at.line, Mark::Mcs, format!("{}: {} → {}", member.target, member.was, member.value));
    }
}
