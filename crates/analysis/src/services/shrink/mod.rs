//! Makes an input as small as it can be while it keeps some property: text and lists by ddmin, and then each number.

mod ddmin;
mod lists;
mod numbers;
mod text;

pub(crate) use ddmin::ddmin;
pub(crate) use lists::keeps_lengths;

use crate::base::session::Session;
use crate::base::words::cut_short;
use crate::services::generate::Shapes;
use faultline_api::TrialPiece;
use faultline_exec::Case;
use rustc_hash::FxHashMap;

/// A longer piece is shown only by its start.
const MAX_PIECE: usize = 80;

/// A smaller input to be judged.
pub(crate) struct Attempt<'a> {
    pub(crate) case: &'a Case,
    /// What is being taken away, such as "words".
    pub(crate) unit: &'a str,
    pub(crate) granularity: usize,
    /// The text of each unit, and the positions of those that are kept.
    units: &'a [String],
    kept: &'a [usize],
}

impl Attempt<'_> {
    pub(crate) fn pieces(&self) -> Vec<TrialPiece> {
        pieces(self.units, self.kept)
    }
}

/// Joins the units into runs that are all kept or all removed.
pub(crate) fn pieces(units: &[String], kept: &[usize]) -> Vec<TrialPiece> {
    let marked =
        Vec::from_iter(units.iter().enumerate().map(|(index, text)| (text, kept.binary_search(&index).is_ok())));
    let piece = |run: &[(&String, bool)]| TrialPiece {
        text: cut_short(run.iter().flat_map(|it| it.0.chars()), MAX_PIECE),
        kept: run[0].1,
    };
    marked.chunk_by(|a, b| a.1 == b.1).map(piece).collect()
}

/// Says whether an attempt still has the property, or gives no answer to stop the search.
type Judge<'j> = &'j mut dyn FnMut(&Attempt) -> Option<bool>;

struct Shrinker<'a> {
    session: &'a Session<'a>,
    shapes: Shapes,
    /// The smallest so far.
    case: Case,
    judge: Judge<'a>,
    judged: FxHashMap<Case, bool>,
    is_stopped: bool,
}

/// Unless `judge` stops it, no character or element can be taken from the result, and no number moved towards 0.
pub(crate) fn shrink(session: &Session, case: Case, judge: Judge) -> Case {
    let (shapes, judged) = (Shapes::of(session), FxHashMap::default());
    let mut shrinker = Shrinker { session, shapes, case, judge, judged, is_stopped: false };
    loop {
        let before = shrinker.case.clone();
        shrinker.shorten_text();
        shrinker.shorten_lists();
        shrinker.lower_numbers();
        shrinker.lower_numbers_in_text();
        if shrinker.case == before || shrinker.is_stopped {
            return shrinker.case;
        }
    }
}

impl Shrinker<'_> {
    /// Judges an attempt, and keeps it if it has the property.
    fn try_attempt(&mut self, attempt: &Attempt) -> Option<bool> {
        let known = self.judged.get(attempt.case).copied();
        let has_it = known.or_else(|| if self.is_stopped { None } else { (self.judge)(attempt) });
        self.is_stopped |= has_it.is_none();
        self.judged.insert(attempt.case.clone(), has_it?);
        if has_it? {
            self.case.clone_from(attempt.case);
        }
        has_it
    }

    /// Runs ddmin on some units. `keeping` makes the case that has only some of them, if there can be one.
    fn reduce(&mut self, unit: &str, units: &[String], keeping: &dyn Fn(&[usize]) -> Option<Case>) {
        ddmin(units.len(), &mut |kept, granularity| match keeping(kept) {
            Some(case) => self.try_attempt(&Attempt { case: &case, unit, granularity, units, kept }),
            None => Some(false),
        });
    }

    /// Judges a case in which one number has been moved towards 0.
    fn try_number(&mut self, case: &Case, old: String, new: String) -> bool {
        let units = [old, format!(" → {new}")];
        self.try_attempt(&Attempt { case, unit: "numbers", granularity: 0, units: &units, kept: &[1] }) == Some(true)
    }
}
