//! Where the runs come from, and how they are scored.

use crate::state::App;
use crate::ui::{Choice, NumberField, Toggle};
use crate::views::options::Options;
use faultline_api::{MAX_EXPONENT, Metric, RankOptions, Request, RunSource, Technique};
use yew::prelude::*;

/// Other runs have other names, so all are switched on again.
pub(super) fn change(request: &mut Request, how: impl FnOnce(&mut RankOptions)) {
    RankOptions::change(request, how);
    request.view.scoring.off.clear();
}

pub(super) fn main(app: &App) -> Html {
    let Technique::Rank(options) = &app.request.technique else { return Html::default() };
    html! {
        <>
            <Choice
                label="Runs"
                hint="Where the passing and the failing runs come from"
                options={Vec::from(RunSource::ALL.map(|source| source.title().to_owned()))}
                chosen={options.runs as usize}
                on_change={app.on(|request, index: usize| change(request, |options| options.runs = RunSource::ALL[index]))}
            />
            <Choice
                label="Metric"
                hint="The formula that scores a line"
                options={Vec::from(Metric::ALL.map(|metric| metric.title().to_owned()))}
                chosen={app.request.view.scoring.metric as usize}
                on_change={app.on(|request, index: usize| request.view.scoring.metric = Metric::ALL[index])}
            />
            if options.runs.is_paths() {
                <Toggle
                    label="Merge paths where they meet"
                    on={options.merge}
                    on_change={app.on(|request, merge| change(request, |options| options.merge = merge))}
                />
            }
        </>
    }
}

pub(super) fn more(app: &App) -> Html {
    let Technique::Rank(options) = &app.request.technique else { return Html::default() };
    html! {
        <>
            <NumberField
                label="Most runs"
                hint="The most random tests, or the most paths of each verdict"
                min=1
                value={options.most}
                on_change={app.on_typing(|request, most| change(request, |options| options.most = most))}
            />
            <NumberField
                label="DStar's exponent"
                min=1
                value={app.request.view.scoring.exponent}
                on_change={app.on(|request, exponent: u32| request.view.scoring.exponent = exponent.min(MAX_EXPONENT))}
            />
        </>
    }
}

pub(super) fn toggle<T: PartialEq>(items: &mut Vec<T>, item: T) {
    if items.contains(&item) { items.retain(|other| *other != item) } else { items.push(item) }
}

pub(super) fn toggle_faulty(request: &mut Request, line: u32) {
    toggle(&mut request.view.scoring.faulty, line);
    request.view.scoring.faulty.sort_unstable();
}
