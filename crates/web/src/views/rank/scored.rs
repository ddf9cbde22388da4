//! Lines with their scores, and a score's formula worked out.

use super::tint;
use crate::state::{Analysis, App, Pointed};
use crate::ui::{Spot, ranked_line};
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
    let row = |ranked: &Ranked| {
        let &Ranked { line, score } = ranked;
        html! {
            <li>
                <Spot at={Pointed::Line(line)} chosen={line == explained} onclick={app.on(move |request, ()| request.view.line = Some(line))}>
                    { ranked_line(analysis, ranking, ranked) }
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
