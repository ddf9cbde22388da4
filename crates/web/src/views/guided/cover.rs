//! Cover: the few components to test, each ticked off by an input.

use super::{drawn, hand_over};
use crate::editor::Marks;
use crate::state::{Analysis, App, Pointed};
use crate::ui::{Button, Choice, Mark, Spot, Toggle, words};
use crate::views::options::Options;
use crate::views::{Figure, TechniqueView};
use faultline_api::{
    CoverGraph, CoverOptions, CoverReport, CoverTask, Coverage, Criterion, DebugOptions, Detour, Findings, Technique,
    View,
};
use yew::prelude::*;

pub(in crate::views) const VIEW: TechniqueView = TechniqueView {
    name: "Cover",
    purpose: "Which few parts are most worth testing?",
    needs: "a program with several functions or branches",
    example: "Invoice.c",
    lesson: "guided.md",
    start: || Technique::Cover(CoverOptions::default()),
    options,
    figures: &[
        Figure { name: "Graph", show: |_, it| report(it).map(|report| drawn(it, &report.graph)).unwrap_or_default() },
        Figure {
            name: "Strategy",
            show: |_, it| report(it).map(|report| drawn(it, &report.decisions)).unwrap_or_default(),
        },
    ],
    findings,
    marks,
    ..TechniqueView::BARE
};

fn report(analysis: &Analysis) -> Option<&CoverReport> {
    let Findings::Cover(report) = &analysis.report.findings else { return None };
    Some(report)
}

fn options(app: &App) -> Html {
    let Technique::Cover(options) = &app.request.technique else { return Html::default() };
    let choice = |label: &'static str, names: &[&str], chosen: usize, change: fn(&mut CoverOptions, usize)| {
        let options: Vec<_> = names.iter().map(|name| words::capitalised(name)).collect();
        html! { <Choice {label} {options} {chosen} on_change={CoverOptions::chooser(app, change)} /> }
    };
    html! {
        <>
            { choice("Graph", &CoverGraph::NAMES, options.graph as usize, |it, index| it.graph = CoverGraph::ALL[index]) }
            { choice("Criterion", &Criterion::NAMES, options.criterion as usize, |it, index| it.criterion = Criterion::ALL[index]) }
            <Toggle label="Let the solver find inputs" on={options.solve} on_change={CoverOptions::chooser(app, |it, on| it.solve = on)} />
        </>
    }
}

fn look(task: &CoverTask) -> (Mark, &'static str) {
    match task.status {
        Coverage::Infeasible => (Mark::Trusted, "infeasible"),
        Coverage::Covered => (Mark::Pass, "covered"),
        Coverage::Open => (Mark::Warning, "to cover"),
        Coverage::Fails => (Mark::Warning, "in a failing run"),
    }
}

fn findings(app: &App, analysis: &Analysis) -> Html {
    let Some(report) = report(analysis) else { return Html::default() };
    let detour = |test: &String| Detour {
        entry: analysis.report.exact_entry.clone(),
        tests: test.clone(),
        without_reference: false,
    };
    let card = |(task, number): (&CoverTask, u32)| {
        let (mark, status) = look(task);
        let debug = Technique::Debug(DebugOptions { start: task.function.clone(), ..DebugOptions::default() });
        html! {
            <div class="question" data-task={status}>
                <Spot class="prose" at={Pointed::Line(task.line)}>
                    { mark.html() }{ words::with_code(&format!(" {number}. `{}`: {status}", task.name)) }
                </Spot>
                for goal in &task.goals { <p class="hint">{ words::with_code(goal) }</p> }
                if let Some(test) = &task.failing_test {
                    <div class="actions">
                        <Button label="Debug this run" onclick={hand_over(app, detour(test), &super::debug::VIEW, Some(debug))} />
                    </div>
                }
            </div>
        }
    };
    html! { <><p class="lead">{ &report.summary }</p>{ for report.tasks.iter().zip(1..).map(card) }</> }
}

fn marks(analysis: &Analysis, _: &View, marks: &mut Marks) {
    for task in report(analysis).iter().flat_map(|report| &report.tasks) {
        let (mark, status) = look(task);
        marks.gutter(task.line, mark, status);
    }
}
