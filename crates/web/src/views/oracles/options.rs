//! The oracles to compare, and how many tests and mutants they are measured on.

use crate::state::App;
use crate::ui::{NumberField, TextField};
use faultline_api::{OracleOptions, Request, Technique};
use yew::prelude::*;

pub(super) fn change(request: &mut Request, change: impl FnOnce(&mut OracleOptions)) {
    if let Technique::Oracles(options) = &mut request.technique {
        change(options);
    }
}

fn setter<T: 'static>(app: &App, set: fn(&mut OracleOptions, T)) -> Callback<T> {
    app.on_typing(move |request, value| change(request, |options| set(options, value)))
}

pub(super) fn main(app: &App) -> Html {
    let Technique::Oracles(options) = &app.request.technique else { return Html::default() };
    html! {
        <div class="oracles-field">
            <TextField
                label="Oracles to compare"
                hint="One a line: a predicate, no crash, assertions, invariants, expected result, or watch and a variable."
                placeholder="Those that the program offers"
                value={options.oracles.join("\n")}
                on_change={setter(app, |options, text: String| options.oracles = text.split('\n').map(str::to_owned).collect())}
            />
        </div>
    }
}

pub(super) fn more(app: &App) -> Html {
    let Technique::Oracles(options) = &app.request.technique else { return Html::default() };
    html! {
        <>
            <NumberField
                label="Tests to generate"
                hint="Used when you give no tests. Covering the program may take more."
                min=1
                value={options.generate}
                on_change={setter(app, |options, count| options.generate = count)}
            />
            <NumberField
                label="Most mutants"
                hint="Of more than this, a sample is taken"
                min=1
                value={options.mutants}
                on_change={setter(app, |options, count| options.mutants = count)}
            />
        </>
    }
}
