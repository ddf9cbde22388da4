//! Ranks lines by suspicion. A line in a confirmed finding comes before a line in an unconfirmed one. Within each
//! group, a line in a small finding comes before a line in a large one.

use crate::base::order::Order;
use faultline_api::{Path, Ranked, Score};
use std::collections::BTreeMap;

/// Gives each line the score of its best finding. A finding scores `1 / size`, plus 1 if a run confirms it.
///
/// An MCD is always confirmed, because its own run passes. An unconfirmed MCS is known to help only together with the
/// deviations of its path, so those count towards its size. So does resting on dependence alone.
///
/// The `symptom` is a line that crashes or prints wrong text. It may be wrong in a way that no finding can name, so it
/// counts as an unconfirmed finding of size 1.
pub(super) fn rank(paths: &[Path], symptom: Option<u32>) -> Vec<Ranked> {
    let mut scores = BTreeMap::<u32, f64>::new();
    let mut credit = |line: u32, confirmed: bool, size: usize| {
        let best = scores.entry(line).or_default();
        *best = best.max(f64::from(u8::from(confirmed)) + 1.0 / size as f64);
    };
    if let Some(line) = symptom {
        credit(line, false, 1);
    }
    for path in paths {
        for deviation in &path.deviations {
            credit(deviation.at.line, true, path.deviations.len());
        }
        for mcs in &path.mcs {
            let doubts = path.deviations.len() + usize::from(mcs.by_dependence);
            let size = mcs.members.len() + if mcs.confirmed { 0 } else { doubts };
            for member in &mcs.members {
                credit(member.at.line, mcs.confirmed, size);
            }
        }
    }
    let mut ranking: Vec<_> = scores.into_iter().map(|(line, score)| Ranked { line, score: Score(score) }).collect();
    ranking.order_by(|a, b| b.score.0.total_cmp(&a.score.0));
    ranking
}
