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
use outline::{Outline, Weight};

/// Each try costs a layout.
const MOST_TRIES_TO_UNFOLD: usize = 24;

/// The graph with as little folded as will fit. If nothing fits, it is folded to need only a short scroll. Failing that
/// too, its findings stay open as far as the width allows. A run that is being stepped is folded for the width alone.
pub(crate) fn fold_to_fit(graph: &Graph, room: Room, query: &PictureQuery) -> Graph {
    let Some(outline) = Outline::new(graph, query) else { return graph.clone() };
    let (weights, rungs): (Vec<_>, Vec<_>) = ladder::ladder(&outline).into_iter().unzip();
    let folded = |rungs: &[Rung]| condense::condense(&outline, rungs);
    let fewest = |from: usize, fits: &dyn Fn(&Chart) -> bool| {
        let counts: Vec<_> = (from..=rungs.len()).collect();
        let is_too_few = |&count: &usize| !Chart::new(&folded(&rungs[..count])).is_some_and(|chart| fits(&chart));
        if is_too_few(&from) { counts.get(counts.partition_point(is_too_few)).copied() } else { Some(from) }
    };
    let scrolling = |from: usize, most_height: i32| {
        let is_within = |chart: &Chart| {
            let size = chart.best_for_width(room.width).map(|arranged| arranged.shapes.size());
            size.is_some_and(|(width, height)| width <= room.width && height <= most_height)
        };
        fewest(from, &is_within)
    };
    let only_narrow = |from: usize| scrolling(from, i32::MAX).unwrap_or(from);
    let mut taken = if query.is_stepped {
        rungs[..only_narrow(0)].to_vec()
    } else if let Some(count) = fewest(0, &|chart| chart.fits(room)) {
        unfold_what_fits(&outline, rungs[..count].to_vec(), room)
    } else {
        let untouched = weights.partition_point(|&weight| weight <= Weight::Untouched);
        rungs[..scrolling(untouched, room.height * 3 / 2).unwrap_or_else(|| only_narrow(untouched))].to_vec()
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
