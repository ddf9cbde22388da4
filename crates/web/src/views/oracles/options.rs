//! The oracles to compare, and how many tests and mutants they are measured on.

use crate::state::App;
use crate::ui::{LinesField, NumberField};
use crate::views::options::Options;
use faultline_api::{OracleOptions, Technique};
use yew::prelude::*;

pub(super) fn main(app: &App) -> Html {
    let Technique::Oracles(options) = &app.request.technique else { return Html::default() };
    html! {
        <div class="oracles-field">
            <LinesField
                label="Oracles to compare"
                hint="One a line: a predicate, no crash, assertions, invariants, expected result, or watch and a variable."
                placeholder="Those that the program offers"
                lines={options.oracles.clone()}
                on_change={OracleOptions::setter(app, |options, lines| options.oracles = lines)}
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
                on_change={OracleOptions::setter(app, |options, count| options.generate = count)}
            />
            <NumberField
                label="Most mutants"
                hint="Of more than this, a sample is taken"
                min=1
                value={options.mutants}
                on_change={OracleOptions::setter(app, |options, count| options.mutants = count)}
            />
        </>
    }
}
