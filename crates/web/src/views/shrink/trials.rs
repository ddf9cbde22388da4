//! The papers' table: a row a trial, with what was taken away struck out.

use super::report;
use crate::browser::{Claim, use_clicker};
use crate::state::{Analysis, use_app};
use crate::ui::{Button, Mark, use_shown, words};
use faultline_api::{ShrinkTrial, TrialOutcome, TrialPiece};
use web_sys::Element;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub(super) struct TrialsProps {
    pub(super) analysis: Analysis,
}

#[component]
pub(super) fn Trials(TrialsProps { analysis }: &TrialsProps) -> Html {
    let (app, scroller) = (use_app(), use_node_ref());
    let trials = report(analysis).map_or(&[][..], |report| &report.trials);
    let (total, revealed) = (trials.len(), app.request.view.reveal.map(|shown| (shown as usize).min(trials.len())));
    let (shown, more) = use_shown(total, 100);
    let advance = app.on(move |request, by: isize| {
        let moved = |shown: u32| (shown as usize).min(total).saturating_add_signed(by).min(total) as u32;
        request.view.reveal = request.view.reveal.map(moved);
    });
    use_clicker(revealed.map(|_| advance.clone()), Claim::Reveal);
    use_effect_with((scroller.clone(), revealed), |(scroller, revealed)| {
        scroller.cast::<Element>().filter(|_| revealed.is_some()).inspect(|it| it.set_scroll_top(it.scroll_height()));
    });
    if trials.is_empty() {
        return html! { <p class="empty">{ "Once an input fails, each smaller one that is tried appears here." }</p> };
    }
    html! {
        <section class="spectrum">
            <div class="spectrum-scroller" tabindex="0" role="group" aria-label="Trials" ref={scroller}>
                <table class="trials">
                    <thead><tr>for title in ["Trial", "What was kept", "Round", "Outcome"] { <th scope="col">{ title }</th> }</tr></thead>
                    <tbody>{ for (1..).zip(&trials[..revealed.unwrap_or(shown)]).map(row) }</tbody>
                </table>
                if revealed.is_none() { { more } }
            </div>
            <footer>
                <span class="hint">{ "A trial that fails is what the next ones start from. A round with n = 4 cuts it into 4 parts." }</span>
                if let Some(revealed) = revealed {
                    <span class="spectrum-tools">
                        <Button label="Next trial" disabled={revealed == total} onclick={advance.reform(|()| 1)} />
                    </span>
                }
            </footer>
        </section>
    }
}

fn row((number, trial): (u32, &ShrinkTrial)) -> Html {
    let mark = match trial.outcome {
        TrialOutcome::Fails => Mark::Fail,
        TrialOutcome::Passes => Mark::Pass,
        TrialOutcome::Unresolved => Mark::Warning,
    };
    let piece = |TrialPiece { text, kept }: &TrialPiece| {
        if *kept {
            html! { <b>{ text }</b> }
        } else {
            html! { <del>{ text }</del> }
        }
    };
    html! {
        <tr data-outcome={trial.outcome.name()}>
            <th scope="row">{ number }</th>
            <td class="trial-input"><code>{ for trial.pieces.iter().map(piece) }</code>
                if trial.granularity == 0 { <p class="hint">{ trial.input.to_string() }</p> }
            </td>
            <td class="hint">{ trial.round().replace(" = ", "\u{a0}=\u{a0}") }</td>
            <td>
                <span class="trial-outcome">{ mark.html() }{ " " }{ trial.outcome.name() }</span>
                if !trial.reason.is_empty() { <p class="hint">{ words::with_code(&trial.reason) }</p> }
            </td>
        </tr>
    }
}
