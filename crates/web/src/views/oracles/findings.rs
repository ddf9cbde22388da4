//! Each oracle with its verdicts and its score, and what else is worth watching.

use super::survivors::Survivors;
use super::{bar, choose_oracle, chosen_oracle, report};
use crate::state::{Analysis, App};
use crate::ui::{Button, Icon, Mark, Term, words};
use crate::views::{options::Options, verdict};
use faultline_api::{Grounds, JudgedOracle, OracleOptions, OracleReport, WatchAdvice};
use yew::prelude::*;

pub(super) fn show(app: &App, analysis: &Analysis) -> Html {
    let Some(report) = report(analysis) else { return Html::default() };
    let chosen = chosen_oracle(report, &app.request.view);
    html! {
        <>
            <div class="verdict">
                { verdict::qualified(&report.summary, &report.caveats) }
                <p class="hint">
                    { "An " }
                    <Term word="oracle" meaning="What looks at a run, and passes or fails it." />
                    { " kills a " }
                    <Term word="mutant" meaning="The program with one small fault put in on purpose." />
                    { " by failing it on a test that it lets the program pass. " }
                    { words::with_code(&report.specification) }
                </p>
            </div>
            <ul class="oracle-list" aria-label="Oracles">
                { for report.oracles.iter().enumerate().map(|(index, it)| oracle(app, report, it, index == chosen)) }
            </ul>
            <div class="oracle-advice">{ report.watch.as_ref().map(|it| advice(app, report, it)).unwrap_or_default() }</div>
            <div><Survivors analysis={analysis.clone()} /></div>
        </>
    }
}

fn oracle(app: &App, report: &OracleReport, oracle: &JudgedOracle, is_chosen: bool) -> Html {
    let kills = format!("{}; kills {} of {}", words::capitalised(oracle.standing()), oracle.killed, report.killable);
    html! {
        <li class={classes!("oracle", is_chosen.then_some("chosen"))} data-oracle={oracle.text.clone()}>
            <button type="button" aria-expanded={is_chosen.to_string()} onclick={choose_oracle(app, &oracle.text).reform(|_| ())}>
                <code>{ &oracle.text }</code>
                { bar(oracle.score) }
                <span class="hint">{ kills }</span>
            </button>
            if is_chosen {
                if !oracle.meaning.is_empty() { <p class="hint">{ words::with_code(&oracle.meaning) }</p> }
                { answer("Complete", "It passes every correct run: it raises no false alarm.", oracle.complete, &oracle.completeness) }
                { answer("Sound", "Every run that it passes is correct: it misses no failure.", oracle.sound, &oracle.soundness) }
            }
        </li>
    }
}

fn answer(word: &'static str, meaning: &'static str, answer: Option<bool>, grounds: &Grounds) -> Html {
    let (mark, said) = match answer {
        Some(true) => (Mark::Pass, "? Yes. "),
        Some(false) => (Mark::Fail, "? No. "),
        None => (Mark::Warning, "? "),
    };
    html! {
        <div class="oracle-answer">
            { mark.html() }
            <p><Term {word} {meaning} />{ said }{ words::with_code(&grounds.text) }</p>
        </div>
    }
}

fn advice(app: &App, report: &OracleReport, watch: &WatchAdvice) -> Html {
    let texts: Vec<_> = report.oracles.iter().map(|oracle| oracle.text.clone()).collect();
    let (is_new, added) = (!texts.contains(&watch.oracle), watch.oracle.clone());
    let onclick = app.on(move |request, ()| {
        OracleOptions::change(request, |options| {
            options.oracles = texts.clone();
            options.oracles.push(added.clone());
        });
        request.view.oracle.clone_from(&added);
    });
    html! {
        <>
            <p>{ words::with_code(&watch.text) }</p>
            if is_new { <Button label="Add this oracle" icon={Icon::Add} {onclick} /> }
        </>
    }
}
