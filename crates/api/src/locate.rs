//! LocFaults: the conditions and assignments that could be to blame for one failing run.

use crate::{CheckReport, Occurrence, OutputDifference, Ranked, Repair, Replay, Suspect};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LocateOptions {
    /// The most conditions that one path may deviate.
    pub deviations: u32,
    pub mcs_size: u32,
    /// The user gave no number of deviations. The search then stops short of `deviations` if going on would take long,
    /// or would list more than a person can use.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub auto_deviations: bool,
    /// The same, for `mcs_size`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub auto_mcs_size: bool,
    /// Once LocFaults is done, also ranks the lines by all the evidence, for the report's `likeliest`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub with_likeliest: bool,
    pub indices: Indices,
    /// Lines that are hard, and never deviated.
    pub trust: Vec<u32>,
    /// Use the textbook algorithms for deviations and correction sets. They find the same sets, more slowly.
    pub plain: bool,
    /// Conditions that the user chose to deviate.
    pub steer: Vec<Occurrence>,
}

impl Default for LocateOptions {
    fn default() -> Self {
        Self {
            deviations: 3,
            mcs_size: 3,
            auto_deviations: false,
            auto_mcs_size: false,
            with_likeliest: false,
            indices: Indices::Fixed,
            trust: Vec::new(),
            plain: false,
            steer: Vec::new(),
        }
    }
}

impl LocateOptions {
    /// The options of a user who has given no sizes.
    pub fn automatic() -> Self {
        Self { auto_deviations: true, auto_mcs_size: true, ..Self::default() }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Indices {
    /// They keep the values that they had on the run.
    #[default]
    Fixed,
    /// They depend on the variables.
    Free,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LocateReport {
    /// The failure that is explained. Without one there are no paths.
    #[serde(flatten)]
    pub check: CheckReport,
    /// The bound that was used.
    pub unwind: u32,
    /// The failing path, then the path of each MCD, smallest first.
    pub paths: Vec<Path>,
    pub ranking: Vec<Ranked>,
    /// The first sets of deviations that were tried, smallest first.
    pub attempts: Vec<Attempt>,
    /// How many were tried in all.
    pub attempt_count: u64,
    /// What came of the user's own deviations.
    pub steered: Option<Steered>,
    /// Present if an automatic size stopped the search early.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Stopped>,
    /// Present if the options ask for it, once there is a failure and all the evidence is in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub likeliest: Option<Likeliest>,
}

/// Where a search with automatic sizes stopped. The report is complete for these sizes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stopped {
    pub deviations: u32,
    pub mcs_size: u32,
    /// The sizes to ask for next.
    pub next_deviations: u32,
    pub next_mcs_size: u32,
    /// What the report covers and why it stops there, in two sentences.
    pub summary: String,
}

/// The combined ranking, less the lines that the user trusts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Likeliest {
    pub ranking: Vec<Ranked>,
    /// The lines of the ranking, in its order.
    pub suspects: Vec<Suspect>,
    pub repairs: Vec<Repair>,
    pub output: Option<OutputDifference>,
    /// Why some evidence is missing, if the time ran out.
    pub cut: Option<String>,
}

impl LocateReport {
    /// The failing run, with these conditions deviated.
    pub fn replay(&self, deviations: &[Deviation]) -> Option<Replay> {
        Some(Replay {
            input: self.check.input.clone()?,
            expect: self.check.expect.clone(),
            deviations: deviations.iter().map(|deviation| deviation.at.clone()).collect(),
            unwind: Some(self.unwind),
        })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Path {
    /// In the order of the run.
    pub deviations: Vec<Deviation>,
    /// The finding in a sentence: "The loop on line 9 stopped one iteration early."
    pub summary: String,
    /// Smallest first, then in the order of the run.
    pub mcs: Vec<Mcs>,
    /// The lines that the run executes, in increasing order.
    pub lines: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deviation {
    #[serde(flatten)]
    pub at: Occurrence,
    /// The condition's value before deviating.
    pub from: bool,
    /// Its source.
    pub text: String,
}

/// A minimal correction set.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mcs {
    pub members: Vec<Member>,
    /// With the members' new values, the real run passes with no deviation.
    pub confirmed: bool,
    /// The solver did not find it. Its one member matters through something that the solver does not follow, such as
    /// `pow`. Unless it is confirmed, no value is known that would correct the path.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub by_dependence: bool,
    /// What would fix it: "Had line 9 set k to 1 and not 2, line 10 would have been true."
    pub summary: String,
}

impl Mcs {
    /// Nothing but dependence speaks for it, so its member has no value to show.
    pub fn rests_on_dependence(&self) -> bool {
        self.by_dependence && !self.confirmed
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    #[serde(flatten)]
    pub at: Occurrence,
    /// Its source.
    pub text: String,
    /// What it assigns: `k`, `a[2]`, `the result`.
    pub target: String,
    /// The value on the run.
    pub was: String,
    /// A value that corrects the path.
    pub value: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    pub deviations: Vec<Deviation>,
    pub outcome: AttemptOutcome,
    /// A clause that says what happened: "still fails: result is -1, and line 3 wants 1".
    pub reason: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum AttemptOutcome {
    /// An MCD.
    Corrects,
    /// It corrects, and so does a part of it.
    NotMinimal,
    StillFails,
    /// The run would pass the bound.
    Cut,
    /// The run breaks an assumption.
    Excluded,
    /// The run does not meet every deviated condition, or one of them may not be deviated.
    NotMet,
}

impl AttemptOutcome {
    pub fn name(self) -> &'static str {
        match self {
            Self::Corrects => "corrects",
            Self::NotMinimal => "not minimal",
            Self::StillFails => "still fails",
            Self::Cut => "past the bound",
            Self::Excluded => "breaks an assumption",
            Self::NotMet => "not reached",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Steered {
    pub outcome: AttemptOutcome,
    /// With the deviations that the run met, and its MCSs whether it corrects or not.
    pub path: Path,
}
