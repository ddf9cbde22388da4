//! Runs the peers on a case. Only the fastest counts, so little time is spent on the others.

use crate::native::median;
use crate::peers::Peer;
use crate::systems;
use crate::workloads::Case;
use anyhow::Result;
use faultline_api::Report;
use std::collections::BTreeMap;
use std::path::Path;
use std::time::{Duration, Instant};

/// A peer is stopped once another has been faster, but it always gets this long.
const LEAST_LIMIT: Duration = Duration::from_secs(1);
const MOST_REPEATS: usize = 3;
/// No repeat starts after this long.
const PATIENCE: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Time {
    Took(f64),
    /// It was stopped after this many seconds.
    Over(f64),
    /// It reached the cap on a smaller member of the series.
    NotRun,
}

impl Time {
    /// The seconds, or a lower bound on them.
    pub(crate) fn at_least(self) -> Option<f64> {
        match self {
            Self::Took(seconds) | Self::Over(seconds) => Some(seconds),
            Self::NotRun => None,
        }
    }
}

pub(crate) struct Raced {
    pub(crate) peer: String,
    pub(crate) time: Time,
}

/// The best time of those that finished, or else the cap.
pub(crate) fn fastest(peers: &[Raced]) -> Option<Time> {
    let key = |time: &Time| (matches!(time, Time::Over(_)), time.at_least().map(Duration::from_secs_f64));
    peers.iter().map(|raced| raced.time).filter(|&time| time != Time::NotRun).min_by_key(key)
}

pub(crate) struct Race<'a> {
    peers: Vec<Peer<'a>>,
    cap: Duration,
    /// By method and group, the peers' times on the last case.
    previous: BTreeMap<String, Vec<Time>>,
}

impl<'a> Race<'a> {
    pub(crate) fn new(python: &'a Path, names: &'a [String], cap: Duration) -> Self {
        Self { peers: names.iter().map(|name| Peer::new(python, name)).collect(), cap, previous: BTreeMap::new() }
    }

    /// Empty if the case has no system that can be written.
    pub(crate) fn run(&mut self, case: &Case, report: &Report) -> Result<Vec<Raced>> {
        let systems = systems::of(&case.request, report)?;
        if systems.is_empty() {
            return Ok(Vec::new());
        }
        let group = format!("{:?} {}", case.method, case.group);
        let times = self.previous.entry(group).or_insert_with(|| vec![Time::Took(0.0); self.peers.len()]);
        // The last winner goes first, as it is likely to spare the others most.
        let mut order: Vec<usize> = (0..times.len()).collect();
        order.sort_by_key(|&index| times[index].at_least().map(Duration::from_secs_f64));
        let (mut limit, capped) = (self.cap, Time::Over(self.cap.as_secs_f64()));
        for index in order {
            let is_out = case.size.is_some() && [capped, Time::NotRun].contains(&times[index]);
            times[index] = if is_out { Time::NotRun } else { time(&mut self.peers[index], &systems, limit)? };
            if let Time::Took(seconds) = times[index] {
                limit = limit.min(Duration::from_secs_f64(seconds).max(LEAST_LIMIT));
            }
        }
        Ok(self.peers.iter().zip(times).map(|(peer, &mut time)| Raced { peer: peer.name.to_owned(), time }).collect())
    }
}

fn time(peer: &mut Peer, systems: &[systems::System], limit: Duration) -> Result<Time> {
    let (start, mut times) = (Instant::now(), Vec::new());
    while times.is_empty() || (times.len() < MOST_REPEATS && start.elapsed() < PATIENCE) {
        let Some(seconds) = peer.solve_all(systems, limit)? else { return Ok(Time::Over(limit.as_secs_f64())) };
        times.push(seconds);
    }
    Ok(Time::Took(median(times)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bound_counts_only_when_no_peer_finished() {
        let of = |times: &[Time]| {
            fastest(&times.iter().map(|&time| Raced { peer: String::new(), time }).collect::<Vec<_>>())
        };
        assert_eq!(of(&[Time::Over(2.0), Time::Took(3.0), Time::Took(2.0), Time::NotRun]), Some(Time::Took(2.0)));
        assert_eq!(of(&[Time::NotRun, Time::Over(60.0)]), Some(Time::Over(60.0)));
        assert_eq!(of(&[Time::NotRun]), None);
    }
}
