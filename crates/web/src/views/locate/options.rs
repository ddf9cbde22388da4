//! LocFaults' options, and the clicks that set them.

use crate::state::{App, LineMap};
use crate::ui::{NumberField, ParsedField, Toggle};
use crate::views::options::Options;
use faultline_api::{Indices, LocateOptions, Occurrence, Request};
use yew::prelude::*;

pub(super) fn main(app: &App) -> Html {
    let Some(options) = LocateOptions::of(&app.request) else { return Html::default() };
    let LocateOptions { deviations, mcs_size, .. } = LocateOptions::automatic();
    html! {
        <>
            <NumberField
                label="Deviations"
                hint="The most conditions that one path may send the other way"
                placeholder="auto"
                value={(!options.auto_deviations).then_some(options.deviations)}
                on_change={LocateOptions::setter(app, |it, most| (it.deviations, it.auto_deviations) = (most, false))}
                on_clear={LocateOptions::setter(app, move |it, ()| (it.deviations, it.auto_deviations) = (deviations, true))}
            />
            <NumberField
                label="Set size"
                hint="The most assignments that one correction may change together"
                min=1
                placeholder="auto"
                value={(!options.auto_mcs_size).then_some(options.mcs_size)}
                on_change={LocateOptions::setter(app, |it, most| (it.mcs_size, it.auto_mcs_size) = (most, false))}
                on_clear={LocateOptions::setter(app, move |it, ()| (it.mcs_size, it.auto_mcs_size) = (mcs_size, true))}
            />
        </>
    }
}

pub(super) fn more(app: &App) -> Html {
    let Some(options) = LocateOptions::of(&app.request) else { return Html::default() };
    let trust = LocateOptions::setter(app, |options, lines| options.trust = lines);
    let last = faultline_api::source_lines(&app.request.source).count() as u32;
    let accept = move |text: String| {
        let line = |word: &str| word.parse().ok().filter(|line| (1..=last).contains(line));
        let lines = text.split([',', ' ']).filter(|word| !word.is_empty()).map(line).collect::<Option<_>>();
        lines
            .map(|lines| trust.emit(lines))
            .ok_or_else(|| format!("Line numbers from 1 to {last}, with commas between"))
    };
    html! {
        <>
            <ParsedField
                label="Trusted lines"
                hint="Lines that are never blamed. A click on a line's number trusts it too."
                placeholder="none"
                value={options.trust.iter().map(u32::to_string).collect::<Vec<_>>().join(", ")}
                {accept}
            />
            <Toggle
                label="Let array indices change with the variables"
                on={options.indices == Indices::Free}
                on_change={LocateOptions::setter(app, |options, free| options.indices = indices(free))}
            />
            <Toggle
                label="Use the textbook algorithms, with no shortcuts (slower)"
                on={options.plain}
                on_change={LocateOptions::setter(app, |options, plain| options.plain = plain)}
            />
        </>
    }
}

fn indices(free: bool) -> Indices {
    if free { Indices::Free } else { Indices::Fixed }
}

fn toggled<T: Clone + PartialEq>(items: &[T], item: T) -> Vec<T> {
    let mut others: Vec<_> = items.iter().filter(|other| **other != item).cloned().collect();
    if others.len() == items.len() {
        others.push(item);
    }
    others
}

pub(super) fn toggle_trust(request: &mut Request, line: u32) {
    LocateOptions::change(request, |options| {
        options.trust = toggled(&options.trust, line);
        options.trust.sort_unstable();
    });
}

/// Deviates one more condition than the path on show does, or one fewer.
pub(super) fn steer(request: &mut Request, shown: &[Occurrence], at: Occurrence) {
    let steer = toggled(shown, at);
    if request.view.reveal.is_some() {
        request.view.guessing = true;
    } else {
        (request.view.path, request.view.mcs) = (steer.is_empty().then(Vec::new), None);
    }
    LocateOptions::change(request, |options| options.steer = steer);
}

pub(super) fn follow_edit(request: &mut Request, lines: &LineMap) {
    LocateOptions::change(request, |options| {
        options.trust = options.trust.iter().filter_map(|&line| lines.follow(line)).collect();
        options.steer.retain(|at| lines.follow(at.line) == Some(at.line));
    });
}
