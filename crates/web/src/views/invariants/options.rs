//! The user's own claims, and the options of inference.

use crate::state::{App, LineMap};
use crate::ui::{LinesField, NumberField, ParsedField};
use crate::views::options::Options;
use faultline_api::{InvariantOptions, Request};
use yew::prelude::*;

pub(super) fn main(app: &App) -> Html {
    let Some(options) = InvariantOptions::of(&app.request) else { return Html::default() };
    html! {
        <div class="claims-field">
            <LinesField
                label="Your claims"
                hint="One a line, about the exit. For another point, start with its name, as in “loop 3: i <= n”."
                placeholder="return >= orig(x)"
                lines={options.claims.clone()}
                on_change={InvariantOptions::setter(app, |options, lines| options.claims = lines)}
            />
        </div>
    }
}

pub(super) fn more(app: &App) -> Html {
    let Some(options) = InvariantOptions::of(&app.request) else { return Html::default() };
    let set_range = InvariantOptions::setter(app, |options, range| options.range = range);
    let range = move |text: String| {
        let range = (!text.trim().is_empty()).then(|| InvariantOptions::parse_range(&text));
        range.transpose().map(|range| set_range.emit(range))
    };
    html! {
        <>
            <ParsedField
                label="Range of inputs"
                hint="Claims are then only about inputs whose numbers lie in it, such as -100..100"
                placeholder="any"
                value={options.range.map(|(low, high)| format!("{low}..{high}")).unwrap_or_default()}
                accept={range}
            />
            <NumberField
                label="Confidence, %"
                hint="How unlikely chance must be as the explanation of a guess. Lower it to guess from fewer runs."
                max=99
                value={(options.confidence * 100.0).round() as u32}
                on_change={InvariantOptions::setter(app, |options, percent: u32| options.confidence = f64::from(percent) / 100.0)}
            />
            <NumberField
                label="Rounds"
                hint="The most times that guesses are made"
                min=1
                value={options.rounds}
                on_change={InvariantOptions::setter(app, |options, rounds| options.rounds = rounds)}
            />
        </>
    }
}

/// Moves a claim such as `loop 3: i <= n` with the line that it names.
pub(super) fn follow_edit(request: &mut Request, lines: &LineMap) {
    let moved = |claim: &str| {
        let (point, condition) = claim.split_once(':')?;
        let (name, line) =
            point.trim_end().rsplit_once(' ').filter(|(name, _)| name.ends_with("loop") || name.ends_with("exit"))?;
        Some(format!("{name} {}:{condition}", lines.follow(line.parse().ok()?)?))
    };
    InvariantOptions::change(request, |options| {
        for claim in &mut options.claims {
            if let Some(moved) = moved(claim) {
                *claim = moved;
            }
        }
    });
}
