//! The mutants that the chosen oracle lets live, and what would kill them.

use super::{choose_mutant, chosen_oracle, key, report};
use crate::state::{Analysis, App, Pointed, use_app};
use crate::suite;
use crate::ui::{Button, Icon, Spot, use_shown, words};
use faultline_api::{Fate, Input, Mutant, OracleReport, Survival, Test};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub(super) struct SurvivorsProps {
    pub(super) analysis: Analysis,
}

#[component]
pub(super) fn Survivors(SurvivorsProps { analysis }: &SurvivorsProps) -> Html {
    let (app, report) = (use_app(), report(analysis));
    let oracle = report.map_or(0, |report| chosen_oracle(report, &app.request.view));
    let mutants = || report.iter().flat_map(|report| &report.mutants);
    let with = |survival| {
        mutants().filter(move |it| it.fates[oracle].survival == Some(survival)).map(move |it| (it, survival))
    };
    let order = [Survival::NotReached, Survival::SameState, Survival::Unnoticed, Survival::Equivalent];
    let survivors: Vec<_> = order.into_iter().flat_map(with).collect();
    let (shown, more) = use_shown(survivors.len(), 8);
    let Some(report) = report.filter(|_| !survivors.is_empty()) else { return Html::default() };
    let row = |&(mutant, survival): &(&Mutant, Survival)| {
        let chosen = key(mutant) == app.request.view.mutant;
        html! {
            <li class="survivor" data-survival={survival.name()}>
                <Spot at={Pointed::Line(mutant.line)} {chosen} onclick={choose_mutant(&app, mutant)}>
                    { edit(mutant) }
                    <span class="badge">{ survival.name() }</span>
                </Spot>
                if chosen { { fate(&app, report, &mutant.fates[oracle]) } }
            </li>
        }
    };
    html! {
        <div role="group" aria-label="Survivors">
            <h3 class="eyebrow">{ words::count(survivors.len(), "survivor") }{ " of this oracle" }</h3>
            <ul>{ for survivors[..shown].iter().map(row) }</ul>
            { more }
        </div>
    }
}

/// The line, and the code before and after.
pub(super) fn edit(mutant: &Mutant) -> Html {
    let (before, after) = match &mutant.change {
        Some(change) => (change.before.clone(), format!("→ {}", change.after)),
        None => (mutant.description.replace('`', ""), String::new()),
    };
    html! {
        <>
            <span class="mutant-line"><span class="visually-hidden">{ "Line " }</span>{ mutant.line }</span>
            <code title={mutant.operator.clone()}>
                <span>{ before }</span>{ " " }<span>{ after }</span>
            </code>
        </>
    }
}

pub(super) fn fate(app: &App, report: &OracleReport, fate: &Fate) -> Html {
    html! {
        <div class="mutant-fate">
            <p>{ words::with_code(&fate.text) }</p>
            if let Some(input) = &fate.killing_input {
                <Button label="Add as a test" icon={Icon::Add} onclick={add_test(app, report, input)} />
            }
        </div>
    }
}

/// The first test of the user's would take the place of the generated ones, so those are added with it.
fn add_test(app: &App, report: &OracleReport, input: &Input) -> Callback<()> {
    let generated = report.tests.iter().map(|test| &test.input).filter(|_| app.request.tests.trim().is_empty());
    let tests: Vec<_> =
        generated.chain([input]).map(|input| Test { input: input.clone(), ..Test::default() }).collect();
    app.callback(move |app, ()| suite::add_new(app, tests.clone()))
}
