//! The rounds as a timeline: guesses die, their refuting inputs join the runs, and better guesses appear.

use super::{report, verdict};
use crate::state::{Analysis, App, Pointed};
use crate::ui::{Icon, Spot, words::count};
use faultline_api::{Invariant, InvariantReport, InvariantStatus, Round};
use yew::prelude::*;

pub(super) fn show(_: &App, analysis: &Analysis) -> Html {
    let Some(report) = report(analysis) else { return Html::default() };
    if report.rounds.is_empty() && !analysis.report.complete {
        return html! { <p class="empty">{ "Each round appears here once the solver has checked its guesses." }</p> };
    }
    html! {
        <div class="timeline" tabindex="0" role="group" aria-label="Rounds">
            <ol>
                { for report.rounds.iter().zip(1..).map(|(it, number)| round(it, number)) }
                if analysis.report.complete { { outcome(report) } }
            </ol>
        </div>
    }
}

fn round(round: &Round, number: usize) -> Html {
    let guesses = if round.guesses == 1 { "1 guess".to_owned() } else { format!("{} guesses", round.guesses) };
    let born = round.new.iter().filter(|guess| guess.status != InvariantStatus::Refuted);
    html! {
        <li class="round" data-number={number.to_string()}>
            <h3>{ format!("{guesses} from {}", count(round.runs, "run")) }</h3>
            <p class="hint">
                if round.refuted.is_empty() {
                    { "The solver refutes none." }
                } else {
                    { format!("The solver refutes {}. The inputs that it found join the runs.", round.refuted.len()) }
                }
            </p>
            <ul>{ for round.refuted.iter().map(|it| guess(it, false)) }{ for born.map(|it| guess(it, true)) }</ul>
        </li>
    }
}

fn outcome(report: &InvariantReport) -> Html {
    let standing: Vec<_> = report.invariants.iter().filter(|it| it.status != InvariantStatus::Refuted).collect();
    html! {
        <li class="round last" data-number="=">
            <h3>{ if standing.is_empty() { "No guess is left" } else { "What is left" } }</h3>
            <ul>{ for standing.into_iter().map(|it| guess(it, false)) }</ul>
        </li>
    }
}

fn guess(guess: &Invariant, is_new: bool) -> Html {
    let (mark, word) = verdict(guess.status);
    let remark = match &guess.input {
        Some(input) if !input.0.is_empty() => html! { <>{ "refuted by " }<code>{ input.to_string() }</code></> },
        _ => html! { { if is_new { "new" } else { word } } },
    };
    html! {
        <li>
            <Spot at={Pointed::Line(guess.line)} class={classes!("guess", guess.input.is_some().then_some("refuted"))}>
                if is_new { { Icon::Add.html() } } else { { mark.html() } }
                <code class="guess-text">{ &guess.text }</code>
                <span class="hint">{ format!("line {}, ", guess.line) }{ remark }</span>
            </Spot>
        </li>
    }
}
