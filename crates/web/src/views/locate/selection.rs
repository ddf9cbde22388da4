//! Which path and which sets are on show. The editor, the graph and the findings all ask here.

use super::script;
use crate::ui::words;
use crate::views::verdict;
use faultline_api::order::Order;
use faultline_api::{Deviation, LocateReport, Mcs, Member, Occurrence, Path, Replay, View};

pub(super) struct Selection<'a> {
    pub(super) deviations: &'a [Deviation],
    /// Absent for a lecture's attempt that is no MCD.
    pub(super) path: Option<&'a Path>,
    /// The sets that are marked.
    pub(super) sets: &'a [Mcs],
    /// The one set that is singled out.
    pub(super) chosen: Option<&'a Mcs>,
}

impl<'a> Selection<'a> {
    /// A choice that the report does not hold, as after an edit, gives way to the default.
    pub(super) fn of(report: &'a LocateReport, view: &View) -> Option<Self> {
        if let Some(revealed) = view.reveal {
            let guess = report.steered.as_ref().map_or(&[][..], |steered| &steered.path.deviations);
            let guess = view.guessing.then_some(Self { deviations: guess, path: None, sets: &[], chosen: None });
            return guess.or_else(|| script::selection(report, revealed));
        }
        let steered = report.steered.as_ref().map(|steered| &steered.path);
        let named = view.path.as_ref().and_then(|wanted| {
            report.paths.iter().find(|path| path.deviations.iter().map(|deviation| &deviation.at).eq(wanted))
        });
        let path = named.or(steered).or(report.paths.get(1)).or(report.paths.first())?;
        // The cells that one call of `strcpy` writes are one occurrence, so several sets may answer to a choice.
        let wanted = path.mcs.iter().filter(|set| view.mcs.as_ref().is_some_and(|wanted| members(set) == *wanted));
        let chosen = wanted.min_by_key(|set| super::sets::weakness(set));
        let sets = chosen.map_or(&*path.mcs, std::slice::from_ref);
        Some(Self { deviations: &path.deviations, path: Some(path), sets, chosen })
    }

    pub(super) fn is_on(&self, path: &Path) -> bool {
        self.path.is_some_and(|shown| std::ptr::eq(shown, path))
    }

    /// The members of the marked sets, each once, as the first and so the smallest of its sets has it.
    pub(super) fn members(&self) -> Vec<&'a Member> {
        let mut members: Vec<_> = self.sets.iter().flat_map(|set| &set.members).collect();
        members.order_by_key(|member| &member.at);
        members.dedup_by_key(|member| &member.at);
        members
    }
}

/// The failing run, and then the run of the chosen path if that deviates.
pub(super) fn runs(report: &LocateReport, view: &View) -> Vec<(String, Replay)> {
    let deviations = Selection::of(report, view).map(|selection| selection.deviations).filter(|all| !all.is_empty());
    let deviating = deviations.and_then(|deviations| {
        let name = format!("With {} deviated", words::places(&deviated(deviations)));
        Some((name, report.replay(deviations)?))
    });
    report.replay(&[]).map(verdict::failing_run).into_iter().chain(deviating).collect()
}

pub(super) fn deviated(deviations: &[Deviation]) -> Vec<Occurrence> {
    deviations.iter().map(|deviation| deviation.at.clone()).collect()
}

pub(super) fn members(set: &Mcs) -> Vec<Occurrence> {
    set.members.iter().map(|member| member.at.clone()).collect()
}
