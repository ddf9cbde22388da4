//! Shrink: the smallest input that fails in the same way, and the trials that led to it.

mod trials;

use super::options::Options;
use super::{Figure, TechniqueView, locate, verdict};
use crate::state::{Analysis, App, Pane, visits};
use crate::ui::{Button, Icon, Mark, Toggle, words};
use faultline_api::{CheckReport, Findings, Input, Replay, ShrinkOptions, ShrinkReport, Technique};
use yew::prelude::*;

/// An input that is written in fewer characters than this is taken in at a glance.
const LONG_INPUT: usize = 30;

pub(super) const VIEW: TechniqueView = TechniqueView {
    name: "Shrink",
    purpose: "What is the least input that fails?",
    needs: "a failing input, and a way to judge smaller ones: a contract, an `assert`, a reference or a crash",
    fits: super::fails,
    example: "Brackets.c",
    lesson: "shrinking.md",
    start: || Technique::Shrink(ShrinkOptions::default()),
    options,
    figures: &[Figure { name: "Trials", show: |_, analysis| html! { <trials::Trials analysis={analysis.clone()} /> } }],
    findings,
    marks: |analysis, view, marks| {
        let Some(report) = report(analysis) else { return };
        report.check.failure.iter().for_each(|failure| verdict::mark_failure(failure, marks));
        for &line in report.lines.iter().filter(|_| view.reveal.is_none()) {
            marks.gutter(line, Mark::Mcs, "This change is to blame");
            marks.shade(line, Mark::Mcs, 1.0);
        }
    },
    ..TechniqueView::BARE
};

fn report(analysis: &Analysis) -> Option<&ShrinkReport> {
    let Findings::Shrink(report) = &analysis.report.findings else { return None };
    Some(report)
}

/// Leads here from another technique, if the failing input is a long one.
pub(super) fn offer(app: &App, check: &CheckReport) -> Html {
    let is_long = |input: &Input| input.to_string().len() >= LONG_INPUT;
    html! {
        if check.failure.is_some() && check.input.as_ref().is_some_and(is_long) {
            <Button label="Shrink this input" onclick={app.callback(|app, ()| app.turn_to(&VIEW))} />
        }
    }
}

fn options(app: &App) -> Html {
    let Some(options) = ShrinkOptions::of(&app.request) else { return Html::default() };
    let on_change = ShrinkOptions::chooser(app, |options, changes| options.changes = changes);
    html! { <Toggle label="Shrink the changes from the reference" on={options.changes} {on_change} /> }
}

fn findings(app: &App, analysis: &Analysis) -> Html {
    let Some(report) = report(analysis) else { return Html::default() };
    let is_hidden = app.request.view.reveal.is_some_and(|shown| (shown as usize) < report.trials.len());
    html! {
        <>
            { verdict::lead(app, &report.check) }
            if is_hidden {
                <p>{ "Each press of → shows the next trial." }</p>
                <div class="actions"><Button label="Show them all" onclick={app.on(|request, ()| request.view.reveal = None)} /></div>
            } else if let Some(input) = &report.input {
                <p class="prose" data-shrunk="">{ words::with_code(&report.summary) }</p>
                { actions(app, analysis, report, input) }
            }
        </>
    }
}

fn actions(app: &App, analysis: &Analysis, report: &ShrinkReport, input: &Input) -> Html {
    let replay = Replay { input: input.clone(), expect: report.expect.clone(), ..Replay::default() };
    let text = input.to_string();
    let locate = app.on(move |request, ()| {
        verdict::use_input(request, &text);
        visits::turn(request, &locate::VIEW);
    });
    let reveal = app.callback(|app, ()| {
        app.edit(|request| request.view.reveal = Some(0));
        app.show(&[Pane::Figure]);
    });
    html! {
        <div class="actions">
            if report.lines.is_empty() { <Button label="Locate with this input" primary=true onclick={locate} /> }
            { verdict::step_button(app, analysis, vec![("The shrunk run".to_owned(), replay)]) }
            if !report.trials.is_empty() && app.reading.is_none() {
                <Button label="Reveal trial by trial" icon={Icon::Eye} onclick={reveal} />
            }
        </div>
    }
}
