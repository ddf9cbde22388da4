//! Lines with their scores, and a score's formula worked out.

use super::tint;
use crate::state::{Analysis, App, Pointed};
use crate::ui::Spot;
use faultline_api::{Ranked, Score};
use yew::prelude::*;

/// The first `shown` lines of a ranking. A click chooses the one that is explained.
pub(in crate::views) fn lines(
    app: &App,
    analysis: &Analysis,
    ranking: &[Ranked],
    shown: usize,
    explained: u32,
) -> Html {
    let source: Vec<_> = analysis.request.source.lines().collect();
    let row = |&Ranked { line, score }: &Ranked| {
        let place = 1 + ranking.partition_point(|other| other.score > score);
        let tied = ranking.get(place).is_some_and(|next| next.score == score);
        html! {
            <li>
                <Spot at={Pointed::Line(line)} chosen={line == explained} onclick={app.on(move |request, ()| request.view.line = Some(line))}>
                    <span class="ranking-place">{ if tied { format!("={place}") } else { place.to_string() } }</span>
                    <span class="ranking-line">{ format!("Line {line}") }</span>
                    <code>{ source.get(line as usize - 1).map_or("", |text| text.trim()) }</code>
                    <span class="rank-score" data-heat={tint(score, ranking)}>{ score.rounded(2) }</span>
                </Spot>
            </li>
        }
    };
    html! { <ol class="ranking rank-lines">{ for ranking[..shown].iter().map(row) }</ol> }
}

/// The formula in letters, then with a line's own numbers in it, and its value.
pub(in crate::views) fn formula(name: &str, steps: &[String; 2], score: Score) -> Html {
    html! {
        <p class="rank-formula">
            <span>{ name }</span>
            for step in steps { <span>{ "= " }{ step }</span> }
            <span>{ "= " }<strong>{ score.rounded(3) }</strong></span>
        </p>
    }
}
