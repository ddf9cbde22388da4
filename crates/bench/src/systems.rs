//! The plain systems behind a report, each with the sets that Faultline found in it.

use crate::native::ask;
use anyhow::{Context, Result, bail};
use faultline_api::{
    Answer, Findings, LocateOptions, LocateReport, Mcs, Occurrence, Query, Replay, Report, Request, SystemFormat,
    Technique,
};
use std::collections::BTreeSet;

/// Each holds indices of soft constraints.
pub(crate) type Sets = BTreeSet<BTreeSet<usize>>;

pub(crate) struct System {
    request: Request,
    replay: Replay,
    pub(crate) mcs_size: u32,
    /// For each soft constraint, the first that has its name. A report does not tell those apart.
    representatives: Vec<usize>,
    pub(crate) sets: Sets,
}

impl System {
    /// `soft` names the soft constraints, and `sets` are in those names.
    fn new<T: PartialEq>(
        request: &Request,
        replay: Replay,
        mcs_size: u32,
        soft: &[T],
        sets: &[Vec<T>],
    ) -> Result<Self> {
        let index = |name: &T| soft.iter().position(|other| other == name).context("a member is not in the export");
        Ok(Self {
            request: request.clone(),
            replay,
            mcs_size,
            representatives: soft.iter().map(index).collect::<Result<_>>()?,
            sets: sets.iter().map(|set| set.iter().map(index).collect()).collect::<Result<_>>()?,
        })
    }

    pub(crate) fn export(&self, format: SystemFormat) -> Result<String> {
        export(&self.request, &self.replay, format)
    }

    /// A peer's sets, in the form of ours.
    pub(crate) fn translate(&self, sets: &[Vec<usize>]) -> Sets {
        sets.iter().map(|set| set.iter().map(|&index| self.representatives[index]).collect()).collect()
    }
}

fn export(request: &Request, replay: &Replay, format: SystemFormat) -> Result<String> {
    let Answer::Export(text) = ask(request, &Query::Export(replay.clone(), format))? else { bail!("no export") };
    Ok(text)
}

pub(crate) fn of(request: &Request, report: &Report) -> Result<Vec<System>> {
    let request = &Request { timeout: Request::default().timeout, ..request.clone() };
    match (&request.technique, &report.findings) {
        (Technique::Locate(options), Findings::Locate(report)) => of_paths(request, options, report),
        (Technique::BugAssist(options), Findings::BugAssist(report)) => {
            let text = export(request, &Replay::default(), SystemFormat::Smtlib)?;
            // The only refusal left is of a formula with too many clauses to be written.
            if export(request, &Replay::default(), SystemFormat::Wcnf).is_err() {
                return Ok(Vec::new());
            }
            let legend = text.lines().filter_map(|line| Some(line.strip_prefix("; soft ")?.split_once(" line ")?.1));
            let lines = legend.map(str::parse).collect::<Result<Vec<u32>, _>>()?;
            let sets: Vec<_> = report.diagnoses.iter().map(|diagnosis| diagnosis.lines.clone()).collect();
            Ok(vec![System::new(request, Replay::default(), options.mcs_size, &lines, &sets)?])
        }
        _ => Ok(Vec::new()),
    }
}

fn of_paths(request: &Request, options: &LocateOptions, report: &LocateReport) -> Result<Vec<System>> {
    // A run that never ends fails no check, so the failing path has no system.
    let is_endless = report.check.failure.as_ref().is_some_and(|it| it.kind.is_limit());
    let listing =
        Request { technique: Technique::Locate(LocateOptions { mcs_size: 0, ..options.clone() }), ..request.clone() };
    let system = |path: &faultline_api::Path| {
        let replay = report.replay(&path.deviations).context("the report has no input")?;
        let Answer::Pipeline(listed) = ask(&listing, &Query::Pipeline(replay.clone()))? else { bail!("no listing") };
        let mut soft: Vec<Option<Occurrence>> = vec![None; listed.soft_count];
        for constraint in listed.constraints {
            if let Some(number) = constraint.selector {
                soft[number - 1] = constraint.at;
            }
        }
        // What only a replay finds, such as a pointer into a string, is no set of the system that the peers get.
        let is_by_replay = |mcs: &&Mcs| match &mcs.members[..] {
            [only] => mcs.by_dependence || (mcs.confirmed && !soft.contains(&Some(only.at.clone()))),
            _ => false,
        };
        let solved = path.mcs.iter().filter(|mcs| !is_by_replay(mcs));
        let sets = solved.map(|mcs| mcs.members.iter().map(|member| Some(member.at.clone())).collect());
        System::new(request, replay, options.mcs_size, &soft, &sets.collect::<Vec<_>>())
    };
    report.paths.iter().skip(is_endless.into()).map(system).collect()
}
