//! The user's own claims, and the options of inference.

use crate::state::App;
use crate::ui::{NumberField, ParsedField, TextField};
use faultline_api::{InvariantOptions, Request, Technique};
use yew::prelude::*;

fn of(request: &Request) -> Option<&InvariantOptions> {
    let Technique::Invariants(options) = &request.technique else { return None };
    Some(options)
}

fn setter<T: 'static>(app: &App, set: fn(&mut InvariantOptions, T)) -> Callback<T> {
    app.on_typing(move |request, value| {
        if let Technique::Invariants(options) = &mut request.technique {
            set(options, value);
        }
    })
}

pub(super) fn main(app: &App) -> Html {
    let Some(options) = of(&app.request) else { return Html::default() };
    html! {
        <div class="claims-field">
            <TextField
                label="Your claims"
                hint="One a line, about the exit. For another point, start with its name, as in “loop 3: i <= n”."
                placeholder="return >= orig(x)"
                value={options.claims.join("\n")}
                on_change={setter(app, |options, text: String| options.claims = text.split('\n').map(str::to_owned).collect())}
            />
        </div>
    }
}

pub(super) fn more(app: &App) -> Html {
    let Some(options) = of(&app.request) else { return Html::default() };
    let set_range = setter(app, |options, range| options.range = range);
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
                value={(options.confidence * 100.0).round() as u32}
                on_change={setter(app, |options, percent: u32| options.confidence = f64::from(percent) / 100.0)}
            />
            <NumberField
                label="Rounds"
                hint="The most times that guesses are made"
                min=1
                value={options.rounds}
                on_change={setter(app, |options, rounds| options.rounds = rounds)}
            />
        </>
    }
}
