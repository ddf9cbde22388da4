//! The last pane: how the analysis stands, and what it found.

use super::{navigation, opening, problems};
use crate::browser::download;
use crate::engine::{ask, use_download};
use crate::state::{Action, Analysis, App, Status, use_app};
use crate::ui::{Button, Icon, Mark, Menu, words};
use crate::{suite, views};
use faultline_api::{Answer, Field, Progress, Query, RankReport, Report, Request, View, markdown, table};
use yew::prelude::*;

const WHAT_TO_GIVE: &str = "Paste a Java or C program that goes wrong. Faultline runs it, and asks what it should have \
    done. A contract such as `//@ ensures \\result >= 0;`, an `assert`, tests or a correct version can say that too.";
const ENGINE_IS_COMING: &str =
    "The findings will appear when the engine has loaded. You can edit the program meanwhile.";

#[derive(PartialEq, Properties)]
pub(super) struct ActivityProps {
    pub(super) progress: Option<Progress>,
}

/// The pane's bar, with progress and Stop, and under it why there is no fresh answer.
#[component]
pub(super) fn Activity(ActivityProps { progress }: &ActivityProps) -> Html {
    let (app, download) = (use_app(), use_download());
    let (label, measured) = match (download, progress) {
        (Some(percent), _) => (format!("Loading the engine: {percent}%"), Some((u64::from(percent), 100))),
        (None, Some(progress)) => (doing(progress), progress.total.map(|total| (progress.done, total))),
        (None, None) => ("Analysing…".to_owned(), None),
    };
    let working = app.status == Status::Working;
    let is_exercise = app.request.exercise().is_some();
    html! {
        <>
            <div class="pane-bar">
                <h2>{ if is_exercise { "Questions" } else { "Findings" } }</h2>
                if working {
                    <div class="activity">
                        <span class="hint">{ label }</span>
                        if download.is_none() {
                            <Button
                                label="Stop"
                                icon={Icon::Stop}
                                onclick={app.callback(|app, ()| app.dispatch(Action::Stop))}
                            />
                        }
                        <progress
                            aria-label="Progress"
                            max={measured.map(|(_, total)| total.to_string())}
                            value={measured.map(|(done, _)| done.to_string())}
                        />
                    </div>
                } else if let Some(analysis) = app.shown().filter(|_| !app.is_stale() && !is_exercise) {
                    { suite::new_test_button(&app) }
                    { export(&app, analysis) }
                }
            </div>
            <div role="status">
                if working && download.is_some() { <p class="empty arriving">{ ENGINE_IS_COMING }</p> }
                { setback(&app) }
            </div>
        </>
    }
}

fn doing(Progress { doing, done, total }: &Progress) -> String {
    let number = |count: u64| words::number(usize::try_from(count).unwrap_or(usize::MAX));
    match (*done, total) {
        (done, Some(total)) => format!("{doing}: {} of {}", number(done), number(*total)),
        (0, None) => format!("{doing}…"),
        (done, None) => format!("{doing}: {}", number(done)),
    }
}

fn setback(app: &App) -> Html {
    let so_far = match &app.analysis {
        None => "",
        Some(_) if app.is_stale() => " The faded findings are from before your last change.",
        Some(_) => " These are the findings so far.",
    };
    let (mark, text, retry) = match &app.status {
        Status::Working => return Html::default(),
        Status::Done => match app.analysis.as_ref().and_then(|analysis| analysis.report.cut.clone()) {
            Some(cut) => (Mark::Warning, cut, false),
            None => return Html::default(),
        },
        Status::Refused if app.request.source.trim().is_empty() => {
            return html! { <p class="empty">{ words::with_code(WHAT_TO_GIVE) }</p> };
        }
        Status::Refused if suite::is_asking(app) && app.problems.iter().all(|it| it.field == Field::Entry) => {
            return Html::default();
        }
        Status::Refused if app.analysis.is_none() && navigation::does_not_fit(app) => return Html::default(),
        Status::Refused => {
            let first = app
                .problems
                .first()
                .map(|problem| problems::place(app, problem) + problem.message.trim_end_matches('.'));
            (Mark::Error, format!("Not analysed. {}.{so_far}", first.unwrap_or_default()), false)
        }
        Status::Stopped => (Mark::Warning, format!("Stopped.{so_far}"), true),
        Status::Crashed(reason) => {
            (Mark::Error, format!("The engine stopped: {reason}. Your program is safe.{so_far}"), true)
        }
    };
    html! {
        <div class="callout setback">
            <p>{ mark.html() }{ " " }{ words::with_code(&text) }</p>
            if retry { <Button label="Analyse again" onclick={app.callback(|app, ()| app.dispatch(Action::Retry))} /> }
        </div>
    }
}

fn export(app: &App, analysis: &Analysis) -> Html {
    let save = |suffix: &'static str, media_type: &'static str, write: fn(&Analysis, &View) -> String| {
        let analysis = analysis.clone();
        app.callback(move |app, ()| {
            download(&opening::name_with(app, suffix), media_type, &write(&analysis, &app.request.view))
        })
    };
    let as_markdown =
        |analysis: &Analysis, _: &View| markdown::findings(&analysis.request, &analysis.report).unwrap_or_default();
    let as_json = |analysis: &Analysis, view: &View| {
        let mut report = Report::clone(&analysis.report);
        // The page scores a spectrum itself, by the metric and the tests that the user has chosen.
        if let faultline_api::Findings::Rank(rank) = &mut report.findings {
            **rank = RankReport::new(rank.source, rank.spectrum.clone(), rank.tree.clone(), &view.scoring);
        }
        serde_json::to_string_pretty(&report).expect("a report is plain data")
    };
    html! {
        <Menu label="Export" class="at-end">
            if matches!(analysis.report.findings, faultline_api::Findings::Locate(_)) {
                <Button
                    label="Findings as Markdown"
                    quiet=true
                    onclick={save(".findings.md", "text/markdown", as_markdown)}
                />
            }
            if table::has_tables(&analysis.report) {
                <Button label="Tables as LaTeX" quiet=true onclick={save_tables(app, analysis)} />
            }
            <Button label="Findings as JSON" quiet=true onclick={save(".findings.json", "application/json", as_json)} />
        </Menu>
    }
}

fn save_tables(app: &App, analysis: &Analysis) -> Callback<()> {
    let analysis = analysis.clone();
    app.callback(move |app, ()| {
        let (app, report) = (app.clone(), analysis.report.clone());
        let request = Request { view: app.request.view.clone(), ..Request::clone(&analysis.request) };
        ask(request.clone(), Query::Formulas(table::formulas_wanted(&report)), move |outcome| {
            let formulas = if let Ok(Answer::Formulas(formulas)) = outcome { formulas } else { Vec::new() };
            let text = faultline_draw::latex(&table::tables(&request, &report, &formulas));
            download(&opening::name_with(&app, ".tables.tex"), "application/x-tex", &text);
        });
    })
}

#[component]
pub(super) fn Findings() -> Html {
    let app = use_app();
    if app.request.view.hidden {
        return html! {
            <div class="findings" data-findings="">
                <p class="lead">{ "The findings are hidden. What do you expect?" }</p>
                <div class="actions">
                    <Button label="Show the findings" onclick={app.on(|request, ()| request.view.hidden = false)} />
                </div>
            </div>
        };
    }
    let Some(analysis) = &app.analysis else { return Html::default() };
    let notes = if app.request.view.reveal.is_some() { &[] } else { &analysis.report.notes[..] };
    html! {
        <div
            key={app.work_id.as_str()}
            class={classes!("findings", app.is_stale().then_some("stale"))}
            data-findings=""
            tabindex="0"
        >
            if is_about_a_found_input(&app, analysis) {
                <p class="hint">{ "Faultline has also tried inputs of its own. What follows is about one of those." }</p>
            }
            { (views::of(&app.request).findings)(&app, analysis) }
            for note in notes { <p class="hint">{ words::with_code(note) }</p> }
        </div>
    }
}

/// Whether the form above is about the user's input, and the findings about another.
fn is_about_a_found_input(app: &App, analysis: &Analysis) -> bool {
    let given = [&app.request.tests, &app.request.input, &app.request.stdin];
    let is_searched = given.iter().all(|text| text.is_empty()) && analysis.report.findings.found_failure();
    is_searched && suite::is_asking(app) && app.signature().is_some_and(|entry| !entry.input_columns().is_empty())
}
