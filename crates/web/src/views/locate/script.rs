//! The order in which a lecture reveals the findings, as the paper builds them up: the failing path, each attempt, each
//! MCS. A link counts these steps, so their numbers must stay as they are.

use super::selection::Selection;
use faultline_api::{Attempt, LocateReport, Path};
use std::mem::discriminant;

/// Of a long run of sets, or of rejected attempts, this many get a key press each. The rest share one.
const TOLD_SINGLY: usize = 5;

#[derive(Clone, Copy)]
pub(super) enum Step<'a> {
    Failure(&'a Path),
    Rejected(&'a Attempt),
    Corrects(&'a Path),
    Set(&'a Path, usize),
    Conclusion,
}

/// What one key press reveals.
pub(super) struct Slide<'a> {
    pub(super) steps: Vec<Step<'a>>,
    /// How many steps have been revealed with it.
    pub(super) end: u32,
}

fn steps(report: &LocateReport) -> Vec<Step<'_>> {
    let mut steps = Vec::new();
    for row in report.paper_rows(usize::MAX) {
        steps.extend(match row.path {
            Some(path) if path.deviations.is_empty() => Some(Step::Failure(path)),
            Some(path) => Some(Step::Corrects(path)),
            None => row.rejected.map(Step::Rejected),
        });
        steps
            .extend(row.path.into_iter().flat_map(|path| (0..path.mcs.len()).map(move |index| Step::Set(path, index))));
    }
    steps.extend((!steps.is_empty()).then_some(Step::Conclusion));
    steps
}

pub(super) fn slides(report: &LocateReport) -> Vec<Slide<'_>> {
    let (steps, mut slides, mut end) = (steps(report), Vec::new(), 0);
    let is_alike = |a: &Step, b: &Step| discriminant(a) == discriminant(b) && !matches!(a, Step::Corrects(_));
    for run in steps.chunk_by(is_alike) {
        let (single, rest) = run.split_at(TOLD_SINGLY.min(run.len()));
        for steps in single.chunks(1).chain([rest]).filter(|steps| !steps.is_empty()) {
            end += steps.len() as u32;
            slides.push(Slide { steps: steps.to_vec(), end });
        }
    }
    slides
}

/// How many slides are on show when this many steps have been revealed.
pub(super) fn shown(slides: &[Slide], revealed: u32) -> usize {
    slides.iter().take_while(|slide| slide.end - (slide.steps.len() as u32) < revealed).count()
}

/// What the last revealed step is about.
pub(super) fn selection(report: &LocateReport, revealed: u32) -> Option<Selection<'_>> {
    let bare = |deviations, path| Selection { deviations, path, sets: &[], chosen: None };
    Some(match steps(report).into_iter().take(revealed as usize).next_back()? {
        Step::Failure(path) | Step::Corrects(path) => bare(&path.deviations, Some(path)),
        Step::Rejected(attempt) => bare(&attempt.deviations, None),
        Step::Set(path, index) => {
            Selection { sets: &path.mcs[..=index], chosen: path.mcs.get(index), ..bare(&path.deviations, Some(path)) }
        }
        Step::Conclusion => {
            let path = report.paths.get(1).or(report.paths.first())?;
            Selection { sets: &path.mcs, ..bare(&path.deviations, Some(path)) }
        }
    })
}
