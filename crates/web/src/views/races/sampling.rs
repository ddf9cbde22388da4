//! The sampler's switches, and the plots of what it detects.

use crate::state::App;
use crate::ui::{Axis, Choice, NumberField, Plot, Series, Term, Toggle, words};
use crate::views::options::Options;
use faultline_api::{DetectionCurve, DetectionPoint, RaceOptions, RaceReport, Survey};
use yew::prelude::*;

/// Each with the period and the overhead that it starts from.
const MODES: [(&str, Option<u32>, Option<u32>); 3] =
    [("all", None, None), ("sampled", Some(8), None), ("adaptive", None, Some(50))];

const TERMS: [(&str, &str); 6] = [
    ("period", "The sampler keeps one access in this many."),
    ("bias", "A fixed period can fall in step with a loop, and then always skips the same accesses."),
    ("extension", "From one sample, working out the addresses of its neighbours in the same basic block."),
    ("skid", "A sample arrives a few instructions late, perhaps after an unlock, and gets the wrong locks."),
    ("padding", "Idle instructions before each lock operation, which absorb the skid."),
    ("adaptive rate", "Choosing the period that slows the run by a given overhead."),
];

pub(super) fn options(app: &App) -> Html {
    let Some(options) = RaceOptions::of(&app.request) else { return Html::default() };
    let chosen = if options.overhead.is_some() { 2 } else { usize::from(options.period.is_some()) };
    let choose = RaceOptions::chooser(app, |options, mode: usize| (_, options.period, options.overhead) = MODES[mode]);
    let switch = |label: &'static str, on: bool, field: fn(&mut RaceOptions) -> &mut bool| {
        html! { <Toggle {label} {on} on_change={RaceOptions::chooser(app, move |it, on| *field(it) = on)} /> }
    };
    html! {
        <>
            <Choice label="Accesses" options={MODES.map(|mode| mode.0.to_owned()).to_vec()} {chosen} on_change={choose} />
            if let Some(value) = options.overhead {
                <NumberField label="Overhead, %" min=1 {value} on_change={RaceOptions::setter(app, |it, percent| it.overhead = Some(percent))} />
            } else if let Some(value) = options.period {
                <NumberField label="Period" min=1 {value} on_change={RaceOptions::setter(app, |it, period| it.period = Some(period))} />
            }
            if chosen > 0 {
                <div class="race-switches">
                    { switch("Randomise", options.randomise, |it| &mut it.randomise) }
                    { switch("Extend", options.extend, |it| &mut it.extend) }
                    { switch("Skid", options.skid, |it| &mut it.skid) }
                    { switch("Padding", options.padding, |it| &mut it.padding) }
                </div>
            }
        </>
    }
}

pub(super) fn figure(_: &App, report: &RaceReport) -> Html {
    let survey = &report.survey;
    if survey.seeds == 0 {
        return html! { <p class="empty">{ "The plots come once the other schedules have been tried." }</p> };
    }
    let of_seeds = |count: u32| f64::from(count) / f64::from(survey.seeds);
    let has_false_alarms = survey.curves.iter().flat_map(|curve| &curve.points).any(|point| point.false_alarms > 0);
    html! {
        <div class="race-figure race-plots">
            <p class="hint">
                { "The sampler is simulated: a browser cannot read the processor's counters. Each point comes from " }
                { words::count(survey.seeds as usize, "schedule") }
                { " of this program. Extended sampling is randomised too." }
            </p>
            if survey.racy == 0 {
                <p class="callout prose">{ "None of these schedules has a race, so there is nothing to detect." }</p>
            } else {
                { plot(survey, "Chance of detecting a race", &|point| of_seeds(point.detected)) }
            }
            if has_false_alarms { { plot(survey, "Chance of a false alarm from skid", &|point| of_seeds(point.false_alarms)) } }
            { plot(survey, "Share of accesses examined", &|point| point.examined) }
            <ul class="actions">
                for (word, meaning) in TERMS { <li><Term {word} {meaning} /></li> }
            </ul>
        </div>
    }
}

fn plot(survey: &Survey, title: &'static str, share: &dyn Fn(&DetectionPoint) -> f64) -> Html {
    let series = |curve: &DetectionCurve| Series {
        name: words::capitalised(&curve.name).into(),
        points: curve.points.iter().map(|point| (point.period.into(), 100.0 * share(point))).collect(),
    };
    html! {
        <Plot
            title={format!("{title}, against the period")}
            x={Axis { title: "Period".into(), log: true, ..Axis::default() }}
            y={Axis { title: title.into(), unit: "%", covers: Some((0.0, 100.0)), ..Axis::default() }}
            series={survey.curves.iter().map(series).collect::<Vec<_>>()}
        />
    }
}
