//! The LocFaults paper's experiment: how the time grows with the unfoldings.

use crate::CheckReport;
use serde::{Deserialize, Serialize};

/// The request's bound is the most unfoldings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ExperimentOptions {
    /// LocFaults is timed with each number of deviations up to this.
    pub deviations: u32,
    pub mcs_size: u32,
    /// A method that needs longer than this for one analysis is given no larger one.
    pub seconds_each: u32,
    /// The variable to enlarge. If empty, the first that makes a failing run loop for longer.
    pub grow: String,
}

impl Default for ExperimentOptions {
    fn default() -> Self {
        Self { deviations: 3, mcs_size: 1, seconds_each: 1, grow: String::new() }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ExperimentReport {
    pub check: CheckReport,
    /// The most unfoldings that were asked for.
    pub unwind: u32,
    /// What is made to grow, in a sentence.
    pub summary: String,
    /// The variables that could be enlarged.
    pub growable: Vec<String>,
    /// LocFaults by its number of deviations, then BugAssist.
    pub series: Vec<Timings>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timings {
    pub method: String,
    /// Of finished analyses only, fewest unfoldings first.
    pub points: Vec<Timing>,
    /// The unfoldings at which an analysis did not finish.
    pub stopped_at: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timing {
    pub unwind: u32,
    pub milliseconds: f64,
    /// How many correction sets it found.
    pub sets: u32,
}

impl ExperimentReport {
    /// The last two methods, which are the fullest LocFaults and BugAssist, at the largest bound that both finished.
    pub fn conclusion(&self) -> String {
        let [.., locfaults, bugassist] = self.series.as_slice() else { return String::new() };
        match locfaults.points.iter().zip(&bugassist.points).next_back() {
            Some((&Timing { unwind, .. }, _)) => format!(
                "At {unwind} unfoldings BugAssist takes {} ms, and LocFaults {} ms with deviations up to {}.",
                bugassist.cell(unwind),
                locfaults.cell(unwind),
                self.series.len() - 2
            ),
            None => "LocFaults and BugAssist have not both finished at any bound.".into(),
        }
    }

    /// The bounds that were tried, in order.
    pub fn bounds(&self) -> Vec<u32> {
        let tried = |series: &Timings| series.points.len() + usize::from(series.stopped_at.is_some());
        let longest = self.series.iter().max_by_key(|series| tried(series));
        longest
            .iter()
            .flat_map(|series| series.points.iter().map(|point| point.unwind).chain(series.stopped_at))
            .collect()
    }
}

impl Timings {
    /// A table's cell: the milliseconds at a bound, to about three digits.
    pub fn cell(&self, unwind: u32) -> String {
        match self.points.iter().find(|point| point.unwind == unwind) {
            Some(Timing { milliseconds, .. }) if *milliseconds < 10.0 => format!("{milliseconds:.2}"),
            Some(Timing { milliseconds, .. }) => format!("{milliseconds:.0}"),
            None if self.stopped_at == Some(unwind) => "unfinished".into(),
            None => String::new(),
        }
    }
}
