//! Fits the weights of the combined ranking, as a conditional logit model (McFadden, 1974).
//!
//! A reader is taken to pick each line with a chance in proportion to e^score. The best weights are those under which the
//! pick is most likely a faulty line.

use faultline_api::Evidence;
use std::collections::{BTreeMap, BTreeSet};

pub(crate) const FOLDS: usize = 5;
const KINDS: usize = Evidence::ALL.len();
/// How strongly each weight is drawn to 1, so that evidence which the corpora rarely show still counts.
const CAUTION: f64 = 0.002;
const STEPS: usize = 3000;
const STEP_SIZE: f64 = 1.0;

/// A number for each kind of evidence, in the order of [`Evidence::ALL`].
pub(crate) type ByKind = [f64; KINDS];

/// One program's evidence.
pub(crate) struct Sample<'a> {
    pub(crate) corpus: &'a str,
    pub(crate) exercise: &'a str,
    /// The strengths against each suspect, and whether it is faulty.
    pub(crate) lines: Vec<(ByKind, bool)>,
}

pub(crate) fn score(weights: &ByKind, strengths: &ByKind) -> f64 {
    weights.iter().zip(strengths).map(|(weight, strength)| weight * strength).sum()
}

/// The weights, rounded to two decimals. None is negative, since evidence never speaks for a line.
pub(crate) fn weights(samples: &[&Sample]) -> ByKind {
    let telling: Vec<_> = samples.iter().filter(|sample| sample.lines.iter().any(|line| line.1)).collect();
    let mut sizes = BTreeMap::<_, f64>::new();
    telling.iter().for_each(|sample| *sizes.entry(sample.corpus).or_default() += 1.0);
    // A corpus counts as the square root of its size, so that the large ones do not drown the small.
    let total: f64 = sizes.values().map(|size| size.sqrt()).sum();
    let mut weights = [1.0; KINDS];
    for _ in 0..STEPS {
        let mut slope = weights.map(|weight| CAUTION * (1.0 - weight));
        for sample in &telling {
            let share = 1.0 / (sizes[sample.corpus].sqrt() * total);
            let faulty = expected_strengths(&weights, sample.lines.iter().filter(|line| line.1));
            let any = expected_strengths(&weights, sample.lines.iter());
            (0..KINDS).for_each(|kind| slope[kind] += share * (faulty[kind] - any[kind]));
        }
        weights = std::array::from_fn(|kind| (weights[kind] + STEP_SIZE * slope[kind]).max(0.0));
    }
    weights.map(|weight| (weight * 100.0).round() / 100.0)
}

/// The mean strengths of the line that a reader would pick among these.
fn expected_strengths<'a>(weights: &ByKind, lines: impl Iterator<Item = &'a (ByKind, bool)>) -> ByKind {
    let (mut sums, mut total) = ([0.0; KINDS], 0.0);
    for (strengths, _) in lines {
        let odds = score(weights, strengths).exp();
        total += odds;
        (0..KINDS).for_each(|kind| sums[kind] += odds * strengths[kind]);
    }
    sums.map(|sum| sum / total)
}

/// For each sample, the weights that are fitted without its fold. The exercises are dealt out to the folds in turn.
pub(crate) fn held_out(samples: &[Sample]) -> Vec<ByKind> {
    let exercises = BTreeSet::from_iter(samples.iter().map(|sample| sample.exercise));
    let folds: BTreeMap<_, _> = exercises.into_iter().zip((0..FOLDS).cycle()).collect();
    let without = |fold| weights(&Vec::from_iter(samples.iter().filter(|sample| folds[sample.exercise] != fold)));
    let fitted: [ByKind; FOLDS] = std::array::from_fn(without);
    samples.iter().map(|sample| fitted[folds[sample.exercise]]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Its faulty line has only the evidence `telling`, and an innocent one has only `misleading`.
    fn sample(exercise: &str, telling: usize, misleading: usize) -> Sample<'_> {
        let only = |kind| std::array::from_fn(|other| f64::from(u8::from(other == kind)));
        Sample { corpus: "", exercise, lines: vec![(only(telling), true), (only(misleading), false)] }
    }

    #[test]
    fn evidence_that_tells_gains_weight_and_evidence_that_is_never_seen_stays() {
        let [telling, misleading, unseen, ..] = weights(&[&sample("a", 0, 1)]);
        assert!(telling > 3.0, "{telling}");
        assert_eq!([misleading, unseen], [0.0, 1.0]);
    }

    #[test]
    fn no_answer_to_an_exercise_is_weighed_by_what_another_answer_to_it_taught() {
        let fitted = held_out(&[sample("a", 0, 1), sample("a", 0, 1), sample("b", 2, 3)]);
        assert_eq!([fitted[0][0], fitted[1][0], fitted[2][2]], [1.0; 3]);
        assert!(fitted[0][2] > 3.0 && fitted[2][0] > 3.0, "{fitted:?}");
    }
}
