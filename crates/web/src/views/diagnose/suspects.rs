//! The ranking, each line with its reasons.

use crate::state::{Analysis, Pointed};
use crate::ui::{Spot, use_shown, words};
use faultline_api::{Ranked, Suspect};
use yew::prelude::*;

/// From 1. Ties share a place.
pub(super) fn place(ranking: &[Ranked], ranked: &Ranked) -> usize {
    1 + ranking.partition_point(|other| other.score > ranked.score)
}

#[derive(PartialEq, Properties)]
pub(super) struct SuspectsProps {
    pub(super) analysis: Analysis,
}

#[component]
pub(super) fn Suspects(SuspectsProps { analysis }: &SuspectsProps) -> Html {
    let (ranking, suspects) = super::report(analysis).map_or((&[][..], &[][..]), |it| (&it.ranking, &it.suspects));
    let (shown, more) = use_shown(ranking.len(), 3);
    let lines: Vec<_> = analysis.request.source.lines().collect();
    let row = |(ranked, suspect): (&Ranked, &Suspect)| {
        let share = 100.0 * ranked.score.0 / ranking[0].score.0;
        html! {
            <li data-line={ranked.line.to_string()}>
                <Spot at={Pointed::Line(ranked.line)}>
                    <b>{ format!("{}. Line {}", place(ranking, ranked), ranked.line) }</b>
                    <progress max="100" value={format!("{share:.0}")} aria-label="Score, as a share of the best" />
                    <code>{ lines.get(ranked.line.saturating_sub(1) as usize).map_or("", |text| text.trim()) }</code>
                </Spot>
                <ul>for reason in &suspect.reasons { <li>{ words::with_code(reason) }</li> }</ul>
            </li>
        }
    };
    html! { <><ol class="suspects">{ for ranking.iter().zip(suspects).take(shown).map(row) }</ol>{ more }</> }
}
