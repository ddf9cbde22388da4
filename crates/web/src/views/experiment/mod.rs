//! Experiment: time against unfoldings, plotted as it is measured.

use super::{Figure, TechniqueView};
use crate::state::{Action, Analysis, App, Status};
use crate::ui::{Axis, Button, Choice, NumberField, Plot, Series, Term, words};
use crate::views::options::Options;
use faultline_api::{ExperimentOptions, ExperimentReport, Findings, Technique, Timings};
use yew::prelude::*;

pub(super) const VIEW: TechniqueView = TechniqueView {
    name: "Experiment",
    purpose: "How does the time grow with the loops?",
    needs: "a program that fails after running a loop, with a contract or a reference to judge larger inputs by",
    fits: super::fails,
    example: "BubbleSort.java",
    start: || Technique::Experiment(ExperimentOptions::default()),
    options,
    more_options,
    figures: &[Figure { name: "Plot", show: plot }],
    findings,
    ..TechniqueView::BARE
};

fn report(analysis: &Analysis) -> Option<&ExperimentReport> {
    let Findings::Experiment(report) = &analysis.report.findings else { return None };
    Some(report)
}

fn number(app: &App, label: &'static str, value: u32, min: u32, change: fn(&mut ExperimentOptions, u32)) -> Html {
    html! { <NumberField {label} {value} {min} on_change={ExperimentOptions::setter(app, change)} /> }
}

fn options(app: &App) -> Html {
    let Technique::Experiment(options) = &app.request.technique else { return Html::default() };
    html! {
        <>
            { number(app, "Deviations", options.deviations, 0, |options, it| options.deviations = it) }
            { number(app, "Set size", options.mcs_size, 1, |options, it| options.mcs_size = it) }
        </>
    }
}

fn more_options(app: &App) -> Html {
    let Technique::Experiment(options) = &app.request.technique else { return Html::default() };
    let mut names = vec![String::new()];
    names.extend(app.analysis.iter().filter_map(report).flat_map(|report| report.growable.clone()));
    if !names.contains(&options.grow) {
        names.push(options.grow.clone());
    }
    html! {
        <>
            { number(app, "Seconds each", options.seconds_each, 1, |options, it| options.seconds_each = it) }
            <Choice
                label="Enlarge"
                options={[&["automatic".to_owned()], &names[1..]].concat()}
                chosen={names.iter().position(|name| *name == options.grow).unwrap_or(0)}
                on_change={ExperimentOptions::setter(app, move |options, index: usize| options.grow = names[index].clone())}
            />
        </>
    }
}

fn plot(_: &App, analysis: &Analysis) -> Html {
    let (Some(report), Technique::Experiment(options)) = (report(analysis), &analysis.request.technique) else {
        return Html::default();
    };
    if report.series.is_empty() {
        return html! { <p class="empty">{ "Once the program fails, its times are plotted here." }</p> };
    }
    let line = |series: &Timings| Series {
        name: series.method.clone().into(),
        points: series.points.iter().map(|point| (point.unwind.into(), point.milliseconds)).collect(),
    };
    let longest = f64::from(options.seconds_each) * 1000.0;
    html! {
        <div class="experiment">
            <Plot
                title="The time of each method against the unfoldings"
                x={Axis { title: "Unfoldings".into(), covers: Some((0.0, report.unwind.into())), ..Axis::default() }}
                y={Axis { title: "Time on this machine".into(), unit: " ms", log: true, covers: Some((0.1, longest)) }}
                series={report.series.iter().map(line).collect::<Vec<_>>()}
            />
        </div>
    }
}

fn findings(app: &App, analysis: &Analysis) -> Html {
    let Some(report) = report(analysis) else { return Html::default() };
    if report.series.is_empty() {
        return super::verdict::lead(app, &report.check);
    }
    let row = |series: &Timings| {
        let last = series.points.last();
        html! {
            <tr>
                <th scope="row">{ &series.method }</th>
                <td>{ last.map_or("–".into(), |point| point.unwind.to_string()) }</td>
                <td>{ last.map_or("–".into(), |point| series.cell(point.unwind) + "\u{a0}ms") }</td>
            </tr>
        }
    };
    html! {
        <>
            <p class="lead">{ words::with_code(&report.conclusion()) }</p>
            <p>
                { words::with_code(&report.summary) }{ " Each point is a whole analysis, from the text, at that many " }
                <Term word="unfoldings" meaning="How many times a loop may run: the bound." />{ "." }
            </p>
            <table class="data" data-timings="">
                <thead><tr><th>{ "Method" }</th><th>{ "Reached" }</th><th>{ "In" }</th></tr></thead>
                <tbody>{ for report.series.iter().map(row) }</tbody>
            </table>
            for series in &report.series {
                if let Some(unwind) = series.stopped_at {
                    <p class="hint">{ format!("{}: unfinished at {unwind}, so no more was tried.", series.method) }</p>
                }
            }
            if app.status == Status::Done {
                <div class="actions">
                    <Button label="Measure again" onclick={app.callback(|app, ()| app.dispatch(Action::Retry))} />
                </div>
            }
        </>
    }
}
