//! Lines in order of suspicion: confirmed before unconfirmed, and small before large.

use faultline_api::{Path, Ranked, Score};
use std::collections::BTreeMap;

/// A finding scores 1 if a replay confirms it, plus the reciprocal of its size, and a line has its best finding's score.
///
/// An MCD is confirmed by its own run. An unconfirmed MCS counts its path's deviations in its size.
/// The `symptom` is a line that crashes or prints wrong text. It may be wrong in a way that no finding can name, so it
/// counts as an unconfirmed finding.
pub(super) fn rank(paths: &[Path], symptom: Option<u32>) -> Vec<Ranked> {
    let mut scores = BTreeMap::<u32, f64>::new();
    let mut credit = |line: u32, confirmed: bool, size: usize| {
        let best = scores.entry(line).or_default();
        *best = best.max(f64::from(u8::from(confirmed)) + 1.0 / size as f64);
    };
    symptom.into_iter().for_each(|line| credit(line, false, 1));
    for path in paths {
        path.deviations.iter().for_each(|deviation| credit(deviation.at.line, true, path.deviations.len()));
        for mcs in &path.mcs {
            let size = mcs.members.len() + if mcs.confirmed { 0 } else { path.deviations.len() };
            mcs.members.iter().for_each(|member| credit(member.at.line, mcs.confirmed, size));
        }
    }
    let mut ranking: Vec<_> = scores.into_iter().map(|(line, score)| Ranked { line, score: Score(score) }).collect();
    ranking.sort_by(|a, b| b.score.0.total_cmp(&a.score.0));
    ranking
}
