//! How much nearer to passing an edit brings a program that it does not mend.

use crate::base::session::Session;
use crate::services::bench::Bench;
use faultline_solver::Budget;

/// An edit is first tried on at most this many failing tests. Only if it does better on those is it run on all.
const SAMPLE: usize = 8;

/// How badly a draft does, for its edits to be measured against.
pub(super) struct Yardstick {
    /// Some of the tests that it fails, each with its distance from passing.
    sample: Vec<(usize, u32)>,
    /// Some of those that it passes.
    passing: Vec<usize>,
    distance: u32,
    /// Measuring runs more tests than rejecting does, so it ends when this is spent.
    allowance: Budget,
}

/// What an edit achieves.
#[derive(Clone, Copy)]
pub(crate) struct Progress {
    pub(super) distance: u32,
    /// The share of the distance that is gone, from 0 to 1.
    pub(crate) gain: f64,
    /// The share of the sampled failing tests that now pass.
    pub(crate) mended: f64,
    /// The share of the sampled passing tests that now fail.
    pub(crate) broken: f64,
}

impl Yardstick {
    pub(super) fn of(bench: &mut Bench, variant: &Session, failing: &[usize], budget: &Budget) -> Option<Self> {
        let sampled = failing.iter().step_by(failing.len().div_ceil(SAMPLE).max(1));
        let sample = sampled.filter_map(|&test| Some((test, bench.distance_on(variant, &[test], u32::MAX)?))).collect();
        let others = (0..bench.entries.len()).filter(|test| failing.binary_search(test).is_err());
        let passing = others.step_by((bench.entries.len() - failing.len()).div_ceil(SAMPLE).max(1)).collect();
        let distance = bench.distance(variant, u32::MAX).ok().filter(|&distance| distance > 0)?;
        Some(Self { sample, passing, distance, allowance: budget.share(1, 3) })
    }

    pub(super) fn is_spent(&self) -> bool {
        self.allowance.check().is_err()
    }

    /// It is `None` unless the edited program does better. Most do worse, and are given up after a test or two.
    pub(super) fn measure(&self, bench: &mut Bench, variant: &Session) -> Option<Progress> {
        let (mut before, mut after, mut mended) = (0, 0, 0);
        for (position, &(test, distance)) in self.sample.iter().enumerate() {
            before += distance;
            let allowed = if position == 0 { 2 * before } else { before };
            let now =
                bench.distance_on(variant, &[test], (allowed + 1).checked_sub(after).filter(|&left| left > 0)?)?;
            after += now;
            mended += u32::from(now == 0);
        }
        let distance = (after < before).then(|| bench.distance(variant, self.distance).ok())??;
        let mended = f64::from(mended) / self.sample.len() as f64;
        let broken = self.passing.iter().filter(|&&test| bench.distance_on(variant, &[test], 1).is_none()).count();
        let broken = broken as f64 / self.passing.len().max(1) as f64;
        Some(Progress { distance, broken, gain: 1.0 - f64::from(distance) / f64::from(self.distance), mended })
    }
}
