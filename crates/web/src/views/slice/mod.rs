//! Slice: the lines that a failure or a line depends on.

mod arrows;

use super::options::Options;
use super::{Figure, TechniqueView, verdict};
use crate::editor::Marks;
use crate::state::{Analysis, App, Pointed};
use crate::ui::{Button, Choice, Mark, NumberField, Spot, TextField, Toggle, words};
use faultline_api::{Findings, Request, SliceKind, SliceOptions, SliceReport, Technique, View};
use yew::prelude::*;

pub(super) const VIEW: TechniqueView = TechniqueView {
    name: "Slice",
    purpose: "Which lines does it depend on?",
    needs: "a program that fails, or a line to start from: click beside one",
    fits: |analysis| report(analysis).is_some_and(|report| !report.lines.is_empty()),
    example: "Totals.java",
    lesson: "slices.md",
    start: || Technique::Slice(SliceOptions::default()),
    options,
    figures: &[Figure {
        name: "Dependences",
        show: |_, analysis| html! { <arrows::Arrows analysis={analysis.clone()} /> },
    }],
    findings,
    marks,
    on_line: Some(toggle_start),
    follow_edit: |request, lines| {
        SliceOptions::change(request, |options| start_at(options, options.at.and_then(|line| lines.follow(line))));
    },
    ..TechniqueView::BARE
};

fn report(analysis: &Analysis) -> Option<&SliceReport> {
    let Findings::Slice(report) = &analysis.report.findings else { return None };
    Some(report)
}

/// A variable and a direction belong to a line, and go with it.
fn start_at(options: &mut SliceOptions, at: Option<u32>) {
    match at {
        Some(_) => options.at = at,
        None => *options = SliceOptions { kind: options.kind, ..SliceOptions::default() },
    }
}

fn toggle_start(request: &mut Request, line: u32) {
    SliceOptions::change(request, |options| start_at(options, Some(line).filter(|_| options.at != Some(line))));
}

fn options(app: &App) -> Html {
    let Some(options) = SliceOptions::of(&app.request) else { return Html::default() };
    let turn =
        SliceOptions::chooser(app, |options, forward| (options.forward, options.variable) = (forward, String::new()));
    html! {
        <>
            <Choice
                label="Kind"
                hint="What this run did, also what it could have done, or what any run can do"
                options={Vec::from(SliceKind::ALL.map(|kind| words::capitalised(kind.name())))}
                chosen={options.kind as usize}
                on_change={SliceOptions::chooser(app, |options, index: usize| options.kind = SliceKind::ALL[index])}
            />
            <NumberField
                label="From line"
                placeholder="failure"
                min=1
                value={options.at}
                on_change={SliceOptions::setter(app, |options, line| start_at(options, Some(line)))}
                on_clear={SliceOptions::setter(app, |options, ()| start_at(options, None))}
            />
            if options.at.is_some() {
                if !options.forward {
                    <TextField
                        label="Variable"
                        placeholder="all that it reads"
                        value={options.variable.clone()}
                        on_change={SliceOptions::setter(app, |options, name| options.variable = name)}
                    />
                }
                <Toggle label="Forward" on={options.forward} on_change={turn} />
            }
        </>
    }
}

fn findings(app: &App, analysis: &Analysis) -> Html {
    let (Some(report), Some(options)) = (report(analysis), SliceOptions::of(&analysis.request)) else {
        return Html::default();
    };
    let widen = SliceOptions::chooser(app, |options, ()| options.kind = SliceKind::Relevant);
    let row = |&line: &u32| {
        let dependences = match report.dependences_of(line) {
            _ if report.criterion.contains(&line) && (options.forward || !options.variable.is_empty()) => {
                "is where the slice starts".to_owned()
            }
            none if none.is_empty() => "needs no other line of the slice".to_owned(),
            dependences => dependences,
        };
        html! {
            <li data-line={line.to_string()}>
                <Spot at={Pointed::Line(line)}>
                    <b>{ format!("Line {line} ") }</b>
                    { dependences }
                </Spot>
            </li>
        }
    };
    html! {
        <>
            if let (Some(check), None) = (&report.check, &report.run) { { verdict::lead(app, check) } }
            <p class={if report.check.is_some() && report.run.is_none() { "prose" } else { "lead" }}>{ words::with_code(&report.summary) }</p>
            if let Some(run) = &report.run { <p>{ words::with_code(run) }</p> }
            if !report.lines.is_empty() {
                <ul class="plain-list slice-lines" aria-label="The slice">{ for report.lines.iter().map(row) }</ul>
            }
            if let Some(replay) = &report.replay {
                if options.kind == SliceKind::Dynamic {
                    <p class="hint">{ "If the fault kept some code from running, only the relevant slice will have it." }</p>
                }
                <div class="actions">
                    { verdict::step_button(app, analysis, vec![("The sliced run".to_owned(), replay.clone())]) }
                    if options.kind == SliceKind::Dynamic { <Button label="Try the relevant slice" onclick={widen} /> }
                </div>
            }
        </>
    }
}

fn marks(analysis: &Analysis, _: &View, marks: &mut Marks) {
    let Some(report) = report(analysis).filter(|report| !report.lines.is_empty()) else { return };
    for (line, _) in (1..).zip(faultline_api::source_lines(&analysis.request.source)) {
        if report.lines.binary_search(&line).is_ok() {
            marks.shade(line, Mark::Mcs, 0.5);
        } else {
            marks.fade(line);
        }
    }
    report.criterion.iter().for_each(|&line| marks.gutter(line, Mark::Path, "The slice starts here"));
}
