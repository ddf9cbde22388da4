//! Sections that open, lists that grow on demand, and rankings of lines.

use super::{Button, Icon, Spot, words};
use crate::state::{Analysis, Pointed};
use faultline_api::{Ranked, line_text};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub(crate) struct SectionProps {
    pub(crate) title: AttrValue,
    #[prop_or_default]
    pub(crate) open: bool,
    pub(crate) children: Html,
}

/// Its content is mounted only while it is open, so a closed one asks the engine nothing.
#[component]
pub(crate) fn Section(props: &SectionProps) -> Html {
    let open = use_state(|| props.open);
    let is_open = *open;
    html! {
        <div class="section">
            <button
                type="button"
                class="section-title"
                aria-expanded={is_open.to_string()}
                onclick={move |_| open.set(!is_open)}
            >
                { Icon::Next.html() }{ &props.title }
            </button>
            if is_open { <div class="section-body">{ props.children.clone() }</div> }
        </div>
    }
}

/// How many of a list's items to show, and a button for more if there are any.
#[hook]
pub(crate) fn use_shown(total: usize, at_first: usize) -> (usize, Html) {
    let asked = use_state(|| 0);
    let shown = at_first.max(*asked).min(total);
    let next = (shown * 4).min(shown + 200).min(total);
    let how_many = if next == total { "all" } else { "more of" };
    let more = html! {
        if shown < total {
            <div class="more">
                <Button
                    label={format!("Show {how_many} {}", words::number(total))}
                    quiet=true
                    onclick={move |()| asked.set(next)}
                />
            </div>
        }
    };
    (shown, more)
}

#[derive(PartialEq, Properties)]
pub(crate) struct RankingProps {
    pub(crate) analysis: Analysis,
    pub(crate) ranking: Vec<Ranked>,
}

/// Lines with their text, best first. Ties share a place.
#[component]
pub(crate) fn Ranking(RankingProps { analysis, ranking }: &RankingProps) -> Html {
    let (shown, more) = use_shown(ranking.len(), 6);
    let row = |ranked: &Ranked| {
        html! { <li><Spot at={Pointed::Line(ranked.line)}>{ ranked_line(analysis, ranking, ranked) }</Spot></li> }
    };
    html! { <><ol class="ranking">{ for ranking[..shown].iter().map(row) }</ol>{ more }</> }
}

/// From 1. Ties share a place.
pub(crate) fn place(ranking: &[Ranked], ranked: &Ranked) -> usize {
    1 + ranking.partition_point(|other| other.score > ranked.score)
}

/// A line's place, its number and its text.
pub(crate) fn ranked_line(analysis: &Analysis, ranking: &[Ranked], ranked: &Ranked) -> Html {
    let place = place(ranking, ranked);
    let is_tied = ranking.get(place).is_some_and(|next| next.score == ranked.score);
    html! {
        <>
            <span class="ranking-place">{ if is_tied { format!("={place}") } else { place.to_string() } }</span>
            <span class="ranking-line">{ format!("Line {}", ranked.line) }</span>
            <code>{ line_text(&analysis.request.source, ranked.line) }</code>
        </>
    }
}
