//! The ranking, why a line has its score, and how good the ranking is.

use super::{options::toggle_faulty, report, scored};
use crate::state::{Analysis, App, use_app};
use crate::ui::{Button, Mark, Section, Term, use_shown, words};
use faultline_api::order::Order;
use faultline_api::{CoveringRun, Effort, RankReport, Ranked, Score, Scores};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub(super) struct SuspectsProps {
    pub(super) analysis: Analysis,
}

#[component]
pub(super) fn Suspects(SuspectsProps { analysis }: &SuspectsProps) -> Html {
    let app = use_app();
    let scoring = &app.request.view.scoring;
    let scored = report(analysis).map(|report| (report, report.spectrum.scores(scoring)));
    let (shown, more) = use_shown(scored.as_ref().map_or(0, |scored| scored.1.ranking.len()), 6);
    let (runs_shown, more_runs) = use_shown(report(analysis).map_or(0, |report| report.spectrum.runs.len()), 8);
    let Some((report, scores)) = scored else { return Html::default() };
    let ranking = &scores.ranking;
    let explained = ranking.iter().find(|ranked| Some(ranked.line) == app.request.view.line).or(ranking.first());
    let mut runs: Vec<_> = report.spectrum.runs.iter().collect();
    runs.order_by_key(|run| run.passed);
    let off = runs.iter().filter(|run| scoring.off.contains(&run.name)).count();
    html! {
        <>
            <p class="lead">{ scores.summary(report.source) }</p>
            if off > 0 {
                <p class="rank-off">
                    <span class="hint">{ format!("{} switched off.", words::count(off, report.source.noun())) }</span>
                    <Button label="Switch all on" onclick={app.on(|request, ()| request.view.scoring.off.clear())} />
                </p>
            }
            if let Some(explained) = explained {
                { scored::lines(&app, analysis, ranking, shown, explained.line) }
                { more }
                { explanation(&app, report, &scores, explained) }
            }
            { scores.effort.map(|effort| judgement(effort, &scoring.faulty)) }
            if !runs.is_empty() {
                <Section title={format!("The {}s and their inputs", report.source.noun())} open={report.source.is_paths()}>
                    <ul class="rank-runs">{ for runs[..runs_shown].iter().copied().map(run) }</ul>
                    { more_runs }
                </Section>
            }
        </>
    }
}

/// The formula, then the same with the line's own numbers in it.
fn explanation(app: &App, report: &RankReport, scores: &Scores, &Ranked { line, score }: &Ranked) -> Html {
    let scoring = &app.request.view.scoring;
    let mut elements = report.spectrum.elements.iter().zip(&scores.elements).zip(&scores.counts.elements);
    let Some(((element, _), covering)) = elements.find(|((it, own), _)| it.line == line && **own == score) else {
        return Html::default();
    };
    let all = scores.counts.all;
    let [ef, ep, f, p] = [covering.failing, covering.passing, all.failing, all.passing].map(|count| count.to_string());
    let noun = report.source.noun();
    let terms = [["ef", "ep", "F", "P"], [&ef, &ep, &f, &p]];
    let is_faulty = scoring.faulty.contains(&line);
    html! {
        <div class="rank-why">
            <h3 class="eyebrow">{ format!("Why line {line} scores {}", score.rounded(2)) }</h3>
            <p>
                if report.source.is_paths() {
                    { "Its best edge, " }<code class="inline">{ &element.text }</code>{ ", is on " }
                } else {
                    { "It runs in " }
                }
                <var>{ "ef" }</var>{ format!("\u{a0}=\u{a0}{ef} of the ") }<var>{ "F" }</var>{ format!("\u{a0}=\u{a0}{f} failing {noun}s, and ") }
                <var>{ "ep" }</var>{ format!("\u{a0}=\u{a0}{ep} of the ") }<var>{ "P" }</var>{ format!("\u{a0}=\u{a0}{p} passing.") }
            </p>
            { scored::formula(scoring.metric.title(), &terms.map(|terms| scoring.metric.formula(terms, scoring.exponent)), score) }
            <Button
                label={if is_faulty { format!("Unmark line {line}") } else { format!("Mark line {line} as the real fault") }}
                onclick={app.on(move |request, ()| toggle_faulty(request, line))}
            />
        </div>
    }
}

fn judgement(Effort { above, steps, lines, omega }: Effort, faulty: &[u32]) -> Html {
    let others = |count: u32| words::count(count as usize, "other line");
    let reading = match (above, steps) {
        (_, 0) => "no other line comes before it".to_owned(),
        _ if above == steps => format!("you read {} first", others(steps)),
        _ => format!("it ties with {}, so you read from {above} to {steps} first", others(steps - above)),
    };
    html! {
        <p class="callout rank-effort">
            { format!("With the fault on {}, {reading}. ", words::lines(faulty)) }
            <Term word="Omega" meaning="The other lines that rank level with or above the faulty one, as a share of the executable lines. 0 is best." />
            { format!(" = {steps}/{lines} = {}", Score(omega).rounded(2)) }
        </p>
    }
}

fn run(run: &CoveringRun) -> Html {
    let (mark, verdict) = if run.passed { (Mark::Pass, "passes") } else { (Mark::Fail, "fails") };
    html! {
        <li>
            { mark.html() }{ format!(" {} {verdict} ", run.name) }
            if let Some(input) = &run.input { <code>{ input }</code> } else { <span class="hint">{ "spurious: no input takes it" }</span> }
        </li>
    }
}
