//! Compare: every technique's ranking of the same lines, in one table.

mod sets;

use super::{Figure, TechniqueView, verdict};
use crate::state::{Analysis, App, Pointed};
use crate::ui::{Mark, Spot, Term, words};
use crate::views::options::Options;
use faultline_api::{CompareOptions, CompareReport, Compared, Findings, Request, Score, Technique, line_text};
use yew::prelude::*;

const MAX_LINES: usize = 100;

pub(super) const VIEW: TechniqueView = TechniqueView {
    name: "Compare",
    purpose: "Which technique finds the fault soonest?",
    example: "Middle.c",
    lesson: "techniques.md",
    start: || Technique::Compare(CompareOptions::default()),
    figures: &[Figure { name: "Rankings", show: rankings }, Figure { name: "Sets", show: sets::show }],
    findings,
    marks: |analysis, _, marks| {
        for &line in faulty(&analysis.request) {
            marks.gutter(line, Mark::Fail, "Marked as the fault. Click to take the mark away.");
            marks.shade(line, Mark::Fail, 1.0);
        }
    },
    on_line: Some(toggle_faulty),
    follow_edit: |request, lines| {
        CompareOptions::change(request, |options| {
            options.faulty = options.faulty.iter().filter_map(|&line| lines.follow(line)).collect();
        });
    },
    ..TechniqueView::EXPLAINING
};

fn report(analysis: &Analysis) -> Option<&CompareReport> {
    let Findings::Compare(report) = &analysis.report.findings else { return None };
    Some(report)
}

fn faulty(request: &Request) -> &[u32] {
    let Technique::Compare(options) = &request.technique else { return &[] };
    &options.faulty
}

/// Adds a line to a sorted list, or takes it out.
pub(super) fn toggle(lines: &mut Vec<u32>, line: u32) {
    let count = lines.len();
    lines.retain(|&other| other != line);
    if lines.len() == count {
        lines.insert(lines.partition_point(|&other| other < line), line);
    }
}

fn toggle_faulty(request: &mut Request, line: u32) {
    CompareOptions::change(request, |options| {
        toggle(&mut options.faulty, line);
    });
}

fn findings(app: &App, analysis: &Analysis) -> Html {
    let Some(report) = report(analysis) else { return Html::default() };
    let faulty = faulty(&analysis.request);
    let row = |technique: &Compared| {
        html! {
            <tr>
                <th scope="row">{ &technique.name }</th>
                <td>{ format!("{:.0} ms", technique.milliseconds.ceil()) }</td>
                if !faulty.is_empty() { <td>{ technique.omega.map_or("–".to_owned(), |omega| Score(omega).rounded(2)) }</td> }
            </tr>
        }
    };
    html! {
        <>
            { verdict::lead(app, &report.check) }
            if !report.techniques.is_empty() {
                <p>
                    if faulty.is_empty() {
                        { "Click a line under Rankings to mark it as the fault. Each technique then gets its " }
                    } else {
                        { format!("With the fault on {}, each technique has its ", words::lines(faulty)) }
                    }
                    <Term word="Omega" meaning="The share of the program's executable lines that you might read before the faulty one, following the ranking. 0 is best." />
                    { "." }
                </p>
                <table class="data" data-techniques="">
                    <thead><tr><th>{ "Technique" }</th><th>{ "Time" }</th>if !faulty.is_empty() { <th>{ "Omega" }</th> }</tr></thead>
                    <tbody>{ for report.techniques.iter().map(row) }</tbody>
                </table>
                for technique in &report.techniques {
                    if let Some(cut) = &technique.cut { <p class="hint">{ format!("{}: {cut}", technique.name) }</p> }
                }
            }
        </>
    }
}

fn place(technique: &Compared, line: u32) -> Html {
    let Some((first, last)) = technique.places(line) else { return html! { <td>{ "–" }</td> } };
    html! {
        <td class={classes!((first == 1).then_some("first"))}>
            { first }
            if last > first { <span class="tie-end">{ format!("–{last}") }</span> }
        </td>
    }
}

fn rankings(app: &App, analysis: &Analysis) -> Html {
    let Some(report) = report(analysis).filter(|report| !report.techniques.is_empty()) else {
        return html! { <p class="empty">{ "Once a test or an input fails, each technique's ranking appears here." }</p> };
    };
    let row = |line: u32| {
        let is_faulty = faulty(&app.request).contains(&line);
        html! {
            <tr class={classes!(is_faulty.then_some("is-fail"))}>
                <th scope="row">
                    <Spot at={Pointed::Line(line)} chosen={is_faulty} onclick={app.on(move |request, ()| toggle_faulty(request, line))}>
                        if is_faulty { { Mark::Fail.html() } }
                        <b>{ line }</b>
                        <code>{ line_text(&analysis.request.source, line) }</code>
                    </Spot>
                </th>
                for technique in &report.techniques { { place(technique, line) } }
            </tr>
        }
    };
    html! {
        <div class="comparison" tabindex="0">
            <p class="hint">{ "Each line's place in each ranking. A range or an = is a tie, and a dash means that the line is not suspected. “slice” ranks by the distance from the failure, in its relevant slice." }</p>
            <table class="data">
                <thead><tr><th>{ "Line" }</th>for technique in &report.techniques { <th><span>{ &technique.name }</span></th> }</tr></thead>
                <tbody>{ for report.lines().into_iter().take(MAX_LINES).map(row) }</tbody>
            </table>
        </div>
    }
}
