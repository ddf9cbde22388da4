//! The findings a key press at a time, as the paper builds them up: the failing path, each attempt, each MCS.

use super::paths::AnalysisProps;
use super::selection::{Selection, members};
use super::{report, search, sets};
use crate::browser::use_clicker;
use crate::state::{App, Pointed, use_app};
use crate::ui::{Button, Icon, Spot, words};
use crate::views::verdict;
use faultline_api::{Attempt, AttemptOutcome, LocateReport, Path};
use web_sys::{Element, ScrollIntoViewOptions, ScrollLogicalPosition};
use yew::prelude::*;

/// Earlier steps scroll away for good, so that a long search stays light.
const MOST_STEPS_ON_SHOW: usize = 40;

enum Step<'a> {
    Failure(&'a Path),
    Rejected(&'a Attempt),
    Corrects(&'a Path),
    Set(&'a Path, usize),
}

fn steps(report: &LocateReport) -> Vec<Step<'_>> {
    let Some((failing, corrections)) = report.paths.split_first() else { return Vec::new() };
    let mut untold: Vec<_> = corrections.iter().collect();
    let mut steps = Vec::new();
    let mut tell = |step, path: Option<_>| {
        steps.push(step);
        steps.extend(path.into_iter().flat_map(sets_of));
    };
    tell(Step::Failure(failing), Some(failing));
    for attempt in &report.attempts {
        match untold.iter().position(|path| path.deviations == attempt.deviations).map(|index| untold.remove(index)) {
            Some(path) => tell(Step::Corrects(path), Some(path)),
            None => tell(Step::Rejected(attempt), None),
        }
    }
    // A report keeps only the first attempts.
    for path in untold {
        tell(Step::Corrects(path), Some(path));
    }
    steps
}

fn sets_of(path: &Path) -> impl Iterator<Item = Step<'_>> {
    (0..path.mcs.len()).map(move |index| Step::Set(path, index))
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
    })
}

#[component]
pub(super) fn Lecture(AnalysisProps { analysis }: &AnalysisProps) -> Html {
    let app = use_app();
    let steps = report(analysis).map(steps).unwrap_or_default();
    let total = steps.len() as u32;
    let revealed = app.request.view.reveal.unwrap_or(0).min(total);
    use_clicker(Some(advance(&app, total)), false);
    let end = use_node_ref();
    use_effect_with((end.clone(), revealed), |(end, revealed)| {
        let options = ScrollIntoViewOptions::new();
        options.set_block(ScrollLogicalPosition::Nearest);
        end.cast::<Element>()
            .filter(|_| *revealed > 0)
            .inspect(|end| end.scroll_into_view_with_scroll_into_view_options(&options));
    });
    let Some(report) = report(analysis) else { return Html::default() };
    let on_show =
        steps.iter().enumerate().take(revealed as usize).skip((revealed as usize).saturating_sub(MOST_STEPS_ON_SHOW));
    html! {
        <>
            <div class="lecture-bar">
                <Button
                    label="Previous"
                    icon={Icon::Previous}
                    icon_only=true
                    onclick={advance(&app, total).reform(|()| -1)}
                />
                <Button
                    label="Next"
                    icon={Icon::Next}
                    primary={revealed < total}
                    onclick={advance(&app, total).reform(|()| 1)}
                />
                <span class="hint">{ format!("Step {revealed} of {total}") }</span>
                <Button label="Show all" quiet=true onclick={app.on(|request, ()| request.view.reveal = None)} />
            </div>
            if revealed == 0 {
                <p class="lead">{ "The findings are hidden. Can you find the fault?" }</p>
                <p class="hint">{ "The arrow keys, or a clicker, reveal them a step at a time." }</p>
            }
            <ol class="lecture" aria-live="polite">
                for (index, step) in on_show { <li key={index}>{ told(&app, report, step) }</li> }
            </ol>
            <div ref={end} />
        </>
    }
}

fn told(app: &App, report: &LocateReport, step: &Step) -> Html {
    match *step {
        Step::Failure(_) => verdict::lead(app, &report.check),
        Step::Rejected(attempt) => search::attempt(attempt),
        Step::Corrects(path) => search::attempt(&Attempt {
            deviations: path.deviations.clone(),
            outcome: AttemptOutcome::Corrects,
            reason: path.summary.clone(),
        }),
        Step::Set(path, index) => {
            let set = &path.mcs[index];
            let (lines, _) = sets::by_lines(std::slice::from_ref(set)).remove(0);
            html! {
                <Spot class="set" at={Pointed::Occurrences(members(set))}>
                    { sets::heading(&lines, set, 1) }<span class="prose">{ words::with_code(&set.summary) }</span>
                    { words::when(set.members.iter().map(|member| &member.at)) }
                </Spot>
            }
        }
    }
}

fn advance(app: &App, total: u32) -> Callback<isize> {
    app.on(move |request, by| {
        let moved = |revealed: u32| (revealed.min(total) as usize).saturating_add_signed(by).min(total as usize) as u32;
        request.view.reveal = request.view.reveal.map(moved);
    })
}
