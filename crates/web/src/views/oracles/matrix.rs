//! The kill matrix: mutants down, oracles across, and in each cell a mark for each test.

use super::{choose_mutant, choose_oracle, chosen_mutant, chosen_oracle, percent, report, survivors};
use crate::state::{Analysis, Pointed, use_app};
use crate::ui::{Spot, use_shown, words};
use faultline_api::{Fate, Mutant, OracleReport};
use yew::prelude::*;

/// With more tests than this, a cell gives a count.
const MAX_MARKS: usize = 16;

#[derive(PartialEq, Properties)]
pub(super) struct MatrixProps {
    pub(super) analysis: Analysis,
}

#[component]
pub(super) fn Matrix(MatrixProps { analysis }: &MatrixProps) -> Html {
    let (app, report) = (use_app(), report(analysis));
    let (shown, more) = use_shown(report.map_or(0, |report| report.mutants.len()), 100);
    let Some(report) = report.filter(|report| !report.mutants.is_empty()) else {
        return html! { <p class="empty">{ "There are no mutants to show." }</p> };
    };
    let (oracle, chosen) = (chosen_oracle(report, &app.request.view), chosen_mutant(report, &app.request.view));
    let column = |index: usize| classes!((index == oracle).then_some("chosen"));
    let row = |mutant: &Mutant| {
        let is_chosen = chosen.is_some_and(|chosen| std::ptr::eq(chosen, mutant));
        html! {
            <tr class={classes!(is_chosen.then_some("chosen"))}>
                <th scope="row">
                    <Spot at={Pointed::Line(mutant.line)} chosen={is_chosen} onclick={choose_mutant(&app, mutant)}>
                        { survivors::edit(mutant) }
                    </Spot>
                </th>
                if mutant.equivalent && mutant.fates.iter().all(|fate| fate.killed_by.is_empty()) {
                    <td class="hint" colspan={mutant.fates.len().to_string()}>
                        { if mutant.bound.is_some() { "equivalent within the bound" } else { "equivalent" } }
                    </td>
                } else {
                    for (index, fate) in mutant.fates.iter().enumerate() { <td class={column(index)}>{ cell(report, fate) }</td> }
                }
            </tr>
        }
    };
    html! {
        <section class="oracle-figure">
            <div class="oracle-scroller" tabindex="0" role="group" aria-label="Kill matrix">
                <table class="kills">
                    <thead>
                        <tr>
                            <th scope="col">{ "Mutant" }</th>
                            for (index, it) in report.oracles.iter().enumerate() {
                                <th scope="col" class={column(index)}>
                                    <button
                                        type="button"
                                        title={it.text.clone()}
                                        aria-pressed={(index == oracle).to_string()}
                                        onclick={choose_oracle(&app, &it.text).reform(|_| ())}
                                    >
                                        <code>{ &it.text }</code>
                                        <strong>{ percent(it.score) }</strong>
                                    </button>
                                </th>
                            }
                        </tr>
                    </thead>
                    <tbody>{ for report.mutants[..shown].iter().map(row) }</tbody>
                </table>
                { more }
            </div>
            <footer tabindex="0" role="group" aria-label="About the matrix">
                if let Some(mutant) = chosen {
                    { survivors::fate(&app, report, &mutant.fates[oracle]) }
                } else {
                    <p class="hint">{ legend(report) }</p>
                }
                <details>
                    <summary>{ format!("The {}", words::count(report.tests.len(), "test")) }</summary>
                    for test in report.tests.iter().take(MAX_MARKS) {
                        <p>{ format!("{}: ", test.name) }<code>{ test.input.to_string() }</code></p>
                    }
                    if report.tests.len() > MAX_MARKS { <p>{ "…" }</p> }
                </details>
            </footer>
        </section>
    }
}

fn legend(report: &OracleReport) -> &'static str {
    if report.tests.len() > MAX_MARKS {
        "A cell counts the tests that kill the mutant. Choose a mutant to see why."
    } else {
        "A mark for each test: ● kills the mutant, · does not. Choose a mutant to see why."
    }
}

fn cell(report: &OracleReport, fate: &Fate) -> Html {
    let label = match fate.survival {
        Some(survival) => format!("Survives: {}", survival.name()),
        None if report.tests.len() > MAX_MARKS => format!("Killed by {}", words::count(fate.killed_by.len(), "test")),
        None => {
            format!("Killed by {}", words::list(fate.killed_by.iter().map(|&test| &report.tests[test].name), "and"))
        }
    };
    html! {
        <span class="kill-marks" role="img" aria-label={label.clone()} title={label}>
            if report.tests.len() > MAX_MARKS {
                { fate.killed_by.len() }
            } else {
                for test in 0..report.tests.len() { <i class={classes!(fate.killed_by.contains(&test).then_some("kill"))} /> }
            }
        </span>
    }
}
