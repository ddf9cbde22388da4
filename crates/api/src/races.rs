//! Data races, found by locksets or by sampling, under one seeded schedule.

use crate::{Failure, Range};
use serde::{Deserialize, Serialize};

/// The schedule comes from the request's seed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RaceOptions {
    /// Keeps one access in this many. Without it or `overhead`, every access is examined.
    pub period: Option<u32>,
    /// Chooses the period so that sampling slows the run by about this percentage. It overrides `period`.
    pub overhead: Option<u32>,
    /// Varies each gap between samples.
    pub randomise: bool,
    /// Recovers a sample's neighbours in its basic block.
    pub extend: bool,
    /// Delivers each sample a few instructions late.
    pub skid: bool,
    /// Puts enough idle instructions before each lock operation to absorb the skid.
    pub padding: bool,
    /// How many schedules to try, counting up from the seed.
    pub seeds: u32,
    /// The first event of the timeline, from 1. Without it, the timeline shows the main finding.
    pub from: Option<u32>,
}

impl Default for RaceOptions {
    fn default() -> Self {
        let (randomise, extend, skid, padding) = Default::default();
        Self { period: None, overhead: None, randomise, extend, skid, padding, seeds: 100, from: None }
    }
}

/// Threads are numbered in the order of their creation, and the main one is 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RaceReport {
    pub summary: String,
    /// The warnings of the locksets, or of the sampler if there is one. The unordered come first.
    pub races: Vec<Race>,
    /// What vector clocks found unordered, and nothing warned about.
    pub missed: Vec<Race>,
    /// A deadlock, a failed assertion or a crash, under this schedule.
    pub failure: Option<Failure>,
    /// In a deadlock, what each thread waits for.
    pub waits: Vec<Wait>,
    /// How the run ended, in a sentence.
    pub ending: String,
    pub stdout: String,
    /// The function of each thread.
    pub threads: Vec<String>,
    /// The first turns: a thread, and how many steps it took.
    pub schedule: Vec<(u32, u32)>,
    pub turns: u32,
    /// A stretch of the events.
    pub timeline: Vec<ThreadEvent>,
    pub events: u32,
    /// The first of the locations that several threads touched, as the run left them.
    pub locations: Vec<SharedLocation>,
    pub sampling: Option<Sampling>,
    pub survey: Survey,
}

impl RaceReport {
    /// `main`, `T1`, `T2`.
    pub fn thread_name(thread: u32) -> String {
        if thread == 0 { "main".to_owned() } else { format!("T{thread}") }
    }

    pub fn found_failure(&self) -> bool {
        self.races.iter().any(|race| !race.ordered)
            || !self.missed.is_empty()
            || self.failure.is_some()
            || self.survey.racy + self.survey.failing > 0
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Race {
    /// `total`, `cells[2]` or `account.balance`.
    pub variable: String,
    /// Those of its two accesses, the lower first.
    pub lines: Vec<u32>,
    /// Whether creation, join or locks ordered every conflicting pair at these lines, in this run.
    pub ordered: bool,
    /// The earlier and the later.
    pub accesses: Vec<RaceAccess>,
    /// What to make of it.
    pub explanation: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RaceAccess {
    pub thread: u32,
    pub write: bool,
    /// Those that the detector took it to hold.
    pub locks: Vec<String>,
    pub range: Range,
    /// Its number in the timeline.
    pub event: u32,
    /// "T1 writes it on line 13, holding no lock".
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wait {
    pub thread: u32,
    pub range: Range,
    pub text: String,
}

/// An operation on a thread or a mutex, or an access to a location that several threads touch.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ThreadEvent {
    /// From 1.
    pub number: u32,
    pub thread: u32,
    pub line: u32,
    /// "write total = 2", "lock m".
    pub text: String,
    /// Whether the thread holds a lock.
    pub locked: bool,
    /// As an access leaves it.
    pub location: Option<SharedLocation>,
    /// Whether it is one of the accesses that a race is reported with.
    pub racing: bool,
    /// "loses T2's update", "sampled".
    pub remarks: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SharedLocation {
    pub variable: String,
    /// `exclusive`, `shared` or `shared-modified`.
    pub state: String,
    /// The candidate locks. An exclusive location has none yet.
    pub lockset: Option<Vec<String>>,
    /// Whether it is shared-modified, with no candidate left.
    pub warns: bool,
}

/// What the simulated sampler did in this run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sampling {
    pub period: u32,
    pub accesses: u32,
    pub samples: u32,
    /// The samples, and what extension recovered.
    pub examined: u32,
    /// Samples that skid gave the wrong lockset.
    pub skidded: u32,
    /// What the samples cost, as a percentage of the run's instructions.
    pub overhead: f64,
    pub summary: String,
}

/// What many schedules showed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Survey {
    pub seeds: u32,
    /// How many had an unordered pair of conflicting accesses.
    pub racy: u32,
    pub first_racy: Option<u64>,
    pub failing: u32,
    pub first_failing: Option<u64>,
    pub summary: String,
    /// Plain, randomised, and extended, which is randomised too.
    pub curves: Vec<DetectionCurve>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DetectionCurve {
    pub name: String,
    pub points: Vec<DetectionPoint>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DetectionPoint {
    pub period: u32,
    /// The schedules in which the sampler warned about an unordered pair.
    pub detected: u32,
    /// Those in which skid made it warn about accesses that had a lock in common.
    pub false_alarms: u32,
    /// The share of all accesses, from 0 to 1.
    pub examined: f64,
}
