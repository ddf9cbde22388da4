//! Folds an unrolled graph until it fits its room.
//!
//! The [`ladder`] lists what may be folded, least important first. The shortest start of that list with which the graph
//! fits is found by bisection, and then whatever still fits is unfolded again.

mod condense;
mod ladder;
mod outline;

use crate::flowchart::Chart;
use faultline_api::{Graph, PictureQuery, Room};
use ladder::Rung;
use outline::Outline;

/// Each try costs a layout.
const MOST_TRIES_TO_UNFOLD: usize = 24;

/// The graph with as little folded as will fit. If nothing fits, only what no finding touches is folded, as far as the
/// width allows.
pub(crate) fn fold_to_fit(graph: &Graph, room: Room, query: &PictureQuery) -> Graph {
    let Some(outline) = Outline::new(graph, query) else { return graph.clone() };
    let (rungs, untouched) = ladder::ladder(&outline);
    let folded = |rungs: &[Rung]| condense::condense(&outline, rungs);
    let fewest = |from: usize, fits: &dyn Fn(&Chart) -> bool| {
        let counts: Vec<_> = (from..=rungs.len()).collect();
        let is_too_few = |&count: &usize| !Chart::new(&folded(&rungs[..count])).is_some_and(|chart| fits(&chart));
        if is_too_few(&from) { counts.get(counts.partition_point(is_too_few)).copied() } else { Some(from) }
    };
    let mut taken = match fewest(0, &|chart| chart.fits(room)) {
        Some(count) => unfold_what_fits(&outline, rungs[..count].to_vec(), room),
        None => {
            let is_narrow =
                |chart: &Chart| chart.best_for_width(room.width).is_some_and(|it| it.shapes.size().0 <= room.width);
            rungs[..fewest(untouched, &is_narrow).unwrap_or(untouched)].to_vec()
        }
    };
    // What the user opened comes in only now, so that a click opens one thing and folds no other.
    taken.retain(|rung| !outline.is_opened(rung));
    folded(&taken)
}

fn unfold_what_fits(outline: &Outline, mut taken: Vec<Rung>, room: Room) -> Vec<Rung> {
    if taken.is_empty() {
        return taken;
    }
    let Some(best) = Chart::new(&condense::condense(outline, &taken)).and_then(|chart| chart.best_in(room)) else {
        return taken;
    };
    for index in (0..taken.len() - 1).rev().take(MOST_TRIES_TO_UNFOLD) {
        let rung = taken.remove(index);
        let graph = condense::condense(outline, &taken);
        let arranged = Chart::new(&graph).and_then(|chart| chart.arrange(best.plan));
        if !arranged.is_some_and(|arranged| arranged.shapes.scale_in(room) >= 1.0) {
            taken.insert(index, rung);
        }
    }
    taken
}
