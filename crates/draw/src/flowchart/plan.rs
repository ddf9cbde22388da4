//! The ways to arrange one flowchart, and which of them suits a room best.

use super::Chart;
use crate::geometry::Shapes;
use faultline_api::Room;

/// Shares of the room's width at which rows may wrap. A narrower drawing can be enlarged more.
const WIDTHS: [f64; 3] = [1.0, 0.8, 0.62];
/// Shares of the room's height at which a column may be cut.
const COLUMNS: [f64; 4] = [0.9, 0.72, 0.55, 0.4];
/// Past this enlargement, a drawing is no easier to read.
const LARGE_ENOUGH: f64 = 1.3;
/// A column that is cut in two must make the text this much larger to be worth it.
const COST_OF_A_CUT: f64 = 1.15;
/// Iterations stand side by side unless that makes the text this much smaller.
const WORTH_OF_SPREADING: f64 = 1.3;

#[derive(Clone, Copy)]
pub(crate) struct Plan {
    /// Rows wrap at this width.
    pub(super) width: i32,
    /// A column that would be higher than this goes on beside itself.
    pub(super) column: i32,
    pub(super) spread: Spread,
    /// A loop shares its rows with what comes before it and after it.
    pub(super) is_run_in: bool,
}

/// The loops whose iterations stand side by side.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spread {
    All,
    Inner,
    Outermost,
    None,
}

impl Spread {
    pub(super) fn includes(self, loops_around: u32) -> bool {
        match self {
            Self::All => true,
            Self::Inner => loops_around > 0,
            Self::Outermost => loops_around == 0,
            Self::None => false,
        }
    }
}

/// What a plan came to.
#[derive(Clone, Copy, Default)]
pub(super) struct Look {
    /// How many iterations stand beside the one before.
    pub(super) spread: u32,
    /// How many other cells stand beside the one before.
    pub(super) cuts: u32,
}

pub(crate) struct Arranged {
    pub(crate) plan: Plan,
    pub(crate) shapes: Shapes,
    pub(super) look: Look,
}

impl Plan {
    /// With no limit on the height.
    pub(crate) fn for_width(width: i32) -> Self {
        Self { width, column: i32::MAX, spread: Spread::All, is_run_in: false }
    }
}

impl Chart<'_> {
    /// Whether any arrangement fits.
    pub(crate) fn fits(&self, room: Room) -> bool {
        self.fitting(room).next().is_some()
    }

    /// The arrangement that reads best of those that fit.
    pub(crate) fn best_in(&self, room: Room) -> Option<Arranged> {
        let worth = |Arranged { shapes, look, .. }: &Arranged| {
            shapes.scale_in(room).min(LARGE_ENOUGH) * if look.spread > 0 { WORTH_OF_SPREADING } else { 1.0 }
                / COST_OF_A_CUT.powi(look.cuts.min(3) as i32)
        };
        self.fitting(room).reduce(|best, other| if worth(&other) > worth(&best) { other } else { best })
    }

    /// For a chart that has to scroll: the lowest arrangement that is narrow enough, or else the narrowest.
    pub(crate) fn best_for_width(&self, width: i32) -> Option<Arranged> {
        let plans = self.spreads().iter().flat_map(|&spread| {
            let shares = if spread == Spread::None { &WIDTHS[..1] } else { &WIDTHS[..2] };
            shares.iter().map(move |&share| Plan { spread, ..Plan::for_width(part(width, share)) })
        });
        let badness = |arranged: &Arranged| (arranged.shapes.size().0.max(width), arranged.shapes.size().1);
        plans.filter_map(|plan| self.arrange(plan)).min_by_key(badness)
    }

    /// The plainest come first.
    fn fitting(&self, room: Room) -> impl Iterator<Item = Arranged> {
        let mut plans = Vec::new();
        for column in [i32::MAX].into_iter().chain(COLUMNS.map(|share| part(room.height, share))) {
            // Iterations that are stacked in several columns would no longer read from left to right.
            let is_clear = |spread: &&Spread| **spread != Spread::None || self.deepest_loop == 0 || column == i32::MAX;
            for &spread in self.spreads().iter().filter(is_clear) {
                let run_ins: &[bool] = if spread == Spread::None { &[false] } else { &[false, true] };
                let shares = if spread == Spread::None { &WIDTHS[..1] } else { &WIDTHS[..] };
                for &is_run_in in run_ins {
                    plans.extend(shares.iter().map(|&it| Plan {
                        width: part(room.width, it),
                        column,
                        spread,
                        is_run_in,
                    }));
                }
            }
        }
        let is_hopeless = self.least_area() > i64::from(room.width) * i64::from(room.height);
        let plans = plans.into_iter().filter(move |_| !is_hopeless);
        plans.filter_map(|plan| self.arrange(plan)).filter(move |arranged| arranged.shapes.scale_in(room) >= 1.0)
    }

    fn spreads(&self) -> &'static [Spread] {
        match self.deepest_loop {
            0 => &[Spread::None],
            1 => &[Spread::All, Spread::None],
            _ => &[Spread::All, Spread::Inner, Spread::Outermost, Spread::None],
        }
    }
}

fn part(whole: i32, share: f64) -> i32 {
    (f64::from(whole) * share) as i32
}
