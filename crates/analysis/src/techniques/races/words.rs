//! The findings in sentences.

use super::names;
use crate::base::words::{counted, listed};
use faultline_api::{FailureKind, Race, RaceAccess, RaceReport, Sampling, Survey};

pub(super) const UNORDERED: &str = "Nothing orders these two accesses, so either may come first.";
pub(super) const ORDERED: &str = "Creation, a join or a lock ordered every such pair in this run. This is a false alarm, \
    or a race that this schedule hid.";
pub(super) const SKIDDED: &str =
    "A false alarm: both held a common lock, but skid delivered a sample after the unlock.";
pub(super) const UNSAMPLED: &str = "Nothing orders these two accesses, but the samples did not show it.";
pub(super) const UNWARNED: &str = "Nothing orders these two accesses. The lockset is silent, since it takes what one thread \
    does before another comes for initialisation.";

pub(super) fn access(RaceAccess { thread, write, locks, range, .. }: &RaceAccess) -> String {
    let locks: Vec<_> = locks.iter().map(|lock| format!("`{lock}`")).collect();
    let held = if locks.is_empty() { "no lock".to_owned() } else { listed(&locks, "and") };
    let verb = if *write { "writes" } else { "reads" };
    format!("{} {verb} it on line {}, holding {held}", names::thread(*thread), range.line)
}

fn race(race: &Race) -> String {
    match race.lines[..] {
        [first, second] if first != second => {
            format!("`{}` has a race between lines {first} and {second}", race.variable)
        }
        _ => format!("`{}` races with itself on line {}", race.variable, race.lines[0]),
    }
}

pub(super) fn summary(report: &RaceReport, seed: u64) -> String {
    let unordered: Vec<_> = report.races.iter().filter(|race| !race.ordered).collect();
    let races = match (&unordered[..], report.missed.first()) {
        ([only], _) => Some(format!("{}.", race(only))),
        ([first, ..], _) => Some(format!("{}, and other accesses race too.", race(first))),
        ([], Some(missed)) if report.sampling.is_some() => {
            Some(format!("{}, and the sampler missed it.", race(missed)))
        }
        ([], Some(missed)) => Some(format!("{}, which only the vector clocks see.", race(missed))),
        ([], None) => None,
    };
    let failure = report.failure.as_ref().map(|failure| match failure.kind {
        FailureKind::Deadlock => format!("The threads deadlock under the schedule of seed {seed}."),
        _ => format!("Under the schedule of seed {seed}, {}.", failure.message),
    });
    let other = match (report.survey.first_failing, report.survey.first_racy) {
        _ if failure.is_some() || races.is_some() => return Vec::from_iter(failure.into_iter().chain(races)).join(" "),
        (Some(other), _) => format!(", but the run fails under seed {other}"),
        (None, Some(other)) => format!(", but there is one under seed {other}"),
        (None, None) => String::new(),
    };
    format!("No unordered race under the schedule of seed {seed}{other}.")
}

pub(super) fn survey(&Survey { seeds, racy, failing, .. }: &Survey) -> String {
    let tried = counted(seeds as usize, "schedule");
    if racy + failing == 0 {
        return format!("No race or failure in {tried}. That is no proof: another schedule may have one.");
    }
    let some = |count: u32| if count == 0 { "none".to_owned() } else { count.to_string() };
    format!("{tried} tried: {} had an unordered race, and {} failed.", some(racy), some(failing))
}

pub(super) fn sampling(&Sampling { period, accesses, samples, examined, skidded, overhead, .. }: &Sampling) -> String {
    let mut text = format!("With a period of {period}, the simulated sampler took {samples} of {accesses} accesses");
    if examined > samples {
        text += &format!(" and recovered {} more", examined - samples);
    }
    text += &format!(", at an overhead of {overhead:.0}%.");
    if skidded > 0 {
        text += &format!(" Skid gave {} the wrong lockset.", counted(skidded as usize, "sample"));
    }
    text
}
