//! The findings a key press at a time, as the paper builds them up: the failing path, each attempt, each MCS.

use super::paths::AnalysisProps;
use super::selection::{Selection, deviated, members};
use super::{report, search, sets};
use crate::browser::{Claim, use_clicker};
use crate::state::{App, Pane, Pointed, use_app};
use crate::ui::{Button, Icon, Mark, Spot, words};
use crate::views::options::Options;
use crate::views::verdict;
use faultline_api::{Attempt, AttemptOutcome, LocateOptions, LocateReport, Path, Request, Steered};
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
    let mut steps = Vec::new();
    for row in report.paper_rows(usize::MAX) {
        steps.extend(match row.path {
            Some(path) if path.deviations.is_empty() => Some(Step::Failure(path)),
            Some(path) => Some(Step::Corrects(path)),
            None => row.rejected.map(Step::Rejected),
        });
        steps.extend(row.path.into_iter().flat_map(sets_of));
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
    // A lesson has its own buttons and its own count, and each of its steps says how much is revealed.
    let is_in_lesson = app.reading.is_some();
    use_clicker(Some(advance(&app, total)), Claim::Reveal);
    let end = use_node_ref();
    let guess = report(analysis).and_then(|report| report.steered.as_ref()).filter(|_| app.request.view.guessing);
    use_effect_with((end.clone(), revealed, guess.cloned()), |(end, revealed, _)| {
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
            if !is_in_lesson { { bar(&app, revealed, total) } }
            if revealed == 0 {
                <p class="lead">{ "The findings are hidden. Can you find the fault?" }</p>
                if !is_in_lesson { <p class="hint">{ "The arrow keys, or a clicker, reveal them a step at a time." }</p> }
            }
            <ol class="lecture" aria-live="polite">
                for (index, step) in on_show { <li key={index}>{ told(&app, report, step) }</li> }
            </ol>
            if let Some(Steered { outcome, path }) = guess {
                <div class="callout" role="status" data-guess="">
                    <span class="set-head">
                        { Mark::Deviation.html() }
                        <b>{ format!("You deviated {}", words::places(&deviated(&path.deviations))) }</b>
                        { search::outcome(*outcome) }
                    </span>
                    { words::when(path.deviations.iter().map(|deviation| &deviation.at)) }
                </div>
            }
            <div ref={end} />
        </>
    }
}

fn bar(app: &App, revealed: u32, total: u32) -> Html {
    html! {
        <div class="lecture-bar">
            <Button
                label="Previous"
                icon={Icon::Previous}
                icon_only=true
                onclick={advance(app, total).reform(|()| -1)}
            />
            <Button
                label="Next"
                icon={Icon::Next}
                primary={revealed < total}
                onclick={advance(app, total).reform(|()| 1)}
            />
            <span class="hint">{ format!("Step {revealed} of {total}") }</span>
            <Button label="Show all" quiet=true onclick={app.on(|request, ()| (request.view.reveal, request.view.guessing) = (None, false))} />
        </div>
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
        forget_guess(request);
    })
}

/// Hides the findings, and brings the graph beside them.
pub(super) fn begin(app: &App) {
    app.edit(|request| request.view.reveal = Some(0));
    app.show(&[Pane::Figure, Pane::Findings]);
}

fn forget_guess(request: &mut Request) {
    if std::mem::take(&mut request.view.guessing) {
        LocateOptions::change(request, |options| options.steer.clear());
    }
}
