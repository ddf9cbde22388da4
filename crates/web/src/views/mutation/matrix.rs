//! Mutants down, tests across, and a dot where a test kills a mutant. It shares the spectrum's style.

use super::{explained, report};
use crate::state::{Analysis, App, Pointed};
use crate::ui::{Mark, Spot, words};
use crate::views::rank::tint;
use faultline_api::{Score, ScoredMutant};
use yew::prelude::*;

pub(super) fn show(app: &App, analysis: &Analysis) -> Html {
    let Some(report) = report(analysis).filter(|report| !report.mutants.is_empty()) else {
        return html! { <p class="empty">{ "Once a test or an input fails, the mutants and the tests that kill them appear here." }</p> };
    };
    let opened = report.ranking.get(explained(app, report)).map(|ranked| ranked.line);
    let column = |test: usize| classes!("spectrum-run", (test < report.failing).then_some("failing"));
    let heading = |(test, name): (usize, &String)| {
        let (mark, verdict) = if test < report.failing { (Mark::Fail, "fails") } else { (Mark::Pass, "passes") };
        html! {
            <th scope="col" class={column(test)} title={format!("{name} {verdict}")}>
                <span class="spectrum-test"><span class="spectrum-name">{ name }</span>{ mark.html() }</span>
            </th>
        }
    };
    let row = |mutant: &ScoredMutant| {
        let (line, score) = (mutant.line, Score(mutant.score));
        let sign = |test: usize| match (mutant.turns.contains(&test), mutant.killed_by.contains(&test)) {
            (true, _) => "●",
            (false, true) => "○",
            (false, false) => "",
        };
        html! {
            <tr data-line={line.to_string()} data-heat={tint(score, &report.ranking)}>
                <th class="spectrum-source" scope="row" title={mutant.description.clone()}>
                    <Spot at={Pointed::Line(line)} chosen={opened == Some(line)} onclick={app.on(move |request, ()| request.view.line = Some(line))}>
                        <span class="spectrum-number">{ line }</span>
                        <span class="spectrum-mutant">{ words::with_code(&mutant.description) }</span>
                    </Spot>
                </th>
                for test in 0..report.tests.len() { <td class={column(test)}>{ sign(test) }</td> }
                <td class="spectrum-score">{ score.rounded(2) }</td>
            </tr>
        }
    };
    let lines = report.mutants.chunk_by(|a, b| a.line == b.line);
    let shown = lines.flat_map(|own| if opened == Some(own[0].line) { own } else { &own[..1] });
    html! {
        <section class="spectrum">
            <div class="spectrum-scroller" tabindex="0" role="group" aria-label="Kill matrix">
                <table>
                    <thead>
                        <tr>
                            <th class="spectrum-source" scope="col">{ "Mutant" }</th>
                            { for report.tests.iter().enumerate().map(heading) }
                            <th class="spectrum-score" scope="col">{ "Its score" }</th>
                        </tr>
                    </thead>
                    <tbody>{ for shown.map(row) }</tbody>
                </table>
            </div>
            <footer>
                <span class="badge">{ "● turns to passing, or to failing" }</span>
                <span class="badge">{ "○ ends differently, but no better or worse" }</span>
                <span class="hint">{ "Each line shows its best mutant, and the chosen line all of them." }</span>
            </footer>
        </section>
    }
}
