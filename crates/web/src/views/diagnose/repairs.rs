//! Repair: small edits that pass every check, applied in one click and undone in one.

use crate::state::{Analysis, App, Pointed, undone, use_app};
use crate::ui::{Button, Icon, Mark, Spot, use_shown, words};
use crate::views::{Figure, TechniqueView, verdict};
use faultline_api::{Caveat, ChangedLine, Findings, Repair, RepairReport, Technique};
use yew::prelude::*;

pub(in crate::views) const VIEW: TechniqueView = TechniqueView {
    name: "Repair",
    purpose: "Which small edit would mend it?",
    example: "AbsMinus.java",
    lesson: "techniques.md",
    start: || Technique::Repair,
    figures: &[
        Figure { name: "Search", show: super::search::show },
        Figure { name: "Graph", show: |_, analysis| super::graph(analysis, report(analysis).map(|it| &it.check)) },
    ],
    findings,
    marks: |analysis, view, marks| {
        let smallest = report(analysis).and_then(|report| report.repairs.first()).filter(|_| view.reveal.is_none());
        for &line in smallest.iter().flat_map(|repair| &repair.lines) {
            marks.gutter(line, Mark::Mcs, "The smallest repair edits this line");
        }
    },
    ..TechniqueView::EXPLAINING
};

pub(super) fn report(analysis: &Analysis) -> Option<&RepairReport> {
    let Findings::Repair(report) = &analysis.report.findings else { return None };
    Some(report)
}

fn findings(app: &App, analysis: &Analysis) -> Html {
    let Some(report) = report(analysis) else { return Html::default() };
    html! {
        <>
            { verdict::lead(app, &report.check) }
            if !report.repairs.is_empty() {
                <Repairs analysis={analysis.clone()} repairs={report.repairs.clone()} />
            } else if report.check.failure.is_some() {
                <p>{ format!("No repair was found among {}.", words::count(report.tried as usize, "edit")) }</p>
                <div class="actions">
                    <Button label="Show where to look" onclick={app.callback(|app, ()| app.turn_to(&super::VIEW))} />
                </div>
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
pub(in crate::views) struct RepairsProps {
    pub(in crate::views) analysis: Analysis,
    pub(in crate::views) repairs: Vec<Repair>,
}

/// While findings are being revealed a step at a time, repairs wait until they are asked for.
#[component]
pub(in crate::views) fn Repairs(RepairsProps { analysis, repairs }: &RepairsProps) -> Html {
    let (app, asked) = (use_app(), use_state(|| false));
    let (shown, more) = use_shown(repairs.len(), 2);
    if app.request.view.reveal.is_some() && !*asked {
        return html! { <div class="actions"><Button label="Show the repairs" icon={Icon::Eye} onclick={move |()| asked.set(true)} /></div> };
    }
    let card = |(index, repair): (usize, &Repair)| {
        let (mended, checked) = (repair.source.clone(), Caveat::strip(&repair.checked, &repair.caveats));
        let mark = if repair.caveats.iter().any(Caveat::is_grave) { Mark::Warning } else { Mark::Pass };
        html! {
            <li class="repair">
                <p>{ words::with_code(&repair.summary) }</p>
                <div class="diff" tabindex="0">{ for repair.changes.iter().map(changed) }</div>
                <div class="verdict">
                    <p class="hint">{ mark.html() }{ " " }{ words::with_code(checked) }</p>
                    { verdict::caveats(&repair.caveats) }
                </div>
                <Button
                    label="Apply"
                    primary={index == 0}
                    disabled={app.request.source != analysis.request.source}
                    onclick={app.callback(move |app, ()| apply(app, mended.clone()))}
                />
            </li>
        }
    };
    html! { <><ol class="repairs">{ for repairs[..shown].iter().enumerate().map(card) }</ol>{ more }</> }
}

fn changed(change: &ChangedLine) -> Html {
    let row = |(position, (sign, code)): (usize, (char, &str))| {
        let number = if position == 0 { change.line.to_string() } else { String::new() };
        match sign {
            '-' => html! { <del>{ format!("{number:>3} − {code}") }</del> },
            '+' => html! { <ins>{ format!("{number:>3} + {code}") }</ins> },
            _ => html! { <span class="diff-kept">{ format!("{number:>3}   {code}") }</span> },
        }
    };
    html! { <Spot at={Pointed::Line(change.line)}>{ for change.rows().into_iter().enumerate().map(row) }</Spot> }
}

/// Undo keeps what has been typed since.
fn apply(app: &App, mended: String) {
    let (before, after) = (app.request.source.clone(), mended.clone());
    let undo = move |app: App| match undone(&before, &after, &app.request.source) {
        Some(source) => app.edit(|request| request.source = source),
        None => app.warn("You have since edited the repair itself. Undo in the editor goes back a step at a time."),
    };
    app.tell("Applied the repair.", Some(undo.into()));
    app.edit(|request| request.source = mended);
}
