//! BugAssist: the smallest sets of lines that could explain every failing test.

use crate::state::{Analysis, App, Pointed};
use crate::ui::{Mark, NumberField, Spot, Term, Toggle, use_shown, words};
use crate::views::options::Options;
use crate::views::{Figure, TechniqueView, verdict};
use faultline_api::{BugAssistOptions, BugAssistReport, Findings, Technique};
use yew::prelude::*;

pub(in crate::views) const VIEW: TechniqueView = TechniqueView {
    name: "BugAssist",
    purpose: "Which sets of lines could explain every failing test?",
    example: "AbsMinus.java",
    lesson: "techniques.md",
    start: || Technique::BugAssist(BugAssistOptions::default()),
    options,
    figures: &[Figure { name: "Beside LocFaults", show: beside }],
    findings: |app, analysis| {
        html! {
            if let Some(report) = report(analysis) {
                { verdict::lead(app, &report.check) }
                if report.check.failure.is_some() { <Diagnoses analysis={analysis.clone()} /> }
            }
        }
    },
    marks: |analysis, _, marks| {
        report(analysis).iter().for_each(|report| super::mark_ranking(&report.ranking, marks));
        if let Technique::BugAssist(options) = &analysis.request.technique {
            options.trust.iter().for_each(|&line| {
                marks.gutter(line, Mark::Trusted, "Trusted: never blamed. Click to suspect it again.")
            });
        }
    },
    on_line: Some(|request, line| {
        BugAssistOptions::change(request, |options| crate::views::compare::toggle(&mut options.trust, line))
    }),
    follow_edit: |request, lines| {
        BugAssistOptions::change(request, |options| {
            options.trust = options.trust.iter().filter_map(|&line| lines.follow(line)).collect()
        });
    },
    ..TechniqueView::EXPLAINING
};

fn report(analysis: &Analysis) -> Option<&BugAssistReport> {
    let Findings::BugAssist(report) = &analysis.report.findings else { return None };
    Some(report)
}

fn options(app: &App) -> Html {
    let Technique::BugAssist(options) = &app.request.technique else { return Html::default() };
    html! {
        <>
            <NumberField
                label="Set size"
                hint="The most lines in one diagnosis"
                min=1
                value={options.mcs_size}
                on_change={BugAssistOptions::setter(app, |options, most| options.mcs_size = most)}
            />
            <Toggle
                label="Tell iterations apart"
                on={options.per_iteration}
                on_change={BugAssistOptions::chooser(app, |options, on| options.per_iteration = on)}
            />
        </>
    }
}

fn beside(_: &App, analysis: &Analysis) -> Html {
    match report(analysis) {
        Some(report) if !report.methods.is_empty() => {
            html! { <div class="evidence" tabindex="0">{ super::methods::show(&report.methods) }</div> }
        }
        Some(report) if report.check.failure.is_some() => {
            html! { <p class="empty">{ "The two techniques appear here side by side when the search has finished." }</p> }
        }
        _ => {
            html! { <p class="empty">{ "Once there is a failure, the two techniques appear here side by side." }</p> }
        }
    }
}

#[derive(PartialEq, Properties)]
struct DiagnosesProps {
    analysis: Analysis,
}

#[component]
fn Diagnoses(DiagnosesProps { analysis }: &DiagnosesProps) -> Html {
    let diagnoses = report(analysis).map_or(&[][..], |report| &report.diagnoses);
    let (shown, more) = use_shown(diagnoses.len(), 12);
    let ending = match &analysis.report {
        _ if !diagnoses.is_empty() => ".",
        report if report.complete => " was found.",
        report if report.cut.is_some() => " was found in the part of the search that is done.",
        _ => " has been found yet.",
    };
    html! {
        <>
            <p>
                { if diagnoses.is_empty() { "No " } else { "Each of these is a " } }
                <Term word="diagnosis" meaning="A set of lines that could make every failing test pass, if their values and conditions were free to be anything. No part of the set could." />
                { ending }
            </p>
            <ul class="plain-list" data-diagnoses="">
                for diagnosis in &diagnoses[..shown] {
                    <li><Spot at={Pointed::Line(diagnosis.lines.first().copied().unwrap_or(0))}>{ Mark::Mcs.html() }{ " " }{ words::capitalised(&diagnosis.in_words()) }</Spot></li>
                }
            </ul>
            { more }
        </>
    }
}
