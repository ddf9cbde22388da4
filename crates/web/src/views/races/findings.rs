//! The verdict, each warning with its two accesses, and what other schedules showed.

use super::{go_to, replay, timeline};
use crate::state::{App, Pointed};
use crate::ui::{Button, Mark, Section, Spot, Term, use_shown, words};
use faultline_api::{Race, RaceReport};
use yew::prelude::*;

/// How many events before a warning's later access the timeline starts.
const LEAD_IN: u32 = 6;

pub(super) fn findings(app: &App, report: &RaceReport) -> Html {
    let (mark, heading) = match report.failure {
        Some(_) if !report.waits.is_empty() => (Mark::Fail, "Deadlock"),
        Some(_) => (Mark::Fail, "The run fails"),
        None if !report.missed.is_empty() || report.races.iter().any(|race| !race.ordered) => (Mark::Fail, "Data race"),
        None if report.found_failure() => (Mark::Warning, "Not in this schedule"),
        None => (Mark::Pass, "No race found"),
    };
    html! {
        <>
            <div class="verdict">
                <h3 class="eyebrow">{ mark.html() }{ heading }</h3>
                <p class="lead">{ words::with_code(&report.summary) }</p>
            </div>
            if !report.waits.is_empty() {
                <ul class="race-places">{ for report.waits.iter().map(|wait| place(wait.range.line, &wait.text)) }</ul>
            }
            if let Some(sampling) = &report.sampling { <p class="prose">{ &sampling.summary }</p> }
            <Warnings races={report.races.clone()} missed=false />
            <Warnings races={report.missed.clone()} missed=true />
            { other_schedules(app, report) }
            <div>
                if !report.locations.is_empty() {
                    <Section title="Shared locations, at the end">{ locations(report) }</Section>
                }
                if !report.stdout.is_empty() {
                    <Section title="Output"><pre class="race-output">{ &report.stdout }</pre></Section>
                }
            </div>
        </>
    }
}

fn place(line: u32, text: &str) -> Html {
    html! { <li><Spot at={Pointed::Line(line)}>{ words::with_code(text) }</Spot></li> }
}

#[derive(PartialEq, Properties)]
struct WarningsProps {
    races: Vec<Race>,
    /// Only the vector clocks found them.
    missed: bool,
}

#[component]
fn Warnings(WarningsProps { races, missed }: &WarningsProps) -> Html {
    let app = crate::state::use_app();
    let (shown, more) = use_shown(races.len(), 4);
    let card = |race: &Race| {
        let (mark, label) = match (race.ordered, missed) {
            (true, _) => (Mark::Warning, "ordered"),
            (false, true) => (Mark::Fail, "missed"),
            (false, false) => (Mark::Fail, "unordered"),
        };
        let later = race.accesses.last().map_or(1, |access| access.event);
        html! {
            <div class="question race" data-race={label}>
                <h3>
                    { mark.html() }<code>{ &race.variable }</code><b>{ label }</b>
                    <Button label="In the timeline" quiet=true onclick={go_to(&app, later.saturating_sub(LEAD_IN))} />
                </h3>
                <ul class="race-places">{ for race.accesses.iter().map(|it| place(it.range.line, &it.text)) }</ul>
                <p class="hint">{ &race.explanation }</p>
            </div>
        }
    };
    html! { <>{ for races[..shown].iter().map(card) }{ more }</> }
}

fn other_schedules(app: &App, report: &RaceReport) -> Html {
    let (survey, seed) = (&report.survey, app.request.seed);
    let worse = survey.first_failing.or(survey.first_racy).filter(|&other| other != seed);
    html! {
        <div class="question">
            if report.failure.is_none() { <p class="prose">{ words::with_code(&report.ending) }</p> }
            <p class="prose">{ &survey.summary }</p>
            <div class="actions">
                if let Some(other) = worse {
                    <Button label={format!("Show seed {other}")} primary=true onclick={replay(app, other)} />
                }
                <Button label="Another schedule" onclick={replay(app, seed.wrapping_add(1))} />
            </div>
        </div>
    }
}

fn locations(report: &RaceReport) -> Html {
    html! {
        <>
            <p class="hint">
                { "A location's " }
                <Term word="lockset" meaning="The locks that were held at every access since a second thread came." />
                { " warns when it is empty and the state is " }
                <Term word="shared-modified" meaning="Written since a second thread came." />
                { "." }
            </p>
            <table class="data">
                <tbody>
                    for location in &report.locations {
                        <tr>
                            <th scope="row"><code>{ &location.variable }</code></th>
                            <td>{ timeline::state(location) }</td>
                        </tr>
                    }
                </tbody>
            </table>
        </>
    }
}
