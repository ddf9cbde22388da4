//! The answer to a request.

use crate::{CheckReport, Language, LocateReport, Problem, Request, RunReport};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// False while the report is still growing, and when a budget ended it early.
    pub complete: bool,
    /// What was left undone when a budget ran out, and how to raise it.
    pub cut: Option<String>,
    pub language: Language,
    pub entry: String,
    /// The entry's, by name.
    pub parameters: Vec<String>,
    /// Every function that could be the entry.
    pub functions: Vec<String>,
    /// `entry` as a request names it, which for an overload is with its line: `max:12`.
    #[serde(default)]
    pub exact_entry: String,
    /// Each of `functions` as a request names it.
    #[serde(default)]
    pub exact_functions: Vec<String>,
    /// The request named no entry, and this one was taken in place of the usual one, as a function that may fail.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_unusual_entry: bool,
    pub warnings: Vec<Problem>,
    /// What the answer does and does not cover.
    pub notes: Vec<String>,
    pub stages: Vec<Stage>,
    #[serde(flatten)]
    pub findings: Findings,
}

impl Report {
    /// The request for further questions, if the entry was chosen by checking several functions.
    pub fn pinned(&self, request: &Request) -> Option<Request> {
        let is_chosen = self.is_unusual_entry || self.findings.check()?.verdicts.len() > 1;
        is_chosen.then(|| Request { entry: self.exact_entry.clone(), ..request.clone() })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "technique", rename_all = "kebab-case")]
pub enum Findings {
    Run(RunReport),
    Exercise(crate::ExerciseReport),
    Cover(Box<crate::CoverReport>),
    Debug(Box<crate::DebugReport>),
    Plant(crate::PlantReport),
    Check(Box<CheckReport>),
    Experiment(Box<crate::ExperimentReport>),
    Invariants(Box<crate::InvariantReport>),
    Locate(Box<LocateReport>),
    Diagnose(Box<crate::DiagnoseReport>),
    Repair(Box<crate::RepairReport>),
    #[serde(rename = "bugassist")]
    BugAssist(Box<crate::BugAssistReport>),
    Compare(Box<crate::CompareReport>),
    Rank(Box<crate::RankReport>),
    Races(Box<crate::RaceReport>),
    Oracles(Box<crate::OracleReport>),
    States(Box<crate::StatesReport>),
    Slice(Box<crate::SliceReport>),
    Shrink(Box<crate::ShrinkReport>),
    Mutation(Box<crate::MutationReport>),
}

impl Findings {
    fn check(&self) -> Option<&CheckReport> {
        match self {
            Self::Check(report) => Some(report),
            Self::Experiment(report) => Some(&report.check),
            Self::Locate(report) => Some(&report.check),
            Self::Diagnose(report) => Some(&report.check),
            Self::BugAssist(report) => Some(&report.check),
            Self::Compare(report) => Some(&report.check),
            Self::Repair(report) => Some(&report.check),
            Self::Slice(report) => report.check.as_ref(),
            Self::Shrink(report) => Some(&report.check),
            Self::Mutation(report) => Some(&report.check),
            _ => None,
        }
    }

    pub fn found_failure(&self) -> bool {
        match self {
            Self::Exercise(report) => report.count(crate::MarkOutcome::Wrong) > 0,
            Self::Cover(report) => report.tasks.iter().any(|task| task.status == crate::Coverage::Fails),
            Self::Debug(report) => report.fails || report.culprit.is_some(),
            Self::Experiment(report) => report.check.failure.is_some(),
            Self::Plant(_) => false,
            Self::Slice(_) | Self::Shrink(_) | Self::Mutation(_) => self.check().is_some_and(|it| it.failure.is_some()),
            Self::States(report) => report.found_failure(),
            Self::Races(report) => report.found_failure(),
            Self::Oracles(report) => report.failing_input.is_some(),
            Self::Run(report) => report.runs.iter().any(|run| !run.passed),
            Self::Rank(report) => !report.ranking.is_empty(),
            Self::Check(report) => report.failure.is_some(),
            Self::Invariants(report) => report.found_failure(),
            Self::Locate(report) => report.check.failure.is_some(),
            Self::Diagnose(report) => report.check.failure.is_some() || !report.suspects.is_empty(),
            Self::BugAssist(report) => report.check.failure.is_some(),
            Self::Compare(report) => report.check.failure.is_some(),
            Self::Repair(report) => report.check.failure.is_some() || !report.repairs.is_empty(),
        }
    }
}

/// How long one stage of the pipeline took.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stage {
    pub name: String,
    pub milliseconds: f64,
}

/// One line of a ranking, which is sorted best first. Equal scores are ties.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ranked {
    pub line: u32,
    pub score: Score,
}

/// In JSON, infinity is `"inf"`.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Score(pub f64);

impl Serialize for Score {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0 == f64::INFINITY { serializer.serialize_str("inf") } else { serializer.serialize_f64(self.0) }
    }
}

impl<'de> Deserialize<'de> for Score {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = serde_json::Value::deserialize(deserializer)?;
        let score = if value == "inf" { Some(f64::INFINITY) } else { value.as_f64() };
        score.map(Self).ok_or_else(|| serde::de::Error::custom("a score is a number or \"inf\""))
    }
}
