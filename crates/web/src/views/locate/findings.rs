//! The findings: a plain sentence, the likeliest lines, what LocFaults found, and then the paper's own terms.

use super::lecture::{self, Lecture};
use super::likeliest::Likeliest;
use super::paths::Paths;
use super::search::Attempts;
use super::table::PaperTable;
use super::{report, selection};
use crate::state::{Analysis, App};
use crate::ui::{Button, Icon, Mark, Ranking, Section, words};
use crate::views::options::Options;
use crate::views::verdict;
use faultline_api::{LocateOptions, Stopped};
use yew::prelude::*;

pub(super) fn show(app: &App, analysis: &Analysis) -> Html {
    let Some(report) = report(analysis) else { return Html::default() };
    if report.paths.is_empty() {
        return html! { <>{ verdict::lead(app, &report.check) }{ verdict::step_passing(app, analysis, &report.check) }</> };
    }
    if app.request.view.reveal.is_some() {
        return html! { <Lecture analysis={analysis.clone()} /> };
    }
    let tried = words::count(usize::try_from(report.attempt_count).unwrap_or(usize::MAX), "attempt");
    html! {
        <>
            { verdict::lead(app, &report.check) }
            <Likeliest analysis={analysis.clone()} />
            <div class="actions">
                { verdict::step_button(app, analysis, selection::runs(report, &app.request.view)) }
                { crate::views::shrink::offer(app, &report.check) }
                // A lesson reveals the findings in its own steps.
                if app.reading.is_none() {
                    <Button label="Reveal step by step" icon={Icon::Eye} onclick={app.callback(|app, ()| lecture::begin(app))} />
                }
            </div>
            <Paths analysis={analysis.clone()} />
            { report.stopped.as_ref().map(|stopped| go_on(app, stopped)) }
            { trusted(app) }
            <div>
                if !report.ranking.is_empty() {
                    <Section title="The lines that LocFaults names">
                        <Ranking analysis={analysis.clone()} ranking={report.ranking.clone()} />
                    </Section>
                }
                <Section title="In the paper’s terms" open=true><PaperTable analysis={analysis.clone()} /></Section>
                <Section title={format!("The search: {tried}")}><Attempts analysis={analysis.clone()} /></Section>
            </div>
        </>
    }
}

fn go_on(app: &App, stopped: &Stopped) -> Html {
    let sizes = (stopped.next_deviations, stopped.next_mcs_size);
    let onclick = LocateOptions::chooser(app, move |options, ()| {
        (options.deviations, options.mcs_size) = sizes;
        (options.auto_deviations, options.auto_mcs_size) = (false, false);
    });
    let label = format!("Go on, to {} and sets of {}", words::count(sizes.0 as usize, "deviation"), sizes.1);
    html! { <div class="callout"><p class="hint">{ &stopped.summary }</p><Button {label} {onclick} /></div> }
}

fn trusted(app: &App) -> Html {
    match LocateOptions::of(&app.request).map(|options| &options.trust).filter(|lines| !lines.is_empty()) {
        None => html! {
            <p class="hint">
                { "Click a condition in the graph to send it the other way, or a line’s number to trust that line." }
            </p>
        },
        Some(lines) => html! {
            <p class="actions">
                <span>{ Mark::Trusted.html() }{ format!(" Trusting {}.", words::lines(lines)) }</span>
                <Button
                    label="Trust none"
                    quiet=true
                    onclick={app.on(|request, ()| LocateOptions::change(request, |options| options.trust.clear()))}
                />
            </p>
        },
    }
}
