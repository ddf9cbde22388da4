//! The ranking, each line with its reasons.

use crate::state::{Analysis, Pointed};
use crate::ui::{Spot, place, use_shown, words};
use faultline_api::{Ranked, Suspect, line_text};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub(super) struct SuspectsProps {
    pub(super) analysis: Analysis,
}

#[component]
pub(super) fn Suspects(SuspectsProps { analysis }: &SuspectsProps) -> Html {
    let (ranking, suspects) = super::report(analysis).map_or((&[][..], &[][..]), |it| (&it.ranking, &it.suspects));
    let (shown, more) = use_shown(ranking.len(), 3);
    let row = |(ranked, suspect): (&Ranked, &Suspect)| {
        html! { <li data-line={ranked.line.to_string()}>{ heading(analysis, ranking, ranked) }{ reasons(&suspect.reasons) }</li> }
    };
    html! { <><ol class="suspects">{ for ranking.iter().zip(suspects).take(shown).map(row) }</ol>{ more }</> }
}

/// A line's place, its share of the best score, and its text.
pub(in crate::views) fn heading(analysis: &Analysis, ranking: &[Ranked], ranked: &Ranked) -> Html {
    let share = 100.0 * ranked.score.0 / ranking[0].score.0;
    html! {
        <Spot at={Pointed::Line(ranked.line)}>
            <b>{ format!("{}. Line {}", place(ranking, ranked), ranked.line) }</b>
            <progress max="100" value={format!("{share:.0}")} aria-label="Score, as a share of the best" />
            <code>{ line_text(&analysis.request.source, ranked.line) }</code>
        </Spot>
    }
}

pub(in crate::views) fn reasons(all: &[String]) -> Html {
    html! { <ul>for reason in all { <li>{ words::with_code(reason) }</li> }</ul> }
}
