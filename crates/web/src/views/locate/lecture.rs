//! The findings a key press at a time, in their own pane or under the figure.

use super::paths::AnalysisProps;
use super::script::{self, Slide, Step};
use super::selection::{deviated, members};
use super::{report, search, sets};
use crate::browser::{Claim, use_clicker};
use crate::state::{App, Pane, Pointed, use_app};
use crate::ui::{Button, Icon, Mark, Spot, words};
use crate::views::options::Options;
use crate::views::verdict;
use faultline_api::{Attempt, AttemptOutcome, LocateOptions, LocateReport, Mcs, Steered};
use std::collections::BTreeSet;
use web_sys::{Element, ScrollIntoViewOptions, ScrollLogicalPosition};
use yew::prelude::*;

/// Earlier slides scroll away for good, so that a long search stays light.
const MOST_SLIDES_ON_SHOW: usize = 40;
const QUESTION: &str = "The findings are hidden. Can you find the fault?";

/// Hides the findings, and brings the graph beside them.
pub(super) fn begin(app: &App) {
    app.edit(|request| request.view.reveal = Some(0));
    app.show(&[Pane::Figure, Pane::Findings]);
}

#[component]
pub(super) fn Lecture(AnalysisProps { analysis }: &AnalysisProps) -> Html {
    let (app, report) = (use_app(), report(analysis));
    let slides = report.map(script::slides).unwrap_or_default();
    let shown = script::shown(&slides, app.request.view.reveal.unwrap_or(0));
    use_clicker(Some(advance(&app, &slides)), Claim::Reveal);
    let (end, guess) = (use_node_ref(), report.and_then(|report| guess(&app, report)));
    use_effect_with((end.clone(), shown, guess.cloned()), |(end, shown, _)| {
        let options = ScrollIntoViewOptions::new();
        options.set_block(ScrollLogicalPosition::Nearest);
        end.cast::<Element>()
            .filter(|_| *shown > 0)
            .inspect(|end| end.scroll_into_view_with_scroll_into_view_options(&options));
    });
    let Some(report) = report else { return Html::default() };
    let on_show = slides.iter().enumerate().take(shown).skip(shown.saturating_sub(MOST_SLIDES_ON_SHOW));
    html! {
        <>
            { bar(&app, &slides, shown) }
            if shown == 0 {
                <p class="lead">{ QUESTION }</p>
                if app.reading.is_none() { <p class="hint">{ "The arrow keys, or a clicker, reveal them a step at a time." }</p> }
            }
            <ol class="lecture" aria-live="polite">
                for (index, slide) in on_show { <li key={index}>{ told(&app, report, slide) }</li> }
            </ol>
            if let Some(guess) = guess { <div class="callout" role="status" data-guess="">{ guessed(guess) }</div> }
            <div ref={end} />
        </>
    }
}

/// The latest slide, to stand under the figure while the findings' own pane is out of sight.
pub(crate) fn caption(app: &App) -> Option<Html> {
    let (revealed, report) = (app.request.view.reveal?, report(app.shown()?)?);
    let slides = script::slides(report);
    let shown = script::shown(&slides, revealed);
    let latest = shown.checked_sub(1).map(|last| told(app, report, &slides[last]));
    let text = guess(app, report).map(guessed).or(latest).unwrap_or(html! { <p class="lead">{ QUESTION }</p> });
    (!slides.is_empty()).then(|| {
        html! {
            <section class="lecture-caption" aria-label="The latest finding">
                <div tabindex="0" aria-live="polite">{ text }</div>
                { bar(app, &slides, shown) }
            </section>
        }
    })
}

/// A lesson has its own buttons and its own count, and each of its steps says how much is revealed.
fn bar(app: &App, slides: &[Slide], shown: usize) -> Html {
    let (advance, total) = (advance(app, slides), slides.len());
    let show_all = app.on(|request, ()| (request.view.reveal, request.view.guessing) = (None, false));
    html! {
        if app.reading.is_none() {
            <div class="lecture-bar">
                <Button label="Previous" icon={Icon::Previous} icon_only=true onclick={advance.reform(|()| -1)} />
                <Button label="Next" icon={Icon::Next} primary={shown < total} onclick={advance.reform(|()| 1)} />
                <span class="hint">{ format!("Step {shown} of {total}") }</span>
                <Button label="Show all" quiet=true onclick={show_all} />
            </div>
        }
    }
}

fn advance(app: &App, slides: &[Slide]) -> Callback<isize> {
    let stops: Vec<_> = [0].into_iter().chain(slides.iter().map(|slide| slide.end)).collect();
    app.on(move |request, by| {
        let last = stops.len() - 1;
        let moved = |revealed| {
            stops[stops.partition_point(|&stop| stop < revealed).min(last).saturating_add_signed(by).min(last)]
        };
        request.view.reveal = request.view.reveal.map(moved);
        if std::mem::take(&mut request.view.guessing) {
            LocateOptions::change(request, |options| options.steer.clear());
        }
    })
}

fn guess<'a>(app: &App, report: &'a LocateReport) -> Option<&'a Steered> {
    report.steered.as_ref().filter(|_| app.request.view.guessing)
}

fn guessed(Steered { outcome, path }: &Steered) -> Html {
    html! {
        <>
            <span class="set-head">
                { Mark::Deviation.html() }
                <b>{ format!("You deviated {}", words::places(&deviated(&path.deviations))) }</b>
                { search::outcome(*outcome) }
            </span>
            { words::when(path.deviations.iter().map(|deviation| &deviation.at)) }
        </>
    }
}

fn told(app: &App, report: &LocateReport, slide: &Slide) -> Html {
    let count = slide.steps.len();
    match slide.steps[0] {
        Step::Failure(_) => verdict::lead(app, &report.check),
        Step::Rejected(attempt) if count == 1 => search::attempt(attempt),
        Step::Rejected(_) => {
            html! { <p class="prose">{ format!("{} of deviations are rejected too.", words::count(count, "more set")) }</p> }
        }
        Step::Corrects(path) => search::attempt(&Attempt {
            deviations: path.deviations.clone(),
            outcome: AttemptOutcome::Corrects,
            reason: path.summary.clone(),
        }),
        Step::Set(path, index) if count == 1 => {
            let set = &path.mcs[index];
            html! {
                <Spot class="set" at={Pointed::Occurrences(members(set))}>
                    { sets::heading(&lines_of(&path.mcs[index..=index]), set, 1) }
                    <span class="prose">{ sets::summary(set) }</span>
                    { words::when(set.members.iter().map(|member| &member.at)) }
                </Spot>
            }
        }
        Step::Set(path, index) => {
            let lines = words::lines(&lines_of(&path.mcs[index..]));
            html! { <p class="set prose">{ format!("And {}, on {lines}.", words::count(count, "more correction set")) }</p> }
        }
        Step::Conclusion => html! { <p class="lead">{ conclusion(report) }</p> },
    }
}

fn lines_of(sets: &[Mcs]) -> Vec<u32> {
    let lines: BTreeSet<_> = sets.iter().flat_map(|set| &set.members).map(|member| member.at.line).collect();
    lines.into_iter().collect()
}

fn conclusion(report: &LocateReport) -> String {
    let deviation = match &report.paths[1..] {
        [] => "No deviation that was tried corrects the run.".to_owned(),
        [only] => format!("Deviating {} corrects the run.", words::places(&deviated(&only.deviations))),
        all @ [first, ..] => format!(
            "{} of deviations correct the run. The first is of {}.",
            words::count(all.len(), "set"),
            words::places(&deviated(&first.deviations))
        ),
    };
    let mut suspects: Vec<_> = report.ranking.iter().map(|ranked| ranked.line).collect();
    suspects.sort_unstable();
    if suspects.is_empty() {
        deviation
    } else {
        format!("{deviation} In all, LocFaults names {}.", words::lines(&suspects))
    }
}
